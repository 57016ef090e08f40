// The only file that touches saxes, whose version is pinned because private members are used.
// Its public interface falls short in three ways:
// - It reads one character at a time, so plain tokens are matched here in one step.
// - After "&" it swallows everything up to the next ";", and it cannot parse an entity as content.
// - It knows only where it stands, not where a token began, and ends elements before it checks
//   that their tags match.
import { SaxesParser } from 'saxes';
import { type Position, START } from '../problems';
import { detach, firstNonSpace, intern } from '../strings';
import { Codes, END } from './codes';
import { Locator } from './locator';
import { AMPERSAND, BANG, LESS, type PlainTag, PlainTokens, SLASH } from './plain-tokens';
import type { Stretch } from './stretches';
import { NAME_CHAR, type RawAttribute } from './syntax';

export type Fault =
  | { kind: 'saxes'; message: string }
  | { kind: 'mismatch'; expected: string | undefined; found: string }
  | { kind: 'cutOff'; element: string | undefined }
  | { kind: 'noRoot' | 'textOutsideRoot' | 'lateDeclaration' | 'bareAmpersand' | 'bareLessThan' };

export interface TokenHandler {
  doctype(text: string): void;
  startTag(name: string, attributes: RawAttribute[], selfClosing: boolean): void;
  endTag(): void;
  /** `isSpace` is a hint: text without it may be white space too. */
  text(text: string, isSpace?: boolean): void;
  comment(text: string): void;
  instruction(target: string, body: string): void;
  /** The text that `&name;` stands for, or undefined if `markupEntity` is to take over. */
  reference(name: string, inAttribute: boolean): string | undefined;
  markupEntity(name: string): void;
  /** May return only from the three faults that have a repair. */
  fault(fault: Fault, at: Position): void;
  /** A token that is still growing has reached this size. */
  growing(length: number, attributes: number): void;
}

declare class SaxesInternals {
  constructor(options: { position: boolean });
  protected chunk: string;
  protected i: number;
  protected chunkPosition: number;
  protected state: number;
  protected entityReturnState: number;
  protected forbiddenState: number;
  protected text: string;
  protected name: string;
  protected entity: string;
  protected piTarget: string;
  protected tags: (Stretch | { name: string; words?: undefined })[];
  protected attribList: RawAttribute[];
  protected sawRoot: boolean;
  protected closedRoot: boolean;
  protected currentXMLVersion: string;
  protected doctypeHandler: (text: string) => void;
  protected openTagHandler: (tag: { name: string; isSelfClosing: boolean }) => void;
  protected closeTagHandler: () => void;
  protected textHandler: (text: string) => void;
  protected cdataHandler: (text: string) => void;
  protected commentHandler: (text: string) => void;
  protected piHandler: (instruction: { target: string; body: string }) => void;
  protected write(chunk: string): void;
  protected fail(message: string): void;
  protected unget(): void;
  protected sText(): void;
  protected sEntity(): void;
  protected sOpenWaka(): void;
  protected processAttribsPlain(): void;
  protected closeTag(): void;
}
const Saxes = SaxesParser as unknown as typeof SaxesInternals;

const S_BEGIN_WHITESPACE = 1;
const S_TEXT = 13;
const S_ENTITY = 14;
const S_ATTRIB_VALUE_QUOTED = 40;
const REFERENCE_BODY = new RegExp(`#?${NAME_CHAR}*`, 'y');
const CHARACTERS_BETWEEN_FLATTENING = 2 ** 20;

/** Tokens from the characters that `Source` delivers. */
export class Tokenizer extends Saxes {
  private readonly locator: Locator;
  /** The offset at which the current token starts, and its position once its chunk is gone. */
  private mark = 0;
  private pinnedMark = -1;
  private pinnedPosition = START;
  private flattenedAt = 0;
  private attributes: RawAttribute[] = [];
  readonly codes = new Codes();
  private readonly plain = new PlainTokens(this.codes);
  /** Whether the fast path works on the current chunk. */
  private isPlain = false;

  constructor(
    private readonly handler: TokenHandler,
    origin: Position = START,
    /** The longest chunk for the fast path, which does not check the length of what is in one. */
    private readonly longestPlainChunk = 0,
  ) {
    super({ position: false });
    this.locator = new Locator(origin);
    // `Source` has taken off the byte order mark, so saxes is not to look for one.
    this.state = S_BEGIN_WHITESPACE;
    // Not `on()`: its keyed stores put the parser in V8's dictionary mode, at a quarter the speed.
    this.doctypeHandler = (text) => handler.doctype(this.checked(text));
    this.openTagHandler = (tag) => {
      // saxes keeps the name while the element is open, and a slice would keep its whole chunk.
      tag.name = intern(this.checked(tag.name));
      handler.startTag(tag.name, this.attributes, tag.isSelfClosing);
    };
    this.closeTagHandler = () => handler.endTag();
    this.textHandler = (text) => handler.text(this.checked(text));
    this.cdataHandler = this.textHandler;
    this.commentHandler = (text) => handler.comment(this.checked(text));
    this.piHandler = ({ target, body }) =>
      handler.instruction(this.checked(target), this.checked(body));
  }

  get offset(): number {
    return this.chunkPosition + this.i;
  }

  get isXml11(): boolean {
    return this.currentXMLVersion !== '1.0';
  }

  get betweenTokens(): boolean {
    return this.state === S_TEXT;
  }

  get afterRoot(): boolean {
    return this.closedRoot;
  }

  /** Where the current token starts. */
  start(): Position {
    return this.mark === this.pinnedMark ? this.pinnedPosition : this.locator.at(this.mark);
  }

  /** Where the tokenizer stands, or stood `back` characters earlier on the same line. */
  here(back = 0): Position {
    return this.locator.at(this.offset - back);
  }

  feed(chunk: string): void {
    if (chunk === '') return;
    this.isPlain = chunk.length <= this.longestPlainChunk;
    if (this.isPlain) this.codes.load(chunk);
    this.locator.enter(chunk, this.isPlain ? this.codes.lineFeeds : undefined);
    this.write(chunk);
    this.i = 0;
    this.pinnedPosition = this.start();
    this.pinnedMark = this.mark;
    const longest = Math.max(
      ...[this.text, this.name, this.entity, this.piTarget].map((part) => part.length),
    );
    this.handler.growing(longest, this.attribList.length);
    if (this.offset - this.flattenedAt > CHARACTERS_BETWEEN_FLATTENING) {
      this.text = detach(this.text);
      this.flattenedAt = this.offset;
    }
  }

  /** Accounts for a character that was taken out of the input. */
  skip(): void {
    this.locator.skip();
  }

  /** Hands over the text that would otherwise wait for the next tag. */
  flushText(): void {
    const { text } = this;
    this.text = '';
    this.forbiddenState = 0;
    if (text !== '') this.handler.text(this.checked(text));
  }

  finish(): void {
    const element = this.tags.at(-1)?.name;
    if (element !== undefined || (this.state !== S_TEXT && this.state !== S_BEGIN_WHITESPACE)) {
      this.handler.fault({ kind: 'cutOff', element }, this.here());
    } else if (!this.sawRoot) {
      this.handler.fault({ kind: 'noRoot' }, this.here());
    }
  }

  private checked(text: string): string {
    this.handler.growing(text.length, 0);
    return text;
  }

  protected override fail(message: string): void {
    if (message === 'disallowed character in tag name' && this.tags.length > 0) {
      this.handler.fault({ kind: 'bareLessThan' }, this.start());
      this.text += '<';
      this.unget();
    } else if (message.startsWith('an XML declaration must be') && !this.sawRoot) {
      this.handler.fault({ kind: 'lateDeclaration' }, this.start());
    } else {
      this.handler.fault({ kind: 'saxes', message }, this.closedRoot ? this.start() : this.here(1));
    }
  }

  protected override sOpenWaka(): void {
    this.mark = this.offset - 1;
    super.sOpenWaka();
  }

  protected override processAttribsPlain(): void {
    this.handler.growing(0, this.attribList.length);
    this.attributes = this.attribList.map(({ name, value }) => ({
      name: intern(this.checked(name)),
      value: this.checked(value),
    }));
    super.processAttribsPlain();
  }

  protected override closeTag(): void {
    const expected = this.tags.at(-1)?.name;
    if (expected !== this.name) {
      this.handler.fault({ kind: 'mismatch', expected, found: this.name }, this.start());
    }
    super.closeTag();
  }

  protected override sText(): void {
    if (this.tags.length === 0) return this.spaceOutsideRoot();
    if (this.isPlain && this.forbiddenState === 0 && !this.isXml11 && this.plainContent()) return;
    if (this.text === '') this.mark = this.offset;
    super.sText();
  }

  /** The fast path. True if it has dealt with all up to the end of the chunk or a reference. */
  private plainContent(): boolean {
    const { chunk, plain, chunkPosition } = this;
    for (let start = this.i; plain.codeAt(start) !== END; start = this.i) {
      const space = plain.endOfSpace(start);
      const end = plain.endOfText(space);
      this.i = end;
      if (this.text !== '' || plain.codeAt(end) !== LESS) {
        if (this.text === '') this.mark = chunkPosition + start;
        this.text += chunk.slice(start, end);
        if (plain.codeAt(end) !== LESS) return this.textGoesOn(plain.codeAt(end));
        this.flushText();
      } else if (end > start) {
        this.mark = chunkPosition + start;
        this.handler.text(chunk.slice(start, end), end === space);
      }
      this.mark = chunkPosition + end;
      if (!this.plainMarkup(end + 1)) return false;
    }
    return true;
  }

  private textGoesOn(next: number): boolean {
    if (next !== AMPERSAND) return next === END;
    this.i++;
    this.state = S_ENTITY;
    this.entityReturnState = S_TEXT;
    return true;
  }

  /** `start` is just after "<". Changes nothing unless it takes the whole token. */
  private plainMarkup(start: number): boolean {
    const code = this.plain.codeAt(start);
    if (code === SLASH) return this.plainEndTag(start + 1);
    return code === BANG ? this.plainSection(this.chunk, start + 1) : this.plainStartTag(start);
  }

  private plainStartTag(start: number): boolean {
    const tag = this.plain.startTag(start);
    if (tag === undefined) return false;
    if (tag.unexpanded) this.expandValues(tag.unexpanded);
    this.i = tag.end;
    this.handler.startTag(tag.first.name, tag.attributes, tag.selfClosing);
    if (tag.selfClosing) this.handler.endTag();
    else this.tags.push(tag.first);
    return true;
  }

  /** Only for an element that the fast path has started, and so never for the root. */
  private plainEndTag(start: number): boolean {
    const open = this.tags[this.tags.length - 1]!;
    if (open.words === undefined || !this.plain.isEndTag(start, open)) return false;
    this.i = start + open.nameLength + 1;
    this.tags.pop();
    this.handler.endTag();
    return true;
  }

  /** A comment or a CDATA section. */
  private plainSection(chunk: string, start: number): boolean {
    const isComment = chunk.startsWith('--', start);
    if (!isComment && !chunk.startsWith('[CDATA[', start)) return false;
    const first = start + (isComment ? '--' : '[CDATA[').length;
    const end = chunk.indexOf(isComment ? '--' : ']]>', first);
    if (end < 0 || chunk[end + 2] !== '>') return false;
    this.i = end + 3;
    if (isComment) this.handler.comment(chunk.slice(first, end));
    else this.handler.text(chunk.slice(first, end));
    return true;
  }

  private expandValues(unexpanded: NonNullable<PlainTag['unexpanded']>): void {
    for (const { attribute, start } of unexpanded) {
      const { value } = attribute;
      let expanded = '';
      let from = 0;
      for (let at; (at = value.indexOf('&', from)) >= 0; ) {
        expanded += value.slice(from, at);
        from = value.indexOf(';', at) + 1;
        this.i = start + from;
        const text = this.handler.reference(value.slice(at + 1, from - 1), true)!;
        this.handler.growing(expanded.length + text.length, 0);
        expanded += text;
      }
      attribute.value = this.checked(expanded + value.slice(from));
    }
  }

  /** saxes would complain at the end of the chunk, which is no fixed place. */
  private spaceOutsideRoot(): void {
    const skipped = firstNonSpace(this.chunk.slice(this.i));
    this.i = skipped < 0 ? this.chunk.length : this.i + skipped;
    if (skipped < 0) return;
    if (this.chunk[this.i] !== '<') this.handler.fault({ kind: 'textOutsideRoot' }, this.here());
    super.sText();
  }

  protected override sEntity(): void {
    const { chunk, i } = this;
    REFERENCE_BODY.lastIndex = i;
    REFERENCE_BODY.test(chunk);
    // "#" only ever starts a reference, wherever the chunk was cut.
    this.i = this.entity !== '' && chunk[i] === '#' ? i : REFERENCE_BODY.lastIndex;
    const name = this.entity + chunk.slice(i, this.i);
    if (this.i === chunk.length) {
      this.entity = name;
      return;
    }
    this.entity = '';
    this.state = this.entityReturnState;
    if (name !== '' && chunk[this.i] === ';') {
      this.i++;
      this.reference(name);
    } else {
      this.handler.fault({ kind: 'bareAmpersand' }, this.here(name.length + 1));
      this.text += `&${name}`;
    }
  }

  private reference(name: string): void {
    const text = this.handler.reference(name, this.state === S_ATTRIB_VALUE_QUOTED);
    if (text === undefined) {
      this.flushText();
      this.mark = this.offset - name.length - 2;
      this.handler.markupEntity(name);
    } else {
      this.handler.growing(this.text.length + text.length, 0);
      this.text += text;
    }
  }
}
