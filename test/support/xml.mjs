import assert from 'node:assert/strict';
import { parse, parseStream, RdfXmlError } from 'rdfxml-kit/parse';
import { BASE, document } from './rdf.mjs';

/** Stands in a test document where a problem is to be reported, and is no part of it. */
export const HERE = '‸';

/** A document with one node, whose properties start on line 3. */
export const node = (properties, prolog = '') =>
  prolog + document(`<rdf:Description rdf:about="urn:s">\n${properties}</rdf:Description>`);

export const inText = (text, prolog) => node(`<ex:p>${text}</ex:p>`, prolog);

export const inAttribute = (value, prolog = '') =>
  prolog + document(`<rdf:Description rdf:about="urn:s" ex:p="${value}"/>`);

export const doctype = (subset) => `<!DOCTYPE rdf:RDF [${subset}]>`;

export const declaration = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;

export const XML_11 = '<?xml version="1.1"?>';

/** One byte for each character, so that any bytes can be written as \x escapes. */
export const bytes = (text) => Buffer.from(text, 'latin1');

/** The value of each quad's object. */
export const values = (input, options) =>
  parse(input, { baseIRI: BASE, ...options }).map(({ object }) => object.value);

/** The document without its `HERE`, and the position of that. */
export function marked(text) {
  assert.ok(text.includes(HERE));
  const lines = text.slice(0, text.indexOf(HERE)).split(/\r\n?|\n/);
  return { input: text.replace(HERE, ''), line: lines.length, column: lines.at(-1).length + 1 };
}

export function assertRefused(text, code, message, options) {
  const { input, line, column } = marked(text);
  assert.throws(() => values(input, options), { name: 'RdfXmlError', code, line, column, message });
}

/** Cuts `input` into chunks of the given lengths, which are used again and again. */
export function cut(input, lengths) {
  const chunks = [];
  for (let start = 0; start < input.length; start += chunks.at(-1).length) {
    chunks.push(input.slice(start, start + lengths[chunks.length % lengths.length]));
  }
  return chunks;
}

/** All that a reader can see. Anything thrown but an `RdfXmlError` is thrown on. */
export async function outcome(chunks, options) {
  const result = { quads: [], warnings: [], error: undefined };
  const onWarning = (warning) => result.warnings.push(warning);
  const labels = new Map();
  const show = (term) => {
    if (term.termType === 'Quad') return [term.subject, term.predicate, term.object].map(show);
    if (term.termType === 'Literal') return [term.value, term.language, term.datatype.value];
    if (term.termType !== 'BlankNode') return term.value;
    if (!labels.has(term.value)) labels.set(term.value, labels.size);
    return labels.get(term.value);
  };
  try {
    for await (const quad of parseStream(chunks, { baseIRI: BASE, ...options, onWarning })) {
      result.quads.push(show(quad));
    }
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    result.error = error.problem;
  }
  return result;
}

/** "é", "€", "日" and "本" in legacy encodings, from the tables of the Encoding Standard. */
const LEGACY = {
  'windows-1252': { é: '\xE9', '€': '\x80' },
  shift_jis: { 日: '\x93\xFA', 本: '\x96\x7B' },
  'euc-jp': { 日: '\xC6\xFC', 本: '\xCB\xDC' },
  'iso-2022-jp': { 日: '\x1B$BF|\x1B(B', 本: '\x1B$BK\\\x1B(B' },
  gb18030: { 日: '\xC8\xD5', 本: '\xB1\xBE', '\uFFFD': '\x84\x31\xA4\x37' },
};

export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', ...Object.keys(LEGACY)];

/** A character that `LEGACY` lacks becomes "?". */
export function encode(text, encoding) {
  if (encoding === 'utf-16be') return encode(text, 'utf-16le').swap16();
  if (!LEGACY[encoding]) return Buffer.from(text, encoding);
  const spelled = text.replace(/[^\0-\x7F]/gu, (char) => LEGACY[encoding][char] ?? '?');
  // ISO-2022-JP forbids one escape sequence straight after another.
  return bytes(spelled.replaceAll('\x1B(B\x1B$B', ''));
}
