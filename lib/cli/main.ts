#!/usr/bin/env node
import { ClosedPipe, CommandError, reasonOf } from './failures';
import { parseArguments, type Question, type Request } from './options/arguments';
import type { CommandName } from './options/usage';
import { type Destination, standardOutput } from './output';
import { Messages } from './reports/messages';
import type { ExitCode } from './reports/tally';
import { Run } from './run';

// Only the command that runs is loaded, for a quick start.
const COMMANDS: Record<CommandName, () => (run: Run) => Promise<void>> = {
  convert: () => (require('./convert') as typeof import('./convert')).convert,
  feed: () => (require('./feed') as typeof import('./feed')).feed,
  validate: () => (require('./validate') as typeof import('./validate')).validate,
  xmp: () => (require('./xmp') as typeof import('./xmp')).xmp,
  detect: () => (require('./detect') as typeof import('./detect')).detect,
};

function openOutput({ output, inputs, filesFrom }: Request): Destination {
  if (output === undefined) return standardOutput();
  const { FileOutput } = require('./file-output') as typeof import('./file-output');
  return new FileOutput(output, filesFrom === undefined ? inputs : [...inputs, filesFrom]);
}

async function execute(request: Request): Promise<ExitCode> {
  const output = openOutput(request);
  const kind = request.command === 'convert' ? 'stream' : 'lines';
  const messages = new Messages(request.quiet, request.output === undefined ? kind : 'file');
  const run = new Run(request, output, messages);
  const { tally } = run;
  let isComplete = false;
  try {
    await COMMANDS[request.command]()(run);
    // The report of `validate` is complete even if it lists errors.
    const { exitCode } = tally;
    isComplete = exitCode === 1 ? request.command === 'validate' : exitCode !== 2;
    for (const line of tally.summary()) messages.note(line);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  } finally {
    messages.eraseProgress();
    await output.close(isComplete);
  }
  return tally.exitCode;
}

function answer(question: Question): string {
  if (question.about === 'version') return `${require('../../package.json').version}\n`;
  return (require('./options/help') as typeof import('./options/help')).help(question.topic);
}

async function main(args: string[]): Promise<ExitCode> {
  try {
    const request = parseArguments(args);
    if ('command' in request) return await execute(request);
    await standardOutput().write(answer(request));
    return 0;
  } catch (error) {
    if (error instanceof ClosedPipe) return 0;
    const isKnown = error instanceof CommandError;
    new Messages().note(isKnown ? error.message : `Failed: ${reasonOf(error)}`);
    return 2;
  }
}

// Node exits with 0 when nothing is left to wait for, even if a promise has never settled.
process.once('beforeExit', () => {
  if (process.exitCode !== undefined) return;
  new Messages().note('Failed: the work stopped before it was done.');
  process.exitCode = 2;
});

void main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
