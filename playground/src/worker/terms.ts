// RDF terms as the page shows them.
import type * as RDF from '@rdfjs/types';

export interface TermView {
  kind: RDF.Term['termType'];
  text: string;
  /** The whole IRI, of which `text` may be a short form. */
  iri?: string;
  /** The language or the datatype of a literal, as Turtle writes it. */
  suffix?: string;
}

const XSD = 'http://www.w3.org/2001/XMLSchema#';
const USUAL_PREFIXES = { rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#', xsd: XSD };
const LONGEST_TEXT = 1000;

/** A value may be megabytes long, which would stall the page's layout. */
export function clipped(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const start = text.slice(0, LONGEST_TEXT).replace(/\p{Cs}$/u, '');
  return `${start}… (${text.length.toLocaleString('en')} characters in all)`;
}

export class Terms {
  private readonly prefixByNamespace = new Map<string, string>();

  constructor(prefixes: ReadonlyMap<string, string>) {
    const usual = Object.entries(USUAL_PREFIXES).filter(([prefix]) => !prefixes.has(prefix));
    for (const [prefix, namespace] of [...usual, ...prefixes]) {
      this.prefixByNamespace.set(namespace, prefix);
    }
  }

  view(term: RDF.Term): TermView {
    const kind = term.termType;
    if (kind === 'NamedNode') return { kind, text: clipped(this.text(term)), iri: term.value };
    if (kind !== 'Literal') return { kind, text: clipped(this.text(term)) };
    return { kind, text: clipped(term.value), suffix: clipped(this.suffix(term)) };
  }

  /** Whether the term matches as it is shown, or as a whole IRI. */
  matches(term: RDF.Term, pattern: RegExp): boolean {
    return pattern.test(term.value) || pattern.test(this.text(term));
  }

  private text(term: RDF.Term): string {
    switch (term.termType) {
      case 'NamedNode':
        return this.name(term.value);
      case 'BlankNode':
        return `_:${term.value}`;
      case 'Literal':
        return `"${term.value}"${this.suffix(term)}`;
      case 'Quad':
        return this.tripleTerm(term);
      default:
        return term.value;
    }
  }

  /** A loop, since triple terms may nest deeper than the call stack. */
  private tripleTerm(outermost: RDF.BaseQuad): string {
    const openings = [];
    let term: RDF.Term = outermost;
    for (; term.termType === 'Quad'; term = term.object) {
      openings.push(`<<( ${this.text(term.subject)} ${this.text(term.predicate)} `);
    }
    return openings.join('') + this.text(term) + ' )>>'.repeat(openings.length);
  }

  private name(iri: string): string {
    const cut =
      Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1 || iri.lastIndexOf(':') + 1;
    const prefix = this.prefixByNamespace.get(iri.slice(0, cut));
    return prefix === undefined || cut === iri.length ? `<${iri}>` : `${prefix}:${iri.slice(cut)}`;
  }

  private suffix({ language, direction, datatype }: RDF.Literal): string {
    if (language) return direction ? `@${language}--${direction}` : `@${language}`;
    return datatype.value === `${XSD}string` ? '' : `^^${this.name(datatype.value)}`;
  }
}

/** One pattern for each word of a search, in any letter case. */
export function patternsOf(search: string): RegExp[] {
  const words = search.match(/\S+/g) ?? [];
  return words.map((word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'));
}
