// Warnings and errors: their public types, how messages are made safe, and how they are reported.
import { type FatalCode, PROBLEMS, type ProblemCode } from './problem-table';
import { detach } from './strings';

/** How much is tolerated. A valid document gives the same graph in every mode. */
export type Mode = 'strict' | 'standard' | 'lenient';

/** A place in the input. Both count from 1, and columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

/** A warning or an error, with its cause and place. */
export interface Problem extends Position {
  severity: 'warning' | 'error';
  code: ProblemCode;
  /** One line of bounded length, free of control characters. */
  message: string;
}

/** The one error that bad input causes. */
export class RdfXmlError extends Error implements Position {
  override readonly name: string = 'RdfXmlError';
  readonly code: ProblemCode;
  readonly line: number;
  readonly column: number;
  /** The same facts in the shape of a warning; its message does not repeat the position. */
  readonly problem: Problem;

  constructor(
    problem: Problem,
    message = `Line ${problem.line}, column ${problem.column}: ${problem.message}`,
  ) {
    super(message);
    this.code = problem.code;
    this.line = problem.line;
    this.column = problem.column;
    this.problem = problem;
  }
}

export const START: Position = { line: 1, column: 1 };

export const EMBEDDED_HINT = 'To read rdf:RDF inside other XML, use the embedded option.';

const MODES: readonly Mode[] = ['strict', 'standard', 'lenient'];
const LONGEST_QUOTE = 80;
const LONGEST_MESSAGE = 400;
/** Controls, lone surrogates, line separators and marks that reorder what a terminal shows. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** Escapes what could take over a terminal, or hide a part of a message. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${hex(char.charCodeAt(0))}`);
}

export function hex(code: number): string {
  return code.toString(16).toUpperCase().padStart(4, '0');
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Input as a message shows it. */
export function quote(text: string): string {
  return `"${shorten(printable(text.slice(0, LONGEST_QUOTE + 1)), LONGEST_QUOTE)}"`;
}

/** The message is cut to a bounded length and made printable. */
export function problemAt(
  { line, column }: Position,
  severity: Problem['severity'],
  code: ProblemCode,
  message: string,
): Problem {
  return {
    severity,
    code,
    message: detach(printable(shorten(message, LONGEST_MESSAGE))),
    line,
    column,
  };
}

export function byPosition(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

export function errorAt(position: Position, code: ProblemCode, message: string): RdfXmlError {
  return new RdfXmlError(problemAt(position, 'error', code, message));
}

export interface ReporterOptions {
  mode?: Mode | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
}

/** Turns a problem into a warning or an error, as the table and the mode say. */
export class Reporter {
  readonly mode: Mode;
  /** Set while the grammar replays an event that it held back, so that problems get the event's place. */
  pinned: Position | undefined;
  /** Set while the lane tries a record. Even a warning is then thrown, and nobody hears of it. */
  throwsAll = false;

  constructor(
    private readonly options: ReporterOptions,
    /** Errors that have a repair go to `onWarning` too, and reading goes on. */
    readonly validating = false,
    private readonly locate: () => Position = () => START,
  ) {
    this.mode = options.mode ?? 'standard';
    if (!MODES.includes(this.mode)) {
      throw new TypeError(`The mode must be one of ${MODES.join(', ')}.`);
    }
  }

  /** Where the token being handled starts. */
  readonly position = (): Position => this.pinned ?? this.locate();

  /** Whether `report` returns from a repairable problem. */
  get repairs(): boolean {
    return this.mode === 'lenient' || this.validating;
  }

  fail(code: FatalCode, message: string, at: Position = this.position()): never {
    throw errorAt(at, code, message);
  }

  /** Returns only if the caller is to apply the repair that the table promises. */
  report(code: ProblemCode, message: string, at: Position = this.position()): void {
    const entry = PROBLEMS[code];
    if ('repair' in entry) return this.repair(code, message, entry.repair, at);
    if (entry.kind === 'fatal') throw errorAt(at, code, message);
    const isError = entry.kind === 'model' && this.validating;
    this.pass(problemAt(at, isError ? 'error' : 'warning', code, message));
  }

  /**
   * Reports a case that has a repair of its own, such as the one case of a fatal problem whose
   * intent is plain. Returns only if the caller is to apply that repair.
   */
  repair(code: ProblemCode, message: string, repair: string, at: Position = this.position()): void {
    const isHarmless = PROBLEMS[code].kind === 'harmless';
    if (this.mode === 'lenient' || (this.mode === 'standard' && isHarmless)) {
      return this.pass(problemAt(at, 'warning', code, `${message} Repaired: ${repair}.`));
    }
    const remedy = isHarmless ? 'Outside strict mode' : 'In lenient mode';
    const problem = problemAt(at, 'error', code, `${message} ${remedy} ${repair}.`);
    if (!this.validating) throw new RdfXmlError(problem);
    this.pass(problem);
  }

  private pass(problem: Problem): void {
    if (this.throwsAll) throw new RdfXmlError(problem);
    this.options.onWarning?.(problem);
  }
}
