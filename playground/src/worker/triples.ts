// The table of triples: its filter, and its link to the source.
import type { Span } from '../input';
import { type Page, pageAround } from './pages';
import type { Reading } from './reading';
import { SourceMap } from './source-map';
import { patternsOf, type Terms, type TermView } from './terms';

export interface TripleRow {
  triple: number;
  /** The subject, the predicate, the object and the graph. */
  terms: TermView[];
  /** Absent if the input is not in the editor. */
  line?: number;
  isAtCursor: boolean;
}

export interface TriplesQuery {
  filter: string;
  cursor?: number;
  row: number;
  /** Shows the first triple at the cursor in place of `row`, if there is one. */
  followsCursor: boolean;
}

export interface TriplesPage extends Page<TripleRow> {
  /** How many triples are stated at the cursor, whatever the filter. */
  atCursor: number;
}

export class Triples {
  private sourceMap: Promise<SourceMap> | undefined;
  private latest: { filter: string; triples: number[] } | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly terms: Terms,
  ) {}

  async page({ filter, cursor, row, followsCursor }: TriplesQuery): Promise<TriplesPage> {
    const { quads, positions, content } = this.reading;
    const marked = cursor === undefined ? undefined : (await this.mapped())?.triplesAt(cursor);
    const triples = this.matching(filter);
    const first = followsCursor ? triples.findIndex((triple) => marked?.has(triple)) : -1;
    const page = pageAround(triples, first < 0 ? row : first, (triple): TripleRow => {
      const { subject, predicate, object, graph } = quads[triple]!;
      return {
        triple,
        terms: [subject, predicate, object, graph].map((term) => this.terms.view(term)),
        line: typeof content === 'string' ? positions[triple]!.line : undefined,
        isAtCursor: marked?.has(triple) ?? false,
      };
    });
    return { ...page, atCursor: marked?.size ?? 0 };
  }

  async sourceOf(triple: number): Promise<Span | undefined> {
    return (await this.mapped())?.sourceOf(triple);
  }

  private mapped(): Promise<SourceMap> | undefined {
    const { content, positions, route } = this.reading;
    if (typeof content !== 'string') return undefined;
    return (this.sourceMap ??= SourceMap.of(content, positions, route === 'turtle'));
  }

  /** A triple matches if each word of the filter is in one of its terms. */
  private matching(filter: string): number[] {
    if (this.latest?.filter === filter) return this.latest.triples;
    const patterns = patternsOf(filter);
    const triples: number[] = [];
    this.reading.quads.forEach(({ subject, predicate, object, graph }, triple) => {
      const isFound = (pattern: RegExp): boolean =>
        [subject, predicate, object, graph].some((term) => this.terms.matches(term, pattern));
      if (patterns.every(isFound)) triples.push(triple);
    });
    this.latest = { filter, triples };
    return triples;
  }
}
