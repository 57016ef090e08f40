// `rdfxml validate`: writes every problem of each input, as lines, as JSON or for a terminal.
import { problemAt, START } from '../common/problems';
import { readInput } from '../read/read-input';
import { routeOf } from '../read/router';
import { readTurtleInput } from '../read/turtle/parse';
import { validateFeed } from '../validate/feed';
import { Lints } from '../validate/lints';
import type { OpenInput } from './inputs/input';
import { GITHUB, sarifReport } from './reports/ci-reports';
import { jsonReport, LINES, type Report, type Totals } from './reports/reports';
import { TerminalReport } from './reports/terminal-report';
import type { Run } from './run';

const MISLEADING_NAME = problemAt(
  START,
  'warning',
  'misleading-name',
  'The name or content type says RDF/XML, but this is Turtle. Many programs will not read it.',
);

function reportFor({ request, stdio }: Run, isQuiet: boolean): Report {
  if (request.json) return jsonReport();
  if (request.report) return request.report === 'github' ? GITHUB : sarifReport();
  const columns = request.output === undefined ? stdio.columns('stdout') : undefined;
  return columns === undefined ? LINES : new TerminalReport(isQuiet, columns);
}

async function check(input: OpenInput, drain: () => Promise<void>): Promise<void> {
  const onProblem = input.options.onWarning!;
  const { turtleSyntax } = input;
  if (!turtleSyntax && routeOf(input.detection.format, input.options) === 'feed') {
    return validateFeed(await input.whole(), input.options).forEach(onProblem);
  }
  if (turtleSyntax && input.claim === 'rdfxml') onProblem(MISLEADING_NAME);
  const lints = new Lints(onProblem);
  const options = { ...input.options, onWarning: lints.onWarning };
  try {
    if (turtleSyntax) await readTurtleInput(input, turtleSyntax, options, lints.turtleSetup, drain);
    else await readInput(input, options, { ...lints.setup, ...input.setup }, drain);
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
  pending += report.end(
    totals,
    run.account.exitCode === 0 && run.account.read > 0,
    run.account.exitCode !== 2,
  );
  await drain();
}
