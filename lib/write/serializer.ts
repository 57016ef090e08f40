import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import { Transform } from 'readable-stream';
import { CheckedWriter, prefixMapOf, type WriteOptions } from './write';

type TransformCallback = (error?: Error | null) => void;
/** An RDF/JS stream is a plain emitter, so it may lack the methods of Node's streams. */
type QuadEmitter = EventEmitter & { pause?(): unknown; resume?(): unknown; destroy?(): unknown };

/** The options of `RdfXmlSerializer`. */
export type SerializerOptions = Omit<WriteOptions, 'format'>;

/**
 * A Transform from quads to RDF/XML text, and an RDF/JS Sink. It takes over the `prefix` events of
 * a stream that is piped or imported into it. A term that RDF/XML cannot express is an `error`.
 */
export class RdfXmlSerializer extends Transform implements RDF.Sink<RDF.Stream, EventEmitter> {
  readonly #options: SerializerOptions;
  readonly #writer: CheckedWriter;

  constructor(options: SerializerOptions = {}) {
    super({ writableObjectMode: true, encoding: 'utf8' });
    this.#options = options;
    this.#writer = new CheckedWriter({ ...options, format: 'rdfxml' });
    this.on('pipe', (source: EventEmitter) => this.#takePrefixesOf(source));
  }

  /**
   * Writes one document in a new stream. Errors of the source are passed on, and the source is
   * destroyed if the new stream ends early.
   */
  import(quads: RDF.Stream, options: SerializerOptions = {}): RdfXmlSerializer {
    const serializer = new RdfXmlSerializer({ ...this.#options, ...options });
    const source = quads as QuadEmitter;
    const stop = (): unknown => source.destroy?.();
    serializer.#takePrefixesOf(source);
    serializer.on('drain', () => source.resume?.()).once('close', stop);
    source.on('error', (error: Error) => serializer.destroy(error));
    source.on('end', () => serializer.off('close', stop).end());
    source.on('close', () => {
      if (!serializer.writableEnded) serializer.destroy(new Error('The quads stopped short.'));
    });
    source.on('data', (quad: RDF.Quad) => serializer.write(quad) || source.pause?.());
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
      this.#writer.prefix(name, prefixMapOf({ [name]: namespace })[name]!);
    });
  }
}
