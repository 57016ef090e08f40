// Decodes the streams of a PDF file within `limits.inflatedBytes`. @libpdf/core ("the library")
// inflates without bound, even while it loads a file, and has no option against that. All its
// decoding goes through one method, so that method is replaced during each of our synchronous calls
// into the library. No other code can run in that time.
import type * as Library from '@libpdf/core' with { 'resolution-mode': 'import' };
import { inflate } from '../../common/inflate';
import { limitError } from '../../common/limits';
import { RdfXmlError, START } from '../../common/problems';
import type { BinaryFile } from '../binary/binary-file';

export type PdfLibrary = typeof Library;

type Resolve = (value: Library.PdfObject) => Library.PdfObject;

/** How many times larger each filter other than Flate can make its input. */
const GREATEST_GROWTH = new Map([
  ['ASCIIHexDecode', 1],
  ['ASCII85Decode', 4],
  ['RunLengthDecode', 64],
  ['LZWDecode', 2731],
]);

/** About how many bytes the library needs for an object, and for each byte of a string or name. */
const OBJECT_SIZE = 64;
const CHARACTER_SIZE = 8;
const ZLIB_HEADER_LENGTH = 2;
/** The parameters whose product is the length of a predictor's rows. */
const ROW_FACTORS = ['Columns', 'Colors', 'BitsPerComponent'];

/** The most memory that a parsed object stream takes. Any byte but a letter or digit may start an object. */
function parsedSize(data: Uint8Array): number {
  let size = 0;
  for (let index = 0; index < data.length; index++) {
    const byte = data[index]!;
    const lower = byte | 0x20;
    const isAlphanumeric = (lower >= 0x61 && lower <= 0x7a) || (byte >= 0x30 && byte <= 0x39);
    size += isAlphanumeric ? CHARACTER_SIZE : OBJECT_SIZE;
  }
  return size;
}

/** The streams of one attempt to read a file, which count against the limit together. */
export class PdfStreams {
  /** Whether an object stream was read as the file has it, with no decryption. */
  readUndecrypted = false;
  /** Whether a stream could be inflated only by ignoring its checksum. */
  metWrongChecksum = false;
  /** The error for the limit is kept, since the library swallows errors while it repairs a file. */
  private overLimit: RdfXmlError | undefined;
  private spent = 0;
  private readonly libraryDecode: (this: Library.PdfStream) => Uint8Array;

  constructor(
    readonly library: PdfLibrary,
    private readonly file: BinaryFile,
  ) {
    // oxlint-disable-next-line typescript/unbound-method -- it is only ever called on a stream
    this.libraryDecode = library.PdfStream.prototype.getDecodedData;
  }

  /**
   * Runs `work` with our bounded decoding in place. Also keeps the library from writing to the
   * console, which it does when decryption fails, and from reading the pages, which may be damaged.
   */
  bounded<Result>(work: () => Result): Result {
    const { prototype: streams } = this.library.PdfStream;
    const { prototype: dictionaries } = this.library.PdfDict;
    // oxlint-disable-next-line typescript/unbound-method -- it is only ever called on a dictionary
    const { getRef } = dictionaries;
    const { warn } = console;
    const decode = (stream: Library.PdfStream): Uint8Array => this.decode(stream);
    streams.getDecodedData = function () {
      return decode(this);
    };
    dictionaries.getRef = function (key) {
      return key === 'Pages' ? undefined : getRef.call(this, key);
    };
    console.warn = () => {};
    try {
      return work();
    } finally {
      streams.getDecodedData = this.libraryDecode;
      dictionaries.getRef = getRef;
      console.warn = warn;
    }
  }

  throwIfOverLimit(): void {
    if (this.overLimit) throw this.overLimit;
  }

  /** `resolve` follows references, which is possible only once the file is loaded. */
  decode(stream: Library.PdfStream, resolve: Resolve = (value) => value): Uint8Array {
    this.throwIfOverLimit();
    const holdsObjects = stream.getName('Type')?.value === 'ObjStm';
    this.readUndecrypted ||= holdsObjects && stream.data.buffer === this.file.bytes.buffer;
    try {
      const parameters = this.listOf(stream.get('DecodeParms'), resolve);
      for (const each of parameters) {
        if (each.type === 'dict') for (const [key, value] of each) each.set(key, resolve(value));
      }
      const data = this.listOf(stream.get('Filter'), resolve).reduce<Uint8Array>(
        (input, filter, index) => this.filter(input, filter, parameters[index]),
        stream.data,
      );
      if (holdsObjects) this.spend(parsedSize(data));
      this.spend(OBJECT_SIZE * this.crossReferences(stream, data));
      return data;
    } catch (error) {
      if (error instanceof RdfXmlError) this.overLimit = error;
      throw error;
    }
  }

  private spend(bytes: number): void {
    const { limits } = this.file;
    this.spent += bytes;
    if (this.spent > limits.inflatedBytes) throw limitError(limits, 'inflatedBytes', START);
  }

  private listOf(entry: Library.PdfObject | undefined, resolve: Resolve): Library.PdfObject[] {
    const value = entry && resolve(entry);
    if (value === undefined || value.type === 'null') return [];
    return value instanceof this.library.PdfArray ? [...value].map(resolve) : [value];
  }

  private filter(
    data: Uint8Array,
    filter: Library.PdfObject,
    parameters: Library.PdfObject | undefined,
  ): Uint8Array {
    const { limits } = this.file;
    // The library resolves no reference while it loads a file, so the filter of an object stream
    // may be unknown here. It is nearly always Flate, and other data fails zlib's checks.
    if (filter.type === 'ref') filter = this.library.PdfName.of('FlateDecode');
    const name = filter.type === 'name' ? filter.value : '';
    if (name === 'Crypt') return data;
    // The library would loop for ever on rows that have no length.
    const isEmpty = (key: string): boolean =>
      parameters?.type === 'dict' && (parameters.getNumber(key)?.value ?? 1) < 1;
    if (ROW_FACTORS.some(isEmpty)) throw new Error('A stream has rows of no length');
    if (name === 'FlateDecode') {
      const bytes = this.inflate(data);
      if (parameters?.type !== 'dict') return bytes;
      // The library undoes a predictor only as part of inflating, and loses data if a checksum is
      // wrong. So it gets the inflated bytes in a new, uncompressed zlib stream.
      const { deflate } = require('pako') as typeof import('pako');
      data = deflate(bytes, { level: 0 });
    } else {
      const growth = GREATEST_GROWTH.get(name);
      if (growth === undefined) throw new Error(`A stream has the unsupported filter /${name}`);
      const most = this.spent + growth * data.length;
      if (most > limits.inflatedBytes) throw limitError(limits, 'inflatedBytes', START);
    }
    const single = new this.library.PdfStream([['Filter', filter]], data);
    if (parameters) single.set('DecodeParms', parameters);
    const decoded = this.libraryDecode.call(single);
    if (name !== 'FlateDecode') this.spent += decoded.length;
    return decoded;
  }

  private inflate(data: Uint8Array): Uint8Array {
    const { limits } = this.file;
    let { bytes, damage } = inflate(data, 'zlib', limits, this.spent);
    let isInvalid = damage?.kind === 'invalid';
    if (isInvalid) {
      // Perhaps only the checksum is wrong. Without its header, the data is inflated unchecked.
      ({ bytes, damage } = inflate(data.subarray(ZLIB_HEADER_LENGTH), 'raw', limits, this.spent));
      isInvalid = damage !== undefined;
      this.metWrongChecksum ||= !isInvalid;
    }
    this.spent += bytes.length;
    // Some programs leave out the end of the data. If content is lost too, parsing it will fail.
    if (isInvalid || (damage && bytes.length === 0 && data.length > 0)) {
      throw new Error('A compressed stream is damaged');
    }
    return bytes;
  }

  /** The number of entries in a cross-reference stream, and 0 for any other stream. */
  private crossReferences(stream: Library.PdfStream, data: Uint8Array): number {
    const widths = this.listOf(stream.get('W'), (value) => value).slice(0, 3);
    if (widths.length < 3) return 0;
    const entry = widths.reduce((sum, each) => sum + (each.type === 'number' ? each.value : 0), 0);
    // The library would make as many entries as the stream claims to have.
    if (entry < 1) throw new Error('A cross-reference stream has entries of no length');
    return data.length / entry;
  }
}
