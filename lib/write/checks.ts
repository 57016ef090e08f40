// Checks quads that do not come from our grammar. A term that no syntax can hold is refused, since
// writing it would give broken text or another term.
import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { LANGUAGE_DATATYPES } from '../common/namespaces';
import { quote } from '../common/problems';
import { isAbsolute, isWritable } from '../grammar/iri';
import { isLanguageTag } from '../grammar/language';
import { unwritable } from './printer';
import { quadOf, termsOf, XSD_STRING } from './terms';

type QuadPosition = 'subject' | 'predicate' | 'object' | 'graph';

const ALLOWED_TERM_TYPES: Record<QuadPosition, string[]> = {
  subject: ['NamedNode', 'BlankNode'],
  predicate: ['NamedNode'],
  object: ['NamedNode', 'BlankNode', 'Literal'],
  graph: ['DefaultGraph', 'NamedNode', 'BlankNode'],
};
const LONE_SURROGATE = /\p{Cs}/u;
/** A blank node label that is valid both in Turtle and as an rdf:nodeID. */
const PLAIN_LABEL = /^[A-Za-z][-\w]*$/;

const factory = new DataFactory<RDF.BaseQuad>();

export function checkText(text: string): void {
  if (!LONE_SURROGATE.test(text)) return;
  throw unwritable(`${quote(text)} holds half of a surrogate pair, which is no character.`);
}

function checkIri(iri: string): void {
  checkText(iri);
  if (isWritable(iri)) return;
  const fault = isAbsolute(iri)
    ? 'holds a space or another character that IRIs cannot'
    : 'is relative';
  throw unwritable(`The IRI ${quote(iri)} ${fault}.`);
}

function checkLiteral({ value, language, direction, datatype }: RDF.Literal): void {
  checkText(value);
  const refuse = (fault: string): never => {
    throw unwritable(`The literal ${quote(value)} ${fault}.`);
  };
  if (!language) {
    if (direction || LANGUAGE_DATATYPES.includes(datatype.value)) refuse('needs a language');
    if (datatype.value !== XSD_STRING) checkIri(datatype.value);
  } else if (!isLanguageTag(language)) {
    refuse(`has the language ${quote(language)}, which is no tag such as "en-US"`);
  } else if (direction && direction !== 'ltr' && direction !== 'rtl') {
    refuse(`has the direction ${quote(direction)}, which is neither "ltr" nor "rtl"`);
  }
}

/** The result starts with "_" and no plain label does, so it cannot clash with a label that is kept. */
function escapedLabel(label: string): string {
  return `_${label.replace(/[^A-Za-z0-9]/g, (char) => `_${char.charCodeAt(0).toString(16)}_`)}`;
}

function checkedTerm(term: RDF.Term, position: QuadPosition): RDF.Term {
  const { termType, value } = term;
  if (!ALLOWED_TERM_TYPES[position].includes(termType)) {
    throw unwritable(
      `The ${termType} ${quote(value)} cannot be the ${position} of an RDF statement.`,
    );
  }
  if (termType === 'NamedNode') checkIri(value);
  else if (termType === 'Literal') checkLiteral(term);
  const isAwkward = termType === 'BlankNode' && !PLAIN_LABEL.test(value);
  return isAwkward ? factory.blankNode(escapedLabel(value)) : term;
}

export function inDefaultGraph({ subject, predicate, object }: RDF.Quad): RDF.Quad {
  return factory.quad(subject, predicate, object) as RDF.Quad;
}

/** Throws if the quad is not valid RDF. Returns it with labels that every syntax can write. */
export function checkedQuad(quad: RDF.Quad): RDF.Quad {
  if (!quad?.subject || !quad.predicate || !quad.object || !quad.graph) {
    throw new TypeError('Only RDF/JS quads can be written.');
  }
  for (let term: RDF.Term = quad.object; term.termType === 'Quad'; term = term.object) {
    if (term.graph.termType === 'DefaultGraph') continue;
    throw unwritable(`A triple term cannot be in the graph ${quote(term.graph.value)}.`);
  }
  const terms = termsOf(quad);
  const last = terms.length - 2;
  const positionAt = (index: number): QuadPosition =>
    index < last ? (index % 2 ? 'predicate' : 'subject') : index === last ? 'object' : 'graph';
  return quadOf(
    terms.map((term, index) => checkedTerm(term, positionAt(index))),
    factory,
  );
}

/** The canonical forms have language tags in lower case. Only the innermost object can have one. */
export function withLowerCaseTag(quad: RDF.Quad): RDF.Quad {
  let object: RDF.Term = quad.object;
  while (object.termType === 'Quad') object = object.object;
  if (object.termType !== 'Literal' || !/[A-Z]/.test(object.language)) return quad;
  const { value, language, direction } = object;
  const terms = termsOf(quad);
  terms[terms.length - 2] = factory.literal(value, { language: language.toLowerCase(), direction });
  return quadOf(terms, factory);
}
