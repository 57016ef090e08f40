// One run of n3's parser. This follows its tokens, to know the places of terms and to get right what
// n3 gets wrong: relative IRIs, the graph of some statements, and the wording of errors.
import type { EventEmitter } from 'node:events';
import type * as RDF from '@rdfjs/types';
import type { ParserOptions } from 'n3';
import { type Limits, limitError } from '../../common/limits';
import { errorAt, type Position, type RdfXmlError, START } from '../../common/problems';
import { isAbsolute } from '../../grammar/iri';
import type { ReadOptions } from '../options';
import { isLineSyntax, type TurtleSyntax } from '../router';
import { Substitutes } from './substitutes';
import type { TurtleTerms } from './terms';

export const SYNTAX_NAMES: Record<TurtleSyntax, string> = {
  turtle: 'Turtle',
  ntriples: 'N-Triples',
  nquads: 'N-Quads',
  trig: 'TriG',
  any: 'Turtle, TriG or N-Quads',
};

/** A token of n3's lexer. `start` and `end` are columns, which count from 0. */
export interface Token {
  type: string;
  value: string;
  prefix?: string;
  line: number;
  start: number;
  end: number;
  endLine?: number;
}

type SyntaxFault = Error & { context?: { token?: Token; line: number } };

/** Hears of each token and comment, before n3's parser does. */
export type TokenListener = (token: Token, isBetweenStatements: boolean) => void;

export interface StatementHandler {
  readonly onToken: TokenListener | undefined;
  prefix(name: string, namespace: RDF.NamedNode): void;
  quad(quad: RDF.Quad): void;
  /** Called before the first token after a statement, and so also at the end of the input. */
  endOfStatement(): void;
  /** In N-Triples or N-Quads, the statement that is ending does not have one line to itself. */
  looseLines(): void;
}

const BASE_KEYWORDS = ['@base', 'BASE'];
const REWORDINGS: [RegExp, string][] = [
  [/^Expected punctuation to follow .*/s, 'Punctuation, such as ".", is missing before this.'],
  [/^Expected entity but got (\S+) on .*/s, 'A term is missing before "$1".'],
  [/^Unexpected "" .*/s, 'An invisible character, such as a byte order mark, cannot stand here.'],
  [
    /^Unexpected "(<[^<].*)" on .*/s,
    'The IRI at "$1" has no end, or holds a character such as a space. In lenient mode that is percent-encoded.',
  ],
  [/^Undefined prefix (".*").*/s, 'The prefix $1 is not declared.'],
  [/^Invalid IRI.*/s, 'This is not an absolute IRI, nor a relative one that can stand here.'],
  [/"?\beof\b"?/, 'the end of the input'],
  [/ on line \d+\.$/, '.'],
];

export class N3Reading {
  /** Set in lenient mode. */
  readonly substitutes: Substitutes | undefined;
  /** Whether the latest token has ended a statement or a directive, or there has been none. */
  isBetweenStatements = true;
  /** Where the current statement starts. */
  firstLine = 0;
  /** n3 reads from a stream. These are its `data` and `end` listeners, which we call directly. */
  private readonly listeners: Record<string, ((text?: string) => void) | undefined> = {};
  private readonly isLines: boolean;
  private token: Token = { type: '.', value: '', line: 1, start: 0, end: 0 };
  /** What stands in the input for the latest token. */
  private written = '';
  private isDirective = false;
  private sharesLine = false;
  /** The latest token that was a literal. n3 makes the term only when it has seen what follows. */
  private literalToken = this.token;
  private language = '';
  /** The latest term of the statement, which is the name of a graph if "{" follows. */
  private latest: RDF.Quad_Graph | undefined;
  /** Set between "{" and "}". n3 loses it inside reifiers and triple terms. */
  private graph: RDF.Quad_Graph | undefined;
  /** How many characters n3 has been given since it last found a token. */
  private unread = 0;
  /** The text that it was given last. */
  private fed = '';
  private fedAt = START;

  constructor(
    private readonly syntax: TurtleSyntax,
    options: ReadOptions,
    private readonly limits: Limits,
    private readonly terms: TurtleTerms,
    private readonly handler: StatementHandler,
    /** How many lines of the input come before the text that this is given. */
    private readonly linesBefore: number,
  ) {
    this.isLines = isLineSyntax(syntax);
    if (options.mode === 'lenient') this.substitutes = new Substitutes(this.isLines);
    const { Parser } = require('n3') as typeof import('n3');
    const parser = new Parser({
      format: syntax === 'any' ? undefined : SYNTAX_NAMES[syntax],
      baseIRI: options.baseIRI,
      blankNodePrefix: '',
      factory: this.factory(),
      maxTripleTermDepth: limits.depth,
      parseUnsupportedVersions: options.parseUnsupportedVersions,
    } as ParserOptions);
    const input = {
      on: (event: string, listener: () => void) => (this.listeners[event] = listener),
    };
    const callbacks = {
      onToken: (token: Token) => this.onToken(token),
      // Given this, n3 makes tokens of comments too.
      onComment: handler.onToken && ((): void => {}),
      onPrefix: (name: string, namespace: RDF.NamedNode) => handler.prefix(name, namespace),
      onQuad: (fault: SyntaxFault | null, quad: RDF.Quad | null) => {
        if (fault) throw this.syntaxError(fault);
        if (quad) handler.quad(terms.inGraph(quad, this.graph));
      },
    };
    parser.parse(input as unknown as EventEmitter, callbacks);
  }

  /** `at` is where the text starts in the input. */
  feed(text: string, at: Position): void {
    this.fed = text;
    this.fedAt = at;
    this.unread += text.length;
    this.listeners.data!(text);
    // n3 looks at an unfinished token again only when its text has doubled, so allow twice the limit.
    if (this.unread > 2 * this.limits.valueLength)
      throw limitError(this.limits, 'valueLength', this.afterToken());
  }

  end(): void {
    this.listeners.end!();
  }

  /** Where the latest token starts. */
  position({ line, start }: Token = this.token): Position {
    return { line: this.linesBefore + line, column: start + 1 };
  }

  private afterToken(): Position {
    const { line, endLine = line, end } = this.token;
    return { line: this.linesBefore + endLine, column: end + 1 };
  }

  private onToken(token: Token): void {
    const previous = this.token;
    const { type, line } = token;
    this.handler.onToken?.(token, this.isBetweenStatements);
    if (type === 'comment') return;
    if (this.isBetweenStatements) this.startStatement(token);
    if (previous.type === '}') this.graph = undefined;
    this.token = token;
    this.unread = 0;
    this.written = this.substitutes?.writtenFor(type, token.value) ?? token.value;
    this.isDirective = previous.type === 'prefix' || BASE_KEYWORDS.includes(previous.type);
    if (type === 'literal') this.literalToken = token;
    else if (type === 'langcode') this.language = this.terms.language(this.written);
    else if (type === '{') this.graph = this.latest;
    else if (this.isDirective && previous.type !== 'prefix') this.terms.setBase(this.written);
    if (
      type === '.' &&
      this.isLines &&
      (this.sharesLine || this.firstLine !== this.linesBefore + line)
    )
      this.handler.looseLines();
    this.isBetweenStatements =
      type === '.' || type === '}' || this.isDirective || previous.type === 'VERSION';
  }

  private startStatement({ line }: Token): void {
    this.handler.endOfStatement();
    this.sharesLine = this.firstLine === this.linesBefore + line;
    this.firstLine = this.linesBefore + line;
    this.latest = undefined;
  }

  /** n3 calls these while it handles a token, and for a few constants before the first. */
  private factory(): Partial<RDF.DataFactory> {
    const { terms } = this;
    const { factory } = terms;
    const namedNode = (expanded: string): RDF.NamedNode => {
      const { type } = this.token;
      const isReference = type === 'IRI' || type === 'typeIRI';
      if (!isReference && type !== 'prefixed' && type !== 'type')
        return factory.namedNode(expanded);
      const needsWork = isReference && (this.written !== expanded || !isAbsolute(expanded));
      const iri = needsWork ? terms.resolved(this.written) : expanded;
      if (this.isDirective) return factory.namedNode(iri);
      return (this.latest = terms.placed(terms.namedNode(iri), this));
    };
    const literal = (
      text: string,
      suffix?: string | RDF.NamedNode | RDF.DirectionalLanguage,
    ): RDF.Literal =>
      terms.placed(terms.literal(text, suffix, this.language), this, this.literalToken);
    return {
      namedNode: namedNode as RDF.DataFactory['namedNode'],
      literal,
      blankNode: (label) => (this.latest = terms.blankNode(label)),
      defaultGraph: () => factory.defaultGraph(),
      quad: (subject, predicate, object, graph) => factory.quad(subject, predicate, object, graph),
    };
  }

  private afterSpace({ line, column }: Position): Position {
    const { fed, fedAt } = this;
    const text = fed.split(/\r\n?|\n/)[line - fedAt.line] ?? '';
    const index = column - (line === fedAt.line ? fedAt.column : 1);
    return { line, column: column + (index < 0 ? 0 : text.slice(index).search(/[^ \t]|$/)) };
  }

  private syntaxError({ message, context }: SyntaxFault): RdfXmlError {
    // If n3 names no token, the bad text starts after the last good one, perhaps on a later line.
    const near = context?.token ? this.position() : this.afterToken();
    const line = this.linesBefore + (context?.line ?? 0);
    const cause = REWORDINGS.reduce((text, [words, ours]) => text.replace(words, ours), message);
    return errorAt(
      context?.token ? near : this.afterSpace(line > near.line ? { line, column: 1 } : near),
      'malformed-turtle',
      `This is not valid ${SYNTAX_NAMES[this.syntax]}. ${cause}`,
    );
  }
}
