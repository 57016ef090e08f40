// Finds the channel, image, text input and items in a feed's graph, and puts the items in order.
import { BlankNode } from 'rdf-data-factory';
import { RDF_TYPE, RSS_10 } from '../common/namespaces';
import { type Problem, quote, type Reporter, START } from '../common/problems';
import { CORE, type CoreClass, type CoreText, type FeedVersion } from '../common/rss-vocabulary';
import { trimSpace } from '../common/strings';
import { encodeForbidden, resolve } from '../grammar/iri';
import { FeedNode, type FeedProperty, feedNodeKey } from './descriptions';
import { coreProperties, type FeedGraph } from './graph';

/** The text elements of each class, in the order of the specification. */
export const TEXTS: Record<CoreClass, CoreText[]> = {
  channel: ['title', 'link', 'description'],
  image: ['title', 'url', 'link'],
  item: ['title', 'link', 'description'],
  textinput: ['title', 'description', 'name', 'link'],
};

/** The nodes that make up a feed. An item is `listed` if the channel's `items` names it. */
export interface FeedStructure {
  version: FeedVersion;
  channel: FeedNode;
  image: FeedNode | undefined;
  textinput: FeedNode | undefined;
  items: { node: FeedNode; listed: boolean }[];
}

/** Matches the rdf:type of a channel whose namespace is misspelt in a way that is not repaired. */
const MISSPELT_CHANNEL = /(?:purl\.org\/rss|my\.netscape\.com).{0,40}channel$/;

function channelOf(graph: FeedGraph, reporter: Reporter): FeedNode | undefined {
  const channels = graph.ofClass('channel');
  const channel =
    channels.find((node) => coreProperties(node, 'items').length > 0) ??
    channels.find(({ hasText }) => hasText) ??
    channels[0];
  reportExtras('channel', channels, channel, reporter);
  return channel;
}

/** A channel without properties, for a feed whose own channel may have been in a skipped record. */
function emptyChannel(graph: FeedGraph, skipped: Problem, reporter: Reporter): FeedNode {
  const [item] = graph.ofClass('item');
  if (item === undefined) {
    const message = `No channel or item is whole. An item inside a broken channel is skipped with it. ${skipped.message}`;
    return reporter.fail('no-channel', message, skipped);
  }
  const message = 'The feed has no whole channel, so it gives only its items, in document order.';
  // The validator has already reported the error that broke the channel, so it needs no second one.
  if (!reporter.validating) reporter.report('missing-element', message, skipped);
  return new FeedNode(new BlankNode('channel'), skipped);
}

function failWithoutChannel(graph: FeedGraph, reporter: Reporter): never {
  for (const { subject, position } of graph.nodes) {
    const type = graph.value(subject, RDF_TYPE)?.object.value ?? '';
    if (!MISSPELT_CHANNEL.test(type)) continue;
    const namespace = quote(type.slice(0, -'channel'.length));
    const message = `The channel is in the namespace ${namespace}. The namespace of RSS 1.0 is "${RSS_10}".`;
    reporter.fail('no-channel', message, position);
  }
  const message = 'The input is plain RDF/XML, not an RSS feed: it has no channel.';
  return reporter.fail('no-channel', message, START);
}

/** `skipped` is the problem of the first broken record, if any record was left out of the graph. */
export function structureOf(
  graph: FeedGraph,
  reporter: Reporter,
  skipped?: Problem,
): FeedStructure {
  const found = channelOf(graph, reporter);
  const channel =
    found ??
    (skipped ? emptyChannel(graph, skipped, reporter) : failWithoutChannel(graph, reporter));
  reportSharedAbouts(graph, reporter);
  const version = found
    ? versionOf(found, 'channel')
    : versionOf(graph.ofClass('item')[0]!, 'item');
  return {
    version,
    channel,
    image: imageOrTextInput('image', channel, graph, reporter),
    textinput: imageOrTextInput('textinput', channel, graph, reporter),
    items: orderedItems(channel, found !== undefined && version !== '0.90', graph, reporter),
  };
}

function versionOf({ properties }: FeedNode, name: CoreClass): FeedVersion {
  const types = properties.filter(({ predicate }) => predicate === RDF_TYPE);
  const type = types
    .map(({ object }) => CORE.get(object.value))
    .find((each) => each?.name === name);
  return type?.version ?? '1.0';
}

/** The one that the channel refers to, or else the first, since RSS 0.90 has no references. */
function imageOrTextInput(
  name: 'image' | 'textinput',
  channel: FeedNode,
  graph: FeedGraph,
  reporter: Reporter,
): FeedNode | undefined {
  const typed = graph.ofClass(name);
  const reference = coreProperties(channel, name)[0]?.object;
  const inline = reference && graph.node(reference);
  const node =
    typed.find(({ subject }) => subject.equals(reference)) ??
    (inline?.hasText && inline.classes.length === 0 ? inline : typed[0]);
  reportExtras(name, typed, node, reporter);
  return node;
}

function reportExtras(
  name: CoreClass,
  nodes: FeedNode[],
  chosen: FeedNode | undefined,
  reporter: Reporter,
): void {
  for (const { position } of nodes.filter((node) => node !== chosen)) {
    const message = `A feed has only one ${name}. This one is in the quads, but not in the Feed.`;
    reporter.report('extra-element', message, position);
  }
}

function reportSharedAbouts(graph: FeedGraph, reporter: Reporter): void {
  for (const { subject, classes, position, repeatedAt, sameSubject } of graph.nodes) {
    if (subject.termType !== 'NamedNode' || classes.length === 0) continue;
    if (sameSubject || classes.length > 1 || repeatedAt) {
      const message = `The rdf:about ${quote(subject.value)} is used twice. As RDF, the two are one.`;
      reporter.report('duplicate-about', message, repeatedAt ?? position);
    }
  }
}

/** The key of the item that an `rdf:li` names. Some feeds give the address as its text. */
function keyOfListedItem({ object, base }: FeedProperty): string {
  if (object.termType !== 'Literal') return feedNodeKey(object);
  const written = trimSpace(object.value);
  return encodeForbidden(resolve(written, base) ?? written);
}

/** The members of the channel's `items`, in their order. */
function listMembers(channel: FeedNode, graph: FeedGraph): FeedProperty[] {
  const members: FeedProperty[] = [];
  for (const property of coreProperties(channel, 'items')) {
    const { object } = property;
    if (object.termType === 'Literal' && trimSpace(object.value) === '') continue;
    for (const member of graph.members(property)) members.push(member);
    // Some feeds put `item` where `rdf:li` belongs.
    const list = graph.node(object);
    for (const item of list ? coreProperties(list, 'item') : []) members.push(item);
  }
  return members;
}

/** The nodes of type item, and the untyped nodes that the channel lists or has as an `item`. */
function itemNodes(channel: FeedNode, members: FeedProperty[], graph: FeedGraph): FeedNode[] {
  const nodesOf = (properties: FeedProperty[]): Set<FeedNode | undefined> =>
    new Set(properties.map(({ object }) => graph.node(object)));
  const held = nodesOf(coreProperties(channel, 'item'));
  let listed: Set<FeedNode | undefined> | undefined;
  return graph.nodes.filter((node) =>
    node.classes.length > 0
      ? node.classes.includes('item')
      : held.has(node) || (node.hasText && (listed ??= nodesOf(members)).has(node)),
  );
}

/** The items among the nodes that share the subject of `latest`, from the last to the first. */
function itemsWithSubjectOf(latest: FeedNode, items: Set<FeedNode>): FeedNode[] {
  const found: FeedNode[] = [];
  for (let node: FeedNode | undefined = latest; node; node = node.sameSubject) {
    if (items.has(node)) found.push(node);
  }
  return found;
}

/**
 * The items in the order of the channel's list. If several items share an address, its n-th mention
 * means the n-th of them. Each item that is found is removed from `unlisted`.
 */
function listedItems(
  members: FeedProperty[],
  unlisted: Set<FeedNode>,
  graph: FeedGraph,
  reporter: Reporter,
): FeedNode[] {
  const waiting = new Map<FeedNode, FeedNode[]>();
  const matched: FeedNode[] = [];
  let itemKeys: Set<string> | undefined;
  for (const member of members) {
    const key = keyOfListedItem(member);
    const latest = graph.bySubject.get(key);
    if (latest?.sameSubject && !waiting.has(latest))
      waiting.set(latest, itemsWithSubjectOf(latest, unlisted));
    const item = latest?.sameSubject ? waiting.get(latest)!.pop() : latest;
    if (item && unlisted.delete(item)) {
      matched.push(item);
      continue;
    }
    const what = member.object.termType === 'BlankNode' ? 'a node' : quote(key);
    itemKeys ??= new Set([...matched, ...unlisted].map(({ subject }) => feedNodeKey(subject)));
    const fault = itemKeys.has(key) ? 'more often than it occurs' : 'but there is no such item';
    reporter.report('missing-item', `The channel lists ${what}, ${fault}.`, member);
  }
  return matched;
}

/**
 * The listed items are rearranged among themselves into the order of the list, and the others stay
 * where they are in the document. So the items A B C D with the list D B come as A D C B.
 */
function orderedItems(
  channel: FeedNode,
  expectsList: boolean,
  graph: FeedGraph,
  reporter: Reporter,
): FeedStructure['items'] {
  const members = listMembers(channel, graph);
  const items = itemNodes(channel, members, graph);
  const unlisted = new Set(items);
  const inListOrder = listedItems(members, unlisted, graph, reporter);
  let next = 0;
  return items.map((node) => {
    if (!unlisted.has(node)) return { node: inListOrder[next++]!, listed: true };
    if (expectsList) {
      const { subject, position } = node;
      const what = subject.termType === 'NamedNode' ? quote(subject.value) : 'without rdf:about';
      reporter.report('unlisted-item', `The channel does not list the item ${what}.`, position);
    }
    return { node, listed: false };
  });
}
