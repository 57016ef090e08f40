import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { concatenate } from '../bytes';
import { type Detection, detect, LONGEST_HEAD } from '../detect';
import { encodeForbidden } from '../grammar/iri';
import type { ReadOptions } from '../options';
import { errorAt, START } from '../problems';
import { byteString } from '../strings';
import { limitError, limitsFrom } from '../xml/limits';
import type { Request } from './arguments';
import { Chunks } from './chunks';
import { download } from './download';
import { CommandError, reasonOf } from './failures';
import type { Messages } from './messages';

const CHUNK_LENGTH = 65_536;

/** A file, a URL or standard input, open and decompressed. */
export interface OpenInput {
  readonly name: string;
  readonly detection: Detection;
  readonly options: ReadOptions;
  readonly chunks: AsyncIterable<Uint8Array>;
  whole(): Promise<Uint8Array>;
}

interface Origin {
  chunks: AsyncIterable<Uint8Array>;
  url?: string;
  size?: number;
  contentType?: string | undefined;
  isCompressed?: boolean;
}

function unreadable(name: string, error: unknown): CommandError {
  return new CommandError(`Cannot read ${name}: ${reasonOf(error)}.`);
}

async function originOf(name: string, request: Request): Promise<Origin> {
  if (name === '-') return { chunks: process.stdin };
  if (/^https?:\/\//i.test(name)) return download(name, request.timeoutSeconds);
  try {
    const { size } = statSync(name);
    return { chunks: createReadStream(name), url: pathToFileURL(name).href, size };
  } catch (error) {
    throw unreadable(name, error);
  }
}

async function* counted(
  name: string,
  origin: Origin,
  messages: Messages,
): AsyncGenerator<Uint8Array> {
  let read = 0;
  try {
    for await (const chunk of origin.chunks) {
      messages.progress(name, (read += chunk.length), origin.size);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof CommandError ? error : unreadable(name, error);
  }
}

async function* gunzipped(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { createGunzip } = await import('node:zlib');
  try {
    // An error of either stream ends the iteration, so the callback has nothing to add.
    yield* pipeline(chunks, createGunzip({ chunkSize: CHUNK_LENGTH }), () => {});
  } catch (error) {
    if (error instanceof CommandError) throw error;
    const message = `The input is gzipped data that is cut off or damaged: ${reasonOf(error)}.`;
    throw errorAt(START, 'corrupt-file', message);
  }
}

async function detection(
  chunks: Chunks,
  options: ReadOptions,
  isLive: boolean,
): Promise<Detection> {
  // What another program writes bit by bit is not held up once a first element shows plain RDF.
  const isPlainRdf = (head: Uint8Array): boolean =>
    detect(head, options).format === 'rdfxml' && /<\/|\/>/.test(byteString(head));
  const first = detect(await chunks.peek(CHUNK_LENGTH, isLive ? isPlainRdf : undefined), options);
  const isSure = first.rule !== 'none' && first.rule !== 'content-type';
  return isSure ? first : detect(await chunks.peek(LONGEST_HEAD), options);
}

async function whole(
  chunks: Chunks,
  { limits }: Request,
  isInflated: boolean,
): Promise<Uint8Array> {
  const bounds = limitsFrom(limits);
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (isInflated && length > bounds.inflatedBytes)
      throw limitError(bounds, 'inflatedBytes', START);
    parts.push(chunk);
  }
  return concatenate(parts);
}

/** Opens an input for as long as `work` lasts. */
export async function withInput(
  name: string,
  request: Request,
  messages: Messages,
  work: (input: OpenInput) => Promise<void>,
): Promise<void> {
  const origin = await originOf(name, request);
  const raw = new Chunks(counted(name, origin, messages));
  try {
    const [first, second] = await raw.peek(2);
    const isGzip = first === 0x1f && second === 0x8b;
    const chunks = isGzip ? new Chunks(gunzipped(raw)) : raw;
    const { mode, encoding, limits, base } = request;
    const baseIRI = base ?? (origin.url && encodeForbidden(origin.url));
    const options = { mode, encoding, limits, baseIRI, contentType: origin.contentType };
    await work({
      name,
      options,
      chunks,
      detection: await detection(chunks, options, name === '-'),
      whole: () => whole(chunks, request, isGzip || origin.isCompressed === true),
    });
  } finally {
    raw.close();
    if (name === '-') process.stdin.destroy();
  }
}
