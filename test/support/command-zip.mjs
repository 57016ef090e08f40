// Zip files for the tests, with names and fields that no zip program would write.
import { crc32, deflateRawSync } from 'node:zlib';

/** Little-endian numbers, each given as [bytes, value]. */
function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([length, value]) => {
      const bytes = Buffer.alloc(length);
      bytes.writeUIntLE(value, 0, length);
      return bytes;
    }),
  );
}

/**
 * Each entry is `[name, content, overrides]`. The overrides are `method`, `flags`, `size`,
 * `checksum`, the Unix `mode`, `packed` for the bytes as stored, and `copies` for more entries on
 * the same bytes.
 */
export function zip(entries, marker = '') {
  const body = [Buffer.from(marker)];
  const directory = [];
  let offset = marker.length;
  for (const [text, content, overrides = {}] of entries) {
    const [name, data] = [Buffer.from(text), Buffer.from(content)];
    const { method = 8, flags = 0, size = data.length, checksum = crc32(data) } = overrides;
    const { packed = method === 8 ? deflateRawSync(data) : data, copies = 1 } = overrides;
    const common = Buffer.concat([
      fields([2, 20], [2, flags], [2, method], [4, 0], [4, checksum]),
      fields([4, packed.length], [4, size], [2, name.length], [2, 0]),
    ]);
    const place = fields([6, 0], [2, 0], [2, overrides.mode ?? 0], [4, offset]);
    const record = Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, place, name]);
    directory.push(...Array(copies).fill(record));
    body.push(Buffer.concat([fields([4, 0x04034b50]), common, name, packed]));
    offset += body.at(-1).length;
  }
  const list = Buffer.concat(directory);
  const counts = fields([4, 0x06054b50], [4, 0], [2, directory.length], [2, directory.length]);
  return Buffer.concat([...body, list, counts, fields([4, list.length], [4, offset], [2, 0])]);
}
