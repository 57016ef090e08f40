import type { Input } from './bytes';
import { Engine, type EngineOptions } from './engine';
import { type Description, FeedProfile } from './feed/descriptions';
import { QuadLog } from './feed/quad-log';
import { CORE } from './feed/vocabulary';
import { RSS_10 } from './namespaces';
import type { ProblemCode } from './problem-table';
import { errorAt, type Position, type Problem, quote, RdfXmlError, START } from './problems';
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

/** What a node element that was meant as a property, or as markup, runs into. */
const SIGNS_OF_BAD_NESTING = new Set<ProblemCode>([
  'stray-text',
  'markup-in-text',
  'extra-object',
  'unqualified-attribute',
  'misplaced-attribute',
  'about-on-property',
]);

/** A start tag cannot show this, so it takes a reading of its own, without the profile. */
function isWellNested(input: Input, options: EngineOptions): boolean {
  const onWarning = (problem: Problem): void => {
    if (SIGNS_OF_BAD_NESTING.has(problem.code)) throw new RdfXmlError(problem);
  };
  const plain = { mode: 'lenient', dataFactory: undefined, embedded: false, onWarning } as const;
  try {
    const engine = new Engine({ ...options, ...plain, keepsRelative: true }, { quad: () => {} });
    engine.write(input);
    engine.end();
    return true;
  } catch (error) {
    if (error instanceof RdfXmlError) return false;
    throw error;
  }
}

export function readFeedDocument(input: Input, options: EngineOptions): FeedDocument {
  const quads = new QuadLog(options.dataFactory);
  let wellNested: boolean | undefined;
  const profile = new FeedProfile(
    () => engine.position(),
    () => (wellNested ??= isWellNested(input, options)),
  );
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
