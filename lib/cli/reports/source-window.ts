import { concatenate, PIECE_LENGTH, piecesOf } from '../../common/bytes';
import { byPosition, type Position, RdfXmlError, START } from '../../common/problems';
import type { EncodingOptions } from '../../xml/text/encoding';
import { positionAfter } from '../../xml/text/locator';
import { TextSource } from '../../xml/text/source';

/** The text of a line on either side of a place, as far as a terminal could show it. */
export interface SourceLine {
  readonly before: string;
  readonly after: string;
}

/** How many characters are given on each side of a place. */
const REACH = 512;
/** How many pieces of a streamed input are kept: at least two million characters. */
const MOST_PIECES = 128;
const LINE_FEED = 0x0a;
const XML_11 = /^\s*<\?xml\s+version\s*=\s*["']1\.1/;
const LINE_END_10 = /\r\n?/g;
const LINE_END_11 = /\r[\n\x85]?|[\x85\u2028]/g;

/**
 * The latest text of an input, in which the line of a problem is looked up. Standard input and
 * downloads cannot be read a second time, and keeping all of a dump would take too much memory.
 */
export class SourceWindow {
  private readonly pieces = [{ start: START, text: '' }];
  private readonly source: TextSource;
  private lineEnd: RegExp | undefined;
  private endsInReturn = false;

  constructor(options: EncodingOptions) {
    this.source = new TextSource(options, (text) => this.append(text));
  }

  /**
   * Passes the chunks on, but holds back the end of a line that is not complete. So when the parser
   * finds a problem, the text after it is in the window already.
   */
  async *watch(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let held: Uint8Array = new Uint8Array();
    try {
      for await (const chunk of chunks) {
        this.pieces.splice(0, this.pieces.length - MOST_PIECES);
        this.write(chunk);
        const bytes = concatenate([held, chunk]);
        const end = Math.max(bytes.lastIndexOf(LINE_FEED) + 1, bytes.length - REACH);
        held = bytes.subarray(end);
        yield bytes.subarray(0, end);
      }
    } finally {
      this.end();
      yield held;
    }
  }

  write(bytes: Uint8Array): void {
    for (const piece of piecesOf(bytes)) ifDecodable(() => this.source.write(piece));
  }

  end(): void {
    ifDecodable(() => this.source.end());
  }

  append(more: string): void {
    if (more === '') return;
    let text = more;
    this.lineEnd ??= XML_11.test(text) ? LINE_END_11 : LINE_END_10;
    if (this.endsInReturn && text.startsWith('\n')) text = text.slice(1);
    this.endsInReturn = text.endsWith('\r');
    const last = this.pieces.at(-1)!;
    text = text.replace(this.lineEnd, '\n');
    if (last.text.length < PIECE_LENGTH) last.text += text;
    else this.pieces.push({ start: positionAfter(last.start, last.text), text });
  }

  /** Undefined if the place has left the window. */
  lineAt(place: Position): SourceLine | undefined {
    const { pieces } = this;
    const index = pieces.findLastIndex(({ start }) => byPosition(start, place) <= 0);
    if (index < 0) return undefined;
    const { start, text } = pieces[index]!;
    let offset = place.line === start.line ? 1 - start.column : 0;
    for (let line = start.line; line < place.line; line++) {
      offset = text.indexOf('\n', offset) + 1;
      if (offset === 0) return undefined;
    }
    offset += place.column - 1;
    const earlier = pieces[index - 1]?.text.slice(-REACH) ?? '';
    const later = pieces[index + 1]?.text.slice(0, REACH) ?? '';
    const before = (earlier + text.slice(0, offset)).slice(-REACH);
    const after = (text.slice(offset, offset + REACH) + later).slice(0, REACH);
    return { before: before.slice(before.lastIndexOf('\n') + 1), after: after.split('\n', 1)[0]! };
  }
}

/** An unknown encoding is for the parser to report. There is then no text to show. */
function ifDecodable(decode: () => void): void {
  try {
    decode();
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
  }
}
