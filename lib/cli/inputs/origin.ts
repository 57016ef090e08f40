// Where the bytes of an input come from. Files are read without Node's streams, which load slowly.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Expansion } from '../../common/limits';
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
  contentType?: string | undefined;
  /** Whether the chunks come decompressed, and so may be far more than was sent. */
  isInflated?: boolean;
  /** Whether another program is writing the input, perhaps bit by bit and without end. */
  isLive?: boolean;
  /** Set for an entry of a zip or tar file. */
  archive?: ArchiveBudget;
  /** Cancels a read that is still waiting for bytes. */
  close?(): void;
}

/** What the entries of an archive share, so that a small archive cannot give endless output. */
export interface ArchiveBudget {
  /** How many archives lie around an entry. */
  depth: number;
  /** Counts inflated bytes against the outermost archive, and throws once they are too many. */
  spend: (bytes: number) => void;
  expansion: Expansion;
}

/** An input that is yet to be opened. */
export interface NamedInput {
  /** What messages call the input. */
  name: string;
  /** Whether it was found in a folder or an archive, and not named by the user. */
  isEntry: boolean;
  /** What its relative IRIs are resolved against, if that is not its own URL. */
  base: string | undefined;
  open(): Origin | Promise<Origin>;
}

const UNSAFE_IN_PATH = /[^\w.~!$&'()*+,;=:@/-]/g;

/** The URL of an entry. `path` is in bytes, since the name of a file need not be UTF-8. */
export function urlUnder(container: string | undefined, path: Buffer): string | undefined {
  if (container === undefined) return undefined;
  const escape = (char: string): string =>
    `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  const [, start, query = ''] = /^([^?#]*?)\/?(\?[^#]*)?(?:#.*)?$/s.exec(container)!;
  return `${start}/${path.toString('latin1').replace(UNSAFE_IN_PATH, escape)}${query}`;
}

export const isUrl = (name: string): boolean => /^https?:\/\//i.test(name);

/** A URL without its user name and password, for messages. Any other name stays as it is. */
export function withoutLogin(name: string): string {
  // In a URL that is not valid, the password may hold any character.
  const login = URL.canParse(name)
    ? /^([a-z][\w+.-]*:\/\/)[^/?#]*@/i
    : /^([a-z][\w+.-]*:\/\/).*@/is;
  return name.replace(login, '$1');
}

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
  return new UnreadableInput(
    `Cannot read ${name === '-' ? 'standard input' : withoutLogin(name)}: ${reason}.`,
  );
}

const isLive = (stats: Stats): boolean => !stats.isFile() && !stats.isDirectory();

/** Reading into one buffer and copying what came spares a small file two large allocations. */
const scratch = Buffer.allocUnsafe(CHUNK_LENGTH);

/** The file 0 is standard input, which is open already and stays open. */
export async function* fileChunks(file: string | Buffer | 0): AsyncGenerator<Uint8Array> {
  const descriptor = file === 0 ? 0 : openSync(file, 'r');
  try {
    for (let length; (length = readSync(descriptor, scratch)) > 0; ) {
      yield Buffer.from(scratch.subarray(0, length));
      // Signal handlers run only when the event loop gets a turn.
      await new Promise(setImmediate);
    }
  } finally {
    // Only the generator closes the file. Otherwise a read that is still due could take bytes
    // from the next file, which gets the same descriptor.
    if (file !== 0) closeSync(descriptor);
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
  return { chunks: fileChunks(0), size: stats.size };
}

/** A file, a named pipe, or `-` for standard input. */
export function localOrigin(name: string, openStandardInput: () => Origin): Origin {
  try {
    if (name === '-') return openStandardInput();
    const stats = statSync(name);
    const url = pathToFileURL(name).href;
    if (isLive(stats)) return { chunks: pipeChunks(name), url, isLive: true };
    return { chunks: fileChunks(name), path: name, url, size: stats.size };
  } catch (error) {
    throw unreadable(name, error);
  }
}
