// Searches text that lies outside any document: for the start of the next one, and for damage.
import { RDF_NAME } from '../../common/rdf-tag';
import type { XmlSetup } from '../document';

export type Joins = NonNullable<XmlSetup['joins']>;

const PROLOG = String.raw`<\?xml\s|<!DOCTYPE\s(?!\s*html\b)`;
const RDF_ROOT = String.raw`<${RDF_NAME}\s[^<>]*?xmlns`;
const RDF_END = String.raw`(?<end></${RDF_NAME}\s*>)`;
const ANY_ROOT = String.raw`<[^\s<>!?/]+\s[^<>]*?xmlns|<${RDF_NAME}\s`;
/** "xmlns" in UTF-16 as other encodings read it, and in those as UTF-16 of either order reads it. */
const MISREAD =
  '(?<misread>x\0m\0l\0n\0s|\u6D78\u6E6C[\u3A73\u3D73]|\u786D\u6C6E[\u733A\u733D]|\u7820\u6C6D\u736E|\u2078\u6D6C\u6E73)';

const anyOf = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'gi');

/** What ends the search for the next document. That depends on where the search starts. */
const BOUNDARIES = {
  /** Between the documents of `concatenated`. Any root has to declare a namespace. */
  anyRoot: anyOf('(?<comment><!--)', PROLOG, ANY_ROOT, RDF_END, MISREAD),
  /** In lenient mode, where what follows the root is more often a server's HTML. */
  rdfRoot: anyOf(PROLOG, RDF_ROOT, String.raw`<[^\s<>!?/]+\s[^<>]*?rdf-syntax-ns#`),
  /** After the root of an XMP packet. See `isPadding`. */
  xmpRoot: anyOf('(?<comment><!--)', RDF_ROOT, String.raw`<[^\s<>!?/]+\s[^<>]*?adobe:ns:meta/`),
  /** In a broken document, whose inner elements may declare namespaces too. */
  afterRoot: anyOf(PROLOG, RDF_ROOT, RDF_END),
  /** In a document whose prolog is broken, and whose root must not be read without it. */
  afterProlog: anyOf(String.raw`<\?xml\s`, RDF_END),
  /** In a document that cannot be decoded, and whose end therefore cannot be seen. */
  afterUnreadable: anyOf(PROLOG, ANY_ROOT),
  /** After the only document that is to be read. */
  nothing: anyOf('(?!)'),
};

export type Sought = keyof typeof BOUNDARIES;

/** The control characters, but for the tab, the line ends, the form feed, and the Ctrl-Z of DOS. */
const BINARY = String.raw`\0-\x08\x0B\x0E-\x19\x1B-\x1F`;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`;
/** An IRI in angle brackets is no tag. Only a short URN can be mistaken for one. */
const TAG = String.raw`</?(?!urn:)${NAME}(?::${NAME})?(?:\s*/?>|\s[^<>=]*=[^<>]*[<>])|<!\[CDATA\[`;
const COMMENT = `<!--(?:(?!--)[^${BINARY}])*-->|^#[^\\r\\n${BINARY}]*`;
/** The input ends in the middle of a tag or an XML declaration. */
const CUT_TAG = String.raw`<(?!!--)[^<>\r\n]*(?![^])`;
const DAMAGE = new RegExp(
  `(?<comment>${COMMENT})|(?<binary>[${BINARY}])|${TAG}|(?<cutTag>${CUT_TAG})`,
  'gmu',
);

/** How many characters are kept while the end of a tag, a comment or a line is awaited. */
const LONGEST_MARKUP = 2 ** 16;
/** What is kept of a longer line. It may hold a byte order mark or half of `MISREAD`. */
const OVERLAP = 8;
/** As UTF-8, and as windows-1252 reads that. */
const BYTE_ORDER_MARK = /(?:\uFEFF|\xEF\xBB\xBF)$/;

/** `opening` is the document's first markup, and `hasMark` if a byte order mark comes before it. */
export interface DocumentStart {
  kind: 'start';
  index: number;
  opening: string;
  hasMark: boolean;
}

type Boundary =
  | DocumentStart
  /** `index` follows an end tag of `rdf:RDF`, or text that was decoded in the wrong width. */
  | { kind: 'end' | 'unreadable'; index: number }
  /** There is no boundary before `index`. What follows it has to wait for more input. */
  | { kind: 'none'; index: number };

export function findBoundary(text: string, sought: Sought, hasEnded: boolean): Boundary {
  const pattern = BOUNDARIES[sought];
  /** The index after the last whole comment. What a comment holds is no document. */
  let passed = 0;
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); ) {
    const { index, groups } = match;
    if (groups?.end) return { kind: 'end', index: pattern.lastIndex };
    if (groups?.misread) return { kind: 'unreadable', index: pattern.lastIndex };
    const markup = text.slice(index, index + LONGEST_MARKUP);
    const mayGrow = !hasEnded && markup.length < LONGEST_MARKUP;
    if (groups?.comment) {
      const hyphens = markup.indexOf('--', '<!--'.length);
      const next = hyphens < 0 ? undefined : markup[hyphens + 2];
      if (next === undefined && mayGrow) return noneBefore(text, index, passed);
      if (next === '>') pattern.lastIndex = passed = index + hyphens + '-->'.length;
      continue;
    }
    const end = markup.indexOf('>') + 1;
    if (end === 0 && mayGrow) return noneBefore(text, index, passed);
    const hasMark = BYTE_ORDER_MARK.test(text.slice(Math.max(index - 3, 0), index));
    return { kind: 'start', index, opening: markup.slice(0, end || undefined), hasMark };
  }
  if (hasEnded) return { kind: 'none', index: text.length };
  const last = text.lastIndexOf('<');
  const isInTag = last >= 0 && !text.includes('>', last) && text.length - last < LONGEST_MARKUP;
  return noneBefore(text, isInTag ? last : text.length, passed);
}

/** The search goes on at the start of the line of `index`, but not before `earliest`, nor inside "\r\n". */
function noneBefore(text: string, index: number, earliest: number): Boundary {
  const lineStart = text.lastIndexOf('\n', index - 1) + 1;
  const kept = Math.max(index - lineStart < LONGEST_MARKUP ? lineStart : index - OVERLAP, earliest);
  return { kind: 'none', index: text[kept - 1] === '\r' ? kept - 1 : kept };
}

/** The first markup or binary data before the boundary. Plain text and comments are no damage. */
export function findDamage(
  text: string,
  boundary: Boundary,
  hasEnded: boolean,
): { index: number; what: string } | undefined {
  // Without a boundary, a tag that starts before its index may end after it.
  const searched = boundary.kind === 'none' ? text : text.slice(0, boundary.index + 1);
  DAMAGE.lastIndex = 0;
  for (let match; (match = DAMAGE.exec(searched)) && match.index < boundary.index; ) {
    const { comment, binary, cutTag } = match.groups!;
    if (comment || (cutTag && !(hasEnded && boundary.kind === 'none'))) continue;
    return { index: match.index, what: binary ? 'binary data' : 'markup' };
  }
  return undefined;
}

/** Whether the text may stand between two roots of an XMP packet. Any other is the tail of an older one. */
export function isPadding(text: string): boolean {
  return !/[^\s\0]/.test(text.replace(/<\?[^<>]*>|<!--(?:(?!--)[^])*-->/g, ''));
}
