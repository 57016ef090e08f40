// A shortcut past the scanner and the grammar for whole records that are plain. It reports nothing.
// At anything unusual it takes back all that it did, and the general path reads that record.
import { Grammar } from '../grammar/grammar';
import type { GrammarContext } from '../grammar/productions';
import type { Scope } from '../grammar/scope';
import type { RecordLane, XmlDocument } from '../xml/document';
import type { Offer } from '../xml/scan/tokens';
import type { Window } from '../xml/scan/window';
import { Cursor } from './cursor';
import type { Meaning } from './meanings';
import { RecordReader } from './records';
import { LONGEST_FIXED } from './start-tags';
import type { TapeMaker } from './tape';

// The lane keeps an account of the time that it has saved and wasted. The unit is the time that it
// takes to read one byte, which is also about what it saves on each byte that it takes.
/** The account starts with this, and holds no more. */
const CREDIT = 2 ** 17;
const COST_OF_DECLINING = 2 ** 9;
const COST_OF_LEARNING = 2 ** 11;
/** For each unit of debt the lane sleeps through this many characters. So it wastes about 1% at most. */
const SLEEP_PER_DEBT = 100;
/** A shorter input is read before the lane's code has been compiled well enough to pay. */
const FIRST_SLEEP = 2 ** 16;

/** The lane of one input, which may hold several documents. */
export class Lane<Term> implements RecordLane {
  private wakesAt = FIRST_SLEEP;
  private balance = CREDIT;
  private cursor: Cursor<Meaning<Term>> | undefined;
  private reader: RecordReader<Term> | undefined;

  constructor(private readonly tapeFor: TapeMaker<Term>) {}

  isAwake(offset: number): boolean {
    return offset >= this.wakesAt;
  }

  take(document: XmlDocument, window: Window, start: number): Offer {
    const grammar = document.events;
    if (!(grammar instanceof Grammar)) return 'declined';
    const scope = grammar.scopeBetweenRecords;
    // Where no value and no record can reach a limit, the lane need not measure them.
    const { valueLength, recordLength } = document.limiter.limits;
    if (!scope || window.end + LONGEST_FIXED > Math.min(valueLength, recordLength))
      return 'declined';
    const reader = this.readerFor(document, grammar.context);
    const { cursor, questions } = reader;
    cursor.enter(window, start);
    const isTaken = attempt(reader, scope);
    const length = cursor.at - start;
    const waste = cursor.rescanned + COST_OF_LEARNING * (reader.questions - questions);
    this.book((isTaken ? length : -length - COST_OF_DECLINING) - waste, window);
    if (!isTaken) return cursor.isCut ? 'cut' : 'declined';
    grammar.announce(reader.declarations);
    reader.tape.commit();
    grammar.endOfRecord();
    return cursor.at;
  }

  private readerFor(document: XmlDocument, context: GrammarContext): RecordReader<Term> {
    if (this.reader?.document === document) return this.reader;
    const tape = this.tapeFor(context);
    this.cursor ??= new Cursor((char) => tape.escapes?.(char) ?? false);
    return (this.reader = new RecordReader(document, context, this.cursor, tape));
  }

  private book(saving: number, window: Window): void {
    this.balance = Math.min(this.balance + saving, CREDIT);
    if (this.balance >= 0) return;
    this.wakesAt = window.offsetOf(window.tokenIndex) - SLEEP_PER_DEBT * this.balance;
    this.balance = 0;
  }
}

/** Reads a record to the tape, or else leaves everything as it was. */
function attempt<Term>(reader: RecordReader<Term>, scope: Scope): boolean {
  const { window } = reader.cursor;
  const { reporter, limiter } = reader.document;
  const { terms } = reader.context;
  const { extraBytes } = window;
  const { added } = limiter.expansion;
  const mark = terms.mark();
  reporter.throwsAll = true;
  try {
    reader.record(scope);
    return true;
  } catch {
    // Whatever was thrown, the general path will meet it again, and report it at its place.
    window.extraBytes = extraBytes;
    limiter.expansion.added = added;
    terms.rewind(mark);
    return false;
  } finally {
    reporter.throwsAll = false;
    terms.endRecord();
  }
}
