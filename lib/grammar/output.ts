// Where the grammar's results go. Nothing here can change them.
import type * as RDF from '@rdfjs/types';
import type { Position } from '../common/problems';
import type { Tag } from '../xml/events';
import type { GrammarOptions } from './options';
import type { Scope } from './scope';

export type Subject = RDF.NamedNode | RDF.BlankNode;

/** Where an element starts, what is in scope there, and its start tag. */
export interface Place extends Readonly<Position> {
  readonly scope: Scope;
  readonly tag: Tag;
}

/** Stray text, or an element that has no IRI, with its content as markup. */
export type LeftOut =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'element'; readonly tag: Tag; readonly text: string };

/** Takes the quads alone, which is all that most callers want. */
export interface QuadSink {
  quad?: ((quad: RDF.Quad) => void) | undefined;
  prefix?: ((prefix: string, namespace: RDF.NamedNode) => void) | undefined;
  /** A top-level node element has ended, so its generated blank nodes will not be mentioned again. */
  endOfRecord?: (() => void) | undefined;
  version?: ((version: string) => void) | undefined;
}

/** Hears of nodes and quads with their places. Places take time, so only a listener gets them. */
export interface Listener {
  /**
   * Set by a validator, which is to hear of everything as it is read. Any other listener hears of a
   * record or a block that may be skipped only once that has turned out to be whole.
   */
  readonly seesBrokenParts?: boolean | undefined;
  /**
   * The quads about `subject` up to the matching `endNode` come from one element. If a repair has
   * supplied the node, `suppliedFor` is the property whose element it stands for.
   */
  startNode?(subject: Subject, place: Place, suppliedFor: RDF.NamedNode | undefined): void;
  endNode?(position?: () => Position): void;
  /** A part of the input is left out of the graph. A warning has said so. */
  leftOut?(what: LeftOut, at: Position): void;
  /** A comment or a processing instruction outside literals, with its brackets. */
  aside?(markup: string, at: Position): void;
  /** `place` is that of the element that states the quad. */
  quad(quad: RDF.Quad, place: Place): void;
}

export interface Output {
  readonly sink: QuadSink;
  readonly listener?: Listener | undefined;
}

/** The output, with a listener that also calls the user's `onQuad` option if that is given. */
export function withOnQuad<Given extends Output>(output: Given, { onQuad }: GrammarOptions): Given {
  if (onQuad === undefined) return output;
  const { listener: first } = output;
  const listener: Listener = {
    seesBrokenParts: first?.seesBrokenParts,
    startNode: (...event) => first?.startNode?.(...event),
    endNode: () => first?.endNode?.(),
    leftOut: (...event) => first?.leftOut?.(...event),
    quad: (quad, place) => {
      first?.quad(quad, place);
      onQuad(quad, { line: place.line, column: place.column });
    },
  };
  return { ...output, listener };
}
