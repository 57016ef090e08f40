// Builds the `Feed` object from the nodes of the channel, the image, the text input and the items.
import { byPosition, type Problem, type Reporter } from '../common/problems';
import { type CoreText, VERSIONS } from '../common/rss-vocabulary';
import { type FeedDate, parseDate } from './dates';
import type { FeedNode } from './descriptions';
import { PropertySorter } from './fields';
import type { FeedGraph } from './graph';
import type { Modules } from './modules';
import { RepetitionLimit } from './repetition-limit';
import { type FeedStructure, TEXTS } from './structure';
import type { Feed, FeedEntry, FeedImage, FeedItem, FeedTextInput } from './types';
import { type FeedContext, present, date as readDate, withoutValidation } from './values';

const PUB_DATES = new Set([...VERSIONS.keys()].map((namespace) => `${namespace}pubDate`));

/** A feed whose items are made one at a time, so that a caller need not hold them all. */
export interface LazyFeed {
  head: Omit<Feed, 'items' | 'warnings' | 'quads'>;
  items: Iterable<FeedItem>;
}

/** Reads the channel at once, and each item when `items` reaches it. Faults go to `reporter`. */
export function lazyFeed(structure: FeedStructure, graph: FeedGraph, reporter: Reporter): LazyFeed {
  const { version, channel, image, textinput, items } = structure;
  let itemNodes: Set<FeedNode> | undefined;
  const context: FeedContext = {
    graph,
    reporter,
    validating: reporter.validating,
    repetitions: new RepetitionLimit(graph, reporter),
    isChannelOrItem: (node) =>
      node === channel || (itemNodes ??= new Set(items.map((item) => item.node))).has(node),
  };
  const head = present({
    version,
    ...readEntry(channel, context),
    image: image && readImageOrTextInput(image, TEXTS.image, context),
    textInput: textinput && readImageOrTextInput(textinput, TEXTS.textinput, context),
  });
  return { head: withNode(head, channel), items: readItems(items, context) };
}

export function wholeFeed(
  { head, items }: LazyFeed,
  warnings: Problem[],
  quads: Feed['quads'],
): Feed {
  // Making the items adds to the warnings, so the warnings are sorted afterwards.
  const feed = Object.assign(head, { items: [...items], warnings: warnings.sort(byPosition) });
  return Object.defineProperty(feed, 'quads', { value: quads }) as Feed;
}

function* readItems(items: FeedStructure['items'], context: FeedContext): Generator<FeedItem> {
  for (const { node, listed } of items) yield readItem(node, listed, context);
}

/** Adds the field `node`, which is not enumerable so that it stays out of the JSON. */
function withNode<Target>(entry: Target, { subject }: FeedNode): Target & Pick<FeedEntry, 'node'> {
  return Object.defineProperty(entry as Target & Pick<FeedEntry, 'node'>, 'node', {
    value: subject,
  });
}

function readItem(node: FeedNode, listed: boolean, context: FeedContext): FeedItem {
  const item = readEntry(node, context) as Omit<FeedItem, 'node'>;
  item.listed = listed;
  if (item.contentModule) {
    const { encoded, items } = item.contentModule;
    const content = firstText(
      encoded,
      items?.map(({ value }) => value),
    );
    if (content !== undefined) item.content = content;
  }
  return withNode(item, node);
}

/** Reads a channel or an item. It sets the fields one by one, which is faster than `present`. */
function readEntry(node: FeedNode, context: FeedContext): Omit<FeedEntry, 'node'> {
  const sorter = new PropertySorter(node, TEXTS.item, context);
  const { core, modules, properties, resources } = sorter.sort();
  const { dc, dcterms } = modules;
  const about = aboutOf(node);
  const title = firstText(core.title, dc?.title);
  const description = firstText(core.description, dc?.description);
  const language = dc?.language?.[0] || dcterms?.language?.[0] || languageOfEntry(node);
  const date = dateOfEntry(modules, node, context);
  const entry = {} as Omit<FeedEntry, 'node'>;
  if (about !== undefined) entry.about = about;
  if (title !== undefined) entry.title = title;
  if (core.link !== undefined) entry.link = core.link;
  if (description !== undefined) entry.description = description;
  if (language !== undefined) entry.language = language;
  if (date?.date) entry.date = date.date;
  if (date) entry.dateText = date.text;
  entry.creators = names(dc?.creator, dcterms?.creator);
  entry.subjects = names(dc?.subject, dcterms?.subject);
  entry.properties = properties;
  if (resources) entry.resources = resources;
  return Object.assign(entry, modules);
}

/** The first text that is not empty, or else the first. Templates often write empty elements. */
function firstText(
  own: string | undefined,
  fallbacks: (string | undefined)[] = [],
): string | undefined {
  return own || (fallbacks.find(Boolean) ?? own ?? fallbacks.find((text) => text !== undefined));
}

/** Empty names are dropped: templates write an empty element when there is nobody to name. */
function names(dc: string[] | undefined, dcterms: string[] | undefined): string[] {
  const all = dc && dcterms ? dc.concat(dcterms) : (dc ?? dcterms);
  return all?.filter((name) => name !== '') ?? [];
}

function readImageOrTextInput(
  node: FeedNode,
  texts: CoreText[],
  context: FeedContext,
): FeedImage & FeedTextInput {
  const { core, modules, properties, resources } = new PropertySorter(node, texts, context).sort();
  const rest = Object.keys(properties).length > 0 ? properties : undefined;
  return present({ about: aboutOf(node), ...core, ...modules, properties: rest, resources });
}

function aboutOf({ subject }: FeedNode): string | undefined {
  return subject.termType === 'NamedNode' ? subject.value : undefined;
}

/** The first date that can be read, or else the first date. */
function dateOfEntry(
  { dc, dcterms, prism }: Modules,
  node: FeedNode,
  context: FeedContext,
): FeedDate | undefined {
  const usual = dc?.date?.[0];
  if (usual?.date) return usual;
  const { date, issued, created, modified } = dcterms ?? {};
  const lists = [dc?.date, date, issued, created, prism?.publicationDate, modified];
  const own = ([] as (FeedDate | undefined)[]).concat(...lists);
  const isReadable = (each: FeedDate | undefined): boolean => each?.date !== undefined;
  const dates = own.some(isReadable) ? own : [...own, ...pubDates(node, context), prism?.coverDate];
  return dates.find(isReadable) ?? dates.find((each) => each !== undefined);
}

/** The `pubDate` elements of RSS 2.0. They stay in `properties` too, and need not be W3CDTF. */
function pubDates({ properties }: FeedNode, context: FeedContext): (FeedDate | undefined)[] {
  return properties
    .filter(({ predicate }) => PUB_DATES.has(predicate))
    .map((property) => {
      const text = context.graph.text(property.object) ?? '';
      return parseDate(text) && readDate(property, withoutValidation(context));
    });
}

/** The `xml:lang` in scope, or else the title's language, which is all that `feedFromQuads` has. */
function languageOfEntry(node: FeedNode): string | undefined {
  if (node.language) return node.language;
  const title = node.properties.find(({ name }) => name === 'title')?.object;
  return (title?.termType === 'Literal' && title.language) || undefined;
}
