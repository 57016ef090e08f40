import type { Problem } from '../common/problems';
import type { Setup } from '../read/engine';
import { Lints } from './lints';

/** What turns a reading of one input into its validation. */
interface Validation {
  readonly setup: Setup;
  /** The `onWarning` option of the reading. It is given errors too. */
  readonly onWarning: (problem: Problem) => void;
  /** Completes the lints of a reading that has ended, which it may have done with an error. */
  readonly flush: () => void;
}

export function validation(onProblem: (problem: Problem) => void): Validation {
  const lints = new Lints(onProblem);
  const prefix = (name: string, { value }: { value: string }): void => lints.declare(name, value);
  return {
    setup: { validating: true, output: { sink: { prefix }, listener: lints } },
    onWarning: (problem) => {
      lints.flush();
      onProblem(problem);
    },
    flush: () => lints.flush(),
  };
}
