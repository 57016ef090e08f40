// What `reader.ts` and `resume/` have in common: how one document is read from the kept text, how that
// reading can end, and the warning for what is left out.
import { type Position, type Problem, problemAt, RdfXmlError } from '../common/problems';
import { STOP, type XmlDocument } from './document';
import type { KeptText } from './kept-text';
import type { Point } from './text/locator';

export type ReadingResult =
  /** All the text that has come so far is read. */
  | { readonly kind: 'caughtUp' }
  /** Something follows the root element, or the handler wants no more of the document. */
  | { readonly kind: 'stopped' }
  /** The document lacks its end, which has been reported. Whatever follows it starts `at`. */
  | { readonly kind: 'cutOff'; readonly at: Point }
  /** An error has cost the rest of the document. Further documents could still be read. */
  | { readonly kind: 'failed'; readonly error: RdfXmlError };

/** Reads a document up to its first error. */
export class PlainReader {
  constructor(
    readonly document: XmlDocument,
    private readonly kept: KeptText,
  ) {}

  /** Reads on from the cursor of the kept text. It throws what has to end the whole input. */
  read(): ReadingResult {
    const { document, kept } = this;
    const { tokenizer } = document;
    try {
      for (let piece; (piece = kept.next()); ) tokenizer.feed(piece.text, piece.utf8);
      if (kept.hasEnded) tokenizer.finish();
    } catch (thrown) {
      if (thrown !== STOP) document.events.interrupted?.();
      return resultOfThrown(thrown);
    }
    // If no further document is sought, no text is needed again.
    const isOnlyDocument = document.hasRoot && document.joins === undefined;
    kept.forget(isOnlyDocument ? kept.end : firstNeeded(document).offset);
    return { kind: 'caughtUp' };
  }
}

/** Outside the root, the current token may turn out to be where the next document starts. */
export function firstNeeded({ tokenizer }: XmlDocument): Point {
  return tokenizer.elements.length === 0 ? tokenizer.start() : tokenizer.unread();
}

/** Whether leaving out a part of the input can get past what was thrown. */
export function isDamage(thrown: unknown): thrown is RdfXmlError {
  return (
    thrown instanceof RdfXmlError &&
    thrown.code !== 'limit-exceeded' &&
    thrown.code !== 'unwritable-term'
  );
}

export function resultOfThrown(thrown: unknown): ReadingResult {
  if (thrown === STOP) return { kind: 'stopped' };
  if (isDamage(thrown)) return { kind: 'failed', error: thrown };
  throw thrown;
}

/** "Lines 3 to 6 are left out", or the same for one line. */
export function linesLeftOut(first: Position, last: Position): string {
  return first.line >= last.line
    ? `Line ${first.line} is left out`
    : `Lines ${first.line} to ${last.line} are left out`;
}

/** `loss` says what `cause` has cost. */
export function skipWarning(cause: Problem, loss: string): Problem {
  const message = `${loss}. The cause is ${cause.code}: ${cause.message}`;
  return problemAt(cause, 'warning', 'skipped-record', message);
}
