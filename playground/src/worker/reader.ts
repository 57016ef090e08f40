// The worker that reads an input, keeps its triples, and answers the questions of the views.
import { expose } from 'comlink';
import type { Problem } from 'rdfxml-kit';
import { type Syntax, write } from 'rdfxml-kit/write';
import type { Input, Span } from '../input';
import { type Entry, entryOf, type Field, fieldsOf } from './fields';
import { type Excerpt, Graph, type Resource } from './graph';
import { openFile } from './open';
import { type Page, pageAround } from './pages';
import { passwordOf, type Reading, type Route, read } from './reading';
import { Terms } from './terms';
import { Triples, type TriplesPage, type TriplesQuery } from './triples';

export interface Summary {
  route: Route;
  triples: number;
  hasNamedGraphs: boolean;
  hasXmp: boolean;
  errors: number;
  warnings: number;
  /** The first problems, and the first errors even if many warnings come before them. */
  problems: Problem[];
  failure?: Problem;
}

export interface Output {
  file: Blob;
  preview: string;
  isCut: boolean;
  warnings: string[];
}

const MOST_PROBLEMS = 200;
const LONGEST_PREVIEW = 50_000;

function summaryOf({ route, quads, hasXmp, problems, failure }: Reading): Summary {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const listed = new Set([...problems.slice(0, MOST_PROBLEMS), ...errors.slice(0, MOST_PROBLEMS)]);
  return {
    route,
    triples: quads.length,
    hasNamedGraphs: quads.some(({ graph }) => graph.termType !== 'DefaultGraph'),
    hasXmp,
    errors: errors.length,
    warnings: problems.length - errors.length,
    problems: [...listed],
    failure,
  };
}

/** The latest reading, with what has been worked out from it so far. */
let latest: { reading: Reading; terms: Terms; triples: Triples; graph?: Graph; xmp?: Field[] };

const graph = (): Graph => (latest.graph ??= new Graph(latest.reading, latest.terms));

const reader = {
  openFile,

  async read(input: Input): Promise<Summary> {
    const reading = await read(input);
    const terms = new Terms(reading.prefixes);
    latest = { reading, terms, triples: new Triples(reading, terms) };
    return summaryOf(reading);
  },

  triples: (query: TriplesQuery): Promise<TriplesPage> => latest.triples.page(query),
  sourceOf: (triple: number): Promise<Span | undefined> => latest.triples.sourceOf(triple),
  excerpt: (name: string | undefined, from: number): Excerpt => graph().excerpt(name, from),
  search: (search: string): Resource[] => graph().search(search),

  output(format: Syntax, mergeGraphs: boolean): Output {
    const { quads, prefixes } = latest.reading;
    const warnings: string[] = [];
    const pretty = format === 'turtle' || format === 'trig' || format === 'rdfxml';
    const onWarning = ({ message }: Problem): number => warnings.push(message);
    const text = write(quads, { format, prefixes, pretty, mergeGraphs, onWarning });
    const preview = text.slice(0, LONGEST_PREVIEW);
    return { file: new Blob([text]), preview, isCut: preview !== text, warnings };
  },

  feed(row: number): { channel: Entry; items: Page<Entry> } {
    const feed = latest.reading.feed!;
    return { channel: entryOf(feed), items: pageAround(feed.items, row, entryOf) };
  },

  async xmp(row: number): Promise<Page<Field>> {
    const { content, input } = latest.reading;
    const { readXmp } = await import('rdfxml-kit/embedded');
    const options = { mode: input.mode, password: passwordOf(input) };
    latest.xmp ??= [...fieldsOf(await readXmp(content, options))];
    return pageAround(latest.xmp, row, (field) => field);
  },
};

export type Reader = typeof reader;

expose(reader);
