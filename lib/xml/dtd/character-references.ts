import { type Position, quote, type Reporter } from '../../common/problems';
import { CHARACTER_REFERENCE } from '../syntax';

const NUMBER = new RegExp(`^(?:${CHARACTER_REFERENCE})$`);

/** Resolves `&#n;` and `&#xh;`: XML 1.0, section 4.1. */
export class CharacterReferences {
  /** Some programs write a surrogate pair as two references. This is the first, and where it ends. */
  private high: { code: number; next: Position } | undefined;

  constructor(
    private readonly reporter: Reporter,
    private readonly isXml11: () => boolean,
  ) {}

  resolve(name: string, at: () => Position): string {
    if (!NUMBER.test(name)) {
      this.reporter.report('bare-ampersand', `${quote(`&${name};`)} is not a reference.`, at());
      return `&${name};`;
    }
    const code = Number(`0${name.slice(1)}`);
    if (this.isCharacter(code)) return String.fromCodePoint(code);
    const message = `${quote(`&${name};`)} is not a character that XML allows.`;
    this.reporter.report('bad-character-reference', message, at());
    return this.surrogate(code, at(), name.length + 2);
  }

  private isCharacter(code: number): boolean {
    if (code < 0x20) return this.isXml11() ? code > 0 : code === 9 || code === 10 || code === 13;
    return code < 0xd800 || (code > 0xdfff && code < 0xfffe) || (code > 0xffff && code < 0x110000);
  }

  /** Repairs a bad reference: it is dropped, unless it completes a surrogate pair. */
  private surrogate(code: number, { line, column }: Position, length: number): string {
    const { high } = this;
    const isHigh = code >= 0xd800 && code <= 0xdbff;
    this.high = isHigh ? { code, next: { line, column: column + length } } : undefined;
    const follows = high?.next.line === line && high.next.column === column;
    return follows && code >= 0xdc00 && code <= 0xdfff ? String.fromCharCode(high.code, code) : '';
  }
}
