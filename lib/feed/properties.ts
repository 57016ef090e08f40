// Builds `properties` and `resources`: the nodes that a channel or an item refers to, as plain
// objects.
import { BlankNode } from 'rdf-data-factory';
import { isSpace } from '../common/strings';
import { FeedProperty, RDF_VALUE } from './descriptions';
import type { FeedGraph } from './graph';
import type { NestedProperties, NestedValue } from './types';
import type { FeedContext } from './values';

type NestedEntry = [key: string, values: NestedValue[]];

/** Deeper nodes go to `resources`, because `JSON.stringify` and its like overflow the stack. */
const DEEPEST_OBJECT = 250;

/** If a nested property has strings and objects, the objects go under its IRI with this suffix. */
export const NODES_SUFFIX = ' nodes';

/**
 * Turns a literal whose element has left-out attributes, such as `<ex:size unit="cm">80</ex:size>`,
 * into a blank node that has those attributes, and the text as its `rdf:value`.
 */
export function attributesAsNode(property: FeedProperty): FeedProperty | undefined {
  const { predicate, attributes, object, base } = property;
  if (attributes === undefined || object.termType !== 'Literal') return undefined;
  const node = new FeedProperty(predicate, new BlankNode(''), property, base);
  const text = isSpace(object.value) ? [] : [new FeedProperty(RDF_VALUE, object, property, base)];
  node.attributes = [...text, ...attributes];
  return node;
}

/** Makes the `properties` and `resources` of one entry. */
export class NestedValueBuilder {
  private readonly graph: FeedGraph;
  /** The blank nodes that have been given as objects. A second mention gets a label: `_:1`. */
  private readonly written = new Set<unknown>();
  private readonly labels = new Map<unknown, string>();
  /** What goes into `resources`: for each IRI or label, a property whose object is that node. */
  private readonly references = new Map<string, FeedProperty>();

  constructor(private readonly context: FeedContext) {
    this.graph = context.graph;
  }

  /** `depth` is 0 for the properties of the entry itself. */
  properties(properties: readonly FeedProperty[], depth = 0): NestedProperties {
    const groups = new Map<string, FeedProperty[]>();
    // Objects for what the plain values omit: a text's attributes, or a list's other properties.
    const additions: FeedProperty[] = [];
    for (const property of properties) {
      const { predicate } = property;
      const members = this.context.repetitions.members(property);
      if (members === undefined) continue;
      const group = groups.get(predicate);
      if (group) for (const member of members) group.push(member);
      else groups.set(predicate, members.slice());
      if (members[0] !== property && this.graph.isMoreThanList(property)) additions.push(property);
      for (const member of members) {
        const node = attributesAsNode(member);
        if (node) additions.push(node.with(predicate));
      }
    }
    // The additions come last, so that they do not move any other value to another index.
    for (const property of additions) groups.get(property.predicate)!.push(property);
    const entries: NestedEntry[] = [];
    for (const [predicate, members] of groups) {
      if (depth > 0) entries.push(...this.innerEntries(predicate, members, depth));
      else entries.push([predicate, this.outerValues(members)]);
    }
    // A relative IRI can be "__proto__", whose assignment would set the prototype.
    return Object.fromEntries(entries);
  }

  /** Adds the description of an IRI to `resources`, if the feed has one. */
  refer(property: FeedProperty): void {
    const node = this.graph.node(property.object);
    if (node && !this.context.isChannelOrItem(node))
      this.references.set(property.object.value, property);
  }

  resources(): Record<string, NestedProperties> | undefined {
    const entries: [string, NestedProperties][] = [];
    // Describing one resource can add more to `references`, and this loop visits those too.
    for (const [key, property] of this.references) {
      if (!this.context.repetitions.admits(property)) continue;
      entries.push([key, this.properties(this.graph.propertiesOf(property), 1)]);
    }
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** The values of one of the entry's own properties, in which strings and objects may be mixed. */
  private outerValues(members: FeedProperty[]): NestedValue[] {
    const values: NestedValue[] = [];
    for (const member of members) {
      const plain = this.plainValue(member);
      if (plain !== undefined) values.push(plain);
      else if (this.context.repetitions.admits(member)) values.push(this.object(member, 0));
    }
    return values;
  }

  /**
   * Gives one property of a nested node. Programs treat each member of an array with text in it
   * as text. So if there is any text, such as the label of a node, the nodes go under a second key.
   */
  private innerEntries(iri: string, members: FeedProperty[], depth: number): NestedEntry[] {
    this.context.repetitions.count(members);
    const strings: string[] = [];
    const nodes: NestedValue[] = [];
    for (const member of members) {
      const plain = this.plainValue(member);
      const text = plain ?? this.graph.text(member.object);
      if (text !== undefined) strings.push(text);
      const isOnlyText =
        plain !== undefined || (!!text && isBareLabel(this.graph.propertiesOf(member)));
      const node = isOnlyText ? undefined : this.innerNode(member, depth);
      if (node !== undefined) nodes.push(node);
    }
    const entries: NestedEntry[] = [[iri, strings.length > 0 ? strings : nodes]];
    if (strings.length > 0 && nodes.length > 0) entries.push([iri + NODES_SUFFIX, nodes]);
    return entries;
  }

  /** A literal's text or a node's IRI. */
  private plainValue(property: FeedProperty): string | undefined {
    const { object } = property;
    if (object.termType === 'NamedNode') {
      this.refer(property);
      return object.value;
    }
    return object.termType === 'Literal' ? this.graph.text(object) : undefined;
  }

  /** A nested blank node as an object, or as a label if it is too deep or has been given before. */
  private innerNode(property: FeedProperty, depth: number): NestedValue | undefined {
    const node = this.graph.node(property.object);
    if (node && this.context.isChannelOrItem(node)) return undefined;
    if (!this.context.repetitions.admits(property)) return undefined;
    const identity = node ?? property.object;
    if (depth < DEEPEST_OBJECT && !this.written.has(identity)) return this.object(property, depth);
    const label = this.labels.get(identity) ?? `_:${this.labels.size + 1}`;
    this.labels.set(identity, label);
    this.references.set(label, property);
    return label;
  }

  private object(property: FeedProperty, depth: number): NestedProperties {
    this.written.add(this.graph.node(property.object) ?? property.object);
    return this.properties(this.graph.propertiesOf(property), depth + 1);
  }
}

/** Whether a node that has a label says nothing else. */
function isBareLabel(properties: readonly FeedProperty[]): boolean {
  return properties.length === 1 && properties[0]!.attributes === undefined;
}
