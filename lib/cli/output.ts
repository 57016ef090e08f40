import { type BigIntStats, fstatSync, statSync, writeSync } from 'node:fs';
import { ClosedPipe, CommandError, codeOf, reasonOf } from './failures';

export interface Destination {
  /** Must be awaited before the next call. */
  write(text: string | Uint8Array): Promise<void>;
  /** Whether the output goes to this file, or will replace it. A number is a descriptor. */
  writesTo(file: string | Buffer | number): boolean;
  /** If the run has not succeeded, an old output file stays as it was. */
  close(succeeded: boolean): Promise<void>;
}

/** Tells regular files apart, whatever names they go by. Anything else has no identity. */
export function identityOf(file: string | Buffer | number): string | undefined {
  let stats: BigIntStats;
  try {
    const big = { bigint: true } as const;
    stats = typeof file === 'number' ? fstatSync(file, big) : statSync(file, big);
  } catch {
    // The name is a URL, or a file whose error is reported when it is opened.
    return undefined;
  }
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

export function alsoAnInput(name: string): CommandError {
  return new CommandError(`Cannot write ${name}: it is also an input, which would be lost.`);
}

export function cannotWrite(name: string, error: unknown): Error {
  if (codeOf(error) === 'EPIPE' || codeOf(error) === 'ECONNRESET') return new ClosedPipe();
  return new CommandError(`Cannot write ${name}: ${reasonOf(error)}.`);
}

const scratch = Buffer.allocUnsafe(2 ** 20);

/**
 * The text as UTF-8, valid until the next call. Reusing one buffer spares Node a first pass over
 * the text to find its length.
 */
export function encode(text: string | Uint8Array): Uint8Array {
  if (typeof text !== 'string') return text;
  if (3 * text.length > scratch.length) return Buffer.from(text);
  return scratch.subarray(0, scratch.write(text));
}

/** Returns the bytes that did not fit, if standard output is a full pipe that does not block. */
function writeDirectly(bytes: Uint8Array): Uint8Array {
  let offset = 0;
  try {
    while (offset < bytes.length) offset += writeSync(1, bytes, offset);
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
  }
  return bytes.subarray(offset);
}

function writeToStream(bytes: Uint8Array): Promise<void> {
  // The callback of `write` gets the same error.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  return new Promise((resolve, reject) => {
    process.stdout.write(bytes, (error) => (error ? reject(error) : resolve()));
  });
}

/**
 * `process.stdout` is slow to load, and does not notice when a full disk takes only a part of a
 * write. So it is used only for terminals, which need it on Windows, and to wait on a full pipe.
 */
export function standardOutput(): Destination {
  const mayBeTerminal = fstatSync(1).isCharacterDevice();
  const identity = identityOf(1);
  return {
    writesTo: (file) => identity !== undefined && identityOf(file) === identity,
    write: async (text) => {
      try {
        const rest = mayBeTerminal ? encode(text) : writeDirectly(encode(text));
        if (rest.length > 0) await writeToStream(rest);
      } catch (error) {
        throw cannotWrite('standard output', error);
      }
    },
    close: async () => {},
  };
}

/** JSON.stringify leaves the C1 controls as they are, and terminals obey them. */
export function json(value: unknown, indent = 2): string {
  const escape = (char: string): string => `\\u00${char.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, undefined, indent).replace(/[\x7F-\x9F]/g, escape)}\n`;
}
