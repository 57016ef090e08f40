import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import { type Transform, Writable } from 'readable-stream';
import { type Input, PIECE_LENGTH, piecesOf } from '../common/bytes';
import type { QuadSink } from '../grammar/output';
import { CompatibleTransform } from './compatibility';
import { Delivery } from './delivery';
import { Engine } from './engine';
import { knownOptions, type ParseOptions } from './options';
import { canPause, pump } from './pump';
import { type ChunkSource, endWithFailure } from './sources';

type Callback = (error?: Error | null) => void;
type QuadIterator = ReturnType<Transform[typeof Symbol.asyncIterator]>;

/** While nobody reads, this much input is parsed and its quads are kept for a late reader. */
const LONGEST_READ_AHEAD = 2 ** 24;

/**
 * A Transform from strings or bytes to quads, and an RDF/JS Sink.
 *
 * Besides `data` and `end` it emits `prefix` (prefix, NamedNode), `version` (string), `warning`
 * (Problem) and at most one `error`. A reader gets every quad before the error. If nobody reads,
 * an `error` listener gets the error all the same.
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
  /** The length of the chunks that have been parsed to their end. */
  #lengthParsed = 0;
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
   * Parses one document in a new stream. The source is a Node stream, a web stream, an EventEmitter
   * or an iterable of chunks. `options` outrank those of the constructor. Errors of the source are
   * passed on, and the source is released if the new stream ends early.
   */
  import(source: EventEmitter | ChunkSource, options: ParseOptions = {}): RdfXmlParser {
    // Not `this.constructor`: the subclass in @rdfjs/formats would overwrite the data factory.
    const parser = new RdfXmlParser({ ...this.#options, ...knownOptions(options) });
    parser.#canPauseSource = canPause(source);
    pump(source, parser, (error) => {
      if (parser.writableEnded || parser.destroyed) return;
      parser.#sourceError = error ?? undefined;
      parser.end();
    });
    return parser;
  }

  /** Transform would wait only between chunks, and one chunk can hold a whole document. */
  override _write(chunk: Input, encoding: BufferEncoding, callback: Callback): void {
    this._transform(chunk, encoding, callback);
  }

  override _transform(chunk: Input, encoding: BufferEncoding, callback: Callback): void {
    this.#callback = callback;
    const input = typeof chunk === 'string' ? asInput(chunk, encoding) : chunk;
    const work = (): void => this.#work(piecesOf(input), input.length);
    // A short wait lets a file stream ask for its next chunk, which is then read meanwhile. A
    // caller of `write` gains nothing by waiting, and may expect the quads before `write` returns.
    const isFed = this.#canPauseSource || this.#delivery.pipes > 0;
    if (isFed && input.length >= PIECE_LENGTH) queueMicrotask(work);
    else work();
  }

  override _flush(callback: Callback): void {
    const failure = this.#sourceError;
    const outcome = this.#run((engine) =>
      failure ? endWithFailure(engine, failure) : engine.end(),
    );
    if (outcome !== 'stopped') callback();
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
    this.#delivery.afterRead(quad);
    return quad;
  }

  /** The iterator of a destroyed stream would throw at once, and lose the buffered quads. */
  override [Symbol.asyncIterator](): QuadIterator {
    const { error, hasSkippedQuads } = this.#delivery;
    return hasSkippedQuads ? quadsAndThen(this, error!) : super[Symbol.asyncIterator]();
  }

  #work(pieces: Iterator<Input>, length: number): void {
    for (let piece = pieces.next(); !piece.done; piece = pieces.next()) {
      const { value } = piece;
      const outcome = this.#run((engine) => engine.write(value));
      if (outcome === 'stopped') return;
      if (outcome === 'full' && !this.#readsAhead()) {
        this.#resume = () => this.#work(pieces, length);
        if (this.#lengthParsed < LONGEST_READ_AHEAD) this.#delivery.awaitReader();
        else this.#delivery.awaitExit();
        return;
      }
    }
    this.#lengthParsed += length;
    this.#endChunk();
  }

  #readsAhead(): boolean {
    return this.#lengthParsed < LONGEST_READ_AHEAD && this.#delivery.isUnread;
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
    if (failure) this.#delivery.fail(failure);
    return failure ? 'stopped' : ready ? 'ready' : 'full';
  }

  #createEngine(): Engine {
    const { onWarning, onPrefix } = this.#options;
    const options: ParseOptions = {
      ...this.#options,
      onWarning: (warning) => {
        onWarning?.(warning);
        this.#tell('warning', warning);
      },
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
function asInput(chunk: string, encoding: BufferEncoding | undefined): Input {
  if (!encoding || /^utf-?8$/i.test(encoding)) return chunk;
  let bytes: Input = chunk;
  // Browsers have no Buffer, but a Writable brings its own.
  new Writable({ write: (result: Uint8Array) => void (bytes = result) }).write(chunk, encoding);
  return bytes;
}

async function* quadsAndThen(parser: RdfXmlParser, error: Error): AsyncGenerator<RDF.Quad> {
  for (let quad; (quad = parser.read()) !== null; ) yield quad;
  throw error;
}
