// `rdfxml validate`: writes every problem of each input, as lines, as JSON or for a terminal.
import { readInput } from '../read/read-input';
import { routeOf } from '../read/router';
import { validateFeed } from '../validate/feed';
import { Lints } from '../validate/lints';
import type { OpenInput } from './inputs/input';
import { jsonReport, LINES, type Report, type Totals } from './reports/reports';
import { TerminalReport } from './reports/terminal-report';
import type { Run } from './run';

function reportFor({ request, stdio }: Run, isQuiet: boolean): Report {
  if (request.json) return jsonReport();
  const columns = request.output === undefined ? stdio.columns('stdout') : undefined;
  return columns === undefined ? LINES : new TerminalReport(isQuiet, columns);
}

async function check(input: OpenInput, drain: () => Promise<void>): Promise<void> {
  const onProblem = input.options.onWarning!;
  if (routeOf(input.detection.format, input.options) === 'feed') {
    return validateFeed(await input.whole(), input.options).forEach(onProblem);
  }
  const lints = new Lints(onProblem);
  const { setup, onWarning } = lints;
  try {
    await readInput(input, { ...input.options, onWarning }, { ...setup, ...input.setup }, drain);
  } finally {
    lints.flush();
  }
}

export async function validateInputs(run: Run): Promise<void> {
  const { quiet = false, 'fail-on-warning': failOnWarning } = run.request;
  // A warning that fails the run is always shown, or the failure would have no explanation.
  const isQuiet = quiet && !failOnWarning;
  const report = reportFor(run, isQuiet);
  const totals: Totals = { error: 0, warning: 0 };
  let pending = '';
  const drain = async (): Promise<void> => {
    const text = pending;
    pending = '';
    await run.write(text);
  };
  run.onProblem = (name, problem) => {
    if (problem.severity === 'error' || failOnWarning) run.account.fail(1);
    else if (isQuiet) return;
    totals[problem.severity]++;
    pending += report.problem(name, problem);
  };
  await run.eachInput(async (input) => {
    await drain();
    await check(report.watch?.(input) ?? input, drain);
  });
  pending += report.end(totals, run.account.exitCode === 0 && run.account.read > 0);
  await drain();
}
