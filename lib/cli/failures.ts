// The ways in which the command can fail, other than by bad RDF, and plain words for Node's errors.
/** Wrong usage, or a file or URL that cannot be read or written: exit code 2. */
export class CommandError extends Error {}

export class UsageError extends CommandError {
  constructor(message: string) {
    super(`${message} See "rdfxml --help".`);
  }
}

/** An input that cannot be opened or read. The run may go on with the next input. */
export class UnreadableInput extends CommandError {}

/** An entry of a container that is not read. The message is a clause, such as "it is a link". */
export class NotRead extends Error {
  constructor(
    reason: string,
    /**
     * Usually the entry has failed if it claims to be RDF, and is passed over in silence if not. A
     * `notable` entry is named even without a claim, and a `harmless` one never fails.
     */
    readonly kind: 'usual' | 'notable' | 'harmless' = 'usual',
  ) {
    super(reason);
  }
}

/** The program that reads the output, such as `head`, has closed the pipe. */
export class ClosedPipe extends Error {}

/** Plainer words for the errors whose message from Node would not help. */
const REASONS = new Map([
  ['EISDIR', 'it is a directory'],
  ['ECONNREFUSED', 'the connection was refused'],
  ['ECONNRESET', 'the connection was cut off'],
  ['Z_BUF_ERROR', 'the compressed data ends too soon'],
  ['ENOTFOUND', 'the host was not found'],
  ['ERR_INVALID_URL', 'it is not a valid URL'],
]);

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** The reason for an error, without the error code and the system call that Node adds to it. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return reasonOf(error.cause);
  const { message } = error;
  return REASONS.get(codeOf(error)) ?? /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message.trim();
}
