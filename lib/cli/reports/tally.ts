import type { Request } from '../options/arguments';

type Failure = 1 | 2;
export type ExitCode = 0 | Failure | 3;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** What became of the inputs of a run, and the exit code that follows from it. */
export class Tally {
  inputsRead = 0;
  /** Entries of folders and zip files that hold no RDF. */
  passedOver = 0;
  skippedRecords = 0;
  /** Set by `convert` once an input has given a quad, even an input that failed later. */
  hasOutput = false;
  private skippedInputs = 0;
  private worstFailure: Failure | 0 = 0;
  private worstSkipped: Failure | 0 = 0;

  constructor(private readonly request: Request) {}

  get hasFailed(): boolean {
    return this.worstFailure !== 0;
  }

  get exitCode(): ExitCode {
    if (this.hasFailed) return this.worstFailure;
    // If every input was skipped, an empty result must not replace an old output file.
    if (this.skippedInputs > 0 && this.inputsRead === 0 && !this.hasOutput)
      return this.worstSkipped;
    return this.skippedInputs + this.skippedRecords > 0 ? 3 : 0;
  }

  fail(code: Failure): void {
    if (code > this.worstFailure) this.worstFailure = code;
  }

  /** A failure of one input, which --keep-going turns into a skip. */
  failInput(code: Failure): void {
    if (!this.request.reading.keepGoing) return this.fail(code);
    this.skippedInputs++;
    if (code > this.worstSkipped) this.worstSkipped = code;
  }

  /** The closing lines. What was skipped is lost data, so it is told even under --quiet. */
  summary(): string[] {
    const { inputsRead, passedOver, skippedRecords, skippedInputs } = this;
    const { quiet, command } = this.request;
    const lines: string[] = [];
    if (!quiet && passedOver > 0) {
      const entries = counted(passedOver, 'entry', 'entries');
      const wanted = command === 'xmp' ? 'XMP' : 'RDF';
      lines.push(`Passed over ${entries} with no ${wanted}, and read ${inputsRead}.`);
    } else if (!quiet && inputsRead === 0 && this.exitCode === 0) {
      lines.push('Found no file to read.');
    }
    const skips = [
      skippedRecords > 0 && counted(skippedRecords, 'record'),
      skippedInputs > 0 && `all or the rest of ${counted(skippedInputs, 'input')}`,
    ].filter(Boolean);
    if (skips.length > 0) lines.push(`Skipped ${skips.join(', and ')}.`);
    return lines;
  }
}
