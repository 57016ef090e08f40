// The account of a run. Each input ends as read, passed over or failed, and the exit code, the
// closing lines and the fate of the output file follow from that alone.
import type { Request } from './options/arguments';

/** 1 for bad input, and 2 for an input that cannot be opened or read. */
type FailureCode = 1 | 2;
export type ExitCode = 0 | FailureCode | 3;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

export class Account {
  read = 0;
  /** Inputs that hold no RDF, and made no claim to. */
  passedOver = 0;
  failed = 0;
  skippedRecords = 0;
  /** Whether there is something to write: a quad, or the result of an input that was read in full. */
  hasResult = false;
  /** Whether `diff` has found another graph, or `format --check` another layout. */
  differs = false;
  /** The highest exit code among the inputs that have failed under --keep-going. */
  private worstSkipped: FailureCode | 0 = 0;
  private worstFailure: FailureCode | 0 = 0;

  constructor(
    private readonly request: Request,
    /** Whether the output would replace a file that is not empty. */
    private readonly replacesData: boolean,
  ) {}

  get hasFailed(): boolean {
    return this.worstFailure !== 0;
  }

  get exitCode(): ExitCode {
    // As in diff(1), where 1 means a difference, any trouble is 2.
    if (this.hasFailed) return this.request.command === 'diff' ? 2 : this.worstFailure;
    if (this.differs) return 1;
    if (this.worstSkipped !== 0 && this.read === 0 && !this.hasResult) return this.worstSkipped;
    if (this.sparesOutput) return 1;
    return this.failed + this.skippedRecords > 0 ? 3 : 0;
  }

  /** Whether the file of -o is written. The report of `validate` is complete even if it lists errors. */
  get writesOutput(): boolean {
    if (this.differs) return !this.hasFailed;
    if (this.exitCode === 1) return this.request.command === 'validate' && !this.sparesOutput;
    return this.exitCode !== 2;
  }

  /** A failure of the run, which --keep-going does not get past. */
  fail(code: FailureCode): void {
    if (code > this.worstFailure) this.worstFailure = code;
  }

  /** A failure of one input, which --keep-going turns into a skip if it `isSkippable`. */
  failInput(code: FailureCode, isSkippable = true): void {
    this.failed++;
    if (!isSkippable || !this.request.reading.keepGoing) this.fail(code);
    else if (code > this.worstSkipped) this.worstSkipped = code;
  }

  /** What was skipped is lost data, so it is told even under --quiet. */
  closingLines(): string[] {
    const { read, passedOver, skippedRecords, failed } = this;
    const { quiet, command, output } = this.request;
    const lines: string[] = [];
    if (!quiet && passedOver > 0) {
      const entries = counted(passedOver, 'entry', 'entries');
      const wanted = command === 'xmp' ? 'XMP' : command === 'format' ? 'RDF to format' : 'RDF';
      lines.push(`Passed over ${entries} with no ${wanted}, and read ${read}.`);
    } else if (!quiet && read === 0 && this.exitCode === 0) {
      lines.push('Found no file to read.');
    }
    const skips = [
      skippedRecords > 0 && counted(skippedRecords, 'record'),
      this.worstSkipped !== 0 && `all or the rest of ${counted(failed, 'input')}`,
    ].filter(Boolean);
    if (skips.length > 0) lines.push(`Skipped ${skips.join(', and ')}.`);
    if (this.sparesOutput) lines.push(`Nothing was read, so ${output} stays as it was.`);
    return lines;
  }

  /** Whether the file of -o is kept for the sole reason that nothing was read. */
  private get sparesOutput(): boolean {
    return this.replacesData && !this.hasResult && !this.hasFailed;
  }
}
