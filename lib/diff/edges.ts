// Quads as numbers, so that the rest of a comparison is exact without handling long strings.
import type * as RDF from '@rdfjs/types';

/** A quad, as a link between its blank nodes. */
export interface Edge {
  /** Two edges have the same shape if they differ only in the names of their blank nodes. */
  readonly shape: number;
  /** Each blank node once, in reading order. */
  readonly nodes: number[];
}

/** Gives each distinct key a number, counting from 0. */
export class Numbering<Key = string> {
  private readonly numbers = new Map<Key, number>();

  of(key: Key): number {
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.numbers.size));
    return number;
  }
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export const edgeKey = ({ shape, nodes }: Edge): string => [shape, ...nodes].join();

/** The shapes of both sides of one comparison. */
export class Shapes extends Numbering {
  private readonly texts = new Numbering();

  edgeOf(quad: RDF.BaseQuad, labels: Numbering): Edge {
    const nodes: number[] = [];
    const parts: (string | number)[] = [];
    const waiting = [quad.graph, quad.object, quad.predicate, quad.subject];
    for (let term; (term = waiting.pop()); ) {
      if (term.termType === 'Quad') {
        parts.push('(');
        waiting.push(term.graph, term.object, term.predicate, term.subject);
      } else if (term.termType === 'BlankNode') {
        const node = labels.of(term.value);
        if (!nodes.includes(node)) nodes.push(node);
        parts.push(`_${nodes.indexOf(node)}`);
      } else {
        parts.push(this.termKey(term));
      }
    }
    return { shape: this.of(parts.join()), nodes };
  }

  private termKey(term: RDF.Term): string | number {
    const text = this.texts.of(term.value);
    if (term.termType === 'NamedNode') return text;
    if (term.termType !== 'Literal') return term.termType === 'Variable' ? `?${text}` : '';
    if (!term.language) return `${text}^${this.texts.of(term.datatype.value)}`;
    return `${text}@${this.texts.of(term.language.toLowerCase())}${term.direction ?? ''}`;
  }
}

/** Groups the edges that are connected through their blank nodes. An edge without any is alone. */
export function componentsOf<Each extends Edge>(edges: Each[]): Each[][] {
  const unvisited = new Map<number, Each[]>();
  for (const edge of edges) for (const node of edge.nodes) addTo(unvisited, node, edge);
  const components: Each[][] = [];
  for (const start of edges) {
    if (start.nodes.length > 0 && !unvisited.has(start.nodes[0]!)) continue;
    const component = new Set([start]);
    for (const { nodes } of component) {
      for (const node of nodes) {
        for (const edge of unvisited.get(node) ?? []) component.add(edge);
        unvisited.delete(node);
      }
    }
    components.push([...component]);
  }
  return components;
}
