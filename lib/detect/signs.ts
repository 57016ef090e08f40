// What a document is, as far as its first bytes or its root element can tell.
import { ATOM, OWL, RDF, XHTML } from '../common/namespaces';
import { RDF_NAME } from '../common/rdf-tag';
import { byteString } from '../common/strings';
import type { Tag } from '../xml/events';
import { type Format, formatWhere, XMP_META } from './formats';

/** No signature is longer, not counting white space and comment lines before it. */
export const SIGNATURE_LENGTH = 24;

const LEADING_SPACE = /^(?:\xEF\xBB\xBF|\uFEFF)?[ \t\r\n]*/;

/** `head` is the first characters, or the first bytes as `byteString` gives them. */
export function significantPart(head: string): string {
  return head.replace(LEADING_SPACE, '').slice(0, SIGNATURE_LENGTH);
}

/** A byte order mark of UTF-16 or UTF-32, or ASCII markup in one of those encodings. */
const WIDE_TEXT = /^(?:\xFF\xFE|(?:\0\0)?\xFE\xFF|\0{0,3}[\s<](\0|\0\0\0)(?:[\s!-~]\1){2})/;
const MARKUP = /<(?:\?xml|\?xpacket|!--|!doctype|[a-z][\w:.-]*[\s/>])/i;
/** The "binary data bytes" of the MIME Sniffing Standard. */
const BINARY_BYTES = /[\0-\x08\x0B\x0E-\x1A\x1C-\x1F]/g;
/** Text can have a few binary bytes by accident. */
const FEWEST_BINARY_BYTES = 4;

/** Only what precedes the first markup counts, so damaged or padded XML is never binary. */
function looksBinary(head: string): boolean {
  if (WIDE_TEXT.test(head) || head.includes('%PDF-')) return false;
  const [lead] = head.split(MARKUP, 1) as [string];
  if ((lead.match(BINARY_BYTES)?.length ?? 0) < FEWEST_BINARY_BYTES) return false;
  // Padding before a document is the XML reader's to repair, unless the document is a packet.
  return /[^\0\s]/.test(lead) || /^(?:$|<\?xpacket|<x:)/.test(head.slice(lead.length));
}

export function formatOfSignature(head: string): Format | undefined {
  const text = head.replace(LEADING_SPACE, '');
  return (
    formatWhere(({ signature }) => signature?.test(head)) ??
    (looksBinary(head) ? 'binary' : formatWhere(({ opening }) => opening?.test(text)))
  );
}

export function isGzip(bytes: Uint8Array): boolean {
  return formatOfSignature(byteString(bytes.subarray(0, 2))) === 'gzip';
}

const HTML_MARKUP = /<(?:!doctype\s+html|html|head|body|meta|title|div|p|script)[\s>]/i;
const FEED_ROOT = new RegExp(`<(?:${RDF_NAME}|rss|feed|Channel)[\\s>]`);
/** Elements that a pasted piece of HTML may start with. Other XML may have such a root too. */
const SNIPPET_ROOT = /^(?:a|b|br|center|font|form|h[1-6]|hr|img|link|span|style|table|ul)$/i;

/** The last resort, when no other rule has named the format. An HTML page need not have a root, or a namespace. */
export function looksLikeHtml(head: string, root: Tag | undefined): boolean {
  // A feed that breaks before its root has a title too.
  if (root === undefined) return HTML_MARKUP.test(head.split(FEED_ROOT, 1)[0]!);
  const { namespace, qname } = root.name;
  if (/<!doctype\s+html/i.test(head)) return true;
  if (namespace && namespace !== XHTML) return false;
  const showsNoXml = root.declarations.length === 0 && !head.includes('<?xml');
  return HTML_MARKUP.test(`<${qname}>`) || (showsNoXml && SNIPPET_ROOT.test(qname));
}

/** The processing instruction that opens an XMP packet. */
export function isPacketStart(target: string, body: string): boolean {
  return target === 'xpacket' && body.startsWith('begin');
}

function hostOfRoot({ name: { namespace = '', local } }: Tag): Format | undefined {
  // Exporters give the wrapper other names too.
  if (namespace === XMP_META) return 'xmp';
  return formatWhere(
    ({ root }) =>
      root?.names.includes(local) &&
      // Old files leave the namespace to a DTD, which is not read.
      (namespace === ''
        ? local !== 'model'
        : root.namespaces.some((start) => namespace.startsWith(start))),
  );
}

/** The format that a root element gives away, unless it is or may be RDF/XML. */
export function formatOfRoot(tag: Tag): Format | undefined {
  const { namespace, local, prefix, qname } = tag.name;
  const { attributes } = tag;
  if (attributes.some(({ name }) => name.namespace === RDF)) return undefined;
  if (local === 'rss') return 'rss-2.0';
  if (namespace === ATOM || namespace === 'http://purl.org/atom/ns#') return 'atom';
  if (!namespace && local === 'feed') return 'atom';
  if (namespace !== XHTML && /^html$/i.test(qname)) return 'html';
  if (
    local === 'Ontology' &&
    (namespace === OWL || namespace === 'http://www.w3.org/2006/12/owl2-xml#')
  ) {
    const isNamed = attributes.some(({ name }) => name.qname === 'ontologyIRI');
    if (isNamed || prefix === '') return 'owl-xml';
  }
  return hostOfRoot(tag);
}
