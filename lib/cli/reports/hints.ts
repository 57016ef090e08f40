// The library's messages name its options. This adds what a user of the command needs: the flags.

import { LIMIT_NAMES } from '../../common/limits';
import type { ProblemCode } from '../../common/problem-table';
import { byPosition, type Problem, type RdfXmlError } from '../../common/problems';
import type { Opening } from '../../detect/detect';
import { rowOf } from '../../detect/formats';
import { SYNTAX_NAMES } from '../../read/turtle/n3-reading';
import type { Request } from '../options/arguments';
import { type CommandName, limitFlag, OPTIONS } from '../options/usage';

/** Errors that can stand among the records, but that skipping a record does not get past. */
const NOT_OF_A_RECORD: ProblemCode[] = [
  'corrupt-file',
  'empty-input',
  'junk-after-root',
  'no-base',
  'unwritable-term',
];

/** The words in which the library names an option, and the flag of that option. */
const FLAGS = new Map([
  ['encoding option', '--encoding'],
  ['embedded option', '--embedded'],
  ['password option', '--password'],
  ['cim option', '--cim'],
  ['mergeGraphs option', '--merge-graphs'],
  ['absolute baseIRI', '--base'],
  ['In lenient mode', '--lenient'],
  ['Write TriG or N-Quads', '--to trig, --to nquads'],
  ['extract from rdfxml-kit/embedded', 'rdfxml convert'],
  ...LIMIT_NAMES.map((name): [string, string] => [`limits.${name}`, `--${limitFlag(name)}`]),
]);
/** A quotation is the user's own text, and stays as it is. */
const QUOTATION_OR_OPTION = new RegExp(['"[^"]*"', ...FLAGS.keys()].join('|'), 'g');

/** Advice for an error that a flag would get past. */
function hintFor(
  error: RdfXmlError,
  opening: Opening | undefined,
  isOneOfMany: boolean,
  { command, reading }: Request,
): string | undefined {
  const { code } = error;
  if (command === 'diff' && code === 'no-block') return 'If it is Turtle, give --from turtle.';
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
  const mayBeLines = code === 'malformed-turtle' && error.message.includes(SYNTAX_NAMES.any);
  if (mayBeLines && reading.keepGoing)
    return 'To leave out the bad lines of N-Triples or N-Quads, name the syntax with --from.';
  if (reading.keepGoing || command !== 'convert') return undefined;
  const isOfLines = [SYNTAX_NAMES.ntriples, SYNTAX_NAMES.nquads].some((name) =>
    error.message.includes(`not valid ${name}.`),
  );
  if (isOfLines) return 'To leave out bad lines and read on, give --keep-going.';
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
  return hint === undefined ? problem : { ...problem, message: `${problem.message} ${hint}` };
}

/** A flag that this command lacks is named with `convert`, which has them all. */
function usable(flag: string, command: CommandName): string {
  const isLacking = Object.entries(OPTIONS).some(
    ([name, { commands }]) => flag === `--${name}` && !commands.includes(command),
  );
  return isLacking ? `rdfxml convert ${flag}` : flag;
}

/** Adds its flag to each option that a message of the library names. */
export function withFlags(problem: Problem, command: CommandName): Problem {
  const message = problem.message.replace(QUOTATION_OR_OPTION, (words) =>
    FLAGS.has(words) ? `${words} (${usable(FLAGS.get(words)!, command)})` : words,
  );
  return { ...problem, message };
}
