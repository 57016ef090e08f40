import {
  byPosition,
  type Position,
  type Problem,
  printable,
  problemAt,
  type RdfXmlError,
} from '../../common/problems';
import type { Point } from '../scan/window';
import { positionAfter } from '../text/locator';
import { type OpenRecord, type RecordDocument, unclosed } from './records';
import { type Resumption, type Skim, skim } from './skim';
import type { Tape } from './tape';

/** How far beyond an element the skim looks for its end tag, before it takes it for unclosed. */
const LOOKAHEAD = 2 ** 20;
/** Up to this length, the text is skimmed again with each piece of the input. */
const SHORT = 1024;
const LONGEST_IDENTIFIER = 160;
const IDENTIFIER = /^<[^<>]*?[\s:](about|ID)\s*=\s*["']([^"'<>\s\0]*)/;

/** By the offset of an element that has no end tag, where to go on after it. */
export type Unclosed = Map<number, { kind: Resumption['kind']; offset: number }>;

export function pointAfter(point: Point, text: string): Point {
  return { ...positionAfter(point, text), offset: point.offset + text.length };
}

/** The warning for a stretch that is left out. `what` follows the lines in its message. */
export function skipWarning(cause: Problem, first: Position, last: Position, what = ''): Problem {
  const lines =
    first.line >= last.line ? `Line ${first.line} is` : `Lines ${first.line} to ${last.line} are`;
  return warningOf(cause, `${lines} left out${what}`);
}

function warningOf(cause: Problem, loss: string): Problem {
  const message = `${loss}. The cause is ${cause.code}: ${cause.message}`;
  return problemAt(cause, 'warning', 'skipped-record', message);
}

/** The search for the end of one broken record, which may have to wait for more input. */
export class Skip {
  readonly start: Point;
  private readonly record: OpenRecord | undefined;
  /** Where the doubtful records start that are dropped with the broken one. */
  private readonly doubted: Point | undefined;
  /** How many characters the skim is shown. */
  private horizon: number;
  private triedLength = 0;

  constructor(
    private readonly document: RecordDocument,
    readonly error: RdfXmlError,
    /** What earlier skims have found. Skimming anew for each unclosed record would be quadratic. */
    private readonly known: Unclosed,
  ) {
    const { record, tokenizer } = document;
    this.record = record;
    this.doubted = document.doubted?.start;
    this.start = record?.start ?? tokenizer.start();
    this.horizon = Math.max(tokenizer.offset - this.start.offset, 0) + 2 * LOOKAHEAD;
  }

  /** Undefined until the tape holds enough. `whole` if the record has no damage but exceeds a limit. */
  find(tape: Tape, hasEnded: boolean): Resumption | 'whole' | undefined {
    const { start, known } = this;
    const foreseen = known.get(start.offset);
    if (foreseen) return { kind: foreseen.kind, index: foreseen.offset - start.offset };
    const length = tape.end - start.offset;
    // Skimming again only after the text has grown by a quarter keeps the waiting linear.
    const hasGrown = length <= SHORT || length >= Math.min(1.25 * this.triedLength, this.horizon);
    if (!hasGrown && !hasEnded) return undefined;
    this.triedLength = length;
    return this.search(tape.from(start.offset), hasEnded);
  }

  private search(text: string, hasEnded: boolean): Resumption | 'whole' | undefined {
    const { document } = this;
    for (; ; this.horizon *= 2) {
      const { horizon } = this;
      const isFull = text.length >= horizon;
      const trusted = isFull ? horizon - LOOKAHEAD : 0;
      const isAll = hasEnded && text.length <= horizon;
      const found = skim(text.slice(0, horizon), document.habits!, trusted, isAll);
      if (found?.unclosed.length) this.remember(found);
      else if (this.error.code === 'limit-exceeded' && (found || isFull)) return 'whole';
      if (found || !isFull) return found?.next;
      if (horizon <= document.limiter.limits.recordLength) continue;
      if (document.reporter.validating) return 'whole';
      throw document.tooLong(this.start);
    }
  }

  private remember(found: Skim): void {
    const { start, known } = this;
    known.clear();
    for (const [index, next] of found.unclosed) {
      known.set(start.offset + index, { kind: next.kind, offset: start.offset + next.index });
    }
  }

  /** What to report, now that `skipped` is known to be left out. */
  problems(skipped: string): Problem[] {
    const { start, record, doubted } = this;
    const next = positionAfter(start, skipped);
    const cause = this.cause(skipped, next);
    if (this.document.reporter.validating) {
      const earlier = record?.warnings.filter((each) => byPosition(each, next) < 0) ?? [];
      return [...earlier, cause];
    }
    const content = skipped.trimEnd();
    if (content === '' && doubted === undefined) {
      return [warningOf(cause, 'Any further records are lost')];
    }
    const first = doubted ?? positionAfter(start, content.slice(0, content.search(/\S/)));
    const iri = this.identifier(content)?.slice(0, LONGEST_IDENTIFIER);
    const what = iri === undefined ? '' : `, with the record "${printable(iri)}"`;
    return [skipWarning(cause, first, positionAfter(start, content), what)];
  }

  /** A fault at or beyond `next`, where reading goes on, only follows from a missing end tag. */
  private cause(skipped: string, next: Position): Problem {
    const { start, record, error } = this;
    const name = /^<([^\s<>/]+)/.exec(skipped)?.[1];
    const isBeyond =
      error.code === 'unexpected-end'
        ? this.known.has(start.offset)
        : error.code === 'limit-exceeded' || byPosition(error, next) >= 0;
    return (isBeyond && record && name ? unclosed(name, start) : error).problem;
  }

  private identifier(skipped: string): string | undefined {
    const attribute = this.record?.tag?.attributes.find(
      ({ name }) => name.local === 'about' || name.local === 'ID',
    );
    const [, local, value] = attribute
      ? ['', attribute.name.local, attribute.value]
      : (IDENTIFIER.exec(skipped.slice(0, SHORT)) ?? []);
    return local === 'ID' ? `#${value}` : value;
  }
}
