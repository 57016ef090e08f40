// Advice for an error that a flag of the command would get past.
import type { ProblemCode } from '../../common/problem-table';
import type { Problem, RdfXmlError } from '../../common/problems';
import type { Detection } from '../../detect/detect';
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
const RDF_ROOT = /<[\w.-]{1,40}:RDF\s[^<>]*/;
const XML_OPENING = /^\s*<(?:[?!]|[\w.:-]+[\s>])/;

/** What is known of an input that failed. */
export interface Circumstances {
  detection: Detection | undefined;
  head: Uint8Array | undefined;
  isOneOfMany: boolean;
}

/** Whether the error stands before the end of the first `<rdf:RDF ...>`, if the text has one. */
function precedesRecords({ line, column }: RdfXmlError, text: string): boolean {
  const root = RDF_ROOT.exec(text);
  if (!root) return false;
  const lines = text.slice(0, root.index + root[0].length).split(/\r\n?|\n/);
  return (line - lines.length || column - lines.at(-1)!.length) <= 0;
}

function hintFor(error: RdfXmlError, facts: Circumstances, request: Request): string | undefined {
  const { command } = request;
  const { concatenated, keepGoing } = request.reading;
  const { code } = error;
  const { detection, head, isOneOfMany } = facts;
  if ((command !== 'convert' && command !== 'validate') || code === 'limit-exceeded')
    return undefined;
  const text = new TextDecoder().decode(head);
  const isEarly = precedesRecords(error, text);
  const isAfterText = !XML_OPENING.test(text) && isEarly;
  const { reader, isCompressed } = rowOf(detection?.format ?? 'unknown');
  if (!concatenated && reader === undefined && (isAfterText || code === 'junk-after-root')) {
    return 'If the input is many documents joined together, give --concatenated.';
  }
  if (keepGoing || command !== 'convert') return undefined;
  const isInRecord = concatenated ? !isCompressed : detection?.rule === 'rdf-root' && !isEarly;
  if (isInRecord && !NOT_OF_A_RECORD.includes(code)) {
    return 'To leave out bad records and read on, give --keep-going.';
  }
  return isOneOfMany ? 'To go on with the next input, give --keep-going.' : undefined;
}

export function withHint(error: RdfXmlError, facts: Circumstances, request: Request): Problem {
  const hint = hintFor(error, facts, request);
  const { message } = error.problem;
  if (hint === undefined || /--keep-going|--concatenated/.test(message)) return error.problem;
  return { ...error.problem, message: `${message} ${hint}` };
}
