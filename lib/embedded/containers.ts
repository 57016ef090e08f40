// Reads the hosts that are not XML: web pages, PDF files, images and other binary files. Their
// blocks have to be cut out before the XML reader can take them.
import type { Input } from '../common/bytes';
import type { Reporter } from '../common/problems';
import { SAVED_PAGE } from '../detect/diagnosis';
import { FORMATS, type Format, type FormatFor } from '../detect/formats';
import { BinaryFile } from './binary/binary-file';
import { type FragmentOptions, FragmentReader } from './fragments';
import { readPage } from './html/page';
import { jpegPackets } from './images/jpeg';
import { pngPackets } from './images/png';
import { tiffPackets } from './images/tiff';
import { webpPackets } from './images/webp';
import { pdfPackets } from './pdf/pdf';
import { Scan } from './scan/scan';
import { type HostSetup, NO_BLOCK } from './xml-host';

/** The reader of each format whose row in detect/formats.ts says `packets`. */
const PACKET_READERS = {
  jpeg: jpegPackets,
  png: pngPackets,
  tiff: tiffPackets,
  webp: webpPackets,
  pdf: pdfPackets,
};

const EMPTY_PAGE = 'The input is a web page (HTML) with no rdf:RDF in it, so it gives no triples.';

function requireBytes(input: Input, format: Format, reporter: Reporter): Uint8Array {
  if (typeof input !== 'string') return input;
  const message = `The input is ${FORMATS[format].name} that was decoded as text. Pass its bytes.`;
  return reporter.fail('corrupt-file', message);
}

/** Reads a page, a PDF file or an image, all of which must be in memory as a whole. */
export async function readContainer(
  input: Input,
  format: FormatFor<'page' | 'packets'>,
  options: FragmentOptions & { password?: string | undefined },
  setup: HostSetup,
): Promise<void> {
  const reader = new FragmentReader(options, setup);
  const { reporter, limits } = reader;
  if (format === 'html' || format === 'xhtml') {
    readPage(input, format, reader);
    return reader.end(`${EMPTY_PAGE} ${SAVED_PAGE}`);
  }
  const file = new BinaryFile(requireBytes(input, format, reporter), format, reporter, limits);
  for (const packet of await PACKET_READERS[format](file, options.password)) reader.packet(packet);
  reader.end(NO_BLOCK);
}

/** Reads a binary file of any size, by searching its bytes for XMP packets. */
export async function scanFile(
  chunks: AsyncIterable<Input> | Iterable<Input>,
  format: FormatFor<'scan'>,
  options: FragmentOptions,
  setup: HostSetup,
): Promise<void> {
  const reader = new FragmentReader(options, setup);
  const { reporter, limits } = reader;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) yield requireBytes(chunk, format, reporter);
  }
  reader.packet(await new Scan(format, reporter, limits).ownPacket(bytes()));
  reader.end(NO_BLOCK);
}
