// n3 stops at an IRI or a language tag that lenient mode can repair. So each line is searched for
// those first, and n3 is shown harmless ones of the same length in their places.
import { hasForbiddenCharacter, isAbsolute } from '../../grammar/iri';

const DELIMITER = /\\.|"""|'''|<<|["'#<@]/g;
const IRI = /<([^<>\r\n]*)>/y;
const ESCAPE = /\\u[\da-fA-F]{4}|\\U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/g;
const TAG = /@(\w+(?:-\w+)*)/y;
const TAG_FOR_N3 = /^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/i;
/** A real IRI or tag that is spelt like these is substituted too, so the two cannot be confused. */
const SHOWN_IRI = 'x:';
const SHOWN_TAG = 'x';

export class Substitutes {
  /** What has been replaced. n3 has come as far as `next`. */
  private written: string[] = [];
  private next = 0;
  /** The quotation marks of a string that goes on from an earlier line. */
  private longQuote = '';

  /** `needsAbsolute`: a relative IRI is left for n3 to refuse. */
  constructor(private readonly needsAbsolute: boolean) {}

  /** What stands in the input for a token of n3's. */
  writtenFor(type: string, value: string): string {
    const isShown =
      type === 'langcode' ? value === SHOWN_TAG : type.endsWith('IRI') && value === SHOWN_IRI;
    return isShown ? this.written[this.next++]! : value;
  }

  /** The line as it is shown to n3. */
  shown(text: string): string {
    if (this.next > 0) [this.written, this.next] = [this.written.slice(this.next), 0];
    let shown = '';
    let done = 0;
    const substitute = (index: number, length: number, written: string, harmless: string): void => {
      this.written.push(written);
      shown += text.slice(done, index) + harmless.padEnd(length);
      done = index + length;
    };
    let quote = this.longQuote;
    for (let match, at = 0; (match = matchAt(DELIMITER, text, at)); ) {
      const { 0: mark, index } = match;
      at = index + mark.length;
      if (quote !== '') {
        if (!mark.startsWith(quote)) continue;
        at = index + quote.length;
        quote = '';
      } else if (mark === '@') {
        const [whole, tag = ''] = matchAt(TAG, text, index) ?? [];
        if (whole && (tag === SHOWN_TAG || !TAG_FOR_N3.test(tag)))
          substitute(index, whole.length, tag, `@${SHOWN_TAG}`);
      } else if (mark === '#') {
        break;
      } else if (mark === '<') {
        const [whole = mark, escaped = ''] = matchAt(IRI, text, index) ?? [];
        const iri = escaped.replace(ESCAPE, unescaped);
        const isRepairable =
          hasForbiddenCharacter(iri) &&
          !/\p{Cs}/u.test(iri) &&
          (!this.needsAbsolute || isAbsolute(iri.trim()));
        if (isRepairable || iri === SHOWN_IRI)
          substitute(index, whole.length, iri, `<${SHOWN_IRI}>`);
        at = index + whole.length;
      } else if (mark[0] === '"' || mark[0] === "'") {
        quote = mark;
      }
    }
    this.longQuote = quote.length > 1 ? quote : '';
    return shown + text.slice(done);
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function unescaped(escape: string): string {
  return String.fromCodePoint(Number.parseInt(escape.slice(2), 16));
}
