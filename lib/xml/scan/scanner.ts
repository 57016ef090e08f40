// Finds the tokens of one window, in one pass over its bytes. Methods with capitals are named after
// the productions of XML 1.0. A method that reads a token takes the place of its first byte, and
// returns the place after its last, or `STOPPED`.
import { quote } from '../../common/problems';
import { indexOfForbidden } from '../syntax';
import { AttributeScanner } from './attributes';
import { findLooseMarkup, withoutCdataSections } from './loose-markup';
import { RareTokens } from './rare-tokens';
import { type Spelling, standsAt } from './spellings';
import type { TokenHandler } from './tokens';
import { UNDECIDED_TEXT, ValueExpander } from './values';
import { IN_TEXT, MAYBE_FORBIDDEN, NEEDS_EXPANSION, type Window } from './window';

const BANG = 0x21;
const SLASH = 0x2f;
const LESS = 0x3c;
const GREATER = 0x3e;
/** The scan of this window is over, as a rule because a token needs more input. */
const STOPPED = -1;
/** Characters at the end of a window that may be the start of "]]>", "<!--" or "-->". */
const UNDECIDED_SECTION = /(?:\]\]?|<!?-{0,2}|--?)$/;
/** By quotation mark: what ends a value, and what makes it shorter than it is written. */
const STOPPERS: Record<string, RegExp> = { '"': /["<&\r]/, "'": /['<&\r]/ };
const STOPS_NAME = /[\0- /<=>?&]/;

/** Where the scan of a window has ended. */
interface Stop {
  /** The first character that is left for the next scan. */
  index: number;
  /** Whether the tokenizer has to filter the text from there on, before it can be scanned. */
  needsFilter: boolean;
  growing?: Growing | undefined;
}

/** A name or attribute value in which the window ends. Text without `stopper` only adds to its length. */
export interface Growing {
  readonly stopper: RegExp;
  length: number;
}

/**
 * Text, a CDATA section or a comment that began in an earlier window. Unlike a tag, it is not
 * scanned again: its value so far is kept, and the scan goes on from there.
 */
interface Unfinished {
  readonly kind: 'text' | 'cdata' | 'comment';
  value: string;
  /** Whether a stray "--" in this comment has been reported. */
  hasHyphens?: boolean;
}

export class Scanner {
  /** The elements that are open. */
  readonly elements: Spelling[] = [];
  unfinished: Unfinished | undefined;
  readonly rare: RareTokens;
  readonly values: ValueExpander;
  private stopped: Stop = { index: 0, needsFilter: false };
  /** Whether nothing follows the window. */
  private isLast = false;
  /** Whether whole tokens may be left for the next scan. */
  private mayWait = false;
  /** The offset up to which the input is known to hold no loose markup. */
  private checkedUpTo = 0;
  private readonly attributes: AttributeScanner;

  constructor(
    private readonly window: Window,
    private readonly handler: TokenHandler,
    readonly isEntity: boolean,
  ) {
    this.values = new ValueExpander(window, handler, isEntity);
    this.attributes = new AttributeScanner(window, this.values, handler);
    this.rare = new RareTokens(window, this.values, handler);
  }

  /** Passes on the tokens of the window, as far as they are complete. */
  content(isLast: boolean, isFiltered: boolean): Stop {
    const { window, elements, unfinished } = this;
    const { bytes, end } = window;
    this.isLast = isLast;
    // The filter reports a character as soon as it meets it, so all before that must have been read.
    this.mayWait = !isLast && !isFiltered;
    this.attributes.count = 0;
    let at = 0;
    if (unfinished?.kind === 'text') at = this.text(at, unfinished.value);
    else if (unfinished) at = this.section(at, unfinished);
    while (at !== STOPPED) {
      window.tokenIndex = at - window.extraBytes;
      if (at === end) return { index: window.tokenIndex, needsFilter: false };
      if (bytes[at] === LESS) at = this.markup(at);
      else at = elements.length === 0 ? this.S(at) : this.CharData(at);
    }
    return this.stopped;
  }

  private stop(index: number, growing?: Growing): number {
    this.stopped = { index, needsFilter: false, growing };
    return STOPPED;
  }

  private stopForFilter(index: number): number {
    this.stopped = { index, needsFilter: true };
    return STOPPED;
  }

  /** An entity's text is not checked, since that was done where it was declared. */
  private hasForbidden(raw: string): boolean {
    return !this.isEntity && indexOfForbidden(raw, 0, false) >= 0;
  }

  /** White space outside the root, where any other text is a fault. */
  private S(start: number): number {
    const { window, rare } = this;
    const at = window.skipSpace(start);
    if (at > start && rare.prolog === 'nothing') rare.prolog = 'space';
    if (window.bytes[at] === LESS) return at;
    const index = at - window.extraBytes;
    if (indexOfForbidden(window.text, index, false) === index) return this.stopForFilter(index);
    // A whole file, with its byte order mark, may have been put after the header of an XMP packet.
    if (
      window.text[index] === '\uFEFF' &&
      rare.prolog === 'markup' &&
      this.handler.ignoresRedundant
    ) {
      const message = 'A byte order mark must be at the very start of the document.';
      this.handler.fault('malformed-xml', message, window.pointAt(index), 'it is ignored');
      return window.advance(at, index + 1);
    }
    return this.handler.outsideRoot(window.pointAt(index));
  }

  private CharData(start: number): number {
    const { window } = this;
    const at = window.skipSpace(start);
    const isSpace = window.bytes[at] === LESS && at < window.end;
    if (!isSpace || this.handler.events.wantsSpace?.() !== false) return this.text(start, '');
    this.checkLength(at - start);
    return at;
  }

  /** Reads text up to the next "<". `head` is the value of the same text before `start`. */
  private text(start: number, head: string): number {
    const { window } = this;
    const index = start - window.extraBytes;
    let raw = window.value(start, IN_TEXT);
    const { seen, after } = window;
    if (seen & MAYBE_FORBIDDEN && this.hasForbidden(raw)) return this.stopForFilter(index);
    const goesOn = after === window.end && !(this.isLast && this.isEntity);
    if (goesOn && seen & NEEDS_EXPANSION) raw = raw.replace(UNDECIDED_TEXT, '');
    const isPlain = head === '' && !(seen & NEEDS_EXPANSION);
    const value = isPlain ? raw : this.values.expand(head, raw, index, seen, false);
    this.checkLength(value.length);
    if (goesOn) {
      this.checkLength(window.text.length - index - raw.length);
      this.unfinished = { kind: 'text', value };
      return this.stop(index + raw.length);
    }
    this.unfinished = undefined;
    if (value !== '') this.handler.text(value);
    return after;
  }

  private markup(start: number): number {
    const { window, handler } = this;
    const next = window.bytes[start + 1];
    if (next === SLASH) return this.ETag(start);
    if (next === BANG) {
      const { text, tokenIndex } = window;
      if (text.startsWith('<!--', tokenIndex))
        return this.section(start + 4, { kind: 'comment', value: '' });
      if (text.startsWith('<![CDATA[', tokenIndex) && this.elements.length > 0) {
        return this.section(start + 9, { kind: 'cdata', value: '' });
      }
    }
    if (this.elements.length === 1 && !this.isEntity) {
      const offer = handler.wholeRecord?.(window, start);
      if (typeof offer === 'number') return offer;
      // A record waits for its end only once, since it then starts the next window.
      if (offer === 'cut' && this.mayWait && start > 0) return this.stop(window.tokenIndex);
    }
    return (handler.holdsText && this.looseMarkup(start)) ?? this.STag(start);
  }

  /** Productions Comment and CDSect, after their opening delimiter. */
  private section(start: number, section: Unfinished): number {
    const { window } = this;
    const { text } = window;
    this.unfinished = section;
    let index = start - window.extraBytes;
    for (;;) {
      const found = text.indexOf(section.kind === 'cdata' ? ']]>' : '--', index);
      // What follows a "--" is checked too: without a forbidden character it may be the ">".
      const isPair = text.codePointAt(found + 2)! > 0xffff;
      const checked = text.slice(index, found < 0 ? undefined : found + (isPair ? 4 : 3));
      if (this.hasForbidden(checked)) return this.stopForFilter(index);
      if (found < 0 || found + 2 === text.length) {
        const undecided = UNDECIDED_SECTION.exec(text.slice(Math.max(index, text.length - 4)));
        const end = text.length - (undecided?.[0].length ?? 0);
        section.value = this.values.appendLiteral(section.value, text.slice(index, end));
        return this.stop(end);
      }
      const isEnd = text[found + 2] === '>';
      const end = isEnd ? found : found + 1;
      section.value = this.values.appendLiteral(section.value, text.slice(index, end));
      index = end;
      if (isEnd) break;
      this.hyphens(section, found);
    }
    this.unfinished = undefined;
    if (section.kind === 'cdata') this.handler.text(section.value);
    else this.comment(section.value);
    return window.advance(start, index + '-->'.length);
  }

  /** Reports the "--" at `index`, which does not end its comment. */
  private hyphens(comment: Unfinished, index: number): void {
    const { window, rare } = this;
    if (window.text.endsWith('<!', index)) {
      const message =
        'A comment cannot hold "<!--". The comment before it may have lost its "-->".';
      this.handler.fault('malformed-xml', message, window.pointAt(index + 2));
    }
    if (!comment.hasHyphens) rare.hyphensInComment(index + 2);
    comment.hasHyphens = true;
  }

  private comment(text: string): void {
    const { rare } = this;
    if (rare.prolog === 'nothing' || rare.prolog === 'space') rare.prolog = 'comment';
    this.handler.events.comment(text);
  }

  /** Productions STag and EmptyElemTag. */
  private STag(start: number): number {
    const { window, elements, handler, attributes } = this;
    const { bytes, extraBytes } = window;
    attributes.count = 0;
    const name = window.name(start + 1);
    if (name === undefined)
      return this.otherMarkup(start, extraBytes, window.after, window.tokenIndex + 1);
    this.checkLength(name.qname.length);
    if (elements.length === 0 && this.rare.prolog === 'root') handler.outsideRoot(window.start());
    let seen = 0;
    let at = window.after;
    while (bytes[at] !== GREATER && bytes[at] !== SLASH) {
      const next = window.skipSpace(at);
      if (next === at) return this.otherMarkup(start, extraBytes, at);
      at = next;
      if (bytes[at] === GREATER || bytes[at] === SLASH) break;
      const part = attributes.Attribute(at);
      if (part !== undefined) return this.otherMarkup(start, extraBytes, window.after, part);
      seen |= window.seen;
      at = window.after + 1;
    }
    const selfClosing = bytes[at] === SLASH;
    if (selfClosing && bytes[++at] !== GREATER) return this.otherMarkup(start, extraBytes, at);
    const { text, tokenIndex } = window;
    if (
      seen & MAYBE_FORBIDDEN &&
      this.hasForbidden(text.slice(tokenIndex, at - window.extraBytes))
    ) {
      return this.stopForFilter(tokenIndex);
    }
    if (seen & NEEDS_EXPANSION) attributes.expand();
    if (attributes.count > 1 && !attributes.areUnique())
      return this.otherMarkup(start, extraBytes, start);
    if (elements.length === 0) this.rare.prolog = 'root';
    elements.push(name);
    handler.startTag(name, attributes, selfClosing);
    if (selfClosing) this.endElement();
    return at + 1;
  }

  private ETag(start: number): number {
    const { window, elements } = this;
    const open = elements[elements.length - 1];
    let at = start + 2;
    const { extraBytes } = window;
    if (open !== undefined && at + open.length < window.end) {
      if (standsAt(open, window.view, at) || window.text.startsWith(open.qname, at - extraBytes)) {
        at = window.skipSpace(at + open.length);
        if (window.bytes[at] === GREATER) {
          window.extraBytes += open.length - open.qname.length;
          this.endElement();
          return at + 1;
        }
      }
    }
    window.name(start + 2);
    at = window.skipSpace(window.after);
    window.extraBytes = extraBytes;
    return (
      (this.handler.holdsText && this.looseMarkup(start)) ??
      this.otherMarkup(start, extraBytes, at, window.tokenIndex + 2)
    );
  }

  private endElement(): void {
    this.handler.endTag();
    this.elements.pop();
  }

  /**
   * If the open element is meant to hold text, but holds HTML that is not well-formed, this passes
   * on the rest of its content as it is written. Otherwise it returns undefined.
   */
  private looseMarkup(start: number): number | undefined {
    const { window, handler, elements } = this;
    const { text, tokenIndex } = window;
    const open = elements[elements.length - 1];
    if (
      open === undefined ||
      !handler.holdsText!(open) ||
      window.offsetOf(tokenIndex) <= this.checkedUpTo
    ) {
      return undefined;
    }
    const found = findLooseMarkup(text, tokenIndex, open.qname, elements.at(-2)?.qname);
    if (found === undefined && !this.isLast) {
      this.checkLength(text.length - tokenIndex);
      return this.stop(tokenIndex);
    }
    const raw = text.slice(tokenIndex, found?.end);
    if (!found?.isLoose) {
      this.checkedUpTo = window.offsetOf(tokenIndex + raw.length);
      return undefined;
    }
    if (this.hasForbidden(raw)) return this.stopForFilter(tokenIndex);
    const message = `The text of ${quote(open.qname)} holds HTML that is not well-formed. Escape it.`;
    handler.fault('markup-in-text', message, window.start());
    handler.events.looseMarkup?.(withoutCdataSections(this.values.lineEnds(raw)));
    return window.advance(start, found.end);
  }

  /**
   * Markup that is not a well-formed, complete tag. If the window ends inside it, the scan stops to
   * wait for the rest. Otherwise `RareTokens` reads it or reports it. The markup starts at `start`,
   * where the window's count of extra bytes was `extraBytes`, and the scan gave up at `at`. `part` is the
   * index of the name or value that was being scanned, whose length is checked while it grows.
   */
  private otherMarkup(
    start: number,
    extraBytes: number,
    at: number,
    part = this.window.text.length,
  ): number {
    const { window, rare } = this;
    const { tokenIndex, text } = window;
    window.extraBytes = extraBytes;
    if (at >= window.end && !this.isLast) {
      if (text.length - part > this.handler.limiter.limits.valueLength) {
        // References and carriage returns are not counted, since they may expand to nothing.
        this.checkLength(text.slice(part).replace(/&[^&;]*;|\r/g, '').length);
      }
      const stopper = STOPPERS[text[part - 1]!] ?? STOPS_NAME;
      const isGrowing = part < text.length && !stopper.test(text.slice(part));
      return this.stop(tokenIndex, isGrowing ? { stopper, length: text.length - part } : undefined);
    }
    const token = rare.extent();
    if (this.hasForbidden(token)) return this.stopForFilter(tokenIndex);
    if (this.elements.length > 0 && rare.isBareLessThan(token)) {
      this.handler.fault('bare-less-than', '"<" in text must be written "&lt;".', window.start());
      return this.text(start + 1, '<');
    }
    this.attributes.reportFaults(at);
    const { isXml11 } = rare;
    if (!rare.read(token, this.elements.at(-1)?.qname, this.isLast)) return this.stop(tokenIndex);
    if (rare.isXml11 !== isXml11) return this.stopForFilter(tokenIndex + token.length);
    return window.advance(start, tokenIndex + token.length);
  }

  private checkLength(length: number): void {
    this.handler.limiter.check('valueLength', length);
  }
}
