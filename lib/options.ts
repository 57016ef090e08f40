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
  contentType?: string | undefined;
  limits?: LimitOptions | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
  /** Called for each namespace declaration. The default namespace has the prefix `''`. */
  onPrefix?: ((prefix: string, namespace: RDF.NamedNode) => void) | undefined;
}

/** The options of `RdfXmlParser`, `parse` and `parseStream`. */
export interface ParseOptions extends ReadOptions {
  /** Reads each outermost `rdf:RDF` inside any XML, such as SVG, XMP or an OAI-PMH reply. */
  embedded?: boolean | undefined;
  /** Accepted and ignored: positions are always tracked. */
  trackPosition?: boolean | undefined;
}
