import type * as RDF from '@rdfjs/types';
import type { Input } from '../common/bytes';
import { RSS_10 } from '../common/namespaces';
import { errorAt, type Position, quote, RdfXmlError, Reporter, START } from '../common/problems';
import { CORE } from '../common/rss-vocabulary';
import { preambleOf } from '../detect/preamble';
import type { Description } from '../feed/descriptions';
import { rssDialect } from '../feed/dialect';
import { FeedListener } from '../feed/listener';
import { QuadLog } from '../feed/quad-log';
import { isRdfRoot } from '../grammar/roles';
import type { Tag } from '../xml/events';
import { Engine, type Setup } from './engine';
import type { ReadOptions } from './options';

/** One parse through the feed profile: the graph, and what each node element says. */
export interface FeedDocument {
  quads: QuadLog;
  descriptions: Description[];
  root: Tag;
  rootPosition: Position;
}

/** Without this check, the repairs would read any XML, such as a server's error page, as RDF. */
function checkRoot({ name }: Tag, position: Position): void {
  if (name.namespace || CORE.get(RSS_10 + name.local)?.name === 'channel') return;
  const message = `The root element is ${quote(name.qname)}, in no namespace. The root of an RSS 1.0 feed is rdf:RDF.`;
  throw errorAt(position, 'not-rdfxml', message);
}

export interface FeedSetup extends Pick<Setup, 'labelPrefix' | 'validating'> {
  /** Refuses a relative IRI that has no base, for output that cannot hold one. */
  needsAbsolute?: boolean;
}

export function readFeedDocument(
  input: Input,
  options: ReadOptions,
  setup: FeedSetup = {},
): FeedDocument {
  const quads = new QuadLog(options.dataFactory);
  const reader = new FeedReader(input, options, setup, (quad) => quads.add(quad));
  const { descriptions, root, rootPosition } = reader.end();
  return { descriptions, root, rootPosition, quads };
}

/** Reads a feed in pieces. Text before the feed is sought only in the first piece, `head`. */
export class FeedReader {
  readonly listener = new FeedListener();
  private readonly engine: Engine;
  private readonly keepsGoing: boolean;
  private root: Tag | undefined;
  private rootPosition = START;

  constructor(
    head: Input,
    options: ReadOptions,
    { labelPrefix, validating, needsAbsolute }: FeedSetup,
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

  end(): Omit<FeedDocument, 'quads'> {
    this.explaining(() => this.engine.end());
    const { listener, root, rootPosition } = this;
    return { descriptions: listener.descriptions, root: root!, rootPosition };
  }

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
