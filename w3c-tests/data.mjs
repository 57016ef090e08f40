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

export const FETCHED = fileURLToPath(new URL('data', import.meta.url));
const SHARED = fileURLToPath(new URL('../../shared/w3c', import.meta.url));

export const NO_DATA = 'The W3C test data is missing. To get it, run: npm run w3c:fetch';

export const holdsData = (folder) =>
  PARTS.every(({ path }) => existsSync(join(folder, path, 'manifest.ttl')));

/** The folder with the data, or undefined. */
export function findData() {
  const given = process.env.W3C_RDF_TESTS;
  if (!given) return [SHARED, FETCHED].find(holdsData);
  if (holdsData(given)) return resolve(given);
  throw new Error(`W3C_RDF_TESTS is ${given}, which is not a copy of w3c/rdf-tests.`);
}
