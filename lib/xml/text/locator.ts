import type { Position } from '../../common/problems';

/** A place in the input, with the number of characters before it. */
export interface Point extends Position {
  offset: number;
}

const LINE_END = /\r\n?|\n/g;
const LONE_CARRIAGE_RETURN = /\r(?!\n)/;

/**
 * Gives the line and column of an index in a text. Lines are counted only on demand. The count goes
 * on from the last answer, and starts over when an earlier line is asked for.
 */
export class Locator {
  private hasLoneReturn = false;
  /** The line last asked for, or 0 if none was, and the indexes at which it and the next line start. */
  private line = 0;
  private lineStart = 0;
  private nextLineStart = 0;

  /** `origin` is the place of the text's first character. */
  constructor(
    private origin: Position,
    private text = '',
  ) {}

  /** Goes over to another text. */
  enter(text: string, origin = this.origin): void {
    this.text = text;
    this.origin = origin;
    this.line = 0;
  }

  at(index: number): Position {
    if (this.line === 0 || index < this.lineStart) this.rewind();
    while (this.nextLineStart <= index) {
      this.line++;
      this.lineStart = this.nextLineStart;
      this.nextLineStart = this.afterLine(this.lineStart);
    }
    return { line: this.line, column: index - this.lineStart + 1 };
  }

  private rewind(): void {
    const { text, origin } = this;
    if (this.line === 0)
      this.hasLoneReturn = text.includes('\r') && LONE_CARRIAGE_RETURN.test(text);
    this.line = origin.line;
    this.lineStart = 1 - origin.column;
    this.nextLineStart = this.afterLine(0);
  }

  private afterLine(from: number): number {
    const { text } = this;
    if (!this.hasLoneReturn) return text.indexOf('\n', from) + 1 || text.length + 1;
    LINE_END.lastIndex = from;
    return LINE_END.test(text) ? LINE_END.lastIndex : text.length + 1;
  }
}

/** The position after `text`, given that it begins at `start`. */
export function positionAfter(start: Position, text: string): Position {
  return new Locator(start, text).at(text.length);
}

export function pointAfter(start: Point, text: string): Point {
  const { line, column } = positionAfter(start, text);
  return { line, column, offset: start.offset + text.length };
}
