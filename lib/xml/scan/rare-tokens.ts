// What the scanner does not take: the XML declaration, processing instructions, the DOCTYPE, and
// markup that is not well-formed. saxes reads the declaration, and has the last word on any token
// that is not recognised here.
import type { SaxesOptions, XMLDecl } from 'saxes';
import type { Limiter } from '../../common/limits';
import { detach } from '../../common/strings';
import { NAME, NAME_CHAR, S } from '../syntax';
import type { Fault, TokenHandler } from './tokens';
import type { Values } from './values';
import type { Window } from './window';

/** The last markup before the root that bears on what may follow, or `root` once that has begun. */
export type Prolog = 'nothing' | 'space' | 'comment' | 'markup' | 'root';

const DOCTYPE = '<!DOCTYPE';
const CDATA = '<![CDATA[';
const DECLARATION = new RegExp(`^<\\?xml(?:${S}|\\?)`);
/** Production 16, but for the white space after the target, whose lack has a repair. */
const INSTRUCTION = new RegExp(`^<\\?(?![Xx][Mm][Ll](?!${NAME_CHAR}))(${NAME})(?:${S}+|(?=\\?))`);
const STARTS_MARKUP = new RegExp(`^<(?:[/!?]|${NAME}|$)`);
const END_TAG = new RegExp(`^</(${NAME_CHAR}*)${S}*>`);
/** In a DOCTYPE: what opens a stretch in which ">" ends nothing, and ">" itself. */
const IN_DOCTYPE = /["'[\]>]|<!--|<\?/g;
const CLOSERS: Record<string, string> = { '<!--': '-->', '<?': '?>' };

/** Thousands of small documents from one source have the same declaration. */
let lastDeclaration: { token: string; xmlDecl: XMLDecl } | undefined;
const LONGEST_KEPT_DECLARATION = 100;

export class RareTokens {
  prolog: Prolog = 'nothing';
  isXml11 = false;
  private hasDeclaration = false;
  private hasDoctype = false;

  constructor(
    private readonly window: Window,
    private readonly values: Values,
    private readonly handler: TokenHandler,
    private readonly limiter: Limiter,
  ) {}

  /** The token at the mark, as far as the window holds it. A broken tag runs to the next "<". */
  extent(): string {
    const { text, mark } = this.window;
    let end;
    if (text.startsWith('<?', mark)) end = text.indexOf('?>', mark + 2) + 2;
    else if (text.startsWith(DOCTYPE, mark)) end = endOfDoctype(text, mark);
    else end = text.indexOf('<', mark + (text[mark + 1] === '!' ? DOCTYPE.length : 1)) + 1;
    return text.slice(mark, end > mark + 1 ? end : undefined);
  }

  isBareLessThan(token: string): boolean {
    return !STARTS_MARKUP.test(token.slice(0, 3));
  }

  /** False if the token is well-formed so far, but unfinished. `isLast`: no more input follows. */
  read(token: string, openElement: string | undefined, isLast: boolean): boolean {
    if (DECLARATION.test(token)) return this.XMLDecl(token);
    if (token.startsWith('<?')) return this.PI(token);
    if (token.startsWith(DOCTYPE) && !this.hasDoctype && this.prolog !== 'root') {
      return this.doctypedecl(token, isLast);
    }
    const found = END_TAG.exec(token)?.[1];
    if (found !== undefined) {
      this.handler.fault({ kind: 'mismatch', expected: openElement, found }, this.window.start());
    }
    if (token.startsWith(CDATA)) this.fault({ kind: 'markupOutsideRoot' }, CDATA.length - 1);
    // References are hidden from saxes, which would look for their ends far beyond the tag.
    this.judge(token, token.replaceAll('&', '~'));
    return false;
  }

  private XMLDecl(token: string): boolean {
    const { prolog } = this;
    const isWhole = token.endsWith('?>');
    if (this.hasDeclaration || prolog === 'root') {
      this.fault({ kind: 'markupBeforeDeclaration' }, '<?xml'.length);
    } else if (isWhole && prolog !== 'nothing') {
      this.fault({ kind: `${prolog}BeforeDeclaration` });
    }
    const known = token === lastDeclaration?.token ? lastDeclaration.xmlDecl : undefined;
    const xmlDecl = known ?? this.judge(token);
    if (!isWhole) return this.unfinished(token.length);
    if (token.length < LONGEST_KEPT_DECLARATION)
      lastDeclaration = { token: detach(token), xmlDecl };
    this.hasDeclaration = true;
    this.isXml11 = xmlDecl.version === '1.1';
    this.handler.declaration(xmlDecl.standalone === 'yes');
    return true;
  }

  private PI(token: string): boolean {
    const match = INSTRUCTION.exec(token);
    if (match === null) {
      this.judge(token);
      return this.unfinished(token.length - '<?'.length);
    }
    const [opening, target = ''] = match;
    this.limiter.check('valueLength', target.length);
    if (!token.endsWith('?>')) return this.unfinished(token.length - opening.length - '?'.length);
    const body = this.values.lineEnds(token.slice(opening.length, -'?>'.length));
    this.limiter.check('valueLength', body.length);
    if (body !== '' && opening === `<?${target}`) {
      this.fault({ kind: 'instructionWithoutSpace' }, opening.length);
    }
    if (this.prolog !== 'root') this.prolog = 'markup';
    this.handler.instruction(target, body);
    return true;
  }

  /** saxes does not look into a DOCTYPE, so the reader of the DTD judges it. */
  private doctypedecl(token: string, isLast: boolean): boolean {
    const hyphens: number[] = [];
    const isWhole = endOfDoctype(token, 0, hyphens) >= 0;
    const text = this.values.lineEnds(token.slice(DOCTYPE.length));
    this.limiter.check('valueLength', text.length - '>'.length);
    // A comment that has lost its end may be the reason why the DOCTYPE never ends.
    if (isWhole || isLast)
      for (const index of hyphens) this.fault({ kind: 'hyphensInComment' }, index);
    if (!isWhole) return false;
    this.hasDoctype = true;
    this.prolog = 'markup';
    this.handler.doctype(text.slice(0, -1));
    return true;
  }

  private unfinished(length: number): false {
    this.limiter.check('valueLength', length);
    return false;
  }

  /**
   * Has saxes read `shown`, which is `token` or a stand-in of the same length, and reports its
   * first fault. Returns what saxes has read if the token is the XML declaration.
   */
  private judge(token: string, shown = token): XMLDecl {
    // Loaded only now, since many documents have no such token.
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
      this.fault(faultAt(token, index, (error as Error).message), index);
    }
    return parser.xmlDecl;
  }

  private fault(fault: Fault, indexInToken = 0): void {
    this.handler.fault(fault, this.window.here(this.window.mark + indexInToken));
  }
}

function faultAt(token: string, index: number, message: string): Fault {
  // The character may be a surrogate pair that ends at `index`.
  const found = token.slice(Math.max(index - 1, 0), index + 1).match(/.$/su)![0];
  const withoutWholeValues = token.slice(0, index).replace(/"[^"]*"|'[^']*'/g, '');
  const isInValue = found === '<' && /=\s*(?:"[^"]*|'[^']*)$/.test(withoutWholeValues);
  return isInValue ? { kind: 'lessThanInValue' } : { kind: 'saxes', message, found };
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
