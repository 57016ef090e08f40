import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs the built command. `input` is its standard input; the rest goes to `execFile`. */
export function rdfxml(args, { input = '', ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 2 ** 28, ...options };
    const child = execFile(
      process.execPath,
      [COMMAND, ...args],
      settings,
      (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {});
    child.stdin.end(input);
  });
}

/** Skips a mocha test that lacks a program, unless REQUIRE_ALL is set, as it is in CI. */
export function needProgram(test, name) {
  if (spawnSync(name, ['--version']).error === undefined) return;
  if (process.env.REQUIRE_ALL) throw new Error(`${name} is not installed.`);
  test.skip();
}
