import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import { Transform } from 'readable-stream';
import { pump } from '../read/pump';
import { type ChunkSource, isEmitter } from '../read/sources';
import {
  type AnyPrefixes,
  CheckedWriter,
  type PrefixRecord,
  prefixMapOf,
  type QuadLike,
  type WriteOptions,
} from './write';

type TransformCallback = (error?: Error | null) => void;

/** The options of `RdfXmlSerializer`. */
export type SerializerOptions<Prefixes extends AnyPrefixes = PrefixRecord> = Omit<
  WriteOptions<Prefixes>,
  'format'
>;

/**
 * A Transform from quads to RDF/XML text, and an RDF/JS Sink. It takes over the `prefix` events of
 * a stream that is piped or imported into it. A term that RDF/XML cannot express is an `error`.
 */
export class RdfXmlSerializer extends Transform implements RDF.Sink<RDF.Stream, EventEmitter> {
  readonly #options: SerializerOptions<AnyPrefixes>;
  readonly #writer: CheckedWriter;

  constructor(options: SerializerOptions<AnyPrefixes> = {}) {
    super({ writableObjectMode: true, encoding: 'utf8' });
    this.#options = options;
    this.#writer = new CheckedWriter({ ...options, format: 'rdfxml' });
    this.on('pipe', (source: EventEmitter) => this.#takePrefixesOf(source));
  }

  /**
   * Writes one document in a new stream. The source is an RDF/JS stream, a dataset, or any iterable or
   * async iterable. Its errors are passed on, and it is released if the new stream ends early.
   */
  import(
    quads: RDF.Stream | ChunkSource<QuadLike>,
    options: SerializerOptions<AnyPrefixes> = {},
  ): RdfXmlSerializer {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const serializer = new RdfXmlSerializer({ ...this.#options, ...Object.fromEntries(given) });
    if (isEmitter(quads)) serializer.#takePrefixesOf(quads);
    pump(quads, {
      stream: serializer,
      // `write` would throw for `null`, but `undefined` is refused like anything else that is no quad.
      convert: (item) => item ?? undefined,
      end: (error) => (error ? serializer.destroy(error) : serializer.end()),
    });
    return serializer;
  }

  override _transform(quad: RDF.Quad, _encoding: string, callback: TransformCallback): void {
    this.#step(() => this.#writer.quad(quad), callback);
  }

  override _flush(callback: TransformCallback): void {
    this.#step(() => this.#writer.end(), callback);
  }

  #step(work: () => void, callback: TransformCallback): void {
    try {
      work();
    } catch (error) {
      return callback(error as Error);
    }
    for (let piece; (piece = this.#writer.text.take()) !== ''; ) this.push(piece);
    callback();
  }

  #takePrefixesOf(source: EventEmitter): void {
    source.on('prefix', (name: string, namespace: string | RDF.NamedNode) => {
      try {
        this.#writer.prefix(name, prefixMapOf({ [name]: namespace })[name]!);
      } catch (error) {
        this.destroy(error as Error);
      }
    });
  }
}
