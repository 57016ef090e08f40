import type * as RDF from '@rdfjs/types';
import type { Input } from '../../common/bytes';
import { RDF as RDF_NS } from '../../common/namespaces';
import { RdfXmlError, Reporter } from '../../common/problems';
import { VERSIONS } from '../../common/rss-vocabulary';
import type { FeedGraph } from '../../feed/graph';
import { structureOf } from '../../feed/structure';
import { FeedReader, type FeedSetup } from '../../read/feeds';
import type { ReadOptions } from '../../read/options';

/** A feed's quads, with the prefixes and the order of subjects that a writer should use. */
interface ArrangedFeed {
  quads: RDF.Quad[];
  prefixes: [name: string, namespace: string][];
  /** The subjects to write first: the channel, its image and text input, and the items in order. */
  leading: RDF.Term[];
  /** The namespace of the feed's version of RSS. */
  rss: string;
  /** The `no-channel` error, if the graph has no channel. `leading` is then empty. */
  fault?: RdfXmlError;
}

/** Parses a feed so that it can be written in reading order: the channel, and then the items. */
export function arrangeFeed(input: Input, options: ReadOptions, setup: FeedSetup): ArrangedFeed {
  const prefixes: ArrangedFeed['prefixes'] = [['rdf', RDF_NS]];
  const onPrefix = (prefix: string, namespace: RDF.NamedNode): void => {
    prefixes.push([prefix, namespace.value]);
    options.onPrefix?.(prefix, namespace);
  };
  const quads: RDF.Quad[] = [];
  const reader = new FeedReader(input, { ...options, onPrefix }, setup, (quad) => quads.push(quad));
  return { quads, prefixes, ...orderOf(reader.end()) };
}

function orderOf(graph: FeedGraph): Omit<ArrangedFeed, 'quads' | 'prefixes'> {
  const namespaceOf = (version: string): string =>
    [...VERSIONS].find(([, each]) => each === version)![0]!;
  try {
    const { version, channel, image, textinput, items } = structureOf(graph, new Reporter({}));
    const nodes = [channel, image, textinput, ...items.map(({ node }) => node)];
    return { leading: nodes.flatMap((node) => node?.subject ?? []), rss: namespaceOf(version) };
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return { leading: [], rss: namespaceOf('1.0'), fault: error };
  }
}
