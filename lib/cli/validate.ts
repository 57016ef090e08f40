import type { Problem } from '../problems';
import type { OpenInput } from './input';
import { problemLine } from './messages';
import { json } from './output';
import { isFeedInput, readQuads } from './routes';
import type { Run } from './run';

export async function validate(run: Run): Promise<void> {
  const { request } = run;
  let pending = '';
  let count = 0;
  const drain = async (): Promise<void> => {
    const text = pending;
    pending = '';
    await run.write(text);
  };
  for (const file of request.inputs) {
    const onWarning = (problem: Problem): void => {
      if (problem.severity === 'error') run.fail(1);
      else if (request.quiet) return;
      // The array is written as it grows, because a large file can have millions of problems.
      const opening = count++ === 0 ? '[\n' : ',\n';
      pending += request.json
        ? opening + json([{ file, ...problem }]).slice('[\n'.length, -'\n]\n'.length)
        : problemLine(file, problem);
    };
    const check = async (input: OpenInput): Promise<void> => {
      if (isFeedInput(input, request)) {
        const { validateFeed } = require('../feeds') as typeof import('../feeds');
        return validateFeed(await input.whole(), input.options).forEach(onWarning);
      }
      const options = { ...input.options, validating: true, onWarning };
      await readQuads(input, request, options, { quad: () => {}, drain });
    };
    await run.input(file, check, (error) => onWarning(error.problem));
    await drain();
  }
  if (request.json) await run.write(count === 0 ? '[]\n' : '\n]\n');
}
