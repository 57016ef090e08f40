// `rdfxml xmp`: writes the XMP of each input as JSON.
import { errorAt, START } from '../common/problems';
import { rowOf } from '../detect/formats';
import { withoutPicture } from '../embedded/images/jpeg';
import { xmpOf } from '../read/xmp';
import { CHUNK_LENGTH } from './inputs/chunks';
import type { OpenInput } from './inputs/input';
import { json } from './output';
import type { Run } from './run';

const LONGEST_JPEG_HEAD = 2 ** 22;

/** Refuses a feed, and RDF/XML that was found in a folder or an archive, unless it is named *.xmp. */
function checkHost({ detection: { format }, setup, isEntry }: OpenInput): void {
  const { name, reader } = rowOf(format);
  if (setup.isXmp || !(reader === 'feed' || (isEntry && format === 'rdfxml'))) return;
  const message = `The input is ${name}, with no sign of XMP. To read it as a sidecar, name it *.xmp.`;
  throw errorAt(START, 'no-packet', message);
}

/** A JPEG's XMP usually stands before its picture, which then need not be read. */
async function neededPart(input: OpenInput): Promise<Uint8Array> {
  if (input.detection.format !== 'jpeg') return input.whole();
  for (let length = CHUNK_LENGTH; length <= LONGEST_JPEG_HEAD; length *= 2) {
    const part = withoutPicture(await input.content.chunks.peek(length));
    if (part === undefined) break;
    if (part !== 'longer') return part;
  }
  return input.whole();
}

export async function xmp(run: Run): Promise<void> {
  await run.eachInput(async (input) => {
    checkHost(input);
    const { chunks, detection, options } = input;
    const view = await xmpOf({ chunks, detection, whole: () => neededPart(input) }, options);
    await run.write(run.isMany ? json({ file: input.name, ...view }, 0) : json(view ?? {}));
  });
}
