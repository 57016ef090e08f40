/** Wrong usage, or a file or URL that cannot be read or written: exit code 2. */
export class CommandError extends Error {}

export class UsageError extends CommandError {
  constructor(message: string) {
    super(`${message} See "rdfxml --help".`);
  }
}

/** The reader of the output has seen enough. */
export class ClosedPipe extends Error {}

/** What the system said, without its code and its repetition of the call. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return reasonOf(error.cause);
  return /^E[A-Z]+: ([^,]+)/.exec(error.message)?.[1] ?? error.message;
}
