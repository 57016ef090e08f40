// Finds the XMP packet of a PDF file, which is the stream that its catalog names as /Metadata:
// XMP Specification Part 3, section 1.6.1. "The library" is @libpdf/core.
import type * as Library from '@libpdf/core' with { 'resolution-mode': 'import' };
import { quote, RdfXmlError } from '../../common/problems';
import { byteString } from '../../common/strings';
import type { BinaryFile, Packet } from '../binary/binary-file';
import { type PdfLibrary, PdfStreams } from './streams';

/** How many bytes of padding, or of a web server's stray output, may stand before or after a PDF. */
const LONGEST_MARGIN = 65_536;
const END_OF_FILE = '%%EOF';
const WRONG_CHECKSUM = 'The PDF file is damaged: the checksum of a compressed stream is wrong.';

/** Jest runs code in a `vm` context that cannot `import()`. There, Node's own loader is asked. */
function importUnderJest(error: { code?: unknown }): Promise<PdfLibrary> {
  if (!String(error.code).startsWith('ERR_VM_DYNAMIC_IMPORT')) throw error;
  const vm = process.getBuiltinModule('vm');
  return vm.runInThisContext("import('@libpdf/core')", {
    filename: __filename,
    importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
}

async function loadLibrary({ reporter }: BinaryFile): Promise<PdfLibrary> {
  try {
    return await import('@libpdf/core').catch(importUnderJest);
  } catch (error) {
    const message = `Reading PDF needs an optional package: run "npm install @libpdf/core@0.5.3". Loading it gave ${quote(String(error))}.`;
    return reporter.fail('missing-dependency', message);
  }
}

/** The bytes from the header, where a PDF's offsets count from, to the last end-of-file marker. */
function withoutMargins(file: BinaryFile): Uint8Array {
  const { bytes } = file;
  const start = Math.max(byteString(bytes.subarray(0, LONGEST_MARGIN)).indexOf('%PDF-'), 0);
  const tail = byteString(bytes.subarray(-LONGEST_MARGIN));
  const end = tail.lastIndexOf(END_OF_FILE);
  // A file cut inside its latest update would otherwise give the packet of the update before.
  if (end >= 0 && !/\d\s+obj\b|\bxref\b/.test(tail.slice(end))) {
    return bytes.subarray(start, bytes.length - tail.length + end + END_OF_FILE.length);
  }
  file.cutOff(`it does not end with ${END_OF_FILE}`);
  return bytes.subarray(start);
}

/** Looks for /Encrypt in the trailer, which is at the end or, in a linearized file, at the start. */
function mentionsEncryption(bytes: Uint8Array): boolean {
  return [bytes.subarray(0, LONGEST_MARGIN), bytes.subarray(-LONGEST_MARGIN)].some((part) =>
    /\/Encrypt\s*(?:\d|<<)/.test(byteString(part)),
  );
}

function lockedMessage(password: string | undefined): string {
  if (!password) {
    return 'The PDF file is locked. Give its password with the password option.';
  }
  const message = 'The password option does not open this PDF file.';
  // The library always encodes the password as UTF-8, which the older ciphers do not use.
  return /[^\0-~]/.test(password)
    ? `${message} A password that is not ASCII works only if the file is encrypted with AES-256.`
    : message;
}

function metadataPackets(pdf: Library.PDF, streams: PdfStreams): Packet[] {
  const { PdfNull, PdfStream } = streams.library;
  // ISO 32000-1, section 7.3.10: a reference to an object that does not exist is null.
  const resolve = (value: Library.PdfObject): Library.PdfObject =>
    value.type === 'ref' ? (pdf.getObject(value) ?? PdfNull.instance) : value;
  const catalog = pdf.getCatalog();
  const entry = catalog.get('Metadata');
  // The library takes for the catalog whatever object a wrong offset leads it to.
  if (entry === undefined && !catalog.has('Pages')) throw new Error('/Root is not a catalog');
  const stream = entry && resolve(entry);
  if (!stream || stream.type === 'null') return [];
  if (!(stream instanceof PdfStream)) throw new Error('/Metadata is not a stream');
  const place = entry.type === 'ref' ? `in object ${entry.objectNumber}` : 'in the catalog';
  return [{ bytes: streams.decode(stream, resolve), place }];
}

/** Gives the packet, if any, or else the library's error message. `lenient` lets it repair the file. */
async function attempt(
  file: BinaryFile,
  bytes: Uint8Array,
  lenient: boolean,
  password: string | undefined,
): Promise<Packet[] | string> {
  const library = await loadLibrary(file);
  // One password may be given for many files. If it fails, this file may open without a password.
  for (const credentials of password ? [{ credentials: password }, {}] : [{}]) {
    const streams = new PdfStreams(library, file);
    let packets: Packet[];
    try {
      const pdf = await streams.bounded(() => library.PDF.load(bytes, { lenient, ...credentials }));
      streams.throwIfOverLimit();
      if (pdf.isEncrypted && !pdf.isAuthenticated) continue;
      // When the library has to search for objects, it forgets that they are encrypted.
      if (lenient && !pdf.isEncrypted && mentionsEncryption(bytes)) {
        file.corrupt('it is encrypted, and its encryption dictionary is damaged or missing');
      }
      packets = streams.bounded(() => metadataPackets(pdf, streams));
    } catch (error) {
      streams.throwIfOverLimit();
      if (error instanceof RdfXmlError) throw error;
      // If the catalog is in an encrypted object stream, the library fails before it sees the lock.
      if (!lenient && streams.readUndecrypted && mentionsEncryption(bytes)) continue;
      return quote(error instanceof Error ? error.message : String(error));
    }
    streams.throwIfOverLimit();
    if (streams.metWrongChecksum) file.reporter.report('damaged-pdf', WRONG_CHECKSUM);
    return packets;
  }
  return file.reporter.fail('password-required', lockedMessage(password));
}

export async function pdfPackets(file: BinaryFile, password?: string): Promise<Packet[]> {
  const bytes = withoutMargins(file);
  const exact = await attempt(file, bytes, false, password);
  if (typeof exact !== 'string') return exact;
  const repaired = await attempt(file, bytes, true, password);
  // In a damaged file, finding no packet does not show that there was none.
  if (typeof repaired === 'string' || repaired.length === 0) return file.corrupt(exact);
  file.reporter.report('damaged-pdf', `The PDF file is damaged: ${exact}.`);
  return repaired;
}
