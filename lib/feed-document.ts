import type { Input } from './bytes';
import { Engine, type EngineOptions } from './engine';
import { type Description, FeedProfile } from './feed/descriptions';
import { QuadLog } from './feed/quad-log';
import { CORE } from './feed/vocabulary';
import { RSS_10 } from './namespaces';
import { errorAt, type Position, quote, START } from './problems';
import type { Tag } from './xml/events';

/** One parse through the feed profile: the graph, and what each node element says. */
export interface FeedDocument {
  quads: QuadLog;
  descriptions: Description[];
  root: Tag;
  rootPosition: Position;
}

/** The repairs would make a feed without a channel of any XML, such as a server's error page. */
function checkRoot({ name }: Tag, position: Position): void {
  if (name.namespace || CORE.get(RSS_10 + name.local)?.name === 'channel') return;
  const message = `The root element is ${quote(name.qname)}, in no namespace. That of an RSS 1.0 feed is rdf:RDF.`;
  throw errorAt(position, 'not-rdfxml', message);
}

export function readFeedDocument(input: Input, options: EngineOptions): FeedDocument {
  const quads = new QuadLog(options.dataFactory);
  const profile = new FeedProfile(() => engine.position());
  let root: Tag | undefined;
  let rootPosition = START;
  const engine: Engine = new Engine(
    {
      keepsRelative: true,
      ...options,
      mode: options.mode ?? 'lenient',
      expected: 'an RSS 1.0 feed',
      embedded: false,
      profile,
      onRoot: (tag) => {
        root = tag;
        rootPosition = engine.position();
        checkRoot(tag, rootPosition);
      },
    },
    {
      quad: (quad) => {
        quads.add(quad);
        profile.add(quad);
      },
      prefix: options.onPrefix,
    },
  );
  engine.write(input);
  engine.end();
  return { quads, descriptions: profile.descriptions, root: root!, rootPosition };
}
