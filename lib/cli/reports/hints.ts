// Advice for an error that a flag of the command would get past.
import type { ProblemCode } from '../../common/problem-table';
import { byPosition, type Problem, type RdfXmlError } from '../../common/problems';
import type { Opening } from '../../detect/detect';
import { rowOf } from '../../detect/formats';
import type { Request } from '../options/arguments';

/** Errors that can stand among the records, but that skipping a record does not get past. */
const NOT_OF_A_RECORD: ProblemCode[] = [
  'corrupt-file',
  'empty-input',
  'junk-after-root',
  'no-base',
  'unwritable-term',
];

function hintFor(
  error: RdfXmlError,
  opening: Opening | undefined,
  isOneOfMany: boolean,
  { command, reading }: Request,
): string | undefined {
  const { code } = error;
  if ((command !== 'convert' && command !== 'validate') || code === 'limit-exceeded')
    return undefined;
  const { reader, isCompressed } = rowOf(opening?.detection.format ?? 'unknown');
  // The headers of a tar file look like text before a document.
  const isAfterText =
    opening?.mentionsRdf &&
    opening.detection.format !== 'tar' &&
    !opening.startsAsXml &&
    !opening.hasTurtleStatement;
  if (
    !reading.concatenated &&
    reader === undefined &&
    (isAfterText || code === 'junk-after-root')
  ) {
    return 'If the input is many documents joined together, give --concatenated.';
  }
  if (reading.keepGoing || command !== 'convert') return undefined;
  const isInRecord = reading.concatenated
    ? !isCompressed
    : opening?.detection.rule === 'rdf-root' && byPosition(error, opening.rootEnd!) > 0;
  if (isInRecord && !NOT_OF_A_RECORD.includes(code)) {
    return 'To leave out bad records and read on, give --keep-going.';
  }
  return isOneOfMany ? 'To go on with the next input, give --keep-going.' : undefined;
}

export function withHint(...circumstances: Parameters<typeof hintFor>): Problem {
  const [{ problem }] = circumstances;
  const hint = hintFor(...circumstances);
  if (hint === undefined || /--keep-going|--concatenated/.test(problem.message)) return problem;
  return { ...problem, message: `${problem.message} ${hint}` };
}
