import type { Input } from './bytes';
import type { EngineOptions } from './engine';
import { CORE, VERSIONS } from './feed/vocabulary';
import { type FeedDocument, readFeedDocument } from './feed-document';
import { RDF } from './namespaces';
import { grouped } from './write/grouping';

type Prefix = [name: string, namespace: string];

/** A feed's graph as a person likes to read it: by subject, and with the prefix `rss`. */
export function arrangeFeed(
  input: Input,
  options: EngineOptions,
): FeedDocument & { prefixes: Prefix[] } {
  const declared: Prefix[] = [];
  const document = readFeedDocument(input, {
    ...options,
    onPrefix: (prefix, namespace) => {
      declared.push([prefix, namespace.value]);
      options.onPrefix?.(prefix, namespace);
    },
  });
  const { quads } = document;
  const core = quads.find(({ predicate }) => CORE.has(predicate.value))?.predicate.value;
  const version = CORE.get(core ?? '')?.version ?? '1.0';
  const [rss] = [...VERSIONS].find(([, each]) => each === version)!;
  const prefixes: Prefix[] = [['rss', rss!], ['rdf', RDF], ...declared];
  return { ...document, quads: grouped(quads), prefixes };
}
