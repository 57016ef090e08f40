// The entry point `rdfxml-kit/embedded`, which alone loads the code for PDF, images and HTML.
import type * as RDF from '@rdfjs/types';
import { assertInput, type Input } from './bytes';
import { detect } from './detect';
import { readContainer } from './embedded/containers';
import { inflate } from './embedded/inflate';
import type { BlockSink } from './embedded/xml-host';
import { Engine } from './engine';
import { type Format, isContainer, isGzip } from './formats';
import { knownOptions, type ReadOptions } from './options';
import { byPosition, errorAt, type Position, START } from './problems';
import { limitsFrom } from './xml/limits';

export { RdfXmlError } from './problems';

/** The options of `extract`. */
export interface ExtractOptions extends ReadOptions {
  /** Opens a locked PDF file. */
  password?: string | undefined;
}

/** One `rdf:RDF`, at its line and column in the file or, for PDF and images, in its packet. */
export interface Block extends Position {
  /** The format of the file, or `'xml'` for a vocabulary that is not a known host. */
  host: Format | 'xml';
  /** The names of the elements from the root to the block, such as `/svg/metadata/rdf:RDF`. */
  path: string;
  quads: RDF.Quad[];
}

function gunzip(input: Uint8Array, options: ExtractOptions): Uint8Array {
  const { bytes, end } = inflate(input, limitsFrom(options.limits));
  if (end === 'complete') return bytes;
  throw errorAt(START, 'corrupt-file', `The input is gzipped data that is ${end}.`);
}

/**
 * Reads each `rdf:RDF` in a PDF, an image, an HTML page or any XML, gzipped or not.
 * A file without one gives an empty array and a warning.
 *
 * @throws {RdfXmlError} if the file is corrupt or locked, or the mode cannot skip a broken block.
 */
export async function extract(input: Input, options: ExtractOptions = {}): Promise<Block[]> {
  assertInput(input);
  const content = typeof input !== 'string' && isGzip(input) ? gunzip(input, options) : input;
  const { format } = detect(content, options);
  const host = format === 'unknown' ? 'xml' : format;
  const blocks: Block[] = [];
  const sink: BlockSink = {
    block: ({ path, line, column }) => blocks.push({ host, path, quads: [], line, column }),
    quad: (quad) => blocks.at(-1)!.quads.push(quad),
    prefix: options.onPrefix,
  };
  if (isContainer(format)) {
    await readContainer(
      content,
      format,
      { ...knownOptions(options), password: options.password },
      sink,
    );
  } else {
    const expected = 'a file that can hold rdf:RDF';
    const engine = new Engine({ ...knownOptions(options), embedded: true, expected }, sink);
    engine.write(content);
    engine.end();
  }
  return format === 'xhtml' ? blocks.sort(byPosition) : blocks;
}
