import type * as RDF from '@rdfjs/types';
import type { Tag } from '../xml/events';
import type { Scope } from './scope';

export type Subject = RDF.NamedNode | RDF.BlankNode;

/**
 * What a child of a property element is: a node element, as RDF/XML has it; markup in the
 * property's text; or a property, which shows that its parent was meant as a node.
 */
export type ChildKind = 'node' | 'markup' | 'property';

/**
 * A vocabulary that is read by its elements as well as by its graph. With a profile, lenient mode
 * gives up a name or an IRI that it cannot make sense of rather than the whole document.
 */
export interface Profile {
  /** The namespace that elements without one are taken to be in. */
  readonly defaultNamespace: string;
  childOf(predicate: string, child: Tag): ChildKind;
  /** Quads about `subject` up to the matching `endNode` come from one element. */
  startNode(subject: Subject, scope: Scope): void;
  endNode(): void;
  /** The quads that follow come from the property element with this scope. */
  startProperty(scope: Scope): void;
}
