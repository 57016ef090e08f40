// Moves the items of any source into a stream, for the `import` of the parser and of the serializer.
import type { EventEmitter } from 'node:events';
import type { Transform } from 'readable-stream';
import { chunksOf, release } from './sources';

/** RDF/JS asks only for the events. Node's streams have the other members, and Comunica's have `done`. */
type Emitter = EventEmitter & {
  pause?(): unknown;
  resume?(): unknown;
  destroy?(): unknown;
  destroyed?: boolean;
  readableEnded?: boolean;
  done?: boolean;
  errored?: Error | null;
};

/** The error for a source that has closed with neither an end nor an error of its own. */
export class ClosedEarly extends Error {
  constructor() {
    super('The source stopped short: it was closed before its end.');
  }
}

export interface PumpTarget {
  readonly stream: Transform;
  /** Throws for an item that the stream cannot take. */
  check?(item: unknown): unknown;
  /** Called once, when the source has no more to give. The error, if any, says why it stopped short. */
  end(error: Error | undefined): void;
}

/** Keeps to the pace of the target, and releases the source if the target closes first. */
export function pump(source: unknown, target: PumpTarget): void {
  const { stream } = target;
  const stop = (error?: Error): void => {
    if (!stream.writableEnded && !stream.destroyed) target.end(error);
  };
  if (isEmitter(source)) pumpEvents(source, target, stop);
  else pumpIterable(source, stream).then(() => stop(), stop);
}

export function isEmitter(source: unknown): source is Emitter {
  return typeof (source as Partial<Emitter> | null)?.on === 'function';
}

/** Not `pipe`: a bare EventEmitter lacks it, and an item of the wrong type would go uncaught. */
function pumpEvents(source: Emitter, target: PumpTarget, stop: (error?: Error) => void): void {
  const { stream } = target;
  let hasEnded = source.readableEnded === true || (source.done === true && !source.destroyed);
  source.on('data', (item: unknown) => {
    try {
      target.check?.(item);
    } catch (error) {
      stop(error as Error);
    }
    if (!stream.writableEnded && !stream.destroyed && !stream.write(item)) source.pause?.();
  });
  source.on('error', stop);
  source.on('end', () => {
    hasEnded = true;
    stop();
  });
  source.on('close', () => hasEnded || stop(new ClosedEarly()));
  stream.on('drain', () => source.resume?.());
  stream.on('close', () => hasEnded || source.destroy?.());
  if (hasEnded) stop();
  else if (source.destroyed) stop(source.errored ?? new ClosedEarly());
  else source.resume?.();
}

async function pumpIterable(source: unknown, stream: Transform): Promise<void> {
  const items = chunksOf(source);
  // Leaving the loop would not do, because the loop may be waiting for a source that has stalled.
  stream.once('close', () => void release(items));
  for await (const item of items) {
    if (stream.destroyed) return;
    const failure = await new Promise((resolve) => stream.write(item, resolve));
    if (failure) return;
  }
}
