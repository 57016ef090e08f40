/** What is read a second time goes in small pieces, since another error may soon end that reading. */
export const REREAD_LENGTH = 2048;

/** `utf8` is the same text as bytes, if that is at hand. */
interface TextPiece {
  readonly text: string;
  readonly utf8?: Uint8Array | undefined;
}

/**
 * The decoded input from some offset on. It is kept so that a reader can go back: to the start of a
 * broken record, or to the end of a document. An offset counts characters from the start of the input.
 */
export class KeptText {
  /** The offsets of the first character that is kept, and after the last. */
  start = 0;
  end = 0;
  /** The offset at which `next` goes on. */
  cursor = 0;
  /** Whether the input ends at `end`. */
  hasEnded = false;
  private pieces: { start: number; text: string }[] = [];
  private latest: TextPiece | undefined;

  add(text: string, utf8: Uint8Array | undefined): void {
    if (text !== '') this.pieces.push({ start: this.end, text });
    this.end += text.length;
    this.latest = { text, utf8 };
  }

  /** The `utf8` that was added last is no longer valid, as the caller may fill its buffer again. */
  releaseBytes(): void {
    this.latest = undefined;
  }

  /** Some whole characters from the cursor on, which moves past them. Undefined at `end`. */
  next(): TextPiece | undefined {
    if (this.cursor >= this.end) return undefined;
    let piece = this.latest;
    if (piece?.text.length !== this.end - this.cursor) {
      const text = this.from(this.cursor);
      const partsPair = (text.codePointAt(REREAD_LENGTH - 1) ?? 0) > 0xffff;
      piece = { text: text.slice(0, partsPair ? REREAD_LENGTH - 1 : REREAD_LENGTH) };
    }
    this.cursor += piece.text.length;
    return piece;
  }

  /** All the text from `offset` on. */
  from(offset: number): string {
    const [first] = this.pieces;
    if (first === undefined) return '';
    if (this.pieces.length > 1) {
      first.text = this.pieces.map(({ text }) => text).join('');
      this.pieces = [first];
    }
    return first.text.slice(offset - first.start);
  }

  /** Nothing before `offset` will be asked for again. */
  forget(offset: number): void {
    const { pieces } = this;
    this.start = Math.max(this.start, offset);
    const isOver = ({ start, text }: (typeof pieces)[0]): boolean => start + text.length <= offset;
    if (pieces[0] && isOver(pieces[0])) this.pieces = pieces.filter((piece) => !isOver(piece));
    const [first] = this.pieces;
    if (first !== undefined && first.start < offset) {
      this.pieces[0] = { start: offset, text: first.text.slice(offset - first.start) };
    }
  }

  /** Empties the text, so that all from `offset` on can be added anew. */
  restartAt(offset: number): void {
    this.pieces = [];
    this.end = offset;
    this.hasEnded = false;
  }
}
