// Makes the child elements of one channel, item, image or text input. It is the reverse of
// feed/fields.ts, which sorts those elements into fields.
import {
  ATOM,
  RDF,
  RDF_TYPE,
  RSS_10,
  WELL_KNOWN,
  WELL_KNOWN_NAMESPACES,
} from '../../common/namespaces';
import { quote } from '../../common/problems';
import { CORE, MEDIA_RSS } from '../../common/rss-vocabulary';
import { MODULES, type Module } from '../../feed/modules';
import type { NestedProperties, NestedValue } from '../../feed/types';
import {
  type ContentItem,
  contentItem,
  date,
  type Enclosure,
  enclosure,
  type FieldReader,
  link,
  resource,
  type ValueReader,
  type ValuesByName,
} from '../../feed/values';
import { encodeForbidden } from '../../grammar/iri';
import { unwritable } from '../printer';
import { attribute } from '../xml';
import { container, type FeedElement, fromField, iriAttribute, NONSTANDARD } from './elements';
import { inField } from './field-errors';
import {
  dateText,
  inW3cdtf,
  isNode,
  listOf,
  type PlacedEntry,
  scalarText,
  updatedCopy,
  urlText,
  withNodesInPlace,
  withoutTextAttributes,
} from './input';

/** The fields that their modules put in an rdf:Bag. */
const BAGS = [`${WELL_KNOWN.content}items`, `${WELL_KNOWN.taxo}topics`];
/** Vocabularies that give a node's values in attributes. Others use child elements. */
const WITH_ATTRIBUTES = [ATOM, MEDIA_RSS, RSS_10, WELL_KNOWN.enc];

/** What the entries of one feed share. */
export interface FeedScope {
  /** Whether the feed's graph has this string as an IRI, and not as text. */
  isIri(predicate: string, value: string): boolean;
  /** Throws if no element can stand for the property. */
  checkProperty(iri: string): void;
  /** The IRIs that need no rdf:Description: those that have one, and those of the entries. */
  readonly described: Set<string>;
}

export class EntryWriter {
  /** The `properties` that have not been written yet. */
  private readonly rest: Map<string, NestedValue[]>;
  private readonly resources: Map<string, NestedProperties>;

  constructor(
    private readonly entry: PlacedEntry,
    /** The prefix of this entry's blank node labels, since every entry numbers them from `_:1`. */
    private readonly id: string,
    private readonly scope: FeedScope,
  ) {
    const { fields, path } = entry;
    const resources = new Map(Object.entries(fields.resources ?? {}));
    const inPlace = (name: string, node: NestedProperties): NestedProperties =>
      inField(path + name, () => withNodesInPlace(node, resources));
    this.rest = new Map(Object.entries(inPlace('properties', withoutTextAttributes(fields))));
    this.resources = new Map(
      [...resources].map(([key, node]) => [key, inPlace(`resources[${quote(key)}]`, node)]),
    );
  }

  /** The elements of the typed modules, and then those of `properties`. */
  children(): FeedElement[] {
    const { fields, path } = this.entry;
    const modules = Object.entries<Module>(MODULES).flatMap(([name, module]) => {
      const values = (fields as Record<string, ValuesByName | undefined>)[name];
      return values ? fromField(path + name, () => this.module(name, module, values)) : [];
    });
    const rest = [...this.rest].flatMap(([iri, values]) =>
      fromField(`${path}properties[${quote(iri)}]`, () => this.properties({ [iri]: values })),
    );
    return [...modules, ...rest];
  }

  /** Top-level elements for the `resources` that no earlier entry has described. */
  descriptions(): FeedElement[] {
    const { described } = this.scope;
    return [...this.resources].flatMap(([key, properties]) => {
      if (described.has(key)) return [];
      if (!key.startsWith('_:')) described.add(key);
      return fromField(`${this.entry.path}resources[${quote(key)}]`, () => {
        const syntax = this.identifyingAttribute('rdf:about', key);
        return { iri: `${RDF}Description`, syntax, content: this.properties(properties) };
      });
    });
  }

  private module(moduleName: string, module: Module, values: ValuesByName): FeedElement[] {
    const { namespaces, fields, mirrored, group } = module;
    const stray = Object.keys(values).find((name) => !Object.hasOwn(fields, name));
    if (stray !== undefined) {
      throw unwritable(
        `The module ${moduleName} has no field ${quote(stray)}. Give it in properties, by its IRI.`,
      );
    }
    const keys = [...this.rest.keys()];
    const inUse = namespaces.find((each) => keys.some((key) => key.startsWith(each)));
    const namespace =
      inUse ?? namespaces.find((each) => WELL_KNOWN_NAMESPACES.has(each)) ?? namespaces[0]!;
    const isInRest = (name = ''): boolean => namespaces.some((each) => this.rest.has(each + name));
    // `parseFeed` gives a module without fields for an empty rdf:Bag, so that is written for it.
    const emptyBag =
      Object.keys(values).length === 0 && !inUse && BAGS.find((iri) => iri.startsWith(namespace));
    if (emptyBag) return [container(emptyBag, 'Bag', [])];
    // A value that a mirrored module has in `properties` too is written from there, and only once.
    return Object.entries(values).flatMap(([name, value]) => {
      if (!mirrored || !(isInRest(name) || isInRest(group))) {
        const { path, origins } = this.entry;
        const field = `${moduleName}.${name}`;
        return fromField(path + (origins[field] ?? field), () =>
          this.field(namespace, name, fields[name]!, value),
        );
      }
      const given = this.rest.get(namespace + name);
      if (given && !isInRest(group))
        this.rest.set(namespace + name, updatedCopy(namespace, value, given));
      return [];
    });
  }

  private field(
    namespace: string,
    name: string,
    field: FieldReader,
    value: unknown,
  ): FeedElement[] {
    const iri = namespace + name;
    const read = typeof field === 'function' ? field : field[0];
    const values = listOf(
      typeof field === 'function' && Array.isArray(value) ? value.join() : value,
    );
    const fuller = this.takeFullerNodes(iri, values);
    const elements = values.map((each, index) =>
      fuller[index] ? this.property(iri, fuller[index]) : this.typed(namespace, iri, read, each),
    );
    return BAGS.includes(iri) && elements.length > 0 ? [container(iri, 'Bag', elements)] : elements;
  }

  /**
   * A typed field may hold only a part of a node, such as a person's name, and `properties` the
   * whole node. The node is then written in place of the part, or a reader would find two values.
   */
  private takeFullerNodes(iri: string, values: unknown[]): (NestedValue | undefined)[] {
    const candidates = this.rest.get(iri);
    if (candidates === undefined || candidates.length === 0) return [];
    const byText = new Map<unknown, number[]>();
    for (const [index, candidate] of [...candidates.entries()].reverse()) {
      const node = typeof candidate === 'string' ? this.resources.get(candidate) : candidate;
      for (const text of Object.values(node ?? {}).flat()) {
        if (byText.has(text)) byText.get(text)!.push(index);
        else byText.set(text, [index]);
      }
    }
    const taken = new Set<number>();
    const nodes = values.map((value) => {
      const { text, url, value: content } = Object(value) as ValuesByName;
      const indexes = byText.get(text ?? url ?? content ?? String(value)) ?? [];
      while (taken.has(indexes.at(-1)!)) indexes.pop();
      if (indexes.length > 0) taken.add(indexes.at(-1)!);
      return candidates[indexes.at(-1)!];
    });
    const left = candidates.filter((_, index) => !taken.has(index));
    if (left.length > 0) this.rest.set(iri, left);
    else this.rest.delete(iri);
    return nodes;
  }

  private typed(
    namespace: string,
    iri: string,
    read: ValueReader<unknown>,
    value: unknown,
  ): FeedElement {
    if (read === resource) return { iri, syntax: address('rdf:resource', value as string) };
    if (read === date) return { iri, content: inW3cdtf(dateText(value) ?? '') };
    if (read === link) return this.property(iri, urlText(iri, value));
    if (read === enclosure) return enclosureElement(iri, value as Enclosure);
    if (read === contentItem) return { iri, content: [contentItemElement(value as ContentItem)] };
    if (!('fields' in read)) return this.property(iri, scalarText(iri, value));
    const fields = read.fields as Record<string, FieldReader | undefined>;
    const children = Object.entries(value as ValuesByName).flatMap(([name, each]) =>
      this.field(namespace, name, fields[name] ?? (() => undefined), each),
    );
    return node(iri, children);
  }

  private properties(properties: NestedProperties): FeedElement[] {
    return Object.entries(properties).flatMap(([iri, values]) => {
      this.scope.checkProperty(iri);
      if (values.length === 0) return container(iri, 'Bag', []);
      return values.map((value) => this.property(iri, value));
    });
  }

  private property(iri: string, value: NestedValue): FeedElement {
    if (isNode(value)) return node(iri, this.properties(value));
    const text = scalarText(iri, value);
    const isResource = this.resources.has(text) || this.scope.isIri(iri, text);
    if (!isResource) return { iri, content: text };
    // A node with a type of RSS would be one more channel, item, image or text input.
    const name = iri === RDF_TYPE && CORE.has(text) ? NONSTANDARD + iri : iri;
    return { iri: name, syntax: this.identifyingAttribute('rdf:resource', text) };
  }

  private identifyingAttribute(forIri: string, key: string): string {
    if (!/^_:\w+$/.test(key)) return iriAttribute(forIri, key);
    return attribute('rdf:nodeID', `${this.id}_${key.slice(2)}`);
  }
}

/** An IRI attribute for a URL that may come from text, and so may need percent-encoding. */
function address(name: string, url: string): string {
  return iriAttribute(name, encodeForbidden(scalarText(name, url)));
}

/** A property element whose object is a blank node with these children. */
function node(iri: string, children: FeedElement[]): FeedElement {
  const asAttribute = ({ iri: name, syntax, content }: FeedElement): string | undefined =>
    name === RDF_TYPE || syntax || typeof content !== 'string' ? undefined : content;
  const entries = children.map((child) => [child.iri, asAttribute(child)] as const);
  const attributes = Object.fromEntries(entries.filter(([, text]) => text !== undefined));
  const allFit = children.length > 0 && Object.keys(attributes).length === children.length;
  return allFit && WITH_ATTRIBUTES.some((namespace) => iri.startsWith(namespace))
    ? { iri, attributes: attributes as Record<string, string> }
    : { iri, syntax: ' rdf:parseType="Resource"', content: children };
}

function enclosureElement(iri: string, { url, type, length }: Enclosure): FeedElement {
  const attributes: Record<string, string> = {};
  if (url !== encodeForbidden(scalarText(iri, url))) attributes[`${WELL_KNOWN.enc}url`] = url;
  for (const [name, value] of Object.entries({ type, length })) {
    for (const each of listOf(value)) attributes[WELL_KNOWN.enc + name] = scalarText(iri, each);
  }
  return { iri, syntax: address('rdf:resource', url), attributes };
}

function contentItemElement({ about, format, encoding, value }: ContentItem): FeedElement {
  const content: FeedElement[] = [];
  for (const [name, url] of Object.entries({ format, encoding })) {
    if (url) content.push({ iri: WELL_KNOWN.content + name, syntax: address('rdf:resource', url) });
  }
  if (value !== undefined) content.push({ iri: `${RDF}value`, content: value });
  const syntax = about === undefined ? '' : iriAttribute('rdf:about', about);
  return { iri: `${WELL_KNOWN.content}item`, syntax, content };
}
