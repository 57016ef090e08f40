// Reads the documents of one input, one after another, and accounts for the gaps between them.
//
//   http://example.org/1                 a gap of plain text, which is passed over
//   <rdf:RDF ...> ... </rdf:RDF>         a document
//   <html>Try again later.</html>        a gap with markup, which is damage
//   <rdf:RDF ...> ... </rdf:RDF>         a document
//
// The rest of a document that has failed is a gap too. So is whatever follows the root where only
// one document is wanted.
import { type Input, piecesOf } from '../common/bytes';
import { type LimitOptions, limitsFrom } from '../common/limits';
import { RDF } from '../common/namespaces';
import {
  errorAt,
  type Position,
  type Problem,
  RdfXmlError,
  type ReporterOptions,
  START,
} from '../common/problems';
import { type DocumentContext, STOP, XmlDocument, type XmlSetup } from './document';
import { linesLeftOut, PlainReader, skipWarning } from './document-reader';
import type { Tag } from './events';
import {
  type DocumentStart,
  findBoundary,
  findDamage,
  isPadding,
  type Joins,
  type Sought,
} from './join/boundaries';
import { Decoding } from './join/decoding';
import { ResumingReader } from './resume/resuming-reader';
import { UnclosedElements } from './resume/search';
import type { EncodingOptions } from './text/encoding';
import { type Point, pointAfter } from './text/locator';

export interface XmlOptions extends EncodingOptions, ReporterOptions {
  limits?: LimitOptions | undefined;
  keepGoing?: boolean | undefined;
}

interface InDocument {
  readonly kind: 'inDocument';
  readonly reader: PlainReader | ResumingReader;
}

interface InGap {
  readonly kind: 'inGap';
  readonly sought: Sought;
  /** Why the gap is a loss. Undefined as long as it is only plain text. */
  cause: Problem | undefined;
  /** How far the search for the next document has come. */
  point: Point;
  /** Where the text that it has passed starts and ends, without the white space around it. */
  first: Position | undefined;
  last: Position;
}

type SequenceState = InDocument | InGap | { readonly kind: 'over' };

const OVER: SequenceState = { kind: 'over' };
const MIXED_WIDTHS =
  'Documents in UTF-16 cannot be joined with those in other encodings. Read each kind apart.';

/** Strings or bytes in, namespace-resolved events out. Each document gets a handler of its own. */
export class XmlReader {
  private readonly context: DocumentContext;
  private state: SequenceState;
  private documents = 0;
  private readonly input: Decoding;
  private readonly unclosed = new UnclosedElements();
  private joins: Joins | undefined;
  /** Whether reading goes on after damage. */
  private readonly skips: boolean;

  constructor(
    private readonly options: XmlOptions,
    setup: XmlSetup,
    createHandler: DocumentContext['createHandler'],
  ) {
    // Joined documents share one allowance. Their offsets count from the start of the whole input,
    // so `earlierInput` need not grow from one to the next.
    const { validating = false, joins, expansion = { added: 0, earlierInput: 0 } } = setup;
    this.context = {
      options,
      limits: limitsFrom(options.limits),
      setup: { ...setup, expansion },
      createHandler,
      invalidBytesMessage: () => this.input.source.invalidBytesMessage(),
    };
    const { line, column } = setup.origin ?? START;
    const origin = { line, column, offset: 0 };
    this.joins = joins;
    this.skips = options.keepGoing || validating;
    this.input = new Decoding(options, joins, () => this.work());
    this.state = joins === 'anyRoot' ? gapAt(origin, joins) : this.open(origin);
  }

  write(input: Input): void {
    for (const piece of piecesOf(input)) if (this.state !== OVER) this.input.write(piece);
  }

  end(): void {
    if (this.state !== OVER) this.input.end();
  }

  /** Each step returns the next state, or the same one if it needs more input. */
  private work(): void {
    for (let before; before !== this.state; ) {
      const state = (before = this.state);
      // If the step throws, the reading stays over.
      this.state = OVER;
      if (state.kind === 'inDocument') this.state = this.readDocument(state);
      else if (state.kind === 'inGap') this.state = this.readGap(state);
    }
  }

  private open(origin: Point): InDocument {
    this.documents++;
    const { kept } = this.input;
    let { context } = this;
    if (this.isUnasked) {
      const { joins } = this;
      const onRoot = joins === 'rdfRoot' ? stopUnlessRdf : undefined;
      context = { ...context, setup: { ...context.setup, joins, onRoot } };
    }
    kept.cursor = origin.offset;
    const reader = this.skips
      ? new ResumingReader(context, origin, kept, this.unclosed)
      : new PlainReader(new XmlDocument(context, origin), kept);
    return { kind: 'inDocument', reader };
  }

  /** Whether this is a further document that nobody asked for. Its errors are only warnings. */
  private get isUnasked(): boolean {
    return this.documents > 1 && this.joins !== 'anyRoot';
  }

  /** Whether a document is sought even after a damaged one. An XMP packet ends at its damage. */
  private get isJoined(): boolean {
    return this.context.setup.joins !== undefined;
  }

  private readDocument(state: InDocument): SequenceState {
    const { kept } = this.input;
    const { document } = state.reader;
    const result = state.reader.read();
    const joins = (this.joins = document.joins);
    switch (result.kind) {
      case 'caughtUp':
        return kept.hasEnded ? OVER : state;
      case 'stopped':
        if (joins === undefined) return OVER;
        return gapAt(this.restOf(document), document.tokenizer.afterRoot ? joins : 'afterProlog');
      case 'cutOff': {
        if (this.isJoined) return gapAt(result.at, joins!);
        if (result.at.offset === kept.end) return OVER;
        const { problem } = errorAt(result.at, 'junk-after-root', 'Another document starts here.');
        return gapAt(result.at, 'nothing', problem);
      }
      case 'failed':
        return this.afterFailure(document, result.error);
    }
  }

  /** Leaves out the rest of the document, or throws its error. */
  private afterFailure(document: XmlDocument, error: RdfXmlError): InGap {
    const { joins } = this;
    // Unless documents are joined, only what follows the root can be left out.
    const mayGoOn =
      joins === 'anyRoot' ? this.skips : this.options.keepGoing && document.tokenizer.afterRoot;
    if (!mayGoOn && !this.isUnasked) throw error;
    const sought = !this.isJoined ? 'nothing' : document.hasRoot ? 'afterRoot' : 'afterProlog';
    return gapAt(this.restOf(document), sought, error.problem);
  }

  /** Where the gap after a document starts. Never at its own start, which would be found again. */
  private restOf({ tokenizer, origin }: XmlDocument): Point {
    const start = tokenizer.start();
    if (start.offset < this.input.kept.start) return tokenizer.unread();
    return start.offset === origin.offset ? pointAfter(start, '<') : start;
  }

  private readGap(gap: InGap): SequenceState {
    const { kept } = this.input;
    const text = kept.from(gap.point.offset);
    const boundary = findBoundary(text, gap.sought, kept.hasEnded);
    if (gap.sought === 'xmpRoot' && !isPadding(text.slice(0, boundary.index)))
      return { ...gap, sought: 'nothing' };
    const isChecked = gap.sought === 'anyRoot' && gap.cause === undefined;
    const damage = isChecked && findDamage(text, boundary, kept.hasEnded);
    if (damage) {
      const at = pointAfter(gap.point, text.slice(0, damage.index));
      const message = `This ${damage.what} is outside any document, where only plain text may stand.`;
      gap.cause = errorAt(at, 'malformed-xml', message).problem;
    }
    pass(gap, text.slice(0, boundary.index));
    kept.forget(gap.point.offset);
    switch (boundary.kind) {
      case 'start':
        this.reportLoss(gap);
        return this.openNext(gap.point, boundary);
      case 'end':
        if (gap.sought === 'anyRoot') {
          const message = 'A document ends here, but it has no start.';
          gap.cause = errorAt(gap.last, 'malformed-xml', message).problem;
        }
        this.reportLoss(gap);
        return gapAt(gap.point, this.joins!);
      case 'unreadable': {
        const error = errorAt(gap.last, 'unknown-encoding', MIXED_WIDTHS);
        if (!this.skips) throw error;
        return { ...gap, sought: 'afterUnreadable', cause: error.problem };
      }
      case 'none':
        if (!kept.hasEnded) return gap;
        this.reportLoss(gap);
        if (this.documents > 0) return OVER;
        throw errorAt(gap.point, 'empty-input', 'The input holds no XML document.');
    }
  }

  private openNext(origin: Point, start: DocumentStart): SequenceState {
    const state = this.open(origin);
    try {
      // The offsets of the unclosed elements have counted the characters of the other encoding.
      if (this.input.chooseEncoding(origin.offset, start)) this.unclosed.clear();
      return state;
    } catch (error) {
      if (!(error instanceof RdfXmlError)) throw error;
      const placed = errorAt(origin, error.code, error.problem.message);
      return this.afterFailure(state.reader.document, placed);
    }
  }

  /** Throws or warns if a gap that has ended was more than plain text. */
  private reportLoss({ cause, last, first = last }: InGap): void {
    if (cause === undefined) return;
    if (!this.skips && !this.isUnasked) throw new RdfXmlError(cause);
    const { setup, options } = this.context;
    const warning = skipWarning(cause, linesLeftOut(first, last));
    if (setup.validating && !this.isUnasked) options.onWarning?.(cause);
    else if (this.options.keepGoing) options.onWarning?.(warning);
    else options.onWarning?.({ ...warning, code: 'junk-after-root' });
  }
}

function gapAt(point: Point, sought: Sought, cause?: Problem): InGap {
  return { kind: 'inGap', sought, cause, point, first: cause, last: point };
}

/** Moves the search past `text`. */
function pass(gap: InGap, text: string): void {
  const { point } = gap;
  const content = text.trimEnd();
  gap.point = pointAfter(point, text);
  if (content === '') return;
  gap.first ??= pointAfter(point, text.slice(0, text.search(/\S/)));
  gap.last = pointAfter(point, content);
}

function stopUnlessRdf({ declarations }: Tag): void {
  if (!declarations.some(({ namespace }) => namespace === RDF)) throw STOP;
}
