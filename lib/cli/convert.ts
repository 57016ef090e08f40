import { DataFactory } from 'rdf-data-factory';
import { PIECE_LENGTH } from '../bytes';
import type { EngineOptions } from '../engine';
import { QuadWriter } from '../write/writer';
import type { OpenInput } from './input';
import { type Destination, isFeedInput, readQuads } from './routes';
import type { Run } from './run';

async function convertFeed(
  input: OpenInput,
  options: EngineOptions,
  writer: QuadWriter,
  { drain }: Destination,
): Promise<void> {
  const { arrangeFeed } = await import('../feed-arrangement.js');
  // N-Triples cannot hold a relative IRI.
  const feed = arrangeFeed(await input.whole(), { ...options, keepsRelative: false });
  for (const [name, namespace] of feed.prefixes) writer.prefix(name, namespace);
  for (const quad of feed.quads) {
    writer.quad(quad);
    if (writer.length > PIECE_LENGTH) await drain();
  }
}

export async function convert(run: Run): Promise<void> {
  const { request, output, messages } = run;
  const { inputs, graph } = request;
  const writer = new QuadWriter(request.syntax);
  const destination: Destination = {
    quad: (quad) => writer.quad(quad),
    prefix: (name, namespace) => writer.prefix(name, namespace.value),
    drain: () => output.write(writer.take()),
  };
  for (const [index, name] of inputs.entries()) {
    await run.input(name, (input) => {
      const options: EngineOptions = {
        ...input.options,
        defaultGraph: graph === undefined ? undefined : new DataFactory().namedNode(graph),
        labelPrefix: inputs.length === 1 ? 'b' : `b${index}_`,
        onWarning: (warning) => messages.problem(name, warning),
      };
      return isFeedInput(input, request)
        ? convertFeed(input, options, writer, destination)
        : readQuads(input, request, options, destination);
    });
    if (run.exitCode !== 0) break;
  }
  await output.write(writer.finish());
}
