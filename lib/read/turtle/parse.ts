import type * as RDF from '@rdfjs/types';
import { asInput, type TextOrBytes } from '../../common/bytes';
import { knownOptions, type ParseOptions } from '../options';
import type { DetectedInput } from '../read-input';
import { claimOf, type TurtleSyntax } from '../router';
import { TurtleReader, type TurtleSetup } from './reader';

const FORMATS = ['turtle', 'trig', 'ntriples', 'nquads'] as const;

/** The options of `parse`. Those that concern only XML are ignored. */
export interface ParseTurtleOptions extends ParseOptions {
  /** The default is what `contentType` says. Without either, all four are read. */
  format?: (typeof FORMATS)[number] | undefined;
}

/**
 * Reads a whole document of Turtle, TriG, N-Triples or N-Quads.
 *
 * @throws {RdfXmlError} at the first problem that the mode does not tolerate.
 */
export function parseTurtle(input: TextOrBytes, options: ParseTurtleOptions = {}): RDF.Quad[] {
  const quads: RDF.Quad[] = [];
  const sink = { quad: (quad: RDF.Quad) => quads.push(quad), prefix: options.onPrefix };
  readTurtle(input, syntaxOf(options), knownOptions(options), { sink });
  return quads;
}

export function readTurtle(
  input: TextOrBytes,
  syntax: TurtleSyntax,
  options: ParseOptions,
  setup: TurtleSetup,
): void {
  const reader = new TurtleReader(syntax, options, setup);
  reader.write(asInput(input));
  reader.end();
}

/** As `readInput`. `drain` is awaited after each chunk. */
export async function readTurtleInput(
  { chunks }: DetectedInput,
  syntax: TurtleSyntax,
  options: ParseOptions,
  setup: TurtleSetup,
  drain?: () => Promise<void>,
): Promise<void> {
  const reader = new TurtleReader(syntax, options, setup);
  for await (const chunk of chunks) {
    reader.write(chunk);
    await drain?.();
  }
  reader.end();
}

export function syntaxOf({ format, contentType }: ParseTurtleOptions): TurtleSyntax {
  if (format !== undefined && !FORMATS.includes(format))
    throw new TypeError(`The format must be one of ${FORMATS.join(', ')}.`);
  const claim = format ?? claimOf('', contentType ?? undefined);
  return claim === undefined || claim === 'rdfxml' ? 'any' : claim;
}
