// Builders of blocks and XMP packets, and assertions on what `extract` makes of a host.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { RdfXmlError } from 'rdfxml-kit';
import { extract } from 'rdfxml-kit/embedded';
import { BASE, EX, fixture, RDF } from './rdf.mjs';

export const NAMESPACES = `xmlns:rdf="${RDF}" xmlns:ex="${EX}"`;
export const PACKET_START = '<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>';
export const PACKET_END = '<?xpacket end="w"?>';

/** An `rdf:RDF` on one line. */
export const rdf = (body, attributes = NAMESPACES) => `<rdf:RDF ${attributes}>${body}</rdf:RDF>`;

/** A block that gives the file one label. */
export const block = (label, attributes = NAMESPACES) =>
  rdf(`<rdf:Description rdf:about="" ex:label="${label}"/>`, attributes);

/** Well-formed, but no mode can read it as RDF/XML. */
export const BROKEN = rdf('<rdf:Description rdf:about="" ex:label="lost"/><rdf:li/>');

/** An XMP packet with both wrappers. Its content starts on line 3. */
export const wrapped = (content) =>
  `${PACKET_START}\n<x:xmpmeta xmlns:x="adobe:ns:meta/">\n${content}\n</x:xmpmeta>\n${' '.repeat(40)}${PACKET_END}`;

export const packet = (label) => wrapped(block(label));

export const embeddedFixture = (name) => readFileSync(fixture(`embedded/${name}`));

/** `labels` has the object of each quad, and `codes` the code of each warning. */
export async function read(input, options) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const blocks = await extract(input, { baseIRI: BASE, onWarning, ...options });
  const quads = blocks.flatMap((each) => each.quads);
  const labels = quads.map(({ object }) => object.value);
  return { blocks, quads, labels, warnings, codes: warnings.map(({ code }) => code) };
}

/** The input gives exactly these labels and warnings, in this order. */
export async function assertReads(input, labels, codes = [], options) {
  const result = await read(input, options);
  assert.deepEqual({ labels: result.labels, codes: result.codes }, { labels, codes });
}

/** The input is refused with an `RdfXmlError` that has the fields of `expected`. */
export async function assertRefused(input, expected, options) {
  const reading = read(input, options);
  await assert.rejects(reading, RdfXmlError);
  await assert.rejects(reading, expected);
}
