// Gets the chunks of a stream, an iterable or a response, and releases it when they are no longer wanted.
import type { EventEmitter } from 'node:events';
import { asInput, type Input, isArrayBuffer, type TextOrBytes } from '../common/bytes';
import { encodeForbidden } from '../grammar/iri';
import type { Engine } from './engine';
import type { ParseOptions } from './options';

/** The part of a web `ReadableStream` that is used, so that consumers need no DOM types. */
interface WebStream<Chunk> {
  getReader(): {
    read(): Promise<{ done: boolean; value?: Chunk | undefined }>;
    cancel(): Promise<void>;
    releaseLock(): void;
  };
}

/** A Node stream, a web stream such as the body of a response, or any iterable of chunks. */
export type ChunkSource<Chunk = Input> = AsyncIterable<Chunk> | Iterable<Chunk> | WebStream<Chunk>;

/** The part of the `Response` of `fetch` that is used. */
interface FetchResponse {
  readonly ok: boolean;
  readonly status: number;
  readonly url: string;
  readonly bodyUsed?: boolean;
  readonly headers: { get(name: string): string | null };
  readonly body: ChunkSource<TextOrBytes> | null;
}

/** Where a document can be streamed from. `null` is refused, but the type of a response's body has it. */
export type DocumentSource = ChunkSource<TextOrBytes> | FetchResponse | TextOrBytes | null;

/** RDF/JS asks only for the events. Node's streams have the other members, and Comunica's have `done`. */
export type Emitter = EventEmitter & {
  pause?(): unknown;
  resume?(): unknown;
  destroy?(): unknown;
  destroyed?: boolean;
  readableEnded?: boolean;
  done?: boolean;
  errored?: Error | null;
};

type AnyIterable = AsyncIterable<unknown> | Iterable<unknown>;
type AnyIterator = AsyncIterator<unknown> | Iterator<unknown>;

export function isEmitter(source: unknown): source is Emitter {
  return typeof (source as Partial<Emitter> | null)?.on === 'function';
}

/** Not `instanceof`, because node-fetch and the like have a class of their own. */
function isResponse(source: unknown): source is FetchResponse {
  return typeof (source as Partial<FetchResponse> | null)?.ok === 'boolean' && !isEmitter(source);
}

/** The options that a source brings along. Only a response has any. */
export function optionsOfSource(source: unknown): ParseOptions {
  if (!isResponse(source)) return {};
  const baseIRI = source.url === '' ? undefined : encodeForbidden(source.url);
  return { baseIRI, contentType: source.headers.get('content-type') };
}

/** Throws for a response that has failed or has been read, and for anything that is no source. */
export function chunksOf(source: unknown): AnyIterable {
  // A string and a byte array are iterable too, but by characters and bytes.
  if (typeof source === 'string' || ArrayBuffer.isView(source) || isArrayBuffer(source))
    return [source];
  if (isResponse(source)) return chunksOf(bodyOf(source));
  if (typeof source === 'object' && source !== null) {
    if ('getReader' in source) return readChunks(source as WebStream<unknown>);
    if (Symbol.asyncIterator in source || Symbol.iterator in source)
      return source as Iterable<unknown>;
  }
  throw new TypeError('The source must be a stream, an iterable or a response.');
}

function bodyOf({ ok, status, url, body, bodyUsed }: FetchResponse): ChunkSource<TextOrBytes> {
  if (!ok) {
    void release(body);
    throw new Error(`The response${url && ` from ${url}`} has the status ${status}.`);
  }
  if (bodyUsed) throw new TypeError('The body of the response has been read already.');
  return body ?? [];
}

export function iteratorOf(chunks: AnyIterable): AnyIterator {
  return Symbol.asyncIterator in chunks
    ? chunks[Symbol.asyncIterator]()
    : chunks[Symbol.iterator]();
}

/**
 * Throws the failure of a source, such as cut gzip data, but ends the engine first. The engine may
 * still hold whole records, such as those after a broken record, and gives them when it is ended.
 */
export function endWithFailure(engine: Engine | undefined, failure: unknown): never {
  try {
    engine?.end();
  } catch {
    // The document is cut off, and the source's failure says why.
  }
  throw failure;
}

/** The chunks of a source, with `endWithFailure` for its errors. */
export async function* untilFailure(
  source: DocumentSource,
  engine: () => Engine | undefined,
): AsyncGenerator<Input> {
  try {
    for await (const chunk of chunksOf(source)) yield asInput(chunk as TextOrBytes);
  } catch (failure) {
    endWithFailure(engine(), failure);
  }
}

/** Gives up a source. If it is being read, `iterator` is the one that reads it. */
export async function release(source: unknown, iterator?: AnyIterator): Promise<void> {
  try {
    if (isResponse(source)) return await release(source.body);
    // The iterator of a Node stream does nothing if it is closed before its first chunk.
    if (isEmitter(source)) source.destroy?.();
    await (iterator ?? iteratorOf(chunksOf(source))).return?.();
  } catch {
    // The caller wants nothing more from this source, not even its errors.
  }
}

/**
 * Not every browser's streams are async iterables. This is no generator, because the `return` of a
 * generator would wait for a pending `read`.
 */
function readChunks(stream: WebStream<unknown>): AsyncIterable<unknown> {
  const reader = stream.getReader();
  const close = async (): Promise<IteratorReturnResult<undefined>> => {
    // Cancelling fails only on a stream that has failed or has been released already.
    reader.cancel().catch(() => {});
    reader.releaseLock();
    return { done: true, value: undefined };
  };
  const next = async (): Promise<IteratorResult<unknown>> => {
    try {
      const { done, value } = await reader.read();
      return done ? await close() : { value };
    } catch (error) {
      await close();
      throw error;
    }
  };
  return { [Symbol.asyncIterator]: () => ({ next, return: close }) };
}
