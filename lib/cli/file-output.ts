import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { CommandError } from './failures';
import { encode, type Output, unwritable } from './output';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Names of files that the shell has opened, perhaps to append. */
const OPEN_FILE = /^\/(?:dev\/stderr|(?:dev|proc\/self)\/fd\/\d+)$/;

/** Not `path.join`, which takes out a ".." even after a symbolic link. */
const beside = (path: string, name: string): string => dirname(path) + sep + name;

/** Where symbolic links lead. Unlike `realpath`, it also follows one to a file yet to be made. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const link = fs.readlinkSync(path);
  return targetOf(isAbsolute(link) ? link : beside(path, link));
}

function isSameFile(input: string, output: string): boolean {
  try {
    const big = { bigint: true } as const;
    const read = input === '-' ? fs.fstatSync(0, big) : fs.statSync(input, big);
    const written = fs.statSync(output, big);
    return read.dev === written.dev && read.ino === written.ino;
  } catch {
    // It is a URL, or it is reported when its turn comes.
    return false;
  }
}

function copyAccess(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  const steps = [
    (): void => fs.fchownSync(descriptor, uid, gid),
    (): void => fs.fchmodSync(descriptor, mode),
  ];
  for (const step of steps) {
    try {
      step();
    } catch {
      // Only root may give a file away, and some file systems have neither owners nor modes.
    }
  }
}

/** Writes beside the file, and takes its place only when all is written. */
export class FileOutput implements Output {
  private readonly descriptor: number;
  /** Absent for a device or a named pipe, which must not be replaced. */
  private move: { from: string; to: string } | undefined;

  constructor(
    private readonly name: string,
    inputs: string[],
  ) {
    const old = this.attempt(() => fs.statSync(name, { throwIfNoEntry: false }));
    if (old?.isFile() && inputs.some((input) => isSameFile(input, name))) {
      throw new CommandError(`Cannot write ${name}: it is also an input, which would be lost.`);
    }
    const isInPlace = old !== undefined && (!old.isFile() || OPEN_FILE.test(name));
    this.descriptor = this.attempt(() =>
      isInPlace ? fs.openSync(name, 'a') : this.openTemporary(old),
    );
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

  private openTemporary(old: fs.Stats | undefined): number {
    const to = targetOf(this.name);
    // Process IDs repeat in containers, where a killed run may have left its file.
    const unique = Math.random().toString(36).slice(2);
    const from = beside(to, `.${basename(to).slice(0, 64)}.${unique}.tmp`);
    if (old) fs.accessSync(to, fs.constants.W_OK);
    for (const signal of SIGNALS) {
      process.once(signal, () => {
        fs.rmSync(from, { force: true });
        process.kill(process.pid, signal);
      });
    }
    const descriptor = fs.openSync(from, 'wx', old?.mode);
    this.move = { from, to };
    if (old) copyAccess(descriptor, old);
    return descriptor;
  }

  private attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw unwritable(this.name, error);
    }
  }
}
