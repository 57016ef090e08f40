// Where the test data of w3c/rdf-tests is. It is not part of this repository.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = 'https://github.com/w3c/rdf-tests.git';
export const COMMIT = 'ad541a5f0479f0798608c4801369d97b8e08b36f';

/** The folders with a manifest, and the number of tests that each has at that commit. */
export const PARTS = [
  { path: 'rdf/rdf11/rdf-xml', size: 166 },
  { path: 'rdf/rdf12/rdf-xml/eval', size: 31 },
];

/** The same for Turtle and its relatives. Their data may be missing where that of RDF/XML is there. */
export const TURTLE_PARTS = [
  { path: 'rdf/rdf11/rdf-turtle', format: 'turtle', size: 313 },
  { path: 'rdf/rdf11/rdf-trig', format: 'trig', size: 356 },
  { path: 'rdf/rdf11/rdf-n-triples', format: 'ntriples', size: 70 },
  { path: 'rdf/rdf11/rdf-n-quads', format: 'nquads', size: 87 },
  { path: 'rdf/rdf12/rdf-turtle/syntax', format: 'turtle', size: 74 },
  { path: 'rdf/rdf12/rdf-turtle/eval', format: 'turtle', size: 29 },
  { path: 'rdf/rdf12/rdf-trig/syntax', format: 'trig', size: 35 },
  { path: 'rdf/rdf12/rdf-trig/eval', format: 'trig', size: 25 },
  { path: 'rdf/rdf12/rdf-n-triples/syntax', format: 'ntriples', size: 29 },
  { path: 'rdf/rdf12/rdf-n-quads/syntax', format: 'nquads', size: 27 },
];

export const FETCHED = fileURLToPath(new URL('data', import.meta.url));
const SHARED = fileURLToPath(new URL('../../shared/w3c', import.meta.url));

export const NO_DATA = 'The W3C test data is missing. To get it, run: npm run w3c:fetch';

export const holdsData = (folder, parts = PARTS) =>
  parts.every(({ path }) => existsSync(join(folder, path, 'manifest.ttl')));

/** The folder with the data, or undefined. */
export function findData() {
  const given = process.env.W3C_RDF_TESTS;
  if (!given) return [FETCHED, SHARED].find((folder) => holdsData(folder));
  if (holdsData(given)) return resolve(given);
  throw new Error(`W3C_RDF_TESTS is ${given}, which is not a copy of w3c/rdf-tests.`);
}
