// XMP Specification Part 3, section 1.6.1: the stream that the catalog names as /Metadata.
import { quote, RdfXmlError } from '../problems';
import { byteString } from '../strings';
import type { BinaryFile, Packet } from './binary-file';
import { type PdfLibrary, PdfStreams } from './pdf-streams';

/** How much may follow the last end-of-file marker, as padding or as a web server's stray output. */
const LONGEST_TAIL = 65_536;

async function loadLibrary({ reporter }: BinaryFile): Promise<PdfLibrary> {
  try {
    return await import('@libpdf/core');
  } catch (error) {
    const message = `Reading PDF needs an optional package: run "npm install @libpdf/core". Loading it gave ${quote(String(error))}.`;
    return reporter.fail('missing-dependency', message);
  }
}

/** Without this, a file cut inside its latest update would give the packet of the one before. */
function checkEnd(file: BinaryFile): void {
  const tail = byteString(file.bytes.subarray(-LONGEST_TAIL));
  const end = tail.lastIndexOf('%%EOF');
  if (end < 0 || /\d\s+obj\b|\bxref\b/.test(tail.slice(end))) {
    file.cutOff('it does not end with %%EOF');
  }
}

class PdfReader {
  private readonly streams: PdfStreams;

  constructor(
    private readonly library: PdfLibrary,
    private readonly file: BinaryFile,
    private readonly password: string | undefined,
  ) {
    this.streams = new PdfStreams(library, file);
  }

  /** The packet, if there is one, or the library's complaint about the file. */
  async attempt(lenient: boolean): Promise<Packet[] | { complaint: string }> {
    try {
      const packets = await this.read(lenient);
      this.streams.throwRefusal();
      return packets;
    } catch (error) {
      this.streams.throwRefusal();
      if (error instanceof RdfXmlError) throw error;
      return { complaint: quote(error instanceof Error ? error.message : String(error)) };
    }
  }

  private async read(lenient: boolean): Promise<Packet[]> {
    const { library, file, streams, password } = this;
    const options = password ? { lenient, credentials: password } : { lenient };
    const pdf = await streams.guarded(() => library.PDF.load(file.bytes, options));
    if (pdf.isEncrypted && !pdf.isAuthenticated) this.locked();
    if (lenient && !pdf.isEncrypted && this.mentionsEncryption()) {
      file.corrupt('it is encrypted, and what says how is damaged');
    }
    return streams.guarded(() => {
      const resolve = pdf.getObject.bind(pdf);
      const entry = pdf.getCatalog().get('Metadata');
      if (entry === undefined || entry.type === 'null') return [];
      const stream = entry.type === 'ref' ? resolve(entry) : entry;
      if (!(stream instanceof library.PdfStream)) throw new Error('/Metadata is not a stream');
      for (const key of ['Filter', 'DecodeParms']) {
        const value = stream.get(key, resolve);
        if (value) stream.set(key, value);
      }
      const place = entry.type === 'ref' ? `in object ${entry.objectNumber}` : 'in the catalog';
      return [{ bytes: stream.getDecodedData(), place }];
    });
  }

  private locked(): never {
    const message = this.password
      ? 'The password (--password) does not open this PDF file.'
      : 'The PDF file is locked. Give its password with the password option (--password).';
    return this.file.reporter.fail('password-required', message);
  }

  /** When the library has to scan for objects, it forgets that they are encrypted. */
  private mentionsEncryption(): boolean {
    return /\/Encrypt\s*(?:\d|<<)/.test(byteString(this.file.bytes.subarray(-LONGEST_TAIL)));
  }
}

export async function pdfPackets(
  file: BinaryFile,
  password: string | undefined,
): Promise<Packet[]> {
  checkEnd(file);
  const library = await loadLibrary(file);
  const exact = await new PdfReader(library, file, password).attempt(false);
  if (Array.isArray(exact)) return exact;
  const recovered = await new PdfReader(library, file, password).attempt(true);
  // In a damaged file, finding no packet does not show that there was none.
  if (!Array.isArray(recovered) || recovered.length === 0) return file.corrupt(exact.complaint);
  file.reporter.report('damaged-pdf', `The PDF file is damaged: ${exact.complaint}.`);
  return recovered;
}
