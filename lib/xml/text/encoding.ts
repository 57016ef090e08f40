// Which encoding a document states: XML 1.0, section 4.3.3 and appendix F; RFC 7303, section 3.
import { contentTypeOf } from '../../common/content-type';
import { errorAt, quote, START } from '../../common/problems';
import { startOf } from '../../common/strings';

export interface EncodingOptions {
  encoding?: string | undefined;
  contentType?: string | null | undefined;
}

export const ENCODING_ADVICE = 'Name the right one with the encoding option.';

export function invalidBytesMessage(encoding: string, isFromHeader = false): string {
  const origin = isFromHeader ? ', which the Content-Type header names' : '';
  return `These bytes are not valid in the encoding ${encoding}${origin}. ${ENCODING_ADVICE}`;
}

export type PlatformDecoder = InstanceType<typeof TextDecoder>;

/** Labels that real files have, and the Encoding Standard lacks. */
const OTHER_LABELS = new Map([
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp874', 'windows-874'],
  ['cp949', 'euc-kr'],
  ['cp950', 'big5'],
  ['macroman', 'macintosh'],
]);
/** This decoder never streams, so it has no state, and all documents can share it. */
let utf8Decoder: PlatformDecoder | undefined;

/** Java and Python write ISO8859_1 and latin-1 for the labels iso8859-1 and latin1. */
function standardLabel(label: string): string {
  const respelt = label.replace(/^iso[-_]?8859_/, 'iso-8859-').replace(/^latin[-_]/, 'latin');
  return OTHER_LABELS.get(label) ?? respelt;
}

/** Undefined for an unknown label. */
export function textDecoderFor(written: string): PlatformDecoder | undefined {
  const label = written.trim().toLowerCase();
  const options = { ignoreBOM: true };
  if (label === 'utf-8' || label === 'utf8')
    return (utf8Decoder ??= new TextDecoder(label, options));
  const Decoder = UTF_16.test(label) ? TextDecoder : loadLegacyDecoder();
  try {
    return new Decoder(standardLabel(label), options);
  } catch {
    return undefined;
  }
}

/** Loaded on first use, since its tables are large and most documents are in UTF-8. */
function loadLegacyDecoder(): typeof TextDecoder {
  const { LegacyDecoder } = require('./legacy-decoders');
  return LegacyDecoder;
}

export function isKnownEncoding(label: string): boolean {
  return textDecoderFor(label) !== undefined;
}

/** How far into a document its XML declaration is looked for. */
const HEAD_LENGTH = 4096;

const BYTE_ORDER_MARKS: [RegExp, string][] = [
  [/^\xEF\xBB\xBF/, 'utf-8'],
  [/^(?:\xFF\xFE\0\0|\0\0\xFE\xFF)/, 'utf-32'],
  [/^\xFF\xFE/, 'utf-16le'],
  [/^\xFE\xFF/, 'utf-16be'],
];
const FIRST_CHARACTERS: [RegExp, string][] = [
  [/^(?:<\0\0\0|\0\0\0<)/, 'utf-32'],
  [/^[<\s]\0/, 'utf-16le'],
  [/^\0[<\s]/, 'utf-16be'],
];
const DECLARED = /^\s*<\?xml\s(?:[^>]*?\s)?encoding\s*=\s*["']([^"'>]*)["']/;
const UTF_16 = /^(?:utf-?16|(?:iso-10646-)?ucs-2$|(?:cs)?unicode(?:f[ef]{3})?$)/i;
/** These media types have no charset, though servers add their default charset to every type. */
const TYPE_OF_BYTES = /\b(?:octet-stream|g?zip|g?tar|compressed)\b/;
/** Lenient mode allows comments before the declaration. */
const LEADING_COMMENTS = /^(?:\s*<!--(?:(?!-->)[^])*(?:-->|$))+/;

function firstMatch(table: [RegExp, string][], head: string): string | undefined {
  return table.find(([pattern]) => pattern.test(head))?.[1];
}

/** Some servers put the charset in apostrophes, which HTTP does not count as quotes. */
function charsetOf({ contentType }: EncodingOptions): string | undefined {
  const { type, parameters } = contentTypeOf(contentType);
  const charset = parameters.charset?.match(/[^\s"',]+/)?.[0];
  return TYPE_OF_BYTES.test(type) || charset?.toLowerCase() === 'binary' ? undefined : charset;
}

/** Whether it is the Content-Type header that decides the encoding. */
export function isHeaderLabel(bytes: Uint8Array, options: EncodingOptions): boolean {
  const { encoding } = options;
  return charsetOf(options) !== undefined && outerLabel(bytes, { encoding }) === undefined;
}

/** The label from the option, a byte order mark or the header. These outrank the XML declaration. */
export function outerLabel(bytes: Uint8Array, options: EncodingOptions): string | undefined {
  const head = startOf(bytes, 4);
  const mark = firstMatch(BYTE_ORDER_MARKS, head);
  const label = options.encoding || (mark ?? charsetOf(options));
  // "UTF-16" leaves the byte order to the document.
  if (label?.toLowerCase() !== 'utf-16') return label;
  return mark ?? firstMatch(FIRST_CHARACTERS, head) ?? label;
}

/** The bytes up to the first ">" that does not end a leading comment. */
function headOf(bytes: Uint8Array): string {
  const head = startOf(bytes, Math.min(bytes.indexOf(0x3e) + 1 || Infinity, HEAD_LENGTH));
  return head.includes('<!--') ? startOf(bytes, HEAD_LENGTH).replace(LEADING_COMMENTS, '') : head;
}

/** Whether these first bytes of a document are enough for `xmlLabel` to decide. */
export function holdsLabel(bytes: Uint8Array): boolean {
  if (bytes.length >= HEAD_LENGTH) return true;
  return bytes.length >= 4 && bytes.includes(0x3e) && headOf(bytes).includes('>');
}

/** The label of the encoding of an XML document that starts with `bytes`. */
export function xmlLabel(
  bytes: Uint8Array,
  options: EncodingOptions,
  ignoresDeclaration = false,
): string {
  const label = outerLabel(bytes, options) ?? firstMatch(FIRST_CHARACTERS, startOf(bytes, 4));
  return label ?? (ignoresDeclaration ? 'utf-8' : declaredLabel(headOf(bytes)));
}

/** The label in the XML declaration that `head` starts with, or else UTF-8. */
export function declaredLabel(head: string): string {
  const declared = DECLARED.exec(head)?.[1] ?? 'utf-8';
  if (!UTF_16.test(declared)) return declared;
  const message = `The XML declaration says ${quote(declared)}, but is not itself in that encoding.`;
  throw errorAt(START, 'unknown-encoding', `${message} ${ENCODING_ADVICE}`);
}
