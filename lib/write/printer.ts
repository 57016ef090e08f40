import type * as RDF from '@rdfjs/types';
import { errorAt, type RdfXmlError, START } from '../common/problems';
import type { Prefixes } from './prefixes';
import type { DescriptionTrees, NestingRules } from './trees';

/** Writes descriptions in one syntax. A document may take any number of calls to `print`. */
export interface Printer {
  readonly nesting: NestingRules;
  readonly prefixes?: Prefixes;
  /** Throws if the syntax cannot express a term of the triple. */
  check?(quad: RDF.Quad): void;
  print(trees: DescriptionTrees): void;
  /** Closes the description that was left open in case more about its subject would follow. */
  pause?(): void;
  /** Makes what has been printed a whole document. */
  end?(): void;
}

/** The error for a term that cannot be written. It is at 1:1 until a caller that knows better moves it. */
export function unwritable(message: string): RdfXmlError {
  return errorAt(START, 'unwritable-term', message);
}
