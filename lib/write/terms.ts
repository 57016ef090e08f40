// Terms as N-Triples spells them. Turtle differs only in how it shortens IRIs and numbers.
import type * as RDF from '@rdfjs/types';
import { WELL_KNOWN } from '../common/namespaces';
import { hex } from '../common/problems';
import { intern } from '../common/strings';

export const XSD_STRING = intern(`${WELL_KNOWN.xsd}string`);

/** The characters that canonical N-Triples escapes in a string. */
const SPECIAL = '"\\\\\\0-\\x1F\\x7F\\uFFFE\\uFFFF';
/** V8 matches a whole text against a class faster than it searches the text for the opposite class. */
const NEEDS_NO_ESCAPE = new RegExp(`^[^${SPECIAL}]*$`);
const EACH_TO_ESCAPE = new RegExp(`[${SPECIAL}]`, 'g');
const ESCAPES: Record<string, string | undefined> = {
  '"': '\\"',
  '\\': '\\\\',
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
};

const escape = (char: string): string => ESCAPES[char] ?? `\\u${hex(char.charCodeAt(0))}`;

export function escapeString(text: string): string {
  return NEEDS_NO_ESCAPE.test(text) ? text : text.replace(EACH_TO_ESCAPE, escape);
}

function languageSuffix({ language, direction }: RDF.Literal): string {
  return direction ? `@${language}--${direction}` : `@${language}`;
}

/** Writes `<<( s p o )>>`. Triple terms nest only in their objects, so a loop can follow any depth. */
export function tripleTerm(triple: RDF.BaseQuad, spell: (term: RDF.Term) => string): string {
  let text = '';
  let depth = 0;
  let term: RDF.Term = triple;
  for (; term.termType === 'Quad'; term = term.object, depth++) {
    text += `<<( ${spell(term.subject)} ${spell(term.predicate)} `;
  }
  return text + spell(term) + ' )>>'.repeat(depth);
}

/** A term as N-Triples writes it. The default graph gives the empty string. */
export function spell(term: RDF.Term): string {
  switch (term.termType) {
    case 'NamedNode':
      return `<${term.value}>`;
    case 'BlankNode':
      return `_:${term.value}`;
    case 'Literal': {
      const text = `"${escapeString(term.value)}"`;
      if (term.language) return text + languageSuffix(term);
      return term.datatype.value === XSD_STRING ? text : `${text}^^<${term.datatype.value}>`;
    }
    case 'Quad':
      return tripleTerm(term, spell);
    case 'DefaultGraph':
    case 'Variable':
      return '';
  }
}

/** The terms of a quad in reading order, with each triple term taken apart. The graph is last. */
export function termsOf(quad: RDF.BaseQuad): RDF.Term[] {
  const terms: RDF.Term[] = [];
  let term: RDF.Term = quad;
  do {
    terms.push(term.subject, term.predicate);
    term = term.object;
  } while (term.termType === 'Quad');
  terms.push(term, quad.graph);
  return terms;
}

/** The reverse of `termsOf`. */
export function quadOf(terms: RDF.Term[], factory: RDF.DataFactory<RDF.BaseQuad>): RDF.Quad {
  let term = terms.at(-2)!;
  for (let index = terms.length - 4; index >= 0; index -= 2) {
    const graph = index === 0 ? terms.at(-1)! : factory.defaultGraph();
    term = factory.quad(terms[index]!, terms[index + 1]!, term, graph);
  }
  return term as RDF.Quad;
}
