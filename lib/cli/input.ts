// What a command gets for each document that it is to read.
import { NamedNode } from 'rdf-data-factory';
import type { Problem } from '../common/problems';
import type { Detection } from '../detect/detect';
import { encodeForbidden } from '../grammar/iri';
import type { DetectedInput, InputOptions } from '../read/read-input';
import type { Request } from './options/arguments';
import type { Content } from './sources/content';
import { fingerprint } from './sources/fingerprint';
import type { Source } from './sources/origin';

/** With --concatenated, any text may precede the first document, so the head proves nothing. */
const CONCATENATED: Detection = { format: 'rdfxml', rule: 'none' };

/** A file, a URL, standard input, or an entry of a folder or zip file, open and decompressed. */
export interface OpenInput extends DetectedInput {
  readonly name: string;
  /** The start of every blank node label of this input. */
  readonly labelPrefix: string;
  readonly options: InputOptions;
  /** A sidecar may be a bare rdf:RDF, and then only its name says that it is XMP. */
  readonly isXmp: boolean;
  /** Whether it was found in a folder or zip file, and not named by the user. */
  readonly isEntry: boolean;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The first `length` bytes, or all there are. They still come in `chunks`. */
  peek(length: number): Promise<Uint8Array>;
  /** For a reader whose memory grows with the input. As with `whole`, `inflatedBytes` applies. */
  boundedChunks(): AsyncIterable<Uint8Array>;
  whole(): Promise<Uint8Array>;
}

/** Makes the inputs of one run. */
export class InputFactory {
  /** How often each fingerprint has come up. An input that is given twice gets new blank nodes. */
  private readonly uses = new Map<string, number>();

  constructor(private readonly request: Request) {}

  input(
    source: Source,
    content: Content,
    detection: Detection,
    onWarning: (warning: Problem) => void,
  ): OpenInput {
    const options = this.optionsFor(source, content, onWarning);
    return {
      name: source.name,
      // Only `convert` writes labels, so the other commands are spared the hashing.
      labelPrefix: this.request.command === 'convert' ? this.labelPrefixFor(content, options) : 'b',
      options,
      isXmp: /\.xmp(?:\.gz)?$/i.test(source.name),
      isEntry: source.entry !== undefined,
      chunks: content.chunks,
      detection: this.request.reading.concatenated ? CONCATENATED : detection,
      peek: (length) => content.chunks.peek(length),
      boundedChunks: () => content.boundedChunks(),
      whole: () => content.whole(),
    };
  }

  /** What relative IRIs are resolved against, and what the entries of a zip file lie under. */
  baseOf({ entry }: Source, { origin }: Content): string | undefined {
    if (entry) return entry.base;
    return this.request.base ?? (origin.url && encodeForbidden(origin.url));
  }

  private optionsFor(
    source: Source,
    content: Content,
    onWarning: InputOptions['onWarning'],
  ): InputOptions {
    const { request } = this;
    const { url, contentType } = content.origin;
    const baseIRI = this.baseOf(source, content);
    // Files that share one --base must still get a graph each.
    const ownUrl = source.entry || url === undefined ? baseIRI : encodeForbidden(url);
    const graph = request.graphPerInput ? ownUrl : request.graph;
    return {
      ...request.reading,
      baseIRI,
      contentType,
      onWarning,
      defaultGraph: graph === undefined ? undefined : new NamedNode(graph),
    };
  }

  /**
   * The prefix is the same in every run and differs from input to input, so that outputs can be
   * joined. Content counts as well as the URL, since one name can stand for many documents in turn.
   */
  private labelPrefixFor({ origin, head, chunks }: Content, options: InputOptions): string {
    const { url, size, tail = new Uint8Array() } = origin;
    // A head that was cut short may be no more than the header that many documents share.
    const chance = chunks.hasStalled ? Math.random() : 0;
    const isNamedOrLong = url !== undefined || tail.length > 0;
    const facts = [
      url,
      isNamedOrLong && size,
      options.baseIRI,
      options.defaultGraph?.value,
      chance,
    ];
    const print = fingerprint([Buffer.from(JSON.stringify(facts)), head, tail]);
    const uses = this.uses.get(print) ?? 0;
    this.uses.set(print, uses + 1);
    return `b${print}${uses === 0 ? '' : `R${uses}`}_`;
  }
}
