// Moves the items of any source into a stream, for the `import` of the parser and of the serializer.
import type { Transform } from 'readable-stream';
import { chunksOf, type Emitter, isEmitter, iteratorOf, release } from './sources';

/** The error for a source that has stopped with neither an end nor an error of its own. */
export class ClosedEarly extends Error {
  constructor() {
    super('The source stopped short: it was closed before its end.');
  }
}

interface PumpTarget {
  readonly stream: Transform;
  /** Gives what to write for an item. If it throws, that counts as an error of the source. */
  convert(item: unknown): unknown;
  /** Called when the source has no more to give. The error, if any, says why it stopped short. */
  end(error?: Error): void;
}

/** Keeps to the pace of the target, and releases the source if the target closes first. */
export function pump(source: unknown, target: PumpTarget): void {
  if (isEmitter(source)) pumpEvents(source, target);
  else pumpIterable(source, target).catch((reason) => fail(target, reason));
}

function isOpen({ stream }: PumpTarget): boolean {
  return !stream.writableEnded && !stream.destroyed;
}

function finish(target: PumpTarget): void {
  if (isOpen(target)) target.end();
}

/** A source may fail without a reason, which must not be taken for its end. */
function fail(target: PumpTarget, reason?: unknown): void {
  if (isOpen(target)) target.end((reason as Error | undefined) || new ClosedEarly());
}

/** Not `pipe`: a bare EventEmitter lacks it, and an item of the wrong type would go uncaught. */
function pumpEvents(source: Emitter, target: PumpTarget): void {
  const { stream } = target;
  let hasEnded = source.readableEnded === true || (source.done === true && !source.destroyed);
  const onData = (item: unknown): void => {
    let converted;
    try {
      converted = target.convert(item);
    } catch (error) {
      fail(target, error);
    }
    if (isOpen(target) && !stream.write(converted)) pause();
  };
  const pause = (): void => {
    if (source.pause) source.pause();
    // Comunica's AsyncIterator has no `pause`, but it waits while it has no `data` listener.
    else if (source.done === false && source.listenerCount('data') === 1) {
      source.off('data', onData);
      stream.once('drain', () => source.on('data', onData));
    }
  };
  source.on('data', onData);
  source.on('error', (error) => fail(target, error));
  source.on('end', () => {
    hasEnded = true;
    finish(target);
  });
  source.on('close', () => hasEnded || fail(target));
  stream.on('drain', () => source.resume?.());
  stream.on('close', () => hasEnded || source.destroy?.());
  if (hasEnded) finish(target);
  else if (source.destroyed || source.errored) fail(target, source.errored);
  else source.resume?.();
}

/** Not `for await`, which cannot close an iterator while it waits for a source that has stalled. */
async function pumpIterable(source: unknown, target: PumpTarget): Promise<void> {
  const { stream } = target;
  const items = chunksOf(source);
  const iterator = iteratorOf(items);
  stream.once('close', () => void release(items, iterator));
  while (isOpen(target)) {
    const { done, value } = await iterator.next();
    if (done) return finish(target);
    const item = target.convert(await value);
    // `write` runs the `data` listeners. In a microtask of its own, an exception of theirs stays
    // uncaught, as with any stream, and is not taken for an error of the source.
    const failure = await new Promise((resolve) =>
      queueMicrotask(() => stream.write(item, resolve)),
    );
    if (failure) return;
  }
}
