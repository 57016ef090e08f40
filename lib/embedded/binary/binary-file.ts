import type { Limits } from '../../common/limits';
import { RdfXmlError, Reporter } from '../../common/problems';
import { byteString } from '../../common/strings';
import { FORMATS, type Format } from '../../detect/formats';

/** The bytes of an XMP packet, taken out of a binary file. */
export interface Packet {
  readonly bytes: Uint8Array;
  /** Finishes "In the XMP packet …" in a message. */
  readonly place: string;
  /** Set where the file, and not the packet, says how its text is encoded. */
  readonly encoding?: string | undefined;
  /** Whether it is Extended XMP, which continues the file's main packet. */
  readonly isExtension?: boolean;
}

/** The unsigned integer that these bytes spell. */
export function unsigned(bytes: Uint8Array, littleEndian = false): number {
  const add = (value: number, byte: number): number => value * 256 + byte;
  return littleEndian ? bytes.reduceRight(add, 0) : bytes.reduce(add, 0);
}

/** Thrown by a read beyond the end of the file, and caught by `BinaryFile.upToEnd`. */
class CutOff extends Error {}

/** A PDF file or an image in memory. Every read is checked against its end. */
export class BinaryFile {
  constructor(
    readonly bytes: Uint8Array,
    private readonly format: Format,
    readonly reporter: Reporter,
    readonly limits: Limits,
  ) {}

  slice(offset: number, length: number): Uint8Array {
    if (offset + length <= this.bytes.length) return this.bytes.subarray(offset, offset + length);
    throw new CutOff(`it has ${this.bytes.length} bytes, and needs at least ${offset + length}`);
  }

  text(offset: number, length: number): string {
    return byteString(this.slice(offset, length));
  }

  unsigned(offset: number, length: number, littleEndian = false): number {
    return unsigned(this.slice(offset, length), littleEndian);
  }

  /** Lists what a generator finds in the file. If the file ends too soon, that is reported. */
  upToEnd<Item>(items: Iterable<Item>): Item[] {
    const found: Item[] = [];
    try {
      for (const item of items) found.push(item);
    } catch (error) {
      if (!(error instanceof CutOff)) throw error;
      this.cutOff(error.message);
    }
    return found;
  }

  /** Reads bytes that seldom hold XMP, such as Exif data. If they are damaged, they give nothing. */
  ifIntact(bytes: Uint8Array, read: (part: BinaryFile) => Packet[]): Packet[] {
    try {
      return read(new BinaryFile(bytes, this.format, new Reporter({}), this.limits));
    } catch (error) {
      if (error instanceof RdfXmlError && error.code !== 'limit-exceeded') return [];
      throw error;
    }
  }

  cutOff(reason: string): void {
    const message = `The input is ${FORMATS[this.format].name} that is cut off: ${reason}.`;
    this.reporter.report('cut-off-file', message);
  }

  corrupt(reason: string): never {
    const message = `The input is ${FORMATS[this.format].name} that is corrupt: ${reason}.`;
    return this.reporter.fail('corrupt-file', message);
  }
}
