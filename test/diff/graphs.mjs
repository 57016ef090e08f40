// Graphs of blank nodes that look alike, and ways to disguise a graph.
import { DataFactory } from 'rdf-data-factory';

export const factory = new DataFactory();
export const iri = (name) => factory.namedNode(`http://example.org/${name}`);
export const blank = (label) => factory.blankNode(String(label));
export const link = (from, to, graph) => factory.quad(blank(from), iri('p'), blank(to), graph);
export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).flat();

export const ring = (size, name = 'r', graph = factory.defaultGraph()) =>
  times(size, (n) => link(`${name}_${n}`, `${name}_${(n + 1) % size}`, graph));

const bothWays = (from, to) => [link(from, to), link(to, from)];
export const clique = (size) => times(size, (a) => times(a, (b) => bothWays(a, b)));

/** A ring with a chord from each node, in LCF notation. Each node has three neighbours. */
export const cubic = (chords) =>
  times(chords.length, (n) => [
    ...bothWays(n, (n + 1) % chords.length),
    link(n, (n + chords[n] + chords.length) % chords.length),
  ]);

/** Each node of a 4 by 4 torus is linked to those that the `steps` lead to. */
export const torus = (steps) =>
  times(16, (n) =>
    steps.flatMap(([x, y]) => bothWays(n, ((n + x) % 4) + 4 * (((n >> 2) + y) % 4))),
  );

export function shuffled(items, seed = 1) {
  const result = [...items];
  for (let index = result.length - 1; index > 0; index--) {
    seed = (seed * 48_271) % 2_147_483_647;
    const other = seed % (index + 1);
    [result[index], result[other]] = [result[other], result[index]];
  }
  return result;
}

export function renamed(term, rename) {
  if (term.termType === 'BlankNode') return blank(rename(term.value));
  if (term.termType !== 'Quad') return term;
  const { subject, predicate, object, graph } = term;
  return factory.quad(...[subject, predicate, object, graph].map((each) => renamed(each, rename)));
}

/** The same graph, in another order and with other labels. */
export function disguised(quads, seed = 1) {
  const labels = new Map();
  const rename = (label) => labels.get(label) ?? labels.set(label, labels.size).get(label);
  return shuffled(quads, seed).map((quad) => renamed(quad, rename));
}
