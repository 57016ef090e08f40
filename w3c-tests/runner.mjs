// Reads the manifests of w3c/rdf-tests and runs their entries.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Parser, Store } from 'n3';
import { parse, RdfXmlError } from 'rdfxml-kit';
import { parseTurtle, validateTurtle } from 'rdfxml-kit/turtle';
import { assertGraph, RDF } from '../test/support/rdf.mjs';

const SITE = 'https://w3c.github.io/rdf-tests/';
const MF = 'http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#';
const TYPE = /^http:\/\/www\.w3\.org\/ns\/rdftest#Test\w+?(Eval|PositiveSyntax|Negative\w+)$/;

const fileOf = (data, iri) => join(data, iri.slice(SITE.length));
const graphOf = (file, options) => new Parser(options).parse(readFileSync(file, 'utf8'));

/** The entries of one manifest, in its order. Only a test of evaluation has a `result`. */
export function readManifest(data, part) {
  const baseIRI = `${SITE}${part}/manifest.ttl`;
  const store = new Store(graphOf(fileOf(data, baseIRI), { baseIRI }));
  const [list] = store.getObjects(null, `${MF}entries`);
  return store.extractLists()[list.value].map((entry) => {
    const value = (predicate) => store.getObjects(entry, predicate)[0].value;
    const type = value(`${RDF}type`);
    const kind = TYPE.exec(type)?.[1];
    assert.ok(kind, `${entry.value} has the unknown type ${type}`);
    return {
      iri: entry.value,
      name: value(`${MF}name`),
      baseIRI: value(`${MF}action`),
      action: fileOf(data, value(`${MF}action`)),
      isNegative: kind.startsWith('Negative'),
      result: kind === 'Eval' ? fileOf(data, value(`${MF}result`)) : undefined,
    };
  });
}

/** Throws if the test fails. */
export function runTest({ action, result, baseIRI }, mode) {
  const bytes = readFileSync(action);
  const read = () => parse(bytes, { baseIRI, mode });
  if (result === undefined) assert.throws(read, RdfXmlError);
  else assertGraph(read(), graphOf(result, { format: 'N-Triples' }));
}

/** The same for Turtle and its relatives, where the validator has to agree with the parser. */
export function runTurtleTest({ action, result, baseIRI, isNegative }, options) {
  const bytes = readFileSync(action);
  const read = () => parseTurtle(bytes, { baseIRI, ...options });
  const problems = validateTurtle(bytes, { baseIRI, ...options });
  assert.equal(
    problems.some(({ severity }) => severity === 'error'),
    isNegative,
  );
  if (isNegative) assert.throws(read, RdfXmlError);
  else if (result === undefined) read();
  else assertGraph(read(), graphOf(result, { format: 'N-Quads' }));
}
