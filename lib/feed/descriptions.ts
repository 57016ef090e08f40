// What each node element says. The graph alone would merge two items with one rdf:about.
import type * as RDF from '@rdfjs/types';
import type { Base } from '../grammar/iri';
import type { Profile, Subject } from '../grammar/profile';
import type { Scope } from '../grammar/scope';
import { RDF as RDF_NS, RSS_10, WELL_KNOWN, XHTML } from '../namespaces';
import { type Position, START } from '../problems';
import type { Tag } from '../xml/events';
import { CORE, isClass, isText, VERSIONS } from './vocabulary';

export interface Property {
  readonly predicate: string;
  readonly object: RDF.Term;
  readonly position: Position;
  readonly base: Base | undefined;
}

export interface Description {
  readonly subject: RDF.Term;
  readonly position: Position;
  /** The `xml:lang` in scope, as it is written. */
  readonly language: string;
  readonly properties: Property[];
}

export function keyOf({ termType, value }: RDF.Term): string {
  return termType === 'BlankNode' ? `_:${value}` : value;
}

/** One description for each subject, from quads that carry no places. */
export function describeQuads(quads: readonly RDF.Quad[]): Description[] {
  const descriptions = new Map<string, Description>();
  for (const { subject, predicate, object } of quads) {
    const key = keyOf(subject);
    if (!descriptions.has(key)) {
      descriptions.set(key, { subject, position: START, language: '', properties: [] });
    }
    const property = { predicate: predicate.value, object, position: START, base: undefined };
    descriptions.get(key)!.properties.push(property);
  }
  return [...descriptions.values()];
}

const CONTENT_ENCODED = `${WELL_KNOWN.content}encoded`;

/** Listens to the grammar, and keeps one description for each node element. */
export class FeedProfile implements Profile {
  readonly defaultNamespace = RSS_10;
  readonly descriptions: Description[] = [];
  private readonly open: Description[] = [];
  /** Of the element that the next quads come from. */
  private position = START;
  private base: Base | undefined;

  constructor(private readonly locate: () => Position) {}

  childOf(predicate: string, { name }: Tag): 'node' | 'markup' | 'property' {
    const parent = CORE.get(predicate)?.name;
    if (isText(parent) || predicate === CONTENT_ENCODED) return 'markup';
    const namespace = name.namespace === '' ? RSS_10 : name.namespace;
    const child = CORE.get(namespace + name.local)?.name;
    if (parent === 'items')
      return namespace === RDF_NS && name.local === 'li' ? 'property' : 'node';
    if (isClass(parent)) {
      const isNode = isClass(child) || (child === undefined && /^[A-Z]/.test(name.local));
      return isNode ? 'node' : 'property';
    }
    // HTML that declares no namespace of its own is in that of RSS.
    return namespace === XHTML || (VERSIONS.has(namespace) && !child) ? 'markup' : 'node';
  }

  startNode(subject: Subject, scope: Scope): void {
    this.startProperty(scope);
    const { position } = this;
    const description = { subject, position, language: scope.language, properties: [] };
    this.descriptions.push(description);
    this.open.push(description);
  }

  endNode(): void {
    this.open.pop();
  }

  startProperty(scope: Scope): void {
    this.position = this.locate();
    this.base = scope.base;
  }

  add({ subject, predicate, object }: RDF.Quad): void {
    const { position, base } = this;
    const property = { predicate: predicate.value, object, position, base };
    const description = this.open.at(-1);
    if (description?.subject === subject || description?.subject.equals(subject)) {
      description.properties.push(property);
    } else {
      // Cells of a collection and reified statements have no element.
      this.descriptions.push({ subject, position, language: '', properties: [property] });
    }
  }
}
