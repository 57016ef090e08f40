import assert from 'node:assert/strict';
import { parse } from 'rdfxml-kit';
import {
  assertReads,
  assertRefused,
  block,
  PACKET_END,
  PACKET_START,
  packet,
  rdf,
  read,
  wrapped,
} from '../support/embedded.mjs';
import { bytes, jpeg, xmpSegment } from '../support/images.mjs';
import { assertGraph, BASE } from '../support/rdf.mjs';

const UNNAMED = rdf('<rdf:Description ex:label="é"/>');
const meta = (content, name = 'xmpmeta') =>
  `<x:${name} xmlns:x="adobe:ns:meta/" x:xmptk="kit">${content}</x:${name}>`;
const utf16 = (text) => Buffer.from(text, 'utf16le');

const SPELLINGS = {
  'both wrappers': wrapped(UNNAMED),
  'the wrappers the other way round': meta(PACKET_START + UNNAMED + PACKET_END),
  'only xpacket': PACKET_START + UNNAMED + PACKET_END,
  'only x:xmpmeta': meta(UNNAMED),
  'x:xapmeta': meta(UNNAMED, 'xapmeta'),
  'another name for the wrapper': meta(UNNAMED, 'xml_doc'),
  'an XML declaration': `<?xml version="1.0" encoding="UTF-8"?>\r\n${wrapped(UNNAMED)}`,
  'an empty begin and single quotes': `<?xpacket begin='' id='x'?>${UNNAMED}<?xpacket end='r'?>`,
  'no trailer': PACKET_START + UNNAMED,
  'NUL padding': `${meta(UNNAMED)}\n\0\0\0`,
  'NUL padding before the trailer': `${PACKET_START}${UNNAMED}\0\0${PACKET_END}`,
  'the rest of an older packet after the trailer': `${wrapped(UNNAMED)}tion></rdf:RDF>${PACKET_END}`,
  'bytes after the trailer that are no text': bytes(wrapped(UNNAMED), [0xff, 0xc0, 1, 0]),
  'a byte order mark': `\uFEFF${wrapped(UNNAMED)}`,
  'UTF-16LE with no mark': utf16(wrapped(UNNAMED)),
  'UTF-16BE with no mark': utf16(wrapped(UNNAMED)).swap16(),
  'UTF-16 with an odd byte of padding': bytes(utf16(wrapped(UNNAMED)), [0]),
  'unqualified about': wrapped(rdf('<rdf:Description about="" ex:label="é"/>')),
};

describe('XMP', () => {
  for (const [name, xmp] of Object.entries(SPELLINGS)) {
    it(`is read with ${name}, as a sidecar and in an image`, async () => {
      for (const [host, input] of [
        ['xmp', bytes(xmp)],
        ['jpeg', jpeg(xmpSegment(xmp))],
      ]) {
        const { blocks, quads } = await read(input, { mode: 'strict' });
        assert.deepEqual(
          blocks.map((each) => each.host),
          [host],
        );
        assertGraph(quads, '<> ex:label "é".');
      }
    });
  }

  it('takes only a top-level description without a name for the file', async () => {
    const nested =
      '<rdf:Description><ex:p><rdf:Description ex:label="a"/></ex:p></rdf:Description>';
    const named = '<rdf:Description rdf:about="uuid:1" ex:label="b"/>';
    const { quads } = await read(wrapped(rdf(nested + named)));
    assertGraph(quads, '<> ex:p [ ex:label "a" ]. <uuid:1> ex:label "b".');
  });

  it('keeps that rule to the packet in an SVG', () => {
    for (const xmp of [wrapped(UNNAMED), PACKET_START + UNNAMED + PACKET_END, meta(UNNAMED)]) {
      const quads = parse(`<svg>${xmp}${UNNAMED}</svg>`, { baseIRI: BASE, embedded: true });
      assertGraph(quads, '<> ex:label "é". [] ex:label "é".');
    }
  });

  it('warns of a second packet in XML or HTML, and reads both', async () => {
    const [a, b] = [meta(block('a')), meta(block('b'))];
    for (const host of [`<svg>${a}${b}</svg>`, `<!DOCTYPE html><!--${a}--><p>${b}`]) {
      await assertReads(host, ['a', 'b'], ['several-packets']);
    }
  });

  it('needs no wrapper in an image', async () => {
    assertGraph((await read(jpeg(xmpSegment(UNNAMED)))).quads, '<> ex:label "é".');
  });

  it('takes room that was only reserved for no block', async () => {
    for (const xmp of ['', '\0\0\0', '  \n', `${PACKET_START}  ${PACKET_END}`, wrapped('')]) {
      await assertReads(jpeg(xmpSegment(xmp)), [], ['no-block']);
    }
  });

  it('names the encoding option for a packet in Latin-1, which then reads it', async () => {
    const image = jpeg(xmpSegment(Buffer.from(meta(block('é')), 'latin1')));
    await assertRefused(image, { code: 'invalid-bytes', message: /the encoding option\./ });
    await assertReads(image, ['é'], [], { encoding: 'latin1' });
  });

  it('does not take the charset of an image for that of its packet', () =>
    assertReads(jpeg(xmpSegment(packet('é'))), ['é'], [], {
      contentType: 'image/jpeg; charset=latin1',
    }));
});
