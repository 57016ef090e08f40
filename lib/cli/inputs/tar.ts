// The entries of a tar file, which is streamed through tar-stream.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as Tar from 'tar-stream';
import type { Account } from '../account';
import { NotRead } from '../failures';
import { type Archive, damaged, unfollowedLink } from './archive';
import type { NamedInput, Origin } from './origin';

const BLOCK_LENGTH = 512;
const NEEDS_INPUT = Symbol('needs input');
/** Latin-1 keeps the bytes of a name, which need not be UTF-8. Old tar files count as unknown. */
const OPTIONS = { filenameEncoding: 'latin1', allowUnknownFormat: true };

/** The types of tar-stream leave these fields out, or open. */
type Header = Tar.Header & { byteOffset: number; pax: { path?: string } | null };

/**
 * Gives tar-stream a chunk only when it has nothing else to give. If the chunks were piped in, an
 * error would destroy the stream, and with it the bytes before the error.
 */
class Feeder {
  hasFailed = false;
  /** Where the data of the latest entry ends in the tar file. */
  endOfEntry = 0;
  private length = 0;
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
    this.length += chunk.length;
    this.parser.write(chunk);
  }

  /** A block of zeros ends a tar file. tar-stream would not notice a cut between two entries. */
  private end(): void {
    const zerosAfterEntry = Math.min(this.zeros, this.length - this.endOfEntry);
    if (zerosAfterEntry < BLOCK_LENGTH) throw new Error('it ends too soon');
    this.parser.end(undefined);
  }
}

/** The files in a tar file, in its own order. Each must be read before the next is asked for. */
export async function* tarEntries(archive: Archive, account: Account): AsyncGenerator<NamedInput> {
  const { content } = archive;
  const parser = (require('tar-stream') as typeof Tar).extract(OPTIONS as object);
  const feeder = new Feeder(parser, content.chunks);
  const unread = new Set<string>();
  for await (const member of feeder.valuesOf(parser[Symbol.asyncIterator]())) {
    const { name, linkname, type, size, byteOffset, pax } = member.header as Header;
    if (type === 'directory') continue;
    feeder.endOfEntry = byteOffset + size;
    const bytes = member[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
    const open = (): Origin => {
      if (type === 'symlink') throw unfollowedLink(name, linkname);
      if (type === 'link') throw unfollowedLink(name);
      if (type !== 'file' && type !== 'contiguous-file')
        throw new NotRead('it is not a regular file');
      return { chunks: feeder.valuesOf(bytes), size, isInflated: content.isInflated };
    };
    // A hard link is a second name for an earlier entry. If that was read, nothing is lost.
    if (type !== 'link' || unread.has(linkname ?? '')) {
      const readBefore = account.read;
      // tar-stream decodes the names in pax headers as UTF-8, whatever its options say.
      yield archive.entry(Buffer.from(name, pax?.path ? 'utf8' : 'latin1'), open);
      if (account.read === readBefore) unread.add(name);
    }
    // The entry has reported the damage.
    if (feeder.hasFailed) return;
    // The next entry comes only after this one has been read to its end.
    for await (const _ of feeder.valuesOf(bytes));
  }
}
