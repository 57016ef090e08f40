import type { TextOrBytes } from '../common/bytes';
import type { Problem } from '../common/problems';
import { knownOptions } from '../read/options';
import { type ParseTurtleOptions, readTurtle, syntaxOf } from '../read/turtle/parse';
import { problemsOf } from './lints';

/** The options of `parseTurtle`, less those that only deliver results. */
export type ValidateTurtleOptions = Omit<
  ParseTurtleOptions,
  'onWarning' | 'onPrefix' | 'dataFactory'
>;

/**
 * The problems of a document of Turtle, TriG, N-Triples or N-Quads, in the order of their places.
 * Bad input never throws. In Turtle and TriG, the first error of syntax ends the reading.
 */
export function validateTurtle(input: TextOrBytes, given: ValidateTurtleOptions = {}): Problem[] {
  return problemsOf(({ onWarning, turtleSetup }) => {
    const options = { ...knownOptions(given), dataFactory: undefined, onWarning };
    readTurtle(input, syntaxOf(given), options, turtleSetup);
  });
}
