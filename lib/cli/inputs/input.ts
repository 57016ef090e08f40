// What a command gets for each input: its bytes, what they are, and the options to read them with.
import { NamedNode } from 'rdf-data-factory';
import type { Problem } from '../../common/problems';
import type { Detection, Opening } from '../../detect/detect';
import { rowOf } from '../../detect/formats';
import { encodeForbidden } from '../../grammar/iri';
import { toRfc3987 } from '../../grammar/iri-syntax';
import type { Setup } from '../../read/engine';
import type { DetectedInput, InputOptions } from '../../read/read-input';
import { type Claim, type TurtleSyntax, turtleSyntaxOf } from '../../read/router';
import type { Request } from '../options/arguments';
import type { Content } from './content';
import type { NamedInput, Origin } from './origin';

const JOINED_DOCUMENTS: Detection = { format: 'rdfxml', rule: 'none' };

/** A file, a URL, standard input or an entry, open and decompressed. */
export interface OpenInput extends DetectedInput {
  readonly name: string;
  readonly isEntry: boolean;
  readonly content: Content;
  readonly chunks: AsyncIterable<Uint8Array>;
  readonly claim: Claim | undefined;
  /** Set if it is to be read as Turtle or one of its relatives. */
  readonly turtleSyntax: TurtleSyntax | undefined;
  readonly options: InputOptions;
  readonly setup: Pick<Setup, 'isXmp' | 'expansion'>;
  whole(): Promise<Uint8Array>;
}

/** What relative IRIs are resolved against, and what the entries of an archive lie under. */
export function baseOf({ base }: NamedInput, { url }: Origin): string | undefined {
  return base ?? (url && encodeForbidden(url));
}

/**
 * Whether --concatenated applies. Any text may precede the first document, so the opening of a named
 * input proves little: only a signature counts. A folder, though, may hold any kind of file.
 */
function isJoined({ isEntry }: NamedInput, opening: Opening, claim: Claim | undefined): boolean {
  const { format, rule } = opening.detection;
  const { reader, isCompressed } = rowOf(format);
  if (isCompressed || (claim !== undefined && claim !== 'rdfxml')) return false;
  if (format === 'rdfxml' || reader === 'feed' || reader === 'xml-host') return true;
  if (reader === undefined) return !isEntry || opening.mentionsRdf;
  return !isEntry && (rule !== 'signature' || format === 'binary');
}

export function openInput(
  named: NamedInput,
  content: Content,
  opening: Opening,
  claim: Claim | undefined,
  request: Request,
  onWarning: (warning: Problem) => void,
): OpenInput {
  const { name, isEntry } = named;
  const { origin } = content;
  const { from, reading } = request;
  const concatenated = reading.concatenated && isJoined(named, opening, claim);
  const isHost = rowOf(opening.detection.format).reader === 'xml-host';
  const detection = concatenated && !isHost ? JOINED_DOCUMENTS : opening.detection;
  const baseIRI = baseOf(named, origin);
  // Files that share one --base must still get a graph each.
  const ownUrl = isEntry || origin.url === undefined ? baseIRI : encodeForbidden(origin.url);
  const ownGraph = ownUrl && request['strict-iris'] ? toRfc3987(ownUrl) : ownUrl;
  const graph = request['graph-per-input'] ? ownGraph : request.graph;
  const defaultGraph = graph === undefined ? undefined : new NamedNode(graph);
  // A server's "# Service is down" is Turtle of a kind, but not what the name a.owl stands for.
  const isRdfXml = from === 'rdfxml' || (claim === 'rdfxml' && !opening.hasTurtleStatement);
  return {
    name,
    isEntry,
    content,
    detection,
    claim,
    chunks: content.chunks,
    whole: () => content.whole(),
    turtleSyntax: isRdfXml
      ? undefined
      : (from ?? (concatenated ? undefined : turtleSyntaxOf(opening, claim))),
    options: {
      baseIRI,
      defaultGraph,
      onWarning,
      contentType: origin.contentType,
      ...reading,
      concatenated,
    },
    // A sidecar may be a bare rdf:RDF, and then only its name says that it is XMP.
    setup: { isXmp: /\.xmp(?:\.gz)?$/i.test(name), expansion: origin.archive?.expansion },
  };
}
