/** Wrong usage, or a file or URL that cannot be read or written: exit code 2. */
export class CommandError extends Error {}

export class UsageError extends CommandError {
  constructor(message: string) {
    super(`${message} See "rdfxml --help".`);
  }
}

/** Ends the work on one input only. */
export class UnreadableInput extends CommandError {}

/** The reader of the output has seen enough. */
export class ClosedPipe extends Error {}

/** Where Node's own words would not help. */
const REASONS = new Map([
  ['EISDIR', 'it is a directory'],
  ['ECONNREFUSED', 'the connection was refused'],
  ['ECONNRESET', 'the connection was cut off'],
  ['Z_BUF_ERROR', 'the compressed data ends too soon'],
  ['Z_DATA_ERROR', 'the compressed data is not valid'],
  ['ENOTFOUND', 'the host was not found'],
  ['ERR_INVALID_URL', 'it is not a valid URL'],
]);

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** What the system said, without its code and its repetition of the call. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return reasonOf(error.cause);
  const { message } = error;
  return REASONS.get(codeOf(error)) ?? /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message.trim();
}
