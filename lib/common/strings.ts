/**
 * A flat copy. In V8 a slice keeps its whole chunk alive, and a concatenation all its pieces, so
 * whatever the parser itself keeps goes through here.
 */
export function detach(text: string): string {
  // V8 makes neither slices nor concatenations of fewer than 13 characters.
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** The one copy of a text that V8 keeps for property names. Two such copies compare at once. */
export function intern(text: string): string {
  return Object.keys({ [text]: 0, __proto__: null })[0]!;
}

const NOT_SPACE = /[^ \t\n\r]/;

/** Where the first character that is not XML white space stands, or -1. */
export function firstNonSpace(text: string): number {
  return text.search(NOT_SPACE);
}

/** XML 1.0, production 3. */
export function isSpace(text: string): boolean {
  return !NOT_SPACE.test(text);
}

const MOST_ARGUMENTS = 4096;

/** One character for each byte: enough to read signatures and ASCII markup in any encoding. */
export function byteString(bytes: Uint8Array): string {
  // Spreading the bytes would go through their iterator, which is several times slower.
  if (bytes.length <= MOST_ARGUMENTS) return Reflect.apply(String.fromCharCode, undefined, bytes);
  let text = '';
  for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS)
    text += byteString(bytes.subarray(start, start + MOST_ARGUMENTS));
  return text;
}

/** The first characters of a text, or the first bytes as `byteString` gives them. */
export function startOf(input: string | Uint8Array, length: number): string {
  return typeof input === 'string' ? input.slice(0, length) : byteString(input.subarray(0, length));
}

/** `trim` would also take no-break and ideographic spaces, which are data. */
export function trimSpace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}
