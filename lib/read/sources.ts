// Gets the chunks of a stream or an iterable, and releases it when they are no longer wanted.
import type { Input } from '../common/bytes';
import type { Engine } from './engine';

/** The part of a web `ReadableStream` that is used, so that consumers need no DOM types. */
interface WebStream {
  getReader(): {
    read(): Promise<{ done: boolean; value?: Input | undefined }>;
    cancel(): Promise<void>;
    releaseLock(): void;
  };
}

/** A Node stream, a web stream such as the body of a response, or any iterable of chunks. */
export type ChunkSource = AsyncIterable<Input> | Iterable<Input> | WebStream;

export function chunksOf(source: ChunkSource | Input): AsyncIterable<Input> | Iterable<Input> {
  // A string and a byte array are iterable too, but by characters and bytes.
  if (typeof source === 'string' || ArrayBuffer.isView(source)) return [source as Input];
  if (typeof source === 'object' && source !== null) {
    if ('getReader' in source) return readChunks(source);
    if (Symbol.asyncIterator in source || Symbol.iterator in source) return source;
  }
  throw new TypeError(
    'The source must be a stream or an iterable, such as the body of a response.',
  );
}

/**
 * For a source that fails, as cut gzip data does. The engine may still hold whole records, such as
 * those after a broken record, and gives them when it is ended.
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
  source: ChunkSource,
  engine: () => Engine | undefined,
): AsyncGenerator<Input> {
  try {
    yield* chunksOf(source);
  } catch (failure) {
    endWithFailure(engine(), failure);
  }
}

/** Gives up a source, whether or not it has been read from. */
export async function release(source: ChunkSource): Promise<void> {
  try {
    // The iterator of a Node stream does nothing if it is closed before its first chunk.
    (source as { destroy?(): void }).destroy?.();
    const chunks = chunksOf(source);
    const iterator =
      Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
    await iterator.return?.();
  } catch {
    // The caller wants nothing more from this source, not even its errors.
  }
}

/**
 * Not every browser's streams are async iterables. This is no generator, because the `return` of a
 * generator would wait for a pending `read`.
 */
function readChunks(stream: WebStream): AsyncIterable<Input> {
  const reader = stream.getReader();
  const close = async (): Promise<IteratorReturnResult<undefined>> => {
    // Cancelling fails only on a stream that has failed or has been released already.
    reader.cancel().catch(() => {});
    reader.releaseLock();
    return { done: true, value: undefined };
  };
  const next = async (): Promise<IteratorResult<Input>> => {
    try {
      const { done, value } = await reader.read();
      return done ? await close() : { value: value! };
    } catch (error) {
      await close();
      throw error;
    }
  };
  return { [Symbol.asyncIterator]: () => ({ next, return: close }) };
}
