// Reads an input of any format, by its route.
import type { Input } from '../common/bytes';
import type { Detection } from '../detect/detect';
import type { FormatFor } from '../detect/formats';
import { readContainer, scanFile } from '../embedded/containers';
import { Engine, type Setup } from './engine';
import type { ParseOptions } from './options';
import { routeOf } from './router';
import { untilFailure } from './sources';

/** An input whose format is known. It can be read once, in chunks or whole. */
export interface DetectedInput {
  readonly detection: Detection;
  readonly chunks: AsyncIterable<Input> | Iterable<Input>;
  whole(): Promise<Input>;
}

export interface InputOptions extends ParseOptions {
  /** Opens a locked PDF file. */
  password?: string | undefined;
}

/** Reads any input but a feed. `drain` is awaited after each chunk. */
export async function readInput(
  input: DetectedInput,
  options: InputOptions,
  setup: Setup,
  drain?: () => Promise<void>,
): Promise<void> {
  const { format } = input.detection;
  const route = routeOf(format, options);
  if (route === 'scan') {
    return scanFile(input.chunks, format as FormatFor<'scan'>, options, setup);
  }
  if (route === 'page' || route === 'packets') {
    return readContainer(await input.whole(), format as FormatFor<typeof route>, options, setup);
  }
  const engine = new Engine(options, route === 'xml-host' ? { ...setup, wanted: 'blocks' } : setup);
  for await (const chunk of untilFailure(input.chunks, () => engine)) {
    engine.write(chunk);
    await drain?.();
  }
  engine.end();
}
