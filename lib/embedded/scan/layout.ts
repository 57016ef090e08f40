// Reads what the structure of a scanned file says about which XMP packet is its own. This is needed
// for the formats in which the bytes just before a packet do not tell.
import { concatenate } from '../../common/bytes';
import { byteString } from '../../common/strings';
import { FORMATS, type Format } from '../../detect/formats';
import { unsigned } from '../binary/binary-file';
import { metadataItems, type Region } from './heif';

/** Filled in while the file is read. */
export interface Layout {
  /** A packet belongs to the first region that holds it. */
  readonly regions: Region[];
  /** Set if the file says that its own packet is the first or the last. */
  main?: 'first' | 'last';
}

/** Gives some bytes of the file, or fewer where it ends. It cannot go back to an earlier offset. */
type ReadAt = (offset: number, length: number) => Promise<Uint8Array>;

const PSD_HEADER_LENGTH = 26;
const LONGEST_POSTSCRIPT_HEADER = 65_536;
const BINARY_EPS = 0xc5;
const XMP_BOX = FORMATS['iso-media'].packetMark!;
/** The only boxes that are entered. */
const TO_USER_DATA = ['moov', 'udta'];
const UNUSED_BOXES = ['free', 'skip'];
/** A box with this size has its real size in the next 8 bytes. */
const LARGE = 1;
/** These two bounds keep the memory flat. Past them, packets are judged without the boxes. */
const LONGEST_META = 2 ** 22;
const MOST_REGIONS = 256;

function forwardReader(chunks: AsyncIterator<Uint8Array>): ReadAt {
  let chunk: Uint8Array = new Uint8Array();
  let chunkOffset = 0;
  return async (offset, length) => {
    const parts: Uint8Array[] = [];
    for (;;) {
      const start = offset - chunkOffset;
      const part = chunk.subarray(Math.max(start, 0), start + length);
      // A copy, since the source may use the chunk's memory again.
      if (part.length > 0) parts.push(new Uint8Array(part));
      const next = start + length > chunk.length ? await chunks.next() : undefined;
      if (!next || next.done) return concatenate(parts);
      chunkOffset += chunk.length;
      chunk = next.value;
    }
  };
}

/** The layers come after the image resources, and can hold whole files with their own packets. */
async function psd(read: ReadAt, { regions }: Layout): Promise<void> {
  const resources = PSD_HEADER_LENGTH + 4 + unsigned(await read(PSD_HEADER_LENGTH, 4));
  const layers = resources + 4 + unsigned(await read(resources, 4));
  regions.push({ start: layers, end: Infinity, isOwn: false });
}

/** A comment in the header names the main packet: XMP Specification Part 3, section 1.6.2.1.1. */
async function postscript(read: ReadAt, layout: Layout): Promise<void> {
  const head = await read(0, 8);
  const start = head[0] === BINARY_EPS ? unsigned(head.subarray(4), true) : 0;
  const rest = await read(Math.max(start, head.length), LONGEST_POSTSCRIPT_HEADER);
  const text = byteString(head) + byteString(rest);
  // After the header, the same comment would be that of a placed file.
  const [header] = text.split(/^%%(?:EndComments|BeginDocument)/m, 1);
  const hint = /^%ADO_ContainsXMP:.*?\b(MainFirst|MainLast|NoMain)\b/m.exec(header!)?.[1];
  if (hint === 'NoMain') layout.regions.push({ start: 0, end: Infinity, isOwn: false });
  else if (hint !== undefined) layout.main = hint === 'MainFirst' ? 'first' : 'last';
}

/** The boxes of MP4, QuickTime, HEIF, AVIF and JPEG 2000: ISO/IEC 14496-12, section 4.2. */
async function isoMedia(
  read: ReadAt,
  regions: Region[],
  path = TO_USER_DATA,
  from = 0,
  to = Infinity,
): Promise<void> {
  for (let start = from, end = 0; start + 8 <= to && regions.length < MOST_REGIONS; start = end) {
    const header = await read(start, 8);
    const size = unsigned(header.subarray(0, 4));
    const type = byteString(header.subarray(4));
    const content = start + (size === LARGE ? 16 : 8);
    end = start + (size === LARGE ? unsigned(await read(start + 8, 8)) : size);
    // The last box may leave out its size. Otherwise the file has ended, or is damaged.
    if (end < content || end > to || !Number.isSafeInteger(end)) return;
    if (UNUSED_BOXES.includes(type)) regions.push({ start, end, isOwn: false });
    // A track can have a packet too, in the same kind of box as the movie's own.
    if (type === 'trak') regions.push({ start, end, isOwn: undefined });
    if (type === path[0]) await isoMedia(read, regions, path.slice(1), content, end);
    // The whole box counts, since a byte order mark or an XML declaration may precede the packet.
    const uuid = type === 'uuid' && end - content >= 16 ? byteString(await read(content, 16)) : '';
    if (XMP_BOX.test(type + uuid)) regions.push({ start, end, isOwn: true });
    if (type !== 'meta' || end - content > LONGEST_META) continue;
    for (const region of metadataItems(await read(content, end - content), content)) {
      if (regions.length < MOST_REGIONS) regions.push(region);
    }
  }
}

/** Fills in the layout, and takes no more of the chunks than that needs. */
export async function readLayout(
  format: Format,
  chunks: AsyncIterator<Uint8Array>,
  layout: Layout,
): Promise<void> {
  if (format === 'psd') await psd(forwardReader(chunks), layout);
  if (format === 'postscript') await postscript(forwardReader(chunks), layout);
  if (format === 'iso-media') await isoMedia(forwardReader(chunks), layout.regions);
}
