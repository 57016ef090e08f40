// Downloads use `node:http`, because `fetch` inflates a compressed body as fast as it arrives,
// however slowly it is read, and so can fill the memory.
import type { IncomingMessage } from 'node:http';
import { isGzip } from '../../detect/signs';
import { reasonOf, UnreadableInput } from '../failures';
import { Chunks } from './chunks';
import { inflated } from './decompress';
import type { Origin } from './origin';

const HEADERS = {
  accept: 'application/rdf+xml, application/rss+xml;q=0.9, application/xml;q=0.8, */*;q=0.5',
  'accept-encoding': 'gzip',
  'user-agent': 'rdfxml-kit',
};
/** Servers also use codings that were not asked for. Other words, such as a charset, are ignored. */
const CODING = /\b(?:gzip|deflate|br)\b/gi;
const MOST_CODINGS = 2;
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const LONGEST_TIMER = 2 ** 31 - 1;

/** RFC 1950, section 2.2: the method is 8, and the first two bytes are a multiple of 31. */
function hasZlibHeader([first = 0, second = 0]: Uint8Array): boolean {
  return (first & 0x0f) === 8 && ((first << 8) | second) % 31 === 0;
}

/** Undoes one content coding. As in browsers, whatever follows the compressed data is ignored. */
async function* decoded(
  body: AsyncIterable<Uint8Array>,
  coding: string,
): AsyncGenerator<Uint8Array> {
  if (coding === 'br') {
    const { pipeline, Readable } = require('node:stream') as typeof import('node:stream');
    const { createBrotliDecompress } = require('node:zlib') as typeof import('node:zlib');
    // An error of either stream ends the iteration, so the callback has nothing to add.
    return yield* pipeline(Readable.from(body), createBrotliDecompress(), () => {});
  }
  // The bytes outrank the header: "deflate" may be raw, and "gzip" may be claimed but not applied.
  const chunks = new Chunks(body);
  const head = await chunks.peek(2);
  if (isGzip(head)) yield* inflated(chunks, 'gzip', Infinity);
  else if (coding === 'gzip') yield* chunks;
  else yield* inflated(chunks, hasZlibHeader(head) ? 'zlib' : 'raw', Infinity);
}

/** The requests for one input. The timeout counts only the time spent waiting for the server. */
class Download {
  private readonly controller = new AbortController();

  constructor(
    private readonly name: string,
    private readonly timeoutSeconds: number,
  ) {}

  async open(): Promise<Origin> {
    const { url, response } = await this.awaited(this.follow());
    const { headers } = response;
    const codings = headers['content-encoding']?.toLowerCase().match(CODING) ?? [];
    const body = codings
      .slice(-MOST_CODINGS)
      .reduceRight<AsyncIterable<Uint8Array>>(decoded, response);
    return {
      chunks: this.chunks(body[Symbol.asyncIterator]()),
      // A password must not get into the data.
      url: url.origin + url.pathname + url.search,
      size: codings.length > 0 ? undefined : Number(headers['content-length']),
      contentType: headers['content-type'],
      isInflated: codings.length > 0,
      close: () => this.controller.abort(),
    };
  }

  private async follow(): Promise<{ url: URL; response: IncomingMessage }> {
    let url = new URL(this.name);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await this.get(url);
      const { statusCode = 0, statusMessage, headers } = response;
      if (statusCode >= 200 && statusCode < 300) return { url, response };
      response.socket.destroy();
      if (!REDIRECTS.includes(statusCode) || headers.location === undefined) {
        throw new Error(`the server answered ${statusCode} ${statusMessage}`);
      }
      // Node decodes headers as Latin-1, but browsers read Location as UTF-8.
      url = new URL(Buffer.from(headers.location, 'latin1').toString(), url);
      if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} URL`);
    }
    throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
  }

  private get(url: URL): Promise<IncomingMessage> {
    const client = url.protocol === 'https:' ? 'node:https' : 'node:http';
    const { get } = require(client) as typeof import('node:http');
    const options = { headers: HEADERS, signal: this.controller.signal };
    return new Promise((resolve, reject) => {
      // The answer 101 comes as an upgrade. With no listener, Node would hang up without a word.
      get(url, options, resolve).on('upgrade', resolve).on('error', reject);
    });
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
      // After a timeout, a body of no stated length would seem to have ended normally.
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

/** With a timeout of 0, the download waits without end. */
export function download(url: string, timeoutSeconds: number): Promise<Origin> {
  return new Download(url, timeoutSeconds).open();
}
