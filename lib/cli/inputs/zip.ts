// The entries of a zip file. yauzl reads its directory, and the entries are inflated here.
import { isUtf8 } from 'node:buffer';
import { closeSync, constants, openSync, readSync } from 'node:fs';
import type * as Yauzl from 'yauzl';
import { isHarmlessTrailer } from '../../common/inflate';
import { errorAt, START } from '../../common/problems';
import { LONGEST_HEAD } from '../../detect/detect';
import { type Archive, damaged, unfollowedLink } from './archive';
import { CHUNK_LENGTH } from './chunks';
import type { Content } from './content';
import { inflatedQuickly } from './decompress';
import type { NamedInput, Origin } from './origin';

const STORED = 0;
const UTF_8_FLAG = 0x800;
/** The record that ends a zip file. Its last two bytes give the length of a comment after it. */
const END_RECORD = { signature: 'PK\x05\x06', length: 22 };
/**
 * yauzl would give up the whole archive for one entry with an odd name or size. No name is harmful
 * here, since nothing is written to disk, and `entryChunks` checks the size.
 */
const OPTIONS = { autoClose: false, decodeStrings: false, validateEntrySizes: false };

/** Bytes that can be read in any order. */
interface Seekable {
  size: number;
  /** Gives fewer bytes than `length` at the end of the file. */
  read(start: number, length: number): Buffer;
  close(): void;
}

/** A zip file lists its entries at its end, so it is held whole unless it is on disk. */
async function seekable(content: Content): Promise<Seekable> {
  const { path, size = 0 } = content.origin;
  if (path === undefined || content.isGzipped) {
    const bytes = await content.whole(true);
    const read = (start: number, length: number): Buffer => bytes.subarray(start, start + length);
    return { size: bytes.length, read, close: () => {} };
  }
  const descriptor = openSync(path, 'r');
  const read = (start: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
  };
  return { size, read, close: () => closeSync(descriptor) };
}

/** Some programs pad a zip file to a whole block, and yauzl refuses any byte after its end. */
function sizeWithoutTrailer(file: Seekable): number {
  const start = Math.max(file.size - LONGEST_HEAD, 0);
  const tail = file.read(start, file.size - start);
  const record = tail.lastIndexOf(END_RECORD.signature);
  const comment = record + END_RECORD.length;
  if (record < 0 || comment > tail.length) return file.size;
  const trailer = tail.subarray(comment + tail.readUInt16LE(comment - 2));
  const isHarmless = isHarmlessTrailer(trailer.filter((byte) => byte !== 0).length);
  return isHarmless ? file.size - trailer.length : file.size;
}

function openZip(yauzl: typeof Yauzl, file: Seekable): Promise<Yauzl.ZipFile> {
  class ZipReader extends yauzl.RandomAccessReader {
    override read(
      buffer: Buffer,
      offset: number,
      length: number,
      position: number,
      callback: (error: Error | null, bytesRead?: number) => void,
    ): void {
      const copy = async (): Promise<number> => file.read(position, length).copy(buffer, offset);
      copy().then((bytesRead) => callback(null, bytesRead), callback);
    }
  }
  return yauzl.fromRandomAccessReaderPromise(new ZipReader(), sizeWithoutTrailer(file), OPTIONS);
}

function pathOf(yauzl: typeof Yauzl, entry: Yauzl.Entry): string {
  const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
  // macOS and Linux write UTF-8 without setting the flag that says so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF_8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

/** The upper half of the attributes holds the mode of a Unix file. */
function isLink({ externalFileAttributes }: Yauzl.Entry): boolean {
  return ((externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;
}

function checkReadable(entry: Yauzl.Entry): void {
  if (entry.canDecodeFileData()) return;
  const fault = entry.isEncrypted()
    ? 'is encrypted'
    : `is compressed by method ${entry.compressionMethod}, not by deflate`;
  const code = entry.isEncrypted() ? 'password-required' : 'corrupt-file';
  throw errorAt(START, code, `This zip entry ${fault}. Unpack the zip file with another program.`);
}

/** yauzl does not compare checksums, and its own inflating would drop the bytes before damage. */
async function* entryChunks(
  file: Seekable,
  zip: Yauzl.ZipFile,
  entry: Yauzl.Entry,
): AsyncGenerator<Uint8Array> {
  checkReadable(entry);
  const { crc32 } = require('node:zlib') as typeof import('node:zlib');
  const size = entry.compressedSize;
  async function* reread(): AsyncGenerator<Uint8Array> {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    for (let done = 0; done < size; done += CHUNK_LENGTH) {
      yield file.read(fileDataStart + done, Math.min(size - done, CHUNK_LENGTH));
    }
  }
  const isStored = entry.compressionMethod === STORED || size === 0;
  let length = 0;
  let checksum = 0;
  try {
    for await (const chunk of isStored
      ? reread()
      : inflatedQuickly(reread(), 'raw', { size, reread })) {
      length += chunk.length;
      if (length > entry.uncompressedSize) throw new Error('it is longer than it says');
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw damaged('This zip entry', error);
  }
}

/** The files in a zip file, in its own order. Each must be read before the next is asked for. */
export async function* zipEntries(archive: Archive): AsyncGenerator<NamedInput> {
  const yauzl = require('yauzl') as typeof Yauzl;
  const file = await seekable(archive.content);
  try {
    const zip = await openZip(yauzl, file);
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(yauzl, entry);
      const size = entry.uncompressedSize;
      if (path.endsWith('/') && size === 0) continue;
      archive.budget.spend(size);
      yield archive.entry(Buffer.from(path), async (): Promise<Origin> => {
        const chunks = entryChunks(file, zip, entry);
        if (!isLink(entry)) return { chunks, size, isInflated: true };
        // The data of a link is the path of its target.
        const { value: target = [] } = await chunks.next();
        throw unfollowedLink(path, Buffer.from(target).toString());
      });
    }
    archive.content.chunks.throwFailure();
  } catch (error) {
    throw damaged('The zip file', error);
  } finally {
    file.close();
  }
}
