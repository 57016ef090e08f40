// The standard streams of the process. `process.stdout` and `process.stderr` are slow to load, so
// they are touched only when they are needed.
import { fstatSync, writeSync } from 'node:fs';
import { codeOf } from './failures';
import { type Origin, standardInput } from './inputs/origin';
import { cannotWrite, type Destination, identityOf, utf8Of } from './output';

/** All that the command takes from its process. Tests give it streams of their own. */
export interface Stdio {
  readonly openInput: () => Origin;
  readonly output: Destination;
  writeError(text: string): void;
  /** The width of the terminal that a stream goes to, or undefined if it goes to none. */
  columns(stream: 'stdout' | 'stderr'): number | undefined;
}

const DESCRIPTORS = { stdout: 1, stderr: 2 };
const USUAL_COLUMNS = 80;

const isDevice = (descriptor: number): boolean => fstatSync(descriptor).isCharacterDevice();

/** Returns the bytes that did not fit, if standard output is a full pipe that does not block. */
function writeDirectly(bytes: Uint8Array): Uint8Array {
  let offset = 0;
  try {
    while (offset < bytes.length) offset += writeSync(DESCRIPTORS.stdout, bytes, offset);
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
  }
  return bytes.subarray(offset);
}

/** A stream that has no listener for its errors would throw them, and end the process. */
function withoutThrowing(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount('error') === 0 ? stream.on('error', () => {}) : stream;
}

function writeToStream(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    withoutThrowing(process.stdout).write(bytes, (error) => (error ? reject(error) : resolve()));
  });
}

/**
 * `process.stdout` does not notice when a full disk takes only a part of a write. So it is used only
 * for terminals, which need it on Windows, and to wait on a full pipe.
 */
function standardOutput(): Destination {
  const mayBeTerminal = isDevice(DESCRIPTORS.stdout);
  const identity = identityOf(DESCRIPTORS.stdout);
  return {
    writesTo: (file) => identity !== undefined && identityOf(file) === identity,
    write: async (text) => {
      try {
        const rest = mayBeTerminal ? utf8Of(text) : writeDirectly(utf8Of(text));
        if (rest.length > 0) await writeToStream(rest);
      } catch (error) {
        throw cannotWrite('standard output', error);
      }
    },
    close: async () => {},
  };
}

export function stdioOfProcess(): Stdio {
  return {
    openInput: standardInput,
    output: standardOutput(),
    // If nobody reads the messages, the data may still be wanted, so a failure is ignored.
    writeError: (text) => void withoutThrowing(process.stderr).write(text),
    columns: (stream) =>
      isDevice(DESCRIPTORS[stream]) && process[stream].isTTY
        ? process[stream].columns || USUAL_COLUMNS
        : undefined,
  };
}
