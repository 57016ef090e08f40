// Which reader an input goes to. Each is loaded when it is needed, for a quick start.
import { isFeed } from '../detect';
import { Engine, type EngineOptions } from '../engine';
import { isContainer, isXmlHost } from '../formats';
import type { QuadSink } from '../grammar/options';
import type { Request } from './arguments';
import type { OpenInput } from './input';

export interface Destination extends QuadSink {
  /** Reading waits for this after each chunk of the input. */
  drain: () => Promise<void>;
}

export function isFeedInput({ detection }: OpenInput, { embedded }: Request): boolean {
  return isFeed(detection.format) && !embedded;
}

/** Reads anything but a feed. */
export async function readQuads(
  input: OpenInput,
  { embedded, password }: Request,
  options: EngineOptions,
  destination: Destination,
): Promise<void> {
  const { format } = input.detection;
  if (isContainer(format)) {
    const { readContainer } =
      require('../embedded/containers') as typeof import('../embedded/containers');
    return readContainer(await input.whole(), format, { ...options, password }, destination);
  }
  // A sidecar may be a bare rdf:RDF, and then only its name says that it is XMP.
  const isXmp = /\.xmp(?:\.gz)?$/i.test(input.name);
  const engine = new Engine(
    { ...options, isXmp, embedded: embedded || isXmlHost(format) },
    destination,
  );
  for await (const chunk of input.chunks) {
    engine.write(chunk);
    await destination.drain();
  }
  engine.end();
}
