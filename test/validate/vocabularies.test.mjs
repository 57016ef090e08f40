import assert from 'node:assert/strict';
import { validate } from 'rdfxml-kit';
import { about } from '../support/grammar.mjs';
import { BASE, RDF } from '../support/rdf.mjs';

const NAMESPACES = {
  rdf: RDF,
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  dc: 'http://purl.org/dc/elements/1.1/',
  dcterms: 'http://purl.org/dc/terms/',
  dcat: 'http://www.w3.org/ns/dcat#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  prov: 'http://www.w3.org/ns/prov#',
  sh: 'http://www.w3.org/ns/shacl#',
};

const element = (name, rest, namespace = NAMESPACES[name.split(':')[0]]) =>
  `<${name} xmlns:${name.split(':')[0]}="${namespace}" ${rest}`;
const withResource = (name, namespace) => element(name, 'rdf:resource="a"/>', namespace);
const withLiteral = (name) => element(name, `>a</${name}>`);
const link = (iri) => `<ex:p rdf:resource="${iri}"/>`;
const problemsOf = (...properties) => validate(about(properties.join('\n')), { baseIRI: BASE });
const codesOf = (...properties) => problemsOf(...properties).map(({ code }) => code);

describe('the terms of the well-known vocabularies', () => {
  for (const [written, meant] of [
    ['dcterms:licence', 'dcterms:license'],
    ['dcterms:Description', 'dcterms:description'],
    ['dc:created', 'dcterms:created'],
    ['dcat:DataSet', 'dcat:Dataset'],
    ['dcat:datset', 'dcat:dataset'],
    ['dcat:source', 'dcterms:source'],
    ['dcat:licence', 'dcterms:license'],
    ['dcat:target', undefined],
    ['foaf:homePage', 'foaf:homepage'],
    ['foaf:label', 'rdfs:label'],
    ['foaf:parent', undefined],
    ['prov:wasGenratedBy', 'prov:wasGeneratedBy'],
    ['sh:mincount', 'sh:minCount'],
    ['sh:Datatype', 'sh:datatype'],
  ]) {
    it(`do not include ${written}, for which the advice is ${meant ?? 'none'}`, () => {
      const problems = problemsOf(withResource(written));
      const found = problems.map(({ code, message }) => [code, /mean (.*)\?$/.exec(message)?.[1]]);
      assert.deepEqual(found, [['undefined-term', meant]]);
    });
  }

  for (const [prefix, names] of Object.entries({
    rdf: 'langRange PropositionForm propositionFormSubject ttObject version-1.2-basic',
    xsd: 'assertion untypedAtomic precisionDecimal',
    dcterms: 'ISO639-2 RFC5646 instructionalMethod',
    dcat: 'DatasetSeries seriesMember bytes WebService',
    foaf: 'givenname family_name geekcode focus',
    prov: 'hadDictionaryMember mentionOf has_provenance Publish wasUsedBy label',
    sh: 'MinCountConstraintComponent-minCount XoneConstraintComponent TripleRule jsLibrary ByTypes',
  })) {
    it(`include the rare ones of ${prefix}`, () => {
      const properties = names.split(' ').map((name) => withResource(`${prefix}:${name}`));
      assert.deepEqual(problemsOf(...properties), []);
    });
  }

  it('are told from links to documents under a namespace', () => {
    const documents = ['', '#', '#term_name', 'index.rdf', 'index', '20050403', 'spec/', '?a=b'];
    assert.deepEqual(problemsOf(...documents.map((name) => link(NAMESPACES.foaf + name))), []);
    assert.deepEqual(codesOf(link(`${NAMESPACES.foaf}Persn`)), ['undefined-term']);
    assert.deepEqual(codesOf(withResource('foaf:index.rdf')), ['undefined-term']);
  });
});

describe('the namespaces of the well-known vocabularies', () => {
  for (const name of ['dcterms:title', 'dc:title', 'foaf:name']) {
    it(`have no extra "#", which is reported once for ${name}`, () => {
      const namespace = NAMESPACES[name.split(':')[0]];
      const property = withResource(name, `${namespace}#`);
      const [problem, ...others] = problemsOf(property, property);
      assert.deepEqual([problem.code, others], ['near-namespace', []]);
      assert.ok(problem.message.endsWith(`Did you mean "${namespace}"?`));
    });
  }

  it('have no extra "#" in a value', () => {
    assert.deepEqual(codesOf(link(`${NAMESPACES.foaf}#Person`)), ['near-namespace']);
  });

  it('are told from a namespace one letter away by the name', () => {
    const namespace = 'http://www.w3.org/ns/prof#';
    assert.deepEqual(codesOf(withResource('v:isProfileOf', namespace)), []);
    assert.deepEqual(codesOf(withResource('v:wasDerivedFrom', namespace)), ['near-namespace']);
  });
});

describe('the lint literal-for-resource', () => {
  for (const name of ['rdf:type', 'rdfs:subClassOf', 'owl:sameAs', 'skos:broader']) {
    it(`warns of each literal value of ${name}`, () => {
      const problems = problemsOf(withLiteral(name), withResource(name), withLiteral(name));
      const found = problems.map(({ line, severity, code }) => `${line} ${severity} ${code}`);
      assert.deepEqual(found, ['3 warning literal-for-resource', '5 warning literal-for-resource']);
      assert.ok(problems[0].message.startsWith(`${name} needs a resource`));
    });
  }

  it('warns of a property attribute, except rdf:type, which gives a resource', () => {
    const node = element('skos:Concept', 'skos:broader="a" rdf:type="b"/>');
    assert.deepEqual(codesOf(`<ex:p>${node}</ex:p>`), ['literal-for-resource']);
  });

  it('passes the properties that may have a literal', () => {
    const names = `rdf:first rdf:object rdfs:seeAlso rdfs:isDefinedBy rdfs:member owl:hasValue
      owl:annotatedTarget owl:priorVersion skos:example`;
    assert.deepEqual(problemsOf(...names.split(/\s+/).map(withLiteral)), []);
  });
});
