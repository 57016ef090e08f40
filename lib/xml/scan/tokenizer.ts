import { quote } from '../../common/problems';
import { indexOfForbidden } from '../syntax';
import { type Point, pointAfter } from '../text/locator';
import { type Growing, Scanner } from './scanner';
import type { Spelling } from './spellings';
import type { TokenHandler } from './tokens';
import { Window } from './window';

/** An unfinished token up to this length is scanned again with each piece of the input. */
const SHORT_TOKEN = 1024;
/** How many characters of one long token may be scanned again just because it might have ended. */
const MOST_RESCANNED = 2 ** 20;
/**
 * `valueLength` applies to each value in a tag. Past this length it applies to the whole token too,
 * which would otherwise outgrow the longest string that V8 can make.
 */
const LONGEST_TOKEN = 2 ** 28;
/** XML 1.1, section 2.11. Each match becomes one line feed, so no offset changes. */
const LINE_ENDS_11 = /\r(?![\n\x85])|[\x85\u2028]/g;

/**
 * Takes text in pieces of any size, and has the scanner turn it into tokens.
 *
 * A tag that is cut by the end of a piece stays in the window, and is scanned again from its start.
 * To keep the time linear, a long one is scanned again when the window has doubled, and before
 * that only for a few pieces in which it might end.
 *
 * The scanner stops before any token that holds a character that XML forbids. From there on, all
 * text is filtered first: each such character is reported and removed. XML 1.1 is filtered from its
 * declaration on, so the scanner need not know its rules. Filtering every document would be
 * simpler, but takes 8% more time.
 */
export class Tokenizer {
  private readonly window: Window;
  private readonly scanner: Scanner;
  /** Whether the last piece ended in a "\r", which is held back since a "\n" may belong to it. */
  private holdsReturn = false;
  /** The window is scanned at the latest when its text is longer than this. */
  private scanLength = 0;
  /** What the current token has used of `MOST_RESCANNED`. */
  private rescanned = 0;
  /** While this is set, nothing is scanned, so a value over the limit is refused without a copy of it. */
  private growing: Growing | undefined;
  /** Set while the text is filtered: the place in the input of the next character to append. */
  private next: Point | undefined;

  /**
   * To start inside a document, give the elements that are `open` at `origin`, and its version.
   * `isEntity` is for the replacement text of an entity, whose characters were checked and whose
   * line ends were normalised where it was declared.
   */
  constructor(
    private readonly handler: TokenHandler,
    origin: Point,
    {
      open = [],
      isXml11 = false,
      isEntity = false,
    }: { open?: Spelling[]; isXml11?: boolean; isEntity?: boolean } = {},
  ) {
    this.window = new Window(origin);
    this.scanner = new Scanner(this.window, handler, isEntity);
    for (const element of open) this.scanner.elements.push(element);
    if (open.length > 0) this.scanner.rare.prolog = 'root';
    this.scanner.rare.isXml11 = isXml11;
    if (isXml11) this.next = origin;
  }

  get elements(): readonly Spelling[] {
    return this.scanner.elements;
  }

  get isXml11(): boolean {
    return this.scanner.rare.isXml11;
  }

  get afterRoot(): boolean {
    return this.scanner.rare.prolog === 'root' && this.elements.length === 0;
  }

  /** About how many characters have been read. */
  get offset(): number {
    return this.window.offsetOf(
      Math.max(this.window.tokenIndex, this.scanner.values.afterReference),
    );
  }

  /** Where the current token starts. */
  start(): Point {
    return this.window.start();
  }

  /** Where the text starts that has been fed but not yet turned into tokens. */
  unread(): Point {
    return this.window.pointAt(0);
  }

  /** `utf8` is the same text as bytes, if that is at hand. */
  feed(piece: string, utf8?: Uint8Array): void {
    if (this.scanner.isEntity) return this.append(piece);
    let text = this.holdsReturn ? `\r${piece}` : piece;
    const bytes = this.holdsReturn || piece.endsWith('\r') ? undefined : utf8;
    this.holdsReturn = text.endsWith('\r');
    if (this.holdsReturn) text = text.slice(0, -1);
    if (this.next) this.filter(text);
    else this.append(text, bytes);
  }

  /** Scans all that has been fed. False if that ends inside markup. */
  flush(): boolean {
    const { window, scanner } = this;
    if (window.text !== '' || scanner.unfinished) this.scan('', undefined, true);
    return window.text === '' && scanner.unfinished === undefined;
  }

  /** The input has ended. Reports a document that is not complete. */
  finish(): void {
    const { window, handler } = this;
    if (this.holdsReturn) this.append('\r');
    const isWhole = this.flush() && this.elements.length === 0;
    if (isWhole && this.afterRoot) return;
    const element = this.elements.at(-1)?.qname;
    const at = window.pointAt(window.text.length);
    if (isWhole)
      return handler.fault('empty-input', 'The input is empty: it has no root element.', at);
    const where = element ? `the element ${quote(element)}` : 'markup';
    handler.fault('unexpected-end', `The input is cut off: it ends inside ${where}.`, at);
  }

  /** Appends the text between the forbidden characters, and reports each of those in its turn. */
  private filter(text: string): void {
    let start = 0;
    for (let index; (index = indexOfForbidden(text, start, this.isXml11)) >= 0; start = index + 1) {
      // A "\r" gets a "\n" of its own, or it would pair with one that follows the removed character.
      const lineFeed = text[index - 1] === '\r' ? '\n' : '';
      this.append(text.slice(start, index) + lineFeed);
      const { line, column, offset } = this.next!;
      this.forbiddenCharacter(text[index]!, { line, column, offset: offset - lineFeed.length });
    }
    this.append(text.slice(start));
  }

  private forbiddenCharacter(char: string, at: Point): void {
    // If a long token is broken before its first forbidden character, that fault comes first.
    if (this.scanLength > 0 && !this.window.hasRemovals) this.scan('', undefined, false);
    const replacement = this.handler.forbiddenCharacter(char, at);
    this.next = replacement === '' ? pointAfter(at, char) : at;
    this.window.skipTo(this.next);
    this.append(replacement);
  }

  private append(written: string, utf8?: Uint8Array): void {
    const { window } = this;
    if (written === '') return;
    const text = this.isXml11 ? written.replace(LINE_ENDS_11, '\n') : written;
    this.next &&= pointAfter(this.next, text);
    if (this.isScanDue(text)) this.scan(text, utf8, false);
    else window.text = this.handler.limiter.concatenate(window.text, text);
  }

  private isScanDue(more: string): boolean {
    if (this.growing?.stopper.test(more) === false) {
      this.handler.limiter.check('valueLength', (this.growing.length += more.length));
      return false;
    }
    this.growing = undefined;
    const length = this.window.text.length + more.length;
    if (length > this.scanLength) return true;
    // Without this, the tokens after a long one would wait, and their problems come out of order.
    if (this.rescanned > MOST_RESCANNED || !(more.includes('>') || more.includes('<')))
      return false;
    this.rescanned += length;
    return true;
  }

  private scan(more: string, utf8: Uint8Array | undefined, isLast: boolean): void {
    const { window, scanner } = this;
    let stop;
    try {
      window.open(more, utf8);
      stop = scanner.content(isLast, this.next !== undefined);
    } finally {
      window.close();
    }
    window.shift(stop.index);
    scanner.values.afterReference = 0;
    this.scanLength = 0;
    this.growing = window.text.length > SHORT_TOKEN ? stop.growing : undefined;
    if (stop.index > 0) this.rescanned = 0;
    if (!stop.needsFilter) return this.planNextScan();
    this.next = window.pointAt(0);
    this.filter(window.takeText());
    if (isLast) this.flush();
  }

  private planNextScan(): void {
    const { length } = this.window.text;
    if (length <= SHORT_TOKEN) return;
    if (length > LONGEST_TOKEN) this.handler.limiter.check('valueLength', length);
    // A token that outgrows the limit is scanned at once, so that its refusal need not wait.
    const { valueLength } = this.handler.limiter.limits;
    const ceiling = length <= valueLength ? valueLength + SHORT_TOKEN : Infinity;
    this.scanLength = Math.min(2 * length, ceiling);
  }
}
