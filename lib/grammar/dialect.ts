import type { Tag, XmlDialect } from '../xml/events';

/**
 * How the children of a property element are read: as a node element, which is valid RDF/XML; as
 * markup in the property's text; or as properties of a node whose element is missing.
 */
export type ChildKind = 'node' | 'markup' | 'property';

/** The questions on which a vocabulary, such as RSS or XMP, may depart from plain RDF/XML. */
export interface Dialect extends XmlDialect {
  /** The namespace that elements in no namespace are taken to be in. */
  readonly defaultNamespace?: string;
  /** Whether an element or attribute with an undeclared prefix may be left out, as a repair. */
  readonly skipsUnnamed?: boolean;
  /** Whether a relative IRI without a base can be repaired by leaving it relative. */
  readonly keepsRelative?: boolean;
  /** Whether a top-level `rdf:Description` without a name is the file itself, not a blank node. */
  readonly describesFile?: boolean;
  /** Whether nesting is judged (see nesting.ts) even where it is not repaired, for a better error. */
  readonly looksAhead?: boolean;
  /**
   * What the children of a property element are likely to be, if it is not valid RDF/XML. The
   * answers 'property' and 'markup' are followed, and 'node' decides between equal readings.
   */
  childOf?(predicate: string, firstChild: Tag): ChildKind | undefined;
  /** Whether the children of this property are never markup in a text, even among stray text. */
  neverHoldsMarkup?(predicate: string): boolean;
  /** The container that is meant where `rdf:li` stands directly in a property element. */
  containerOf?(predicate: string, firstItem: Tag): 'Bag' | 'Seq' | 'Alt' | undefined;
}

export const PLAIN: Dialect = {};
