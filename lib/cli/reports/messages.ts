// Everything that the command writes to standard error.
import type { ProblemCode } from '../../common/problem-table';
import { type Problem, printable } from '../../common/problems';
import type { Request } from '../options/arguments';
import type { Stdio } from '../stdio';

const MOST_OF_A_KIND = 20;
const FIRST_PROGRESS_MS = 500;
const BETWEEN_PROGRESS_MS = 200;

export function displayName(name: string): string {
  return name === '-' ? '<stdin>' : printable(name);
}

export function problemLine(name: string, problem: Problem): string {
  const { line, column, severity, code, message } = problem;
  return `${displayName(name)}:${line}:${column}: ${severity} ${code} ${message}\n`;
}

export function noteLine(message: string): string {
  return `rdfxml: ${printable(message)}\n`;
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

/**
 * Cuts a line to the terminal's width, because a line that wraps cannot be erased. Any character
 * outside ASCII may be two columns wide.
 */
function cutToWidth(line: string, columns: number): string {
  let width = 0;
  return Array.from(line)
    .filter((char) => (width += char > '~' ? 2 : 1) < columns)
    .join('');
}

export class Messages {
  private readonly counts = new Map<ProblemCode, number>();
  private entriesNamed = 0;
  private nextProgress: number;
  private showsProgress = false;

  constructor(
    private readonly stdio: Stdio,
    private readonly request: Request,
  ) {
    this.nextProgress = request.quiet ? Infinity : Date.now() + FIRST_PROGRESS_MS;
  }

  problem(name: string, problem: Problem): void {
    if (problem.severity === 'warning') {
      if (this.request.quiet) return;
      // Each skipped record is named, since the user may want to mend and load it.
      if (problem.code === 'skipped-record') return this.write(problemLine(name, problem));
      const count = (this.counts.get(problem.code) ?? 0) + 1;
      this.counts.set(problem.code, count);
      if (count > MOST_OF_A_KIND) return;
    }
    this.write(problemLine(name, problem));
  }

  /** A message that has no place in an input. It is shown even under --quiet. */
  note(message: string): void {
    this.write(noteLine(message));
  }

  /** Names an entry that was passed over, though it may have been meant to be read. */
  passedOver(name: string, reason: string): void {
    if (this.request.quiet || ++this.entriesNamed > MOST_OF_A_KIND) return;
    this.write(`${displayName(name)}: passed over, as ${reason}.\n`);
  }

  progress(name: string, read: number, size: number | undefined): void {
    if (Date.now() < this.nextProgress) return;
    const columns = this.stdio.columns('stderr');
    // The output of `convert` may stop within a line, which erasing the progress would erase too.
    const wouldOverwrite = this.request.command === 'convert' && this.outputIsOnTerminal;
    const isWanted = columns !== undefined && process.env.TERM !== 'dumb' && !wouldOverwrite;
    this.nextProgress = isWanted ? Date.now() + BETWEEN_PROGRESS_MS : Infinity;
    if (!isWanted) return;
    const total = size ? ` of ${megabytes(size)} MB (${Math.floor((100 * read) / size)}%)` : ' MB';
    const line = `${megabytes(read)}${total} ${displayName(name)}`;
    this.write(cutToWidth(line, columns));
    this.showsProgress = true;
  }

  beforeOutput(): void {
    if (this.showsProgress && this.outputIsOnTerminal) this.eraseProgress();
  }

  endOfInput(name: string): void {
    for (const [code, count] of this.counts) {
      if (count <= MOST_OF_A_KIND) continue;
      const rest = `${count - MOST_OF_A_KIND} more ${code} warnings. "rdfxml validate" lists all.`;
      this.write(`${displayName(name)}: ${rest}\n`);
    }
    this.counts.clear();
  }

  eraseProgress(): void {
    if (this.showsProgress) this.write('');
  }

  private get outputIsOnTerminal(): boolean {
    return this.request.output === undefined && this.stdio.columns('stdout') !== undefined;
  }

  private write(text: string): void {
    this.stdio.writeError(this.showsProgress ? `\r\x1B[K${text}` : text);
    this.showsProgress = false;
  }
}
