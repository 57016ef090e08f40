// Decides which IRIs are written as relative references.
import { errorAt, quote, START } from '../common/problems';
import { Base, isWritable, resolve } from '../grammar/iri';

/**
 * The relative references on which parsers agree. Some misread a colon in the first segment, an empty
 * segment, a semicolon, an empty query, or a query that has no path before it.
 */
const SAFE_REFERENCE = /^(?![/?]|[^/]*:|.*(?:\/\/|;|\?#|\?$))/;

/** How a file that is being rewritten has spelt its IRIs. */
export interface Spellings {
  /** The relative reference of each IRI that has one. */
  readonly references: ReadonlyMap<string, string>;
  /** Those of these IRIs that also have a prefixed name. */
  readonly named: ReadonlySet<string>;
  /** The rdf:ID of each subject that has one. */
  readonly ids: ReadonlyMap<string, string>;
}

export class References {
  private readonly base: Base | undefined;

  constructor(
    /** What a reader of the output resolves references against. */
    baseIRI: string,
    /** The value of `@base` or `xml:base`, if the output is to have one. */
    readonly declared: string | undefined,
    readonly written?: Spellings,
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

  /** False if the IRI has to stay a relative reference, even where a prefix would fit. */
  allowsName(iri: string): boolean {
    const { written } = this;
    return !written?.references.has(iri) || written.named.has(iri);
  }

  /** A reference that resolves to the IRI. It is relative if the IRI lies in or below the base's folder. */
  of(iri: string): string {
    const { base } = this;
    const written = this.written?.references.get(iri);
    if (written !== undefined || base === undefined) return written ?? iri;
    if (!iri.startsWith(base.directory)) return iri;
    const isOwn = iri === base.iri || iri.startsWith(`${base.iri}#`);
    const rest = iri.slice((isOwn ? base.iri : base.directory).length);
    return SAFE_REFERENCE.test(rest) && resolve(rest, base) === iri ? rest : iri;
  }
}
