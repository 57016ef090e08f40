// The one place that decides which reader an input gets.
import { contentTypeOf } from '../common/content-type';
import type { Opening } from '../detect/detect';
import { type Format, type Reader, rowOf } from '../detect/formats';
import type { ParseOptions } from './options';

export type Route = Reader | 'rdfxml';

export function routeOf(format: Format, { embedded }: ParseOptions): Route {
  const { reader = 'rdfxml' } = rowOf(format);
  return embedded && (reader === 'feed' || reader === 'rdfxml') ? 'xml-host' : reader;
}

/** Turtle and its relatives. `any` takes them all, since their openings do not tell them apart. */
export type TurtleSyntax = 'turtle' | 'ntriples' | 'nquads' | 'trig' | 'any';

export function isLineSyntax(syntax: TurtleSyntax): boolean {
  return syntax === 'ntriples' || syntax === 'nquads';
}

/** The syntax of RDF that the name or the content type of an input says it is in. */
export type Claim = TurtleSyntax | 'rdfxml';

const CLAIMS: { claim: Claim; extensions: string[]; type: string }[] = [
  { claim: 'turtle', extensions: ['ttl'], type: 'text/turtle' },
  { claim: 'ntriples', extensions: ['nt'], type: 'application/n-triples' },
  { claim: 'nquads', extensions: ['nq'], type: 'application/n-quads' },
  { claim: 'trig', extensions: ['trig'], type: 'application/trig' },
  {
    claim: 'rdfxml',
    extensions: ['rdf', 'rdfs', 'rdfxml', 'owl', 'xmp'],
    type: 'application/rdf+xml',
  },
];
/** An extension under any compression suffixes, at the end of a name or before the query of a URL. */
const EXTENSION = /\.(\w+?)(?:\.(?:gz|gzip|bz2?|xz|zstd?|br|lz|lz4|lzma|z|7z|rar))*(?:$|\?)/gi;
/** Turtle that opens with `[`, `{` or `<a>` looks to `detect` like one of these formats. */
const LOOKALIKES: Format[] = ['turtle', 'unknown', 'json', 'html'];

export function claimOf(name: string, contentType?: string): Claim | undefined {
  const { type } = contentTypeOf(contentType);
  const named = Array.from(name.matchAll(EXTENSION), ([, extension]) => extension!.toLowerCase());
  const [first, second] = CLAIMS.filter(
    (row) => row.type === type || row.extensions.some((extension) => named.includes(extension)),
  ).map(({ claim }) => claim);
  // Servers send text/turtle for all of its relatives.
  return second === undefined || second === 'rdfxml' ? first : 'any';
}

/**
 * A caller that reads Turtle too asks this before `routeOf`. Content that is plainly another format
 * outranks the claim. An opening such as `<feed>` does not, since it is an IRI as much as a tag.
 */
export function turtleSyntaxOf(
  opening: Opening,
  claim: Claim | undefined,
): TurtleSyntax | undefined {
  const { format } = opening.detection;
  if (claim === undefined || claim === 'rdfxml') return format === 'turtle' ? 'any' : undefined;
  return LOOKALIKES.includes(format) || opening.startsAsIri ? claim : undefined;
}
