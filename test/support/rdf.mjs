import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { Parser, Writer } from 'n3';
import { isomorphic } from 'rdf-isomorphic';

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const EX = 'http://example.org/ns#';
export const BASE = 'http://example.org/dir/doc.rdf';
export const MODES = ['strict', 'standard', 'lenient'];

export const fixture = (path) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));

/** A document with the prefixes rdf and ex. Its body starts on line 2. */
export const document = (body, attributes = '') =>
  `<rdf:RDF xmlns:rdf="${RDF}" xmlns:ex="${EX}" ${attributes}>\n${body}\n</rdf:RDF>`;

/** Turtle or TriG, in which rdf, xsd and ex need no declaration. */
export const turtle = (text) =>
  new Parser({ baseIRI: BASE }).parse(
    `@prefix rdf: <${RDF}>. @prefix ex: <${EX}>. @prefix xsd: <http://www.w3.org/2001/XMLSchema#>.\n${text}`,
  );

const lines = (quads) => new Writer({ format: 'N-Quads' }).quadsToString(quads);

/** `expected` is quads or Turtle. */
export function assertGraph(actual, expected) {
  const quads = typeof expected === 'string' ? turtle(expected) : expected;
  if (isomorphic(actual, quads)) return;
  assert.fail(`The graphs differ.\nActual:\n${lines(actual)}Expected:\n${lines(quads)}`);
}
