// Reads feeds: runs the engine with the RSS dialect, and makes a `Feed` of the graph that it gives.
import type * as RDF from '@rdfjs/types';
import { asInput, type Input, type TextOrBytes } from '../common/bytes';
import { RSS_10 } from '../common/namespaces';
import {
  errorAt,
  type Position,
  type Problem,
  quote,
  RdfXmlError,
  Reporter,
  START,
} from '../common/problems';
import { CORE } from '../common/rss-vocabulary';
import { preambleOf } from '../detect/preamble';
import { describeQuads, FeedListener } from '../feed/descriptions';
import { rssDialect } from '../feed/dialect';
import { type LazyFeed, lazyFeed, wholeFeed } from '../feed/feed';
import { FeedGraph } from '../feed/graph';
import { structureOf } from '../feed/structure';
import type { Feed } from '../feed/types';
import { isRdfRoot } from '../grammar/roles';
import type { Tag } from '../xml/events';
import { Engine, type Setup } from './engine';
import { knownOptions, type ReadOptions } from './options';

/** Without this check, the repairs would read any XML, such as a server's error page, as RDF. */
function checkRoot({ name }: Tag, position: Position): void {
  if (name.namespace || CORE.get(RSS_10 + name.local)?.name === 'channel') return;
  const message = `The root element is ${quote(name.qname)}, in no namespace. The root of an RSS 1.0 feed is rdf:RDF.`;
  throw errorAt(position, 'not-rdfxml', message);
}

export interface FeedSetup extends Pick<Setup, 'labelPrefix' | 'validating' | 'expansion'> {
  /** Whether a relative IRI without a base is an error, because the output cannot hold one. */
  needsAbsolute?: boolean;
}

/** Reads a feed in pieces. Stray text before the feed is found only in the first piece, `head`. */
export class FeedReader {
  private readonly listener = new FeedListener();
  private readonly engine: Engine;
  private readonly keepsGoing: boolean;
  root: Tag | undefined;
  rootPosition = START;

  constructor(
    head: Input,
    options: ReadOptions,
    { labelPrefix, validating, expansion, needsAbsolute }: FeedSetup = {},
    onQuad?: (quad: RDF.Quad) => void,
  ) {
    const settings = Object.assign({}, options);
    settings.mode ??= 'lenient';
    this.keepsGoing = options.keepGoing ?? false;
    const reporter = new Reporter(settings, validating);
    const preamble = reporter.repairs ? preambleOf(head, options) : undefined;
    if (preamble) reporter.report('text-before-root', preamble.message, preamble.position);
    if (preamble?.encoding) settings.encoding = preamble.encoding;
    this.engine = new Engine(settings, {
      wanted: 'feed',
      labelPrefix,
      validating,
      expansion,
      origin: preamble?.end,
      dialect: rssDialect(!needsAbsolute, reporter.repairs),
      output: { listener: this.listener, sink: { quad: onQuad, prefix: options.onPrefix } },
      onRoot: (tag, at) => {
        this.root = tag;
        this.rootPosition = at;
        checkRoot(tag, at);
      },
    });
    this.write(preamble?.rest ?? head);
  }

  write(input: Input): void {
    this.explaining(() => this.engine.write(input));
  }

  end(): FeedGraph {
    this.explaining(() => this.engine.end());
    return new FeedGraph(this.listener.descriptions);
  }

  /** Where `keepGoing` cannot help because the feed has no records, the error says so. */
  private explaining(work: () => void): void {
    try {
      work();
    } catch (error) {
      const hasNoRecords = this.keepsGoing && this.root !== undefined && !isRdfRoot(this.root.name);
      if (!hasNoRecords || !(error instanceof RdfXmlError) || error.code === 'not-rdfxml')
        throw error;
      const message = `${error.problem.message} Only the children of rdf:RDF can be skipped, and this feed has another root.`;
      throw errorAt(error, error.code, message);
    }
  }
}

/** Gathers the warnings of one feed for `Feed.warnings`, and passes each to the user's callback. */
export class FeedWarnings {
  readonly all: Problem[] = [];

  constructor(private readonly onWarning?: (warning: Problem) => void) {}

  readonly add = (warning: Problem): void => {
    this.all.push(warning);
    this.onWarning?.(warning);
  };
}

/** The `Feed` that a graph makes. What breaks the RSS content model is added to `warnings`. */
export function feedOfGraph(graph: FeedGraph, warnings: FeedWarnings): LazyFeed {
  const reporter = new Reporter({ mode: 'lenient', onWarning: warnings.add });
  const skipped = warnings.all.find(({ code }) => code === 'skipped-record');
  return lazyFeed(structureOf(graph, reporter, skipped), graph, reporter);
}

/**
 * Reads an RSS 1.0, 0.90 or 1.1 feed, in lenient mode unless told otherwise.
 *
 * @throws {RdfXmlError} if the input is beyond repair, or is no such feed.
 */
export function parseFeed(input: TextOrBytes, options: ReadOptions = {}): Feed {
  const warnings = new FeedWarnings(options.onWarning);
  const settings = knownOptions(options);
  settings.onWarning = warnings.add;
  const quads: RDF.Quad[] = [];
  const graph = new FeedReader(asInput(input), settings, {}, (quad) => quads.push(quad)).end();
  return wholeFeed(feedOfGraph(graph, warnings), warnings.all, quads);
}

/**
 * Maps a graph from any RDF/JS source to a feed. Quads have no positions, so every warning is at
 * 1:1.
 *
 * @throws {RdfXmlError} if the graph has no channel.
 */
export function feedFromQuads(source: Iterable<RDF.Quad>): Feed {
  const quads = [...source];
  const warnings = new FeedWarnings();
  const feed = feedOfGraph(new FeedGraph(describeQuads(quads)), warnings);
  return wholeFeed(feed, warnings.all, quads);
}
