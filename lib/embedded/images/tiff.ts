// Finds the XMP packet of a TIFF file, in its first directory: XMP Specification Part 3, 1.1.6.
import type { BinaryFile, Packet } from '../binary/binary-file';

const XMP_TAG = 700;
const BIG_TIFF = 43;
/** The field types whose values are single bytes: BYTE, ASCII, SBYTE and UNDEFINED. */
const BYTE_TYPES = [1, 2, 6, 7];

function* xmpEntries(file: BinaryFile): Generator<Packet> {
  const littleEndian = file.text(0, 2) === 'II';
  const read = (offset: number, length: number): number =>
    file.unsigned(offset, length, littleEndian);
  // BigTIFF has wider offsets and lengths (`word`), and a wider count of a directory's entries.
  const [word, countWidth] = read(2, 2) === BIG_TIFF ? [8, 8] : [4, 2];
  const directory = read(word, word);
  if (directory < 2 * word) file.corrupt('its first directory lies in its header');
  const entries = read(directory, countWidth);
  for (let index = 0; index < entries; index++) {
    const entry = directory + countWidth + index * (4 + 2 * word);
    const value = entry + 4 + word;
    // Throws if the file ends inside this entry.
    file.slice(value, word);
    if (read(entry, 2) !== XMP_TAG) continue;
    if (!BYTE_TYPES.includes(read(entry + 2, 2))) {
      file.corrupt(`the XMP entry at byte ${entry} does not hold bytes`);
    }
    const length = read(entry + 4, word);
    const offset = length <= word ? value : read(value, word);
    return yield { bytes: file.slice(offset, length), place: `at byte ${offset}` };
  }
}

export function tiffPackets(file: BinaryFile): Packet[] {
  return file.upToEnd(xmpEntries(file));
}
