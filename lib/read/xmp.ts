import type { TextOrBytes } from '../common/bytes';
import { RdfXmlError, Reporter } from '../common/problems';
import { XmpNodes } from '../embedded/xmp/nodes';
import type { Xmp } from '../embedded/xmp/types';
import { XmpView } from '../embedded/xmp/view';
import { detected, type ExtractOptions } from './extract';
import { type DetectedInput, readInput } from './read-input';

/** The options of `readXmp`. The default `mode` is `'lenient'`. */
export type XmpOptions = Pick<
  ExtractOptions,
  'mode' | 'encoding' | 'contentType' | 'limits' | 'onWarning' | 'password'
>;

/** The XMP of an input as one object, or undefined if it has no `rdf:RDF` that can be read. */
export async function xmpOf(input: DetectedInput, given: XmpOptions): Promise<Xmp | undefined> {
  const { mode = 'lenient', encoding, contentType, limits, onWarning, password } = given;
  // With no base and no checks, each IRI stays the text that the file has.
  const options = {
    mode,
    encoding,
    contentType,
    limits,
    onWarning,
    password,
    embedded: true,
    validateUri: false,
  };
  const nodes = new XmpNodes();
  let hasBlock = false;
  const output = { sink: {}, listener: nodes, block: () => (hasBlock = true) };
  await readInput(input, options, { output, isXmp: true });
  return hasBlock ? new XmpView(nodes, new Reporter(options)).file() : undefined;
}

/**
 * Reads the XMP of an image, a PDF, a video, a sidecar or any other file, as one object.
 * A file without XMP gives undefined and a warning.
 *
 * @throws {RdfXmlError} if the file is corrupt or locked, or the mode cannot skip a broken packet.
 */
export async function readXmp(
  input: TextOrBytes,
  options: XmpOptions = {},
): Promise<Xmp | undefined> {
  try {
    return await xmpOf(detected(input, options), options);
  } catch (error) {
    if (!(error instanceof RdfXmlError) || error.code !== 'no-packet') throw error;
    options.onWarning?.({ ...error.problem, severity: 'warning' });
    return undefined;
  }
}
