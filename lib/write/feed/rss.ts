import { RDF_TYPE, RSS_10 } from '../../common/namespaces';
import { quote } from '../../common/problems';
import type { CoreClass } from '../../common/rss-vocabulary';
import { TEXTS } from '../../feed/structure';
import { encodeForbidden, isWritable, resolve } from '../../grammar/iri';
import { isLanguageTag } from '../../grammar/language';
import { unwritable } from '../printer';
import { attribute } from '../xml';
import { container, type FeedElement, FeedPrinter, iriAttribute } from './elements';
import { EntryWriter, type FeedScope } from './entry';
import { type EntryInput, type FeedInput, scalarText, withDerivedFieldsInModules } from './input';

/** The channel, an item, the image or the text input, with the identifier that it will get. */
interface IdentifiedEntry {
  readonly kind: CoreClass;
  readonly fields: EntryInput;
  about: string | undefined;
  /** Its rdf:nodeID, if it has no IRI. */
  readonly id: string;
}

/** An entry without `about` gets its link, or an image its URL, as its rdf:about. */
function identified(kind: CoreClass, fields: EntryInput, id: string): IdentifiedEntry {
  const link = (kind === 'image' && fields.url) || fields.link;
  const linkIri = link ? encodeForbidden(scalarText('link', link).trim()) : undefined;
  const about = fields.about ?? (linkIri && (resolve(linkIri, undefined) ?? linkIri));
  return { kind, fields: withDerivedFieldsInModules(fields), about, id };
}

/**
 * Adds a fragment to each rdf:about that was taken from a link and is in use already. Links may
 * repeat, but in RDF two entries with one rdf:about would be one.
 */
function makeAboutsUnique(entries: IdentifiedEntry[]): void {
  const taken = new Set(entries.map(({ fields }) => fields.about));
  for (const entry of entries) {
    const { about, fields, id } = entry;
    if (about === undefined || about === fields.about) continue;
    if (taken.has(about)) entry.about = `${about}${about.includes('#') ? '-' : '#'}${id}`;
    taken.add(entry.about);
  }
}

function identifyingAttribute(forIri: string, { about, id }: IdentifiedEntry): string {
  return about === undefined ? attribute('rdf:nodeID', id) : iriAttribute(forIri, about);
}

function languageAttribute(tag: string): string {
  if (isLanguageTag(tag)) return attribute('xml:lang', tag);
  throw unwritable(`The language ${quote(tag)} is no tag such as "en-US".`);
}

function feedScope(
  { quads = [] }: FeedInput,
  entries: IdentifiedEntry[],
  printer: FeedPrinter,
): FeedScope {
  const iris = new Set<string>();
  for (const { predicate, object } of quads) {
    if (object.termType === 'NamedNode') iris.add(`${predicate.value} ${object.value}`);
  }
  return {
    isIri: (predicate, value) =>
      predicate === RDF_TYPE ? isWritable(value) : iris.has(`${predicate} ${value}`),
    checkProperty: (iri) => printer.checkProperty(iri),
    described: new Set(entries.flatMap(({ about }) => about ?? [])),
  };
}

/** The entry's own element, and after it the descriptions of what it refers to. */
function elementsOf(
  entry: IdentifiedEntry,
  scope: FeedScope,
  structure: FeedElement[],
): FeedElement[] {
  const { kind, fields, id } = entry;
  const writer = new EntryWriter(fields, id, scope);
  const texts = TEXTS[kind].flatMap((name) => {
    const text = fields[name] ?? undefined;
    return text === undefined ? [] : { iri: RSS_10 + name, content: scalarText(name, text) };
  });
  const isInModule = fields.dc?.language?.[0] || fields.dcterms?.language?.[0];
  const language = fields.language && !isInModule ? languageAttribute(fields.language) : '';
  const syntax = identifyingAttribute('rdf:about', entry) + language;
  const content = [...texts, ...writer.children(), ...structure];
  return [{ iri: RSS_10 + kind, syntax, content }, ...writer.descriptions()];
}

/**
 * Writes RSS 1.0 from a `Feed`, or from a plain object with any of its fields.
 *
 * @throws {RdfXmlError} `unwritable-term`, for a value that RSS 1.0 cannot hold.
 */
export function writeFeed(feed: FeedInput): string {
  if (typeof feed !== 'object' || feed === null) throw new TypeError('The feed must be an object.');
  const channel = identified('channel', feed, 'channel');
  const image = feed.image ? [identified('image', feed.image, 'image')] : [];
  const textinput = feed.textInput ? [identified('textinput', feed.textInput, 'textinput')] : [];
  const items = (feed.items ?? []).map((item, index) => identified('item', item, `item${index}`));
  const entries = [channel, ...image, ...items, ...textinput];
  makeAboutsUnique(entries);
  // RSS 0.90 has no list of items, so none of its items is listed.
  const listed = items.filter(({ fields }) => fields.listed !== false || feed.version === '0.90');
  const pointer = (entry: IdentifiedEntry): FeedElement => ({
    iri: RSS_10 + entry.kind,
    syntax: identifyingAttribute('rdf:resource', entry),
  });
  const list = container(`${RSS_10}items`, 'Seq', listed.map(pointer));
  const structure = [...image.map(pointer), list, ...textinput.map(pointer)];
  const printer = new FeedPrinter();
  const scope = feedScope(feed, entries, printer);
  return printer.document(
    entries.flatMap((entry) => elementsOf(entry, scope, entry === channel ? structure : [])),
  );
}
