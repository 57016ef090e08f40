// Finds the XMP packets of a WebP image: WebP Container Specification, "Metadata".
import type { BinaryFile, Packet } from '../binary/binary-file';

/** Some programs end the chunk's type with NUL, where the specification has a space. */
const XMP_TYPES = ['XMP ', 'XMP\0'];

function* xmpChunks(file: BinaryFile): Generator<Packet> {
  const end = 8 + file.unsigned(4, 4, true);
  if (end < 20) file.corrupt('its header leaves no room for an image');
  for (let offset = 12; offset < end; ) {
    const length = file.unsigned(offset + 4, 4, true);
    if (offset + 8 + length > end) file.corrupt(`the chunk at byte ${offset} runs past its end`);
    const bytes = file.slice(offset + 8, length);
    if (XMP_TYPES.includes(file.text(offset, 4))) yield { bytes, place: `at byte ${offset}` };
    offset += 8 + length + (length % 2);
  }
}

export function webpPackets(file: BinaryFile): Packet[] {
  return file.upToEnd(xmpChunks(file));
}
