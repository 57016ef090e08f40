import type * as RDF from '@rdfjs/types';
import type { Position } from '../common/problems';
import type { Tag } from '../xml/events';
import type { Markup } from './markup';
import type { Subject } from './output';
import type { Scope } from './scope';
import type { Arc } from './statements';

/**
 * The grammar's state inside one open element. The comment on each kind of frame names the element,
 * and after a colon what that element may contain.
 */
export type Frame =
  | TopLevelFrame
  | NodeFrame
  | PropertyFrame
  | CollectionFrame
  | TripleFrame
  | MarkupFrame
  | LooseTextFrame
  | SkippedFrame;

/** A frame whose child elements are read as RDF/XML. */
export type ParentFrame = Exclude<Frame, { kind: 'markup' | 'looseText' }>;

/**
 * Node elements that are the object of no property: around the root (`document`), in `rdf:RDF`
 * (`nodeList`), or in `rdf:parseType="Statements"` of a CIM model (`graph`).
 */
interface TopLevelFrame {
  readonly kind: 'document' | 'nodeList' | 'graph';
  readonly scope: Scope;
}

/** A node element, or `rdf:parseType="Resource"`: property elements. */
export interface NodeFrame {
  readonly kind: 'node';
  readonly scope: Scope;
  readonly subject: Subject;
  /** The number of `rdf:li` so far. */
  members: number;
}

/** A property element without `rdf:parseType`. Only its content shows which production it is. */
export interface PropertyFrame {
  readonly kind: 'property';
  readonly tag: Tag;
  readonly scope: Scope;
  readonly arc: Arc;
  readonly datatype: RDF.NamedNode | undefined;
  text: string;
  /** What has given the statement its object so far: the element's attributes, or a node element. */
  filledBy: 'nothing' | 'attributes' | 'node';
  /** The object, if the attributes have given it. */
  readonly object: Subject | undefined;
}

/** `rdf:parseType="Collection"`: node elements. */
export interface CollectionFrame {
  readonly kind: 'collection';
  readonly scope: Scope;
  readonly arc: Arc;
  lastCell: RDF.BlankNode | undefined;
}

/** `rdf:parseType="Triple"`: one node element. */
export interface TripleFrame {
  readonly kind: 'triple';
  readonly scope: Scope;
  readonly arc: Arc;
  hasNode: boolean;
}

/** Any content, which becomes a literal. */
export interface MarkupFrame {
  readonly kind: 'markup';
  readonly scope: Scope;
  readonly arc: Arc;
  readonly datatype: RDF.NamedNode | undefined;
  readonly markup: Markup;
}

/**
 * A node element or a collection that so far contains only text, which RDF/XML does not allow.
 * Lenient mode keeps the text as a value if no element follows. `around` is the element's own frame.
 */
export interface LooseTextFrame {
  readonly kind: 'looseText';
  readonly around: NodeFrame | CollectionFrame;
  readonly at: Position;
  text: string;
}

/** An element that is left out of the graph, after a warning. Listeners get its content as markup. */
export interface SkippedFrame {
  readonly kind: 'markup';
  readonly arc: undefined;
  readonly tag: Tag;
  readonly at: Position;
  readonly markup: Markup;
}
