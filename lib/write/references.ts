// Decides which IRIs are written as relative references.
import { errorAt, quote, START } from '../common/problems';
import { Base, isWritable, resolve } from '../grammar/iri';

/**
 * The relative references on which parsers agree. Some misread a colon in the first segment, an empty
 * segment, or a query that has no path before it.
 */
const SAFE_REFERENCE = /^(?![/?]|[^/]*:|.*\/\/)/;

export class References {
  private readonly base: Base | undefined;

  constructor(
    /** What a reader of the output resolves references against. */
    baseIRI: string,
    /** The value of `@base` or `xml:base`, if the output is to have one. */
    readonly declared: string | undefined,
    /** The references that the input has for IRIs. They outrank any other spelling. */
    readonly asWritten: ReadonlyMap<string, string> = new Map(),
    /** The rdf:ID that the input has for a subject. */
    readonly ids: ReadonlyMap<string, string> = new Map(),
  ) {
    const base = Base.of(baseIRI);
    const { authority, path, query } = base?.components ?? {};
    // Parsers disagree on a base such as a URN, and on one with a query or without a path.
    this.base = authority && path && !query ? base : undefined;
  }

  /** For the option `baseIRI`. */
  static to(baseIRI: string | undefined): References | undefined {
    if (!baseIRI) return undefined;
    if (!isWritable(baseIRI))
      throw errorAt(START, 'unwritable-term', `The base ${quote(baseIRI)} is no absolute IRI.`);
    const { iri } = Base.of(baseIRI)!;
    return new References(iri, iri);
  }

  /** A reference that resolves to the IRI. It is relative if the IRI lies in or below the base's folder. */
  of(iri: string): string {
    const { base } = this;
    const written = this.asWritten.get(iri);
    if (written !== undefined || base === undefined) return written ?? iri;
    if (iri === base.iri || iri.startsWith(`${base.iri}#`)) return iri.slice(base.iri.length);
    if (!iri.startsWith(base.directory)) return iri;
    const rest = iri.slice(base.directory.length);
    return SAFE_REFERENCE.test(rest) && resolve(rest, base) === iri ? rest : iri;
  }
}
