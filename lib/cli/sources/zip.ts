import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type * as yauzl from 'yauzl';
import { type Limits, limitError } from '../../common/limits';
import { errorAt, RdfXmlError, START } from '../../common/problems';
import { reasonOf } from '../failures';
import { displayName } from '../reports/messages';
import type { Content } from './content';
import { inflatedQuickly } from './decompress';
import { urlUnder } from './entries';
import type { Nesting, Source } from './origin';

/** Grid models come as zip files in a zip file. Without a bound, a zip file could hold itself. */
const DEEPEST_NESTING = 4;
/** The most that deflate can multiply a size by. Only overlapping or nested entries give more. */
const HIGHEST_RATIO = 1032;
const STORED = 0;
/**
 * yauzl would give up the whole archive for one entry with an odd name or size. No name is harmful
 * here, since nothing is written to disk, and `entryChunks` checks the size.
 */
const OPTIONS = { autoClose: false, decodeStrings: false, validateEntrySizes: false };

const loadYauzl = (): typeof yauzl => require('yauzl');

function damaged(subject: string, error: unknown): RdfXmlError {
  if (error instanceof RdfXmlError) return error;
  const reason = reasonOf(error).replace(/[.?]$/, '');
  return errorAt(START, 'corrupt-file', `${subject} is cut off or damaged: ${reason}.`);
}

/** The path in the archive, without any "/" or ".." at its start. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  // macOS and Linux write UTF-8 without setting the flag that says so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  const name = loadYauzl().getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  return posix.normalize(`/${name}`).slice(1);
}

function checkReadable(entry: yauzl.Entry): void {
  if (entry.canDecodeFileData()) return;
  const fault = entry.isEncrypted()
    ? 'is encrypted'
    : `is compressed by method ${entry.compressionMethod}, not by deflate`;
  const code = entry.isEncrypted() ? 'password-required' : 'corrupt-file';
  throw errorAt(START, code, `This zip entry ${fault}. Unpack the zip file with another program.`);
}

async function* rawChunks(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  yield* await zip.openReadStreamPromise(entry, { decodeFileData: false });
}

/** yauzl does not compare checksums, and its own inflating would drop the bytes before damage. */
async function* entryChunks(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  checkReadable(entry);
  const zlib = require('node:zlib') as typeof import('node:zlib');
  let size = 0;
  let checksum = 0;
  try {
    const data = { size: entry.compressedSize, reread: () => rawChunks(zip, entry) };
    const raw = rawChunks(zip, entry);
    const isStored = entry.compressionMethod === STORED || data.size === 0;
    for await (const chunk of isStored ? raw : inflatedQuickly(raw, 'raw', data)) {
      size += chunk.length;
      if (size > entry.uncompressedSize) throw new Error('it is longer than it says');
      checksum = zlib.crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw damaged('This zip entry', error);
  }
}

/** A zip file lists its entries at its end, so it is held whole unless it is on disk. */
async function openZip(content: Content): Promise<yauzl.ZipFile> {
  const { path } = content.origin;
  const bytes = path === undefined || content.isGzipped ? await content.whole(true) : undefined;
  try {
    return await (bytes
      ? loadYauzl().fromBufferPromise(bytes, OPTIONS)
      : loadYauzl().openPromise(path as string, OPTIONS));
  } catch (error) {
    throw damaged('The zip file', error);
  }
}

function allowanceFor({ fileSize }: yauzl.ZipFile, limits: Limits): Nesting['spend'] {
  let bytesLeft = Math.max(limits.inflatedBytes, HIGHEST_RATIO * fileSize);
  return (bytes) => {
    if ((bytesLeft -= bytes) < 0) throw limitError(limits, 'inflatedBytes', START);
  };
}

/** The files in a zip file, in its own order. Each must be read before the next is asked for. */
export async function* zipEntries(
  name: string,
  content: Content,
  base: string | undefined,
): AsyncGenerator<Source> {
  const { limits, origin } = content;
  const depth = (origin.nesting?.depth ?? 0) + 1;
  if (depth > DEEPEST_NESTING) {
    const message = `Zip files are nested more than ${DEEPEST_NESTING} deep. Unpack the outer ones.`;
    throw errorAt(START, 'limit-exceeded', message);
  }
  const zip = await openZip(content);
  const nesting = { depth, spend: origin.nesting?.spend ?? allowanceFor(zip, limits) };
  try {
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry);
      const size = entry.uncompressedSize;
      if (path.endsWith('/') && size === 0) continue;
      nesting.spend(size);
      const bytes = Buffer.from(path);
      const url = urlUnder(origin.url, bytes);
      yield {
        name: `${name === '-' ? displayName(name) : name}/${path}`,
        entry: { base: urlUnder(base, bytes) },
        open: () => ({ chunks: entryChunks(zip, entry), url, size, isInflated: true, nesting }),
      };
    }
  } catch (error) {
    throw damaged('The zip file', error);
  } finally {
    zip.close();
  }
}
