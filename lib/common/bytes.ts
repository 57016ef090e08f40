/** A whole document or a piece of one. A string counts as decoded, whatever it declares. */
export type Input = string | Uint8Array;

/** What the public functions take as a document or a chunk. */
export type TextOrBytes = Input | ArrayBuffer;

/** Input is cut into pieces of this size, so that one large chunk costs no more memory than many. */
export const PIECE_LENGTH = 16_384;

export function* piecesOf(input: Input): Generator<Input> {
  for (let start = 0; start < input.length; start += PIECE_LENGTH) {
    const end = start + PIECE_LENGTH;
    yield typeof input === 'string' ? input.slice(start, end) : input.subarray(start, end);
  }
}

/** Every public function passes its input through here. */
export function asInput(given: TextOrBytes): Input {
  if (typeof given === 'string') return given;
  // Not `instanceof`, which fails across realms such as those of Jest.
  if (Object.prototype.toString.call(given) === '[object Uint8Array]') return given as Uint8Array;
  if (ArrayBuffer.isView(given) && given.BYTES_PER_ELEMENT === 1)
    return new Uint8Array(given.buffer, given.byteOffset, given.length);
  if (isArrayBuffer(given)) return new Uint8Array(given);
  throw new TypeError('The input must be a string or a Uint8Array, or an ArrayBuffer.');
}

export function isArrayBuffer(value: unknown): value is ArrayBuffer {
  return Object.prototype.toString.call(value) === '[object ArrayBuffer]';
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
