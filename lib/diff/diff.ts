import type * as RDF from '@rdfjs/types';
import { type Edge, edgeKey, Numbering, Shapes } from './edges';
import { Matcher } from './matching';

/** Quads of the two inputs, each once, in the order in which they were given. */
export interface Difference<Quad extends RDF.BaseQuad = RDF.Quad> {
  removed: Quad[];
  added: Quad[];
}

/** The distinct quads of one input. */
class Side<Quad extends RDF.BaseQuad> {
  private readonly quads: Quad[] = [];
  /** For each quad without a blank node, its shape and its index in `quads`. */
  private readonly ground = new Map<number, number>();
  readonly edges: (Edge & { index: number })[] = [];

  constructor(quads: Iterable<Quad>, shapes: Shapes) {
    const labels = new Numbering();
    const seen = new Set<string>();
    for (const quad of quads) {
      if (!quad?.subject || !quad.predicate || !quad.object || !quad.graph) {
        throw new TypeError('Only RDF/JS quads can be compared.');
      }
      const { shape, nodes } = shapes.edgeOf(quad, labels);
      const index = this.quads.length;
      if (nodes.length === 0) {
        if (this.ground.has(shape)) continue;
        this.ground.set(shape, index);
      } else {
        if (seen.size === seen.add(edgeKey({ shape, nodes })).size) continue;
        // The copy has no spare room, which would be most of a short array's memory.
        this.edges.push({ shape, nodes: nodes.slice(), index });
      }
      this.quads.push(quad);
    }
  }

  /** The ground quads that `other` lacks, and the quads of the `unmatched` components. */
  missingFrom(other: Side<Quad>, unmatched: { index: number }[][]): Quad[] {
    const isMissing = new Uint8Array(this.quads.length);
    for (const [shape, index] of this.ground) if (!other.ground.has(shape)) isMissing[index] = 1;
    for (const edges of unmatched) for (const { index } of edges) isMissing[index] = 1;
    return this.quads.filter((_, index) => isMissing[index]);
  }
}

/**
 * What one graph or dataset has and the other lacks. Both lists are empty if and only if the two are
 * isomorphic. Quads that are connected through blank nodes are removed or added together.
 *
 * @throws RdfXmlError `limit-exceeded`, if blank nodes look so much alike that matching them would
 * take too long.
 */
export function diff<Quad extends RDF.BaseQuad = RDF.Quad>(
  before: Iterable<Quad>,
  after: Iterable<Quad>,
): Difference<Quad> {
  const shapes = new Shapes();
  const [left, right] = [new Side(before, shapes), new Side(after, shapes)];
  const [removed, added] = new Matcher(shapes).unmatched(left.edges, right.edges);
  return { removed: left.missingFrom(right, removed), added: right.missingFrom(left, added) };
}
