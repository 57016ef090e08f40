// The command `rdfxml format`: says which files can be rewritten, and replaces those that change.
import { START } from '../common/problems';
import { rowOf } from '../detect/formats';
import { formatted } from '../format/format';
import { unformattable, withoutOwnUrl } from '../format/source';
import { isLineSyntax } from '../read/router';
import { NotRead } from './failures';
import { FileOutput } from './file-output';
import type { OpenInput } from './inputs/input';
import { displayName } from './reports/messages';
import type { Run } from './run';

/** Why the input is not one to rewrite. Undefined if it is. */
function obstacleOf(input: OpenInput): string | undefined {
  const { name, content, turtleSyntax, claim, isEntry, detection, setup } = input;
  const { path } = content.origin;
  const row = rowOf(detection.format);
  if (!turtleSyntax && (row.reader || detection.format === 'tar'))
    return `it looks like ${row.name}`;
  if (setup.isXmp) return 'it is an XMP sidecar';
  if (content.isInflated || row.isCompressed) return 'it is compressed';
  if (turtleSyntax && isLineSyntax(turtleSyntax)) return 'its syntax has no layout';
  if (path === undefined) return 'it is not a regular file';
  if (!Buffer.from(name).equals(Buffer.from(path))) return 'its name is not in UTF-8';
  // A backup, a template or a file of git's own may look like RDF too.
  const isMeant = !isEntry || claim !== undefined || /\.xml$/i.test(name);
  return isMeant ? undefined : 'its name is not that of an RDF file';
}

async function replace(name: string, content: Uint8Array): Promise<void> {
  const file = new FileOutput(name, []);
  let isWritten = false;
  try {
    await file.write(content);
    isWritten = true;
  } finally {
    await file.close(isWritten);
  }
}

async function formatFile(run: Run, input: OpenInput): Promise<void> {
  const { name, claim, isEntry, turtleSyntax, options } = input;
  const obstacle = obstacleOf(input);
  if (obstacle !== undefined) {
    if (!isEntry) throw unformattable(START, obstacle);
    throw new NotRead(obstacle, claim === undefined ? 'notable' : 'harmless');
  }
  const content = formatted(await input.whole(), turtleSyntax, options);
  if (content === undefined) return;
  if (run.request.check) {
    run.account.differs = true;
    return run.write(`${displayName(name)} is not formatted.\n`);
  }
  await replace(name, content);
  if (!run.request.quiet) await run.write(`Formatted ${displayName(name)}.\n`);
}

export function formatFiles(run: Run): Promise<void> {
  const { onProblem } = run;
  run.onProblem = (name, problem) =>
    onProblem(name, { ...problem, message: withoutOwnUrl(problem.message) });
  return run.eachInput((input) => formatFile(run, input));
}
