import { Locator, type Point } from '../text/locator';
import { addSpelling, findSpelling, type Spelling } from './spellings';

// Each byte has a class, which is one of these bits or 0. While the end of a value is sought, the
// classes of its bytes are OR-ed together, so one number tells what kinds of byte the value holds.
const ENDS_VALUE = 1;
const NOT_ASCII = 2;
export const AMPERSAND = 4;
/** White space that XML normalises: a carriage return, and in an attribute a tab or line feed. */
export const RAW_SPACE = 8;
/** A "]", which may start the "]]>" that XML forbids in text. */
export const BRACKET = 16;
/** A byte that may belong to a character that XML 1.0 forbids. */
export const MAYBE_FORBIDDEN = 32;
/** A value with none of these classes means exactly what is written. */
export const NEEDS_EXPANSION = AMPERSAND | RAW_SPACE | BRACKET;

/** A table from each byte to its class. */
function byteClasses(ascii: Record<string, number>): Uint8Array {
  const table = new Uint8Array(256).fill(MAYBE_FORBIDDEN, 0, 0x20).fill(NOT_ASCII, 0x80);
  // This byte starts U+FFFE and U+FFFF, and the U+FFFD that the encoder puts for a lone surrogate.
  table[0xef] = NOT_ASCII | MAYBE_FORBIDDEN;
  for (const [char, bit] of Object.entries(ascii)) table[char.charCodeAt(0)] = bit;
  return table;
}

const IN_ANY_VALUE = { '<': ENDS_VALUE, '&': AMPERSAND, '\r': RAW_SPACE };
const IN_ATTRIBUTE = { ...IN_ANY_VALUE, '\t': RAW_SPACE, '\n': RAW_SPACE };
export const IN_TEXT = byteClasses({ ...IN_ANY_VALUE, '\t': 0, '\n': 0, ']': BRACKET });
export const IN_QUOTES = byteClasses({ ...IN_ATTRIBUTE, '"': ENDS_VALUE });
export const IN_APOSTROPHES = byteClasses({ ...IN_ATTRIBUTE, "'": ENDS_VALUE });

/**
 * 1 for white space, control characters and "/<=>?". Other characters that no name can hold are
 * caught by `addSpelling`, when the name is first met.
 */
const ENDS_NAME = new Uint8Array(256).fill(1, 0, 0x21);
for (const char of '/<=>?') ENDS_NAME[char.charCodeAt(0)] = 1;

/** A forbidden character was removed just before `index`. The point is that of the next character. */
interface Removal extends Point {
  index: number;
}

const LESS = 0x3c;
/** Room after the last byte, since bytes are also read four at a time. */
const PADDING = 8;
const USUAL_CAPACITY = 2 ** 18;
const NO_BUFFER = new DataView(new ArrayBuffer(0));
const NO_BYTES = new Uint8Array(NO_BUFFER.buffer);
const encoder = new TextEncoder();

/** A window needs its bytes only while it is scanned, so all parsers take turns with one buffer. */
let spare: { bytes: Uint8Array; view: DataView } | undefined;

/**
 * The part of the input that is being scanned, both as UTF-8 and as a string. Bytes are faster to
 * scan, and slicing the string is faster than decoding each value. Throughout this folder, `at` is
 * a place in the bytes, and `index` a place in the string. A "<" is put after the last byte. It
 * ends every name and value, so no loop has to test for the end of the window.
 */
export class Window {
  text = '';
  bytes: Uint8Array = NO_BYTES;
  /** The same bytes, for reading four at a time. */
  view: DataView = NO_BUFFER;
  /** The number of bytes. */
  end = 0;
  /** How many more bytes than characters the scan has passed: `at - index`. */
  extraBytes = 0;
  /** The classes of the bytes in the value that was scanned last. */
  seen = 0;
  /** The byte after the name or value that was scanned last. */
  after = 0;
  /** The index at which the current token starts. Negative if it began in an earlier window. */
  tokenIndex = 0;
  /** The last answer of `start`, and the `tokenIndex` for which it was given. */
  private tokenStart: Point;
  private tokenStartIndex = 0;
  /** The offset of the first character. */
  private base: number;
  private readonly locator: Locator;
  private removals: Removal[] = [];

  constructor(origin: Point) {
    this.tokenStart = origin;
    this.base = origin.offset;
    this.locator = new Locator(origin);
  }

  /** Adds `more` to the text, and makes the bytes. `utf8` is `more` in bytes, if that is at hand. */
  open(more: string, utf8: Uint8Array | undefined): void {
    const head = this.text;
    this.text += more;
    const capacity = 3 * head.length + (utf8?.length ?? 3 * more.length) + PADDING;
    if (spare !== undefined && capacity <= USUAL_CAPACITY) {
      ({ bytes: this.bytes, view: this.view } = spare);
      spare = undefined;
    } else {
      this.bytes = new Uint8Array(Math.max(capacity, USUAL_CAPACITY));
      this.view = new DataView(this.bytes.buffer);
    }
    const { bytes } = this;
    const encoded = utf8 ? head : this.text;
    this.end = encoded === '' ? 0 : encoder.encodeInto(encoded, bytes).written;
    if (utf8) bytes.set(utf8, this.end);
    this.end += utf8?.length ?? 0;
    bytes.fill(LESS, this.end, this.end + PADDING);
    this.extraBytes = 0;
    this.locator.enter(this.text);
  }

  /** Releases the buffer for the next scan, which may be that of another parser. */
  close(): void {
    const { bytes, view } = this;
    if (bytes.length === USUAL_CAPACITY) spare = { bytes, view };
    this.bytes = NO_BYTES;
    this.view = NO_BUFFER;
  }

  /** Keeps only the text from `index` on. */
  shift(index: number): void {
    const origin = this.pointAt(index);
    this.removals = this.removals.filter((removal) => removal.index > index);
    for (const removal of this.removals) removal.index -= index;
    this.base = origin.offset;
    this.tokenIndex -= index;
    this.tokenStartIndex = this.tokenIndex;
    this.text = this.text.slice(index);
    this.locator.enter(this.text, origin);
  }

  /** Empties the window, and returns the text that it held. */
  takeText(): string {
    const { text } = this;
    this.text = '';
    this.removals = [];
    this.locator.enter('');
    return text;
  }

  /** Notes that the next character to be added is at `point`, since some may have been left out. */
  skipTo(point: Point): void {
    const index = this.text.length;
    if (this.removals.at(-1)?.index === index) this.removals.pop();
    this.removals.push({ line: point.line, column: point.column, offset: point.offset, index });
    if (this.tokenIndex === index) this.tokenStart = point;
  }

  get hasRemovals(): boolean {
    return this.removals.length > 0;
  }

  /** Where the current token starts. */
  start(): Point {
    if (this.tokenIndex !== this.tokenStartIndex) {
      this.tokenStart = this.locate(this.tokenIndex);
      this.tokenStartIndex = this.tokenIndex;
    }
    return this.tokenStart;
  }

  /** The place in the input of an index in the current token. */
  pointAt(index: number): Point {
    // The locator is quick only when it moves forwards, so the token's start is located first.
    this.start();
    return this.locate(index);
  }

  /** How many characters of the input come before `index`. Those removed in this window are not counted. */
  offsetOf(index: number): number {
    return this.base + index;
  }

  private locate(index: number): Point {
    const { line, column } = this.locator.at(index);
    const removal = lastUpTo(this.removals, index);
    if (removal === undefined) return { line, column, offset: this.base + index };
    const since = index - removal.index;
    return {
      line,
      column: line === removal.line ? removal.column + since : column,
      offset: removal.offset + since,
    };
  }

  /** The first byte from `from` on that is not white space. */
  skipSpace(from: number): number {
    const { bytes } = this;
    let at = from;
    for (let byte; (byte = bytes[at]!) <= 0x20; at++) {
      if (byte !== 0x20 && byte !== 0x0a && byte !== 0x09 && byte !== 0x0d) break;
    }
    return at;
  }

  /** The first byte from `from` on that ends a value according to `classes`. */
  scan(from: number, classes: Uint8Array): number {
    const { bytes, view } = this;
    let at = from;
    let seen = 0;
    for (; ; at += 4) {
      const word = view.getInt32(at, true);
      const bits =
        classes[word & 255]! |
        classes[(word >> 8) & 255]! |
        classes[(word >> 16) & 255]! |
        classes[word >>> 24]!;
      if (bits & ENDS_VALUE) break;
      seen |= bits;
    }
    for (let bits; !((bits = classes[bytes[at]!]!) & ENDS_VALUE); at++) seen |= bits;
    this.seen = seen;
    if (seen & NOT_ASCII) this.countExtraBytes(from, at);
    return at;
  }

  /** The text from `from` up to that byte. */
  value(from: number, classes: Uint8Array): string {
    const index = from - this.extraBytes;
    this.after = this.scan(from, classes);
    return this.text.slice(index, this.after - this.extraBytes);
  }

  /** Moves the scan from the byte `from` to an index that was found in the text. Returns its byte. */
  advance(from: number, index: number): number {
    const isAscii = this.end === this.text.length;
    if (isAscii) return index;
    let at = from;
    // Each round takes one byte for each character that is still to go, which is never too many.
    while (at < index + this.extraBytes) at = this.countExtraBytes(at, index + this.extraBytes);
    return at;
  }

  /** The name that starts at `from`. Undefined if there is none, or the window ends inside it. */
  name(from: number): Spelling | undefined {
    const { bytes, view } = this;
    let hash = 0;
    let at = from;
    for (let byte; ENDS_NAME[(byte = bytes[at]!)] === 0; at++)
      hash = (Math.imul(hash, 31) + byte) | 0;
    this.after = at;
    if (at === from || at === this.end) return undefined;
    const known = findSpelling(hash, view, from, at - from);
    if (known !== undefined) {
      this.extraBytes += known.length - known.qname.length;
      return known;
    }
    const index = from - this.extraBytes;
    this.countExtraBytes(from, at);
    return addSpelling(hash, view, from, at - from, this.text.slice(index, at - this.extraBytes));
  }

  /** As `name`, but the scan does not move. */
  peekName(from: number): Spelling | undefined {
    const { extraBytes } = this;
    const name = this.name(from);
    this.extraBytes = extraBytes;
    return name;
  }

  /** Counts the characters that start before the byte `end`, and returns the byte after the last. */
  private countExtraBytes(from: number, end: number): number {
    const { bytes } = this;
    let { extraBytes } = this;
    let at = from;
    while (at < end) {
      const byte = bytes[at]!;
      if (byte < 0x80) {
        at++;
      } else {
        at += byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
        // Four bytes stand for a surrogate pair, which takes two places in the string.
        extraBytes += byte < 0xe0 ? 1 : 2;
      }
    }
    this.extraBytes = extraBytes;
    return at;
  }
}

/** The last removal at or before `index`, by binary search. */
function lastUpTo(removals: readonly Removal[], index: number): Removal | undefined {
  let low = 0;
  for (let high = removals.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (removals[middle]!.index <= index) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? undefined : removals[low - 1];
}
