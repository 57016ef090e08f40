import assert from 'node:assert/strict';
import fc from 'fast-check';
import { diff } from '../../dist/diff.js';
import { check } from '../support/property.mjs';
import { blank, disguised, factory, iri, renamed, times } from './graphs.mjs';

const NODES = 6;
const LABELS = times(NODES, (n) => n);
const node = fc.constantFrom(...LABELS).map(blank);
const name = fc.constantFrom('p', 'q').map(iri);
const resource = fc.oneof(node, node, name);
const quadOf = (...terms) => fc.tuple(...terms).map((each) => factory.quad(...each));
const object = fc.oneof(
  resource,
  resource,
  fc.constant(factory.literal('p')),
  quadOf(resource, name, resource),
);
const inDefault = fc.constant(factory.defaultGraph());
const quad = quadOf(resource, name, object, fc.oneof(inDefault, inDefault, resource));

/** Each node has one link of each kind in and one out, so that no node stands out. */
const regular = (graph) =>
  fc
    .array(fc.shuffledSubarray(LABELS, { minLength: NODES }), { minLength: 2, maxLength: 2 })
    .map((orders) =>
      orders.flatMap((order, kind) =>
        order.map((to, from) => factory.quad(blank(from), iri(kind), blank(to), graph)),
      ),
    );
const anyRegular = fc.oneof(regular(), regular(blank(0)));
const graph = fc.oneof(fc.array(quad, { maxLength: 8 }), anyRegular);
const seed = fc.integer({ min: 1, max: 2 ** 30 });
const edited = fc
  .tuple(graph, fc.array(quad, { maxLength: 1 }), fc.nat(1), seed)
  .map(([quads, more, less, order]) => [quads, disguised([...quads.slice(less), ...more], order)]);
const pair = fc.oneof(edited, fc.tuple(regular(), regular()), fc.tuple(graph, graph));

const ordersOf = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item) =>
        ordersOf(items.filter((each) => each !== item)).map((rest) => [item, ...rest]),
      );
const ORDERS = ordersOf(LABELS);

const keyOf = (term, order = LABELS) =>
  term.termType === 'Quad'
    ? `(${[term.subject, term.predicate, term.object, term.graph].map((each) => keyOf(each, order)).join()})`
    : term.termType + (term.termType === 'BlankNode' ? order[term.value] : term.value);

/** Tries every way to rename the blank nodes, whose labels must be among `LABELS`. */
function areIsomorphic(before, after) {
  const wanted = new Set(after.map((each) => keyOf(each)));
  if (new Set(before.map((each) => keyOf(each))).size !== wanted.size) return false;
  return ORDERS.some((order) => before.every((each) => wanted.has(keyOf(each, order))));
}

describe('diff, on random graphs', () => {
  it('finds no difference after shuffling, repeating and relabelling', () => {
    const apart = (graphs) =>
      graphs.flatMap((quads, n) => quads.map((each) => renamed(each, (label) => `${n}_${label}`)));
    return check(
      fc.property(fc.array(graph, { maxLength: 5 }).map(apart), seed, (quads, order) => {
        const copy = disguised([...quads, ...quads.slice(0, 3)], order);
        assert.deepEqual(diff(quads, copy), { removed: [], added: [] });
      }),
    );
  });

  it('gives what turns the old graph into the new one', () => {
    return check(
      fc.property(pair, ([before, after]) => {
        const { removed, added } = diff(before, after);
        const gone = new Set(removed.map((each) => keyOf(each)));
        const kept = before.filter((each) => !gone.has(keyOf(each)));
        const fresh = added.map((each) => renamed(each, (label) => `new${label}`));
        assert.ok(areIsomorphic(disguised([...kept, ...fresh]), after));
      }),
      500,
    );
  });

  it('agrees with brute force', () => {
    return check(
      fc.property(pair, ([before, after]) => {
        const { removed, added } = diff(before, after);
        assert.equal(removed.length + added.length === 0, areIsomorphic(before, after));
      }),
      1000,
    );
  });
});
