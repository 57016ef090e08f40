// Inflates a stream of chunks, with the rules of common/inflate.ts.
import { Inflater, type Wrapping } from '../../common/inflate';
import { CHUNK_LENGTH } from './chunks';

/** Below this many compressed bytes, `Inflater` has finished before a zlib stream is set up. */
const LARGE = 16_384;

/** Compressed data of a known size that can be read a second time, as a file can. */
interface Rereadable {
  size: number;
  reread(): AsyncIterable<Uint8Array>;
}

export async function* inflated(
  chunks: AsyncIterable<Uint8Array>,
  wrapping: Wrapping,
): AsyncGenerator<Uint8Array> {
  const inflater = new Inflater(wrapping);
  for await (const chunk of chunks) yield* inflater.write(chunk);
  inflater.end();
}

/**
 * Gives what `inflated` gives, and makes a conversion about a sixth faster. Node's zlib is trusted
 * only with flawless data. At any damage or trailing byte, `inflated` reads the data again.
 */
export async function* inflatedQuickly(
  chunks: AsyncIterable<Uint8Array>,
  wrapping: 'raw' | 'gzip',
  data: Rereadable | undefined,
): AsyncGenerator<Uint8Array> {
  if (data === undefined || data.size < LARGE) return yield* inflated(chunks, wrapping);
  const { pipeline } = require('node:stream') as typeof import('node:stream');
  const { createGunzip, createInflateRaw } = require('node:zlib') as typeof import('node:zlib');
  const zlib = (wrapping === 'raw' ? createInflateRaw : createGunzip)({ chunkSize: CHUNK_LENGTH });
  let delivered = 0;
  try {
    // An error of either stream ends the iteration, so the callback has nothing to add.
    for await (const chunk of pipeline(chunks, zlib, () => {})) {
      delivered += chunk.length;
      yield chunk;
    }
    if (zlib.bytesWritten === data.size) return;
  } catch {
    // The second reading meets the same fault, and reports it.
  }
  for await (const chunk of inflated(data.reread(), wrapping)) {
    if (delivered < chunk.length) yield chunk.subarray(delivered);
    delivered = Math.max(delivered - chunk.length, 0);
  }
}
