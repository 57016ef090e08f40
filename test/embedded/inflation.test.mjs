import assert from 'node:assert/strict';
import { constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { rdfxml } from '../support/command.mjs';
import { assertReads, assertRefused, block, packet } from '../support/embedded.mjs';
import { bytes, compressedItxt, png } from '../support/images.mjs';
import { compactPdf, metadata, pdf } from '../support/pdf.mjs';

const SVG = `<svg>${block('a')}</svg>`;
const corrupt = (message) => ({ code: 'corrupt-file', message });
const REFUSAL = { code: 'limit-exceeded', message: /limit.*inflatedBytes\./ };

describe('compressed data', () => {
  for (const { name, data, fileOf } of [
    { name: 'gzip', data: gzipSync(SVG), fileOf: (file) => file },
    { name: 'zlib', data: deflateSync(packet('a')), fileOf: (part) => png(compressedItxt(part)) },
  ]) {
    it(`is cut off wherever ${name} data ends too soon`, async () => {
      for (let length = 2; length < data.length; length++) {
        await assertRefused(fileOf(data.subarray(0, length)), corrupt(/is cut off/));
      }
    });

    it(`is damaged if the checksum of ${name} data is wrong`, () => {
      const wrong = data.map((byte, index) => (index === data.length - 4 ? ~byte : byte));
      return assertRefused(fileOf(wrong), corrupt(/is damaged/));
    });
  }

  it('is complete where it just fills a buffer', async () => {
    for (const length of [65_535, 65_536, 65_537, 131_072]) {
      await assertReads(gzipSync(SVG.padEnd(length)), ['a']);
      await assertReads(bytes(gzipSync('<g>'.padEnd(length)), gzipSync(`${SVG}</g>`)), ['a']);
    }
  });

  it('may have several gzip members, the last of which must be whole', async () => {
    const [first, ...rest] = [SVG.slice(0, 50), '', SVG.slice(50)].map((part) => gzipSync(part));
    await assertReads(bytes(first, ...rest), ['a']);
    for (const length of [1, 2, 12]) {
      await assertRefused(bytes(first, rest[1].subarray(0, length)), corrupt(/is cut off/));
    }
  });

  const packed = gzipSync(SVG);
  for (const [what, file, isRead] of [
    ['gzipped twice', gzipSync(packed), true],
    ['in two members', bytes(gzipSync(SVG.slice(0, 9)), gzipSync(SVG.slice(9))), true],
    ['followed by zeros', bytes(packed, Buffer.alloc(512)), true],
    ['followed by a line end', bytes(packed, '\r\n'), true],
    ['followed by another document', bytes(packed, SVG), false],
  ]) {
    it(`is treated alike by the library and the command if it is ${String(what)}`, async () => {
      if (isRead) await assertReads(file, ['a']);
      else await assertRefused(file, corrupt(/other data follows/));
      const { status } = await rdfxml(['convert', '-', '--base=urn:x:'], { input: file });
      assert.equal(status, isRead ? 0 : 1);
    });
  }
});

describe('the limit on inflated bytes', () => {
  const SIZE = 100_000;
  const xmp = bytes(packet('a'), Buffer.alloc(SIZE, ' ')).subarray(0, SIZE);
  const deflated = deflateSync(xmp);
  const upTo = (inflatedBytes) => ({ mode: 'lenient', limits: { inflatedBytes } });

  for (const [name, file] of Object.entries({
    'a gzipped file': gzipSync(xmp),
    'a PNG': png(compressedItxt(deflated)),
    'a PDF': pdf({ 3: metadata(deflated, '/Filter /FlateDecode') }),
  })) {
    it(`holds to the byte in ${name}`, async () => {
      await assertReads(file, ['a'], [], upTo(SIZE));
      await assertRefused(file, REFUSAL, upTo(SIZE - 1));
    });
  }

  it('counts all the chunks of a PNG together', () =>
    assertRefused(
      png(compressedItxt(deflated), compressedItxt(deflated)),
      REFUSAL,
      upTo(1.5 * SIZE),
    ));

  it('holds in an object stream, also while the file is being recovered', async () => {
    const file = compactPdf(packet('a'), { deflate: (data) => deflateSync(bytes(data, xmp)) });
    await assertRefused(file, REFUSAL, upTo(SIZE));
    await assertRefused(bytes(file, 'startxref\n3\n%%EOF\n'), REFUSAL, upTo(SIZE));
  });

  it('holds for the other filters', () => {
    const runs = Buffer.alloc(2000, bytes([129, 32]));
    return assertRefused(
      pdf({ 3: metadata(runs, '/Filter /RunLengthDecode') }),
      REFUSAL,
      upTo(SIZE),
    );
  });

  it('is 128 MiB by default, and holds for data that is compressed twice', () => {
    // After a full flush, deflated data can be repeated, which is quicker than deflating 129 MiB.
    const mebibyte = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
    const twice = deflateSync(bytes([0x78, 0x9c], ...Array(129).fill(mebibyte)));
    const file = pdf({ 3: metadata(twice, '/Filter [/FlateDecode /FlateDecode]') });
    return assertRefused(file, { code: 'limit-exceeded', message: /limit of 134217728/ });
  });

  it('counts the objects that a PDF unpacks to, which take more memory than their text', async () => {
    const data = deflateSync(Buffer.alloc(3e6));
    for (const options of [
      { catalog: `<< /A [${'()'.repeat(2e6)}] >>` },
      { catalog: `<< /A (${'a'.repeat(2e7)}) >>` },
      { xref: { data, layout: '/Size 3000000 /W [1 0 0] /Filter /FlateDecode' } },
    ]) {
      await assertRefused(compactPdf(packet('a'), options), REFUSAL);
    }
  });
});
