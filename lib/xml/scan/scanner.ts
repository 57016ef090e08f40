// The tokens of one window, in one pass over its bytes. Methods are named after the productions of
// XML 1.0. Each takes the place of its first byte, and returns the place after its last, or `PAUSE`.
import type { Limiter } from '../../common/limits';
import { flawsOf } from '../syntax';
import { Attributes } from './attributes';
import * as byteClasses from './classes';
import { surveyMarkup, withoutSections } from './loose-markup';
import { RareTokens } from './rare-tokens';
import { type Spelling, standsAt } from './spellings';
import type { TokenHandler } from './tokens';
import { UNDECIDED_TEXT, Values } from './values';
import type { Window } from './window';

// In the inner loops, a constant of this file is faster than an import.
const { BANG, GREATER, IN_TEXT, LESS, RAW_SPACE, SECOND_LOOK, SLASH, SUSPECT } = byteClasses;
const PAUSE = -1;
/** The end of a section's text whose meaning depends on the characters after it. */
const UNDECIDED_SECTION = /(?:\]\]?|<!?-{0,2}|--?|\r)$/;

/** Why a scan has stopped. `index` is the first character that it has not dealt with. */
export interface Pause {
  index: number;
  /** `flaw`: a character that XML forbids lies ahead. `version`: XML 1.1 has other line ends. */
  reason: 'end' | 'flaw' | 'version';
}

/** Character data that began in an earlier window. Only its value is kept, not its source. */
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
  readonly values: Values;
  private pause: Pause = { index: 0, reason: 'end' };
  /** Whether nothing follows the window. */
  private isLast = false;
  /** The offset up to which `surveyMarkup` has looked. */
  private surveyed = 0;
  private readonly attributes: Attributes;

  constructor(
    private readonly window: Window,
    private readonly handler: TokenHandler,
    private readonly limiter: Limiter,
    private readonly isEntity: boolean,
  ) {
    this.values = new Values(window, handler, limiter, isEntity);
    this.attributes = new Attributes(window, this.values, handler, limiter);
    this.rare = new RareTokens(window, this.values, handler, limiter);
  }

  content(isLast: boolean): Pause {
    const { window, elements } = this;
    const { bytes, end } = window;
    this.isLast = isLast;
    this.attributes.count = 0;
    let at = 0;
    while (this.unfinished !== undefined && at !== PAUSE) at = this.goOn(this.unfinished, at);
    while (at !== PAUSE) {
      window.mark = at - window.lag;
      if (at === end) return { index: window.mark, reason: 'end' };
      if (bytes[at] === LESS) at = this.markup(at);
      else at = elements.length === 0 ? this.S(at) : this.CharData(at);
    }
    return this.pause;
  }

  private goOn(unfinished: Unfinished, at: number): number {
    return unfinished.kind === 'text'
      ? this.text(at, unfinished.value)
      : this.section(at, unfinished);
  }

  private stop(index: number, reason: Pause['reason'] = 'end'): number {
    this.pause = { index, reason };
    return PAUSE;
  }

  /** Whether XML forbids a character of `raw`. An entity's text was checked where it was declared. */
  private isFlawed(raw: string): boolean {
    return !this.isEntity && raw.search(flawsOf(this.rare.isXml11)) >= 0;
  }

  /** White space outside the root. */
  private S(start: number): number {
    const { window, rare } = this;
    const at = window.skipSpace(start);
    const index = at - window.lag;
    if (at > start && rare.prolog === 'nothing') rare.prolog = 'space';
    if (at === window.end) return window.text.endsWith('\r') ? this.stop(index - 1) : at;
    if (window.bytes[at] === LESS) return at;
    if (this.isFlawed(String.fromCodePoint(window.text.codePointAt(index)!))) {
      return this.stop(index, 'flaw');
    }
    this.handler.fault({ kind: 'textOutsideRoot' }, window.here(index));
    return PAUSE;
  }

  private CharData(start: number): number {
    const { window } = this;
    const at = window.skipSpace(start);
    const isSpace = window.bytes[at] === LESS && at < window.end;
    if (!isSpace || this.handler.wantsSpace()) return this.text(start, '');
    this.checkLength(at - start);
    return at;
  }

  /** `head` is the value of the text so far. */
  private text(start: number, head: string): number {
    const { window } = this;
    const index = start - window.lag;
    let raw = window.value(start, IN_TEXT);
    const { seen, after } = window;
    if (seen & SUSPECT && this.isFlawed(raw)) return this.stop(index, 'flaw');
    const goesOn = after === window.end && !(this.isLast && this.isEntity);
    if (goesOn && seen & SECOND_LOOK) raw = raw.replace(UNDECIDED_TEXT, '');
    const isPlain = head === '' && !(seen & SECOND_LOOK);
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
      const { text, mark } = window;
      if (text.startsWith('<!--', mark))
        return this.section(start + 4, { kind: 'comment', value: '' });
      if (text.startsWith('<![CDATA[', mark) && this.elements.length > 0) {
        return this.section(start + 9, { kind: 'cdata', value: '' });
      }
    }
    return (handler.holdsText && this.looseMarkup(start)) ?? this.STag(start);
  }

  /** Productions Comment and CDSect, after their first delimiter. */
  private section(start: number, section: Unfinished): number {
    const { window } = this;
    const { text } = window;
    this.unfinished = section;
    for (let at = start; ; at = window.after) {
      const index = at - window.lag;
      const found = text.indexOf(section.kind === 'cdata' ? ']]>' : '--', index);
      if (found < 0 || found + 2 === text.length) {
        const undecided = UNDECIDED_SECTION.exec(text.slice(Math.max(index, text.length - 4)));
        const end = text.length - (undecided?.[0].length ?? 0);
        return this.extend(section, at, end) ? this.stop(end) : this.stop(index, 'flaw');
      }
      if (text[found + 2] === '>') {
        if (this.extend(section, at, found)) break;
        return this.stop(index, 'flaw');
      }
      // If a forbidden character follows the "--", that is the first fault.
      const isFlawNext = this.isFlawed(text.slice(found + 2, found + 4).match(/^./su)![0]);
      if (isFlawNext || !this.extend(section, at, found + 1)) return this.stop(index, 'flaw');
      this.hyphens(section, found);
    }
    this.unfinished = undefined;
    if (section.kind === 'cdata') this.handler.text(section.value);
    else this.comment(section.value);
    return window.after + 3;
  }

  /** Adds the text from `at` up to the index `end`. False if that holds a forbidden character. */
  private extend(section: Unfinished, at: number, end: number): boolean {
    const { window } = this;
    const index = at - window.lag;
    const raw = window.text.slice(index, end);
    window.advance(at, end);
    if (window.seen & SUSPECT && this.isFlawed(raw)) return false;
    section.value = this.values.expand(section.value, raw, index, window.seen & RAW_SPACE, false);
    return true;
  }

  /** Reports the "--" at `index`, which does not end its comment. */
  private hyphens(comment: Unfinished, index: number): void {
    const { window, handler } = this;
    if (window.text.endsWith('<!', index)) {
      handler.fault({ kind: 'commentInComment' }, window.here(index + 2));
    } else if (!comment.hasHyphens) {
      handler.fault({ kind: 'hyphensInComment' }, window.here(index + 2));
    }
    comment.hasHyphens = true;
  }

  private comment(text: string): void {
    const { rare } = this;
    if (rare.prolog === 'nothing' || rare.prolog === 'space') rare.prolog = 'comment';
    this.handler.comment(text);
  }

  /** Productions STag and EmptyElemTag. */
  private STag(start: number): number {
    const { window, elements, handler, attributes } = this;
    const { bytes, lag } = window;
    attributes.count = 0;
    const name = window.name(start + 1);
    if (name === undefined) return this.declined(start, lag, window.after, window.mark + 1);
    this.checkLength(name.qname.length);
    if (elements.length === 0 && this.rare.prolog === 'root') {
      handler.fault({ kind: 'markupOutsideRoot' }, window.start());
    }
    let seen = 0;
    let at = window.after;
    while (bytes[at] !== GREATER && bytes[at] !== SLASH) {
      const next = window.skipSpace(at);
      if (next === at) return this.declined(start, lag, at);
      at = next;
      if (bytes[at] === GREATER || bytes[at] === SLASH) break;
      const part = attributes.Attribute(at);
      if (part !== undefined) return this.declined(start, lag, window.after, part);
      seen |= window.seen;
      at = window.after + 1;
    }
    const selfClosing = bytes[at] === SLASH;
    if (selfClosing && bytes[++at] !== GREATER) return this.declined(start, lag, at);
    if (seen & SUSPECT && this.isFlawed(window.text.slice(window.mark, at - window.lag))) {
      return this.stop(window.mark, 'flaw');
    }
    if (seen & SECOND_LOOK) attributes.expand();
    if (attributes.count > 1 && !attributes.areUnique()) return this.declined(start, lag, start);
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
    const { lag } = window;
    if (open !== undefined && at + open.length < window.end) {
      if (standsAt(open, window.view, at) || window.text.startsWith(open.qname, at - lag)) {
        at = window.skipSpace(at + open.length);
        if (window.bytes[at] === GREATER) {
          window.lag += open.length - open.qname.length;
          this.endElement();
          return at + 1;
        }
      }
    }
    window.name(start + 2);
    at = window.skipSpace(window.after);
    window.lag = lag;
    return (
      (this.handler.holdsText && this.looseMarkup(start)) ??
      this.declined(start, lag, at, window.mark + 2)
    );
  }

  private endElement(): void {
    this.handler.endTag();
    this.elements.pop();
  }

  /** Undefined unless the open element is meant to hold text, but holds HTML that is not well-formed. */
  private looseMarkup(start: number): number | undefined {
    const { window, handler, elements } = this;
    const { text, mark } = window;
    const open = elements[elements.length - 1];
    if (open === undefined || !handler.holdsText!(open) || window.offsetOf(mark) <= this.surveyed) {
      return undefined;
    }
    const survey = surveyMarkup(text, mark, open.qname, elements.at(-2)?.qname);
    if (survey === undefined && !this.isLast) {
      this.checkLength(text.length - mark);
      return this.stop(mark);
    }
    const raw = text.slice(mark, survey?.end);
    if (!survey?.isLoose) {
      this.surveyed = window.offsetOf(mark + raw.length);
      return undefined;
    }
    if (this.isFlawed(raw)) return this.stop(mark, 'flaw');
    handler.fault({ kind: 'looseMarkup', element: open.qname }, window.start());
    handler.looseMarkup(withoutSections(this.values.lineEnds(raw)));
    window.advance(start, survey.end);
    return window.after;
  }

  /**
   * Hands on markup that the scanner does not take, or waits for the rest of it. The markup is at
   * `start`, where `window.lag` was `lag`, and the scan has come to `at`. `part` is the index of the
   * name or value that was being scanned.
   */
  private declined(start: number, lag: number, at: number, part = this.window.text.length): number {
    const { window, rare } = this;
    const { mark, text } = window;
    window.lag = lag;
    if (at >= window.end && !this.isLast) {
      if (text.length - part > this.limiter.limits.valueLength) {
        // A reference or a line end may come to less than it takes to write.
        this.checkLength(text.slice(part).replace(/&[^&;]*;|\r/g, '').length);
      }
      return this.stop(mark);
    }
    const token = rare.extent();
    if (this.isFlawed(token)) return this.stop(mark, 'flaw');
    if (this.elements.length > 0 && rare.isBareLessThan(token)) {
      this.handler.fault({ kind: 'bareLessThan' }, window.start());
      return this.text(start + 1, '<');
    }
    this.attributes.reportFaults(at);
    const { isXml11 } = rare;
    if (!rare.read(token, this.elements.at(-1)?.qname, this.isLast)) return this.stop(mark);
    if (rare.isXml11 !== isXml11) return this.stop(mark + token.length, 'version');
    window.advance(start, mark + token.length);
    return window.after;
  }

  private checkLength(length: number): void {
    if (length > this.limiter.limits.valueLength) this.limiter.check('valueLength', length);
  }
}
