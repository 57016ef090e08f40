import type * as RDF from '@rdfjs/types';
import type { Problem } from '../problems';
import type { FeedDate } from './dates';
import { fieldsOf } from './fields';
import { coreProperties, type FeedNode } from './graph';
import type { Modules } from './modules';
import type { Structure } from './structure';
import type { Feed, FeedEntry, FeedImage, FeedItem, FeedTextInput } from './types';
import { type FeedContext, present } from './values';
import type { CoreText } from './vocabulary';

const ENTRY_TEXTS: CoreText[] = ['title', 'link', 'description'];

export function feedOf(
  { version, channel, image, textinput, items }: Structure,
  context: FeedContext,
  warnings: Problem[],
  quads: RDF.Quad[],
): Feed {
  const feed = present({
    version,
    ...entryOf(channel, context),
    image: image && companionOf(image, ['title', 'url', 'link'], context),
    textInput: textinput && companionOf(textinput, [...ENTRY_TEXTS, 'name'], context),
    items: items.map(({ node, listed }) => itemOf(node, listed, context)),
    warnings,
  });
  return hide(hide(feed, 'node', channel.subject), 'quads', quads);
}

function hide<Target, Key extends string, Value>(
  target: Target,
  key: Key,
  value: Value,
): Target & Record<Key, Value> {
  return Object.defineProperty(target, key, { value }) as Target & Record<Key, Value>;
}

function itemOf(node: FeedNode, listed: boolean, context: FeedContext): FeedItem {
  const item: Omit<FeedItem, 'node'> = Object.assign(entryOf(node, context), { listed });
  const { encoded, items } = item.contentModule ?? {};
  const content = encoded ?? items?.find(({ value }) => value !== undefined)?.value;
  if (content !== undefined) item.content = content;
  return hide(item, 'node', node.subject);
}

function entryOf(node: FeedNode, context: FeedContext): Omit<FeedEntry, 'node'> {
  const { core, modules, properties } = fieldsOf(node, ENTRY_TEXTS, context);
  const { dc = {}, dcterms = {} } = modules;
  const date = dateOf(modules);
  const entry = present({
    about: aboutOf(node),
    title: core.title ?? dc.title?.[0],
    link: core.link,
    description: core.description ?? dc.description?.[0],
    language: dc.language?.[0] || dcterms.language?.[0] || languageOf(node),
    date: date?.date,
    dateText: date?.text,
    creators: [...(dc.creator ?? []), ...(dcterms.creator ?? [])],
    subjects: [...(dc.subject ?? []), ...(dcterms.subject ?? [])],
    properties,
  });
  return Object.assign(entry, modules);
}

function companionOf(
  node: FeedNode,
  texts: CoreText[],
  context: FeedContext,
): FeedImage & FeedTextInput {
  return present({ about: aboutOf(node), ...fieldsOf(node, texts, context).core });
}

function aboutOf({ subject }: FeedNode): string | undefined {
  return subject.termType === 'NamedNode' ? subject.value : undefined;
}

function dateOf({ dc, dcterms, prism }: Modules): FeedDate | undefined {
  const dates = dc?.date ?? dcterms?.date ?? dcterms?.issued ?? dcterms?.created;
  return dates?.[0] ?? prism?.publicationDate ?? dcterms?.modified?.[0];
}

/** The graph has it only on literals, and in lower case. */
function languageOf(node: FeedNode): string | undefined {
  const title = coreProperties(node, 'title')[0]?.object;
  return node.language || (title?.termType === 'Literal' && title.language) || undefined;
}
