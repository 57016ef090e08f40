// Builders of the containers of images. They hold no real picture, as no reader looks at one.
import { crc32, deflateSync } from 'node:zlib';

/** Text is written as UTF-8, and an array as its bytes. */
export const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

export function unsigned(value, length, littleEndian = false) {
  const bigEndian = Buffer.from(value.toString(16).padStart(2 * length, '0'), 'hex');
  return littleEndian ? bigEndian.reverse() : bigEndian;
}

export const segment = (marker, data) =>
  bytes([0xff, marker], unsigned(bytes(data).length + 2, 2), data);

export const xmpSegment = (xmp) => segment(0xe1, bytes('http://ns.adobe.com/xap/1.0/\0', xmp));

export function extendedSegments(xmp, guid, partLength) {
  const whole = bytes(xmp);
  const head = bytes('http://ns.adobe.com/xmp/extension/\0', guid, unsigned(whole.length, 4));
  return Array.from({ length: Math.ceil(whole.length / partLength) }, (_, index) => {
    const start = index * partLength;
    return segment(
      0xe1,
      bytes(head, unsigned(start, 4), whole.subarray(start, start + partLength)),
    );
  });
}

/** The picture of a JPEG, with an escaped 0xFF and a restart marker in its data. */
export const SCAN = bytes(segment(0xda, [1, 1, 0, 0, 63, 0]), [7, 0xff, 0, 8, 0xff, 0xd0, 9]);

export const jpeg = (...segments) => bytes([0xff, 0xd8], ...segments, SCAN, [0xff, 0xd9]);

export function chunk(type, ...parts) {
  const body = bytes(type, ...parts);
  return bytes(unsigned(body.length - 4, 4), body, unsigned(crc32(body), 4));
}

export const XMP_KEYWORD = 'XML:com.adobe.xmp\0';

export const itxt = (xmp) => chunk('iTXt', XMP_KEYWORD, [0, 0, 0, 0], xmp);

export const compressedItxt = (deflated) => chunk('iTXt', XMP_KEYWORD, [1, 0, 0, 0], deflated);

export function rawProfile(xmp, length = bytes(xmp).length) {
  const lines = bytes(xmp).toString('hex').replace(/.{72}/g, '$&\n');
  return `\nxmp\n${String(length).padStart(8)}\n${lines}\n`;
}

/** The chunks come after the image data. */
export const png = (...chunks) =>
  bytes(
    [0x89],
    'PNG\r\n\x1A\n',
    chunk('IHDR', unsigned(1, 4), unsigned(1, 4), [8, 0, 0, 0, 0]),
    chunk('IDAT', deflateSync(bytes([0, 0]))),
    ...chunks,
    chunk('IEND'),
  );

/** One directory, with the image's width and one more entry, whose value follows. */
export function tiff(xmp, { littleEndian = false, big = false, tag = 700, type = 1 } = {}) {
  const word = big ? 8 : 4;
  const number = (value, length = word) => unsigned(value, length, littleEndian);
  const version = big ? bytes(number(43, 2), number(8, 2), [0, 0]) : number(42, 2);
  const before = (offset) =>
    bytes(
      bytes(littleEndian ? 'II' : 'MM', version, number(2 * word), number(2, big ? 8 : 2)),
      bytes(number(256, 2), number(big ? 16 : 4, 2), number(1), number(1)),
      bytes(number(tag, 2), number(type, 2), number(bytes(xmp).length), number(offset)),
      number(0),
    );
  return bytes(before(before(0).length), xmp);
}

export function riffChunk(type, data) {
  const length = bytes(data).length;
  return bytes(type, unsigned(length, 4, true), data, length % 2 ? [0] : []);
}

/** The image's chunk has an odd length, and so a pad byte. */
export const webp = (...chunks) =>
  riffChunk('RIFF', bytes('WEBP', riffChunk('VP8L', [0x2f, 0, 0, 0, 0]), ...chunks));

/** A box of an ISO media file, such as MP4 or HEIF. */
export const box = (type, ...parts) =>
  bytes(unsigned(bytes(...parts).length + 8, 4), type, ...parts);

export const FILE_TYPE = box('ftyp', 'isom', [0, 0, 0, 0]);

export const xmpBox = (xmp) =>
  box('uuid', Buffer.from('be7acfcb97a942e89c71999491e3afac', 'hex'), xmp);

/** Each item is a packet and the ID of the image that it describes. Image 1 is the primary one. */
export function heif(items, { version = 0, metaLast = false } = {}) {
  const id = (value) => unsigned(value, version < 2 ? 2 : 4);
  const full = (type, number, ...parts) => box(type, [number, 0, 0, 0], ...parts);
  const meta = (start) => {
    let offset = start;
    const locations = items.map(([xmp], index) => {
      const { length } = bytes(xmp);
      const extent = bytes([0, 1], unsigned((offset += length) - length, 4), unsigned(length, 4));
      return bytes(id(100 + index), version > 0 ? [0, 0] : [], [0, 0], extent);
    });
    const references = items.map(([, image], index) =>
      box('cdsc', id(100 + index), [0, 1], id(image)),
    );
    return full(
      'meta',
      0,
      full('pitm', version >> 1, id(1)),
      full('iloc', version, [0x44, 0], id(items.length), ...locations),
      full('iref', version >> 1, ...references),
    );
  };
  const data = box('mdat', ...items.map(([xmp]) => xmp));
  const start = FILE_TYPE.length + 8;
  if (metaLast) return bytes(FILE_TYPE, data, meta(start));
  return bytes(FILE_TYPE, meta(start + meta(0).length), data);
}
