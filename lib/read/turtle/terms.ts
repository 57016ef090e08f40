import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import {
  type Position,
  type Problem,
  quote,
  RdfXmlError,
  type Reporter,
} from '../../common/problems';
import { trimSpace } from '../../common/strings';
import { BlankNodes } from '../../grammar/blank-nodes';
import { Base, hasForbiddenCharacter, isAbsolute, resolve } from '../../grammar/iri';
import { toRfc3987 } from '../../grammar/iri-syntax';
import { type IriStrategy, iriStrategyFrom } from '../../grammar/options';
import { baseFrom, checkedLanguage, invalidIriMessage } from '../../grammar/scope';
import { heldToRfc3987, NO_BASE } from '../../grammar/terms';
import type { ReadOptions } from '../options';

/** In a validation, each IRI and literal that is written in the input has its place there. */
export type PlacedTerm = RDF.Term & { place?: Position | undefined };

/** Makes and checks the terms of one document, by the rules that hold in RDF/XML. */
export class TurtleTerms {
  readonly factory: RDF.DataFactory;
  /** Why the current statement is to be skipped, such as an IRI that breaks RFC 3987 with `keepGoing`. */
  fault: Problem | undefined;
  readonly notesFaults: boolean;
  /** The name of a graph is written once, but its fault is that of each statement in the graph. */
  private readonly faults = new WeakMap<RDF.Term, Problem>();
  private readonly blankNodes: BlankNodes;
  private readonly strategy: IriStrategy;
  private base: Base | undefined;
  /** An absolute base as it is written, since `base` has lost its dot segments. */
  private writtenBase: string | undefined;

  constructor(
    private readonly options: ReadOptions,
    private readonly reporter: Reporter,
    labelPrefix: string,
  ) {
    this.factory = options.dataFactory ?? new DataFactory();
    this.blankNodes = new BlankNodes(this.factory, labelPrefix);
    this.strategy = iriStrategyFrom(options);
    this.base = baseFrom(options);
    this.notesFaults = this.strategy === 'strict' && !!options.keepGoing && !reporter.repairs;
  }

  setBase(reference: string): void {
    const iri = this.repaired(reference);
    this.base = Base.of(iri, this.base);
    this.writtenBase = isAbsolute(iri) ? iri.split('#', 1)[0] : undefined;
  }

  /** Unlike in RDF/XML, an absolute IRI keeps its dot segments. */
  resolved(written: string): string {
    const reference = this.strategy === 'none' ? written : trimSpace(written);
    const isOfBase = this.writtenBase !== undefined && /^(?:#|$)/.test(reference);
    const whole = isOfBase ? this.writtenBase + reference : reference;
    const iri = isAbsolute(whole) ? whole : resolve(whole, this.base);
    if (iri !== undefined) return this.repaired(iri, reference === written ? iri : written);
    if (this.strategy === 'none') return reference;
    return this.reporter.fail('no-base', `The IRI ${quote(reference)} is relative. ${NO_BASE}`);
  }

  namedNode(iri: string): RDF.NamedNode {
    if (this.strategy !== 'strict') return this.factory.namedNode(iri);
    try {
      return this.factory.namedNode(heldToRfc3987(iri, this.reporter));
    } catch (error) {
      if (!this.notesFaults || !(error instanceof RdfXmlError)) throw error;
      const term = this.factory.namedNode(toRfc3987(iri));
      this.faults.set(term, error.problem);
      this.fault ??= error.problem;
      return term;
    }
  }

  blankNode(label: string | undefined): RDF.BlankNode {
    return label ? this.blankNodes.named(label) : this.blankNodes.generate();
  }

  language(written: string): string {
    return checkedLanguage(written, this.reporter, 'The language').toLowerCase();
  }

  /** `suffix` is what n3 has read after the text. If that has a language, `language` counts. */
  literal(
    text: string,
    suffix: string | RDF.NamedNode | RDF.DirectionalLanguage | undefined,
    language: string,
  ): RDF.Literal {
    const { factory } = this;
    if (typeof suffix === 'object' && 'termType' in suffix) return factory.literal(text, suffix);
    if (suffix === undefined || language === '') return factory.literal(text);
    return factory.literal(text, typeof suffix === 'string' ? language : { ...suffix, language });
  }

  placed<Term extends PlacedTerm, Token>(
    term: Term,
    source: { position(token?: Token): Position },
    token?: Token,
  ): Term {
    if (this.reporter.validating) term.place = source.position(token);
    return term;
  }

  /** The quad in `named`, which is the graph that it is written in, or else in its own. */
  inGraph(quad: RDF.Quad, named: RDF.Quad_Graph | undefined): RDF.Quad {
    const { subject, predicate, object, graph: own } = quad;
    if (named && this.notesFaults) this.fault ??= this.faults.get(named);
    const graph =
      named ?? (own.termType === 'DefaultGraph' ? this.options.defaultGraph : own) ?? own;
    return graph === own
      ? quad
      : this.factory.quad(subject, predicate, object, graph as RDF.Quad_Graph);
  }

  private repaired(iri: string, written = iri): string {
    if (this.strategy === 'none' || !hasForbiddenCharacter(written)) return iri;
    this.reporter.report('invalid-iri', invalidIriMessage(written));
    return toRfc3987(trimSpace(iri));
  }
}
