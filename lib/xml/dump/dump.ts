// Input that does not end at its first fault or its first root: broken records are skipped, and
// joined documents are read one after another.
import type { Input } from '../../common/bytes';
import { RDF } from '../../common/namespaces';
import type { ProblemCode } from '../../common/problem-table';
import { errorAt, type Position, type Problem, RdfXmlError } from '../../common/problems';
import { type DocumentContext, STOP, XmlDocument } from '../document';
import type { Tag } from '../events';
import type { Point } from '../scan/window';
import type { EncodingOptions } from '../text/encoding';
import { Decoding } from './decoding';
import { findJoint, type Sign, type Start } from './joints';
import { RecordDocument } from './records';
import { pointAfter, Skip, skipWarning, type Unclosed } from './skip';

export interface DumpOptions extends EncodingOptions {
  keepGoing?: boolean | undefined;
}

/** The document has been given the text up to `offset`. */
interface Reading {
  readonly kind: 'reading';
  offset: number;
}

/** The end of a broken record is sought. `otherwise`: how to go on if the record is only long. */
interface Skipping {
  readonly kind: 'skipping';
  readonly skip: Skip;
  readonly otherwise?: Reading | undefined;
}

/** The next document is sought. `cause` is the error for which the text up to there is lost. */
interface Seeking {
  readonly kind: 'seeking';
  readonly sign: Sign;
  readonly cause: Problem | undefined;
  /** How far the search has come. */
  point: Point;
  /** Where the text that it has passed starts and ends, without the white space around it. */
  first: Position | undefined;
  last: Position;
}

type State = Reading | Skipping | Seeking | { readonly kind: 'over' };

const OVER: State = { kind: 'over' };
/**
 * A token that never ends shows only at the end of the input, and all after it is then read again.
 * After this many such tokens the rest is left out, or the time would be quadratic.
 */
const MOST_CUT_OFFS = 16;
/** Errors that no skip can mend. */
const FINAL_CODES: ProblemCode[] = ['limit-exceeded', 'unwritable-term'];
const MIXED_WIDTHS =
  'Documents in UTF-16 cannot be joined with those in other encodings. Read each kind apart.';

function seeking(point: Point, sign: Sign, cause?: Problem): Seeking {
  return { kind: 'seeking', sign, cause, point, first: cause, last: point };
}

/** Moves the search past `text`. */
function pass(state: Seeking, text: string): void {
  const { point } = state;
  const content = text.trimEnd();
  state.point = pointAfter(point, text);
  if (content === '') return;
  state.first ??= pointAfter(point, text.slice(0, text.search(/\S/)));
  state.last = pointAfter(point, content);
}

export class Dump {
  private document: XmlDocument | undefined;
  /** The same document, if its broken records are skipped. */
  private records: RecordDocument | undefined;
  private documents = 0;
  private state: State;
  private readonly input: Decoding;
  private cutOffs = 0;
  private readonly unclosed: Unclosed = new Map();
  private readonly validating: boolean;
  private readonly skips: boolean;
  /** What starts a further document. */
  private readonly sign: Sign;

  constructor(
    private readonly options: DumpOptions,
    private readonly context: Omit<DocumentContext, 'invalidBytesMessage'>,
    origin: Point,
  ) {
    const { validating = false, joins } = context.setup;
    this.validating = validating;
    this.skips = options.keepGoing || validating;
    this.sign = joins ?? 'nothing';
    this.input = new Decoding(options, this.sign, () => this.work());
    this.state = joins === 'anyRoot' ? seeking(origin, joins) : this.open(origin);
  }

  write(piece: Input): void {
    if (this.state !== OVER) this.input.write(piece);
  }

  end(): void {
    if (this.state !== OVER) this.input.end();
  }

  private work(): void {
    for (let before; before !== this.state; ) {
      const state = (before = this.state);
      // If the step throws, the reading stays over.
      this.state = OVER;
      if (state.kind === 'reading') this.state = this.read(state);
      else if (state.kind === 'skipping') this.state = this.skip(state);
      else if (state.kind === 'seeking') this.state = this.seek(state);
    }
  }

  private open(origin: Point): Reading {
    this.documents++;
    const { setup } = this.context;
    const context: DocumentContext = {
      ...this.context,
      setup: this.isUnasked ? { ...setup, onRoot: stopUnlessRdf } : setup,
      invalidBytesMessage: () => this.input.invalidBytesMessage(),
    };
    this.records = this.skips ? new RecordDocument(context, origin, this.unclosed) : undefined;
    this.document = this.records ?? new XmlDocument(context, origin);
    return { kind: 'reading', offset: origin.offset };
  }

  /** Whether this is a further document that lenient mode has found. Its errors are only warnings. */
  private get isUnasked(): boolean {
    return this.documents > 1 && this.sign === 'rdfRoot';
  }

  private read(state: Reading): State {
    const { input, records } = this;
    const { tape, hasEnded } = input;
    const { tokenizer } = this.document!;
    try {
      while (state.offset < tape.end) {
        const { text, utf8 } = input.pieceAt(state.offset);
        state.offset += text.length;
        tokenizer.feed(text, utf8);
        if (records?.isTooLong) {
          // A validator reads such a record all the same, but cannot go on after an error in it.
          const skip = new Skip(records, records.tooLong(), this.unclosed);
          return { kind: 'skipping', skip, otherwise: this.validating ? state : undefined };
        }
      }
      if (hasEnded) tokenizer.finish();
    } catch (thrown) {
      return this.interrupted(thrown);
    }
    // A broken record is skimmed from its start, and so is broken markup outside the root.
    const mayGoBack = tokenizer.elements.length === 0 || records?.canResume;
    const kept = mayGoBack ? (records?.record?.start ?? tokenizer.start()) : tokenizer.unread();
    tape.forget(kept.offset);
    return hasEnded ? OVER : state;
  }

  /** How to go on after the document has thrown. */
  private interrupted(thrown: unknown): State {
    const { records } = this;
    const { tokenizer } = this.document!;
    if (thrown === STOP) {
      const sign = tokenizer.afterRoot ? this.sign : 'afterProlog';
      return this.sign === 'nothing' ? OVER : seeking(this.restOfDocument(), sign);
    }
    if (!(thrown instanceof RdfXmlError) || !records?.canResume) return this.giveUp(thrown);
    if (FINAL_CODES.includes(thrown.code) && !records.hasRunAway) return this.giveUp(thrown);
    const skip = new Skip(records, thrown, this.unclosed);
    if (thrown.code === 'unexpected-end' && ++this.cutOffs > MOST_CUT_OFFS) {
      this.unclosed.set(skip.start.offset, { kind: 'over', offset: this.input.tape.end });
    }
    return { kind: 'skipping', skip };
  }

  /** Where to seek the next document from. Never this one's start, which would be found again. */
  private restOfDocument(): Point {
    const { tokenizer, origin } = this.document!;
    const start = tokenizer.start();
    if (start.offset < this.input.tape.start) return tokenizer.unread();
    return start.offset === origin.offset ? pointAfter(start, '<') : start;
  }

  /** An error that no single record can be blamed for costs the rest of the document, or ends the reading. */
  private giveUp(thrown: unknown): State {
    const { records, options } = this;
    const { tokenizer, handler, hasRoot } = this.document!;
    if (records?.isDelivering) throw thrown;
    if (records?.record === undefined) handler.interrupted?.();
    else if (this.validating) records.deliver();
    if (!(thrown instanceof RdfXmlError) || FINAL_CODES.includes(thrown.code)) throw thrown;
    // Unless documents are joined, only what follows the root can be left out.
    const mayGoOn = this.sign === 'anyRoot' ? this.skips : options.keepGoing && tokenizer.afterRoot;
    if (!mayGoOn && !this.isUnasked) throw thrown;
    const sign = this.sign === 'nothing' ? this.sign : hasRoot ? 'afterRoot' : 'afterProlog';
    return seeking(this.restOfDocument(), sign, thrown.problem);
  }

  private skip(state: Skipping): State {
    const { skip, otherwise } = state;
    const { tape, hasEnded } = this.input;
    const records = this.records!;
    const next = skip.find(tape, hasEnded);
    if (next === undefined) return state;
    if (next === 'whole') {
      if (otherwise === undefined) return this.giveUp(skip.error);
      records.deliver();
      return otherwise;
    }
    const skipped = tape.from(skip.start.offset).slice(0, next.index);
    const point = pointAfter(skip.start, skipped);
    tape.forget(point.offset);
    records.resume(point);
    for (const problem of skip.problems(skipped)) this.warn(problem);
    if (next.kind === 'record') return { kind: 'reading', offset: point.offset };
    records.close();
    if (this.sign !== 'nothing') return seeking(point, 'afterRoot');
    if (point.offset === tape.end) return OVER;
    const { problem } = errorAt(point, 'junk-after-root', 'Another document starts here.');
    return seeking(point, 'nothing', problem);
  }

  private seek(state: Seeking): State {
    const { tape, hasEnded } = this.input;
    const text = tape.from(state.point.offset);
    const joint = findJoint(text, state.sign, hasEnded);
    pass(state, text.slice(0, joint.index));
    const { last, first = last } = state;
    tape.forget(state.point.offset);
    if (joint.kind === 'none' && !hasEnded) return state;
    let { cause } = state;
    if (joint.kind === 'end' && state.sign === 'anyRoot') {
      cause = errorAt(last, 'malformed-xml', 'A document ends here, but it has no start.').problem;
      if (!this.skips) throw new RdfXmlError(cause);
    }
    if (cause) this.warn(this.lossOf(cause, first, last));
    if (joint.kind === 'start') return this.openNext(state.point, joint);
    if (joint.kind === 'end') return seeking(state.point, this.sign);
    if (joint.kind === 'unreadable') {
      const { problem } = errorAt(last, 'unknown-encoding', MIXED_WIDTHS);
      if (!this.skips) throw new RdfXmlError(problem);
      return seeking(state.point, 'afterUnreadable', problem);
    }
    if (this.documents > 0) return OVER;
    throw errorAt(state.point, 'empty-input', 'The input holds no XML document.');
  }

  private openNext(origin: Point, start: Start): State {
    const state = this.open(origin);
    try {
      // The offsets that are known have counted the characters of the other encoding.
      if (this.input.chooseEncoding(origin.offset, start)) this.unclosed.clear();
      return state;
    } catch (error) {
      if (!(error instanceof RdfXmlError)) throw error;
      return this.giveUp(errorAt(origin, error.code, error.problem.message));
    }
  }

  /** What to report for the text from `first` to `last`, which `cause` has cost. */
  private lossOf(cause: Problem, first: Position, last: Position): Problem {
    if (this.validating && !this.isUnasked) return cause;
    const warning = skipWarning(cause, first, last);
    return this.options.keepGoing ? warning : { ...warning, code: 'junk-after-root' };
  }

  private warn(problem: Problem): void {
    this.context.options.onWarning?.(problem);
  }
}

function stopUnlessRdf({ declarations }: Tag): void {
  if (!declarations.some(({ namespace }) => namespace === RDF)) throw STOP;
}
