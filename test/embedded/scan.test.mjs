import assert from 'node:assert/strict';
import { detect } from 'rdfxml-kit';
import { rdfxml } from '../support/command.mjs';
import {
  assertReads,
  assertRefused,
  BROKEN,
  block,
  PACKET_END,
  PACKET_START,
  packet,
  rdf,
  read,
  wrapped,
} from '../support/embedded.mjs';
import {
  box,
  bytes,
  FILE_TYPE,
  heif,
  jpeg,
  riffChunk,
  unsigned,
  xmpBox,
  xmpSegment,
} from '../support/images.mjs';

const LABEL = 'é 干潮';
const OWN = packet(LABEL);
const OTHER = packet('other');
const PLACED = jpeg(xmpSegment(OTHER));
const NOISE = bytes([7, 0, 200, 1, 2, 0x3c, 0, 3, 250, 0x3c, 0x3f, 4]);
const STRICT = { mode: 'strict' };
const NO_OWN = { code: 'no-packet', message: /stale or describes a part/ };
const binary = (...parts) => bytes('DATA', NOISE, ...parts.flatMap((part) => [part, NOISE]));
const meta = (content) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">${content}</x:xmpmeta>`;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const sized = (data) => bytes(unsigned(bytes(data).length, 4), data);
const psd = (resources, layers) =>
  bytes('8BPS', [0, 1], Buffer.alloc(20), sized('rgb'), sized(resources), sized(layers));
const resource = (xmp) => bytes('8BIM', [4, 0x24, 0, 0], sized(xmp));
const postscript = (hint, ...packets) =>
  `%!PS-Adobe-3.0\r%ADO_ContainsXMP: ${hint}\r%%EndComments\r${packets.join('\rshowpage\r')}`;

describe('the scan of a binary file', () => {
  for (const [name, xmp] of Object.entries({
    'both wrappers': OWN,
    'only xpacket': PACKET_START + block(LABEL) + PACKET_END,
    'only x:xmpmeta': meta(block(LABEL)),
    'the wrappers the other way round': meta(PACKET_START + block(LABEL) + PACKET_END),
    'no trailer': PACKET_START + meta(block(LABEL)),
    'UTF-16LE': utf16(OWN),
    'UTF-16LE after a zero byte': bytes([0], utf16(OWN)),
    'UTF-16BE': utf16(OWN).swap16(),
    'a header before it that is only a string': bytes(PACKET_START, [0], OWN),
    'a copy of itself': bytes(OWN, OWN),
  })) {
    it(`finds a packet with ${name}`, () => assertReads(binary(xmp), [LABEL], [], STRICT));
  }

  it('finds a packet wherever the pieces of the search cut it', async () => {
    for (let offset = 2 ** 14 - 2 * OWN.length; offset < 2 ** 14 + 80; offset += 3) {
      const gap = box('wide', Buffer.alloc(offset - 48));
      await assertReads(bytes(FILE_TYPE, gap, xmpBox(OWN), box('mdat', PLACED)), [LABEL]);
      await assertReads(bytes(Buffer.alloc(offset, 1), utf16(OWN).swap16()), [LABEL]);
    }
  });

  it('finds a packet in UTF-16 wherever they cut a trailer with a further attribute', async () => {
    const xmp = utf16(`${PACKET_START}${block('own')}<?xpacket end="w" writer="a camera"?>`);
    for (let end = 2 ** 14; end < 2 ** 14 + 300; end += 7) {
      const before = Buffer.alloc(end - xmp.length, 1);
      await assertReads(bytes(before, xmp, Buffer.alloc(500, 1)), ['own']);
    }
  });

  it('gives the host, and places a fault in its packet', async () => {
    assert.equal((await read(binary(OWN))).blocks[0].host, 'binary');
    const fault = { code: 'forbidden-name', line: 3, message: /packet at byte 16:/ };
    await assertRefused(binary(wrapped(BROKEN)), fault);
  });

  for (const [name, file, code, message] of [
    ['no packet', binary('<p >', '<html>'), 'no-packet', /binary data in which no XMP/],
    ['only zeros', Buffer.alloc(5000), 'no-packet', /binary data/],
    ['no packet, by its name', bytes(FILE_TYPE, box('mdat')), 'no-packet', /MP4, HEIF/],
    ['a packet that is cut off', binary(OWN.slice(0, 200)), 'corrupt-file', /16 has no end/],
    [
      'its own packet cut off after a stale one',
      bytes(FILE_TYPE, box('mdat', OTHER), xmpBox(OWN).subarray(0, 200)),
      'corrupt-file',
      /has no end/,
    ],
    ['its bytes decoded as text', binary(OWN).toString(), 'corrupt-file', /Pass its bytes/],
  ]) {
    it(`refuses a file with ${String(name)}`, () =>
      assertRefused(file, { code, message }, { mode: 'lenient' }));
  }

  it('holds a packet to the limit on values', async () => {
    const file = binary(wrapped(block('a') + ' '.repeat(50_000)));
    await assertReads(file, ['a'], [], { limits: { valueLength: 51_000 } });
    await assertRefused(file, { code: 'limit-exceeded' }, { limits: { valueLength: 50_000 } });
  });
});

describe('several packets', () => {
  const large = (type, data) => bytes(unsigned(1, 4), type, unsigned(data.length + 16, 8), data);
  const userData = (xmp) => box('udta', box('XMP_', xmp));
  const track = box('trak', userData(OTHER));
  const eps = postscript('MainLast', OTHER, OWN, '');
  const pictures = [
    [meta(block('gain map')), 2],
    [meta(block(LABEL)), 1],
    [meta(block('depth')), 3],
  ];

  for (const [name, file] of Object.entries({
    'iso-media, by its uuid box': bytes(FILE_TYPE, xmpBox(OWN), box('mdat', PLACED)),
    'iso-media, by its XMP_ box': bytes(
      FILE_TYPE,
      box('moov', box('udta', box('XMP_', OWN))),
      OTHER,
    ),
    'iso-media, before that of a track': bytes(FILE_TYPE, box('moov', userData(OWN), track)),
    'iso-media, beside that of a track': bytes(FILE_TYPE, xmpBox(OWN), large('moov', track)),
    'iso-media, after a byte order mark': bytes(FILE_TYPE, xmpBox(`\uFEFF${OWN}`), OTHER),
    'iso-media, after an XML declaration': bytes(
      FILE_TYPE,
      xmpBox(`\uFEFF<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n${OWN}`),
      OTHER,
    ),
    'iso-media, in a uuid box of 64-bit size': bytes(
      FILE_TYPE,
      large('uuid', xmpBox(OWN).subarray(8)),
      OTHER,
    ),
    'iso-media, in an XMP_ box of 64-bit size': bytes(
      FILE_TYPE,
      box('moov', box('udta', large('XMP_', bytes(OWN)))),
      OTHER,
    ),
    'iso-media, outside its free boxes': bytes(
      FILE_TYPE,
      large('mdat', NOISE),
      xmpBox(OWN),
      box('free', xmpBox(OTHER)),
    ),
    'iso-media, with a box of absurd size': bytes(
      FILE_TYPE,
      [0, 0, 0, 1],
      'mdat',
      'infinite',
      xmpBox(OWN),
      OTHER,
    ),
    'iso-media, by its primary image': heif(pictures),
    'iso-media, by items of version 1': heif(pictures, { version: 1 }),
    'iso-media, by items of version 2 after the data': heif(pictures, {
      version: 2,
      metaLast: true,
    }),
    'iso-media, among a thousand': bytes(FILE_TYPE, xmpBox(OWN), box('mdat', OTHER.repeat(1000))),
    'riff, by its chunk': riffChunk(
      'RIFF',
      bytes('WAVE', riffChunk('_PMX', OWN), riffChunk('JUNK', OTHER)),
    ),
    'mp3, beside a cover': bytes(
      'ID3',
      [3, 0, 0],
      'PRIV',
      [0, 0, 2, 0, 0, 0],
      'XMP\0',
      OWN,
      PLACED,
    ),
    'gif, by its extension': bytes('GIF89a', NOISE, 'XMP DataXMP', OWN, NOISE, OTHER),
    'psd, beside a placed file': psd(resource(OWN), psd(resource(OTHER), '')),
    'indesign, by its object': bytes(
      Buffer.from('0606edf5d81d46e5de39397951884b6c8e63eef8aee0dd38', 'hex'),
      Buffer.alloc(20),
      OWN,
      OTHER,
    ),
    'postscript, as the first': postscript('MainFirst', OWN, OTHER.repeat(20)),
    'postscript, as the last': postscript('MainLast', OTHER.repeat(20), OWN),
    'postscript, after a binary header': bytes(
      [0xc5, 0xd0, 0xd3, 0xc6, 70, 0, 1, 0],
      Buffer.alloc(65_598),
      postscript('MainFirst', OWN, OTHER),
    ),
    'postscript, in a file that ends early': eps,
  })) {
    it(`leave no doubt in ${name}`, async () => {
      const { blocks, labels, codes } = await read(bytes(file), STRICT);
      assert.deepEqual([blocks[0].host, labels, codes], [name.split(',')[0], [LABEL], []]);
    });
  }

  it('are told apart by boxes that the command reads in several chunks', async () => {
    const file = heif([...pictures, [Buffer.alloc(200_000), 4]], { metaLast: true });
    const input = bytes(file, box('wide', Buffer.alloc(200_000)), box('free', xmpBox(OTHER)));
    const { stdout, stderr } = await rdfxml(['xmp', '-'], { input });
    assert.deepEqual([JSON.parse(stdout), stderr], [{ 'ex:label': LABEL }, '']);
  });

  it('are not passed off as the file’s own if its container says that they are not', async () => {
    for (const file of [
      bytes(FILE_TYPE, box('free', OTHER)),
      heif([[OTHER, 2]]),
      psd('', PLACED),
      bytes(postscript('NoMain', OTHER)),
    ]) {
      await assertRefused(file, NO_OWN);
    }
  });

  it('give the latest, or else the last, with a warning, if nothing decides', async () => {
    const dated = (date) =>
      wrapped(
        rdf(`<rdf:Description xmlns:m="http://ns.adobe.com/xap/1.0/" m:MetadataDate="${date}"/>`),
      );
    const [early, late] = ['2024-03-05T11:00:00+02:00', '2024-03-05T10:00:00'];
    await assertReads(binary(dated(late), dated(early), OTHER), [late], ['several-packets']);
    const { labels, warnings } = await read(binary(OTHER, OWN));
    assert.deepEqual(labels, [LABEL]);
    assert.match(warnings[0].message, /at byte \d+ was read.* has 2 packets.* at byte 16\b/);
  });

  it('leave doubt if one XMP box holds two', () =>
    assertReads(bytes(FILE_TYPE, xmpBox(OWN + OTHER)), [LABEL], ['several-packets']));

  it('give that of a track, with a warning, if the movie has none', () =>
    assertReads(bytes(FILE_TYPE, box('moov', track)), ['other'], ['several-packets']));

  it('leave doubt in PostScript whose only hint is that of a placed file', () => {
    const file = `%!PS\n%%EndComments\n${postscript('MainFirst', OTHER, OWN)}`;
    return assertReads(bytes(file), [LABEL], ['several-packets']);
  });

  it('are suspected when the only packet is not in the place that the format has for it', () =>
    assertReads(bytes('ID3', [3, 0, 0], 'APIC', PLACED), ['other'], ['several-packets']));
});

describe('what counts as binary', () => {
  const document = block('a');
  for (const [format, name, input] of [
    ['binary', 'data that starts like Turtle', bytes('#', NOISE)],
    ['binary', 'data that starts like JSON', bytes('{', NOISE)],
    ['binary', 'zeros before a packet', bytes(Buffer.alloc(100), OWN)],
    ['rdfxml', 'UTF-16', utf16(`\n\n  ${document}`)],
    ['rdfxml', 'big-endian UTF-16', utf16(`\uFEFF${document}`).swap16()],
    ['rdfxml', 'XML with padding', bytes(document, Buffer.alloc(2000))],
    ['rdfxml', 'XML with control characters', block('\x01\x02\x03\x04\x05\0\0')],
    [
      'turtle',
      'Turtle with control characters',
      '<http://example.org/s> <urn:p> "\0\x01\x02\x03" .',
    ],
    ['pdf', 'a PDF after a binary header', bytes(NOISE, '%PDF-1.4\n')],
    [
      'tar',
      'a tar archive',
      bytes('a.rdf', Buffer.alloc(252), 'ustar\x0000', Buffer.alloc(247), document),
    ],
  ]) {
    it(`takes ${String(name)} for ${String(format)}`, () =>
      assert.equal(detect(input).format, format));
  }
});
