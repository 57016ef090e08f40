// What a document is, as far as its first bytes or its root element can tell.
import { ATOM, OWL, RDF, XHTML } from './namespaces';
import { byteString } from './strings';
import type { Tag } from './xml/events';

/** Each format, as a message names it. */
export const FORMAT_NAMES = {
  rdfxml: 'RDF/XML',
  'rss-1.0': 'an RSS 1.0 feed',
  'rss-0.90': 'an RSS 0.90 feed',
  'rss-1.1': 'an RSS 1.1 feed',
  'rss-2.0': 'an RSS 2.0 or 0.9x feed',
  atom: 'an Atom feed',
  'owl-xml': 'OWL/XML',
  turtle: 'Turtle or N-Triples',
  json: 'JSON',
  gzip: 'gzipped data',
  html: 'HTML',
  pdf: 'a PDF file',
  jpeg: 'a JPEG image',
  png: 'a PNG image',
  tiff: 'a TIFF image',
  webp: 'a WebP image',
  xmp: 'XMP',
  svg: 'SVG',
  xhtml: 'XHTML',
  sbml: 'SBML',
  cellml: 'CellML',
  smil: 'SMIL',
  ccxml: 'CCXML',
  pls: 'PLS',
  ssml: 'SSML',
  mathml: 'MathML',
  inkml: 'InkML',
  emotionml: 'EmotionML',
  unknown: 'an unknown format',
} as const;

/** A format that `detect` can name. */
export type Format = keyof typeof FORMAT_NAMES;

/** No signature is longer, not counting white space before it. */
export const SIGNATURE_LENGTH = 24;

const BINARY_SIGNATURES: [Format, RegExp][] = [
  ['gzip', /^\x1F\x8B/],
  ['jpeg', /^\xFF\xD8\xFF/],
  ['png', /^\x89PNG/],
  ['tiff', /^(?:II[*+]\0|MM\0[*+])/],
  ['webp', /^RIFF[^]{4}WEBP/],
];
const TEXT_SIGNATURES: [Format, RegExp][] = [
  ['pdf', /^%PDF-/],
  ['json', /^(?:\{|\[\s*[{"\]])/],
  ['turtle', /^(?:@prefix|@base|@version|prefix\s|base\s|#|_:|<[a-z]+:\/\/|<urn:\w+:)/i],
];

/** `head` is the first characters, or the first bytes as `byteString` gives them. */
export function significantPart(head: string): string {
  return head.replace(/^(?:\xEF\xBB\xBF|\uFEFF)?[ \t\r\n]*/, '').slice(0, SIGNATURE_LENGTH);
}

export function formatOfSignature(head: string): Format | undefined {
  const text = significantPart(head);
  const found =
    BINARY_SIGNATURES.find(([, pattern]) => pattern.test(head)) ??
    TEXT_SIGNATURES.find(([, pattern]) => pattern.test(text));
  return found?.[0];
}

export function isGzip(bytes: Uint8Array): boolean {
  return formatOfSignature(byteString(bytes.subarray(0, 2))) === 'gzip';
}

const HTML_MARKUP = /<(?:!doctype\s+html|html|head|body|meta|title|div|p|script)[\s>]/i;
const FEED_ROOT = /<(?:[\w.-]{1,40}:RDF|rss|feed|Channel)[\s>]/;
/** What a pasted snippet may start with, and so may other XML. */
const SNIPPET_ROOT = /^(?:a|b|br|center|font|form|h[1-6]|hr|img|link|span|style|table|ul)$/i;

/** For input that no better rule knows. An HTML page need not have a root, or a namespace. */
export function looksLikeHtml(head: string, root: Tag | undefined): boolean {
  // A feed that breaks before its root has a title too.
  if (root === undefined) return HTML_MARKUP.test(head.split(FEED_ROOT, 1)[0]!);
  const { namespace, qname } = root.name;
  if (/<!doctype\s+html/i.test(head)) return true;
  if (namespace && namespace !== XHTML) return false;
  const showsNoXml = root.declarations.length === 0 && !head.includes('<?xml');
  return HTML_MARKUP.test(`<${qname}>`) || (showsNoXml && SNIPPET_ROOT.test(qname));
}

const W3 = 'http://www.w3.org/';

/** Vocabularies that are known to carry `rdf:RDF`: the root's name, and how its namespace starts. */
const XML_HOSTS: [Format, string, ...string[]][] = [
  ['xmp', 'xmpmeta', 'adobe:ns:meta/'],
  ['xmp', 'xapmeta', 'adobe:ns:meta/'],
  ['svg', 'svg', `${W3}2000/svg`],
  ['xhtml', 'html', XHTML],
  ['sbml', 'sbml', 'http://www.sbml.org/sbml/'],
  ['cellml', 'model', 'http://www.cellml.org/cellml/'],
  ['smil', 'smil', `${W3}ns/SMIL`, `${W3}2001/SMIL20`, `${W3}2005/SMIL21`, `${W3}TR/REC-smil`],
  ['ccxml', 'ccxml', `${W3}2002/09/ccxml`],
  ['pls', 'lexicon', `${W3}2005/01/pronunciation-lexicon`],
  ['ssml', 'speak', `${W3}2001/10/synthesis`],
  ['mathml', 'math', `${W3}1998/Math/MathML`],
  ['inkml', 'ink', `${W3}2003/InkML`],
  ['emotionml', 'emotionml', `${W3}2009/10/emotionml`],
];

const CONTAINERS = ['html', 'xhtml', 'pdf', 'jpeg', 'png', 'tiff', 'webp'] as const;

/** A host from which blocks have to be cut out. */
export type Container = (typeof CONTAINERS)[number];

export function isContainer(format: Format): format is Container {
  return CONTAINERS.includes(format as Container);
}

export const EMBEDDED_HINT =
  'To read rdf:RDF inside other XML, use the embedded option (--embedded).';

export function isXmlHost(format: Format | undefined): boolean {
  return XML_HOSTS.some(([host]) => host === format);
}

function hostOfRoot({ name: { namespace = '', local } }: Tag): Format | undefined {
  const found = XML_HOSTS.find(
    ([, root, ...starts]) =>
      root === local &&
      // Old files leave the namespace to a DTD, which is not read.
      (namespace === '' ? root !== 'model' : starts.some((start) => namespace.startsWith(start))),
  );
  return found?.[0];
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
  if (local === 'Ontology' && (namespace === OWL || namespace === `${W3}2006/12/owl2-xml#`)) {
    const isNamed = attributes.some(({ name }) => name.qname === 'ontologyIRI');
    if (isNamed || prefix === '') return 'owl-xml';
  }
  return hostOfRoot(tag);
}
