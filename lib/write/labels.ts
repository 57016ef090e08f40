// The blank node labels of pretty output. A label is a hash of the triples that mention the node, so
// an edit elsewhere in the graph leaves it as it is. Nodes with the same hash also get a number, and
// most of this file puts those nodes in an order that does not depend on the order of the input.
//
// A node is "shared" here if it needs a label however deeply a syntax can nest: it is an object more
// than once, lies on a cycle, names a graph or stands in a triple term. All other nodes form trees.
import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { quadOf, spell, termsOf } from './terms';
import { DescriptionTrees, FULL_NESTING, type SubjectDescription } from './trees';

/** Every hash is below this, so that two of them add up exactly. */
const HASHES = 2 ** 52;
const LABEL_LENGTH = 6;
/** A long chain of shared nodes that look alike would need a round for each, and so quadratic time. */
const MOST_ROUNDS = 8;

/** Two 32-bit hashes, joined to a number below `HASHES`. Not cryptographic. */
export function hash(input: string | Uint8Array): number {
  let high = 0x811c9dc5;
  let low = 0x27d4eb2f;
  for (let index = 0; index < input.length; index++) {
    const code = typeof input === 'string' ? input.charCodeAt(index) : input[index]!;
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x85ebca6b);
    low = Math.imul(low ^ (low >>> 13) ^ code, 0xc2b2ae35);
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}

const pair = new DataView(new ArrayBuffer(16));
const pairBytes = new Uint8Array(pair.buffer);

function hashPair(first: number, second: number): number {
  pair.setFloat64(0, first);
  pair.setFloat64(8, second);
  return hash(pairBytes);
}

/** Combines hashes whose order must not matter. */
const sum = (a: number, b: number): number => (a + b) % HASHES;

const isBlank = ({ termType }: RDF.Term): boolean => termType === 'BlankNode';

export function mayHoldBlank({ subject, object, graph }: RDF.Quad): boolean {
  return isBlank(subject) || isBlank(object) || isBlank(graph) || object.termType === 'Quad';
}

/** A blank node, with its links to other blank nodes. */
class Vertex {
  /** The hash of the quads that mention the node. The new label is made from it. */
  ownHash = 0;
  /** Starts as `ownHash`, and takes in the hashes of more distant nodes with each round. */
  hash = 0;
  /** `kind` is a hash of the quad that links the two nodes, and of the place of `to` in that quad. */
  readonly links: { to: Vertex; kind: number }[] = [];
  /** The node in which this one is nested, and those that are nested in it. */
  parent: Vertex | undefined;
  readonly children: Vertex[] = [];
  isVisited = false;

  constructor(
    readonly oldLabel: string,
    readonly isShared: boolean,
  ) {}
}

function verticesOf(descriptions: SubjectDescription[]): Vertex[] {
  const trees = new DescriptionTrees(descriptions, { ...FULL_NESTING, maxDepth: Infinity });
  const vertices = new Map<string, Vertex>();
  for (const quad of descriptions.flatMap(({ quads }) => quads.filter(mayHoldBlank))) {
    const terms = termsOf(quad);
    const quadHash = hash(terms.map((term) => (isBlank(term) ? '_' : spell(term))).join(' '));
    let previous: Vertex | undefined;
    for (const [position, term] of terms.entries()) {
      if (!isBlank(term)) continue;
      const vertex = vertices.get(term.value) ?? new Vertex(term.value, !trees.isAnonymous(term));
      vertices.set(term.value, vertex);
      const kind = hashPair(position, quadHash);
      vertex.hash = vertex.ownHash = sum(vertex.ownHash, kind);
      if (previous) {
        previous.links.push({ to: vertex, kind });
        vertex.links.push({ to: previous, kind: hashPair(-position, quadHash) });
      }
      if (previous && !vertex.isShared) {
        vertex.parent = previous;
        previous.children.push(vertex);
      }
      previous = vertex;
    }
  }
  return [...vertices.values()];
}

const compareHashes = (a: Vertex, b: Vertex): number => a.ownHash - b.ownHash || a.hash - b.hash;

/** Each node before those that are nested in it. Roots and siblings are in the order of their hashes. */
function parentsFirst(vertices: Vertex[]): Vertex[] {
  const order = vertices.filter(({ parent }) => parent === undefined).sort(compareHashes);
  for (const { children } of order) {
    for (const child of children.sort(compareHashes)) order.push(child);
  }
  return order;
}

/**
 * One round: each node takes in the hashes of its neighbours. The hashes then pass up each tree and
 * down again, so that one round covers a tree of any depth. `vertices` has parents first.
 */
function hashNeighbours(vertices: Vertex[]): void {
  const hashes = vertices.map((vertex) =>
    vertex.links.reduce((total, { to, kind }) => sum(total, hashPair(kind, to.hash)), vertex.hash),
  );
  for (const [index, vertex] of vertices.entries()) vertex.hash = hashes[index]!;
  for (const child of vertices.toReversed()) {
    if (child.parent) child.parent.hash = sum(child.parent.hash, hashPair(child.hash, 0));
  }
  for (const child of vertices) {
    if (child.parent) child.hash = hashPair(child.hash, child.parent.hash);
  }
}

/**
 * Where hashes tie, the old labels decide, with "b_9" before "b_10". The labels that `relabel` gives
 * are thus in the order in which their nodes were chosen, and writing its output again changes nothing.
 */
function compareShared(a: Vertex, b: Vertex): number {
  const byLength = a.oldLabel.length - b.oldLabel.length;
  return compareHashes(a, b) || byLength || (a.oldLabel < b.oldLabel ? -1 : 1);
}

/**
 * The unvisited shared nodes that are linked to `start`, directly or through trees, in order.
 * They take in the kinds of those links, which tells the next node of a ring from the one before.
 */
function sharedNeighbours(start: Vertex): Vertex[] {
  const found = new Set<Vertex>();
  const passed = new Set([start]);
  for (const vertex of passed) {
    vertex.isVisited = true;
    for (const { to, kind } of vertex.links) {
      if (to.isVisited) continue;
      (to.isShared ? found : passed).add(to);
      to.hash = sum(to.hash, kind);
    }
  }
  return [...found].sort(compareShared);
}

/**
 * Orders the shared nodes by a depth-first walk through each connected part of the graph. Two copies
 * of one structure are then numbered one after the other, whichever of them comes first.
 */
function walkShared(shared: Vertex[]): Vertex[] {
  const components = shared.sort(compareShared).map((start) => {
    const component: Vertex[] = [];
    const waiting = [start];
    for (let vertex; (vertex = waiting.pop()); ) {
      if (vertex.isVisited) continue;
      component.push(vertex);
      for (const neighbour of sharedNeighbours(vertex).reverse()) waiting.push(neighbour);
    }
    return component;
  });
  // Hashing cannot tell a ring of six from two rings of three, but their sizes can.
  return components.sort((a, b) => a.length - b.length).flat();
}

/** All nodes, in the order in which those with the same label are to be numbered. */
function numberingOrder(unsorted: Vertex[]): Vertex[] {
  const vertices = parentsFirst(unsorted);
  const shared = vertices.filter(({ isShared }) => isShared);
  const hasTies = (): boolean => new Set(shared.map((vertex) => vertex.hash)).size < shared.length;
  for (let round = 0; round < MOST_ROUNDS && hasTies(); round++) hashNeighbours(vertices);
  const order = walkShared(shared);
  // Once each shared node has a hash of its own, trees that still tie are interchangeable.
  for (const vertex of vertices) vertex.hash = vertex.ownHash;
  for (const [rank, vertex] of order.entries()) vertex.hash = rank;
  hashNeighbours(vertices);
  return order.concat(parentsFirst(vertices).filter(({ isShared }) => !isShared));
}

/** Gives every blank node a new label. The descriptions must have no repeated quads. */
export function relabel(descriptions: SubjectDescription[], prefix: string): void {
  const factory = new DataFactory<RDF.BaseQuad>();
  const counts = new Map<string, number>();
  const nodes = new Map<string, RDF.Term>();
  for (const { oldLabel, ownHash } of numberingOrder(verticesOf(descriptions))) {
    const label = prefix + (ownHash % 36 ** LABEL_LENGTH).toString(36).padStart(LABEL_LENGTH, '0');
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    nodes.set(oldLabel, factory.blankNode(count === 1 ? label : `${label}_${count}`));
  }
  const replaced = (term: RDF.Term): RDF.Term => (isBlank(term) ? nodes.get(term.value)! : term);
  for (const description of descriptions) {
    description.quads = description.quads.map((quad) =>
      mayHoldBlank(quad) ? quadOf(termsOf(quad).map(replaced), factory) : quad,
    );
    ({ subject: description.subject, graph: description.graph } = description.quads[0]!);
  }
}
