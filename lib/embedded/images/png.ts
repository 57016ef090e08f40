// Finds the XMP packets of a PNG image: XMP Specification Part 3, section 1.1.5. ImageMagick writes
// them as "raw profiles" instead: text chunks that spell their bytes in hexadecimal digits.

import { inflate } from '../../common/inflate';
import { byteString } from '../../common/strings';
import { xmlLabel } from '../../xml/text/encoding';
import type { BinaryFile, Packet } from '../binary/binary-file';
import { packetsInExif, xmpInApp1 } from './jpeg';

const SIGNATURE = '\x89PNG\r\n\x1A\n';
const RAW_PROFILE = 'Raw profile type ';
const XMP_KEYWORDS = ['XML:com.adobe.xmp\0', `${RAW_PROFILE}xmp\0`];
const APP1_KEYWORDS = [`${RAW_PROFILE}APP1\0`, `${RAW_PROFILE}exif\0`];
const LONGEST_KEYWORD = 80;
const TEXT_TYPES = ['iTXt', 'tEXt', 'zTXt'];
/** A raw profile starts with a line for its name and a line for its length. */
const RAW_PROFILE_HEADER = /^\s*[^\n]*\n\s*(\d+)\s/;
const HEX_DIGITS = Array.from({ length: 256 }, (_, code) =>
  Number.parseInt(String.fromCharCode(code), 16),
);

interface TextChunk {
  offset: number;
  type: string;
  /** What follows the keyword. */
  data: Uint8Array;
  isRawProfile: boolean;
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function* textChunks(file: BinaryFile, keywords: string[]): Generator<TextChunk> {
  if (file.text(0, SIGNATURE.length) !== SIGNATURE) file.corrupt('its signature is altered');
  for (let offset = SIGNATURE.length, type = ''; type !== 'IEND'; ) {
    const length = file.unsigned(offset, 4);
    type = file.text(offset + 4, 4);
    if (!/^[A-Za-z]{4}$/.test(type)) file.corrupt(`no chunk starts at byte ${offset}`);
    const data = file.slice(offset + 8, length);
    const crc = file.unsigned(offset + 8 + length, 4);
    if (TEXT_TYPES.includes(type)) {
      const head = byteString(data.subarray(0, LONGEST_KEYWORD));
      const keyword = keywords.find((each) => head.startsWith(each));
      if (keyword !== undefined) {
        if (crc32(file.slice(offset + 4, length + 4)) !== crc) {
          file.corrupt(`the checksum of the XMP chunk at byte ${offset} is wrong`);
        }
        const isRawProfile = keyword.startsWith(RAW_PROFILE);
        yield { offset, type, data: data.subarray(keyword.length), isRawProfile };
      }
    }
    offset += length + 12;
  }
}

/** `spent` is the length of the earlier chunks' texts, which counts against the same limit. */
function inflatedText(
  file: BinaryFile,
  { offset, type, data }: TextChunk,
  spent: number,
): Uint8Array {
  if (type === 'tEXt') return data;
  // zTXt has a compression method. iTXt has a flag, a method, a language and a translated keyword.
  const languageEnd = data.indexOf(0, 2);
  const start = type === 'zTXt' ? 1 : languageEnd < 0 ? 0 : data.indexOf(0, languageEnd + 1) + 1;
  if (start === 0) file.corrupt(`the XMP chunk at byte ${offset} has no text`);
  if (type === 'iTXt' && data[0] === 0) return data.subarray(start);
  const { bytes, damage } = inflate(data.subarray(start), 'zlib', file.limits, spent);
  if (damage === undefined) return bytes;
  const state = damage.kind === 'cutOff' ? 'cut off' : 'damaged';
  return file.corrupt(`the XMP chunk at byte ${offset} is ${state}`);
}

function rawProfile(text: Uint8Array): Uint8Array | undefined {
  const [header, length] = RAW_PROFILE_HEADER.exec(byteString(text.subarray(0, 256))) ?? [];
  if (header === undefined) return undefined;
  const bytes = new Uint8Array(text.length >> 1);
  let digits = 0;
  for (let index = header.length; index < text.length; index++) {
    if (text[index]! <= 0x20) continue;
    const digit = HEX_DIGITS[text[index]!]!;
    if (Number.isNaN(digit)) return undefined;
    bytes[digits >> 1]! |= digits++ % 2 ? digit : digit << 4;
  }
  return digits === 2 * Number(length) ? bytes.subarray(0, digits / 2) : undefined;
}

/** PNG prescribes Latin-1 for tEXt and zTXt, but most programs write their XMP there in UTF-8. */
function chunkEncoding({ type }: TextChunk, text: Uint8Array): string | undefined {
  if (type === 'iTXt' || xmlLabel(text, {}).toLowerCase() !== 'utf-8') return undefined;
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(text);
    return undefined;
  } catch {
    return 'latin1';
  }
}

/** What the chunks with one of these keywords hold, inflated and decoded from hexadecimal. */
function contents(file: BinaryFile, keywords: string[]): Packet[] {
  let spent = 0;
  return file.upToEnd(textChunks(file, keywords)).map((chunk) => {
    const place = `at byte ${chunk.offset}`;
    const text = inflatedText(file, chunk, spent);
    spent += text.length;
    if (!chunk.isRawProfile) return { bytes: text, place, encoding: chunkEncoding(chunk, text) };
    const bytes = rawProfile(text) ?? file.corrupt(`the raw profile ${place} cannot be read`);
    return { bytes, place };
  });
}

/** When ImageMagick converts a JPEG, it may copy a whole APP1 segment into a raw profile. */
function app1Packets(file: BinaryFile): Packet[] {
  return contents(file, APP1_KEYWORDS).flatMap(({ bytes: data, place }) => {
    const bytes = xmpInApp1(data);
    return bytes ? [{ bytes, place }] : packetsInExif(file, data, place);
  });
}

export function pngPackets(file: BinaryFile): Packet[] {
  const packets = contents(file, XMP_KEYWORDS);
  return packets.length > 0 ? packets : file.ifIntact(file.bytes, app1Packets);
}
