// Which part of the text states which triples. The library gives one position for each triple: a
// start tag, or the punctuation after an object. This widens it to the element or the phrase.
import { Lexer, type Token } from 'n3';
import type { Position } from 'rdfxml-kit';
import type { Span } from '../input';

type Locate = (position: Position) => number;
/** `start` and `end` are columns that count from 0. */
type PlacedToken = Token & { start: number; end: number };

/** This parser reads on after any fault, so a document that lenient mode repairs has its elements. */
async function elementsOf(text: string): Promise<Span[]> {
  const { Parser } = await import('htmlparser2');
  const spans: Span[] = [];
  const search = (part: string, offset: number): void => {
    const starts: number[] = [];
    const handler = {
      onopentagname: () => starts.push(offset + parser.startIndex),
      onclosetag() {
        const end = part.indexOf('>', parser.endIndex) + 1 || part.length;
        spans.push({ from: starts.pop()!, to: offset + end });
      },
      // A web page may have its RDF in a comment.
      oncomment(comment: string) {
        if (offset === 0) search(comment, parser.startIndex + '<!--'.length);
      },
    };
    const parser = new Parser(handler, { xmlMode: true, decodeEntities: false });
    parser.end(part);
  };
  search(text, 0);
  return spans;
}

/** The directives that have no final ".", and how many tokens each has. */
const DIRECTIVES: Record<string, number | undefined> = { PREFIX: 3, BASE: 2, VERSION: 2 };

/** A statement or a pair of brackets that has not ended yet. */
interface Unended {
  from: number;
  /** Where its current phrase starts. */
  phrase?: number;
}

/** Finds Turtle's statements and brackets, and their phrases: each predicate with its objects. */
class Phrases {
  readonly spans: Span[] = [];
  private readonly open: Unended[] = [];
  private directiveTokens = 0;

  token(type: string, { from, to }: Span): void {
    this.directiveTokens ||= DIRECTIVES[type] ?? 0;
    if (this.directiveTokens > 0) {
      this.directiveTokens--;
      return;
    }
    // The first token of a statement is its subject, which belongs to no one phrase.
    const innermost = this.open.at(-1);
    if (innermost) innermost.phrase ??= from;
    else this.open.push({ from });

    if (type === '[' || type === '{|') this.open.push({ from });
    else if (type === ';') this.endPhrase(to);
    else if (['.', ']', '|}', '}'].includes(type)) this.close(to);
    // What came before "{" was no subject, but the name of a graph.
    else if (type === '{') this.open.pop();
  }

  private endPhrase(to: number): void {
    const innermost = this.open.at(-1)!;
    this.spans.push({ from: innermost.phrase ?? innermost.from, to });
    innermost.phrase = undefined;
  }

  private close(to: number): void {
    const { from } = this.open.at(-1)!;
    // A statement of one plain phrase is shown whole, with its subject.
    const hasParts = (this.spans.at(-1)?.from ?? -1) > from;
    if (hasParts) this.endPhrase(to);
    this.spans.push({ from, to });
    this.open.pop();
  }
}

/** After an error of syntax there are no more phrases, and a triple's source is then its line. */
function phrasesOf(text: string, locate: Locate): Promise<Span[]> {
  const phrases = new Phrases();
  return new Promise((resolve) => {
    new Lexer({ n3: false }).tokenize(text, (error, token) => {
      if (error || token.type === 'eof') return resolve(phrases.spans);
      const { type, line, start, end } = token as PlacedToken;
      const lineStart = locate({ line, column: 1 });
      phrases.token(type, { from: lineStart + start, to: lineStart + end });
    });
  });
}

export class SourceMap {
  private constructor(
    private readonly text: string,
    /** In the order of their ends, so the first that holds a place is the smallest. */
    private readonly spans: Span[],
    /** Where each triple is stated. */
    private readonly offsets: number[],
    private readonly isTurtle: boolean,
  ) {}

  /** The lines of `text` end in "\n" alone, as the editor's do. */
  static async of(text: string, positions: Position[], isTurtle: boolean): Promise<SourceMap> {
    const starts = [text.startsWith('\uFEFF') ? 1 : 0];
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      starts.push(end + 1);
    }
    const locate: Locate = ({ line, column }) => (starts[line - 1] ?? text.length) + column - 1;
    const spans = await (isTurtle ? phrasesOf(text, locate) : elementsOf(text));
    return new SourceMap(text, spans, positions.map(locate), isTurtle);
  }

  sourceOf(triple: number): Span {
    const offset = this.offsets[triple]!;
    // No element starts where a triple comes from an entity, or from a CDATA section in a page.
    const isSource = (span: Span): boolean =>
      this.isTurtle ? this.states(span, offset) : span.from === offset;
    return this.spans.find(isSource) ?? this.lineAround(offset);
  }

  /** The numbers of the triples that the smallest element or phrase at the cursor states. */
  triplesAt(cursor: number): Set<number> {
    const around = this.spans.find(({ from, to }) => from <= cursor && cursor < to);
    const span = around ?? this.lineAround(cursor);
    const triples = new Set<number>();
    this.offsets.forEach((offset, triple) => {
      if (this.states(span, offset)) triples.add(triple);
    });
    return triples;
  }

  /** In Turtle, a triple at the very start of a span is stated by what comes before the span. */
  private states({ from, to }: Span, offset: number): boolean {
    return offset < to && (this.isTurtle ? from < offset : from <= offset);
  }

  private lineAround(offset: number): Span {
    const end = this.text.indexOf('\n', offset);
    const from = this.text.slice(0, offset).lastIndexOf('\n') + 1;
    return { from, to: end < 0 ? this.text.length : end };
  }
}
