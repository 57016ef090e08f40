import { CommandError, reasonOf } from './failures';

const ACCEPT = 'application/rdf+xml, application/rss+xml;q=0.9, application/xml;q=0.8, */*;q=0.5';
const LONGEST_TIMER = 2 ** 31 - 1;

export interface Download {
  /** The address after any redirects. */
  url: string;
  contentType: string | undefined;
  isCompressed: boolean;
  chunks: AsyncGenerator<Uint8Array>;
}

/** The clock runs only while the server is awaited. A timeout of 0 is none. */
export async function download(url: string, timeoutSeconds: number): Promise<Download> {
  const controller = new AbortController();
  const failure = (reason: string): CommandError =>
    new CommandError(`Cannot fetch ${url}: ${reason}.`);
  const awaited = async <Result>(work: Promise<Result>): Promise<Result> => {
    const delay = Math.min(timeoutSeconds * 1000 || Infinity, LONGEST_TIMER);
    const timer = setTimeout(() => controller.abort(), delay);
    try {
      return await work;
    } catch (error) {
      const stalled = `timed out, as nothing came for ${timeoutSeconds} s (--timeout)`;
      throw failure(controller.signal.aborted ? stalled : reasonOf(error));
    } finally {
      clearTimeout(timer);
    }
  };
  const request = { signal: controller.signal, headers: { accept: ACCEPT } };
  const response = await awaited(fetch(url, request));
  if (!response.ok) {
    controller.abort();
    throw failure(`the server answered ${response.status} ${response.statusText}`.trim());
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const reader = response.body?.getReader();
    try {
      for (let next; reader && !(next = await awaited(reader.read())).done; ) yield next.value;
    } finally {
      controller.abort();
    }
  }
  return {
    url: response.url,
    contentType: response.headers.get('content-type') ?? undefined,
    isCompressed: response.headers.has('content-encoding'),
    chunks: chunks(),
  };
}
