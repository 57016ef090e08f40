// From the bytes of an origin to those of the document: gunzipped, with a look at their opening.
import { readFileSync } from 'node:fs';
import { DamagedData, damagedGzip, MOST_GZIP_LAYERS } from '../../common/inflate';
import { type Limits, limitError } from '../../common/limits';
import { RdfXmlError, START } from '../../common/problems';
import { byteString } from '../../common/strings';
import { type Detection, LONGEST_HEAD, Opening } from '../../detect/detect';
import { isGzip } from '../../detect/signs';
import type { ParseOptions } from '../../read/options';
import { UnreadableInput } from '../failures';
import { CHUNK_LENGTH, Chunks } from './chunks';
import { inflatedQuickly } from './decompress';
import { fileChunks, type Origin, unreadable } from './origin';

/**
 * The rules of detection whose verdict may change once more of the input is seen: the root may be
 * yet to come, and RSS items may turn out to have no channel.
 */
const UNSURE_RULES: Detection['rule'][] = ['rss-element', 'content-type', 'none'];
/** `readFileSync` refuses a longer file. */
const LONGEST_READ = 2 ** 31;

async function* gunzipped(
  chunks: Chunks,
  { path, size = 0, archive }: Partial<Origin>,
): AsyncGenerator<Uint8Array> {
  try {
    const file = path === undefined ? undefined : { size, reread: () => fileChunks(path) };
    for await (const chunk of inflatedQuickly(chunks, 'gzip', file)) {
      archive?.spend(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof DamagedData ? damagedGzip(error) : error;
  }
}

/** Whether the start of a pipe shows a format that is streamed, so that output need not wait. */
function canStartOn(head: Uint8Array, options: ParseOptions): boolean {
  const opening = new Opening(head, options);
  const { format, rule } = opening.detection;
  if (rule === 'root-element' || rule === 'xpacket' || opening.hasTurtleStatement) return true;
  const isRdfXml = format === 'rdfxml' || (options.concatenated === true && opening.mentionsRdf);
  // The first node, once it has ended, tells a feed from other RDF/XML.
  return isRdfXml && /<\/|\/>/.test(byteString(head).replace(/<!--[^]*?(?:-->|$)/g, ''));
}

/** The bytes of one input. They can be read once, in chunks or whole. */
export class Content {
  /** The bytes as they come from the origin. */
  readonly raw: Chunks;
  chunks: Chunks;

  constructor(
    name: string,
    readonly origin: Origin,
    readonly limits: Limits,
    onProgress: (read: number) => void,
  ) {
    this.chunks = this.raw = new Chunks(origin.chunks, onProgress, (error) => {
      const isExplained = error instanceof UnreadableInput || error instanceof RdfXmlError;
      return isExplained ? error : unreadable(name, error);
    });
  }

  get isGzipped(): boolean {
    return this.chunks !== this.raw;
  }

  /** Whether the bytes may be far more than those of the file that the user gave. */
  get isInflated(): boolean {
    return this.isGzipped || this.origin.isInflated === true;
  }

  /** Takes off any gzip, and looks at the first bytes. This must come before any other reading. */
  async opening(options: ParseOptions): Promise<Opening> {
    const { origin } = this;
    for (let layer = 0; layer < MOST_GZIP_LAYERS && isGzip(await this.chunks.peek(2)); layer++) {
      const outer = layer === 0 ? origin : { archive: origin.archive };
      this.chunks = new Chunks(gunzipped(this.chunks, outer));
    }
    const areEnough = origin.isLive ? (head: Uint8Array) => canStartOn(head, options) : undefined;
    const head = await this.chunks.peek(CHUNK_LENGTH, areEnough);
    const first = new Opening(head, options);
    if (head.length < CHUNK_LENGTH || !UNSURE_RULES.includes(first.detection.rule)) return first;
    return new Opening(await this.chunks.peek(LONGEST_HEAD), options);
  }

  /** For a reader that holds it all. `inflatedBytes` bounds compressed data, which can be a bomb. */
  async *boundedChunks(isBounded = this.isInflated): AsyncGenerator<Uint8Array> {
    for await (const chunk of this.chunks) {
      if (isBounded && this.chunks.length > this.limits.inflatedBytes) {
        throw limitError(this.limits, 'inflatedBytes', START);
      }
      yield chunk;
    }
  }

  /** All the bytes, or those before any damage. `chunks.failure` then holds the damage. */
  async whole(isBounded?: boolean): Promise<Buffer> {
    const { path, size = 0 } = this.origin;
    // Joining chunks takes twice the memory, and a PDF or a TIFF can be large.
    const isLargeFile = path !== undefined && size > LONGEST_HEAD && size < LONGEST_READ;
    if (isLargeFile && !this.isGzipped) return readFileSync(path);
    const parts: Uint8Array[] = [];
    try {
      for await (const chunk of this.boundedChunks(isBounded)) parts.push(chunk);
    } catch (error) {
      if (!(error instanceof RdfXmlError) || error.code !== 'corrupt-file') throw error;
    }
    return Buffer.concat(parts);
  }

  close(): void {
    this.raw.close();
    this.origin.close?.();
  }
}
