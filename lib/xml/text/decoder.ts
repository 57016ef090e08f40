import { concatenate } from '../../common/bytes';
import { errorAt, quote, START } from '../../common/problems';
import { ENCODING_ADVICE, type PlatformDecoder, textDecoderFor } from './encoding';

export const REPLACEMENT = '\uFFFD';
/** Stands in decoded text for bytes that are no character. No decoder gives a lone surrogate. */
export const INVALID_BYTES = '\uDC00';

const NO_BYTES: Uint8Array = new Uint8Array();

/** The encodings in which a document can itself contain U+FFFD, and its bytes in each. */
const ENCODED_REPLACEMENT: Record<string, number[] | undefined> = {
  'utf-8': [0xef, 0xbf, 0xbd],
  'utf-16le': [0xfd, 0xff],
  'utf-16be': [0xff, 0xfd],
  gbk: [0x84, 0x31, 0xa4, 0x37],
  gb18030: [0x84, 0x31, 0xa4, 0x37],
};

/**
 * Decodes bytes that come in chunks, and puts `INVALID_BYTES` for those that are not valid. The
 * `fatal` option of `TextDecoder` would lose the good text of a chunk and the place of the fault.
 * So invalid bytes are recognised as each U+FFFD in the output that the input did not contain.
 */
export class Decoder {
  readonly encoding: string;
  /** The bytes of the text that `write` gave last, if they are valid UTF-8. */
  utf8: Uint8Array | undefined;
  private readonly decoder: PlatformDecoder;
  /** A UTF-8 character that a chunk has cut. The `stream` option would do this, but is much slower. */
  private held = NO_BYTES;
  /** The last bytes before the current chunk, in which an encoded U+FFFD may have begun. */
  private tail: number[] = [];
  private offset = 0;

  constructor(label: string) {
    const decoder = textDecoderFor(label);
    if (decoder === undefined) {
      const message = `The encoding ${quote(label)} is not supported.`;
      throw errorAt(START, 'unknown-encoding', `${message} ${ENCODING_ADVICE}`);
    }
    this.decoder = decoder;
    this.encoding = decoder.encoding;
  }

  write(chunk: Uint8Array): string {
    if (this.encoding !== 'utf-8') return this.decodeAndMark(chunk, true);
    let bytes = this.held.length === 0 ? chunk : concatenate([this.held, chunk]);
    const end = endOfWholeCharacters(bytes);
    this.held = end === bytes.length ? NO_BYTES : new Uint8Array(bytes.subarray(end));
    if (end < bytes.length) bytes = bytes.subarray(0, end);
    const text = this.decoder.decode(bytes);
    this.utf8 = text.includes(REPLACEMENT) ? undefined : bytes;
    return this.utf8 ? text : this.decodeAndMark(bytes, false);
  }

  end(): string {
    if (this.encoding === 'utf-8' && this.held.length === 0) return '';
    return this.decoder.decode(this.held).replaceAll(REPLACEMENT, INVALID_BYTES);
  }

  /** Decodes up to each real U+FFFD in turn, so that every other one is known to mark invalid bytes. */
  private decodeAndMark(bytes: Uint8Array, stream: boolean): string {
    let text = '';
    for (let start = 0; start < bytes.length; ) {
      const end = this.endOfReplacement(bytes, start);
      const part = this.decoder.decode(bytes.subarray(start, end), { stream });
      const isReal = end !== undefined && part.endsWith(REPLACEMENT);
      text += (isReal ? part.slice(0, -1) : part).replaceAll(REPLACEMENT, INVALID_BYTES);
      if (isReal) text += REPLACEMENT;
      start = end ?? bytes.length;
    }
    if (stream) this.tail = [...this.tail, ...bytes.subarray(-3)].slice(-3);
    this.offset += bytes.length;
    return text;
  }

  /** The index after the next U+FFFD that the bytes encode. */
  private endOfReplacement(bytes: Uint8Array, from: number): number | undefined {
    const { tail } = this;
    const encoded = ENCODED_REPLACEMENT[this.encoding];
    if (encoded === undefined) return undefined;
    const last = encoded.at(-1)!;
    for (let end = from; (end = bytes.indexOf(last, end) + 1) > 0; ) {
      const start: number = end - encoded.length;
      // In UTF-16, the halves of two code units can look like a U+FFFD.
      if (encoded.length === 2 && (this.offset + end) % 2 === 1) continue;
      if (encoded.every((byte, i) => byte === (bytes[start + i] ?? tail.at(start + i)))) {
        return end;
      }
    }
    return undefined;
  }
}

/** The length of UTF-8 without a last character that lacks some of its bytes. */
function endOfWholeCharacters(bytes: Uint8Array): number {
  const { length } = bytes;
  for (let back = 1; back <= 3 && back <= length; back++) {
    const byte = bytes[length - back]!;
    if (byte < 0x80) break;
    // A first byte has as many leading ones as its character has bytes.
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > back ? length - back : length;
  }
  return length;
}
