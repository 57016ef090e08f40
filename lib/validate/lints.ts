import type * as RDF from '@rdfjs/types';
import { RDF as RDF_NS, RDF_TYPE } from '../common/namespaces';
import {
  byPosition,
  type Position,
  type Problem,
  problemAt,
  quote,
  RdfXmlError,
} from '../common/problems';
import { detach } from '../common/strings';
import type { Listener, Place, Subject } from '../grammar/output';
import { roleInRdf } from '../grammar/roles';
import type { Setup } from '../read/engine';
import type { TurtleSetup } from '../read/turtle/reader';
import type { PlacedTerm } from '../read/turtle/terms';
import { illTypedMessage } from './datatypes';
import { bracketedName, type Finding, iriSyntax, nameAsIri } from './iris';
import { misplacedLiteral } from './ranges';
import { vocabularyMistake } from './vocabularies';

const REIFIES = `${RDF_NS}reifies`;
/** The most prefixes and causes to remember, since a dump may have a new one in each record. */
const MOST_REMEMBERED = 4096;
/** Longer IRIs are not checked: reading a huge base again for each node would take quadratic time. */
const LONGEST_IRI = 8000;

/** Warns of what is legal, but hardly what the author meant. */
export class Lints implements Listener {
  readonly seesBrokenParts = true;
  /** With `onWarning`, this turns a reading of one input into its validation. */
  readonly setup: Setup = {
    validating: true,
    output: { sink: { prefix: (name, { value }) => this.declare(name, value) }, listener: this },
  };
  /** The same for Turtle and its relatives. */
  readonly turtleSetup: TurtleSetup = {
    validating: true,
    sink: { ...this.setup.output.sink, quad: (quad) => this.statement(quad) },
  };
  private readonly prefixes = new Map<string, string>();
  private readonly reportedCauses = new Set<string>();
  /** Results by term. The grammar reuses the term of a name, so most properties are checked once. */
  private readonly findings = new WeakMap<RDF.Term, Finding | undefined>();
  /** The same for Turtle, where each use of a name has a term of its own. */
  private readonly goodTerms = new Set<string>();
  /** The messages given for the latest element, so that its reification does not repeat them. */
  private latestMessages: { place: Position; messages: Set<string> } | undefined;
  /**
   * The latest object, which is not checked yet. If it comes from a node element, that element is
   * the next event, and a problem is reported there rather than at the property.
   */
  private pendingObject: { object: RDF.NamedNode; place: Place } | undefined;

  constructor(private readonly onProblem: (problem: Problem) => void) {}

  /** The `onWarning` option of the reading. It is given errors too. */
  readonly onWarning = (problem: Problem): void => {
    this.flush();
    this.onProblem(problem);
  };

  private declare(prefix: string, namespace: string): void {
    const hasRoom = this.prefixes.size < MOST_REMEMBERED || this.prefixes.has(prefix);
    if (prefix !== '' && hasRoom) this.prefixes.set(prefix, namespace);
  }

  startNode(subject: Subject, place: Place): void {
    if (this.pendingObject?.object === subject) this.pendingObject = undefined;
    this.flush();
    if (subject.termType === 'NamedNode') this.checkNode(subject, place);
  }

  endNode(): void {
    this.flush();
  }

  quad(quad: RDF.BaseQuad, place: Place): void {
    this.flush();
    // `startNode` checks every subject except a reifier, which has no node element.
    if (quad.predicate.value === REIFIES && quad.subject.termType === 'NamedNode') {
      this.checkNode(quad.subject, place);
    }
    let { predicate, object } = quad;
    this.checkTerm(predicate, place);
    while (object.termType === 'Quad') {
      ({ predicate, object } = object);
      this.checkTerm(predicate, place);
    }
    if (object.termType === 'Literal') {
      this.checkTerm(object.datatype, place);
      this.checkValue(object, predicate, place);
    } else if (object.termType === 'NamedNode') {
      if (predicate.value === RDF_TYPE) this.checkTerm(object, place);
      else this.pendingObject = { object, place };
    }
  }

  /** A quad of Turtle, whose terms have places of their own. Each is checked where it is written. */
  private statement(quad: RDF.Quad): void {
    let triple: RDF.Term = quad;
    for (; triple.termType === 'Quad'; triple = triple.object) {
      const { subject, predicate, object }: RDF.BaseQuad = triple;
      this.checkPlaced(subject, false);
      this.checkPlaced(predicate, true);
      this.checkPlaced(object, predicate.value === RDF_TYPE, predicate);
    }
    this.checkPlaced(quad.graph, false);
  }

  private checkPlaced(term: PlacedTerm, isTerm: boolean, predicate?: RDF.Term): void {
    const { place, value } = term;
    if (place === undefined) return;
    term.place = undefined;
    if (term.termType === 'Literal') {
      this.checkPlaced(term.datatype, true);
      this.checkValue(term, predicate!, place);
    } else if (value.length <= LONGEST_IRI && !(isTerm && this.goodTerms.has(value))) {
      const finding =
        bracketedName(value, this.prefixes) ??
        vocabularyMistake(value, isTerm) ??
        unknownRdfName(value) ??
        iriSyntax(value);
      if (finding !== undefined) this.report(finding, place);
      else if (isTerm && this.goodTerms.size < MOST_REMEMBERED) this.goodTerms.add(detach(value));
    }
  }

  /** Checks the object that is still waiting, if there is one. */
  flush(): void {
    const pending = this.pendingObject;
    this.pendingObject = undefined;
    if (pending) this.checkNode(pending.object, pending.place);
  }

  private checkValue({ value, datatype }: RDF.Literal, predicate: RDF.Term, place: Position): void {
    this.report(misplacedLiteral(predicate.value), place);
    if (datatype.value.length > LONGEST_IRI) return;
    const message = illTypedMessage(value, datatype.value);
    if (message !== undefined) this.report({ code: 'ill-typed-literal', message }, place);
  }

  /** Checks the IRI of a property, a class or a datatype. */
  private checkTerm(term: RDF.Term, place: Place): void {
    if (!this.findings.has(term)) this.findings.set(term, this.findingFor(term, place, true));
    this.report(this.findings.get(term), place);
  }

  /** Checks the IRI of a subject or an object. */
  private checkNode(node: RDF.Term, place: Place): void {
    this.report(this.findingFor(node, place, false), place);
  }

  private findingFor({ value }: RDF.Term, { scope }: Place, isTerm: boolean): Finding | undefined {
    if (value.length > LONGEST_IRI) return undefined;
    return (
      nameAsIri(value, scope.base, this.prefixes) ??
      vocabularyMistake(value, isTerm) ??
      iriSyntax(value)
    );
  }

  private report(finding: Finding | undefined, place: Position): void {
    if (finding === undefined) return;
    const { code, message, cause } = finding;
    if (cause !== undefined) {
      if (this.reportedCauses.has(cause)) return;
      if (this.reportedCauses.size < MOST_REMEMBERED) this.reportedCauses.add(detach(cause));
    }
    if (this.latestMessages?.place !== place) this.latestMessages = { place, messages: new Set() };
    if (this.latestMessages.messages.has(message)) return;
    this.latestMessages.messages.add(message);
    this.onProblem(problemAt(place, 'warning', code, message));
  }
}

/** In RDF/XML the grammar reports this. */
function unknownRdfName(iri: string): Finding | undefined {
  const name = iri.startsWith(RDF_NS) ? iri.slice(RDF_NS.length) : '';
  if (name === '' || roleInRdf(name) !== 'unknownRdfName') return undefined;
  return { code: 'unknown-rdf-name', message: `RDF defines no name ${quote(`rdf:${name}`)}.` };
}

/** All that `read` reports to the lints or throws, in the order of the places. */
export function problemsOf(read: (lints: Lints) => void): Problem[] {
  const problems: Problem[] = [];
  const lints = new Lints((problem) => problems.push(problem));
  try {
    read(lints);
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    lints.onWarning(error.problem);
  }
  return problems.sort(byPosition);
}
