// Turtle, TriG, N-Triples and N-Quads, through n3's parser. The package n3 is loaded on first use.
import type * as RDF from '@rdfjs/types';
import { type Input, piecesOf } from '../../common/bytes';
import { type Limits, limitError, limitsFrom } from '../../common/limits';
import { errorAt, type Position, RdfXmlError, Reporter, START } from '../../common/problems';
import { uniqueLabelPrefix } from '../../grammar/blank-nodes';
import type { QuadSink } from '../../grammar/output';
import { isDamage, linesLeftOut, skipWarning } from '../../xml/document-reader';
import { Decoder, INVALID_BYTES, REPLACEMENT } from '../../xml/text/decoder';
import { invalidBytesMessage, outerLabel } from '../../xml/text/encoding';
import { positionAfter } from '../../xml/text/locator';
import type { ReadOptions } from '../options';
import type { TurtleSyntax } from '../router';
import { N3Reading, type StatementHandler, SYNTAX_NAMES } from './n3-reading';
import { TurtleTerms } from './terms';

export interface TurtleSetup {
  sink: QuadSink;
  labelPrefix?: string | undefined;
  /** Errors that reading can get past go to `onWarning`, and terms get their places. */
  validating?: boolean | undefined;
}

/** A line with its line end. */
interface Line {
  readonly number: number;
  readonly text: string;
}

const LONE_SURROGATE = /\p{Cs}/u;
/** A "\r" at the end of the text may still get its "\n". */
const LINE_END = /\r\n|\n|\r(?!$)/g;

/** One document in, quads out. */
export class TurtleReader implements StatementHandler {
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
  /** The start of a line whose end has not come yet. */
  private partial = '';
  /** If lines are skipped, those of the statement that has not ended yet. As a rule that is one. */
  private open: Line[] = [];
  /** The quads of a line or a statement that may still be skipped, and about its length. */
  private held: RDF.Quad[] | undefined;
  private heldLength = 0;
  private subject: RDF.Term | undefined;
  private hasStatementEnded = false;
  private hasLooseLines = false;

  constructor(
    private readonly syntax: TurtleSyntax,
    private readonly options: ReadOptions,
    { sink, labelPrefix = uniqueLabelPrefix(), validating = false }: TurtleSetup,
  ) {
    this.sink = sink;
    this.limits = limitsFrom(options.limits);
    this.reporter = new Reporter(options, validating, () => this.n3.position());
    this.terms = new TurtleTerms(options, this.reporter, labelPrefix);
    const isLines = syntax === 'ntriples' || syntax === 'nquads';
    this.skipsLines = isLines && (validating || !!options.keepGoing);
    if (this.skipsLines || this.terms.notesFaults) this.held = [];
    this.n3 = this.newReading(0);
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
    if (this.partial !== '')
      this.lines([{ number: this.position.line, text: `${this.partial}\n` }]);
    while (this.open.length > 0) this.lines(this.skipped(this.unended()));
    this.n3.end();
  }

  prefix(name: string, namespace: RDF.NamedNode): void {
    this.sink.prefix?.(name, namespace);
  }

  quad(quad: RDF.Quad): void {
    if (this.held) this.held.push(quad);
    else this.deliver(quad);
  }

  endOfStatement(): void {
    if (this.held && !this.skipsLines) this.release();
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
    let text = this.isAtStart ? piece.replace(/^\uFEFF/, '') : piece;
    this.isAtStart &&= piece === '';
    if (!this.skipsLines && !this.n3.substitutes) {
      this.feed(text, this.position);
      this.position = positionAfter(this.position, text);
      return;
    }
    if (this.partial.endsWith('\r'))
      [this.partial, text] = [this.partial.slice(0, -1), `\r${text}`];
    const lines: Line[] = [];
    let { line: number } = this.position;
    let start = 0;
    for (; LINE_END.test(text); start = LINE_END.lastIndex, this.partial = '')
      lines.push({ number: number++, text: this.partial + text.slice(start, LINE_END.lastIndex) });
    this.partial += text.slice(start);
    this.position = { line: number, column: 1 };
    this.lines(lines);
    this.checkLength(this.partial.length, this.position);
  }

  /** Reads the lines, and after a bad one those again that n3 had taken for its continuation. */
  private lines(lines: Line[]): void {
    const rest = lines.reverse();
    for (let line; (line = rest.pop()); ) {
      const { number, text } = line;
      if (this.skipsLines) this.open.push(line);
      try {
        this.feed(this.n3.substitutes?.shown(text) ?? text, { line: number, column: 1 });
        // n3 would wait for the end of a long string, though these syntaxes have none.
        if (this.skipsLines && text.includes('"""')) {
          this.n3.end();
          this.n3 = this.newReading(number);
        }
      } catch (error) {
        if (!this.skipsLines || !isDamage(error)) throw error;
        const isFirst = this.open.length === 1;
        for (const again of this.skipped(isFirst ? error : this.unended()).reverse())
          rest.push(again);
      }
      if (!this.skipsLines || !this.n3.isBetweenStatements) continue;
      this.open = [];
      this.release();
    }
  }

  private feed(text: string, at: Position): void {
    if (this.held) this.checkLength((this.heldLength += text.length), at);
    const isWellFormed = this.decoder ? !text.includes(INVALID_BYTES) : !LONE_SURROGATE.test(text);
    if (isWellFormed) return this.n3.feed(text);
    const message = this.decoder
      ? invalidBytesMessage(this.decoder.encoding)
      : 'This is half of a surrogate pair, which is no character.';
    for (const [index, part] of text.split(LONE_SURROGATE).entries()) {
      if (index > 0) this.reporter.report('invalid-bytes', message, at);
      const repaired = index > 0 ? REPLACEMENT + part : part;
      this.n3.feed(repaired);
      at = positionAfter(at, repaired);
    }
  }

  private checkLength(length: number, at: Position): void {
    if (length > this.limits.recordLength) throw limitError(this.limits, 'recordLength', at);
  }

  private unended(): RdfXmlError {
    const { number, text } = this.open[0]!;
    const message = `This is not valid ${SYNTAX_NAMES[this.syntax]}. The line ends before its statement does.`;
    return errorAt(
      { line: number, column: text.trimEnd().length + 1 },
      'malformed-turtle',
      message,
    );
  }

  /** Leaves out the first open line, and starts n3 again after it. Returns the other open lines. */
  private skipped({ problem }: RdfXmlError): Line[] {
    const [bad, ...others] = this.open;
    const warning = skipWarning(problem, `Line ${bad!.number} is left out`);
    this.options.onWarning?.(this.reporter.validating ? problem : warning);
    this.open = [];
    this.held = [];
    this.terms.fault = undefined;
    this.n3 = this.newReading(bad!.number);
    return others;
  }

  /** Passes on the quads that are held, unless one of their IRIs is at fault. */
  private release(): void {
    const { held, terms, n3 } = this;
    const { fault } = terms;
    this.held = [];
    this.heldLength = 0;
    terms.fault = undefined;
    if (fault === undefined) {
      for (const quad of held!) this.deliver(quad);
    } else {
      const lines = linesLeftOut({ line: n3.firstLine, column: 1 }, n3.position());
      const loss = this.skipsLines ? lines : `The statement from line ${n3.firstLine} is left out`;
      this.options.onWarning?.(skipWarning(fault, loss));
    }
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
