import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ClosedPipe, CommandError, reasonOf } from './failures';

export interface Output {
  /** Must be awaited before the next call. */
  write(text: string): Promise<void>;
  /** Without success, a file stays as it was. */
  close(succeeded: boolean): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function unwritable(name: string, error: unknown): Error {
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return new ClosedPipe();
  return new CommandError(`Cannot write ${name}: ${reasonOf(error)}.`);
}

const scratch = Buffer.allocUnsafe(2 ** 20);

/** Valid until the next call. Given a string, Node would go over it twice, first for its length. */
function encode(text: string): Uint8Array | string {
  return 3 * text.length > scratch.length ? text : scratch.subarray(0, scratch.write(text));
}

function standardOutput(): Output {
  // The callback of `write` gets the same error.
  process.stdout.on('error', () => {});
  return {
    write: (text) =>
      new Promise((resolve, reject) => {
        process.stdout.write(encode(text), (error) =>
          error ? reject(unwritable('standard output', error)) : resolve(),
        );
      }),
    close: () => {},
  };
}

/** Writes beside the file, and takes its place only when all is written. */
class FileOutput implements Output {
  private readonly descriptor: number;
  /** Absent for a device or a named pipe, which must not be replaced. */
  private readonly move: { from: string; to: string } | undefined;

  constructor(private readonly name: string) {
    const old = this.attempt(() => fs.statSync(name, { throwIfNoEntry: false }));
    if (old && !old.isFile()) {
      this.descriptor = this.attempt(() => fs.openSync(name, 'w'));
      return;
    }
    const to = old ? fs.realpathSync(name) : name;
    const from = join(dirname(to), `.${basename(to).slice(0, 64)}.${process.pid}.tmp`);
    if (old) this.attempt(() => fs.accessSync(to, fs.constants.W_OK));
    this.descriptor = this.attempt(() => fs.openSync(from, 'wx', old?.mode));
    this.move = { from, to };
    if (old) fs.fchmodSync(this.descriptor, old.mode);
    for (const signal of SIGNALS) {
      process.once(signal, () => {
        fs.rmSync(from, { force: true });
        process.kill(process.pid, signal);
      });
    }
  }

  async write(text: string): Promise<void> {
    this.attempt(() => fs.writeFileSync(this.descriptor, encode(text)));
  }

  close(succeeded: boolean): void {
    const { move } = this;
    try {
      this.attempt(() => fs.closeSync(this.descriptor));
      if (move && succeeded) this.attempt(() => fs.renameSync(move.from, move.to));
    } finally {
      if (move) fs.rmSync(move.from, { force: true });
    }
  }

  private attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw unwritable(this.name, error);
    }
  }
}

export function openOutput(path: string | undefined): Output {
  return path === undefined || path === '/dev/stdout' ? standardOutput() : new FileOutput(path);
}

/** JSON.stringify leaves the C1 controls as they are, and terminals obey them. */
export function json(value: unknown): string {
  const escape = (char: string): string => `\\u00${char.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, undefined, 2).replace(/[\x7F-\x9F]/g, escape)}\n`;
}
