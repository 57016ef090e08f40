import type * as RDF from '@rdfjs/types';
import type { Position, Reporter } from '../common/problems';
import type { Tag } from '../xml/events';
import type { LeftOut, Listener, Output, Place, QuadSink, Subject } from './output';
import type { Scope } from './scope';
import type { Terms } from './terms';

/** The statement that a property element makes, while its object is not known yet. */
export interface Arc {
  readonly subject: Subject;
  readonly predicate: RDF.NamedNode;
  /** The IRI that `rdf:ID` gives to the reified statement. */
  readonly statement: RDF.NamedNode | undefined;
  /** From `rdf:annotation` or `rdf:annotationNodeID`. */
  readonly reifier: Subject | undefined;
  readonly place: Place | undefined;
}

const ONE_TRIPLE = 'rdf:parseType="Triple" must hold exactly one triple';

/** Sends each statement to the output or, inside a triple term, to the term. */
export class Statements {
  /** The place of the element whose statements come next. Only a listener needs it. */
  place: Place | undefined;
  private readonly sink: QuadSink;
  private readonly listener: Listener | undefined;
  private readonly factory: RDF.DataFactory;
  private readonly defaultGraph: RDF.DefaultGraph;
  private graph: RDF.Quad_Graph;
  /** The graphs around the current one, which rdf:parseType="Statements" has opened. */
  private readonly outerGraphs: RDF.Quad_Graph[] = [];
  /** For each open triple term, its triple, or undefined until the triple has been read. */
  private readonly tripleTerms: (RDF.Quad | undefined)[] = [];

  constructor(
    private readonly terms: Terms,
    private readonly reporter: Reporter,
    output: Output,
    graph: RDF.Term | undefined,
  ) {
    this.sink = output.sink;
    this.listener = output.listener;
    this.factory = terms.factory;
    this.defaultGraph = this.factory.defaultGraph();
    this.graph = (graph as RDF.Quad_Graph | undefined) ?? this.defaultGraph;
  }

  /** The statements that follow come from the element whose start tag is being read. */
  enter(tag: Tag, scope: Scope): void {
    if (this.listener === undefined) return;
    const { line, column } = this.reporter.position();
    this.place = { line, column, scope, tag };
  }

  startNode(subject: Subject, suppliedFor?: RDF.NamedNode): void {
    this.listener?.startNode?.(subject, this.place!, suppliedFor);
  }

  endNode(): void {
    this.listener?.endNode?.(this.reporter.position);
  }

  leaveOut(what: LeftOut, at: Position): void {
    this.listener?.leftOut?.(what, at);
  }

  aside(markup: string): void {
    this.listener?.aside?.(markup, this.reporter.position());
  }

  add(subject: Subject, predicate: RDF.NamedNode, object: RDF.Quad_Object): void {
    const { tripleTerms } = this;
    if (tripleTerms.length === 0) {
      const quad = this.factory.quad(subject, predicate, object, this.graph);
      this.sink.quad?.(quad);
      this.listener?.quad(quad, this.place!);
    } else if (tripleTerms.pop() === undefined) {
      tripleTerms.push(this.factory.quad(subject, predicate, object, this.defaultGraph));
    } else {
      this.reporter.fail('bad-triple-term', `${ONE_TRIPLE}, and this is a second.`);
    }
  }

  /** As `add`, but listeners are told that the statement comes from the arc's property element. */
  addFor(arc: Arc, subject: Subject, predicate: RDF.NamedNode, object: RDF.Quad_Object): void {
    this.place = arc.place;
    this.add(subject, predicate, object);
  }

  /** Adds the arc's statement with this object, and its reification if it has one. */
  complete(arc: Arc, object: RDF.Quad_Object): void {
    const { subject, predicate, statement, reifier } = arc;
    this.addFor(arc, subject, predicate, object);
    if (statement !== undefined) this.reify(statement, arc, object);
    if (reifier !== undefined) {
      const triple = this.factory.quad(subject, predicate, object, this.defaultGraph);
      this.add(reifier, this.terms.rdf('reifies'), triple);
    }
  }

  /** The label of the graph that `rdf:parseType="Statements"` has opened, or "" outside any. */
  get graphName(): string {
    return this.outerGraphs.length === 0 ? '' : this.graph.value;
  }

  startGraph(graph: RDF.BlankNode): void {
    this.outerGraphs.push(this.graph);
    this.graph = graph;
  }

  endGraph(): void {
    this.graph = this.outerGraphs.pop()!;
  }

  dropRecord(): void {
    this.tripleTerms.length = 0;
    while (this.outerGraphs.length > 0) this.endGraph();
  }

  startTripleTerm(): void {
    this.tripleTerms.push(undefined);
  }

  endTripleTerm(): RDF.Quad {
    const triple = this.tripleTerms.pop();
    return triple ?? this.reporter.fail('bad-triple-term', `${ONE_TRIPLE}, and holds none.`);
  }

  /** The section "Reification Rules" of the specification. */
  private reify(statement: RDF.NamedNode, arc: Arc, object: RDF.Quad_Object): void {
    const { terms } = this;
    this.add(statement, terms.type, terms.rdf('Statement'));
    this.add(statement, terms.rdf('subject'), arc.subject);
    this.add(statement, terms.rdf('predicate'), arc.predicate);
    this.add(statement, terms.rdf('object'), object);
  }
}
