// Not `fetch`, which inflates a compressed body as fast as it comes, however slowly it is read.
import type { IncomingMessage } from 'node:http';
import { pipeline, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { reasonOf, UnreadableInput } from './failures';
import type { Origin } from './origin';

const HEADERS = {
  accept: 'application/rdf+xml, application/rss+xml;q=0.9, application/xml;q=0.8, */*;q=0.5',
  'accept-encoding': 'gzip',
  'user-agent': 'rdfxml-kit',
};
/** Some servers send what was not asked for. Others name a charset here, which is passed over. */
const DECOMPRESSORS = new Map<string | undefined, () => Transform>([
  ['gzip', createGunzip],
  ['x-gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const LONGEST_TIMER = 2 ** 31 - 1;

/** The requests for one input. The clock runs only while the server is awaited. */
class Download {
  private readonly controller = new AbortController();

  constructor(
    private readonly name: string,
    private readonly timeoutSeconds: number,
  ) {}

  async open(): Promise<Origin> {
    const { url, response } = await this.awaited(this.follow());
    const { headers } = response;
    const decompressor = DECOMPRESSORS.get(headers['content-encoding']?.toLowerCase());
    // An error of either stream ends the iteration, so the callback has nothing to add.
    const body = decompressor ? pipeline(response, decompressor(), () => {}) : response;
    return {
      chunks: this.chunks(body[Symbol.asyncIterator]()),
      // A password must not get into the data.
      url: url.origin + url.pathname + url.search,
      size: decompressor ? undefined : Number(headers['content-length']),
      contentType: headers['content-type'],
      isInflated: decompressor !== undefined,
      close: () => this.controller.abort(),
    };
  }

  private async follow(): Promise<{ url: URL; response: IncomingMessage }> {
    let url = new URL(this.name);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await this.get(url);
      const { statusCode = 0, statusMessage, headers } = response;
      if (statusCode >= 200 && statusCode < 300) return { url, response };
      response.destroy();
      if (!REDIRECTS.includes(statusCode) || headers.location === undefined) {
        throw new Error(`the server answered ${statusCode} ${statusMessage}`);
      }
      // Node gives a header byte by byte, and browsers read this one as UTF-8.
      url = new URL(Buffer.from(headers.location, 'latin1').toString(), url);
      if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} URL`);
    }
    throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
  }

  private get(url: URL): Promise<IncomingMessage> {
    const client = url.protocol === 'https:' ? 'node:https' : 'node:http';
    const { get } = require(client) as typeof import('node:http');
    const options = { headers: HEADERS, signal: this.controller.signal };
    return new Promise((resolve, reject) => get(url, options, resolve).on('error', reject));
  }

  private async *chunks(body: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
    for (let next; !(next = await this.awaited(body.next())).done; ) yield next.value;
  }

  private async awaited<Result>(work: Promise<Result>): Promise<Result> {
    const { controller, timeoutSeconds } = this;
    const delay = Math.min(timeoutSeconds * 1000 || Infinity, LONGEST_TIMER);
    const timer = setTimeout(() => controller.abort(), delay);
    try {
      const result = await work;
      // A body of no stated length seems to end well when its connection is closed.
      controller.signal.throwIfAborted();
      return result;
    } catch (error) {
      const stalled = `timed out, as nothing came for ${timeoutSeconds} s (--timeout)`;
      const reason = controller.signal.aborted ? stalled : reasonOf(error);
      throw new UnreadableInput(`Cannot fetch ${this.name}: ${reason}.`);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A timeout of 0 is none. */
export function download(url: string, timeoutSeconds: number): Promise<Origin> {
  return new Download(url, timeoutSeconds).open();
}
