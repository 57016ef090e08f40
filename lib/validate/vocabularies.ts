// Lints that compare an IRI with the well-known vocabularies.
import { WELL_KNOWN } from '../common/namespaces';
import { quote } from '../common/problems';
import { DATATYPES } from './datatypes';
import type { Finding } from './iris';

const TERMS = {
  rdf: `type Property Statement subject predicate object Bag Seq Alt value List first rest nil
    XMLLiteral HTML JSON PlainLiteral langString dirLangString reifies Description li about resource
    datatype parseType nodeID ID`,
  rdfs: `Resource Class Literal Datatype Container ContainerMembershipProperty Proposition label
    comment domain range subClassOf subPropertyOf member seeAlso isDefinedBy`,
  owl: `AllDifferent AllDisjointClasses AllDisjointProperties Annotation AnnotationProperty
    AsymmetricProperty Axiom Class DataRange DatatypeProperty DeprecatedClass DeprecatedProperty
    FunctionalProperty InverseFunctionalProperty IrreflexiveProperty NamedIndividual
    NegativePropertyAssertion Nothing ObjectProperty Ontology OntologyProperty ReflexiveProperty
    Restriction SymmetricProperty Thing TransitiveProperty allValuesFrom annotatedProperty
    annotatedSource annotatedTarget assertionProperty backwardCompatibleWith bottomDataProperty
    bottomObjectProperty cardinality complementOf datatypeComplementOf deprecated differentFrom
    disjointUnionOf disjointWith distinctMembers equivalentClass equivalentProperty hasKey hasSelf
    hasValue imports incompatibleWith intersectionOf inverseOf maxCardinality
    maxQualifiedCardinality members minCardinality minQualifiedCardinality onClass onDataRange
    onDatatype oneOf onProperties onProperty priorVersion propertyChainAxiom propertyDisjointWith
    qualifiedCardinality rational real sameAs someValuesFrom sourceIndividual targetIndividual
    targetValue topDataProperty topObjectProperty unionOf versionInfo versionIRI withRestrictions`,
  skos: `Collection Concept ConceptScheme OrderedCollection altLabel broadMatch broader
    broaderTransitive changeNote closeMatch definition editorialNote exactMatch example
    hasTopConcept hiddenLabel historyNote inScheme mappingRelation member memberList narrowMatch
    narrower narrowerTransitive notation note prefLabel related relatedMatch scopeNote
    semanticRelation topConceptOf`,
  // The facets are here because OWL 2 uses them as properties.
  xsd: `${[...DATATYPES.keys()].join(' ')} string anyURI QName NOTATION ID IDREF IDREFS ENTITY
    ENTITIES NMTOKENS anyType anySimpleType anyAtomicType length minLength maxLength pattern
    enumeration whiteSpace minInclusive minExclusive maxInclusive maxExclusive totalDigits
    fractionDigits assertions explicitTimezone`,
  // Only the namespaces of these vocabularies are checked, not their terms.
  foaf: '',
  dc: '',
  dcterms: '',
  geo: '',
};

/** A namespace without what authors most often get wrong: scheme, "www.", case and final "#" or "/". */
const coreOf = (namespace: string): string =>
  namespace.toLowerCase().replace(/^https?:\/\/(?:www\.)?|[#/]{1,2}$/g, '');

const VOCABULARIES = Object.entries(TERMS).map(([prefix, terms]) => {
  const namespace = WELL_KNOWN[prefix as keyof typeof TERMS];
  return { prefix, namespace, core: coreOf(namespace), terms: new Set(terms.match(/\S+/g)) };
});

type Vocabulary = (typeof VOCABULARIES)[number];

/** The vocabularies in which an unknown term is reported. For rdf, the grammar does that. */
const CLOSED = ['rdfs', 'owl', 'skos', 'xsd'];
const ON_KNOWN_HOST = /^https?:\/\/(?:w+\.)?(?:w3c?|purl|xmlns)\.(?:org|com)\/[!-~]{1,150}$/i;
const NAMESPACE_AND_NAME = /^(.*[#/])([A-Za-z][\w-]*)$/;
/** The first version of Dublin Core, which is one character away from the present one. */
const DC_10 = 'http://purl.org/dc/elements/1.0/';
/** From this length on, two typos are allowed for. A shorter namespace would match too many others. */
const LONG_CORE = 18;

/**
 * Finds a term that its vocabulary does not define, or a namespace that is nearly a well-known one.
 * `isTerm`: the IRI is used as a property, a class or a datatype, so it is not just a link to a page.
 */
export function vocabularyMistake(iri: string, isTerm: boolean): Finding | undefined {
  const own = VOCABULARIES.find(({ namespace }) => iri.startsWith(namespace));
  if (own) return undefinedTerm(own, iri.slice(own.namespace.length));
  if (!ON_KNOWN_HOST.test(iri) || iri.startsWith(DC_10)) return undefined;
  for (const vocabulary of VOCABULARIES) {
    const written = misspelt(vocabulary, iri, isTerm) ?? withoutSeparator(vocabulary, iri, isTerm);
    if (written !== undefined) return nearNamespace(written, vocabulary);
  }
  return undefined;
}

/** The namespace of the IRI, if it is within a typo or two of the vocabulary's. */
function misspelt(vocabulary: Vocabulary, iri: string, isTerm: boolean): string | undefined {
  const [, namespace = '', name = ''] = NAMESPACE_AND_NAME.exec(iri) ?? [];
  const most = vocabulary.core.length < LONG_CORE ? 1 : 2;
  const isNear = typosBetween(coreOf(namespace), vocabulary.core, most) <= most;
  return isNear && (isTerm || isLikelyTerm(vocabulary, name)) ? namespace : undefined;
}

/** The namespace of the IRI, if it is the vocabulary's without the final "#" or "/". */
function withoutSeparator(
  { core, terms }: Vocabulary,
  iri: string,
  isTerm: boolean,
): string | undefined {
  const start = iri.toLowerCase().indexOf(core);
  const name = start < 0 ? '' : iri.slice(start + core.length);
  const endsInName = terms.has(name) || (isTerm && /^[A-Za-z]\w*$/.test(name));
  return endsInName ? iri.slice(0, -name.length) : undefined;
}

/** Tells a term from a page beside the vocabulary, such as its specification. */
function isLikelyTerm({ terms }: Vocabulary, name: string): boolean {
  return terms.size > 0 ? terms.has(name) : /^[A-Z]/.test(name);
}

function nearNamespace(written: string, { prefix, namespace }: Vocabulary): Finding {
  const message = `The namespace ${quote(written)} is not that of ${prefix}, so other programs will not know its terms. Did you mean "${namespace}"?`;
  return { code: 'near-namespace', message, cause: written };
}

function undefinedTerm(vocabulary: Vocabulary, name: string): Finding | undefined {
  const { prefix, terms } = vocabulary;
  if (!CLOSED.includes(prefix) || name === '' || terms.has(name)) return undefined;
  const meant = likelyTerm(vocabulary, name);
  const advice = meant === undefined ? '' : ` Did you mean ${meant}?`;
  return { code: 'undefined-term', message: `${prefix} defines no term ${quote(name)}.${advice}` };
}

/**
 * The same name in another vocabulary, or else the term that is fewest typos away. Among terms that
 * are equally near, the vocabulary that the author used comes first.
 */
function likelyTerm(own: Vocabulary, name: string): string | undefined {
  const owner = VOCABULARIES.find(({ terms }) => terms.has(name));
  if (owner) return `${owner.prefix}:${name}`;
  const lowerCase = name.toLowerCase();
  const most = name.length < 6 ? 1 : 2;
  for (let typos = 0; typos <= most; typos++) {
    for (const { prefix, terms } of [own, ...VOCABULARIES]) {
      for (const term of terms) {
        if (typosBetween(lowerCase, term.toLowerCase(), typos) <= typos) return `${prefix}:${term}`;
      }
    }
  }
  return undefined;
}

/**
 * How many typos turn one text into the other: a character left out, added or changed, or two
 * neighbours swapped. Infinity if that is more than `most`.
 */
function typosBetween(a: string, b: string, most: number): number {
  if (Math.abs(a.length - b.length) > most) return Infinity;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return 0;
  if (most === 0) return Infinity;
  const after = (inA: number, inB: number): number =>
    1 + typosBetween(a.slice(same + inA), b.slice(same + inB), most - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : Infinity);
}
