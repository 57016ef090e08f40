import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { runCommand } from '../../dist/cli/command.js';

/** The built command, for tests of signals, pipes, terminals and heap caps. */
export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const PIPE_LENGTH = 65_536;

async function* piped(input) {
  const bytes = Buffer.from(input);
  for (let at = 0; at < bytes.length; at += PIPE_LENGTH) yield bytes.subarray(at, at + PIPE_LENGTH);
}

async function runIn(cwd, args, input) {
  const written = [];
  let stderr = '';
  const stdio = {
    openInput: () => ({ chunks: piped(input), isLive: true }),
    output: {
      write: async (text) => void written.push(Buffer.from(text)),
      writesTo: () => false,
      close: async () => {},
    },
    writeError: (text) => (stderr += text),
    columns: () => undefined,
  };
  const home = process.cwd();
  process.chdir(cwd ?? home);
  try {
    const status = await runCommand(args, stdio);
    return { status, stdout: Buffer.concat(written).toString(), stderr };
  } finally {
    process.chdir(home);
  }
}

function runInChild(args, input, options) {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    const child = execFile(process.execPath, [COMMAND, ...args], options, done);
    child.stdin.on('error', () => {}).end(input);
  });
}

let latest = Promise.resolve();

/**
 * Runs the command in this process, unless it needs an `env` of its own, as for a heap cap. Runs
 * take turns, since a process has one current folder.
 */
export function rdfxml(args, { input = '', cwd, env } = {}) {
  if (env) return runInChild(args, input, { cwd, env, maxBuffer: 2 ** 28 });
  const result = latest.then(() => runIn(cwd, args, input));
  latest = result.catch(() => {});
  return result;
}

const foundPrograms = new Set();

/** Skips a mocha test that lacks a program, unless REQUIRE_ALL is set, as it is in CI. */
export function needProgram(test, name) {
  if (foundPrograms.has(name)) return;
  if (spawnSync(name, ['--version']).error === undefined) return void foundPrograms.add(name);
  if (process.env.REQUIRE_ALL) throw new Error(`${name} is not installed.`);
  test.skip();
}
