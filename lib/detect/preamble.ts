// Text that a server has sent before a feed: an error message, a stray byte order mark, a comment.
import type { Input } from '../common/bytes';
import { type Position, quote, RdfXmlError, START } from '../common/problems';
import { RDF_NAME } from '../common/rdf-tag';
import { firstNonSpace, startOf, trimSpace } from '../common/strings';
import { type EncodingOptions, xmlLabel } from '../xml/text/encoding';
import { positionAfter } from '../xml/text/locator';
import { formatOfSignature } from './signs';

export interface Preamble {
  readonly message: string;
  /** Where the preamble's first visible character stands. */
  readonly position: Position;
  /** Where the feed starts. */
  readonly end: Position;
  /** The input without the preamble. */
  readonly rest: Input;
  /** The encoding of the rest, if an XML declaration was cut off with the preamble. */
  readonly encoding: string | undefined;
}

/** How much of the input is searched for the root: first a little, then more. */
const HEAD_LENGTHS = [512, 16_384, 2 ** 20];
const UTF_8_MARK = '\xEF\xBB\xBF';
const ROOT = new RegExp(`<(?:${RDF_NAME}|(?:[\\w.-]+:)?Channel)[\\s>]`);
/** An XML declaration, what else a prolog may hold, the start of the feed, or any other word. */
const TOKEN = new RegExp(
  [
    '(?<declaration><\\?xml\\s[^>]*>)',
    '(?<misc>[ \\t\\r\\n]+|<!--[^]*?(?:-->|$)|<\\?[^]*?(?:\\?>|$))',
    `(?<start><!DOCTYPE\\s+(?!html|HTML)\\S{4}|${ROOT.source})`,
    '<?[^< \\t\\r\\n]+|<',
  ].join('|'),
  'y',
);
const FIRST_TAG = /^<([\w:.-]+)([^>]*)/;
const NEEDS_NO_END_TAG = /^(?:br|hr|p|img|link|meta)$/i;

interface Found {
  /** Where the feed's own prolog or root starts. */
  cut: number;
  /** Where the last XML declaration starts, or -1. */
  declaration: number;
}

/** Whether the text opens a page or an XML document of its own, so that `rdf:RDF` is inside it. */
function opensHost(text: string, firstJunk: number): boolean {
  if (/<html[\s>]/i.test(text)) return !/<\/html>/i.test(text);
  const [, name, attributes] = FIRST_TAG.exec(text.slice(firstJunk)) ?? [];
  if (name === undefined) return /^<!doctype/i.test(text.slice(firstJunk));
  if (attributes!.includes('xmlns')) return true;
  // No element of a host has an XML declaration in it, but a CDATA section may.
  if (/<\?xml\s/.test(text.slice(firstJunk))) return text.includes('<![CDATA[');
  return !(NEEDS_NO_END_TAG.test(name) || attributes!.endsWith('/') || text.includes(`</${name}>`));
}

/** Undefined if the input has no preamble, and 'unsure' if the head ends before the root. */
function find(head: string, byteOrderMark: string): Found | 'unsure' | undefined {
  const start = head.startsWith(byteOrderMark) ? byteOrderMark.length : 0;
  const found = { cut: start, declaration: -1 };
  const firstVisible = start + firstNonSpace(head.slice(start));
  let firstJunk: number | undefined;
  TOKEN.lastIndex = start;
  for (let match; (match = TOKEN.exec(head)); ) {
    const { 0: token, index: at, groups } = match;
    if (groups!.start) {
      const isHost = firstJunk !== undefined && opensHost(head.slice(0, at), firstJunk);
      return isHost || found.cut === start ? undefined : found;
    }
    if (groups!.declaration) {
      found.declaration = at;
      // White space alone before the declaration is a fault that the XML layer knows.
      if (at > firstVisible) found.cut = at;
    } else if (!groups!.misc) {
      firstJunk ??= at;
      found.cut = at + token.length;
    }
  }
  return 'unsure';
}

/** What stands before an `rdf:RDF` or `Channel` root, if XML does not allow it there. */
export function preambleOf(input: Input, options: EncodingOptions): Preamble | undefined {
  const byteOrderMark = typeof input === 'string' ? '\uFEFF' : UTF_8_MARK;
  for (const length of HEAD_LENGTHS) {
    const head = startOf(input, length);
    const found = ROOT.test(head) ? find(head, byteOrderMark) : 'unsure';
    if (found === undefined || formatOfSignature(head) !== undefined) return undefined;
    if (found !== 'unsure') return cutOff(input, found, options);
    if (input.length <= length) break;
  }
  return undefined;
}

function cutOff(input: Input, { cut, declaration }: Found, options: EncodingOptions): Preamble {
  const isText = typeof input === 'string';
  // A server's message need not be in the feed's encoding. Its text serves only for the warning.
  const written = isText
    ? input.slice(0, cut).replace(/^\uFEFF/, '')
    : new TextDecoder().decode(input.subarray(0, cut));
  const text = written.replace(/\r\n?/g, '\n');
  const junk = text.replace(/^\s*<\?xml\s[^>]*>(?=\s*\S)/, '');
  const shown = trimSpace(junk.replaceAll('\uFEFF', ''));
  const what = shown === '' ? 'A stray byte order mark' : `The text ${quote(shown)}`;
  const offset = text.length - junk.length + Math.max(firstNonSpace(junk), 0);
  const losesLabel = !isText && declaration >= 0 && declaration < cut;
  return {
    message: `${what} stands before the feed.`,
    position: positionAfter(START, text.slice(0, offset)),
    end: positionAfter(START, text),
    rest: isText ? input.slice(cut) : input.subarray(cut),
    encoding: losesLabel ? labelAt(input.subarray(declaration), options) : undefined,
  };
}

/** A label that contradicts the bytes is ignored, so that `detect` has no error to throw. */
function labelAt(declaration: Uint8Array, options: EncodingOptions): string | undefined {
  try {
    return xmlLabel(declaration, options);
  } catch (error) {
    if (error instanceof RdfXmlError) return undefined;
    throw error;
  }
}
