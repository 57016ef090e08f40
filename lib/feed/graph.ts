import type * as RDF from '@rdfjs/types';
import { RDF as RDF_NS, WELL_KNOWN } from '../namespaces';
import type { Position } from '../problems';
import { trimSpace } from '../strings';
import { type Description, keyOf, type Property } from './descriptions';
import { CORE, type CoreClass, type CoreName, isClass, isText } from './vocabulary';

export const RDF_TYPE = `${RDF_NS}type`;
const MEMBER = `${RDF_NS}_`;
/** What may give the text of a value that is a node, best first. */
const LABELS = [
  `${RDF_NS}value`,
  `${WELL_KNOWN.rdfs}label`,
  `${WELL_KNOWN.foaf}name`,
  `${WELL_KNOWN.dc}title`,
];
/** Canonical XML puts this on HTML that merely stands inside an RSS element. */
const INHERITED_NAMESPACE =
  /(<[^\s<>]+) xmlns="http:\/\/purl\.org\/(?:rss\/1\.0\/|net\/rss1\.1#)"/g;

/** One thing in the feed, with all that is said about it. */
export interface FeedNode {
  readonly subject: RDF.Term;
  readonly properties: Property[];
  readonly classes: CoreClass[];
  position: Position;
  language: string;
  /** Whether it has a title, a link or the like of its own. */
  hasText: boolean;
  /** Its place among the descriptions. */
  order: number;
}

function classesOf({ properties }: Description): CoreClass[] {
  return properties
    .filter(({ predicate }) => predicate === RDF_TYPE)
    .map(({ object }) => CORE.get(object.value)?.name)
    .filter(isClass);
}

export function coreProperties(node: FeedNode, name: CoreName): Property[] {
  return node.properties.filter(({ predicate }) => CORE.get(predicate)?.name === name);
}

/** The descriptions of a feed, joined where they speak of one thing and kept apart where not. */
export class FeedGraph {
  readonly nodes: FeedNode[] = [];
  /** The latest node with each subject. */
  private readonly bySubject = new Map<string, FeedNode>();

  constructor(descriptions: readonly Description[]) {
    for (const [order, description] of descriptions.entries()) this.add(description, order);
    this.nodes.sort((a, b) => a.order - b.order);
  }

  private add(description: Description, order: number): void {
    const { subject, position, language, properties } = description;
    const classes = classesOf(description);
    const hasText = properties.some(({ predicate }) => isText(CORE.get(predicate)?.name));
    let node = this.bySubject.get(keyOf(subject));
    const isAnother =
      classes.length > 0 &&
      !!node?.classes.length &&
      ((hasText && node.hasText) || !node.classes.includes(classes[0]!));
    if (node === undefined || isAnother) {
      node = { subject, properties: [], classes: [], position, language, hasText, order };
      this.bySubject.set(keyOf(subject), node);
      this.nodes.push(node);
    } else if (hasText && !node.hasText) {
      // A mere mention does not fix an item's place.
      Object.assign(node, { position, language, hasText, order });
    }
    for (const property of properties) node.properties.push(property);
    for (const name of classes) if (!node.classes.includes(name)) node.classes.push(name);
  }

  ofClass(name: CoreClass): FeedNode[] {
    return this.nodes.filter(({ classes }) => classes.includes(name));
  }

  node(term: RDF.Term): FeedNode | undefined {
    return term.termType === 'Literal' ? undefined : this.bySubject.get(keyOf(term));
  }

  /** The first value that a node has for a property. */
  value(term: RDF.Term, predicate: string): Property | undefined {
    return this.node(term)?.properties.find((property) => property.predicate === predicate);
  }

  /** The members of a container or a collection, in order. Any other value is its own member. */
  members(property: Property): Property[] {
    const { object } = property;
    if (object.termType === 'Literal') return [property];
    if (object.value === `${RDF_NS}nil`) return [];
    if (this.value(object, `${RDF_NS}first`)) return this.collection(object);
    const properties = this.node(object)?.properties ?? [];
    const members = properties.filter(({ predicate }) => predicate.startsWith(MEMBER));
    const index = ({ predicate }: Property): number => Number(predicate.slice(MEMBER.length));
    if (members.length > 0) return members.sort((a, b) => index(a) - index(b));
    const type = this.value(object, RDF_TYPE)?.object.value;
    return ['Seq', 'Bag', 'Alt'].some((local) => type === RDF_NS + local) ? [] : [property];
  }

  private collection(head: RDF.Term): Property[] {
    const members = new Map<string, Property>();
    let cell: RDF.Term | undefined = head;
    while (cell && !members.has(keyOf(cell))) {
      const first = this.value(cell, `${RDF_NS}first`);
      if (first === undefined) break;
      members.set(keyOf(cell), first);
      cell = this.value(cell, `${RDF_NS}rest`)?.object;
    }
    return [...members.values()];
  }

  /** A literal's text, a node's label, or else its IRI. */
  text(term: RDF.Term): string | undefined {
    if (term.termType === 'Literal') {
      const isXml = term.datatype.value === `${RDF_NS}XMLLiteral`;
      return trimSpace(isXml ? term.value.replace(INHERITED_NAMESPACE, '$1') : term.value);
    }
    for (const predicate of LABELS) {
      const label = this.value(term, predicate)?.object;
      if (label?.termType === 'Literal') return this.text(label);
    }
    return term.termType === 'NamedNode' ? term.value : undefined;
  }
}
