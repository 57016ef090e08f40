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
const PREDEFINED_BODIES = [...PREDEFINED].map(([name, char]) => ({ body: `${name};`, char }));
const LINE_END = /\r\n?/g;
const NOT_A_BLANK = /[\t\n\r]/g;
export const BARE_AMPERSAND = '"&" must be written "&amp;".';
const HASH = 0x23;
const SEMICOLON = 0x3b;
const SMALL_X = 0x78;
/** Below this length, a value is joined without the bookkeeping of the limiter. */
const SHORT = 4096;

type ValueHandler = Pick<TokenHandler, 'limiter' | 'reference' | 'markupEntity' | 'text' | 'fault'>;

export class ValueExpander {
  /** The index after the entity reference that was resolved last, which shows how much is read. */
  afterReference = 0;
  private referenceStart = 0;
  /** The index in the value after the reference that `character` has just read. */
  private afterCharacter = 0;

  constructor(
    private readonly window: Pick<Window, 'pointAt' | 'tokenIndex'>,
    private readonly handler: ValueHandler,
    /** In an entity's text, a carriage return came from `&#13;`, and XML does not normalise it. */
    private readonly isEntity: boolean,
  ) {}

  /**
   * Appends to `head` what `raw` stands for. `raw` is at `index` in the window, and `seen` has the
   * classes of its bytes.
   */
  expand(head: string, raw: string, index: number, seen: number, inAttribute: boolean): string {
    let value = head;
    let from = 0;
    for (let start; seen & AMPERSAND && (start = raw.indexOf('&', from)) >= 0; ) {
      if (start > from)
        value += this.plain(raw.slice(from, start), index + from, seen, inAttribute);
      const char = this.character(raw, start + 1);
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

  /** A shortcut for the commonest references: predefined entities, and U+0020 to U+D7FF by number. */
  private character(raw: string, start: number): string | undefined {
    if (raw.charCodeAt(start) !== HASH) {
      for (const { body, char } of PREDEFINED_BODIES) {
        if (raw.charCodeAt(start) !== body.charCodeAt(0) || !raw.startsWith(body, start)) continue;
        this.afterCharacter = start + body.length;
        return char;
      }
      return undefined;
    }
    const radix = raw.charCodeAt(start + 1) === SMALL_X ? 16 : 10;
    let at = start + (radix === 16 ? 2 : 1);
    let code = 0;
    for (let digit; (digit = digitOf(raw.charCodeAt(at))) < radix; at++)
      code = code * radix + digit;
    this.afterCharacter = at + 1;
    const isPlain = code >= 0x20 && code < 0xd800 && raw.charCodeAt(at) === SEMICOLON;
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
    const length = head.length + tail.length;
    const isShort = length < SHORT && length <= this.handler.limiter.limits.valueLength;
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
