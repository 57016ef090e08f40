import type * as RDF from '@rdfjs/types';
import { asInput, type TextOrBytes } from '../common/bytes';
import { damagedGzip, inflate, MOST_GZIP_LAYERS } from '../common/inflate';
import { limitsFrom } from '../common/limits';
import type { Position } from '../common/problems';
import { detect } from '../detect/detect';
import type { Format } from '../detect/formats';
import { isGzip } from '../detect/signs';
import type { BlockOutput } from '../embedded/xml-host';
import { knownOptions, type ReadOptions } from './options';
import { type DetectedInput, readInput } from './read-input';

/** The options of `extract`. */
export interface ExtractOptions extends ReadOptions {
  /** Opens a locked PDF file. */
  password?: string | undefined;
}

/** One `rdf:RDF`, at its line and column in the file or, for a binary file, in its packet. */
export interface Block extends Position {
  /** The format of the file, or `'xml'` for a vocabulary that is not a known host. */
  host: Format | 'xml';
  /** The names of the elements from the root to the block, such as `/svg/metadata/rdf:RDF`. */
  path: string;
  quads: RDF.Quad[];
}

function gunzipped(input: Uint8Array, options: ExtractOptions): Uint8Array {
  let content = input;
  for (let layer = 0; layer < MOST_GZIP_LAYERS && isGzip(content); layer++) {
    const { bytes, damage } = inflate(content, 'gzip', limitsFrom(options.limits));
    if (damage) throw damagedGzip(damage);
    content = bytes;
  }
  return content;
}

/** An input that is at hand as a whole, gunzipped if need be. */
export function detected(given: TextOrBytes, options: ExtractOptions): DetectedInput {
  const input = asInput(given);
  const content = typeof input === 'string' ? input : gunzipped(input, options);
  const detection = detect(content, { ...options, embedded: true });
  return { detection, chunks: [content], whole: async () => content };
}

/**
 * Reads each `rdf:RDF` in a PDF, an image, an HTML page, any XML or any binary file, gzipped or not.
 * A known host without a block gives an empty array and a warning.
 *
 * @throws {RdfXmlError} if the file is corrupt or locked, the mode cannot skip a broken block, or a
 * scan of a binary file finds no packet.
 */
export async function extract(input: TextOrBytes, options: ExtractOptions = {}): Promise<Block[]> {
  const file = detected(input, options);
  const { format } = file.detection;
  const host = format === 'unknown' ? 'xml' : format;
  const blocks: Block[] = [];
  const output: BlockOutput = {
    block: ({ path, line, column }) => blocks.push({ host, path, quads: [], line, column }),
    sink: { quad: (quad) => blocks.at(-1)!.quads.push(quad), prefix: options.onPrefix },
  };
  await readInput(
    file,
    { ...knownOptions(options), embedded: true, password: options.password },
    { output },
  );
  return blocks;
}
