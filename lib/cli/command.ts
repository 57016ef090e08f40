// From the arguments of the command to its exit code.

import type { ExitCode } from './account';
import { convert } from './convert';
import { detectFormats } from './detect';
import { ClosedPipe, CommandError, reasonOf } from './failures';
import { feed } from './feed';
import { FileOutput } from './file-output';
import { parseArguments, type Question, type Request } from './options/arguments';
import { help } from './options/help';
import type { CommandName } from './options/usage';
import type { Destination } from './output';
import { Messages, noteLine } from './reports/messages';
import { Run } from './run';
import type { Stdio } from './stdio';
import { validateInputs } from './validate';
import { xmp } from './xmp';

const COMMANDS: Record<CommandName, (run: Run) => Promise<void>> = {
  convert,
  feed,
  validate: validateInputs,
  xmp,
  detect: detectFormats,
};

function destinationOf({ output, inputs, filesFrom }: Request, stdio: Stdio): Destination {
  if (output === undefined) return stdio.output;
  return new FileOutput(output, filesFrom === undefined ? inputs : [...inputs, filesFrom]);
}

async function execute(request: Request, stdio: Stdio): Promise<ExitCode> {
  const destination = destinationOf(request, stdio);
  const messages = new Messages(stdio, request);
  const run = new Run(request, stdio, destination, messages);
  const { account } = run;
  let writesOutput = false;
  try {
    await COMMANDS[request.command](run);
    writesOutput = account.writesOutput;
    for (const line of account.closingLines()) messages.note(line);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  } finally {
    messages.eraseProgress();
    await destination.close(writesOutput);
  }
  return account.exitCode;
}

function answer(question: Question): string {
  if (question.about === 'version') return `${require('../../package.json').version}\n`;
  return help(question.topic);
}

export async function runCommand(args: string[], stdio: Stdio): Promise<ExitCode> {
  try {
    const request = parseArguments(args);
    if ('command' in request) return await execute(request, stdio);
    await stdio.output.write(answer(request));
    return 0;
  } catch (error) {
    if (error instanceof ClosedPipe) return 0;
    const isKnown = error instanceof CommandError;
    stdio.writeError(noteLine(isKnown ? error.message : `Failed: ${reasonOf(error)}`));
    return 2;
  }
}
