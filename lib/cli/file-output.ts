import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { alsoAnInput, cannotWrite, type Destination, identityOf, utf8Of } from './output';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Files that the shell has opened, perhaps to append. They must not be replaced. */
const OPEN_FILE = /^\/(?:dev\/stderr|(?:dev|proc\/self)\/fd\/\d+)$/;

/** `path.join` would be wrong here: it removes a ".." even after a symbolic link. */
const beside = (path: string, name: string): string => dirname(path) + sep + name;

/** Where symbolic links lead. Unlike `realpath`, it also follows a link to a missing file. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const link = fs.readlinkSync(path);
  return targetOf(isAbsolute(link) ? link : beside(path, link));
}

interface Move {
  from: string;
  to: string;
}

/** Names the temporary file, and checks before any work is done that the move will be allowed. */
function plannedMove(name: string, exists: boolean): Move {
  const to = targetOf(name);
  fs.accessSync(dirname(to), fs.constants.W_OK);
  if (exists) fs.accessSync(to, fs.constants.W_OK);
  // A process ID would not do: IDs repeat in containers, where a killed run may have left its file.
  const unique = Math.random().toString(36).slice(2);
  return { from: beside(to, `.${basename(to).slice(0, 64)}.${unique}.tmp`), to };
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

/** Lets the handler of a pending signal run. The event loop polls for signals between two turns. */
async function handleSignals(): Promise<void> {
  await new Promise(setImmediate);
  await new Promise(setImmediate);
}

/** Writes a temporary file beside the target, and moves it into place when all is written. */
export class FileOutput implements Destination {
  private readonly old: fs.Stats | undefined;
  private readonly identities = new Set<string | undefined>();
  /** Absent for a device or a named pipe, which must not be replaced. */
  private readonly move: Move | undefined;
  private descriptor: number | undefined;

  constructor(
    private readonly name: string,
    inputs: string[],
  ) {
    const old = this.attempt(() => fs.statSync(name, { throwIfNoEntry: false }));
    this.old = old;
    if (old?.isFile()) this.identities.add(identityOf(name));
    if (inputs.some((input) => this.writesTo(input === '-' ? 0 : input))) throw alsoAnInput(name);
    if (old !== undefined && (!old.isFile() || OPEN_FILE.test(name))) {
      this.descriptor = this.attempt(() => fs.openSync(name, 'a'));
    } else {
      this.move = this.attempt(() => plannedMove(name, old !== undefined));
    }
  }

  get replacesData(): boolean {
    return this.move !== undefined && Boolean(this.old?.size);
  }

  writesTo(file: string | Buffer | number): boolean {
    return this.identities.size > 0 && this.identities.has(identityOf(file) ?? '');
  }

  async write(text: string | Uint8Array): Promise<void> {
    this.attempt(() => fs.writeFileSync(this.opened(), utf8Of(text)));
    // A long run of writes, as after --pretty, must not keep a signal waiting.
    await new Promise(setImmediate);
  }

  async close(succeeded: boolean): Promise<void> {
    const { move } = this;
    if (!succeeded && this.descriptor === undefined) return;
    try {
      this.attempt(() => fs.closeSync(this.opened()));
      if (!move || !succeeded) return;
      await handleSignals();
      this.attempt(() => fs.renameSync(move.from, move.to));
    } finally {
      if (move) this.cleanUp();
    }
  }

  /** Removes the temporary file, if it is still there, and the handlers that would have done so. */
  private readonly cleanUp = (): void => {
    fs.rmSync(this.move!.from, { force: true });
    process.off('exit', this.cleanUp);
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
  };

  private readonly onSignal = (signal: NodeJS.Signals): void => {
    this.cleanUp();
    process.kill(process.pid, signal);
  };

  /**
   * The temporary file is made at the first write. Until then signals need no handler, and so end
   * the process at once, even in the middle of a feed or a page that is parsed in one go.
   */
  private opened(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    process.on('exit', this.cleanUp);
    for (const signal of SIGNALS) process.on(signal, this.onSignal);
    this.descriptor = fs.openSync(this.move!.from, 'wx', this.old?.mode);
    this.identities.add(identityOf(this.descriptor));
    if (this.old) copyAccess(this.descriptor, this.old);
    return this.descriptor;
  }

  private attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw cannotWrite(this.name, error);
    }
  }
}
