// The command `rdfxml feed`, which prints the `Feed` of one input as JSON.
import { concatenate, PIECE_LENGTH } from '../common/bytes';
import { byPosition, type Problem } from '../common/problems';
import { LONGEST_HEAD } from '../detect/detect';
import type { LazyFeed } from '../feed/feed';
import { FeedReader, FeedWarnings, feedOfGraph } from '../read/feeds';
import type { OpenInput } from './inputs/input';
import { json } from './output';
import type { Run } from './run';

/**
 * Parses the input chunk by chunk, so that its bytes are not held beside its graph. The first
 * chunks are joined, because the reader looks for text before the feed only in its first piece.
 */
async function readFeed(input: OpenInput, warnings: FeedWarnings): Promise<LazyFeed> {
  const options = { ...input.options, onWarning: warnings.add };
  const head: Uint8Array[] = [];
  let headLength = 0;
  let reader: FeedReader | undefined;
  for await (const chunk of input.content.boundedChunks()) {
    if (reader) {
      reader.write(chunk);
      continue;
    }
    head.push(chunk);
    headLength += chunk.length;
    if (headLength >= LONGEST_HEAD) reader = new FeedReader(concatenate(head), options);
  }
  reader ??= new FeedReader(concatenate(head), options);
  return feedOfGraph(reader.end(), warnings);
}

/** One key of the feed with its array, laid out as `JSON.stringify` would lay out the whole. */
function* arrayMember(key: string, values: Iterable<unknown>): Generator<string> {
  yield `,\n  "${key}": [`;
  let separator = '';
  for (const value of values) {
    // The value is two levels deep in the feed. Printing it inside two arrays indents it that far.
    yield separator + json([[value]]).slice('[\n  ['.length, -'\n  ]\n]\n'.length);
    separator = ',';
  }
  yield separator === '' ? ']' : '\n  ]';
}

/** Makes and prints one item at a time, so that neither the whole `Feed` nor its JSON is held. */
function* jsonOf({ head, items }: LazyFeed, warnings: Problem[]): Generator<string> {
  yield json(head).slice(0, -'\n}\n'.length);
  yield* arrayMember('items', items);
  yield* arrayMember('warnings', warnings.sort(byPosition));
  yield '\n}\n';
}

export async function feed(run: Run): Promise<void> {
  await run.eachInput(async (input) => {
    const warnings = new FeedWarnings(input.options.onWarning);
    const parsed = await readFeed(input, warnings);
    // A system call for each item would make a feed of many short items a quarter slower.
    let batch = '';
    for (const piece of jsonOf(parsed, warnings.all)) {
      batch += piece;
      if (batch.length < PIECE_LENGTH) continue;
      await run.write(batch);
      batch = '';
    }
    await run.write(batch);
  });
}
