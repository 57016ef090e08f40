/** A "\r" at the end of the text may still get its "\n". */
const LINE_END = /\r\n|\n|\r(?!$)/g;

/** Takes text in pieces, and gives whole lines, each with its line end. */
export class LineSplitter {
  /** The start of a line whose end has not come yet. */
  partial = '';
  private holdsReturn = false;

  linesOf(piece: string): string[] {
    const text = this.holdsReturn ? `\r${piece}` : piece;
    const lines: string[] = [];
    let start = 0;
    while (LINE_END.test(text)) {
      lines.push(this.partial + text.slice(start, LINE_END.lastIndex));
      this.partial = '';
      start = LINE_END.lastIndex;
    }
    this.holdsReturn = text.endsWith('\r');
    this.partial += text.slice(start, this.holdsReturn ? -1 : undefined);
    return lines;
  }

  /** The last line, if the text does not end with "\n". */
  rest(): string[] {
    return this.partial === '' ? [] : [`${this.partial}\n`];
  }
}
