// Listens to the grammar, and builds a tree of a file's nodes and properties, nested as its elements
// are. view.ts turns that tree into the object that `readXmp` gives.
import type { Quad } from '@rdfjs/types';
import { RDF, XML } from '../../common/namespaces';
import type { Position } from '../../common/problems';
import type { LeftOut, Listener, Place, Subject } from '../../grammar/output';
import type { Tag, XmlName } from '../../xml/events';
import { hasAttribute } from './dialect';

export type PropertyName = Pick<XmlName, 'namespace' | 'local' | 'prefix'>;

export interface XmpNode {
  readonly subject: Subject;
  readonly properties: XmpProperty[];
  /** Whether it is the value of a property. */
  isValue: boolean;
}

export interface XmpProperty extends Position {
  readonly iri: string;
  readonly name: PropertyName;
  /** A text, an IRI, or a node. */
  value: string | XmpNode;
  /** The `xml:lang` in scope, and whether the property's own element states it. */
  readonly language: string;
  readonly statesLanguage: boolean;
}

/** About how many characters a property takes in the view, without the properties of its node. */
export function sizeOf({ iri, value }: XmpProperty): number {
  return iri.length + (typeof value === 'string' ? value.length : 0);
}

function standsFor({ namespace = '', local }: PropertyName, iri: string): boolean {
  return iri.length === namespace.length + local.length && iri === namespace + local;
}

export class XmpNodes implements Listener {
  /** The nodes that are not nested in a property. */
  readonly topLevel = new Set<XmpNode>();
  /** The first prefix of each namespace that names a property. */
  readonly prefixes = new Map<string, string>();
  /** The sum of the sizes of all properties. */
  size = 0;
  /** Blank nodes by their labels, since `rdf:nodeID` can describe one in several places. */
  private readonly blankNodes = new Map<string, XmpNode>();
  private readonly open: XmpNode[] = [];
  /** The property just read, whose object the next node may be. */
  private link: { property: XmpProperty; object: Quad['object'] } | undefined;
  /** Where `nameOf` goes on searching among the attributes of a tag. */
  private nextAttribute = 0;

  startNode(subject: Subject, place: Place): void {
    const { link } = this;
    const parent = this.open.at(-1);
    let node = this.nodeOf(subject);
    if (link?.object.equals(subject)) link.property.value = node;
    // Lenient mode reads an rdf:Description directly inside another as more about the same subject.
    else if (parent?.subject.equals(subject)) node = parent;
    else this.topLevel.add(node);
    this.link = undefined;
    this.open.push(node);
    for (const { name, value } of place.tag.attributes) this.addIfUndeclared(name, value, place);
  }

  endNode(): void {
    this.link = undefined;
    this.open.pop();
  }

  quad({ subject, predicate, object }: Quad, place: Place): void {
    const node = subject.termType === 'BlankNode' ? this.nodeOf(subject) : this.open.at(-1)!;
    // XMP has no statements about statements, which rdf:ID and RDF 1.2 can make.
    if (!node.subject.equals(subject) || object.termType === 'Quad') return;
    const value = object.termType === 'BlankNode' ? this.nodeOf(object) : object.value;
    if (typeof value === 'object') value.isValue = true;
    const { tag, scope, line, column } = place;
    const { value: iri } = predicate;
    const name = this.nameOf(iri, tag);
    const isElement = name === tag.name || (name.namespace === RDF && name.local[0] === '_');
    const statesLanguage = isElement && hasAttribute(tag, XML, 'lang');
    const property = { iri, name, value, language: scope.language, statesLanguage, line, column };
    this.add(node, property);
    this.link = { property, object };
  }

  /** A name with an undeclared prefix has no IRI, and so no triple, but it can still be a key. */
  leftOut(what: LeftOut, at: Position): void {
    if (what.kind === 'element') this.addIfUndeclared(what.tag.name, what.text, at);
  }

  private addIfUndeclared(
    { namespace, prefix, local }: PropertyName,
    value: string,
    at: Position,
  ): void {
    const node = this.open.at(-1);
    if (node === undefined || namespace !== undefined) return;
    // No real namespace can have this name, since XML does not allow NUL.
    const name = { namespace: `\0${prefix}`, prefix, local };
    const { line, column } = at;
    this.add(node, { iri: local, name, value, language: '', statesLanguage: false, line, column });
  }

  private add(node: XmpNode, property: XmpProperty): void {
    const { namespace = '', prefix } = property.name;
    node.properties.push(property);
    this.size += sizeOf(property);
    if (!this.prefixes.has(namespace)) this.prefixes.set(namespace, prefix);
  }

  /** Splits a predicate into namespace and local name, as the tag that states it does. */
  private nameOf(iri: string, { name, attributes }: Tag): PropertyName {
    if (standsFor(name, iri)) return name;
    // The rdf:type of a typed node, and the rdf:_1 of an rdf:li, are not names in the tag.
    if (iri.startsWith(RDF)) return { namespace: RDF, local: iri.slice(RDF.length), prefix: 'rdf' };
    // The quads of a tag come in the order of its attributes, so the search resumes where it ended.
    for (let tried = 0; tried < attributes.length; tried++) {
      const attribute = attributes[this.nextAttribute++ % attributes.length]!;
      if (standsFor(attribute.name, iri)) return attribute.name;
    }
    // The tag does not have this name, because a repair has supplied the predicate.
    const end = Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/'), iri.lastIndexOf(':')) + 1;
    return { namespace: iri.slice(0, end), local: iri.slice(end), prefix: '' };
  }

  private nodeOf(subject: Subject): XmpNode {
    const isBlank = subject.termType === 'BlankNode';
    const known = isBlank ? this.blankNodes.get(subject.value) : undefined;
    const node = known ?? { subject, properties: [], isValue: false };
    if (isBlank) this.blankNodes.set(subject.value, node);
    return node;
  }
}
