// What the page gives its worker to read, and how much of it.
import type { Mode } from 'rdfxml-kit';

export const MODES: readonly Mode[] = ['strict', 'standard', 'lenient'];
export const READ_AS = ['detect', 'rdfxml', 'embedded', 'turtle'] as const;

export interface Settings {
  readAs: (typeof READ_AS)[number];
  mode: Mode;
  baseIRI: string;
}

/** A file that the editor cannot hold: a PDF, an image, or text whose encoding is not known. */
export interface BinaryFile {
  bytes: Blob;
  password?: string;
}

export interface Input extends Settings {
  content: string | BinaryFile;
}

/** A part of the editor's text, by the indexes of its first character and the one after its last. */
export interface Span {
  from: number;
  to: number;
}

/** In bytes of a file, or characters of text. The tab holds the text twice, and all of its triples. */
export const LARGEST_INPUT = 32_000_000;

export function tooLarge(subject: string): string {
  return `${subject} is larger than the ${LARGEST_INPUT / 1e6} MB that this page reads. The command reads any size: run “rdfxml validate FILE” or “rdfxml convert FILE”.`;
}

/** Undefined if the content is larger than `LARGEST_INPUT`. */
export async function inflated(packed: Blob, format: CompressionFormat): Promise<Blob | undefined> {
  const reader = packed.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_INPUT) return reader.cancel().then(() => undefined);
    chunks.push(next.value);
  }
  return new Blob(chunks);
}
