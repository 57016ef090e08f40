import { DataFactory } from 'rdf-data-factory';
import type { EngineOptions } from '../engine';
import { QuadWriter } from '../write/writer';
import type { OpenInput } from './input';
import { type Destination, isFeedInput, readQuads } from './routes';
import type { Run } from './run';

async function readFeed(
  input: OpenInput,
  options: EngineOptions,
  writer: QuadWriter,
): Promise<void> {
  const { arrangeFeed } = require('../feed-arrangement') as typeof import('../feed-arrangement');
  // N-Triples cannot hold a relative IRI.
  const feed = arrangeFeed(await input.whole(), { ...options, keepsRelative: false });
  for (const [name, namespace] of feed.prefixes) writer.prefix(name, namespace);
  for (const quad of feed.quads) writer.quad(quad);
}

export async function convert(run: Run): Promise<void> {
  const { request, messages } = run;
  const { inputs, graph } = request;
  const writer = new QuadWriter(request.syntax);
  const destination: Destination = {
    quad: (quad) => writer.quad(quad),
    prefix: (name, namespace) => writer.prefix(name, namespace.value),
    drain: async () => {
      for (let piece; (piece = writer.take()) !== ''; ) await run.write(piece);
    },
  };
  for (const [index, name] of inputs.entries()) {
    await run.input(name, async (input) => {
      const options: EngineOptions = {
        ...input.options,
        defaultGraph: graph === undefined ? undefined : new DataFactory().namedNode(graph),
        labelPrefix: inputs.length === 1 ? 'b' : `b${index}_`,
        onWarning: (warning) => messages.problem(name, warning),
      };
      try {
        if (isFeedInput(input, request)) await readFeed(input, options, writer);
        else await readQuads(input, request, options, destination);
      } finally {
        // What came before an error is valid by itself, and stands before the message.
        writer.endStatement();
        await destination.drain();
      }
    });
    if (run.exitCode !== 0) break;
  }
}
