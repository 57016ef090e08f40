// Colour refinement: blank nodes keep one colour for as long as their surroundings look alike.
// Colours depend on neither labels nor order. A clash of hashes can only leave two nodes with one
// colour, which costs time later and never changes a verdict.
import { addTo, type Edge, edgeKey } from './edges';

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + value + 1;
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
}

interface Vertex {
  colour: number;
  readonly links: Link[];
}

interface Link {
  readonly shape: number;
  readonly vertices: Vertex[];
}

const hashOf = ({ shape, vertices }: Link): number =>
  vertices.reduce((hash, { colour }) => mix(hash, colour), mix(0, shape));

export class Colouring {
  private readonly vertices = new Map<number, Vertex>();
  private readonly links: Link[];
  /** The vertices of each colour. */
  private readonly cells: Set<Vertex>[];

  constructor(edges: Edge[]) {
    this.links = edges.map(({ shape, nodes }) => {
      const link = { shape, vertices: nodes.map((node) => this.vertex(node)) };
      for (const vertex of link.vertices) vertex.links.push(link);
      return link;
    });
    this.cells = [new Set(this.vertices.values())];
    this.refine([...this.vertices.values()]);
  }

  /** Isomorphic components have the same fingerprint. Others rarely do, unless they are regular. */
  fingerprint(): number {
    return this.links.reduce((sum, link) => (sum + hashOf(link)) | 0, 0);
  }

  colourOf(node: number): number {
    return this.vertex(node).colour;
  }

  /** Whether no other node has this node's colour. */
  isUnique(node: number): boolean {
    return this.cells[this.colourOf(node)]!.size === 1;
  }

  /**
   * Gives each node a colour of its own, and spells out the edges with colours for labels. Equal
   * texts thus prove an isomorphism. Ties are broken in the order of the input. That does not show
   * in the text where the tied nodes are interchangeable, as they are in any tree, ring or clique.
   */
  spell(): string {
    for (const cell of this.cells) {
      for (const vertex of cell) if (cell.size > 1) this.refine(this.recolour([vertex]));
    }
    const lines = this.links.map(({ shape, vertices }) =>
      edgeKey({ shape, nodes: vertices.map(({ colour }) => colour) }),
    );
    return lines.sort().join(' ');
  }

  private vertex(node: number): Vertex {
    let vertex = this.vertices.get(node);
    if (!vertex) this.vertices.set(node, (vertex = { colour: 0, links: [] }));
    return vertex;
  }

  /** Each round looks only at the links of the vertices that the round before has recoloured. */
  private refine(changed: Vertex[]): void {
    while (changed.length > 0 && this.cells.length < this.vertices.size) {
      const hashes = new Map<Vertex, number>();
      const links = new Set<Link>();
      for (const vertex of changed) for (const link of vertex.links) links.add(link);
      for (const link of links) {
        const hash = hashOf(link);
        for (const [place, vertex] of link.vertices.entries()) {
          hashes.set(vertex, ((hashes.get(vertex) ?? 0) + mix(hash, place)) | 0);
        }
      }
      const touched = new Map<number, Vertex[]>();
      for (const vertex of hashes.keys()) addTo(touched, vertex.colour, vertex);
      changed = [];
      for (const vertices of inOrder(touched)) {
        for (const part of this.split(vertices, hashes)) {
          for (const vertex of this.recolour(part)) changed.push(vertex);
        }
      }
    }
  }

  /**
   * Splits a cell by the hashes of its `touched` vertices, and returns the parts to recolour. The
   * largest part keeps the old one, so no vertex is recoloured more than log n times (Hopcroft).
   */
  private split(touched: Vertex[], hashes: Map<Vertex, number>): Vertex[][] {
    const cell = this.cells[touched[0]!.colour]!;
    if (cell.size === 1) return [];
    const byHash = new Map<number, Vertex[]>();
    for (const vertex of touched) addTo(byHash, hashes.get(vertex)!, vertex);
    const parts = inOrder(byHash).sort((a, b) => b.length - a.length);
    if (parts[0]!.length > cell.size - touched.length) {
      parts[0] = [...cell].filter((vertex) => !hashes.has(vertex));
    }
    return parts.filter((part) => part.length > 0);
  }

  private recolour(vertices: Vertex[]): Vertex[] {
    for (const vertex of vertices) {
      this.cells[vertex.colour]!.delete(vertex);
      vertex.colour = this.cells.length;
    }
    this.cells.push(new Set(vertices));
    return vertices;
  }
}

function inOrder(groups: Map<number, Vertex[]>): Vertex[][] {
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}
