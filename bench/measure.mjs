import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** For generated inputs and for outputs. It lasts as long as the process. */
export const folder = mkdtempSync(join(tmpdir(), 'rdfxml-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const node = (script, ...args) => [process.execPath, here(script), ...args];
export const rdfxml = (...args) => node('../dist/cli/main.js', ...args);

/** Reads one of the numbers that a contender has printed. */
export const printed = (index) => (output) =>
  Number(readFileSync(output, 'utf8').split(' ')[index]);

export const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

/** GNU time gives the peak memory of any program. */
const HAS_TIME = isInstalled('time');

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function runOnce({ command, into, exits = 0, prepare }) {
  const [output, memory] = [join(folder, 'output'), join(folder, 'memory')];
  const timed = HAS_TIME ? ['time', '-q', '-f', '%M', '-o', memory, ...command] : command;
  const [program, ...args] = into ? ['sh', '-c', `"$@" | ${into}`, 'sh', ...timed] : timed;
  prepare?.();
  const descriptor = openSync(output, 'w');
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', descriptor, 'pipe'] });
  const milliseconds = performance.now() - start;
  closeSync(descriptor);
  if (status !== exits)
    return { failure: String(stderr).match(/.*error.*/i)?.[0] ?? `exit ${status}` };
  const megabytes = HAS_TIME ? (Number(readFileSync(memory, 'utf8')) * 1024) / 1e6 : Number.NaN;
  return { milliseconds, megabytes, output };
}

/**
 * Runs the contenders in turn, each in a process of its own, `runs` times over.
 *
 * A contender has a `name`, a `command`, perhaps a shell command to pipe `into`, and `count`,
 * which reads the number of results from its output file. `time` reads a time from there, where
 * that of the whole process is not what is wanted. `prepare` is called before each run, and `exits`
 * is the exit code of success.
 */
export async function race(contenders, runs) {
  const results = contenders.map(({ name }) => ({ name, times: [], megabytes: 0 }));
  for (let run = 0; run < runs; run++) {
    for (const [index, contender] of contenders.entries()) {
      const result = results[index];
      const { failure, milliseconds, megabytes, output } = runOnce(contender);
      result.failure ??= failure;
      if (failure) continue;
      result.count ??= await contender.count?.(output);
      result.times.push(contender.time?.(output) ?? milliseconds);
      result.megabytes = Math.max(result.megabytes, megabytes);
    }
  }
  return results.map((result) => ({ ...result, milliseconds: median(result.times) }));
}
