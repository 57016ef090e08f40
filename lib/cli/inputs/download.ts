// Downloads use `node:http`, because `fetch` inflates a compressed body as fast as it arrives,
// however slowly it is read, and so can fill the memory.
import type { ClientRequest, IncomingMessage } from 'node:http';
import { DamagedData } from '../../common/inflate';
import { isGzip } from '../../detect/signs';
import { codeOf, reasonOf, UnreadableInput } from '../failures';
import type { Request } from '../options/arguments';
import { Chunks } from './chunks';
import { inflated } from './decompress';
import { type Origin, withoutLogin } from './origin';

const XML_TYPES = 'application/rdf+xml, application/rss+xml;q=0.9, application/xml;q=0.8';
const TURTLE_TYPES =
  'text/turtle;q=0.7, application/trig;q=0.6, application/n-triples;q=0.6, application/n-quads;q=0.6';
const HEADERS = { 'accept-encoding': 'gzip', 'user-agent': 'rdfxml-kit' };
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

/** Undoes one content coding. */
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
  if (coding === 'gzip' && !isGzip(head)) return yield* chunks;
  try {
    yield* inflated(chunks, isGzip(head) ? 'gzip' : hasZlibHeader(head) ? 'zlib' : 'raw');
  } catch (error) {
    // Caches append comments to a body that is compressed already, and browsers ignore them.
    if (!(error instanceof DamagedData) || error.kind !== 'followed') throw error;
  }
}

/** Whether Node has given up on every address of a host, and on one of them for being slow. */
function wasImpatient(error: unknown): boolean {
  return (
    error instanceof AggregateError && error.errors.some((each) => codeOf(each) === 'ETIMEDOUT')
  );
}

/** The requests for one input. The timeout counts only the time spent waiting for the server. */
export class Download {
  private latest: ClientRequest | undefined;
  private hasTimedOut = false;

  constructor(
    private readonly name: string,
    private readonly request: Request,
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
      close: () => this.latest?.destroy(),
    };
  }

  private async follow(): Promise<{ url: URL; response: IncomingMessage }> {
    let url = new URL(this.name);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await this.connect(url);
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

  /**
   * Node gives each address of a host but the last a quarter of a second, which suits an address that
   * never answers. A distant host needs longer, and gets the whole timeout in a second round.
   */
  private async connect(url: URL): Promise<IncomingMessage> {
    try {
      return await this.get(url, undefined);
    } catch (error) {
      if (this.hasTimedOut || !wasImpatient(error)) throw error;
      return this.get(url, Math.ceil(this.timeoutMs));
    }
  }

  private get(
    url: URL,
    autoSelectFamilyAttemptTimeout: number | undefined,
  ): Promise<IncomingMessage> {
    const client = url.protocol === 'https:' ? 'node:https' : 'node:http';
    const { get } = require(client) as typeof import('node:http');
    // Only `convert` reads Turtle.
    const types = this.request.command === 'convert' ? `${XML_TYPES}, ${TURTLE_TYPES}` : XML_TYPES;
    const headers = { ...HEADERS, accept: `${types}, */*;q=0.5` };
    const options = { headers, autoSelectFamilyAttemptTimeout };
    return new Promise((resolve, reject) => {
      // The answer 101 comes as an upgrade. With no listener, Node would hang up without a word.
      this.latest = get(url, options, resolve).on('upgrade', resolve).on('error', reject);
    });
  }

  /** With a timeout of 0, the download waits without end. */
  private get timeoutMs(): number {
    return Math.min(this.request.timeoutSeconds * 1000 || Infinity, LONGEST_TIMER);
  }

  private async *chunks(body: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
    for (let next; !(next = await this.awaited(body.next())).done; ) yield next.value;
  }

  private async awaited<Result>(work: Promise<Result>): Promise<Result> {
    const stalled = `timed out, as nothing came for ${this.request.timeoutSeconds} s (--timeout)`;
    const timer = setTimeout(() => {
      this.hasTimedOut = true;
      this.latest?.destroy();
    }, this.timeoutMs);
    try {
      const result = await work;
      // After a timeout, a body of no stated length would seem to have ended normally.
      if (this.hasTimedOut) throw new Error(stalled);
      return result;
    } catch (error) {
      const reason = this.hasTimedOut ? stalled : reasonOf(error);
      throw new UnreadableInput(`Cannot fetch ${withoutLogin(this.name)}: ${reason}.`);
    } finally {
      clearTimeout(timer);
    }
  }
}
