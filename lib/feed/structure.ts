import { quote, type Reporter, START } from '../problems';
import { coreProperties, type FeedGraph, type FeedNode, RDF_TYPE } from './graph';
import { orderedItems } from './items';
import { CORE, type CoreClass, type FeedVersion } from './vocabulary';

/** The part that each node plays in the feed. */
export interface Structure {
  version: FeedVersion;
  channel: FeedNode;
  image: FeedNode | undefined;
  textinput: FeedNode | undefined;
  items: { node: FeedNode; listed: boolean }[];
}

export function channelOf(graph: FeedGraph, reporter: Reporter): FeedNode {
  const channels = graph.ofClass('channel');
  const channel = channels.find((node) => coreProperties(node, 'items').length > 0) ?? channels[0];
  if (channel === undefined) {
    const message = 'The input is plain RDF/XML, not an RSS feed: it has no channel.';
    return reporter.fail('no-channel', message, START);
  }
  reportExtras('channel', channels, channel, reporter);
  return channel;
}

export function structureOf(graph: FeedGraph, reporter: Reporter): Structure {
  const channel = channelOf(graph, reporter);
  reportSharedAbouts(graph, reporter);
  const version = versionOf(channel);
  return {
    version,
    channel,
    image: companion('image', channel, graph, reporter),
    textinput: companion('textinput', channel, graph, reporter),
    items: orderedItems(channel, version !== '0.90', graph, reporter),
  };
}

function versionOf({ properties }: FeedNode): FeedVersion {
  const types = properties.filter(({ predicate }) => predicate === RDF_TYPE);
  return types.map(({ object }) => CORE.get(object.value)).find((type) => type?.name === 'channel')!
    .version;
}

/** The node that the channel refers to or else, as RSS 0.90 has no references, the first. */
function companion(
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
  const seen = new Set<string>();
  for (const { subject, classes, position } of graph.nodes) {
    if (subject.termType !== 'NamedNode' || classes.length === 0) continue;
    if (seen.has(subject.value) || classes.length > 1) {
      const message = `The rdf:about ${quote(subject.value)} is used twice. As RDF, the two are one.`;
      reporter.report('duplicate-about', message, position);
    }
    seen.add(subject.value);
  }
}
