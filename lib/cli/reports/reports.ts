// The forms in which `validate` writes its problems.
import type { Problem } from '../../common/problems';
import type { OpenInput } from '../inputs/input';
import { json } from '../output';
import { problemLine } from './messages';

export type Totals = Record<Problem['severity'], number>;

export interface Report {
  /** Gives the input to read in place of `input`, for a report that shows the source. */
  watch?(input: OpenInput): OpenInput;
  problem(name: string, problem: Problem): string;
  /** `wasAllOpened`: no input was missing or unreadable, which is no problem at a place. */
  end(totals: Totals, wasAllRead: boolean, wasAllOpened: boolean): string;
}

export const LINES: Report = { problem: problemLine, end: () => '' };

/** One array, written as it grows, because a large file can have millions of problems. */
export function jsonReport(): Report {
  let count = 0;
  return {
    problem: (file, problem) =>
      (count++ === 0 ? '[\n' : ',\n') +
      json([{ file, ...problem }]).slice('[\n'.length, -'\n]\n'.length),
    end: () => (count === 0 ? '[]\n' : '\n]\n'),
  };
}
