import type { Limiter } from '../../common/limits';
import { flawsOf, NAME_CHAR } from '../syntax';
import { Locator } from '../text/locator';
import { Scanner } from './scanner';
import type { Spelling } from './spellings';
import type { TokenHandler } from './tokens';
import { type Point, Window } from './window';

/** An unfinished token up to this length is scanned again with each piece of the input. */
const SHORT_TOKEN = 1024;
/** A longer token is scanned again when it may have ended, or has grown by this factor. */
const GROWTH = 2;
/** After this many characters have been scanned in vain, a mere ">" no longer prompts a scan. */
const MOST_RESCANNED = 2 ** 20;
const LONGEST_TOKEN = 2 ** 28;
const ALL_NAME = new RegExp(`^${NAME_CHAR}*$`);
/** XML 1.1, section 2.11. A line feed for each keeps every character in its place. */
const LINE_ENDS_11 = /\r(?=\u2028)|[\x85\u2028]/g;

/** Text, cut anywhere, to tokens. It gives the scanner one window after another. */
export class Tokenizer {
  private readonly window: Window;
  private readonly scanner: Scanner;
  /** Set while a long token is unfinished: what the next piece must do to prompt a scan. */
  private waiting: { length: number; mayEnd: (more: string) => boolean } | undefined;
  /** The characters of the unfinished token, added up over all its scans. */
  private rescanned = 0;
  /**
   * Set once a forbidden character has been met, after which all text is sifted for more of them.
   * `origin` is where the next text starts, and `held` a final "\r" that waits for its "\n".
   */
  private sieve: { origin: Point; held: string } | undefined;

  /** To start inside a document, give the elements that are `open` at `origin`, and its version. */
  constructor(
    private readonly handler: TokenHandler,
    private readonly limiter: Limiter,
    origin: Point,
    {
      open = [],
      isXml11 = false,
      isEntity = false,
    }: { open?: Spelling[]; isXml11?: boolean; isEntity?: boolean } = {},
  ) {
    this.window = new Window(origin);
    this.scanner = new Scanner(this.window, handler, limiter, isEntity);
    for (const element of open) this.scanner.elements.push(element);
    if (open.length > 0) this.scanner.rare.prolog = 'root';
    this.scanner.rare.isXml11 = isXml11;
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
    return this.window.offsetOf(Math.max(this.window.mark, this.scanner.values.cursor));
  }

  /** Where the current token starts. */
  start(): Point {
    return this.window.start();
  }

  /** Where the text starts that has been fed but not dealt with. */
  unread(): Point {
    return this.window.here(0);
  }

  /** `utf8` is the same text as bytes, if that is at hand. */
  feed(text: string, utf8?: Uint8Array): void {
    if (this.sieve) this.sift(text);
    else this.add(text, utf8);
  }

  /** Deals with all that has been fed. False if that ends inside markup. */
  flush(): boolean {
    const { window, scanner } = this;
    if (window.text !== '' || scanner.unfinished) this.scan('', undefined, true);
    return /^\r?$/.test(window.text) && scanner.unfinished === undefined;
  }

  finish(): void {
    const { window, handler } = this;
    if (this.sieve?.held) this.add(this.sieve.held);
    const isWhole = this.flush() && this.elements.length === 0;
    if (isWhole && this.afterRoot) return;
    const element = this.elements.at(-1)?.qname;
    const at = window.here(window.text.length);
    handler.fault(isWhole ? { kind: 'noRoot' } : { kind: 'cutOff', element }, at);
  }

  private add(text: string, utf8?: Uint8Array): void {
    const { window, waiting } = this;
    if (text === '') return;
    if (
      waiting === undefined ||
      waiting.mayEnd(text) ||
      window.text.length + text.length > waiting.length
    ) {
      this.scan(text, utf8, false);
    } else {
      window.text = this.limiter.concatenate(window.text, text);
    }
  }

  private scan(more: string, utf8: Uint8Array | undefined, isLast: boolean): void {
    const { window, scanner } = this;
    let pause;
    try {
      if (this.isXml11) {
        window.text = (window.text + more).replace(LINE_ENDS_11, '\n');
        window.open('', undefined);
      } else {
        window.open(more, utf8);
      }
      pause = scanner.content(isLast);
    } finally {
      window.close();
    }
    window.shift(pause.index);
    scanner.values.cursor = 0;
    this.waiting = undefined;
    if (pause.index > 0) this.rescanned = 0;
    if (pause.reason === 'end') return this.wait();
    if (pause.reason === 'flaw') this.startSifting();
    if (pause.reason === 'version' || isLast) this.scan('', undefined, isLast);
  }

  /** Keeps a long token from being scanned again with each piece, which would be quadratic. */
  private wait(): void {
    const { text } = this.window;
    if (text.length <= SHORT_TOKEN) return;
    if (text.length > LONGEST_TOKEN) this.limiter.check('valueLength', text.length);
    this.rescanned += text.length;
    // A token that outgrows the limit is scanned at once, so that its refusal need not wait.
    const { valueLength } = this.limiter.limits;
    const ceiling = text.length <= valueLength ? valueLength + SHORT_TOKEN : Infinity;
    this.waiting = {
      length: Math.min(GROWTH * text.length, ceiling),
      mayEnd: watchFor(text, this.rescanned < MOST_RESCANNED),
    };
  }

  private startSifting(): void {
    const { window } = this;
    const { text } = window;
    const origin = window.here(0);
    window.cut();
    this.sieve = { origin, held: '' };
    this.sift(text);
  }

  /** Passes on the text between the forbidden characters, each of which is reported in its turn. */
  private sift(more: string): void {
    const { origin, held } = this.sieve!;
    const whole = this.isXml11 ? (held + more).replace(LINE_ENDS_11, '\n') : held + more;
    const text = whole.endsWith('\r') ? whole.slice(0, -1) : whole;
    const locator = new Locator(origin);
    locator.enter(text);
    const pointAt = (index: number): Point => ({
      ...locator.at(index),
      offset: origin.offset + index,
    });
    let start = 0;
    for (const { 0: flaw, index } of text.matchAll(flawsOf(this.isXml11))) {
      // A carriage return is a line end of its own, even if a line feed follows the flaw.
      this.add(text.slice(start, index).replace(/\r$/, '\n'));
      start = index + 1;
      const standIn = this.handler.flaw(flaw, pointAt(index));
      if (standIn === '') this.window.addGap(pointAt(start));
      else this.add(standIn);
    }
    this.sieve = { origin: pointAt(text.length), held: whole.slice(text.length) };
    this.add(text.slice(start));
  }
}

/** A test of each further piece: whether the token that starts with `head` may end in it. */
function watchFor(head: string, mayGuess: boolean): (more: string) => boolean {
  if (head.startsWith('<?')) {
    let last = head;
    return (more) => {
      const isParted = last.endsWith('?') && more.startsWith('>');
      last = more;
      return isParted || more.includes('?>');
    };
  }
  // The end of a DOCTYPE or of loose markup cannot be told from a piece alone.
  const guess = (more: string): boolean => mayGuess && more.includes('>');
  if (head.startsWith('<!')) return guess;
  if (!head.startsWith('<')) return (more) => !ALL_NAME.test(more);
  let quote = '';
  const mayEnd = (more: string): boolean => {
    for (const [found] of more.matchAll(/["'<>]/g)) {
      if (found === '<' || (found === '>' && quote === '')) return true;
      if (found !== '>') quote = quote === '' ? found : quote === found ? '' : quote;
    }
    return false;
  };
  // If the tag has ended already, the scanner waits for the end of loose markup.
  return mayEnd(head.slice(1)) ? guess : mayEnd;
}
