#!/usr/bin/env node
import { runCommand } from './command';
import { stdioOfProcess } from './stdio';

const stdio = stdioOfProcess();

// Node exits with 0 when nothing is left to wait for, even if a promise has never settled.
process.once('beforeExit', () => {
  if (process.exitCode !== undefined) return;
  stdio.writeError('rdfxml: Failed: the work stopped before it was done.\n');
  process.exitCode = 2;
});

void runCommand(process.argv.slice(2), stdio).then((code) => {
  process.exitCode = code;
});
