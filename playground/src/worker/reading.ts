// Reads one input with the library, for its triples and its problems.
import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import {
  type Detection,
  detect,
  type Feed,
  type Format,
  type ParseOptions,
  type Position,
  type Problem,
  parse,
  parseFeed,
  RdfXmlError,
  validate,
} from 'rdfxml-kit';
import { parseTurtle, validateTurtle } from 'rdfxml-kit/turtle';
import type { Input } from '../input';
import { isBinary } from './open';

export type Route = 'rdfxml' | 'feed' | 'host' | 'turtle';

export interface Reading {
  input: Input;
  content: string | ArrayBuffer;
  route: Route;
  hasXmp: boolean;
  quads: RDF.Quad[];
  /** Where the quad of the same index is stated. */
  positions: Position[];
  prefixes: Map<string, string>;
  problems: Problem[];
  /** The error that ended the reading. `quads` then holds those that came before it. */
  failure?: Problem;
  feed?: Feed;
}

const FEEDS: Format[] = ['rss-1.0', 'rss-0.90', 'rss-1.1'];
/** `parse` reads the first two. It refuses the others with a better message than `extract` would. */
const NO_HOSTS: Format[] = ['rdfxml', 'unknown', 'rss-2.0', 'atom', 'owl-xml'];
/** Besides binary files. The blocks of other hosts, such as SBML, are not about their file. */
const XMP_HOSTS: Format[] = ['xmp', 'svg', 'rdfxml'];

function routeOf(format: Format, { readAs }: Input): Route {
  if (readAs !== 'detect') return readAs === 'embedded' ? 'host' : readAs;
  if (format === 'turtle') return 'turtle';
  if (FEEDS.includes(format)) return 'feed';
  return NO_HOSTS.includes(format) ? 'rdfxml' : 'host';
}

/**
 * The library's labels are long, and new with each parse. These are short and stay the same. They
 * are unlike the usual `b1`, so that nobody takes them for the document's own.
 */
class ShortLabels extends DataFactory {
  private readonly numbers = new Map<string | symbol, number>();

  override blankNode(label?: string): ReturnType<DataFactory['blankNode']> {
    const key = label ?? Symbol();
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size + 1);
    return super.blankNode(`blank${this.numbers.get(key)}`);
  }
}

export function passwordOf({ content }: Input): string | undefined {
  return typeof content === 'string' ? undefined : content.password;
}

async function readQuads(reading: Reading, settings: ParseOptions): Promise<void> {
  const { content, prefixes } = reading;
  const options: ParseOptions = {
    ...settings,
    dataFactory: new ShortLabels(),
    onWarning: (warning) => reading.problems.push(warning),
    onPrefix: (prefix, { value }) => prefixes.set(prefix, prefixes.get(prefix) ?? value),
    onQuad: (quad, position) => {
      reading.quads.push(quad);
      reading.positions.push(position);
    },
  };
  switch (reading.route) {
    case 'rdfxml':
      parse(content, options);
      break;
    case 'turtle':
      parseTurtle(content, options);
      break;
    case 'feed':
      reading.feed = parseFeed(content, options);
      break;
    case 'host': {
      const { extract } = await import('rdfxml-kit/embedded');
      await extract(content, { ...options, password: passwordOf(reading.input) });
    }
  }
}

/** `validate` takes only XML. The problems of other hosts are those that `extract` meets. */
function validated(
  { content, route }: Reading,
  found: Detection,
  settings: ParseOptions,
): Problem[] {
  if (route === 'turtle') return validateTurtle(content, settings);
  if (route !== 'host') return validate(content, settings);
  const isPage = found.format === 'html' || found.format === 'xhtml';
  return isPage || isBinary(found) ? [] : validate(content, { ...settings, embedded: true });
}

/** Validation finds more than reading does, so a problem of the reading is added only if it is new. */
function merged(found: Problem[], met: Problem[]): Problem[] {
  const keyOf = ({ code, line, column }: Problem): string => `${code} ${line} ${column}`;
  const known = new Set(found.map(keyOf));
  const all = found.concat(met.filter((problem) => !known.has(keyOf(problem))));
  return all.sort((a, b) => a.line - b.line || a.column - b.column);
}

export async function read(input: Input): Promise<Reading> {
  const content =
    typeof input.content === 'string' ? input.content : await input.content.bytes.arrayBuffer();
  const settings = { mode: input.mode, baseIRI: input.baseIRI || undefined };
  const detection = detect(content, settings);
  const route = routeOf(detection.format, input);
  const found = { quads: [], positions: [], prefixes: new Map(), problems: [] };
  const reading: Reading = { input, content, route, hasXmp: false, ...found };
  try {
    await readQuads(reading, settings);
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    reading.failure = error.problem;
    reading.problems.push(error.problem);
  }
  reading.problems = merged(validated(reading, detection, settings), reading.problems);
  const isXmpHost = isBinary(detection) ? !reading.failure : XMP_HOSTS.includes(detection.format);
  reading.hasXmp = route === 'host' && isXmpHost;
  return reading;
}
