// Turtle, TriG, N-Triples and N-Quads, through n3's parser. The package n3 is loaded on first use.
import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import type { ParserOptions } from 'n3';
import { DataFactory } from 'rdf-data-factory';
import { type Limits, limitError, limitsFrom } from '../common/limits';
import { errorAt, type Position, quote, RdfXmlError, Reporter, START } from '../common/problems';
import { BlankNodes } from '../grammar/blank-nodes';
import { isAbsolute } from '../grammar/iri';
import type { QuadSink } from '../grammar/output';
import { Decoder, INVALID_BYTES, REPLACEMENT } from '../xml/text/decoder';
import { invalidBytesMessage, outerLabel } from '../xml/text/encoding';
import { positionAfter } from '../xml/text/locator';
import type { ReadOptions } from './options';
import type { TurtleSyntax } from './router';

const NAMES: Record<TurtleSyntax, string> = {
  turtle: 'Turtle',
  ntriples: 'N-Triples',
  nquads: 'N-Quads',
  trig: 'TriG',
  any: 'Turtle, TriG or N-Quads',
};

/** Without the flag `u`, this would also match the second half of a valid surrogate pair. */
const EACH_INVALID = new RegExp(INVALID_BYTES, 'u');

/** A token of n3's lexer. `start` and `end` are columns, which count from 0. */
interface N3Token {
  type: string;
  line: number;
  start: number;
  end: number;
  endLine?: number;
}

type SyntaxFault = Error & { context?: { token?: N3Token; line: number } };

/** Bytes of one document in, quads out. Blank nodes are labelled as the grammar labels them. */
export class TurtleReader {
  private readonly limits: Limits;
  private readonly reporter: Reporter;
  /** n3 reads from a stream. These are its `data` and `end` listeners, which we call directly. */
  private readonly listeners: Record<string, ((text?: string) => void) | undefined> = {};
  private decoder: Decoder | undefined;
  private token: N3Token | undefined;
  /** How many characters n3 has been given since it last found a token. */
  private unread = 0;
  /** The place after all the text that n3 has been given. */
  private position: Position = START;
  private subject: RDF.Term | undefined;
  private hasStatementEnded = false;

  constructor(
    private readonly syntax: TurtleSyntax,
    private readonly options: ReadOptions,
    private readonly sink: QuadSink,
    labelPrefix: string,
  ) {
    this.limits = limitsFrom(options.limits);
    this.reporter = new Reporter(options, false, () => this.position);
    const { Parser } = require('n3') as typeof import('n3');
    const parser = new Parser({
      format: syntax === 'any' ? undefined : NAMES[syntax],
      baseIRI: options.baseIRI,
      blankNodePrefix: '',
      factory: this.factory(labelPrefix),
      maxTripleTermDepth: this.limits.depth,
    } as ParserOptions);
    const input = {
      on: (event: string, listener: () => void) => (this.listeners[event] = listener),
    };
    const callbacks = {
      onToken: (token: N3Token) => this.onToken(token),
      onPrefix: sink.prefix,
      onQuad: (fault: SyntaxFault | null, quad: RDF.Quad | null) => {
        if (fault) throw this.syntaxError(fault);
        if (quad) this.onQuad(quad);
      },
    };
    parser.parse(input as unknown as EventEmitter, callbacks);
  }

  write(bytes: Uint8Array): void {
    // These syntaxes are always UTF-8, so the charset of a header does not count.
    const { encoding } = this.options;
    this.decoder ??= new Decoder(outerLabel(bytes, { encoding }) ?? 'utf-8');
    this.decoded(this.decoder.write(bytes));
  }

  end(): void {
    this.decoded(this.decoder?.end() ?? '');
    this.listeners.end!();
  }

  private decoded(text: string): void {
    const [first, ...rest] = text.includes(INVALID_BYTES) ? text.split(EACH_INVALID) : [text];
    this.text(first!);
    for (const part of rest) {
      this.reporter.report('invalid-bytes', invalidBytesMessage(this.decoder!.encoding));
      this.text(REPLACEMENT + part);
    }
  }

  private text(text: string): void {
    this.position = positionAfter(this.position, text);
    this.unread += text.length;
    this.listeners.data!(text);
    // n3 looks at an unfinished token again only when its text has doubled, so allow twice the limit.
    if (this.unread > 2 * this.limits.valueLength) {
      throw limitError(this.limits, 'valueLength', this.afterToken());
    }
  }

  /** The factory for n3. It labels blank nodes as the grammar does, and refuses a relative IRI. */
  private factory(labelPrefix: string): RDF.DataFactory {
    const factory = new DataFactory();
    const blankNodes = new BlankNodes(this.options.dataFactory ?? new DataFactory(), labelPrefix);
    const namedNode = factory.namedNode.bind(factory);
    factory.blankNode = (label) => (label ? blankNodes.named(label) : blankNodes.generate());
    factory.namedNode = (iri) => {
      if (isAbsolute(iri)) return namedNode(iri);
      const message = `The IRI ${quote(iri)} is relative, and there is no base to resolve it against: give an absolute baseIRI.`;
      throw errorAt(this.atToken(), 'no-base', message);
    };
    return factory;
  }

  private onToken(token: N3Token): void {
    if (this.token?.type === '.') this.hasStatementEnded = true;
    this.token = token;
    this.unread = 0;
  }

  private onQuad(quad: RDF.Quad): void {
    // A run of statements about one subject counts as one record, so that the triples of N-Triples,
    // which are a statement each, are grouped too.
    if (this.hasStatementEnded && !quad.subject.equals(this.subject)) this.sink.endOfRecord?.();
    this.hasStatementEnded = false;
    this.subject = quad.subject;
    const { defaultGraph } = this.options;
    // Changing the quad is safe: our factory made it, and nothing else has seen it.
    if (defaultGraph && quad.graph.termType === 'DefaultGraph') {
      quad.graph = defaultGraph as RDF.Quad_Graph;
    }
    try {
      this.sink.quad?.(quad);
    } catch (error) {
      if (!(error instanceof RdfXmlError)) throw error;
      throw new RdfXmlError({ ...error.problem, ...this.atToken() });
    }
  }

  private atToken(): Position {
    return this.token ? { line: this.token.line, column: this.token.start + 1 } : START;
  }

  private afterToken(): Position {
    const { token } = this;
    return token ? { line: token.endLine ?? token.line, column: token.end + 1 } : START;
  }

  private syntaxError({ message, context }: SyntaxFault): RdfXmlError {
    // If n3 names no token, the bad text starts after the last good one, perhaps on a later line.
    const near = context?.token ? this.atToken() : this.afterToken();
    const at = context && context.line > near.line ? { line: context.line, column: 1 } : near;
    const cause = message.replace(/ on line \d+\.$/, '.');
    return errorAt(at, 'malformed-turtle', `This is not valid ${NAMES[this.syntax]}. ${cause}`);
  }
}
