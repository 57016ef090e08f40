// Finds tags in text that is not well-formed, and judges from its looks what an element may be.
import { isRdfName } from '../../common/rdf-tag';

/** A tag as far as it can be made out, or a comment or CDATA section, whose name is empty. */
export interface RoughTag {
  readonly name: string;
  readonly isEnd: boolean;
  readonly written: string;
  /** The indexes of its "<", and after its last character. */
  readonly index: number;
  readonly end: number;
}

/** A comment, a CDATA section, or any other markup with the text up to the next "<". */
const TOKEN = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([^\s<>/"'=]*)[^<]*/g;
const IN_TAG = /"[^"]*"|'[^']*'|>/g;
const CONTAINER = /^<(?:[^\s<>:]+:)?(?:Description|Seq|Bag|Alt)[\s/>]|^<[^<>]*[\s:]about\s*=/;
const NOT_SPACE = /\S/g;

/** The first tag from `from` on. Undefined if it may go on after `text`, which is not `isAll`. */
export function nextTag(text: string, from: number, isAll: boolean): RoughTag | undefined {
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(text);
  if (match === null) return undefined;
  const { 0: token, 1: slash, 2: name, index } = match;
  // The last start tag waits, since what follows it helps to tell a node from a property.
  const isReady = TOKEN.lastIndex < text.length || ((isAll || slash) && token.includes('>'));
  if (!isReady) return undefined;
  const written = name === undefined ? token : token.slice(0, endOfTag(token));
  return { name: name ?? '', isEnd: slash === '/', written, index, end: index + written.length };
}

/** The index after the first ">" outside quotes or, if a quote is lost, after the first ">". */
function endOfTag(token: string): number {
  IN_TAG.lastIndex = 0;
  for (let match; (match = IN_TAG.exec(token)); ) if (match[0] === '>') return IN_TAG.lastIndex;
  return token.indexOf('>') + 1 || token.length;
}

export type NodeLikeness = 'surely' | 'likely' | 'no';

/**
 * Whether a start tag is that of a node element. Classes have capitals by custom. So have the
 * properties of CIM and XMP, but those hold values.
 */
export function nodeLikeness(tag: RoughTag, text: string): NodeLikeness {
  const { name, written } = tag;
  const isNamed = /(?:^|:)Description$/.test(name) || /[\s:]about\s*=/.test(written);
  if (isNamed || isRdfName(name)) return 'surely';
  const isProperty = /[\s:](?:resource|datatype|parseType|lang)\s*=/.test(written);
  if (isProperty || !/(?:^|:)\p{Lu}[^:]*$/u.test(name)) return 'no';
  const hasId = /[\s:]ID\s*=/.test(written);
  const start = nextNonSpace(text, tag.end);
  const first = text.slice(start, start + 256);
  if (written.endsWith('/>') || first.startsWith('</')) return hasId ? 'surely' : 'no';
  if (!first.startsWith('<') || first.startsWith('<![') || CONTAINER.test(first)) return 'no';
  return hasId ? 'surely' : 'likely';
}

/** `<rdf:Description rdf:about="a"/>` is the usual member of a collection, and no use as a record. */
export function statesNothing({ written }: RoughTag): boolean {
  return /^<(?:[^\s:]+:)?Description\s[^=]*=\s*(?:"[^"]*"|'[^']*')\s*\/>$/.test(written);
}

/** The value of `rdf:parseType`, unless that is "Resource", which holds properties and no nodes. */
export function parseTypeOf({ written }: RoughTag): string | undefined {
  return /[\s:]parseType\s*=\s*["'](?!Resource)([^"']+)/.exec(written)?.[1];
}

export function nextNonSpace(text: string, from: number): number {
  NOT_SPACE.lastIndex = from;
  return NOT_SPACE.exec(text)?.index ?? text.length;
}

export function columnIfFirstOnLine(text: string, index: number): number | undefined {
  let start = index;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return text[start - 1] === '\n' || text[start - 1] === '\r' ? index - start + 1 : undefined;
}
