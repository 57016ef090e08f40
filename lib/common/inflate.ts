// Inflates gzip, zlib and raw deflate data, for the library and the command alike. It uses pako,
// because the decompression streams of Node and of browsers drop their last output at damage.
import type * as Pako from 'pako';
import { concatenate } from './bytes';
import { type Limits, limitError } from './limits';
import { errorAt, type RdfXmlError, START } from './problems';

/** A file is sometimes gzipped twice by mistake. Each layer can multiply its size by 1,000. */
export const MOST_GZIP_LAYERS = 2;
/** zlib's `windowBits` for what may surround deflated data. */
const WINDOW_BITS = { raw: -15, zlib: 47, gzip: 31 };
const GZIP_FIRST_BYTE = 0x1f;
const SHORTEST_GZIP_MEMBER = 20;
const OUTPUT_LENGTH = 65_536;

export type Wrapping = keyof typeof WINDOW_BITS;

const DAMAGE = {
  cutOff: 'the compressed data ends too soon',
  invalid: 'the compressed data or its checksum is damaged',
  followed: 'other data follows the compressed data',
};

/** Compressed data that cannot be inflated. The message is a clause, to end a sentence with. */
export class DamagedData extends Error {
  constructor(readonly kind: keyof typeof DAMAGE) {
    super(DAMAGE[kind]);
  }
}

export function damagedGzip({ message }: DamagedData): RdfXmlError {
  const subject = 'The input is gzipped data that is cut off or damaged';
  return errorAt(START, 'corrupt-file', `${subject}: ${message}.`);
}

/**
 * The rule for what may follow a gzip or zip file: any number of zeros, and fewer other bytes than
 * the shortest gzip member has. More could be data that would be lost.
 */
export function isHarmlessTrailer(bytesOtherThanZero: number): boolean {
  return bytesOtherThanZero < SHORTEST_GZIP_MEMBER;
}

/** Compressed data in, chunk by chunk. It gives every byte before any damage, and then throws. */
export class Inflater {
  private readonly stream: Pako.ZStream;
  private hasEnded = false;
  private strayBytes = 0;

  constructor(private readonly wrapping: Wrapping) {
    // pako is loaded on first use, since most files have nothing to inflate.
    const { ZStream, zlibInflateInit2 } = require('pako') as typeof Pako;
    this.stream = new ZStream();
    zlibInflateInit2(this.stream, WINDOW_BITS[wrapping]);
  }

  *write(chunk: Uint8Array): Generator<Uint8Array> {
    const { stream } = this;
    stream.input = chunk;
    stream.next_in = 0;
    stream.avail_in = chunk.length;
    while (stream.avail_in > 0) {
      const byte = chunk[stream.next_in];
      if (!this.hasEnded) {
        yield* this.inflateAvailable();
      } else if (this.wrapping !== 'gzip') {
        // Only gzip has several members, so nothing after other data can belong to it.
        return;
      } else if (byte === GZIP_FIRST_BYTE && this.strayBytes === 0) {
        const { zlibInflateReset } = require('pako') as typeof Pako;
        zlibInflateReset(stream);
        this.hasEnded = false;
      } else {
        if (byte !== 0 && !isHarmlessTrailer(++this.strayBytes)) throw new DamagedData('followed');
        stream.next_in++;
        stream.avail_in--;
      }
    }
  }

  end(): void {
    if (!this.hasEnded) throw new DamagedData('cutOff');
  }

  private *inflateAvailable(): Generator<Uint8Array> {
    const { zlibInflate, Z_BUF_ERROR, Z_NO_FLUSH, Z_OK, Z_STREAM_END } =
      require('pako') as typeof Pako;
    const { stream } = this;
    do {
      stream.output = new Uint8Array(OUTPUT_LENGTH);
      stream.next_out = 0;
      stream.avail_out = OUTPUT_LENGTH;
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (stream.next_out > 0) yield stream.output.subarray(0, stream.next_out);
      this.hasEnded = status === Z_STREAM_END;
      if (this.hasEnded) return;
      if (status !== Z_OK && status !== Z_BUF_ERROR) throw new DamagedData('invalid');
    } while (stream.avail_out === 0);
  }
}

/**
 * Inflates data that is at hand as a whole, as far as its first damage. It refuses the data as soon
 * as the result, with the bytes that the same file has already `spent`, passes the limit.
 */
export function inflate(
  data: Uint8Array,
  wrapping: Wrapping,
  limits: Limits,
  spent = 0,
): { bytes: Uint8Array; damage: DamagedData | undefined } {
  const inflater = new Inflater(wrapping);
  const parts: Uint8Array[] = [];
  let total = spent;
  let damage;
  try {
    for (const part of inflater.write(data)) {
      total += part.length;
      if (total > limits.inflatedBytes) throw limitError(limits, 'inflatedBytes', START);
      parts.push(part);
    }
    inflater.end();
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    damage = error;
  }
  return { bytes: concatenate(parts), damage };
}
