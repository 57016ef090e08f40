import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import {
  assertReads,
  assertRefused,
  BROKEN,
  block,
  packet,
  rdf,
  read,
  wrapped,
} from '../support/embedded.mjs';
import {
  bytes,
  chunk,
  compressedItxt,
  extendedSegments,
  itxt,
  jpeg,
  png,
  rawProfile,
  riffChunk,
  SCAN,
  segment,
  tiff,
  webp,
  XMP_KEYWORD,
  xmpSegment,
} from '../support/images.mjs';

const XMP = packet('é');
const LENIENT = { mode: 'lenient' };
const RAW = 'Raw profile type xmp\0';
const APP1 = 'Raw profile type APP1\0';
const LATIN_1 = Buffer.from(XMP.replace('\uFEFF', ''), 'latin1');
const exif = (data) => bytes('Exif\0\0', data);

function altered(input, offset, ...values) {
  const copy = bytes(input);
  copy.set(values, offset);
  return copy;
}

describe('images', () => {
  for (const [name, image] of Object.entries({
    'jpeg, after Exif': jpeg(segment(0xe1, 'Exif\0\0'), xmpSegment(XMP)),
    'jpeg, after fill bytes': jpeg([0xff, 0xff], xmpSegment(XMP)),
    'jpeg, between scans': jpeg(SCAN, xmpSegment(XMP)),
    "jpeg, and not its thumbnail's": jpeg(
      segment(0xed, jpeg(xmpSegment(packet('no')))),
      xmpSegment(XMP),
    ),
    "jpeg, and not an appended image's": bytes(
      jpeg(xmpSegment(XMP)),
      jpeg(xmpSegment(packet('no'))),
    ),
    'jpeg, in its Exif data': jpeg(segment(0xe1, exif(tiff(XMP, { littleEndian: true })))),
    'png, in Latin-1 in tEXt': png(chunk('tEXt', XMP_KEYWORD, LATIN_1)),
    'png, in Latin-1 in zTXt': png(chunk('zTXt', XMP_KEYWORD, [0], deflateSync(LATIN_1))),
    'png, as an APP1 profile': png(chunk('tEXt', APP1, rawProfile(xmpSegment(XMP).subarray(4)))),
    'png, in the Exif data of a profile': png(chunk('tEXt', APP1, rawProfile(exif(tiff(XMP))))),
    'png, in iTXt': png(chunk('tEXt', 'Comment\0hello'), itxt(XMP)),
    'png, in iTXt with a language': png(chunk('iTXt', XMP_KEYWORD, [0, 0], 'en\0XMP\0', XMP)),
    'png, in compressed iTXt': png(compressedItxt(deflateSync(XMP))),
    'png, in tEXt': png(chunk('tEXt', XMP_KEYWORD, XMP)),
    'png, in zTXt': png(chunk('zTXt', XMP_KEYWORD, [0], deflateSync(XMP))),
    'png, as a raw profile': png(chunk('tEXt', RAW, rawProfile(XMP))),
    'png, as a compressed raw profile': png(chunk('zTXt', RAW, [0], deflateSync(rawProfile(XMP)))),
    'tiff, big-endian': tiff(XMP),
    'tiff, little-endian': tiff(XMP, { littleEndian: true }),
    'tiff, of the type UNDEFINED': tiff(XMP, { type: 7 }),
    'tiff, in big-endian BigTIFF': tiff(XMP, { big: true }),
    'tiff, in little-endian BigTIFF': tiff(XMP, { big: true, littleEndian: true }),
    'webp, after a chunk of odd length': webp(riffChunk('XMP ', XMP)),
    'webp, with NUL in its type': webp(riffChunk('XMP\0', XMP)),
  })) {
    const [host] = name.split(',');
    it(`reads the packet of a ${name}`, async () => {
      // A view that does not start where its buffer does.
      const view = new Uint8Array(bytes('x', image)).subarray(1);
      const { blocks, labels, codes } = await read(view, { mode: 'strict' });
      assert.deepEqual([labels, codes], [['é'], []]);
      const { quads: _, ...place } = blocks[0];
      assert.deepEqual(place, { host, path: '/x:xmpmeta/rdf:RDF', line: 3, column: 1 });
    });
  }

  it('notes an image without a packet', async () => {
    for (const image of [jpeg(), png(), tiff(XMP, { tag: 270 }), webp()]) {
      await assertReads(image, [], ['no-block']);
    }
  });

  it('says which packet is broken, and in lenient mode reads the others', async () => {
    const image = jpeg(xmpSegment(wrapped(BROKEN)), xmpSegment(XMP));
    await assertRefused(image, { code: 'forbidden-name', line: 3, message: /packet at byte 2:/ });
    await assertReads(image, ['é'], ['broken-block', 'several-packets'], LENIENT);
  });

  it('joins a packet that is split over two segments, wherever it is split', async () => {
    const whole = bytes(XMP);
    for (let at = 1; at < whole.length; at++) {
      const image = jpeg(xmpSegment(whole.subarray(0, at)), xmpSegment(whole.subarray(at)));
      await assertReads(image, ['é'], [], { mode: 'strict' });
    }
  });

  it('reads each of two whole packets, with a warning', async () => {
    const bare = (label) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">${block(label)}</x:xmpmeta>`;
    for (const form of [packet, bare, block]) {
      const [a, b] = [form('a'), form('b')];
      for (const image of [jpeg(xmpSegment(a), xmpSegment(b)), png(itxt(a), itxt(b))]) {
        await assertReads(image, ['a', 'b'], ['several-packets']);
      }
    }
  });

  it('minds neither a packet nor damage in Exif data, if there is a standard place', async () => {
    const stale = exif(tiff(packet('stale')));
    await assertReads(jpeg(segment(0xe1, stale), xmpSegment(XMP)), ['é']);
    await assertReads(png(chunk('tEXt', APP1, rawProfile(stale)), itxt(XMP)), ['é']);
    await assertReads(jpeg(segment(0xe1, stale.subarray(0, 30))), [], ['no-block']);
    await assertReads(png(chunk('tEXt', APP1, '\nAPP1\n1\nzz\n')), [], ['no-block']);
  });

  it('asks for bytes when it is given a string', () =>
    assertRefused(tiff(XMP).toString(), { code: 'corrupt-file', message: /Pass its bytes/ }));
});

describe('Extended XMP', () => {
  const [GUID, OTHER] = ['A1'.repeat(16), 'B2'.repeat(16)];
  const standard = (guid) =>
    xmpSegment(
      wrapped(
        rdf(
          `<rdf:Description xmlns:n="http://ns.adobe.com/xmp/note/" n:HasExtendedXMP="${guid}"/>`,
        ),
      ),
    );
  // The odd length of a part cuts characters in two.
  const label = 'é'.repeat(300);
  const parts = extendedSegments(packet(label), GUID, 101);
  const others = extendedSegments(packet('other'), OTHER, 101);

  it('is joined by its offsets, whatever the order, as a second block', async () => {
    const { blocks } = await read(
      jpeg(...parts.slice(3).reverse(), standard(GUID), ...parts.slice(0, 3)),
    );
    assert.deepEqual(
      blocks.map(({ quads }) => quads[0].object.value),
      [GUID, label],
    );
  });

  it('is left out unless a packet names its GUID', async () => {
    await assertReads(jpeg(standard(GUID), ...others, ...parts), [GUID, label]);
    const image = jpeg(standard(GUID), standard(OTHER), ...others, ...parts);
    await assertReads(image, [GUID, OTHER, label, 'other'], ['several-packets']);
  });

  it('is noted if it has been stripped', () =>
    assertReads(jpeg(standard(GUID)), [GUID], ['missing-extended-xmp'], { mode: 'strict' }));

  it('is broken if its last part is a copy of the one before, though the lengths add up', async () => {
    const padded = Buffer.alloc(1000, ' ');
    padded.write(packet('own'));
    const quarters = extendedSegments(padded, GUID, 250);
    await assertReads(jpeg(standard(GUID), ...quarters), [GUID, 'own']);
    const fault = { code: 'broken-block', message: /do not make up its 1000 bytes/ };
    await assertRefused(jpeg(standard(GUID), ...quarters.with(3, quarters[2])), fault);
  });

  for (const [name, some] of [
    ['its first part missing', parts.slice(1)],
    ['a middle part missing', parts.toSpliced(2, 1)],
    ['its last part missing', parts.slice(0, -1)],
    ['one part in place of another', parts.with(2, parts[1])],
  ]) {
    it(`is broken with ${name}`, async () => {
      const image = jpeg(standard(GUID), ...some);
      await assertRefused(image, { code: 'broken-block', message: /Extended XMP/ });
      await assertReads(image, [GUID], ['broken-block'], LENIENT);
    });
  }
});

describe('bad images', () => {
  const IMAGES = {
    JPEG: jpeg(xmpSegment(XMP)),
    PNG: png(itxt(XMP)),
    TIFF: tiff(XMP),
    WebP: webp(riffChunk('XMP ', XMP), riffChunk('EXIF', 'II*\0')),
  };
  for (const [name, image] of Object.entries(IMAGES)) {
    it(`refuses a ${name} that is cut off anywhere after its signature`, async () => {
      for (let length = 12; length < image.length; length++) {
        await assertRefused(image.subarray(0, length), {
          code: 'cut-off-file',
          message: new RegExp(name),
        });
      }
    });
  }

  it('reads a packet before the cut in lenient mode', async () => {
    for (const image of [IMAGES.JPEG, IMAGES.PNG, IMAGES.WebP]) {
      await assertReads(image.subarray(0, -2), ['é'], ['cut-off-file'], LENIENT);
    }
  });

  it('skips stray bytes between the segments of a JPEG only in lenient mode', async () => {
    const image = jpeg(segment(0xfe, 'hi'), 'junk', xmpSegment(XMP));
    await assertRefused(image, { code: 'broken-block', message: /byte 8\b.*lenient/ });
    await assertReads(image, ['é'], ['broken-block'], LENIENT);
  });

  for (const [image, message] of [
    [jpeg([0xff, 0xe1, 0, 1]), /segment at byte 2 has the length 1/],
    [altered(IMAGES.PNG, 4, 0x0a), /signature/],
    [altered(IMAGES.PNG, 12, 0), /no chunk starts at byte 8/],
    [altered(IMAGES.PNG, IMAGES.PNG.indexOf('label'), 0x4c), /checksum/],
    [png(chunk('iTXt', XMP_KEYWORD, [0, 0], 'en')), /has no text/],
    [png(chunk('tEXt', RAW, rawProfile(XMP, 5))), /raw profile/],
    [png(chunk('tEXt', RAW, '\nxmp\n1\nzz\n')), /profile .* cannot be read/],
    [altered(IMAGES.TIFF, 7, 2), /directory lies in its header/],
    [tiff(XMP, { type: 3 }), /does not hold bytes/],
    [altered(IMAGES.WebP, 4, 4, 0), /no room/],
    [altered(IMAGES.WebP, 19, 0x7f), /chunk at byte 12 runs past/],
  ]) {
    it(`refuses in lenient mode too: ${message.source}`, () =>
      assertRefused(image, { code: 'corrupt-file', message }, LENIENT));
  }
});
