import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import { Transform } from 'readable-stream';
import { type Input, PIECE_LENGTH, piecesOf } from './bytes';
import { Engine } from './engine';
import type { ParseOptions } from './options';

type Callback = (error?: Error | null) => void;
type Source = EventEmitter & { pipe?(target: unknown): unknown; destroy?(): void };

/**
 * A Transform from strings or bytes to quads, and an RDF/JS Sink.
 *
 * Besides `data` and `end` it emits `prefix` (prefix, NamedNode), `version` (string), `warning`
 * (Problem) and at most one `error`, which waits until every quad before it has been read.
 */
export class RdfXmlParser extends Transform implements RDF.Sink<EventEmitter, RDF.Stream> {
  // Private by name, since subclasses have their own `options` and the like.
  readonly #options: ParseOptions;
  #engine: Engine | undefined;
  #quads: RDF.Quad[] = [];
  /** Goes on with the current chunk once the reader has caught up. */
  #resume: (() => void) | undefined;
  #error: Error | undefined;

  constructor(options: ParseOptions = {}) {
    super({ readableObjectMode: true, decodeStrings: false });
    this.#options = { ...options };
  }

  /**
   * Parses one document in a new stream. `options` outrank those of the constructor. Errors of the
   * source are passed on, and the source is destroyed if the new stream ends early.
   */
  import(source: EventEmitter, options: ParseOptions = {}): RdfXmlParser {
    const given = Object.entries({ ...options }).filter(([, value]) => value !== undefined);
    // Not `this.constructor`: the subclass in @rdfjs/formats would overwrite the data factory.
    const parser = new RdfXmlParser({ ...this.#options, ...Object.fromEntries(given) });
    parser.#readFrom(source);
    return parser;
  }

  /** Transform would wait only between chunks, and one chunk can hold a whole document. */
  override _write(chunk: Input, encoding: BufferEncoding, callback: Callback): void {
    this._transform(chunk, encoding, callback);
  }

  override _transform(chunk: Input, _encoding: BufferEncoding, callback: Callback): void {
    const work = (): void => this.#work(piecesOf(chunk), callback);
    // A short wait lets a file stream ask for its next chunk, which is then read meanwhile.
    if (chunk.length >= PIECE_LENGTH) queueMicrotask(work);
    else work();
  }

  override _flush(callback: Callback): void {
    if (this.#run((engine) => engine.end()) !== 'stopped') callback();
  }

  override _read(): void {
    const resume = this.#resume;
    this.#resume = undefined;
    resume?.();
  }

  override read(size?: number): ReturnType<Transform['read']> {
    const quad = super.read(size);
    if (this.#error) this.#failWhenDrained();
    return quad;
  }

  #work(pieces: Iterator<Input>, callback: Callback): void {
    for (let piece = pieces.next(); !piece.done; piece = pieces.next()) {
      const { value } = piece;
      const outcome = this.#run((engine) => engine.write(value));
      if (outcome === 'full') this.#resume = () => this.#work(pieces, callback);
      if (outcome !== 'ready') return;
    }
    callback();
  }

  /** Quads are pushed outside the `try`, so that a listener's exception stays its own. */
  #run(step: (engine: Engine) => void): 'ready' | 'full' | 'stopped' {
    if (this.#error || this.destroyed) return 'stopped';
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
    if (failure) this.#fail(failure);
    return failure ? 'stopped' : ready ? 'ready' : 'full';
  }

  #fail(error: Error): void {
    this.#error ??= error;
    this.#failWhenDrained();
  }

  /** Destroying a stream drops what it has buffered. The last quad read is still on its way. */
  #failWhenDrained(): void {
    if (this.readableLength === 0) queueMicrotask(() => this.destroy(this.#error));
  }

  #createEngine(): Engine {
    const { onWarning, onPrefix } = this.#options;
    const options: ParseOptions = {
      ...this.#options,
      onWarning: (warning) => {
        onWarning?.(warning);
        this.emit('warning', warning);
      },
    };
    return new Engine(options, {
      quad: (quad) => this.#quads.push(quad),
      prefix: (prefix, namespace) => {
        onPrefix?.(prefix, namespace);
        this.emit('prefix', prefix, namespace);
      },
      version: (version) => this.emit('version', version),
    });
  }

  #readFrom(source: Source): void {
    let ended = false;
    source.on('error', (error) => this.#fail(error));
    source.on('end', () => (ended = true));
    // A source that closes without an end has been cut off, and the engine will say so.
    source.on('close', () => ended || this.#error || this.end());
    this.on('close', () => ended || source.destroy?.());
    if (source.pipe) {
      source.pipe(this);
    } else {
      source.on('data', (chunk) => this.destroyed || this.write(chunk));
      source.on('end', () => this.destroyed || this.end());
    }
  }
}
