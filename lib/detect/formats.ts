// The one table of formats and hosts: what each is called, how it is known, and what reads it.
import { XHTML } from '../common/namespaces';

/**
 * - `feed`: held whole, and read through the RSS dialect.
 * - `xml-host`: streamed, for each `rdf:RDF` in it.
 * - `page`: held whole, and searched as HTML.
 * - `packets`: held whole, and taken apart by its entry in `PACKET_READERS` of embedded/containers.ts.
 *   The row cannot import that reader, or every browser bundle would hold the PDF library.
 * - `scan`: streamed, and searched for the bytes of an XMP packet. The row is all that it needs.
 */
export type Reader = 'feed' | 'xml-host' | 'page' | 'packets' | 'scan';

export interface FormatRow {
  /** What messages call the format. */
  readonly name: string;
  readonly reader?: Reader;
  /** Its first bytes, as `byteString` gives them. */
  readonly signature?: RegExp;
  /** Its first characters, after any byte order mark and white space. */
  readonly opening?: RegExp;
  /** The local names that its root element may have, and how the root's namespace may start. */
  readonly root?: { readonly names: readonly string[]; readonly namespaces: readonly string[] };
  /** For a format that is scanned: the bytes that stand just before the file's own packet. */
  readonly packetMark?: RegExp;
  /** Whether another program has to unpack it before any of its text can be read. */
  readonly isCompressed?: boolean;
  /** What to tell someone who brought this format in place of RDF/XML. */
  readonly advice?: string;
}

export const XMP_META = 'adobe:ns:meta/';

const W3 = 'http://www.w3.org/';

function xmlHost(
  name: string,
  root: string,
  ...namespaces: string[]
): FormatRow & { reader: 'xml-host' } {
  return { name, reader: 'xml-host', root: { names: root.split(' '), namespaces } };
}

function scanned(
  name: string,
  signature: RegExp,
  packetMark: RegExp,
): FormatRow & { reader: 'scan' } {
  return { name, reader: 'scan', signature, packetMark };
}

function compressed(program: string, signature: RegExp): FormatRow {
  const advice = `Unpack it first: ${program} -dc FILE | rdfxml convert -`;
  return { name: `data compressed with ${program}`, signature, advice, isCompressed: true };
}

const UNPACK = 'Unpack it first, or give the name of the file to the rdfxml command.';
const SAVE_AS_RDFXML = 'Save the ontology as RDF/XML.';

/** Where several rows match, the first one wins. */
export const FORMATS = {
  rdfxml: { name: 'RDF/XML' },
  'rss-1.0': { name: 'an RSS 1.0 feed', reader: 'feed' },
  'rss-0.90': { name: 'an RSS 0.90 feed', reader: 'feed' },
  'rss-1.1': { name: 'an RSS 1.1 feed', reader: 'feed' },
  'rss-2.0': { name: 'an RSS 2.0 or 0.9x feed' },
  atom: { name: 'an Atom feed' },
  'owl-xml': { name: 'OWL/XML', advice: SAVE_AS_RDFXML },
  'owl-functional': {
    name: 'OWL functional syntax',
    opening: /^(?:#[^\n]*\n\s*)*(?:Prefix|Namespace|Ontology)\s*\(/,
    advice: SAVE_AS_RDFXML,
  },
  'owl-manchester': {
    name: 'OWL Manchester syntax',
    // Turtle can start with "Prefix: <", which declares the empty prefix.
    opening: /^(?:#[^\n]*\n\s*)*(?:(?:Prefix|Namespace):\s*[^\s<]|Ontology:)/,
    advice: SAVE_AS_RDFXML,
  },
  gzip: { name: 'gzipped data', signature: /^\x1F\x8B/, advice: 'Decompress it first.' },
  xz: compressed('xz', /^\xFD7zXZ\0/),
  bzip2: compressed('bzip2', /^BZh[1-9]/),
  // The second form is a skippable frame, with which pzstd starts its files.
  zstd: compressed('zstd', /^(?:\x28\xB5\x2F\xFD|[\x50-\x5F]\x2A\x4D\x18)/),
  zip: {
    name: 'a zip archive',
    // The last form is a split archive that has fitted into one part.
    signature: /^PK(?:\x03\x04|\x05\x06|(?:\x07\x08|00)PK\x03\x04)/,
    advice: UNPACK,
  },
  tar: {
    name: 'a tar archive',
    // Old tar files and volume labels lack "ustar", but have a time and a checksum in octal digits.
    signature: /^[^]{257}ustar(?:\0|  \0)|^[^]{136}[0-7]{11}[ \0][ 0-7]{6}\0 /,
    advice: UNPACK,
  },
  jpeg: { name: 'a JPEG image', reader: 'packets', signature: /^\xFF\xD8\xFF/ },
  png: { name: 'a PNG image', reader: 'packets', signature: /^\x89PNG/ },
  tiff: { name: 'a TIFF image', reader: 'packets', signature: /^(?:II[*+]\0|MM\0[*+])/ },
  webp: { name: 'a WebP image', reader: 'packets', signature: /^RIFF[^]{4}WEBP/ },
  // The marks are from the XMP Specification Part 3, section 1.
  'iso-media': scanned(
    'an MP4, HEIF or similar file',
    /^\0[^]{3}(?:ftyp|moov|mdat|wide|free|jP {2}|JXL )/,
    /(?:uuid\xBE\x7A\xCF\xCB\x97\xA9\x42\xE8\x9C\x71\x99\x94\x91\xE3\xAF\xAC|XMP_|xml )$/,
  ),
  riff: scanned('a WAV, AVI or similar file', /^(?:RIFF|RF64)[^]{4}(?:WAVE|AVI )/, /_PMX[^]{4}$/),
  mp3: scanned('an MP3 file', /^ID3[\x02-\x04]/, /PRI?V[^]{3,10}XMP\0$/),
  gif: scanned('a GIF image', /^GIF8[79]a/, /XMP DataXMP$/),
  psd: scanned('a Photoshop file', /^8BPS\0/, /8BIM\x04\x24[^]{6,32}$/),
  indesign: scanned(
    'an InDesign file',
    /^\x06\x06\xED\xF5\xD8\x1D/,
    /\xDE\x39\x39\x79\x51\x88\x4B\x6C\x8E\x63\xEE\xF8\xAE\xE0\xDD\x38[^]{20}$/,
  ),
  postscript: { name: 'PostScript', reader: 'scan', signature: /^(?:%!PS|\xC5\xD0\xD3\xC6)/ },
  binary: { name: 'binary data', reader: 'scan' },
  pdf: { name: 'a PDF file', reader: 'packets', opening: /^%PDF-/ },
  json: { name: 'JSON', opening: /^(?:\{|\[\s*[{"\]])/ },
  turtle: {
    name: 'Turtle or N-Triples',
    opening: /^(?:@prefix|@base|@version|prefix\s|base\s|#|_:|<[a-z]+:\/\/|<urn:\w+:)/i,
    advice: 'Use a Turtle parser, or rdfxml convert, which reads Turtle too.',
  },
  html: { name: 'HTML', reader: 'page' },
  xhtml: { ...xmlHost('XHTML', 'html', XHTML), reader: 'page' },
  xmp: xmlHost('XMP', 'xmpmeta xapmeta', XMP_META),
  svg: xmlHost('SVG', 'svg', `${W3}2000/svg`),
  sbml: xmlHost('SBML', 'sbml', 'http://www.sbml.org/sbml/'),
  cellml: xmlHost('CellML', 'model', 'http://www.cellml.org/cellml/'),
  smil: xmlHost(
    'SMIL',
    'smil',
    `${W3}ns/SMIL`,
    `${W3}2001/SMIL20`,
    `${W3}2005/SMIL21`,
    `${W3}TR/REC-smil`,
  ),
  ccxml: xmlHost('CCXML', 'ccxml', `${W3}2002/09/ccxml`),
  pls: xmlHost('PLS', 'lexicon', `${W3}2005/01/pronunciation-lexicon`),
  ssml: xmlHost('SSML', 'speak', `${W3}2001/10/synthesis`),
  mathml: xmlHost('MathML', 'math', `${W3}1998/Math/MathML`),
  inkml: xmlHost('InkML', 'ink', `${W3}2003/InkML`),
  emotionml: xmlHost('EmotionML', 'emotionml', `${W3}2009/10/emotionml`),
  unknown: { name: 'an unknown format' },
} as const satisfies Record<string, FormatRow>;

/** A format that `detect` can name. */
export type Format = keyof typeof FORMATS;

/** The formats that go to one of these readers. */
export type FormatFor<Kind extends Reader> = {
  [Name in Format]: (typeof FORMATS)[Name] extends { reader: Kind } ? Name : never;
}[Format];

const ROWS = Object.entries(FORMATS) as [Format, FormatRow][];

export function rowOf(format: Format): FormatRow {
  return FORMATS[format];
}

/** The first format whose row passes the test. */
export function formatWhere(test: (row: FormatRow) => boolean | undefined): Format | undefined {
  return ROWS.find(([, row]) => test(row))?.[0];
}
