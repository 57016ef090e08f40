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
  const starts: number[] = [];
  const handler = {
    onopentagname: () => starts.push(parser.startIndex),
    onclosetag: () => spans.push({ from: starts.pop() ?? 0, to: parser.endIndex + 1 }),
  };
  const parser = new Parser(handler, { xmlMode: true, decodeEntities: false });
  parser.end(text);
  return spans;
}

/** The directives that have no final ".", and how many tokens follow each. */
const DIRECTIVES: Record<string, number | undefined> = { PREFIX: 2, BASE: 1, VERSION: 1 };

/** Finds Turtle's statements and, in those with several predicates, each predicate with its objects. */
class Phrases {
  readonly spans: Span[] = [];
  /** Where the current statement and its current phrase start, inside each open bracket. */
  private readonly levels: { statement?: number; phrase?: number }[] = [{}];
  private skipped = 0;

  token(type: string, { from, to }: Span): void {
    if (this.skipped-- > 0) return;
    this.skipped = DIRECTIVES[type] ?? 0;
    if (this.skipped > 0) return;
    const level = this.levels.at(-1)!;
    // The first token of a statement is its subject, which belongs to all of its phrases.
    if (level.statement !== undefined) level.phrase ??= from;
    level.statement ??= from;
    if (type === '[' || type === '{|') this.levels.push({ statement: from });
    else if (type === '{') this.levels.push({});
    else if (type === ';') this.endPhrase(to);
    else if (['.', ']', '|}', '}'].includes(type)) this.endStatement(type, to);
  }

  private endPhrase(to: number): void {
    const level = this.levels.at(-1)!;
    this.spans.push({ from: level.phrase ?? level.statement!, to });
    level.phrase = undefined;
  }

  private endStatement(closer: string, to: number): void {
    const { statement } = this.levels.at(-1)!;
    if ((this.spans.at(-1)?.from ?? -1) > statement!) this.endPhrase(to);
    this.spans.push({ from: statement!, to });
    this.levels.pop();
    if (closer === '}') this.levels.pop();
    if (closer === '.' || closer === '}' || this.levels.length === 0) this.levels.push({});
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
    private readonly spans: Span[],
    /** Where each triple is stated. */
    private readonly offsets: number[],
  ) {}

  /** The lines of `text` end in "\n" alone, as the editor's do. */
  static async of(text: string, positions: Position[], isTurtle: boolean): Promise<SourceMap> {
    const starts = [0];
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      starts.push(end + 1);
    }
    const locate: Locate = ({ line, column }) => (starts[line - 1] ?? text.length) + column - 1;
    const spans = await (isTurtle ? phrasesOf(text, locate) : elementsOf(text));
    return new SourceMap(text, spans, positions.map(locate));
  }

  sourceOf(triple: number): Span {
    const offset = this.offsets[triple]!;
    return this.smallestAround(offset) ?? this.lineAround(offset);
  }

  /** The numbers of the triples that the smallest element or phrase at the cursor states. */
  triplesAt(cursor: number): Set<number> {
    const { from, to } = this.smallestAround(cursor) ?? this.lineAround(cursor);
    const triples = new Set<number>();
    this.offsets.forEach((offset, triple) => {
      if (from <= offset && offset < to) triples.add(triple);
    });
    return triples;
  }

  private smallestAround(offset: number): Span | undefined {
    // A span is added when it ends, so an inner one comes before those around it.
    return this.spans.find(({ from, to }) => from <= offset && offset < to);
  }

  private lineAround(offset: number): Span {
    const end = this.text.indexOf('\n', offset);
    const from = this.text.slice(0, offset).lastIndexOf('\n') + 1;
    return { from, to: end < 0 ? this.text.length : end };
  }
}
