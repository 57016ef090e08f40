// Groups quads by subject, and decides which blank nodes are written nested, without a label, and
// which chains of them are written as lists.
import type * as RDF from '@rdfjs/types';
import { RDF_FIRST, RDF_NIL, RDF_REST } from '../common/namespaces';
import { termsOf } from './terms';

/** All that one graph says about one subject. */
export interface SubjectDescription {
  subject: RDF.Quad_Subject;
  graph: RDF.Quad_Graph;
  quads: RDF.Quad[];
  /** What is written above it, each in the syntax of the output. */
  comments?: string[];
}

/** Which blank nodes a syntax, or the quads at hand, allow to be written without a label. */
export interface NestingRules {
  /** False if the blank node must keep its label, as when later quads may mention it again. */
  canNest(node: RDF.Term): boolean;
  /** Whether the syntax's notation for lists can hold this member. */
  canBeMember(term: RDF.Term): boolean;
  /** A node that lies deeper gets a label, and its description starts again at the top level. */
  readonly maxDepth: number;
}

export const FULL_NESTING: NestingRules = {
  canNest: () => true,
  canBeMember: () => true,
  // This depth keeps the size of the indentation linear, bounds the printers' recursion, and stays
  // below the 256 nested elements at which libxml2 refuses a document.
  maxDepth: 64,
};
export const NO_NESTING: NestingRules = { ...FULL_NESTING, canNest: () => false };

/** A map key for an IRI or a blank node. No IRI holds a space, so the two kinds cannot clash. */
export function termKey({ termType, value }: RDF.Term): string {
  return termType === 'BlankNode' ? ` ${value}` : value;
}

/** Groups quads by graph and subject, in the order in which each subject first appears. */
export class Descriptions {
  readonly all: SubjectDescription[] = [];
  private byKey: Map<unknown, SubjectDescription> | undefined;
  private last: SubjectDescription | undefined;

  /** `isRough` groups only the subjects that are one object, which is faster than comparing them. */
  constructor(private readonly isRough = false) {}

  /** Gives the description that now has the quad. */
  add(quad: RDF.Quad): SubjectDescription {
    const { subject, graph } = quad;
    const { last } = this;
    if (last?.subject === subject && last.graph === graph) {
      last.quads.push(quad);
      return last;
    }
    // Most records have one subject, and need no index.
    if (last) this.byKey ??= new Map([[this.key(last), last]]);
    const key = last && this.key(quad);
    this.last = this.byKey?.get(key);
    if (this.last) {
      this.last.quads.push(quad);
    } else {
      this.all.push((this.last = { subject, graph, quads: [quad] }));
      this.byKey?.set(key, this.last);
    }
    return this.last;
  }

  private key({ subject, graph }: SubjectDescription | RDF.Quad): unknown {
    if (graph.termType !== 'DefaultGraph') return `${termKey(graph)}>${termKey(subject)}`;
    return this.isRough ? subject : termKey(subject);
  }
}

/** How the quads at hand use one blank node. */
class BlankNodeUse {
  description: SubjectDescription | undefined;
  /** The description that has the node as an object. */
  parent: SubjectDescription | undefined;
  needsLabel = false;
  /** Whether the walk down from the roots has reached the node. */
  isPlaced = false;
  /** Whether a well-formed list starts here. Undefined until that has been worked out. */
  isList: boolean | undefined;

  constructor(readonly graph: RDF.Term) {}
}

/** Descriptions as trees: a blank node that is an object only once is nested at that place. */
export class DescriptionTrees {
  /** The descriptions that are written at the top level, in the order given. */
  readonly roots: SubjectDescription[];
  /** Whether any quad has a triple term or a base direction. */
  isRdf12 = false;
  /** Has only the blank nodes that the rules allow to be nested. */
  private readonly blankNodes = new Map<string, BlankNodeUse>();
  private hasUnnestable = false;

  constructor(
    descriptions: SubjectDescription[],
    private readonly nesting: NestingRules,
  ) {
    for (const description of descriptions) this.countMentions(description);
    this.roots = descriptions;
    if (this.blankNodes.size === 0) return;
    const isRoot = ({ subject }: SubjectDescription): boolean => !this.anonymous(subject)?.parent;
    this.place(descriptions.filter(isRoot));
    for (const node of this.blankNodes.values()) {
      if (!node.isPlaced && node.parent && !node.needsLabel) this.place(this.labelCycleAbove(node));
    }
    this.roots = descriptions.filter(isRoot);
  }

  /** Whether any blank node is written with a label. */
  get hasLabels(): boolean {
    return this.hasUnnestable || [...this.blankNodes.values()].some((node) => node.needsLabel);
  }

  /** Whether the term is a blank node that is written without a label. */
  isAnonymous(term: RDF.Term): boolean {
    return this.anonymous(term) !== undefined;
  }

  /** The quads whose subject is this anonymous node. Undefined for any other term. */
  nestedQuads(term: RDF.Term): RDF.Quad[] | undefined {
    const node = this.anonymous(term);
    return node && (node.description?.quads ?? []);
  }

  /** The members of the list that starts at an anonymous node, if one does. */
  membersOf(head: RDF.Term): RDF.Term[] | undefined {
    if (!this.blankNodes.get(head.value)!.isList) return undefined;
    const members = [];
    for (let term = head; term.termType === 'BlankNode'; ) {
      const [first, rest] = this.cell(term)!;
      members.push(first);
      term = rest;
    }
    return members;
  }

  private anonymous({ termType, value }: RDF.Term): BlankNodeUse | undefined {
    const node = termType === 'BlankNode' ? this.blankNodes.get(value) : undefined;
    return node?.needsLabel ? undefined : node;
  }

  private countMentions(description: SubjectDescription): void {
    const { subject, graph, quads } = description;
    this.keepLabel(graph, graph);
    const described = this.mention(subject, graph);
    if (described) described.description = description;
    for (const { object } of quads) {
      const node = this.mention(object, graph);
      if (node) {
        if (node.parent) node.needsLabel = true;
        node.parent = description;
      } else if (object.termType === 'Literal') {
        if (object.direction) this.isRdf12 = true;
      } else if (object.termType === 'Quad') {
        this.isRdf12 = true;
        for (const term of termsOf(object)) this.keepLabel(term, graph);
      }
    }
  }

  /** A blank node cannot be nested if it names a graph or stands in a triple term. */
  private keepLabel(term: RDF.Term, graph: RDF.Term): void {
    const node = this.mention(term, graph);
    if (node) node.needsLabel = true;
  }

  /** Notes that a graph mentions a term. Undefined unless it is a blank node that may be nested. */
  private mention(term: RDF.Term, graph: RDF.Term): BlankNodeUse | undefined {
    if (term.termType !== 'BlankNode') return undefined;
    if (!this.nesting.canNest(term)) {
      this.hasUnnestable = true;
      return undefined;
    }
    let node = this.blankNodes.get(term.value);
    if (node === undefined) {
      node = new BlankNodeUse(graph);
      this.blankNodes.set(term.value, node);
    } else if (node.graph !== graph && termKey(node.graph) !== termKey(graph)) {
      node.needsLabel = true;
    }
    return node;
  }

  /** Walks down from the roots, to find the lists and the nodes that lie too deep. */
  private place(roots: SubjectDescription[]): void {
    const waiting = roots.map((description) => ({ description, depth: 0 }));
    for (let next; (next = waiting.pop()); ) {
      const { subject, quads } = next.description;
      const isCell = next.depth > 0 && this.blankNodes.get(subject.value)!.isList;
      for (const { predicate, object } of quads) {
        const node = this.anonymous(object);
        if (node === undefined) continue;
        node.isPlaced = true;
        if (node.description === undefined) continue;
        const depth = isCell && predicate.value === RDF_REST ? next.depth : next.depth + 1;
        if (depth > this.nesting.maxDepth) node.needsLabel = true;
        else if (node.isList === undefined) this.findList(object);
        waiting.push({ description: node.description, depth: node.needsLabel ? 0 : depth });
      }
    }
  }

  /** Sets `isList` on every cell from `head` on, so that a long chain is walked only once. */
  private findList(head: RDF.Term): void {
    const cells: BlankNodeUse[] = [];
    let term = head;
    for (let cell; (cell = this.cell(term)); term = cell[1]) {
      cells.push(this.blankNodes.get(term.value)!);
    }
    const isList = term.termType === 'NamedNode' && term.value === RDF_NIL;
    for (const cell of cells) cell.isList = isList;
  }

  /** The rdf:first and rdf:rest of an anonymous node that has no other property. */
  private cell(term: RDF.Term): [first: RDF.Term, rest: RDF.Term] | undefined {
    const quads = this.nestedQuads(term);
    if (quads?.length !== 2) return undefined;
    const first = quads.find(({ predicate }) => predicate.value === RDF_FIRST)?.object;
    const rest = quads.find(({ predicate }) => predicate.value === RDF_REST)?.object;
    return first && rest && this.nesting.canBeMember(first) ? [first, rest] : undefined;
  }

  /**
   * No root leads to `start`, so its chain of parents ends in a cycle. Every node of that cycle gets
   * a label, since to single one out would make the text depend on the order of the input.
   */
  private labelCycleAbove(start: BlankNodeUse): SubjectDescription[] {
    const above = (node: BlankNodeUse): BlankNodeUse =>
      this.blankNodes.get(node.parent!.subject.value)!;
    const seen = new Set<BlankNodeUse>();
    let node = start;
    for (; !seen.has(node); node = above(node)) seen.add(node);
    const cycle: SubjectDescription[] = [];
    for (; !node.needsLabel; node = above(node)) {
      node.needsLabel = true;
      cycle.push(node.description!);
    }
    return cycle;
  }
}
