// Collects what each node element of a feed says. The quads alone are not enough for a `Feed`: they
// merge two items that have one rdf:about, and they lack positions and whatever a repair drops.
import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { RDF as RDF_NS, RSS_10 } from '../common/namespaces';
import { type Position, START } from '../common/problems';
import { CORE, type CoreClass, type CoreName } from '../common/rss-vocabulary';
import { type Base, isAbsolute } from '../grammar/iri';
import type { LeftOut, Listener, Place, Subject } from '../grammar/output';
import type { Attribute, Tag, XmlName } from '../xml/events';

export const RDF_VALUE = `${RDF_NS}value`;
const FACTORY = new DataFactory();
/** Attributes that RDF/XML reads without a prefix too, and those that XML reserves. */
const NEEDS_NO_PREFIX = /^(?:about|resource|ID|nodeID|datatype|parseType|[Xx][Mm][Ll].*)$/;

/** A predicate and an object, with the position and the base IRI of the element that gave them. */
export class FeedProperty implements Readonly<Position> {
  /** The predicate's local name, if RSS itself defines the predicate. */
  readonly name: CoreName | undefined;
  readonly line: number;
  readonly column: number;
  /** If the object is a literal: the attributes of its element that the graph leaves out. */
  attributes: FeedProperty[] | undefined;

  constructor(
    readonly predicate: string,
    readonly object: RDF.Term,
    at: Position,
    readonly base: Base | undefined,
  ) {
    this.name = CORE.get(predicate)?.name;
    this.line = at.line;
    this.column = at.column;
  }

  /** A copy with another predicate, and perhaps another object. */
  with(predicate: string, object = this.object): FeedProperty {
    const property = new FeedProperty(predicate, object, this, this.base);
    property.attributes = this.attributes;
    return property;
  }
}

/** What one node element says about its subject. `FeedGraph` merges later ones into the first. */
export class FeedNode {
  /** Which of channel, item, image and textinput it is. */
  readonly classes: CoreClass[] = [];
  position: Position;
  /** Attributes, elements and text that a repair drops from the quads. A `Feed` keeps them. */
  leftOut: FeedProperty[] | undefined;
  /** Whether the node has a title, a link or the like. */
  hasText = false;
  /** Its place in document order: the index of the description that gave `position`. */
  order = 0;
  /** The position of a second element with this class and rdf:about that was merged into it. */
  repeatedAt: Position | undefined;
  /** An earlier node with this subject that was not merged, such as another item with a title. */
  sameSubject: FeedNode | undefined;

  constructor(
    readonly subject: RDF.Term,
    { line, column }: Position,
    readonly properties: FeedProperty[] = [],
    /** The `xml:lang` in scope, as it is written. */
    public language = '',
  ) {
    // The position is copied, since a `Place` would keep its start tag in memory.
    this.position = { line, column };
  }
}

/** The key of a node in a map: its IRI, or `_:` and its label. */
export function feedNodeKey({ termType, value }: RDF.Term): string {
  return termType === 'BlankNode' ? `_:${value}` : value;
}

/** One description for each subject, from quads that carry no positions. */
export function describeQuads(quads: readonly RDF.Quad[]): FeedNode[] {
  const descriptions = new Map<string, FeedNode>();
  for (const quad of quads) {
    const { subject } = quad;
    const key = feedNodeKey(subject);
    if (!descriptions.has(key)) descriptions.set(key, new FeedNode(subject, START));
    const property = new FeedProperty(quad.predicate.value, quad.object, START, undefined);
    descriptions.get(key)!.properties.push(property);
  }
  return [...descriptions.values()];
}

/**
 * Whether the quads lack the value of an attribute, because its prefix is missing or undeclared.
 * An unprefixed `type` does give an `rdf:type`, but that garbles a value such as "image/png".
 */
function isLeftOut({ name: { namespace, local }, value }: Attribute): boolean {
  if (namespace !== '') return namespace === undefined;
  return local === 'type' ? !isAbsolute(value) : !NEEDS_NO_PREFIX.test(local);
}

/** An undeclared prefix `p` gives the namespace "p:". A name in no namespace is in RSS 1.0. */
function namespaceOf({ namespace, prefix }: XmlName): string {
  return namespace === undefined ? `${prefix}:` : namespace || RSS_10;
}

function leftOutProperty(predicate: string, text: string, at: Position | Place): FeedProperty {
  const base = 'scope' in at ? at.scope.base : undefined;
  return new FeedProperty(predicate, FACTORY.literal(text), at, base);
}

/** An attribute without a prefix is named as if it had the prefix of its element. */
function leftOutAttributes(tag: Tag, at: Position | Place): FeedProperty[] {
  return tag.attributes
    .filter(isLeftOut)
    .map(({ name, value }) =>
      leftOutProperty(namespaceOf(name.prefix ? name : tag.name) + name.local, value, at),
    );
}

/** Listens to the grammar, and keeps one description for each node element. */
export class FeedListener implements Listener {
  readonly descriptions: FeedNode[] = [];
  private readonly open: FeedNode[] = [];
  /** The tags whose left-out attributes have been kept. One tag can give several quads. */
  private readonly tagsSeen = new WeakSet<Tag>();
  /** Set if the latest event was text between elements. Such text can arrive in several pieces. */
  private strayText: FeedProperty | undefined;

  startNode(subject: Subject, place: Place, suppliedFor: RDF.NamedNode | undefined): void {
    const description = new FeedNode(subject, place, [], place.scope.language);
    description.leftOut = this.attributesAt(place);
    // An `item` in the place of a property has no rdf:type to give its class.
    if (suppliedFor && CORE.get(suppliedFor.value)?.name === 'item')
      description.classes.push('item');
    this.descriptions.push(description);
    this.open.push(description);
  }

  endNode(): void {
    this.open.pop();
    this.strayText = undefined;
  }

  quad(quad: RDF.Quad, place: Place): void {
    const { subject, object } = quad;
    const property = new FeedProperty(quad.predicate.value, object, place, place.scope.base);
    const description = this.open.at(-1);
    if (description?.subject.equals(subject)) {
      description.properties.push(property);
    } else {
      // The nodes of a collection and reified statements are subjects without a node element.
      this.descriptions.push(new FeedNode(subject, place, [property]));
    }
    const leftOut = this.attributesAt(place);
    if (leftOut === undefined) return;
    if (object.termType === 'Literal') property.attributes = leftOut;
    else this.descriptions.push(Object.assign(new FeedNode(object, place), { leftOut }));
  }

  leftOut(what: LeftOut, at: Position): void {
    const description = this.open.at(-1);
    if (description === undefined) return;
    const leftOut = (description.leftOut ??= []);
    if (what.kind === 'element') {
      const property = leftOutProperty(what.tag.name.qname, what.text, at);
      const attributes = leftOutAttributes(what.tag, at);
      if (attributes.length > 0) property.attributes = attributes;
      leftOut.push(property);
    } else {
      const earlier =
        this.strayText && leftOut.at(-1) === this.strayText ? leftOut.pop() : undefined;
      const text = (earlier?.object.value ?? '') + what.text;
      leftOut.push((this.strayText = leftOutProperty(RDF_VALUE, text, earlier ?? at)));
    }
  }

  /** The left-out attributes of the tag at `place`, the first time that they are asked for. */
  private attributesAt(place: Place): FeedProperty[] | undefined {
    const { tag } = place;
    this.strayText = undefined;
    if (!tag.attributes.some(isLeftOut) || this.tagsSeen.has(tag)) return undefined;
    this.tagsSeen.add(tag);
    return leftOutAttributes(tag, place);
  }
}
