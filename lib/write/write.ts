import type * as RDF from '@rdfjs/types';
import type { Problem } from '../common/problems';
import { checkedQuad, checkText, inDefaultGraph, withLowerCaseTag } from './checks';
import type { PrefixMap } from './prefixes';
import { References } from './references';
import { SYNTAXES, type Syntax } from './syntaxes';
import { QuadWriter } from './writer';

/** An RDF/JS quad, or any object with its four terms, such as a statement of rdflib.js. */
export type QuadLike = Record<
  'subject' | 'predicate' | 'object' | 'graph',
  { termType: string; value: string }
>;

export type PrefixRecord = Record<string, string | RDF.NamedNode>;
export type AnyPrefixes = PrefixRecord | ReadonlyMap<string, string | RDF.NamedNode>;

/** The options of `write`. It takes prefixes in a Map too, but by default they can be read as a record. */
export interface WriteOptions<Prefixes extends AnyPrefixes = PrefixRecord> {
  /** The default is `'turtle'`. */
  format?: Syntax | undefined;
  /** Namespaces by their prefix. Well-known ones, such as `rdf` and `xsd`, need not be given. */
  prefixes?: Prefixes | undefined;
  /** Written as `@base` or `xml:base`. The IRIs in and below its folder are then relative. */
  baseIRI?: string | undefined;
  /** Writes the statements of all graphs as one graph, without its name. */
  mergeGraphs?: boolean | undefined;
  /** Sorts and nests, so that the text depends on the graph and the prefixes alone. */
  pretty?: boolean | undefined;
  /** Told of output that is valid, but that some other programs refuse. */
  onWarning?: ((warning: Problem) => void) | undefined;
}

export function prefixMapOf(prefixes: AnyPrefixes = {}): PrefixMap {
  const given = Symbol.iterator in prefixes ? [...prefixes] : Object.entries(prefixes);
  const entries = given.map(([name, namespace]): [string, string] => {
    const iri = typeof namespace === 'string' ? namespace : namespace.value;
    checkText(name);
    checkText(iri);
    return [name, iri];
  });
  return Object.fromEntries(entries);
}

/** A writer for a user's quads, which it checks. It holds each run of quads with the same subject. */
export class CheckedWriter extends QuadWriter {
  private subject: string | undefined;
  private readonly mergesGraphs: boolean;
  private readonly isCanonical: boolean;

  constructor({
    format = 'turtle',
    prefixes,
    baseIRI,
    pretty,
    onWarning,
    mergeGraphs = false,
  }: WriteOptions<AnyPrefixes>) {
    if (!SYNTAXES.includes(format)) {
      throw new TypeError(`The format must be one of ${SYNTAXES.join(', ')}.`);
    }
    checkText(baseIRI ?? '');
    const references = References.to(baseIRI);
    super(format, { prefixes: prefixMapOf(prefixes), references, pretty, onWarning });
    this.mergesGraphs = mergeGraphs;
    this.isCanonical = format === 'ntriples' || format === 'nquads';
  }

  override quad(unchecked: RDF.Quad): void {
    const checked = checkedQuad(this.mergesGraphs ? inDefaultGraph(unchecked) : unchecked);
    const quad = this.isCanonical ? withLowerCaseTag(checked) : checked;
    if (quad.subject.value !== this.subject) this.endOfRecord();
    this.subject = quad.subject.value;
    super.quad(quad);
  }
}

/**
 * Writes RDF/JS quads as Turtle, TriG, N-Triples, N-Quads, RDF/XML or DOT.
 *
 * @throws {RdfXmlError} `unwritable-term`, if the format cannot express a term or a named graph.
 */
export function write(quads: Iterable<QuadLike>, options: WriteOptions<AnyPrefixes> = {}): string {
  const writer = new CheckedWriter(options);
  for (const quad of quads) writer.quad(quad as RDF.Quad);
  writer.end();
  return writer.text.takeAll();
}
