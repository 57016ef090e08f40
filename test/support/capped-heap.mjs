import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { watch } from './command-setting.mjs';

export const HEAP_MB = 32;
/** Newer Nodes let the young generation grow so large that moving its survivors alone can pass the cap. */
export const HEAP_CAP = [`--max-old-space-size=${HEAP_MB}`, '--max-semi-space-size=4'];

/**
 * Streams input through `parseStream` in a process whose heap is smaller than that input.
 * `part(n)` gives the n-th stretch. It runs in that process, so it can use no outer variable.
 * Resolves to the numbers of quads and warnings.
 */
export async function streamUnderCap({ head, part, tail, megabytes = 2 * HEAP_MB, options = {} }) {
  const script = `
    const { parseStream } = require('rdfxml-kit/parse');
    const part = ${part};
    const counts = { parts: 0, quads: 0, warnings: 0 };
    function* chunks() {
      yield Buffer.from(${JSON.stringify(head)});
      for (let size = 0; size < ${megabytes}e6; ) {
        let text = '';
        while (text.length < 65536) text += part(counts.parts++);
        size += text.length;
        yield Buffer.from(text);
      }
      yield Buffer.from(${JSON.stringify(tail)});
    }
    (async () => {
      const options = { ...${JSON.stringify(options)}, onWarning: () => counts.warnings++ };
      for await (const _ of parseStream(chunks(), options)) counts.quads++;
      console.log(JSON.stringify(counts));
    })();`;
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const args = [...HEAP_CAP, '-e', script];
  const { status, stdout, stderr } = await watch(process.execPath, args, { cwd }).result;
  assert.equal(status, 0, stderr.slice(0, 1000));
  return JSON.parse(stdout);
}
