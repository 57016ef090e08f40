// What standard output and the file of -o have in common.
import { type BigIntStats, fstatSync, statSync } from 'node:fs';
import { ClosedPipe, CommandError, codeOf, reasonOf } from './failures';

/** Where the results of a command go. */
export interface Destination {
  /** Whether success would replace a file that is not empty. */
  readonly replacesData?: boolean;
  /** Must be awaited before the next call. */
  write(text: string | Uint8Array): Promise<void>;
  /** Whether the output goes to this file, or will replace it. A number is a descriptor. */
  writesTo(file: string | Buffer | number): boolean;
  /** If the run has not succeeded, an old output file stays as it was. */
  close(succeeded: boolean): Promise<void>;
}

/** The device and inode of a regular file, which are the same under each of its names. */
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
export function utf8Of(text: string | Uint8Array): Uint8Array {
  if (typeof text !== 'string') return text;
  if (3 * text.length > scratch.length) return Buffer.from(text);
  return scratch.subarray(0, scratch.write(text));
}

/** JSON.stringify leaves the C1 controls as they are, and terminals obey them. */
export function json(value: unknown, indent = 2): string {
  const escape = (char: string): string => `\\u00${char.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, undefined, indent).replace(/[\x7F-\x9F]/g, escape)}\n`;
}
