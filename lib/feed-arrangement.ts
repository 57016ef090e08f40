import type * as RDF from '@rdfjs/types';
import type { Input } from './bytes';
import type { EngineOptions } from './engine';
import type { Description } from './feed/descriptions';
import { CORE, VERSIONS } from './feed/vocabulary';
import { readFeedDocument } from './feed-document';
import { RDF as RDF_NS } from './namespaces';
import { grouped } from './write/grouping';

type Prefix = [name: string, namespace: string];

/** A feed's graph as a person likes to read it: by subject, and with the prefix `rss`. */
export function arrangeFeed(
  input: Input,
  options: EngineOptions,
  check?: (descriptions: Description[]) => void,
): { quads: RDF.Quad[]; prefixes: Prefix[] } {
  const declared: Prefix[] = [];
  const document = readFeedDocument(input, {
    ...options,
    onPrefix: (prefix, namespace) => {
      declared.push([prefix, namespace.value]);
      options.onPrefix?.(prefix, namespace);
    },
  });
  check?.(document.descriptions);
  // They take as much memory as the quads that are about to be made.
  document.descriptions.length = 0;
  const quads = document.quads.toArray();
  const core = quads.find(({ predicate }) => CORE.has(predicate.value))?.predicate.value;
  const version = CORE.get(core ?? '')?.version ?? '1.0';
  const [rss] = [...VERSIONS].find(([, each]) => each === version)!;
  const prefixes: Prefix[] = [['rss', rss!], ['rdf', RDF_NS], ...declared];
  return { quads: grouped(quads), prefixes };
}
