// The entries of a tar file, which is streamed through tar-stream.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as Tar from 'tar-stream';
import { NotRead } from '../failures';
import { type Archive, damaged } from './archive';
import type { NamedInput, Origin } from './origin';

const BLOCK_LENGTH = 512;
const NEEDS_INPUT = Symbol('needs input');

/**
 * Gives tar-stream a chunk only when it has nothing else to give. If the chunks were piped in, an
 * error would destroy the stream, and with it the bytes before the error.
 */
class Feeder {
  hasFailed = false;
  /** How many of the latest bytes are zeros. */
  private zeros = 0;
  private readonly chunks: AsyncIterator<Uint8Array>;

  constructor(
    private readonly parser: Tar.Extract,
    chunks: AsyncIterable<Uint8Array>,
  ) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  /** The values of one of tar-stream's iterators. Leaving the loop does not close that iterator. */
  async *valuesOf<Value>(iterator: AsyncIterator<Value>): AsyncGenerator<Value> {
    try {
      for (let next; !(next = await this.feedUntil(iterator.next())).done; ) yield next.value;
    } catch (error) {
      this.hasFailed = true;
      throw damaged('The tar file', error);
    }
  }

  private async feedUntil<Result>(pending: Promise<Result>): Promise<Result> {
    for (;;) {
      // tar-stream does all that it can do within one turn of the event loop.
      const result = await Promise.race([pending, nextTurn(NEEDS_INPUT)]);
      if (result !== NEEDS_INPUT) return result as Result;
      const { done, value } = await this.chunks.next();
      if (done) this.end();
      else this.write(value);
    }
  }

  private write(chunk: Uint8Array): void {
    const last = chunk.findLastIndex((byte) => byte !== 0);
    this.zeros = last < 0 ? this.zeros + chunk.length : chunk.length - 1 - last;
    this.parser.write(chunk);
  }

  /** A block of zeros ends a tar file. tar-stream would not notice a cut between two entries. */
  private end(): void {
    if (this.zeros < BLOCK_LENGTH) throw new Error('it ends too soon');
    this.parser.end(undefined);
  }
}

/** The files in a tar file, in its own order. Each must be read before the next is asked for. */
export async function* tarEntries(archive: Archive): AsyncGenerator<NamedInput> {
  const { content } = archive;
  const parser = (require('tar-stream') as typeof Tar).extract();
  const feeder = new Feeder(parser, content.chunks);
  for await (const member of feeder.valuesOf(parser[Symbol.asyncIterator]())) {
    const { name, type, size } = member.header;
    const bytes = member[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
    const open = (): Origin => {
      if (type === 'symlink')
        throw new NotRead('it is a link, which is not followed in a tar file');
      if (type !== 'file' && type !== 'contiguous-file')
        throw new NotRead('it is not a regular file');
      return { chunks: feeder.valuesOf(bytes), size, isInflated: content.isInflated };
    };
    // A hard link is a second name for an earlier entry, which has been accounted for.
    if (type !== 'directory' && type !== 'link') yield archive.entry(name, open);
    // The entry has reported the damage.
    if (feeder.hasFailed) return;
    // The next entry comes only after this one has been read to its end.
    if (type !== 'directory') for await (const _ of feeder.valuesOf(bytes));
  }
}
