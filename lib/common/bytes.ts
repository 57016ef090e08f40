/** A whole document or a piece of one. A string counts as decoded, whatever it declares. */
export type Input = string | Uint8Array;

/** Input is cut into pieces of this size, so that one large chunk costs no more memory than many. */
export const PIECE_LENGTH = 16_384;

export function* piecesOf(input: Input): Generator<Input> {
  assertInput(input);
  for (let start = 0; start < input.length; start += PIECE_LENGTH) {
    const end = start + PIECE_LENGTH;
    yield typeof input === 'string' ? input.slice(start, end) : input.subarray(start, end);
  }
}

export function assertInput(input: Input): void {
  // Not `instanceof`, which fails across realms such as those of Jest.
  if (typeof input === 'string' || (ArrayBuffer.isView(input) && input.BYTES_PER_ELEMENT === 1)) {
    return;
  }
  throw new TypeError('The input must be a string or a Uint8Array.');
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
