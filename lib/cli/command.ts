// From the arguments of the command to its exit code.

import type { ExitCode } from './account';
import { convert } from './convert';
import { detectFormats } from './detect';
import { diffInputs } from './diff';
import { ClosedPipe, CommandError, reasonOf } from './failures';
import { feed } from './feed';
import { FileOutput } from './file-output';
import { formatFiles } from './format';
import { parseArguments, type Request } from './options/arguments';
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
  diff: diffInputs,
  format: formatFiles,
  xmp,
  detect: detectFormats,
};

function destinationOf({ output, inputs, 'files-from': list }: Request, stdio: Stdio): Destination {
  if (output === undefined) return stdio.output;
  return new FileOutput(output, list === undefined ? inputs : [...inputs, list]);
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

export async function runCommand(args: string[], stdio: Stdio): Promise<ExitCode> {
  try {
    const request = parseArguments(args);
    if (typeof request !== 'string') return await execute(request, stdio);
    await stdio.output.write(request);
    return 0;
  } catch (error) {
    if (error instanceof ClosedPipe) return 0;
    const isKnown = error instanceof CommandError;
    stdio.writeError(noteLine(isKnown ? error.message : `Failed: ${reasonOf(error)}`));
    return 2;
  }
}
