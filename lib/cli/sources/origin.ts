// Where the bytes of an input come from. Files are read without Node's streams, which load slowly.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { LONGEST_HEAD } from '../../detect/detect';
import { codeOf, reasonOf, UnreadableInput } from '../failures';
import { CHUNK_LENGTH } from './chunks';

/** The raw bytes of an input that has been opened, and what is known about them. */
export interface Origin {
  chunks: AsyncIterable<Uint8Array>;
  /** For a download, the address after any redirects. */
  url?: string | undefined;
  /** Set for a regular file, which can be opened again and read in any order. */
  path?: string | Buffer;
  size?: number | undefined;
  /** The last bytes of a long file on standard input, which has no name to be known by. */
  tail?: Uint8Array;
  contentType?: string | undefined;
  /** Whether the chunks come decompressed, and so may be far more than was sent. */
  isInflated?: boolean;
  /** Whether another program is writing the input, perhaps bit by bit and without end. */
  isLive?: boolean;
  /** Set for an entry of a zip file. */
  nesting?: Nesting;
  /** Cancels a read that is still waiting for bytes. */
  close?(): void;
}

/** Where an entry stands among zip files that lie in one another. */
export interface Nesting {
  depth: number;
  /** Counts inflated bytes against the outermost zip file, and throws once they are too many. */
  spend: (bytes: number) => void;
}

/** An input that is yet to be opened. */
export interface Source {
  /** What messages call the input. */
  name: string;
  /** Set for an entry of a folder or zip file. */
  entry?: { base: string | undefined };
  open(): Origin | Promise<Origin>;
}

export const isUrl = (name: string): boolean => /^https?:\/\//i.test(name);

export function isFolder(name: string): boolean {
  try {
    return name !== '-' && !isUrl(name) && statSync(name).isDirectory();
  } catch {
    // The error is reported when the input is opened.
    return false;
  }
}

export function unreadable(name: string, error: unknown): UnreadableInput {
  const hasScheme = codeOf(error) === 'ENOENT' && /^[a-z][a-z0-9+.-]+:\/\//i.test(name);
  const reason = hasScheme ? 'only http and https URLs can be read' : reasonOf(error);
  return new UnreadableInput(`Cannot read ${name === '-' ? 'standard input' : name}: ${reason}.`);
}

const isLive = (stats: Stats): boolean => !stats.isFile() && !stats.isDirectory();

/** Reading into one buffer and copying what came spares a small file two large allocations. */
const scratch = Buffer.allocUnsafe(CHUNK_LENGTH);

async function* chunksAt(descriptor: number): AsyncGenerator<Uint8Array> {
  for (let length; (length = readSync(descriptor, scratch)) > 0; ) {
    yield Buffer.from(scratch.subarray(0, length));
    // Signal handlers run only when the event loop gets a turn.
    await new Promise(setImmediate);
  }
}

export async function* fileChunks(path: string | Buffer): AsyncGenerator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  try {
    yield* chunksAt(descriptor);
  } finally {
    // Only the generator closes the file. Otherwise a read that is still due could take bytes
    // from the next file, which gets the same descriptor.
    closeSync(descriptor);
  }
}

/** A stream would read ahead, and Node cannot exit while a read waits on a named pipe. */
async function* pipeChunks(name: string): AsyncGenerator<Uint8Array> {
  const { open } = require('node:fs/promises') as typeof import('node:fs/promises');
  const pipe = await open(name);
  const buffer = Buffer.allocUnsafe(CHUNK_LENGTH);
  try {
    for (let length; (length = (await pipe.read(buffer)).bytesRead) > 0; ) {
      yield Buffer.from(buffer.subarray(0, length));
    }
  } finally {
    await pipe.close();
  }
}

export function standardInput(): Origin {
  const stats = fstatSync(0);
  if (isLive(stats))
    return { chunks: process.stdin, isLive: true, close: () => process.stdin.destroy() };
  const { size } = stats;
  const tail = Buffer.alloc(size > LONGEST_HEAD ? CHUNK_LENGTH : 0);
  if (tail.length > 0) readSync(0, tail, 0, tail.length, size - tail.length);
  return { chunks: chunksAt(0), size, tail };
}

export function fileOrigin(
  path: string | Buffer,
  url: string | undefined,
  { size }: Stats,
): Origin {
  return { chunks: fileChunks(path), path, url, size };
}

function file(name: string): Origin {
  const stats = statSync(name);
  const url = pathToFileURL(name).href;
  if (isLive(stats)) return { chunks: pipeChunks(name), url, isLive: true };
  return fileOrigin(name, url, stats);
}

/** A file, a named pipe, or `-` for standard input. */
export function localOrigin(name: string, openStandardInput: () => Origin): Origin {
  try {
    return name === '-' ? openStandardInput() : file(name);
  } catch (error) {
    throw unreadable(name, error);
  }
}
