// The tokens that are too rare to need a fast scan: the XML declaration, processing instructions,
// the DOCTYPE, and markup that is not well-formed. saxes reads the declaration, and says what is
// wrong with any token that is not recognised here.
import type { SaxesOptions, XMLDecl } from 'saxes';
import { hex, quote } from '../../common/problems';
import { detach } from '../../common/strings';
import { NAME, NAME_CHAR, S } from '../syntax';
import type { Point } from '../text/locator';
import type { TokenHandler } from './tokens';
import type { ValueExpander } from './values';
import type { Window } from './window';

/**
 * How far the prolog has come, which decides whether an XML declaration or DOCTYPE may follow.
 * `markup` is an instruction or a DOCTYPE, and `root` means that the root element has begun.
 */
export type Prolog = 'nothing' | 'space' | 'comment' | 'markup' | 'root';

const MISPLACED_DECLARATION = 'The XML declaration must be at the very start of the document.';
const DOCTYPE = '<!DOCTYPE';
const CDATA = '<![CDATA[';
const DECLARATION = new RegExp(`^<\\?xml(?:${S}|\\?)`);
/** The start of production 16. It allows "?" straight after the target, since that has a repair. */
const INSTRUCTION = new RegExp(`^<\\?(?![Xx][Mm][Ll](?!${NAME_CHAR}))(${NAME})(?:${S}+|(?=\\?))`);
const STARTS_MARKUP = new RegExp(`^<(?:[/!?]|${NAME}|$)`);
const END_TAG = new RegExp(`^</(${NAME_CHAR}*)${S}*>`);
/** A ">", or the delimiter of a part of a DOCTYPE inside which a ">" does not end it. */
const IN_DOCTYPE = /["'[\]>]|<!--|<\?/g;
const CLOSERS: Record<string, string> = { '<!--': '-->', '<?': '?>' };

/** Small documents tend to repeat one declaration, so the last is kept to save a call of saxes. */
let lastDeclaration: { token: string; xmlDecl: XMLDecl } | undefined;
const LONGEST_KEPT_DECLARATION = 100;

export class RareTokens {
  prolog: Prolog = 'nothing';
  isXml11 = false;
  private hasDeclaration = false;
  private isStandalone = false;
  private hasDoctype = false;

  constructor(
    private readonly window: Window,
    private readonly values: ValueExpander,
    private readonly handler: TokenHandler,
  ) {}

  /** The current token, as far as the window holds it. A broken tag runs to the next "<". */
  extent(): string {
    const { text, tokenIndex } = this.window;
    let end;
    if (text.startsWith('<?', tokenIndex)) end = text.indexOf('?>', tokenIndex + 2) + 2;
    else if (text.startsWith(DOCTYPE, tokenIndex)) end = endOfDoctype(text, tokenIndex);
    else
      end = text.indexOf('<', tokenIndex + (text[tokenIndex + 1] === '!' ? DOCTYPE.length : 1)) + 1;
    return text.slice(tokenIndex, end > tokenIndex + 1 ? end : undefined);
  }

  isBareLessThan(token: string): boolean {
    return !STARTS_MARKUP.test(token.slice(0, 3));
  }

  /**
   * Passes the token on, or reports what is wrong with it. False if it is well-formed so far, but
   * unfinished. `isLast` says that no more input follows.
   */
  read(token: string, openElement: string | undefined, isLast: boolean): boolean {
    if (DECLARATION.test(token)) return this.XMLDecl(token);
    if (token.startsWith('<?')) return this.PI(token);
    if (token.startsWith(DOCTYPE) && !this.hasDoctype && this.prolog !== 'root') {
      return this.doctypedecl(token, isLast);
    }
    const found = END_TAG.exec(token)?.[1];
    if (found !== undefined) {
      const expected = openElement ? quote(`</${openElement}>`) : 'a start tag';
      const message = `Expected ${expected}, but found ${quote(`</${found}>`)}.`;
      this.handler.fault('mismatched-tag', message, this.window.start());
    }
    if (token.startsWith(CDATA))
      this.handler.outsideRoot(this.at(this.prolog === 'root' ? 0 : CDATA.length - 1));
    // saxes would read on from a bare "&" in search of a ";", and so miss the fault in the tag.
    this.checkWithSaxes(token, token.replaceAll('&', '~'));
    return false;
  }

  private XMLDecl(token: string): boolean {
    const { prolog } = this;
    const isWhole = token.endsWith('?>');
    const isMisplaced = this.hasDeclaration || prolog === 'root';
    // Where damage is skipped, a declaration inside the root starts the document after a cut-off one.
    const isRedundant =
      prolog === 'root' ? !this.handler.skipsRecords : isMisplaced || prolog === 'markup';
    if (isRedundant && this.handler.ignoresRedundant) {
      if (!isWhole) return this.unfinished(token.length);
      // Without this check, one that has lost its "?>" would hide all up to the next instruction.
      this.checkWithSaxes(token);
      this.handler.fault('malformed-xml', MISPLACED_DECLARATION, this.at(0), 'it is ignored');
      return true;
    }
    if (isMisplaced) {
      this.handler.fault('malformed-xml', MISPLACED_DECLARATION, this.at('<?xml'.length));
    } else if (isWhole && prolog !== 'nothing') {
      const code = prolog === 'space' ? 'late-declaration' : 'malformed-xml';
      const repair = prolog === 'comment' ? 'the comment before it is ignored' : undefined;
      this.handler.fault(code, MISPLACED_DECLARATION, this.at(0), repair);
    }
    const known = token === lastDeclaration?.token ? lastDeclaration.xmlDecl : undefined;
    const xmlDecl = known ?? this.checkWithSaxes(token);
    if (!isWhole) return this.unfinished(token.length);
    if (token.length < LONGEST_KEPT_DECLARATION)
      lastDeclaration = { token: detach(token), xmlDecl };
    this.hasDeclaration = true;
    this.isXml11 = xmlDecl.version === '1.1';
    this.isStandalone = xmlDecl.standalone === 'yes';
    return true;
  }

  private PI(token: string): boolean {
    const match = INSTRUCTION.exec(token);
    if (match === null) {
      this.checkWithSaxes(token);
      return this.unfinished(token.length - '<?'.length);
    }
    const [opening, target = ''] = match;
    this.handler.limiter.check('valueLength', target.length);
    if (!token.endsWith('?>')) return this.unfinished(token.length - opening.length - '?'.length);
    const body = this.values.lineEnds(token.slice(opening.length, -'?>'.length));
    this.handler.limiter.check('valueLength', body.length);
    if (body !== '' && opening === `<?${target}`) {
      const message = 'White space must follow the name of a processing instruction.';
      this.handler.fault('loose-xml', message, this.at(opening.length));
    }
    if (this.prolog !== 'root') this.prolog = 'markup';
    this.handler.instruction(target, body);
    return true;
  }

  /** Only finds the end of the DOCTYPE. `DtdReader` checks what it holds. */
  private doctypedecl(token: string, isLast: boolean): boolean {
    const hyphens: number[] = [];
    const isWhole = endOfDoctype(token, 0, hyphens) >= 0;
    const text = this.values.lineEnds(token.slice(DOCTYPE.length));
    this.handler.limiter.check('valueLength', text.length - '>'.length);
    // A comment that has lost its end may be the reason why the DOCTYPE never ends.
    if (isWhole || isLast)
      for (const index of hyphens) this.hyphensInComment(this.window.tokenIndex + index);
    if (!isWhole) return false;
    this.hasDoctype = true;
    this.prolog = 'markup';
    this.handler.doctype(text.slice(0, -1), this.isStandalone);
    return true;
  }

  hyphensInComment(index: number): void {
    const message = 'A comment cannot hold "--".';
    const at = this.window.pointAt(index);
    this.handler.fault('malformed-xml', message, at, 'the comment goes on to "-->"');
  }

  private unfinished(length: number): false {
    this.handler.limiter.check('valueLength', length);
    return false;
  }

  /**
   * Has saxes read `shown`, which is `token` or a stand-in of the same length, and reports its
   * first fault. If the token is the XML declaration, the result has its fields.
   */
  private checkWithSaxes(token: string, shown = token): XMLDecl {
    // saxes is loaded on first use, since many documents have no such token.
    const { SaxesParser } = require('saxes') as typeof import('saxes');
    const parser = new SaxesParser<SaxesOptions>({
      fragment: !DECLARATION.test(token),
      position: false,
      defaultXMLVersion: '1.0',
      forceXMLVersion: true,
    });
    try {
      parser.write(shown);
    } catch (error) {
      const index = parser.position - (token.endsWith('\r\n', parser.position) ? 2 : 1);
      this.handler.fault('malformed-xml', faultAt(token, index, error as Error), this.at(index));
    }
    return parser.xmlDecl;
  }

  private at(indexInToken: number): Point {
    return this.window.pointAt(this.window.tokenIndex + indexInToken);
  }
}

function faultAt(token: string, index: number, { message }: Error): string {
  // The character may be a surrogate pair that ends at `index`.
  const found = token.slice(Math.max(index - 1, 0), index + 1).match(/.$/su)![0];
  const withoutWholeValues = token.slice(0, index).replace(/"[^"]*"|'[^']*'/g, '');
  const isInValue = found === '<' && /=\s*(?:"[^"]*|'[^']*)$/.test(withoutWholeValues);
  if (isInValue)
    return 'An attribute value cannot hold "<". Write "&lt;", or add the closing quote.';
  return `The XML is not well-formed at ${quote(found)} (U+${hex(found.codePointAt(0)!)}): ${message}`;
}

/** The index after the DOCTYPE that starts at `start`, or -1. `hyphens` gets the index after each stray "--". */
function endOfDoctype(text: string, start: number, hyphens?: number[]): number {
  let isInSubset = false;
  IN_DOCTYPE.lastIndex = start;
  for (let match; (match = IN_DOCTYPE.exec(text)); ) {
    const [found] = match;
    if (found === '>') {
      if (!isInSubset) return IN_DOCTYPE.lastIndex;
    } else if (found === '[' || found === ']') {
      isInSubset = found === '[';
    } else if (isInSubset || found.length === 1) {
      const closer = CLOSERS[found] ?? found;
      const end = text.indexOf(closer, IN_DOCTYPE.lastIndex);
      const first = found === '<!--' ? text.indexOf('--', IN_DOCTYPE.lastIndex) : end;
      if (first !== end && first + 2 < text.length) hyphens?.push(first + 2);
      if (end < 0) break;
      IN_DOCTYPE.lastIndex = end + closer.length;
    }
  }
  return -1;
}
