import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import { type Transform, Writable } from 'readable-stream';
import { asInput, type Input, isArrayBuffer, PIECE_LENGTH, piecesOf } from '../common/bytes';
import type { QuadSink } from '../grammar/output';
import { CompatibleTransform } from './compatibility';
import { type Callback, Delivery } from './delivery';
import { Engine } from './engine';
import { knownOptions, type ParseOptions } from './options';
import { ClosedEarly, pump } from './pump';
import { type DocumentSource, endWithFailure, isEmitter, optionsOfSource } from './sources';

// oxlint-disable-next-line typescript/no-explicit-any -- the iterator of a Node stream has these types
type StreamIterator<Item = any> = AsyncIteratorObject<Item, any>;

const DISCARDED =
  'The quads were discarded, since nobody read them for over 16 MiB. Read them while they are parsed.';

/**
 * A Transform from strings or bytes to quads, and an RDF/JS Sink.
 *
 * Besides `data` and `end` it emits `prefix` (prefix, NamedNode), `version` (string), `warning`
 * (Problem) and `error`. A reader gets every quad before the error, however late it starts. If nobody
 * reads, an `error` listener gets the error all the same. No listener gets it twice.
 */
export class RdfXmlParser
  extends CompatibleTransform
  implements RDF.Sink<EventEmitter, RDF.Stream>
{
  // The members start with "#", so that they cannot clash with a subclass's own `options`.
  readonly #options: ParseOptions;
  readonly #delivery = new Delivery(this, () => this._read());
  #engine: Engine | undefined;
  #quads: RDF.Quad[] = [];
  /** Goes on with the current chunk once the reader has caught up. */
  #resume: (() => void) | undefined;
  /** The callback of the chunk that is being parsed. */
  #callback: Callback | undefined;
  /** Why the source of `import` stopped short. It is reported after the chunks before it. */
  #sourceError: Error | undefined;
  /** Whether the source of `import` is a stream that can wait for the parser. */
  #canPauseSource = false;

  constructor(options: ParseOptions = {}) {
    super({ readableObjectMode: true, decodeStrings: false });
    this.#options = knownOptions(options);
    this.on('pipe', () => this.#delivery.pipes++);
    this.on('unpipe', () => this.#delivery.pipes--);
  }

  /**
   * Parses one document in a new stream. The source is a Node stream, a web stream, an EventEmitter,
   * a `Response` or an iterable of chunks. `options` outrank those of the constructor. Errors of the
   * source are passed on, and the source is released if the new stream ends early.
   */
  import(source: EventEmitter | DocumentSource, options: ParseOptions = {}): RdfXmlParser {
    // Not `this.constructor`: the subclass in @rdfjs/formats would overwrite the data factory.
    const parser = new RdfXmlParser({
      ...optionsOfSource(source),
      ...this.#options,
      ...knownOptions(options),
    });
    parser.#canPauseSource = isEmitter(source) && source.pause !== undefined;
    const end = (error?: Error): void => {
      parser.#sourceError = error;
      parser.end();
    };
    pump(source, { stream: parser, convert: asInput, end });
    return parser;
  }

  override write(chunk: unknown, callback?: Callback): boolean;
  override write(chunk: unknown, encoding?: string, callback?: Callback): boolean;
  override write(...values: unknown[]): boolean {
    return super.write(...this.#forWritable(values));
  }

  override end(callback?: Callback): this;
  override end(chunk: unknown, callback?: Callback): this;
  override end(chunk: unknown, encoding?: string, callback?: Callback): this;
  override end(...values: unknown[]): this {
    return super.end(...this.#forWritable(values));
  }

  /** `pipeline` answers an error by destroying its streams, which must not cost a late reader its quads. */
  override destroy(error?: Error, ...callback: []): this {
    const { isToldEarly, error: told } = this.#delivery;
    return isToldEarly && error === told ? this : super.destroy(error, ...callback);
  }

  /** Transform would wait only between chunks, and one chunk can hold a whole document. */
  override _write(chunk: Input, encoding: BufferEncoding, callback: Callback): void {
    this._transform(chunk, encoding, callback);
  }

  override _transform(chunk: Input, encoding: BufferEncoding, callback: Callback): void {
    this.#callback = callback;
    const input = typeof chunk === 'string' ? inEncoding(chunk, encoding) : chunk;
    const work = (): void => this.#work(piecesOf(input), input.length);
    // A short wait lets a file stream ask for its next chunk, which is then read meanwhile. A
    // caller of `write` gains nothing by waiting, and may expect the quads before `write` returns.
    const isFed = this.#canPauseSource || this.#delivery.pipes > 0;
    if (isFed && input.length >= PIECE_LENGTH) queueMicrotask(work);
    else work();
  }

  override _flush(callback: Callback): void {
    if (this.#run((engine) => this.#endInput(engine)) !== 'stopped') callback();
  }

  override _destroy(error: Error | null, callback: (error: Error | null) => void): void {
    this.#delivery.close();
    // Whoever waits for the callback of a `write` would otherwise wait for ever.
    this.#endChunk(error);
    callback(error);
  }

  override _read(): void {
    const resume = this.#resume;
    this.#resume = undefined;
    resume?.();
  }

  override read(size?: number): ReturnType<Transform['read']> {
    const quad = super.read(size);
    // The stream itself calls `read(0)`, to fill its buffer.
    if (size !== 0) this.#delivery.afterRead();
    return quad;
  }

  // The first signature lets the parser pass as a `NodeJS.ReadableStream`, whose type yields strings.
  // The second gives `for await` its quads.
  override [Symbol.asyncIterator](): StreamIterator;
  override [Symbol.asyncIterator](): StreamIterator<RDF.Quad>;
  override [Symbol.asyncIterator](): StreamIterator<RDF.Quad> {
    if (this.#delivery.hasDiscarded) throw new Error(DISCARDED);
    return super[Symbol.asyncIterator]();
  }

  /** Adapts the arguments of `write` or `end`: tracks the callback, and makes bytes of an ArrayBuffer. */
  #forWritable(values: unknown[]): [Input] {
    return values.map((value) => {
      if (typeof value === 'function') return this.#delivery.tracked(value as Callback);
      return isArrayBuffer(value) ? asInput(value) : value;
    }) as [Input];
  }

  /** Parses the rest of a chunk, or stops where the buffer of quads is full. */
  #work(pieces: Iterator<Input>, length: number): void {
    for (let piece = pieces.next(); !piece.done; piece = pieces.next()) {
      const { value } = piece;
      const outcome = this.#run((engine) => engine.write(value));
      if (outcome === 'stopped') return;
      if (outcome === 'full') {
        this.#resume = () => this.#work(pieces, length);
        return this.#delivery.review();
      }
    }
    this.#delivery.lengthParsed += length;
    this.#endChunk();
  }

  #endInput(engine: Engine): void {
    const failure = this.#sourceError;
    if (failure && !(failure instanceof ClosedEarly)) endWithFailure(engine, failure);
    engine.end();
    // The source may have closed early, but a document that has its last end tag is whole. That is no
    // proof if more documents could follow, or if lenient mode has supplied the missing end tags.
    if (failure && (this.#options.concatenated || this.#options.mode === 'lenient')) throw failure;
  }

  #endChunk(error?: Error | null): void {
    const callback = this.#callback;
    this.#callback = undefined;
    callback?.(error);
  }

  /** Quads are pushed outside the `try`, so that a listener's exception is not taken for a parse error. */
  #run(step: (engine: Engine) => void): 'ready' | 'full' | 'stopped' {
    if (this.#delivery.error || this.destroyed) return 'stopped';
    let failure;
    try {
      step((this.#engine ??= this.#createEngine()));
    } catch (error) {
      failure = error as Error;
    }
    const quads = this.#quads;
    this.#quads = [];
    let ready = true;
    for (let index = 0; index < quads.length && !this.destroyed; index++) {
      ready = this.push(quads[index]);
    }
    if (failure) {
      this.#delivery.error = failure;
      this.#delivery.review();
    }
    return failure ? 'stopped' : ready ? 'ready' : 'full';
  }

  #createEngine(): Engine {
    const { onWarning, onPrefix } = this.#options;
    const options = knownOptions(this.#options);
    options.onWarning = (warning) => {
      onWarning?.(warning);
      this.#tell('warning', warning);
    };
    const sink: QuadSink = {
      quad: (quad) => this.#quads.push(quad),
      prefix: (prefix, namespace) => {
        onPrefix?.(prefix, namespace);
        this.#tell('prefix', prefix, namespace);
      },
      version: (version) => this.#tell('version', version),
    };
    return new Engine(options, { output: { sink } });
  }

  /** A listener may have destroyed the stream in the middle of a piece. */
  #tell(event: string, ...values: unknown[]): void {
    if (!this.destroyed) this.emit(event, ...values);
  }
}

/** Text stays text. A string in base64, latin1 or the like stands for bytes, as in any Writable. */
function inEncoding(chunk: string, encoding: BufferEncoding | undefined): Input {
  if (!encoding || /^utf-?8$/i.test(encoding)) return chunk;
  let bytes: Input = chunk;
  // Browsers have no Buffer, but a Writable brings its own.
  new Writable({ write: (result: Uint8Array) => void (bytes = result) }).write(chunk, encoding);
  return bytes;
}
