// What `writeFeed` takes: a `Feed`, its JSON, or any plain object with some of its fields.
// A `Feed` gives some values in two places, and the functions here bring each down to one.
import type * as RDF from '@rdfjs/types';
import { RSS_10, WELL_KNOWN } from '../../common/namespaces';
import { quote } from '../../common/problems';
import { type FeedVersion, VERSIONS } from '../../common/rss-vocabulary';
import { type FeedDate, parseDate, W3CDTF } from '../../feed/dates';
import { RDF_VALUE } from '../../feed/descriptions';
import { LABELS } from '../../feed/graph';
import { NODES_SUFFIX } from '../../feed/properties';
import type {
  FeedImage,
  FeedItem,
  FeedTextInput,
  NestedProperties,
  NestedValue,
} from '../../feed/types';
import { unwritable } from '../printer';
import { inField } from './field-errors';

/** Each field may be absent, and a date may be a `Date` or its text. */
type Loose<T> = T extends FeedDate | Date
  ? T | Date | string
  : T extends object
    ? T extends (infer Member)[]
      ? readonly Loose<Member>[]
      : { readonly [Name in keyof T]?: Loose<T[Name]> | undefined }
    : T;

type EntryFields = Omit<FeedItem & FeedImage & FeedTextInput, 'properties' | 'resources' | 'node'>;

/** The channel, an item, the image or the text input. */
export type EntryInput = Loose<EntryFields> & {
  readonly properties?: NestedProperties | undefined;
  readonly resources?: Record<string, NestedProperties> | undefined;
};

/** The argument of `writeFeed`. */
export type FeedInput = EntryInput & {
  readonly version?: FeedVersion | undefined;
  readonly image?: EntryInput | undefined;
  readonly textInput?: EntryInput | undefined;
  readonly items?: readonly EntryInput[] | undefined;
  /** Tells which strings in `properties` are IRIs. */
  readonly quads?: readonly RDF.Quad[] | undefined;
};

/**
 * A `Date`, a `FeedDate` or a string as text. A `FeedDate` keeps its `text` if that agrees with its
 * `date`.
 */
export function dateText(value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === 'string') return value ?? undefined;
  const { text, date } = (value instanceof Date ? { date: value } : value) as Partial<FeedDate>;
  if (date === undefined || date === null) return text;
  const instant = typeof date === 'string' ? parseDate(date)?.date : new Date(date);
  if (instant === undefined || Number.isNaN(instant.getTime())) {
    throw unwritable(`The date ${quote(String(date))} is not valid.`);
  }
  if (text !== undefined && parseDate(text)?.date.getTime() === instant.getTime()) return text;
  return typeof date === 'string' ? date : instant.toISOString().replace('.000Z', 'Z');
}

/** A date in the format that RSS 1.0 requires, if it can be read. */
export function inW3cdtf(text: string): string {
  const parsed = W3CDTF.test(text) ? undefined : parseDate(text.trim());
  if (parsed === undefined) return text;
  const instant = dateText(parsed.date)!;
  if (parsed.precision !== 'day') return instant;
  // In UTC, a day that has a zone may start on the day before.
  return /^\d{4}-\d\d-\d\d/.exec(text.trim())?.[0] ?? instant.replace('T00:00:00Z', '');
}

const isReadable = (text: unknown): text is string => typeof text === 'string' && !!parseDate(text);

/** The dates in modules from which a reader takes the `date` of an entry. */
function datesOf(entry: EntryInput, path: string): (string | undefined)[] {
  const texts = (module: 'dc' | 'dcterms' | 'prism', ...names: string[]): (string | undefined)[] =>
    names.flatMap((name) => {
      const dates = listOf((entry[module] as Record<string, unknown> | undefined)?.[name]);
      return inField(`${path}${module}.${name}`, () => dates.map(dateText));
    });
  const usual = texts('dc', 'date');
  if (isReadable(usual[0])) return [usual[0]];
  const terms = texts('dcterms', 'date', 'issued', 'created', 'modified');
  return [...usual, ...terms, ...texts('prism', 'publicationDate', 'coverDate')];
}

/** The values for `dc.date`, if the modules lack the entry's `date` or RSS 2.0's `pubDate`. */
function derivedDates(entry: EntryInput, path: string): unknown[] | undefined {
  const stated = datesOf(entry, path);
  const pubDates = [...VERSIONS.keys()].flatMap((rss) => entry.properties?.[`${rss}pubDate`]);
  const date =
    inField(`${path}date`, () => dateText({ text: entry.dateText, date: entry.date })) ??
    (stated.some(isReadable) ? undefined : pubDates.find(isReadable));
  if (date === undefined || stated.includes(date)) return undefined;
  return [date, ...listOf<unknown>(entry.dc?.date).filter((each) => !isReadable(dateText(each)))];
}

/** An entry, and the names under which errors cite its fields. */
export interface PlacedEntry {
  readonly fields: EntryInput;
  /** What goes before the name of a field, such as "items[1].". Empty for the channel. */
  readonly path: string;
  /** For a module's field that was filled from another, that other: "dc.date" gives "date". */
  readonly origins: Record<string, string>;
}

/**
 * Fields such as `date` and `creators` repeat what is in the modules, and only the modules are
 * written. Where such a field says something else, it has been set or changed, and it wins.
 */
export function withDerivedFieldsInModules(entry: EntryInput, path: string): PlacedEntry {
  const origins: PlacedEntry['origins'] = {};
  const dc: Record<string, unknown> = { ...entry.dc };
  const dcterms: Record<string, unknown> = { ...entry.dcterms };
  for (const name of ['creator', 'subject'] as const) {
    const wanted = listOf(entry[`${name}s`]);
    const stated = [...listOf(entry.dc?.[name]), ...listOf(entry.dcterms?.[name])].filter(Boolean);
    if (wanted.length === 0 || JSON.stringify(wanted) === JSON.stringify(stated)) continue;
    dc[name] = wanted;
    origins[`dc.${name}`] = `${name}s`;
    delete dcterms[name];
  }
  const dates = derivedDates(entry, path);
  if (dates) {
    dc.date = dates;
    origins['dc.date'] = entry.date ? 'date' : 'dateText';
  }
  const language = entry.dc?.language?.[0] || entry.dcterms?.language?.[0];
  if (entry.language && language && entry.language !== language) {
    dc.language = [entry.language];
    origins['dc.language'] = 'language';
  }
  let { contentModule } = entry;
  const texts = [contentModule?.encoded, ...(contentModule?.items ?? []).map(({ value }) => value)];
  if (typeof entry.content === 'string' && !texts.includes(entry.content)) {
    contentModule = { ...contentModule, encoded: entry.content };
    origins['contentModule.encoded'] = 'content';
  }
  const used = (module: object): object | undefined =>
    Object.keys(module).length > 0 ? module : undefined;
  const fields = Object.assign({}, entry, { dc: used(dc), dcterms: used(dcterms), contentModule });
  return { fields, path, origins };
}

/** Twice the depth that `parseFeed` gives. A deeper object most likely contains itself. */
const DEEPEST_INPUT = 500;

type Resources = ReadonlyMap<string, NestedProperties>;

export function listOf<Value>(value: Value | readonly Value[] | undefined): Value[] {
  return (Array.isArray(value) ? value : [value]).filter((each) => (each ?? null) !== null);
}

export const isNode = (value: NestedValue): value is NestedProperties =>
  typeof value === 'object' && !(value instanceof Date);

export function scalarText(iri: string, value: unknown): string {
  if (value instanceof Date) return dateText(value)!;
  if (['string', 'number', 'boolean'].includes(typeof value)) return String(value);
  throw unwritable(`The value of ${quote(iri)} must be text, not of the type ${typeof value}.`);
}

/** A URL that is written as text. RSS allows no white space in it. */
export function urlText(iri: string, value: unknown): string {
  return scalarText(iri, value).trim().replace(/\s/g, encodeURIComponent);
}

/**
 * The entry's `properties`, without the objects that hold the attributes of its title, link,
 * description or content. RDF/XML allows no attributes beside text, and feed readers need the text.
 */
export function withoutTextAttributes(entry: EntryInput): NestedProperties {
  const properties = { ...entry.properties };
  for (const [iri, text] of [
    [`${RSS_10}title`, entry.title],
    [`${RSS_10}link`, entry.link],
    [`${RSS_10}description`, entry.description],
    [`${WELL_KNOWN.content}encoded`, entry.contentModule?.encoded],
  ] as const) {
    if (text === undefined) continue;
    const left = listOf(properties[iri]).filter(
      (value) => !isNode(value) || value[RDF_VALUE]?.[0] !== text,
    );
    if (left.length > 0) properties[iri] = left;
    else delete properties[iri];
  }
  return properties;
}

/** A copy with the objects under `iri + NODES_SUFFIX` put back among the strings under `iri`. */
export function withNodesInPlace(
  node: NestedProperties,
  resources: Resources,
  depth = 0,
): NestedProperties {
  if (depth > DEEPEST_INPUT)
    throw unwritable(`The properties are nested more than ${DEEPEST_INPUT} deep.`);
  const iris = new Set(
    Object.keys(node).map((key) =>
      key.endsWith(NODES_SUFFIX) ? key.slice(0, -NODES_SUFFIX.length) : key,
    ),
  );
  return Object.fromEntries(
    [...iris].map((iri) => [
      iri,
      withNodes(listOf(node[iri]), listOf(node[iri + NODES_SUFFIX]), resources).map((value) =>
        isNode(value) ? withNodesInPlace(value, resources, depth + 1) : value,
      ),
    ]),
  );
}

/** Joins the strings and the nodes of one property. A node replaces its label, so that the label is written only once. */
function withNodes(
  strings: NestedValue[],
  nodes: NestedValue[],
  resources: Resources,
): NestedValue[] {
  if (nodes.length === 0) return strings;
  const values = [...strings];
  const places = new Map<NestedValue | undefined, number[]>();
  for (const [index, text] of [...strings.entries()].reverse()) {
    if (!places.get(text)?.push(index)) places.set(text, [index]);
  }
  for (const value of nodes) {
    const node = isNode(value) ? value : resources.get(value);
    const label = LABELS.map((iri) => node?.[iri]?.[0]).find((text) => typeof text === 'string');
    values[places.get(label)?.pop() ?? values.length] = value;
  }
  return values;
}

function leavesOf(value: unknown, depth = 0): string[] {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_INPUT) return [String(value)];
  return Object.values(value).flatMap((each) => leavesOf(each, depth + 1));
}

/** A mirrored module's `copy` of a value in `properties`, changed to agree with its `typed` field. */
export function updatedCopy(namespace: string, typed: unknown, copy: NestedValue[]): NestedValue[] {
  const leaves = new Set(leavesOf(copy));
  if (leavesOf(listOf(typed)).every((leaf) => leaves.has(leaf))) return copy;
  const nodes = copy.filter(isNode);
  return listOf(typed).map((value, index) => {
    if (typeof value !== 'object') return scalarText(namespace, value);
    const node = { ...nodes[index] };
    for (const [name, part] of Object.entries(value!)) {
      node[namespace + name] = updatedCopy(namespace, part, node[namespace + name] ?? []);
    }
    return node;
  });
}
