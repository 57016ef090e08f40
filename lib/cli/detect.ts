import type { Detection } from '../detect/detect';
import { json } from './output';
import { displayName } from './reports/messages';
import type { Run } from './run';

/** `rdfxml detect`: names the format of each input, and the rule that decided. */
export async function detectFormats(run: Run): Promise<void> {
  const { request } = run;
  const results: ({ file: string } & Detection)[] = [];
  await run.eachInput(async ({ name: file, detection }) => {
    if (request.json) results.push({ file, ...detection });
    else await run.write(`${displayName(file)}: ${detection.format} (${detection.rule})\n`);
  });
  if (request.json) await run.write(json(results));
}
