import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import {
  assertReads,
  assertRefused,
  BROKEN,
  embeddedFixture,
  packet,
  read,
  wrapped,
} from '../support/embedded.mjs';
import { bytes } from '../support/images.mjs';
import { CATALOG, compactPdf, metadata, pdf, withObjects } from '../support/pdf.mjs';
import { MODES } from '../support/rdf.mjs';

const XMP = packet('é');
const PLAIN = pdf({ 3: metadata(XMP) });
const FLATE = '/Filter /FlateDecode';
/** The packet as one row of a PNG predictor, which starts with the row's method. */
const ONE_ROW = bytes([0], XMP);
const NO_METADATA = '<< /Type /Catalog /Pages 2 0 R >>';
const replaced = (file, pattern, text) =>
  Buffer.from(file.toString('latin1').replace(pattern, text), 'latin1');
const misindexed = (file) => replaced(file, /\d+(?=\s+%%EOF\s*$)/, '3');

describe('PDF', () => {
  const hex = `${deflateSync(XMP).toString('hex')}>`;
  for (const [name, file] of Object.entries({
    'a plain stream': PLAIN,
    'a compressed stream': pdf({ 3: metadata(deflateSync(XMP), FLATE) }),
    'compressed data without its checksum': pdf({
      3: metadata(deflateSync(XMP).subarray(0, -4), FLATE),
    }),
    'two filters': pdf({ 3: metadata(hex, '/Filter [/ASCIIHexDecode /FlateDecode]') }),
    'a filter given by reference': pdf({
      3: metadata(deflateSync(XMP), '/Filter 4 0 R'),
      4: '/FlateDecode',
    }),
    'references in a list of filters': pdf({
      3: metadata(hex, '/Filter [4 0 R 5 0 R] /DecodeParms [null 9 0 R]'),
      4: '/ASCIIHexDecode',
      5: '/FlateDecode',
    }),
    'references among the parameters of a filter': pdf({
      3: metadata(deflateSync(ONE_ROW), '/Filter [/FlateDecode] /DecodeParms [4 0 R]'),
      4: '<< /Predictor 5 0 R /Columns 6 0 R >>',
      5: '12',
      6: String(ONE_ROW.length - 1),
    }),
    'its catalog in an object stream': compactPdf(XMP),
    'an object stream whose filter is a reference': withObjects(
      compactPdf(XMP, { filter: '6 0 R' }),
      { 6: '/FlateDecode' },
    ),
    'an update of the stream': withObjects(pdf({ 3: metadata(packet('old')) }), {
      3: metadata(XMP),
    }),
    'an update of the catalog': withObjects(pdf({ 3: metadata(packet('old')) }), {
      1: CATALOG.replace('3', '4'),
      4: metadata(XMP),
    }),
    'packets of other objects': pdf({ 3: metadata(XMP), 4: metadata(packet('image')) }),
    'damaged pages': pdf({ 2: '<< /Kids [ >>', 3: metadata(XMP) }),
    'stray output before its header': bytes('Notice: no such index\n', PLAIN),
    'stray output after its end': bytes(PLAIN, '<p>Page made in 2 s</p>'.repeat(100)),
  })) {
    it(`reads the current packet of a file with ${name}`, () =>
      assertReads(file, ['é'], [], { mode: 'strict' }));
  }

  it('reads a stream whose checksum is wrong, with a warning', async () => {
    // Long enough to fill several of the inflater's buffers.
    const row = bytes([0], Buffer.alloc(200_000, ' '), XMP);
    const predictor = `${FLATE} /DecodeParms << /Predictor 12 /Columns ${row.length - 1} >>`;
    for (const [data, entries] of [
      [XMP, FLATE],
      [row, predictor],
    ]) {
      const file = pdf({ 3: metadata(bytes(deflateSync(data).subarray(0, -4), 'sum?'), entries) });
      await assertReads(file, ['é'], ['damaged-pdf']);
      await assertRefused(file, { code: 'damaged-pdf', message: /checksum/ }, { mode: 'strict' });
    }
  });

  it('gives the host, and the place in the packet', async () => {
    const [{ quads: _, ...place }] = (await read(PLAIN)).blocks;
    assert.deepEqual(place, { host: 'pdf', path: '/x:xmpmeta/rdf:RDF', line: 3, column: 1 });
  });

  it('finds no block if the catalog names none, or one that has been removed', async () => {
    for (const file of [pdf({ 1: NO_METADATA }), withObjects(PLAIN, { 1: NO_METADATA }), pdf({})]) {
      await assertReads(file, [], ['no-block']);
    }
  });

  it('reads files at the same time, and leaves the library and the console as they were', async () => {
    const { PdfDict, PdfStream } = await import('@libpdf/core');
    // Only the methods: Node fills in other members of the console when they are first used.
    const state = () =>
      [PdfDict.prototype, PdfStream.prototype, console].flatMap((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, { value }]) =>
          typeof value === 'function' ? [[name, value]] : [],
        ),
      );
    const before = state();
    await Promise.all([
      assertReads(compactPdf(packet('a')), ['a']),
      assertRefused(bytes('%PDF-1.7\n%%EOF'), { code: 'corrupt-file' }),
      assertReads(compactPdf(packet('b')), ['b']),
    ]);
    assert.deepEqual(state(), before);
  });
});

describe('encrypted PDF', () => {
  for (const name of ['pdf-locked-rc4.pdf', 'pdf-locked-object-streams.pdf']) {
    const file = embeddedFixture(name);

    it(`opens ${name} with the password of its user or its owner`, async () => {
      for (const password of ['example', 'keeper']) {
        await assertReads(file, ['Tide tables'], [], { password });
      }
    });

    it(`refuses ${name} without its password, in every mode`, async () => {
      const code = 'password-required';
      for (const mode of MODES) {
        await assertRefused(file, { code, message: /is locked.*password option\./ }, { mode });
        await assertRefused(
          file,
          { code, message: /does not open this PDF file.$/ },
          { mode, password: 'no' },
        );
      }
    });
  }

  it('opens AES-256 with its password', async () => {
    const { blocks, codes } = await read(embeddedFixture('pdf-needs-password.pdf'), {
      password: 'example',
    });
    assert.deepEqual([blocks.map(({ quads }) => quads.length), codes], [[1], []]);
  });

  it('says where a password that is not ASCII can work', () =>
    assertRefused(
      embeddedFixture('pdf-locked-rc4.pdf'),
      { message: /AES-256/ },
      { password: 'é' },
    ));

  it('opens a file that has only an owner password, whatever password is given', async () => {
    const file = embeddedFixture('pdf-owner-password-linearized.pdf');
    for (const password of [undefined, '', 'keeper', 'for another file']) {
      await assertReads(file, ['Tide tables'], [], { password });
    }
  });

  it('does not take the cipher text of a damaged file for a packet', async () => {
    for (const name of ['pdf-locked-rc4.pdf', 'pdf-owner-password-linearized.pdf']) {
      await assertRefused(
        misindexed(embeddedFixture(name)),
        { code: 'corrupt-file' },
        { mode: 'lenient' },
      );
    }
  });
});

describe('bad PDF', () => {
  it('refuses a file that is cut off anywhere', async () => {
    for (let length = 5; length < PLAIN.length - 1; length++) {
      await assertRefused(PLAIN.subarray(0, length), { code: 'cut-off-file', message: /PDF/ });
    }
  });

  it('does not give the old packet of a file that is cut off in its update', () => {
    const file = withObjects(PLAIN, { 3: metadata(packet('new')) });
    return assertRefused(file.subarray(0, PLAIN.length + 100), { code: 'cut-off-file' });
  });

  it('refuses a linearized file that is cut off after its first part', () => {
    const file = embeddedFixture('pdf-linearized.pdf');
    return assertRefused(file.subarray(0, file.indexOf('%%EOF') + 6), { code: 'corrupt-file' });
  });

  it('reads a packet before the cut in lenient mode', () =>
    assertReads(PLAIN.subarray(0, PLAIN.indexOf('xref')), ['é'], ['cut-off-file', 'damaged-pdf'], {
      mode: 'lenient',
    }));

  it('recovers from a wrong offset with a warning, except in strict mode', async () => {
    await assertReads(misindexed(PLAIN), ['é'], ['damaged-pdf']);
    await assertRefused(misindexed(PLAIN), { code: 'damaged-pdf' }, { mode: 'strict' });
  });

  it('places a broken block in its object', async () => {
    const file = pdf({ 3: metadata(wrapped(BROKEN)) });
    await assertRefused(file, { code: 'forbidden-name', line: 3, message: /in object 3/ });
    await assertReads(file, [], ['broken-block'], { mode: 'lenient' });
  });

  for (const [name, file] of Object.entries({
    'damage and no packet': misindexed(pdf({ 1: NO_METADATA })),
    'damaged compressed data': pdf({ 3: metadata('not deflated', FLATE) }),
    'a filter for pictures': pdf({ 3: metadata(XMP, '/Filter /DCTDecode') }),
    'metadata that is no stream': pdf({ 3: '7' }),
    'another object in the place of its catalog': pdf({ 1: '<< /Type /Font >>', 3: metadata(XMP) }),
    'rows of no length': pdf({
      3: metadata(deflateSync(XMP), `${FLATE} /DecodeParms << /Predictor 2 /Columns 0 >>`),
    }),
    'endless cross-references of no length': compactPdf(XMP, {
      catalog: NO_METADATA,
      xref: { layout: '/Size 9999999999 /W [0 0 0]' },
    }),
  })) {
    it(`refuses a file with ${name}`, () =>
      assertRefused(file, { code: 'corrupt-file', message: /PDF/ }, { mode: 'lenient' }));
  }
});
