import { RDF_TYPE, RSS_10 } from '../../common/namespaces';
import { quote } from '../../common/problems';
import type { CoreClass } from '../../common/rss-vocabulary';
import { TEXTS } from '../../feed/structure';
import { Base, encodeForbidden, isAbsolute, isWritable, resolve } from '../../grammar/iri';
import { isLanguageTag } from '../../grammar/language';
import { unwritable } from '../printer';
import { attribute } from '../xml';
import {
  container,
  type FeedElement,
  FeedPrinter,
  fromField,
  iriAttribute,
  NONSTANDARD,
} from './elements';
import { EntryWriter, type FeedScope } from './entry';
import { inField } from './field-errors';
import {
  type EntryInput,
  type FeedInput,
  listOf,
  type PlacedEntry,
  scalarText,
  urlText,
  withDerivedFieldsInModules,
} from './input';
import { validDocument } from './validity';

/** The channel, an item, the image or the text input, with the identifier that it will get. */
interface IdentifiedEntry extends PlacedEntry {
  readonly kind: CoreClass;
  /** The name of its element. */
  readonly iri: string;
  about: string | undefined;
  /** Its rdf:nodeID, if it has no IRI. */
  readonly id: string;
}

/** A link as RSS requires it. A relative one is resolved if there is a `base`, and an empty one is none. */
function absoluteUrl(name: string, value: unknown, base: Base | undefined): string | undefined {
  const written = urlText(name, value ?? '');
  if (written === '') return undefined;
  return isAbsolute(written) ? written : (resolve(written, base) ?? written);
}

/** An entry without `about` gets its link, or an image its URL, as its rdf:about. */
function identified(
  kind: CoreClass,
  given: EntryInput,
  id: string,
  path: string,
  base?: Base,
): IdentifiedEntry {
  if (Object(given) !== given)
    throw new TypeError(`${path.slice(0, -1) || 'The feed'} must be an object.`);
  const entry = withDerivedFieldsInModules(given, path);
  const urlIn = (name: 'link' | 'url'): string | undefined =>
    inField(path + name, () => absoluteUrl(name, given[name], base));
  const fields = Object.assign(entry.fields, {
    link: urlIn('link'),
    url: kind === 'image' ? urlIn('url') : undefined,
  });
  const link = fields.url ?? fields.link;
  const about = fields.about ?? (link && resolve(encodeForbidden(link), undefined));
  // RSS has no place for an image or a text input that lacks one of its elements.
  const isValid =
    kind === 'channel' ||
    kind === 'item' ||
    TEXTS[kind].every((name) => listOf(fields[name]).length > 0);
  const iri = (isValid ? '' : NONSTANDARD) + RSS_10 + kind;
  return { fields, path, origins: entry.origins, kind, iri, about, id };
}

/**
 * Adds a fragment to each rdf:about that is in use already, since in RDF two entries with one
 * rdf:about would be one. An `about` that is given outranks one that was taken from a link.
 */
function makeAboutsUnique(entries: IdentifiedEntry[]): void {
  const taken = new Set<string | undefined>();
  const isGiven = ({ about, fields }: IdentifiedEntry): boolean => about === fields.about;
  for (const entry of [...entries.filter(isGiven), ...entries.filter((each) => !isGiven(each))]) {
    if (entry.about === undefined) continue;
    while (taken.has(entry.about))
      entry.about += `${entry.about.includes('#') ? '-' : '#'}${entry.id}`;
    taken.add(entry.about);
  }
}

/** The entry's own element if the attribute is rdf:about, and else a reference to the entry. */
function elementFor(entry: IdentifiedEntry, forIri: 'rdf:about' | 'rdf:resource'): FeedElement {
  const { iri, about, id, fields, path } = entry;
  const field = path + (fields.about === undefined ? (fields.url ? 'url' : 'link') : 'about');
  const syntax = inField(field, () =>
    about === undefined ? attribute('rdf:nodeID', id) : iriAttribute(forIri, about),
  );
  return { iri, field, syntax, isStructure: true };
}

function languageAttribute(tag: string): string {
  if (isLanguageTag(tag)) return attribute('xml:lang', tag);
  throw unwritable(`The language ${quote(tag)} is no tag such as "en-US".`);
}

function feedScope({ quads = [] }: FeedInput, entries: IdentifiedEntry[]): FeedScope {
  const printer = new FeedPrinter();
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
  const { kind, fields, id, path } = entry;
  const writer = new EntryWriter(entry, id, scope);
  const texts = TEXTS[kind].flatMap((name) => {
    const text = fields[name] ?? undefined;
    if (text === undefined) return [];
    return fromField(path + name, () => ({ iri: RSS_10 + name, content: scalarText(name, text) }));
  });
  const isInModule = fields.dc?.language?.[0] || fields.dcterms?.language?.[0];
  const tag = isInModule ? undefined : fields.language;
  const language = tag ? inField(`${path}language`, () => languageAttribute(tag)) : '';
  const element = elementFor(entry, 'rdf:about');
  const content = [...texts, ...writer.children(), ...structure];
  return [{ ...element, syntax: element.syntax + language, content }, ...writer.descriptions()];
}

/**
 * Writes RSS 1.0 from a `Feed`, or from a plain object with any of its fields.
 *
 * @throws {RdfXmlError} `unwritable-term`, for a value that RSS 1.0 cannot hold. The
 * message starts with the name of the field.
 */
export function writeFeed(feed: FeedInput): string {
  const channel = identified('channel', feed, 'channel', '');
  const { title, link } = channel.fields;
  const base = link === undefined ? undefined : Base.of(link);
  const logo = feed.image && {
    ...feed.image,
    title: feed.image.title ?? title,
    link: feed.image.link || link,
  };
  const image = logo ? [identified('image', logo, 'image', 'image.', base)] : [];
  const textinput = feed.textInput
    ? [
        identified(
          'textinput',
          { ...feed.textInput, description: feed.textInput.description ?? feed.textInput.title },
          'textinput',
          'textInput.',
          base,
        ),
      ]
    : [];
  const items = (feed.items ?? []).map((item, index) =>
    identified('item', item, `item${index}`, `items[${index}].`, base),
  );
  const entries = [channel, ...image, ...items, ...textinput];
  makeAboutsUnique(entries);
  // RSS 0.90 has no list of items, so none of its items is listed.
  const listed = items.filter(({ fields }) => fields.listed !== false || feed.version === '0.90');
  const pointer = (entry: IdentifiedEntry): FeedElement => elementFor(entry, 'rdf:resource');
  const list = { ...container(`${RSS_10}items`, 'Seq', listed.map(pointer)), isStructure: true };
  const structure = [...image.map(pointer), list, ...textinput.map(pointer)];
  const scope = feedScope(feed, entries);
  return validDocument(
    entries.flatMap((entry) => elementsOf(entry, scope, entry === channel ? structure : [])),
  );
}
