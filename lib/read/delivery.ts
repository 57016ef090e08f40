// When a parser's error reaches the program. Destroying a stream cuts its reader off from the buffered
// quads, so the parser is destroyed only once they have been read. A program that listens for the error
// but does not read would then wait for ever. So its listeners are told at once, and the stream lives on
// for a reader who may yet come.
import type { Readable } from 'readable-stream';

export type Callback = (error?: Error | null) => void;

/** While nobody reads, this much input is parsed, and its quads are kept. */
const LONGEST_READ_AHEAD = 2 ** 24;

/**
 * The parsers that have read ahead that far. Only one whose `finish` a program awaits, as `pipeline`
 * does, is held strongly, as the value. An abandoned parser is thus collected with its quads.
 */
const waiting = new Map<WeakRef<Delivery>, Delivery | undefined>();

/** When Node is about to exit, no reader can come any more, and a script should get its outcome. */
function readOnBeforeExit(): void {
  for (const reference of waiting.keys()) reference.deref()?.discardIfUnread();
  waiting.clear();
}

const ignore = (): void => {};

/** Watches who reads and listens to one parser, and decides when it reads ahead and when it fails. */
export class Delivery {
  error: Error | undefined;
  /** Whether the error has been told to listeners, though the stream lives on. */
  isToldEarly = false;
  /** Whether quads have been dropped, so that the parser could finish before Node exits. */
  hasDiscarded = false;
  /** How many streams are piped in. Each adds an `error` listener of its own, to unpipe. */
  pipes = 0;
  /** The length of the chunks that have been parsed to their end. */
  lengthParsed = 0;
  private hasBeenRead = false;
  private watchesListeners = false;
  private reference: WeakRef<Delivery> | undefined;
  /** The callbacks of `write` and `end` that are still to be called. */
  private readonly callbacks = new Set<Callback>();

  constructor(
    private readonly stream: Readable,
    /** Parses one more piece although the buffer is full. */
    private readonly readAhead: () => void,
  ) {}

  /**
   * Wraps a callback of `write` or `end`, so that it can be told the error early too. The stream
   * itself would call it only when it is destroyed, which may be never.
   */
  tracked(callback: Callback): Callback {
    const once: Callback = (error) => {
      if (this.callbacks.delete(once)) callback(error);
    };
    this.callbacks.add(once);
    if (this.error) this.review();
    return once;
  }

  afterRead(): void {
    this.hasBeenRead = true;
    if (this.error && this.stream.readableLength === 0) this.review();
  }

  /**
   * Decides what to do about an error or a full buffer, and does so again for each new listener.
   * It waits a microtask, because a program often adds its `error` listener just before it reads.
   */
  review(): void {
    if (!this.error && this.hasReader) return;
    queueMicrotask(() => this.decide());
    if (this.watchesListeners) return;
    this.watchesListeners = true;
    this.stream.on('newListener', () => this.review());
  }

  discardIfUnread(): void {
    if (this.hasReader || this.stream.destroyed) return;
    this.hasDiscarded = true;
    this.stream.resume();
  }

  close(): void {
    if (this.reference && waiting.delete(this.reference) && waiting.size === 0) {
      globalThis.process?.off?.('beforeExit', readOnBeforeExit);
    }
  }

  /** `pause` counts too: it is how a program says that it will read later. */
  private get hasReader(): boolean {
    return this.stream.readableFlowing !== null || this.hasBeenRead;
  }

  private decide(): void {
    const { stream, error } = this;
    if (stream.destroyed) return;
    const isListenedTo = stream.listenerCount('error') > this.pipes;
    if (error === undefined) {
      if (this.hasReader || !isListenedTo) return;
      return this.lengthParsed < LONGEST_READ_AHEAD ? this.readAhead() : this.awaitExit();
    }
    const isDrained = stream.readableLength === 0;
    const isBeingRead =
      this.hasBeenRead || stream.readableFlowing === true || stream.listenerCount('readable') > 0;
    if (isDrained && isBeingRead) {
      this.isToldEarly = false;
      // The stream has ended if a listener answered the error with `push(null)`, as Comunica's does.
      stream.destroy(stream.readableEnded ? undefined : error);
    } else if (isDrained || !this.hasReader) {
      for (const callback of this.callbacks) callback(error);
      if (isListenedTo) this.tellEarly(error);
    }
  }

  /**
   * Emits `error` and `close` without destroying the stream. The listeners that are told are removed,
   * so that each hears of the error exactly once.
   */
  private tellEarly(error: Error): void {
    const { stream } = this;
    // With no listener left, the error would be thrown when a late reader has reached it.
    if (!this.isToldEarly) stream.on('error', ignore);
    this.isToldEarly = true;
    for (const [event, ...values] of [['error', error], ['close']] as const) {
      const told = stream.listeners(event).filter((listener) => listener !== ignore);
      try {
        stream.emit(event, ...values);
      } finally {
        for (const listener of told) stream.off(event, listener as () => void);
      }
    }
  }

  private awaitExit(): void {
    if (waiting.size === 0) globalThis.process?.once?.('beforeExit', readOnBeforeExit);
    this.reference ??= new WeakRef(this);
    waiting.set(
      this.reference,
      this.stream.listenerCount('finish') > this.pipes ? this : undefined,
    );
  }
}
