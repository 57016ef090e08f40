import type * as RDF from '@rdfjs/types';
import {
  RDF_FIRST,
  RDF_MEMBER,
  RDF_NIL,
  RDF as RDF_NS,
  RDF_REST,
  RDF_TYPE,
  RSS_10,
  WELL_KNOWN,
} from '../common/namespaces';
import { CORE, type CoreClass, type CoreName, isClass, isText } from '../common/rss-vocabulary';
import { trimSpace } from '../common/strings';
import { type FeedNode, type FeedProperty, feedNodeKey, RDF_VALUE } from './descriptions';

/** The properties that can give a node a label, best first. */
export const LABELS = [
  RDF_VALUE,
  `${WELL_KNOWN.rdfs}label`,
  `${WELL_KNOWN.foaf}name`,
  `${WELL_KNOWN.dc}title`,
  `${RSS_10}name`,
];
/** The properties that give an entry's title, description or content in place of RSS elements. */
const MODULE_TEXTS = new Set([
  `${WELL_KNOWN.dc}title`,
  `${WELL_KNOWN.dc}description`,
  `${WELL_KNOWN.content}encoded`,
]);
const CONTAINER_TYPES = new Set<string | undefined>(
  ['Seq', 'Bag', 'Alt'].map((name) => RDF_NS + name),
);
/** Up to this many properties, searching a node is cheaper than keeping an index of it. */
const FEW_PROPERTIES = 16;
const XML_LITERAL = `${RDF_NS}XMLLiteral`;
/** HTML inside an RSS element inherits the RSS namespace, which its XML literal then declares. */
const INHERITED_NAMESPACE =
  /(<[^\s<>]+) xmlns="http:\/\/purl\.org\/(?:rss\/1\.0\/|net\/rss1\.1#)"/g;

interface PropertyIndex {
  /** The first value of each property. */
  firsts: Map<string, FeedProperty>;
  /** The values of rdf:_1, rdf:_2 and so on, in that order. */
  members: FeedProperty[];
  /** The properties without repeats, once they have been asked for. */
  distinct?: FeedProperty[];
}

function indexProperties({ properties }: FeedNode): PropertyIndex {
  const firsts = new Map<string, FeedProperty>();
  const members: FeedProperty[] = [];
  for (const property of properties) {
    const { predicate } = property;
    if (predicate.startsWith(RDF_MEMBER)) members.push(property);
    else if (!firsts.has(predicate)) firsts.set(predicate, property);
  }
  members.sort((a, b) => memberNumber(a) - memberNumber(b));
  return { firsts, members };
}

function memberNumber({ predicate }: FeedProperty): number {
  return Number(predicate.slice(RDF_MEMBER.length));
}

function addClasses({ properties, classes }: FeedNode): void {
  for (const { predicate, name, object } of properties) {
    const type = !name && predicate === RDF_TYPE ? CORE.get(object.value)?.name : undefined;
    if (isClass(type) && !classes.includes(type)) classes.push(type);
  }
}

function givesText({ name, predicate }: FeedProperty): boolean {
  return name === undefined ? MODULE_TEXTS.has(predicate) : isText(name);
}

function saysMoreThanType({ properties }: FeedNode): boolean {
  return properties.some(({ predicate }) => predicate !== RDF_TYPE);
}

function withoutRepeats(properties: readonly FeedProperty[]): FeedProperty[] {
  const keyed = properties.map((each, index) => {
    const { termType, value } = each.object;
    return [`${each.predicate} ${termType} ${termType === 'Quad' ? index : value}`, each] as const;
  });
  return [...new Map(keyed).values()];
}

/** Whether a property does nothing but make its subject a container or a node of an rdf:List. */
function isListStructure({ predicate, object }: FeedProperty): boolean {
  if (predicate === RDF_TYPE) return CONTAINER_TYPES.has(object.value);
  return predicate === RDF_FIRST || predicate === RDF_REST || predicate.startsWith(RDF_MEMBER);
}

/** Describes a triple term by rdf:subject, rdf:predicate and rdf:object, as reification does. */
function propertiesOfTriple(property: FeedProperty, triple: RDF.BaseQuad): FeedProperty[] {
  return (['subject', 'predicate', 'object'] as const).map((part) =>
    property.with(RDF_NS + part, triple[part]),
  );
}

/** A node's properties of one name that RSS itself defines, in any version of RSS. */
export function coreProperties(node: FeedNode, name: CoreName): FeedProperty[] {
  return node.properties.filter((property) => property.name === name);
}

/** A feed's descriptions, joined by subject. Two items that share an rdf:about stay two nodes. */
export class FeedGraph {
  /** The number of properties of all nodes together. */
  size = 0;
  /** In document order. */
  readonly nodes: FeedNode[] = [];
  /** The latest node with each subject. */
  readonly bySubject = new Map<string, FeedNode>();
  /** The nodes that were merged from several descriptions, and so may have a property twice. */
  private readonly merged = new Set<FeedNode>();
  /** The indexes of large nodes are kept, because every item may refer to the same node. */
  private readonly indexes = new Map<FeedNode, PropertyIndex>();

  constructor(descriptions: readonly FeedNode[]) {
    descriptions.forEach((description, order) => this.add(description, order));
    this.nodes.sort((a, b) => a.order - b.order);
  }

  private add(description: FeedNode, order: number): void {
    const { subject, position, language, properties, leftOut, classes } = description;
    this.size += properties.length;
    addClasses(description);
    const hasText = properties.some(givesText);
    const node = this.bySubject.get(feedNodeKey(subject));
    // Two RSS elements with one rdf:about stay apart if both have texts, or their classes differ.
    const staysApart =
      classes.length > 0 &&
      !!node?.classes.length &&
      ((hasText && node.hasText) || !node.classes.includes(classes[0]!));
    if (node === undefined || staysApart) {
      Object.assign(description, { hasText, order, sameSubject: node });
      this.bySubject.set(feedNodeKey(subject), description);
      this.nodes.push(description);
      return;
    }
    const isRepeat = classes.length > 0 && node.classes.length > 0;
    if (isRepeat && saysMoreThanType(node) && saysMoreThanType(description)) {
      node.repeatedAt ??= position;
    }
    // An item stands where its title or link is given, not where it is first mentioned.
    const isMain = hasText && (!node.hasText || (classes.length > 0 && node.classes.length === 0));
    if (isMain) Object.assign(node, { position, language, hasText, order });
    if ((node.properties.length > 0 && properties.length > 0) || (node.leftOut && leftOut))
      this.merged.add(node);
    for (const property of properties) node.properties.push(property);
    for (const property of leftOut ?? []) (node.leftOut ??= []).push(property);
    for (const name of classes) if (!node.classes.includes(name)) node.classes.push(name);
  }

  ofClass(name: CoreClass): FeedNode[] {
    return this.nodes.filter(({ classes }) => classes.includes(name));
  }

  node(term: RDF.Term): FeedNode | undefined {
    return term.termType === 'Literal' ? undefined : this.bySubject.get(feedNodeKey(term));
  }

  private index(node: FeedNode): PropertyIndex {
    const index = this.indexes.get(node) ?? indexProperties(node);
    const size = node.properties.length + (node.leftOut?.length ?? 0);
    if (size > FEW_PROPERTIES) this.indexes.set(node, index);
    return index;
  }

  /** The first value that a node has for a property. */
  value(term: RDF.Term, predicate: string): FeedProperty | undefined {
    const node = this.node(term);
    if (node === undefined) return undefined;
    const { properties } = node;
    if (properties.length > FEW_PROPERTIES) return this.index(node).firsts.get(predicate);
    return properties.find((property) => property.predicate === predicate);
  }

  /** The properties of the object of `property`, with those that a repair drops from the quads. */
  propertiesOf(property: FeedProperty): readonly FeedProperty[] {
    const { object } = property;
    if (object.termType === 'Quad') return propertiesOfTriple(property, object);
    const node = this.node(object);
    if (node === undefined) return property.attributes ?? [];
    const { properties, leftOut } = node;
    const all = leftOut ? properties.concat(leftOut) : properties;
    // Each item that refers to an IRI may make the same statements about it, so repeats are dropped.
    if (object.termType !== 'NamedNode' || !this.merged.has(node)) return all;
    return (this.index(node).distinct ??= withoutRepeats(all));
  }

  /** The members of a container or a collection, in order. For any other value, `[property]`. */
  members(property: FeedProperty): readonly FeedProperty[] {
    const { object } = property;
    if (object.termType === 'Literal') return [property];
    const node = this.node(object);
    if (!node) return object.termType === 'NamedNode' && object.value === RDF_NIL ? [] : [property];
    const { properties } = node;
    if (properties.length <= FEW_PROPERTIES && !properties.some(isListStructure)) return [property];
    const { firsts, members } = this.index(node);
    if (firsts.has(RDF_FIRST))
      return this.listNodes(node).map(({ subject }) => this.value(subject, RDF_FIRST)!);
    const isContainer =
      members.length > 0 || CONTAINER_TYPES.has(firsts.get(RDF_TYPE)?.object.value);
    return isContainer ? members : [property];
  }

  /** Whether a container or a collection has an IRI, or any property besides its members. */
  isMoreThanList({ object }: FeedProperty): boolean {
    const node = this.node(object);
    if (node === undefined) return false;
    return (this.value(object, RDF_FIRST) ? this.listNodes(node) : [node]).some(
      ({ subject, properties, leftOut }) =>
        subject.termType === 'NamedNode' || !!leftOut || !properties.every(isListStructure),
    );
  }

  /** The nodes of the rdf:List that starts at `head`, up to its end or to a cycle. */
  private listNodes(head: FeedNode): FeedNode[] {
    const seen = new Set<FeedNode>();
    let listNode: FeedNode | undefined = head;
    while (listNode && !seen.has(listNode) && this.value(listNode.subject, RDF_FIRST)) {
      seen.add(listNode);
      const rest: RDF.Term | undefined = this.value(listNode.subject, RDF_REST)?.object;
      listNode = rest && this.node(rest);
    }
    return [...seen];
  }

  /** A literal's text, a node's label, or else its IRI. */
  text(term: RDF.Term): string | undefined {
    if (term.termType === 'Literal') {
      const isXml = term.datatype.value === XML_LITERAL;
      return trimSpace(isXml ? term.value.replace(INHERITED_NAMESPACE, '$1') : term.value);
    }
    for (const predicate of LABELS) {
      const label = this.value(term, predicate)?.object;
      if (label?.termType === 'Literal') return this.text(label);
    }
    return term.termType === 'NamedNode' ? term.value : undefined;
  }
}
