// @libpdf/core inflates without bound, while it loads a file too, and has no option against it.
// All its decoding goes through one method, so that method is replaced for as long as our own
// synchronous calls into the library last. No other code can run in that time.
import type * as Library from '@libpdf/core' with { 'resolution-mode': 'import' };
import { RdfXmlError, START } from '../problems';
import { limitError } from '../xml/limits';
import type { BinaryFile } from './binary-file';
import { inflate } from './inflate';

export type PdfLibrary = typeof Library;

/** How many times larger each of the other filters can make its input. */
const GREATEST_GROWTH = new Map([
  ['ASCIIHexDecode', 1],
  ['ASCII85Decode', 4],
  ['RunLengthDecode', 64],
  ['LZWDecode', 2731],
]);

export class PdfStreams {
  /** The library swallows errors while it recovers a file, and this one must not be lost. */
  private refusal: RdfXmlError | undefined;
  private spent = 0;
  private readonly libraryDecode: (this: Library.PdfStream) => Uint8Array;

  constructor(
    private readonly library: PdfLibrary,
    private readonly file: BinaryFile,
  ) {
    // oxlint-disable-next-line typescript/unbound-method -- it is only ever called on a stream
    this.libraryDecode = library.PdfStream.prototype.getDecodedData;
  }

  /** Also keeps the library from writing to the console, which it does when decryption fails. */
  guarded<Result>(work: () => Result): Result {
    const { prototype } = this.library.PdfStream;
    const { warn } = console;
    const decode = (stream: Library.PdfStream): Uint8Array => this.decode(stream);
    prototype.getDecodedData = function () {
      return decode(this);
    };
    console.warn = () => {};
    try {
      return work();
    } finally {
      prototype.getDecodedData = this.libraryDecode;
      console.warn = warn;
    }
  }

  throwRefusal(): void {
    if (this.refusal) throw this.refusal;
  }

  private decode(stream: Library.PdfStream): Uint8Array {
    this.throwRefusal();
    try {
      const parameters = this.listOf(stream.get('DecodeParms'));
      const data = this.listOf(stream.get('Filter')).reduce<Uint8Array>(
        (input, filter, index) => this.filter(input, filter, parameters[index]),
        stream.data,
      );
      this.checkCrossReferences(stream, data);
      return data;
    } catch (error) {
      if (error instanceof RdfXmlError) this.refusal = error;
      throw error;
    }
  }

  private listOf(value: Library.PdfObject | undefined): Library.PdfObject[] {
    if (value === undefined || value.type === 'null') return [];
    return value instanceof this.library.PdfArray ? [...value] : [value];
  }

  private filter(
    data: Uint8Array,
    filter: Library.PdfObject,
    parameters: Library.PdfObject | undefined,
  ): Uint8Array {
    const { limits } = this.file;
    const name = filter.type === 'name' ? filter.value : '';
    if (name === 'Crypt') return data;
    if (name === 'FlateDecode') {
      // Some writers leave out the end of the data. What reads the result notices any real loss.
      const { bytes, end } = inflate(data, limits, this.spent);
      this.spent += bytes.length;
      if (end === 'damaged' || (end === 'cut off' && bytes.length === 0 && data.length > 0)) {
        throw new Error('A compressed stream is damaged');
      }
      if (parameters?.type !== 'dict') return bytes;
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

  /** The library makes an object for each entry, even if entries take no bytes at all. */
  private checkCrossReferences(stream: Library.PdfStream, data: Uint8Array): void {
    const widths = this.listOf(stream.get('W')).slice(0, 3);
    const entry = widths.reduce((sum, each) => sum + (each.type === 'number' ? each.value : 0), 0);
    if (widths.length === 3 && !(data.length / entry <= this.file.bytes.length)) {
      this.file.corrupt('its cross-reference stream lists more objects than the file can hold');
    }
  }
}
