import { concatenate } from '../../common/bytes';

export const CHUNK_LENGTH = 65_536;

/** A source of bytes whose start can be looked at without using it up. */
export class Chunks implements AsyncIterable<Uint8Array> {
  /** How many bytes have come from the source. */
  length = 0;
  /** The error of the source, once it has been met. Iterating throws it after the bytes before it. */
  failure: unknown;
  private readonly iterator: AsyncIterator<Uint8Array>;
  private readonly peeked: Uint8Array[] = [];

  constructor(
    source: AsyncIterable<Uint8Array>,
    private readonly onProgress?: (length: number) => void,
    private readonly failureOf = (error: unknown): unknown => error,
  ) {
    this.iterator = source[Symbol.asyncIterator]();
  }

  /** The first `length` bytes. Fewer if there are no more, or if `areEnough` says that they will do. */
  async peek(length: number, areEnough?: (head: Uint8Array) => boolean): Promise<Uint8Array> {
    const { peeked } = this;
    const head = (): Uint8Array =>
      (peeked.length === 1 ? peeked[0]! : concatenate(peeked)).subarray(0, length);
    while (this.length < length && !areEnough?.(head())) {
      const chunk = await this.next();
      if (chunk === undefined) break;
      peeked.push(chunk);
    }
    if (this.length === 0) this.throwFailure();
    return head();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    yield* this.peeked.splice(0);
    for (let chunk; (chunk = await this.next()); ) yield chunk;
    this.throwFailure();
  }

  throwFailure(): void {
    if (this.failure) throw this.failure;
  }

  /** Not awaited: closing waits for a pending read, which may never end. */
  close(): void {
    this.iterator.return?.().catch(() => {});
  }

  /** Undefined at the end of the source, and after its failure. */
  private async next(): Promise<Uint8Array | undefined> {
    if (this.failure) return undefined;
    try {
      const { done, value } = await this.iterator.next();
      if (done) return undefined;
      this.length += value.length;
      this.onProgress?.(this.length);
      return value;
    } catch (error) {
      this.failure = this.failureOf(error);
      return undefined;
    }
  }
}
