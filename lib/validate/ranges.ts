// The lint on a literal as the value of a property that needs a resource.
import type { Finding } from './iris';
import { NAMESPACES, type Prefix } from './terms';

/**
 * The properties whose value is a class, a property, a list, an individual or an ontology. Left out
 * are annotation properties, such as rdfs:seeAlso and owl:priorVersion, which may have a literal.
 */
const NEED_RESOURCE: Partial<Record<Prefix, string>> = {
  rdf: 'type rest',
  rdfs: 'domain range subClassOf subPropertyOf',
  owl: `allValuesFrom annotatedProperty assertionProperty complementOf datatypeComplementOf
    differentFrom disjointUnionOf disjointWith distinctMembers equivalentClass equivalentProperty
    hasKey imports intersectionOf inverseOf members onClass onDataRange onDatatype oneOf
    onProperties onProperty propertyChainAxiom propertyDisjointWith sameAs someValuesFrom
    sourceIndividual targetIndividual unionOf versionIRI withRestrictions`,
  skos: `broadMatch broader broaderTransitive closeMatch exactMatch hasTopConcept inScheme
    mappingRelation member memberList narrowMatch narrower narrowerTransitive related relatedMatch
    semanticRelation topConceptOf`,
};

const FINDINGS = new Map<string, Finding>();
for (const [prefix, names] of Object.entries(NEED_RESOURCE)) {
  for (const name of names.split(/\s+/)) {
    const message = `${prefix}:${name} needs a resource as its value, but has a literal. A literal links to nothing, even if its text is an IRI.`;
    FINDINGS.set(NAMESPACES[prefix as Prefix] + name, { code: 'literal-for-resource', message });
  }
}

/** What is wrong, if anything, with a literal as the value of this property. */
export function misplacedLiteral(predicate: string): Finding | undefined {
  return FINDINGS.get(predicate);
}
