// Reads a binary file that has no reader of its own, and picks the packet that describes it.
import { type Limits, limitError } from '../../common/limits';
import { type Reporter, START } from '../../common/problems';
import { byteString } from '../../common/strings';
import { type Format, type FormatRow, rowOf } from '../../detect/formats';
import type { Packet } from '../binary/binary-file';
import { type Layout, readLayout } from './layout';
import { type FoundPacket, PacketScanner } from './scanner';

interface Candidate extends FoundPacket {
  /** Its number among the packets of the file, from 1. */
  readonly number: number;
  /** Its `xmp:MetadataDate` in milliseconds, or 0. */
  readonly date: number;
}

/** Whose packet the file's structure says it is. The higher rank wins. */
const [FOREIGN, UNKNOWN, OWN] = [0, 1, 2];

/** A file may say only at its end which packet is its own, so the likeliest are kept until then. */
const MOST_KEPT = 16;
const MOST_KEPT_BYTES = 2 ** 24;
const METADATA_DATE = /:MetadataDate\s*(?:=\s*["']|>)\s*(\d{4}[\d:.TZ+-]{0,40})/;

function metadataDate({ bytes }: FoundPacket): number {
  const date = bytes && METADATA_DATE.exec(byteString(bytes))?.[1];
  // A time without a zone is read as UTC, so that every machine picks the same packet.
  return Date.parse(date?.replace(/T[\d:.]+$/, '$&Z') ?? '') || 0;
}

function isSame({ bytes: a }: Candidate, { bytes: b }: Candidate): boolean {
  return a?.length === b?.length && (a?.every((byte, index) => byte === b![index]) ?? true);
}

export class Scan {
  private readonly row: FormatRow;
  private readonly layout: Layout = { regions: [] };
  private readonly kept: Candidate[] = [];
  private count = 0;

  constructor(
    private readonly format: Format,
    private readonly reporter: Reporter,
    private readonly limits: Limits,
  ) {
    this.row = rowOf(format);
  }

  /** Reads the whole file, and gives the packet that is likeliest to be its own. */
  async ownPacket(chunks: AsyncIterable<Uint8Array>): Promise<Packet> {
    const scanner = new PacketScanner(this.limits.valueLength, this.row.packetMark, (packet) =>
      this.keep(packet),
    );
    // The layout is read from each chunk first, so that it can rank the packets of that chunk.
    const scanned = (async function* () {
      for await (const chunk of chunks) {
        yield chunk;
        scanner.write(chunk);
      }
    })();
    await readLayout(this.format, scanned, this.layout);
    // The layout needs only a part of the file. This sends the rest through the scanner.
    for await (const _ of scanned);
    scanner.end();
    return this.choose();
  }

  private choose(): Packet {
    const [best] = this.ranked();
    if (best === undefined || this.rankOf(best) === FOREIGN) {
      const found = best
        ? `whose only XMP is stale or describes a part of it, as at byte ${best.offset}`
        : 'in which no XMP packet was found';
      return this.reporter.fail('no-packet', `The input is ${this.row.name} ${found}.`);
    }
    const place = `at byte ${best.offset}`;
    if (best.isTooLong) throw limitError(this.limits, 'valueLength', START);
    if (!best.bytes)
      return this.reporter.fail('corrupt-file', `The XMP packet ${place} has no end.`);
    const why = this.whyUnsure(best);
    if (why) this.reporter.report('several-packets', `The XMP packet ${place} was read. ${why}`);
    return { bytes: best.bytes, place };
  }

  private keep(packet: FoundPacket): void {
    const { kept } = this;
    kept.push({ number: ++this.count, date: metadataDate(packet), ...packet });
    const size = (): number => kept.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
    // The best two stay whatever their size, since the warning names the second.
    while (kept.length > MOST_KEPT || (kept.length > 2 && size() > MOST_KEPT_BYTES)) {
      this.ranked().pop();
    }
  }

  /** Best first. Within a rank, a marked packet, the latest date and then the last packet win, as in Adobe's toolkit. */
  private ranked(): Candidate[] {
    return this.kept.sort(
      (a, b) =>
        this.rankOf(b) - this.rankOf(a) ||
        Number(!a.bytes) - Number(!b.bytes) ||
        Number(b.isMarked) - Number(a.isMarked) ||
        b.date - a.date ||
        b.number - a.number,
    );
  }

  private rankOf({ offset, number, isMarked }: Candidate): number {
    const { regions, main } = this.layout;
    if (main) return number === (main === 'first' ? 1 : this.count) ? OWN : FOREIGN;
    const region = regions.find(({ start, end }) => start <= offset && offset < end);
    if (region && region.isOwn === undefined) return UNKNOWN;
    if (region) return region.isOwn ? OWN : FOREIGN;
    return isMarked ? OWN : UNKNOWN;
  }

  private whyUnsure(best: Candidate): string | undefined {
    const rank = this.rankOf(best);
    const rival = this.kept.find((each) => this.rankOf(each) === rank && !isSame(each, best));
    if (rival) {
      return `The input has ${this.count} packets and does not say which is its own. Another is at byte ${rival.offset}.`;
    }
    if (rank === OWN || this.row.packetMark === undefined) return undefined;
    return `It is not where ${this.row.name} keeps its own, and may describe a part of it, such as a placed image.`;
  }
}
