// A phone's HEIF or AVIF photo has an XMP packet for the picture, and more for its gain map and its
// depth map. The `meta` box says which is which: ISO/IEC 14496-12, section 8.11.
import { byteString } from '../../common/strings';
import { unsigned } from '../binary/binary-file';

/** A range of bytes in a scanned file. */
export interface Region {
  readonly start: number;
  readonly end: number;
  /**
   * Whether a packet in it describes the file. If not, it is stale or describes a part of the file.
   * Undefined if it may stand in for the file's own packet, where there is none.
   */
  readonly isOwn: boolean | undefined;
}

/** The construction methods of an item: its offset counts from the file, or from the idat box. */
const [IN_FILE, IN_IDAT] = [0, 1];

/** Reads the fields of one box in turn. A number beyond the box's end is 0. */
class BoxReader {
  private index = 0;

  constructor(
    private readonly bytes: Uint8Array,
    /** Where these bytes start in the file. */
    readonly offset: number,
  ) {}

  get hasMore(): boolean {
    return this.index < this.bytes.length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.index, (this.index += length));
  }

  number(length: number): number {
    return unsigned(this.take(length));
  }

  /** Reads the version of a box, and skips the flags after it. */
  version(): number {
    return this.number(4) >>> 24;
  }

  *boxes(): Generator<[string, BoxReader]> {
    for (let size; (size = this.number(4)) >= 8; ) {
      const type = byteString(this.take(4));
      const offset = this.offset + this.index;
      yield [type, new BoxReader(this.take(size - 8), offset)];
    }
  }
}

/** For each item that describes other items, whether the primary image is one of them. */
function describesPrimary(iref: BoxReader, pitm: BoxReader): Map<number, boolean> {
  const primary = pitm.number(pitm.version() === 0 ? 2 : 4);
  const idLength = iref.version() === 0 ? 2 : 4;
  const isOwn = new Map<number, boolean>();
  for (const [type, reference] of iref.boxes()) {
    if (type !== 'cdsc') continue;
    const item = reference.number(idLength);
    reference.take(2);
    while (reference.hasMore) {
      isOwn.set(item, reference.number(idLength) === primary || isOwn.get(item) === true);
    }
  }
  return isOwn;
}

/** The ID of each item, with the start and the end of its first extent in the file. */
function* locations(iloc: BoxReader, idat?: BoxReader): Generator<[id: number, number, number]> {
  const version = iloc.version();
  const sizes = iloc.number(2);
  const [offsetSize, lengthSize, baseSize] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const indexSize = version === 0 ? 0 : sizes & 15;
  const idLength = version < 2 ? 2 : 4;
  for (let items = iloc.number(idLength); items > 0 && iloc.hasMore; items--) {
    const id = iloc.number(idLength);
    const method = version === 0 ? IN_FILE : iloc.number(2) & 15;
    const isInOtherFile = iloc.number(2) !== 0;
    const base = iloc.number(baseSize);
    const extents = new BoxReader(
      iloc.take(iloc.number(2) * (indexSize + offsetSize + lengthSize)),
      0,
    );
    const origin = method === IN_FILE ? 0 : method === IN_IDAT ? idat?.offset : undefined;
    if (origin === undefined || isInOtherFile) continue;
    extents.take(indexSize);
    const start = origin + base + extents.number(offsetSize);
    yield [id, start, start + extents.number(lengthSize)];
  }
}

/** The items of metadata in the content of a `meta` box, which starts at `offset` in the file. */
export function* metadataItems(content: Uint8Array, offset: number): Generator<Region> {
  const meta = new BoxReader(content, offset);
  meta.version();
  const { iref, pitm, iloc, idat } = Object.fromEntries(meta.boxes());
  if (!iref || !pitm || !iloc) return;
  const described = describesPrimary(iref, pitm);
  for (const [id, start, end] of locations(iloc, idat)) {
    const isOwn = described.get(id);
    if (isOwn !== undefined) yield { start, end, isOwn };
  }
}
