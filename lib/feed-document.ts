import type * as RDF from '@rdfjs/types';
import type { Input } from './bytes';
import { Engine, type EngineOptions } from './engine';
import { type Description, FeedProfile } from './feed/descriptions';
import { type Position, START } from './problems';
import type { Tag } from './xml/events';

/** One parse through the feed profile: the graph, and what each node element says. */
export interface FeedDocument {
  quads: RDF.Quad[];
  descriptions: Description[];
  root: Tag;
  rootPosition: Position;
}

export function readFeedDocument(input: Input, options: EngineOptions): FeedDocument {
  const quads: RDF.Quad[] = [];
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
      },
    },
    {
      quad: (quad) => {
        quads.push(quad);
        profile.add(quad);
      },
      prefix: options.onPrefix,
    },
  );
  engine.write(input);
  engine.end();
  return { quads, descriptions: profile.descriptions, root: root!, rootPosition };
}
