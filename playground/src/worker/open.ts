// Decides whether a file goes into the editor as text, or is read as the bytes that it is.
import { type Detection, decode, detect, RdfXmlError } from 'rdfxml-kit';
import { inflated, type Settings, tooLarge } from '../input';

export type Opened = { readAs: Settings['readAs'] } & (
  | { kind: 'text'; text: string }
  | { kind: 'binary' | 'undecoded'; bytes: Blob }
);

/** `detect` knows a few kinds of text by a signature too. */
export function isBinary({ format, rule }: Detection): boolean {
  return rule === 'signature' && !/^(?:turtle|json|owl-)/.test(format);
}

/** The name counts only where the content leaves a doubt. */
function readAsOf(name: string, { format }: Detection): Settings['readAs'] {
  const extension = /\.(\w+)(?:\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '';
  if (extension === 'xmp' && format === 'rdfxml') return 'embedded';
  const isInDoubt = format === 'unknown' || format === 'json' || format === 'html';
  return isInDoubt && ['ttl', 'trig', 'nt', 'nq'].includes(extension) ? 'turtle' : 'detect';
}

async function gunzipped(file: File): Promise<Blob> {
  if (detect(await file.slice(0, 2).arrayBuffer()).format !== 'gzip') return file;
  const content = await inflated(file, 'gzip').catch((error: Error) => {
    throw new Error(`${file.name} cannot be unpacked. ${error.message}`);
  });
  if (content === undefined) throw new Error(tooLarge(`Unpacked, ${file.name}`));
  return content;
}

export async function openFile(file: File, encoding?: string): Promise<Opened> {
  const content = await (await gunzipped(file)).arrayBuffer();
  // A File can no longer be read once it has changed on disk, so the bytes are copied.
  const bytes = new Blob([content]);
  const detection = detect(content, { encoding });
  const readAs = readAsOf(file.name, detection);
  if (isBinary(detection)) return { kind: 'binary', bytes, readAs };
  try {
    return { kind: 'text', text: decode(content, { encoding }), readAs };
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return { kind: 'undecoded', bytes, readAs };
  }
}
