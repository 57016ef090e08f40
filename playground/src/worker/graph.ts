// Chooses what to draw: all of a small graph, or the neighbourhood of one resource.
import type * as RDF from '@rdfjs/types';
import { write } from 'rdfxml-kit/write';
import type { Reading } from './reading';
import { clipped, patternsOf, type Terms } from './terms';

export interface Resource {
  /** Its IRI, or "_:" and its label. The library's DOT names nodes the same way. */
  name: string;
  text: string;
  /** The literal by which a search found it. */
  foundBy?: string;
}

export interface Excerpt {
  dot: string;
  /** The resources that are drawn. */
  resources: Resource[];
  /** Absent if the whole graph is drawn. */
  focus?: Resource;
  /** The part of the neighbourhood that is drawn, and the size of all of it, in triples. */
  start: number;
  size: number;
  total: number;
  /** Whether the graph is small enough to be drawn whole. */
  isSmall: boolean;
}

/** Beyond these numbers of triples, a drawing cannot be read. */
const LARGEST_WHOLE = 100;
const LARGEST_NEIGHBOURHOOD = 40;
const MOST_FOUND = 12;

function nameOf({ termType, value }: RDF.Term): string | undefined {
  if (termType === 'BlankNode') return `_:${value}`;
  return termType === 'NamedNode' ? value : undefined;
}

export class Graph {
  private readonly bySubject = new Map<string | undefined, RDF.Quad[]>();

  constructor(
    private readonly reading: Reading,
    private readonly terms: Terms,
  ) {
    for (const quad of reading.quads) {
      const name = nameOf(quad.subject);
      const quads = this.bySubject.get(name);
      if (quads) quads.push(quad);
      else this.bySubject.set(name, [quad]);
    }
  }

  /** A name that the graph no longer has, after an edit, counts as none. */
  excerpt(name: string | undefined, from: number): Excerpt {
    const { quads, prefixes } = this.reading;
    const isSmall = quads.length <= LARGEST_WHOLE;
    const focus = this.termNamed(name) ?? (isSmall ? undefined : quads[0]!.subject);
    const all = focus ? this.neighbourhood(focus) : quads;
    const size = focus ? LARGEST_NEIGHBOURHOOD : LARGEST_WHOLE;
    const start = from < all.length ? from : 0;
    const drawn = all.slice(start, start + size);
    const nodes = drawn.flatMap(({ subject, object }) => [subject, object]);
    return {
      dot: write(drawn, { format: 'dot', prefixes, mergeGraphs: true }),
      resources: nodes
        .filter((term) => nameOf(term) !== undefined)
        .map((term) => this.resource(term)),
      focus: focus && this.resource(focus),
      start,
      size,
      total: all.length,
      isSmall,
    };
  }

  /** Finds resources by their names or their literals. The shortest match is the closest. */
  search(search: string): Resource[] {
    const patterns = patternsOf(search);
    if (patterns.length === 0) return [];
    const found = new Map<string | undefined, { resource: RDF.Term; match: RDF.Term }>();
    const consider = (resource: RDF.Term, match: RDF.Term): void => {
      if (!patterns.every((pattern) => this.terms.matches(match, pattern))) return;
      const rival = found.get(nameOf(resource))?.match.value.length ?? Infinity;
      if (match.value.length < rival) found.set(nameOf(resource), { resource, match });
    };
    for (const { subject, object } of this.reading.quads) {
      consider(subject, subject);
      if (object.termType === 'Literal') consider(subject, object);
      else if (object.termType !== 'Quad') consider(object, object);
    }
    const ranked = Array.from(found.values(), ({ resource, match }) => ({
      ...this.resource(resource),
      foundBy: match === resource ? undefined : clipped(match.value),
    }));
    const lengthOf = ({ foundBy, text }: Resource): number => (foundBy ?? text).length;
    return ranked.sort((a, b) => lengthOf(a) - lengthOf(b)).slice(0, MOST_FOUND);
  }

  private termNamed(name: string | undefined): RDF.Term | undefined {
    if (name === undefined) return undefined;
    const asSubject = this.bySubject.get(name)?.[0]?.subject;
    return asSubject ?? this.reading.quads.find(({ object }) => nameOf(object) === name)?.object;
  }

  /** What is said of the resource and of the blank nodes in that, and then what refers to it. */
  private neighbourhood(focus: RDF.Term): RDF.Quad[] {
    const quads = new Set<RDF.Quad>();
    const subjects = new Set([nameOf(focus)]);
    for (const subject of subjects) {
      for (const quad of this.bySubject.get(subject) ?? []) {
        quads.add(quad);
        if (quad.object.termType === 'BlankNode') subjects.add(nameOf(quad.object));
      }
    }
    for (const quad of this.reading.quads) if (quad.object.equals(focus)) quads.add(quad);
    return [...quads];
  }

  private resource(term: RDF.Term): Resource {
    return { name: nameOf(term)!, text: this.terms.view(term).text };
  }
}
