// The hosts that are held whole, because their blocks have to be cut out.
import type { Input } from '../bytes';
import { type Container, FORMAT_NAMES } from '../formats';
import { Reporter } from '../problems';
import { limitsFrom } from '../xml/limits';
import { BinaryFile } from './binary-file';
import { type FragmentOptions, FragmentReader } from './fragments';
import { readPage } from './html';
import { jpegPackets } from './jpeg';
import { pdfPackets } from './pdf';
import { pngPackets } from './png';
import { tiffPackets } from './tiff';
import { webpPackets } from './webp';
import { type BlockSink, NO_BLOCK } from './xml-host';

const PACKET_READERS = {
  pdf: pdfPackets,
  jpeg: jpegPackets,
  png: pngPackets,
  tiff: tiffPackets,
  webp: webpPackets,
};

export async function readContainer(
  input: Input,
  format: Container,
  options: FragmentOptions & { password?: string | undefined },
  sink: BlockSink,
): Promise<void> {
  const reporter = new Reporter(options);
  const reader = new FragmentReader(options, sink);
  if (format === 'html' || format === 'xhtml') {
    readPage(input, format, options, reader);
  } else if (typeof input === 'string') {
    const message = `The input is ${FORMAT_NAMES[format]} that was decoded as text. Pass its bytes.`;
    reporter.fail('corrupt-file', message);
  } else {
    const file = new BinaryFile(input, format, reporter, limitsFrom(options.limits));
    const packets = await PACKET_READERS[format](file, options.password);
    for (const packet of packets) reader.packet(packet);
  }
  if (!reader.foundAny) reporter.report('no-block', NO_BLOCK);
}
