import type * as RDF from '@rdfjs/types';
import type { GrammarOptions } from './grammar/options';
import type { Mode, Problem } from './problems';
import type { LimitOptions } from './xml/limits';

/** The options of every function that reads a document. `undefined` counts as absent. */
export interface ReadOptions extends GrammarOptions {
  /** The default is `'standard'`, and `'lenient'` for feeds. */
  mode?: Mode | undefined;
  /** The encoding of bytes. It outranks whatever the document or `contentType` says. */
  encoding?: string | undefined;
  /** The Content-Type header that came with the document, for its charset. */
  contentType?: string | null | undefined;
  limits?: LimitOptions | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
  /** Called for each namespace declaration outside literals. The default namespace has the prefix `''`. */
  onPrefix?: ((prefix: string, namespace: RDF.NamedNode) => void) | undefined;
}

/** The options of `RdfXmlParser`, `parse` and `parseStream`. */
export interface ParseOptions extends ReadOptions {
  /** Reads each outermost `rdf:RDF` inside any XML, such as SVG, XMP or an OAI-PMH reply. */
  embedded?: boolean | undefined;
  /** Accepted and ignored: positions are always tracked. */
  trackPosition?: boolean | undefined;
}

const KNOWN_OPTIONS = {
  allowDuplicateRdfIds: true,
  baseIRI: true,
  contentType: true,
  dataFactory: true,
  defaultGraph: true,
  embedded: true,
  encoding: true,
  includeXmlNamespacesInLiterals: true,
  iriValidationStrategy: true,
  limits: true,
  mode: true,
  onPrefix: true,
  onWarning: true,
  parseUnsupportedVersions: true,
  trackPosition: true,
  validateUri: true,
  version: true,
} satisfies Record<keyof ParseOptions, true>;

/**
 * A copy without the options that are undefined or unknown. Callers hand on objects with keys of
 * their own, such as `host` or `profile`, which the engine would take for its internal settings.
 */
export function knownOptions(options: ParseOptions | undefined): ParseOptions {
  const names = Object.keys(KNOWN_OPTIONS) as (keyof ParseOptions)[];
  const given = names.filter((name) => options?.[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, options![name]]));
}
