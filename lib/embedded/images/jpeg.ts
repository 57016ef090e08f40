// Finds the XMP packets of a JPEG image: XMP Specification Part 3, section 1.1.3.
import { concatenate } from '../../common/bytes';
import { limitsFrom } from '../../common/limits';
import { Reporter } from '../../common/problems';
import { byteString, isSpace } from '../../common/strings';
import { BinaryFile, type Packet, unsigned } from '../binary/binary-file';
import { tiffPackets } from './tiff';

const APP1 = 0xe1;
const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;
/** Some phones overwrite "http" in the signature. */
const XMP_SIGNATURE = /^(?:http|XMP\0):\/\/ns\.adobe\.com\/xap\/1\.0\/\0/;
const EXIF_SIGNATURE = /^Exif\0[^](?=II\*\0|MM\0\*)/;
/** After the signature: a GUID, the length of the whole packet, and this part's offset in it. */
const EXTENDED_HEADER = /^http:\/\/ns\.adobe\.com\/xmp\/extension\/\0([^]{32})[^]{8}/;
const EXTENDED_HEADER_LENGTH = 75;
const HAS_EXTENDED_XMP = /HasExtendedXMP\s*(?:=\s*["']|>)\s*([0-9A-Fa-f]{32})/;
const UTF_8 = new TextDecoder();
const PACKET_HEADER = /^[^<]{0,8}<\?(?:xpacket\s+begin|xml\s)/;
const ROOT = /^[^<]{0,8}<(?:[\w.-]+:)?(?:x[am]pmeta|RDF)\s/;
const TRAILER = /<\?xpacket\s+end[^<>]*>/;

interface Segment {
  offset: number;
  marker: number;
  data: Uint8Array;
}

interface ExtendedPart {
  /** Where its segment starts in the file. */
  offset: number;
  /** The length of the whole packet, and where in it this part belongs. */
  total: number;
  start: number;
  data: Uint8Array;
}

/** Matches the first bytes of an APP1 segment. No signature is longer than that of Extended XMP. */
function matchStart(pattern: RegExp, data: Uint8Array): RegExpExecArray | null {
  return pattern.exec(byteString(data.subarray(0, EXTENDED_HEADER_LENGTH)));
}

/** The packet in the content of an APP1 segment, if that has the signature of XMP. */
export function xmpInApp1(data: Uint8Array): Uint8Array | undefined {
  const signature = matchStart(XMP_SIGNATURE, data);
  return signature ? data.subarray(signature[0].length) : undefined;
}

/** An APP1 segment with Exif data holds a TIFF file, and some programs put their XMP in that. */
export function packetsInExif(file: BinaryFile, data: Uint8Array, place: string): Packet[] {
  const signature = matchStart(EXIF_SIGNATURE, data);
  const packets = signature ? file.ifIntact(data.subarray(signature[0].length), tiffPackets) : [];
  return packets.map(({ bytes }) => ({ bytes, place: `in the Exif data ${place}` }));
}

/** Whether no length follows this marker: an escaped 0xFF in the picture, TEM, or a restart. */
function hasNoLength(marker: number): boolean {
  return marker <= 0x01 || (marker >= 0xd0 && marker <= 0xd7);
}

/** The APP1 and start-of-scan segments of the first image. A gain map after it is another image. */
function* segmentsOf(file: BinaryFile): Generator<Segment> {
  const { bytes } = file;
  let inScans = false;
  for (let offset = 2; ; ) {
    const found = bytes.indexOf(0xff, offset);
    if (!inScans && bytes.subarray(offset, found < 0 ? undefined : found).some(Boolean)) {
      // Image viewers skip stray bytes between segments, so lenient mode does too.
      const message = `No segment of the JPEG image starts at byte ${offset}.`;
      file.reporter.report('broken-block', message);
    }
    offset = found < 0 ? bytes.length : found;
    const marker = bytes[offset + 1] ?? file.unsigned(offset + 1, 1);
    if (marker === END_OF_IMAGE) return;
    if (marker === 0xff || hasNoLength(marker)) {
      offset += marker === 0xff ? 1 : 2;
      continue;
    }
    const length = file.unsigned(offset + 2, 2);
    if (length < 2) file.corrupt(`the segment at byte ${offset} has the length ${length}`);
    const data = file.slice(offset + 4, length - 2);
    if (marker === APP1 || marker === START_OF_SCAN) yield { offset, marker, data };
    inScans ||= marker === START_OF_SCAN;
    offset += 2 + length;
  }
}

function extendedPartsByGuid(segments: Segment[]): Map<string, ExtendedPart[]> {
  const byGuid = new Map<string, ExtendedPart[]>();
  for (const { offset, data } of segments) {
    const guid = matchStart(EXTENDED_HEADER, data)?.[1];
    if (guid === undefined) continue;
    const total = unsigned(data.subarray(EXTENDED_HEADER_LENGTH - 8, EXTENDED_HEADER_LENGTH - 4));
    const start = unsigned(data.subarray(EXTENDED_HEADER_LENGTH - 4, EXTENDED_HEADER_LENGTH));
    if (!byGuid.has(guid)) byGuid.set(guid, []);
    byGuid.get(guid)!.push({ offset, total, start, data: data.subarray(EXTENDED_HEADER_LENGTH) });
  }
  return byGuid;
}

/** Joins the parts of one packet of Extended XMP, by the offsets that they state. */
function extendedPacket(file: BinaryFile, guid: string, parts: ExtendedPart[] = []): Packet[] {
  parts.sort((a, b) => a.start - b.start);
  const [first] = parts;
  if (first === undefined) {
    const message = `The XMP refers to the Extended XMP ${guid}, which the image does not hold.`;
    file.reporter.report('missing-extended-xmp', message);
    return [];
  }
  let length = 0;
  const fit = parts.every(({ start, data }) => start === (length += data.length) - data.length);
  if (fit && length === first.total) {
    const bytes = concatenate(parts.map(({ data }) => data));
    return [{ bytes, place: `at byte ${first.offset}`, isExtension: true }];
  }
  const message = `The parts of the Extended XMP at byte ${first.offset} do not make up its ${first.total} bytes.`;
  file.reporter.report('broken-block', message);
  return [];
}

/** Whether `next` is the rest of a packet that a program has split, against the specification. */
function continues(previous: Uint8Array, next: Uint8Array): boolean {
  const before = byteString(previous).replaceAll('\0', '');
  const start = byteString(next.subarray(0, 512)).replaceAll('\0', '');
  if (isSpace(before) || TRAILER.test(before) || PACKET_HEADER.test(start)) return false;
  // An x:xmpmeta or rdf:RDF starts a new packet, unless the previous one has only start tags so far.
  return !ROOT.test(start) || !/<\/|\/>/.test(before);
}

function standardPackets(segments: Segment[]): Packet[] {
  const packets: { parts: Uint8Array[]; place: string }[] = [];
  for (const { offset, data } of segments) {
    const part = xmpInApp1(data);
    if (part === undefined) continue;
    const { parts } = packets.at(-1) ?? {};
    if (parts && continues(parts.at(-1)!, part)) parts.push(part);
    else packets.push({ parts: [part], place: `at byte ${offset}` });
  }
  return packets.map(({ parts, place }) => ({ bytes: concatenate(parts), place }));
}

/**
 * Makes, from the first bytes of a JPEG, a JPEG that has its XMP but none of its picture. The result
 * is 'longer' if these bytes do not reach the picture, and undefined if no XMP comes before that.
 */
export function withoutPicture(head: Uint8Array): Uint8Array | 'longer' | undefined {
  const file = new BinaryFile(head, 'jpeg', new Reporter({}), limitsFrom(undefined));
  let hasXmp = false;
  try {
    for (const { offset, marker, data } of segmentsOf(file)) {
      if (marker === APP1) hasXmp ||= xmpInApp1(data) !== undefined;
      else if (!hasXmp) break;
      else return concatenate([head.subarray(0, offset), Uint8Array.of(0xff, END_OF_IMAGE)]);
    }
  } catch {
    // The bytes end too soon, or have damage that is reported once the whole file is read.
    return 'longer';
  }
  return undefined;
}

export function jpegPackets(file: BinaryFile): Packet[] {
  const segments = file.upToEnd(segmentsOf(file)).filter(({ marker }) => marker === APP1);
  const packets = standardPackets(segments);
  if (packets.length === 0) {
    return segments.flatMap(({ offset, data }) => packetsInExif(file, data, `at byte ${offset}`));
  }
  const parts = extendedPartsByGuid(segments);
  const guids = packets.flatMap(
    ({ bytes }) => HAS_EXTENDED_XMP.exec(UTF_8.decode(bytes))?.[1] ?? [],
  );
  const extended = [...new Set(guids)].flatMap((guid) =>
    extendedPacket(file, guid, parts.get(guid)),
  );
  return [...packets, ...extended];
}
