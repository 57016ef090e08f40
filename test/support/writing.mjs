// Readers for what the writers make, and a comparison of graphs that copes with long chains.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Parser } from 'n3';
import oxigraph from 'oxigraph';
import { DataFactory } from 'rdf-data-factory';
import { parse } from 'rdfxml-kit';
import { BASE, EX, RDF } from './rdf.mjs';

export const factory = new DataFactory();
export const ex = (local) => factory.namedNode(EX + local);
export const rdf = (local) => factory.namedNode(RDF + local);
export const blank = (label) => factory.blankNode(label);
export const literal = (...parts) => factory.literal(...parts);
export const quad = (...terms) => factory.quad(...terms);

const MEDIA_TYPES = {
  turtle: 'text/turtle',
  trig: 'application/trig',
  ntriples: 'application/n-triples',
  nquads: 'application/n-quads',
  rdfxml: 'application/rdf+xml',
  jsonld: 'application/ld+json',
};

export function readBack(text, format = 'turtle') {
  if (format === 'rdfxml') return parse(text, { mode: 'strict' });
  return new Parser({ format: MEDIA_TYPES[format], factory }).parse(text);
}

function readByOxigraph(text, format) {
  return oxigraph.parse(text, { format: MEDIA_TYPES[format], lenient: true });
}

/** Oxigraph adds every namespace in scope to the markup of an XML literal, so that is not compared. */
export function assertSameToOxigraph(text, format, quads) {
  const plain = (term) => {
    if (term.termType === 'Quad')
      return factory.quad(term.subject, term.predicate, plain(term.object), term.graph);
    const isMarkup = format === 'rdfxml' && term.datatype?.value.endsWith('#XMLLiteral');
    return isMarkup
      ? factory.literal(term.value.replace(/ xmlns[^=]*="[^"]*"/g, ''), term.datatype)
      : term;
  };
  assertSameGraph(readByOxigraph(text, format).map(plain), quads.map(plain));
}

export function readByRapper(text, format) {
  const args = ['--quiet', '-f', 'noNet', '-i', format, '-o', 'ntriples', '-', BASE];
  const lines = execFileSync('rapper', args, { input: text, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return readBack(lines, 'ntriples');
}

function spelled(term, label) {
  const { termType, value } = term;
  if (termType === 'BlankNode') return `_:${label(value)}`;
  if (termType === 'DefaultGraph') return '';
  if (termType === 'NamedNode') return `<${value}>`;
  if (termType === 'Quad') {
    const parts = [term.subject, term.predicate, term.object, term.graph];
    return `(${parts.map((part) => spelled(part, label)).join(' ')})`;
  }
  const kind = term.language ? `@${term.language}${term.direction || ''}` : term.datatype.value;
  return JSON.stringify(value) + kind;
}

/**
 * Sorted lines, in which a blank node is named by all that lies up to `rounds` triples away from
 * it. rdf-isomorphic takes minutes on a long chain, and misreads some datatypes.
 */
function fingerprint(quads, names, rounds = 6) {
  const nameOf = (text) => names.get(text) ?? names.set(text, names.size).get(text);
  const distinct = new Map();
  for (const each of quads) {
    const labels = [];
    const shape = spelled(each, (label) => labels.push(label) && '');
    distinct.set(shape + JSON.stringify(labels), { shape, id: nameOf(shape), labels });
  }
  let colours = new Map();
  const coloursOf = (labels) => labels.map((label) => colours.get(label)).join();
  for (let round = 0; round < rounds; round++) {
    const mentions = new Map();
    for (const { id, labels } of distinct.values()) {
      for (const [index, label] of labels.entries()) {
        if (!mentions.has(label)) mentions.set(label, []);
        mentions.get(label).push(`${id} ${coloursOf(labels)} ${index} ${labels.indexOf(label)}`);
      }
    }
    colours = new Map(
      [...mentions].map(([label, all]) => [label, nameOf(all.toSorted().join(';'))]),
    );
  }
  return [...distinct.values()]
    .map(({ shape, labels }) => `${shape} ${coloursOf(labels)}`)
    .toSorted((a, b) => (a < b ? -1 : 1));
}

export function assertSameGraph(actual, expected) {
  const names = new Map();
  assert.deepEqual(fingerprint(actual, names), fingerprint(expected, names));
}

/** The same graph, with other labels and its quads in another order. */
export function disguised(quads, seed) {
  const random = () => (seed = (seed * 48_271) % 2_147_483_647);
  // The first number from a small seed is small too, and would keep the first quad first.
  random();
  const nodes = new Map();
  const renamed = (term) => {
    if (term.termType === 'Quad') {
      return quad(...[term.subject, term.predicate, term.object, term.graph].map(renamed));
    }
    if (term.termType !== 'BlankNode') return term;
    if (!nodes.has(term.value)) nodes.set(term.value, blank(`x${random()}`));
    return nodes.get(term.value);
  };
  return quads
    .map((each) => [random(), renamed(each)])
    .toSorted(([a], [b]) => a - b)
    .map(([, each]) => each);
}

/** `ex:s ex:p` a chain of blank nodes. `link` gives the properties of one node. */
export function chain(length, link, end = rdf('nil')) {
  const node = (index) => (index === length ? end : blank(`n${index}`));
  const links = Array.from({ length }, (_, index) =>
    link(node(index + 1), index).map((pair) => quad(node(index), ...pair)),
  );
  return [quad(ex('s'), ex('p'), node(0)), ...links.flat()];
}

export const nextLink = (next) => [[ex('next'), next]];
export const listCell = (next, index) => [
  [rdf('first'), ex(`i${index % 3}`)],
  [rdf('rest'), next],
];
