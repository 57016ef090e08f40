// Turtle, TriG, N-Triples and N-Quads, through n3's parser. The package n3 is loaded on first use.
import type * as RDF from '@rdfjs/types';
import { type Input, piecesOf } from '../../common/bytes';
import { type Limits, limitError, limitsFrom } from '../../common/limits';
import { errorAt, type Position, RdfXmlError, Reporter, START } from '../../common/problems';
import { uniqueLabelPrefix } from '../../grammar/blank-nodes';
import type { QuadSink } from '../../grammar/output';
import { isDamage, skipWarning } from '../../xml/document-reader';
import { Decoder, INVALID_BYTES, REPLACEMENT } from '../../xml/text/decoder';
import { invalidBytesMessage, outerLabel } from '../../xml/text/encoding';
import { positionAfter } from '../../xml/text/locator';
import type { ReadOptions } from '../options';
import { isLineSyntax, type TurtleSyntax } from '../router';
import { LineSplitter } from './lines';
import { N3Reading, type StatementHandler, SYNTAX_NAMES, type TokenListener } from './n3-reading';
import { TurtleTerms } from './terms';

export interface TurtleSetup {
  sink: QuadSink;
  labelPrefix?: string | undefined;
  /** Errors that reading can get past go to `onWarning`, and terms get their places. */
  validating?: boolean | undefined;
  onToken?: TokenListener | undefined;
}

const LONE_SURROGATE = /\p{Cs}/u;

/** One document in, quads out. */
export class TurtleReader implements StatementHandler {
  readonly onToken: TokenListener | undefined;
  private readonly limits: Limits;
  private readonly reporter: Reporter;
  private readonly terms: TurtleTerms;
  private readonly sink: QuadSink;
  private readonly skipsLines: boolean;
  private n3: N3Reading;
  private decoder: Decoder | undefined;
  private isAtStart = true;
  /** Where the text starts that comes next. */
  private position: Position = START;
  /** Set if the text is read line by line. */
  private readonly splitter: LineSplitter | undefined;
  /** The quads of a line or a statement that may still be skipped. */
  private held: RDF.Quad[] | undefined;
  /** The length of their objects, which stands for that of the statement. */
  private heldLength = 0;
  private subject: RDF.Term | undefined;
  private hasStatementEnded = false;
  private hasLooseLines = false;

  constructor(
    private readonly syntax: TurtleSyntax,
    private readonly options: ReadOptions,
    { sink, labelPrefix = uniqueLabelPrefix(), validating = false, onToken }: TurtleSetup,
  ) {
    this.sink = sink;
    this.onToken = onToken;
    this.limits = limitsFrom(options.limits);
    this.reporter = new Reporter(options, validating, () => this.n3.position());
    this.terms = new TurtleTerms(options, this.reporter, labelPrefix);
    this.skipsLines = isLineSyntax(syntax) && (validating || !!options.keepGoing);
    if (this.skipsLines || this.terms.notesFaults) this.held = [];
    this.n3 = this.newReading(0);
    if (this.skipsLines || this.n3.substitutes) this.splitter = new LineSplitter();
  }

  /** A string has to be the whole document. */
  write(input: Input): void {
    if (typeof input === 'string') return this.decoded(input);
    // These syntaxes are always UTF-8, so the charset of a header does not count.
    const { encoding } = this.options;
    const decoder = (this.decoder ??= new Decoder(outerLabel(input, { encoding }) ?? 'utf-8'));
    for (const piece of piecesOf(input)) this.decoded(decoder.write(piece as Uint8Array));
  }

  end(): void {
    this.decoded(this.decoder?.end() ?? '');
    for (const line of this.splitter?.rest() ?? []) this.line(line);
    this.running(() => this.n3.end());
  }

  prefix(name: string, namespace: RDF.NamedNode): void {
    this.sink.prefix?.(name, namespace);
  }

  quad(quad: RDF.Quad): void {
    if (this.held === undefined) return this.deliver(quad);
    this.held.push(quad);
    this.heldLength += quad.object.value.length + 1;
    if (!this.skipsLines) this.checkLength(this.heldLength, this.n3.position());
  }

  endOfStatement(): void {
    if (this.held && !this.skipsLines) this.release(`The statement from line ${this.n3.firstLine}`);
    this.hasStatementEnded = true;
  }

  looseLines(): void {
    if (this.hasLooseLines) return;
    const message = `In ${SYNTAX_NAMES[this.syntax]}, each statement must have one line to itself.`;
    this.reporter.report('loose-lines', message);
    this.hasLooseLines = !this.reporter.validating;
  }

  private newReading(linesBefore: number): N3Reading {
    return new N3Reading(this.syntax, this.options, this.limits, this.terms, this, linesBefore);
  }

  private decoded(piece: string): void {
    const text = this.isAtStart ? piece.replace(/^\uFEFF/, '') : piece;
    this.isAtStart &&= piece === '';
    const { splitter } = this;
    if (splitter === undefined) {
      this.running(() => this.feed(text));
      this.position = positionAfter(this.position, text);
    } else {
      for (const line of splitter.linesOf(text)) this.line(line);
      this.checkLength(splitter.partial.length, this.position);
    }
  }

  private line(text: string): void {
    const { line } = this.position;
    this.checkLength(text.length, this.position);
    const shown = this.n3.substitutes?.shown(text) ?? text;
    if (this.skipsLines) this.lineOnItsOwn(shown, line);
    else this.running(() => this.feed(shown));
    this.position = { line: line + 1, column: 1 };
  }

  /** A statement has to end on its line. Otherwise a line that is cut off would take in the next. */
  private lineOnItsOwn(text: string, line: number): void {
    try {
      this.feed(text);
      if (!this.n3.isBetweenStatements) {
        const message = `This is not valid ${SYNTAX_NAMES[this.syntax]}. The line ends before its statement does.`;
        throw errorAt({ line, column: text.trimEnd().length + 1 }, 'malformed-turtle', message);
      }
      // n3 would wait for the end of a long string, though these syntaxes have none.
      if (text.includes('"""')) {
        this.n3.end();
        this.n3 = this.newReading(line);
      }
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.terms.fault = error.problem;
      this.n3 = this.newReading(line);
    }
    this.release(`Line ${line}`);
  }

  /** After an error, what has been read before it is still passed on. */
  private running(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (isDamage(error)) this.endOfStatement();
      throw error;
    }
  }

  /** `text` starts at `position`. */
  private feed(text: string): void {
    const isWellFormed = this.decoder ? !text.includes(INVALID_BYTES) : !LONE_SURROGATE.test(text);
    if (isWellFormed) return this.n3.feed(text, this.position);
    const message = this.decoder
      ? invalidBytesMessage(this.decoder.encoding)
      : 'This is half of a surrogate pair, which is no character.';
    let at = this.position;
    for (const [index, part] of text.split(LONE_SURROGATE).entries()) {
      if (index > 0) this.reporter.report('invalid-bytes', message, at);
      const repaired = index > 0 ? REPLACEMENT + part : part;
      this.n3.feed(repaired, at);
      at = positionAfter(at, repaired);
    }
  }

  private checkLength(length: number, at: Position): void {
    if (length > this.limits.recordLength) throw limitError(this.limits, 'recordLength', at);
  }

  /** Passes on the quads that are held, or else says that `what` is left out for its fault. */
  private release(what: string): void {
    const { held = [], terms } = this;
    const { fault } = terms;
    this.held = [];
    this.heldLength = 0;
    terms.fault = undefined;
    if (fault === undefined) for (const quad of held) this.deliver(quad);
    else if (this.reporter.validating) this.options.onWarning?.(fault);
    else this.options.onWarning?.(skipWarning(fault, `${what} is left out`));
  }

  private deliver(quad: RDF.Quad): void {
    // A run of statements about one subject counts as one record, so that the triples of N-Triples,
    // which are a statement each, are grouped too.
    if (this.hasStatementEnded && !quad.subject.equals(this.subject)) this.sink.endOfRecord?.();
    this.hasStatementEnded = false;
    this.subject = quad.subject;
    try {
      this.sink.quad?.(quad);
    } catch (error) {
      if (!(error instanceof RdfXmlError)) throw error;
      throw new RdfXmlError({ ...error.problem, ...this.n3.position() });
    }
    this.options.onQuad?.(quad, this.n3.position());
  }
}
