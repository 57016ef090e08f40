// Moves through the bytes of a record. Each method reads what its name says, or declines.
import { hasForbiddenCharacter } from '../grammar/iri';
import { IN_APOSTROPHES, IN_QUOTES, IN_TEXT, type Window } from '../xml/scan/window';
import { Piece, StartTag } from './start-tags';
import { decline, Span } from './tape';

/** The class of the bytes that an IRI cannot hold, or that may start a dot segment. */
export const UNSAFE_IN_IRI = 64;
/** The class of the bytes that the tape cannot copy into a literal. */
export const ESCAPED = 128;

const SLASH = 0x2f;
const LESS = 0x3c;
const GREATER = 0x3e;
/** This bounds the memory of the learnt tags. */
const MOST_PIECES = 4096;
/** This bounds the time to search the spellings of one name. */
const MOST_SPELLINGS = 128;
/** Later spellings are learnt without the heads of their IRIs, since some files name a new host in each record. */
const MOST_WITH_HEADS = 16;
/** So many successors of a tag are tried, before the next one is looked up by its name. */
const MOST_LIKELY = 8;

export class Cursor<Meaning> {
  window!: Window;
  at = 0;
  /** Whether the record was declined because the window ends in it. */
  isCut = false;
  /** How many bytes of the record were scanned in vain, for a spelling that then did not fit. */
  rescanned = 0;
  /** The values in the slots of the latest start tag. */
  readonly values: Span[] = [];
  private pieceCount = 0;
  private readonly spellings = new Map<string, StartTag<Meaning>[]>();
  /** The successors of the latest start tag. */
  private likely: StartTag<Meaning>[] = [];
  private readonly cdataStart = new Piece('<![CDATA[');
  private readonly content = new Span();
  private readonly inText: Uint8Array;
  private readonly inQuotes: Uint8Array;
  private readonly inApostrophes: Uint8Array;

  constructor(escapes: (char: string) => boolean) {
    const extended = (classes: number, byte: number): number => {
      const char = String.fromCharCode(byte);
      const isUnsafe = char === '.' || hasForbiddenCharacter(char);
      return classes | (isUnsafe ? UNSAFE_IN_IRI : 0) | (escapes(char) ? ESCAPED : 0);
    };
    this.inText = IN_TEXT.map(extended);
    this.inQuotes = IN_QUOTES.map(extended);
    this.inApostrophes = IN_APOSTROPHES.map(extended);
  }

  enter(window: Window, at: number): void {
    this.window = window;
    this.at = at;
    this.isCut = false;
    this.rescanned = 0;
  }

  startTag(): StartTag<Meaning> {
    const { likely } = this;
    let tag;
    for (let index = 0; index < likely.length && tag === undefined; index++)
      if (this.passes(likely[index]!)) tag = likely[index];
    if (tag === undefined) {
      tag = this.anyStartTag();
      if (likely.length === MOST_LIKELY) likely.pop();
      likely.push(tag);
    }
    this.likely = tag.successors;
    return tag;
  }

  skipSpace(): void {
    this.at = this.window.skipSpace(this.at);
  }

  /** Skips white space, and tells whether something other than an end tag follows. */
  hasChild(): boolean {
    this.skipSpace();
    return this.window.bytes[this.at + 1] !== SLASH;
  }

  /** Whether the next thing after any white space is markup other than an end tag. */
  seesChild(): boolean {
    const { bytes } = this.window;
    const at = this.window.skipSpace(this.at);
    return bytes[at] === LESS && bytes[at + 1] !== SLASH;
  }

  text(): Span {
    this.scan(this.content, this.inText);
    return this.at < this.window.end ? this.content : this.stuck();
  }

  /** What the CDATA section holds, if one comes next. */
  cdata(): string | undefined {
    const { window } = this;
    if (!this.passesPiece(this.cdataStart)) return undefined;
    const index = this.at - window.extraBytes;
    const end = window.text.indexOf(']]>', index);
    this.isCut = end < 0;
    if (this.isCut) decline();
    this.at = window.advance(this.at, end + ']]>'.length);
    return window.text.slice(index, end);
  }

  endTag({ isEmpty, endTag }: StartTag<Meaning>): void {
    if (isEmpty) return;
    if (!this.passesPiece(endTag)) this.stuck();
    const at = this.window.skipSpace(this.at);
    if (this.window.bytes[at] !== GREATER) this.stuck();
    this.at = at + 1;
  }

  private anyStartTag(): StartTag<Meaning> {
    const { qname } = this.window.peekName(this.at + 1) ?? this.stuck();
    const spellings = this.spellings.get(qname) ?? [];
    for (const tag of spellings) if (this.passes(tag)) return tag;
    const isFull = this.pieceCount >= MOST_PIECES || spellings.length === MOST_SPELLINGS;
    if (isFull || !this.seesWholeTag()) this.stuck();
    const { text, extraBytes } = this.window;
    const tag = new StartTag<Meaning>(
      text,
      this.at - extraBytes,
      spellings.length < MOST_WITH_HEADS,
    );
    this.pieceCount += 1 + tag.slots.length;
    this.spellings.set(qname, [...spellings, tag]);
    while (this.values.length < tag.slots.length) this.values.push(new Span());
    return this.passes(tag) ? tag : decline();
  }

  /** Declines at markup that is not as expected, which may only be because it is not whole yet. */
  private stuck(): never {
    this.isCut = !this.seesWholeTag();
    decline();
  }

  private seesWholeTag(): boolean {
    const { text, extraBytes } = this.window;
    return text.includes('>', this.at - extraBytes);
  }

  /** Moves past the tag, if that is what comes next. */
  private passes({ opening, slots }: StartTag<Meaning>): boolean {
    const { at, window } = this;
    const { extraBytes } = window;
    if (!this.passesPiece(opening)) return false;
    for (let index = 0; index < slots.length; index++) {
      const { inApostrophes, piece } = slots[index]!;
      this.scan(this.values[index]!, inApostrophes ? this.inApostrophes : this.inQuotes);
      if (this.passesPiece(piece)) continue;
      this.rescanned += this.at - at;
      this.at = at;
      window.extraBytes = extraBytes;
      return false;
    }
    return true;
  }

  private passesPiece(piece: Piece): boolean {
    const { window } = this;
    if (!piece.standsAt(window, this.at)) return false;
    this.at += piece.length;
    window.extraBytes += piece.extraBytes;
    return true;
  }

  private scan(span: Span, classes: Uint8Array): void {
    const { window, at } = this;
    span.from = at;
    span.index = at - window.extraBytes;
    span.to = this.at = window.scan(at, classes);
    span.endIndex = span.to - window.extraBytes;
    span.seen = window.seen;
  }
}
