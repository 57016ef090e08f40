import { parseFeed } from '../feeds';
import type { Problem } from '../problems';
import { json } from './output';
import type { Run } from './run';

export async function feed(run: Run): Promise<void> {
  const name = run.request.inputs[0]!;
  const onWarning = (warning: Problem): void => run.messages.problem(name, warning);
  await run.input(name, async (input) => {
    await run.write(json(parseFeed(await input.whole(), { ...input.options, onWarning })));
  });
}
