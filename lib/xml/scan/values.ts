// Turns text and attribute values as they are written into what they mean. This replaces references
// (XML 1.0, section 4.4), and normalises line ends (2.11) and the white space of attributes (3.3.3).
import { PIECE_LENGTH } from '../../common/bytes';
import type { Position } from '../../common/problems';
import { NAME_CHAR, PREDEFINED } from '../syntax';
import type { TokenHandler } from './tokens';
import { AMPERSAND, BRACKET, RAW_SPACE, type Window } from './window';

/** Characters at the end of a window that may be the start of a reference or of "]]>". */
export const UNDECIDED_TEXT = new RegExp(`(?:&#?${NAME_CHAR}*|\\]\\]?)$`);
const REFERENCE_BODY = new RegExp(`#?${NAME_CHAR}*`, 'y');
/** Each name as a number, with seven bits for a letter, so that it is found without making a string. */
const PREDEFINED_BY_KEY = new Map(
  [...PREDEFINED].map(([name, char]) => [
    name.split('').reduce((key, letter) => (key << 7) | letter.charCodeAt(0), 0),
    char,
  ]),
);
const LONGEST_PREDEFINED = 4;
const LINE_END = /\r\n?/g;
const NOT_A_BLANK = /[\t\n\r]/g;
export const BARE_AMPERSAND = '"&" must be written "&amp;".';
const AMPERSAND_CODE = 0x26;
const HASH = 0x23;
const SEMICOLON = 0x3b;
const SMALL_X = 0x78;
/** Up to this length, a value is joined without the bookkeeping of the limiter. */
const SHORT = 4096;

type ValueHandler = Pick<TokenHandler, 'limiter' | 'reference' | 'markupEntity' | 'text' | 'fault'>;

export class ValueExpander {
  /** The index after the entity reference that was resolved last, which shows how much is read. */
  afterReference = 0;
  private referenceStart = 0;
  /** The index in the value after the reference that a shortcut has just read. */
  private afterCharacter = 0;
  private readonly short: number;

  constructor(
    private readonly window: Pick<Window, 'pointAt' | 'tokenIndex'>,
    private readonly handler: ValueHandler,
    /** In an entity's text, a carriage return came from `&#13;`, and XML does not normalise it. */
    private readonly isEntity: boolean,
  ) {
    this.short = Math.min(SHORT, handler.limiter.limits.valueLength);
  }

  /**
   * Appends to `head` what `raw` stands for. `raw` is at `index` in the window, and `seen` has the
   * classes of its bytes.
   */
  expand(head: string, raw: string, index: number, seen: number, inAttribute: boolean): string {
    let value = head;
    let from = 0;
    while (seen & AMPERSAND && from < raw.length) {
      const start = raw.charCodeAt(from) === AMPERSAND_CODE ? from : raw.indexOf('&', from);
      if (start < 0) break;
      if (start > from)
        value += this.plain(raw.slice(from, start), index + from, seen, inAttribute);
      const isNumbered = raw.charCodeAt(start + 1) === HASH;
      const char = isNumbered ? this.numbered(raw, start + 2) : this.predefined(raw, start + 1);
      if (char !== undefined) {
        value = this.join(value, char);
        from = this.afterCharacter;
        continue;
      }
      REFERENCE_BODY.lastIndex = start + 1;
      REFERENCE_BODY.test(raw);
      from = REFERENCE_BODY.lastIndex;
      if (from > start + 1 && raw.charCodeAt(from) === SEMICOLON) {
        value = this.reference(value, raw.slice(start + 1, from++), index + start, inAttribute);
      } else {
        this.handler.fault('bare-ampersand', BARE_AMPERSAND, this.window.pointAt(index + start));
        value = this.join(value, raw.slice(start, from));
      }
    }
    return this.join(value, this.plain(raw.slice(from), index + from, seen, inAttribute));
  }

  /** Appends text in which nothing is markup, as in a comment or a CDATA section. */
  appendLiteral(head: string, raw: string): string {
    return this.join(head, raw.includes('\r') ? this.lineEnds(raw) : raw);
  }

  lineEnds(raw: string): string {
    return this.isEntity ? raw : replaceSpace(raw, LINE_END, '\n');
  }

  // These two are shortcuts for the commonest references. They return undefined for any other.

  private predefined(raw: string, start: number): string | undefined {
    let key = 0;
    let at = start;
    for (let code; at < raw.length && (code = raw.charCodeAt(at)) !== SEMICOLON; at++) {
      if (code > 0x7f || at === start + LONGEST_PREDEFINED) return undefined;
      key = (key << 7) | code;
    }
    this.afterCharacter = at + 1;
    return at < raw.length ? PREDEFINED_BY_KEY.get(key) : undefined;
  }

  /** U+0020 to U+D7FF by number. */
  private numbered(raw: string, start: number): string | undefined {
    const radix = raw.charCodeAt(start) === SMALL_X ? 16 : 10;
    let at = radix === 16 ? start + 1 : start;
    let code = 0;
    let last;
    for (let digit; (digit = digitOf((last = raw.charCodeAt(at++)))) < radix; )
      code = code * radix + digit;
    this.afterCharacter = at;
    const isPlain = code >= 0x20 && code < 0xd800 && last === SEMICOLON;
    return isPlain ? String.fromCharCode(code) : undefined;
  }

  /** Normalises a stretch of a value that holds no reference. */
  private plain(raw: string, index: number, seen: number, inAttribute: boolean): string {
    for (let end = 0; seen & BRACKET && (end = raw.indexOf(']]>', end) + 2) > 1; ) {
      const at = this.window.pointAt(index + end);
      this.handler.fault('bare-cdata-end', '"]]>" in text must be written "]]&gt;".', at);
    }
    if (!(seen & RAW_SPACE)) return raw;
    const text = this.lineEnds(raw);
    return inAttribute ? replaceSpace(text, NOT_A_BLANK, ' ') : text;
  }

  private reference(head: string, name: string, index: number, inAttribute: boolean): string {
    const { handler, window } = this;
    this.referenceStart = index;
    this.afterReference = index + name.length + 2;
    const text = handler.reference(name, inAttribute, this.locateReference);
    if (text !== undefined) return this.join(head, text);
    // The entity holds markup, so the text before it ends here.
    if (head !== '') handler.text(head);
    window.tokenIndex = index;
    handler.markupEntity(name);
    window.tokenIndex = this.afterReference;
    return '';
  }

  private readonly locateReference = (): Position => this.window.pointAt(this.referenceStart);

  private join(head: string, tail: string): string {
    const isShort = head.length + tail.length <= this.short;
    return isShort ? head + tail : this.handler.limiter.join(head, tail);
  }
}

/** Like `replace`, which in V8 takes dozens of bytes for each match. So long text is done in pieces. */
function replaceSpace(text: string, pattern: RegExp, replacement: string): string {
  if (text.length <= PIECE_LENGTH) return text.replace(pattern, replacement);
  const pieces: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE_LENGTH;
    if (text.startsWith('\r\n', end - 1)) end++;
    pieces.push(text.slice(start, end).split(pattern).join(replacement));
  }
  return pieces.join('');
}

/** 16 for a character that is no hexadecimal digit. */
function digitOf(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : 16;
}
