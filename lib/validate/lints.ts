import type * as RDF from '@rdfjs/types';
import { RDF as RDF_NS, RDF_TYPE } from '../common/namespaces';
import { type Problem, problemAt } from '../common/problems';
import { detach } from '../common/strings';
import type { Listener, Place, Subject } from '../grammar/output';
import type { Setup } from '../read/engine';
import { illTypedMessage } from './datatypes';
import { type Finding, iriSyntax, nameAsIri } from './iris';
import { vocabularyMistake } from './vocabularies';

const REIFIES = `${RDF_NS}reifies`;
/** The most prefixes and causes to remember, since a dump may have a new one in each record. */
const MOST_REMEMBERED = 4096;
/** Longer IRIs are not checked: reading a huge base again for each node would take quadratic time. */
const LONGEST_IRI = 8000;

/** Warns of what is legal RDF/XML, but hardly what the author meant. */
export class Lints implements Listener {
  readonly seesBrokenParts = true;
  /** With `onWarning`, this turns a reading of one input into its validation. */
  readonly setup: Setup = {
    validating: true,
    output: { sink: { prefix: (name, { value }) => this.declare(name, value) }, listener: this },
  };
  private readonly prefixes = new Map<string, string>();
  private readonly reportedCauses = new Set<string>();
  /** Results by term. The grammar reuses the term of a name, so most properties are checked once. */
  private readonly findings = new WeakMap<RDF.Term, Finding | undefined>();
  /** The messages given for the latest element, so that its reification does not repeat them. */
  private latestMessages: { place: Place; messages: Set<string> } | undefined;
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
      this.checkLiteral(object, place);
    } else if (object.termType === 'NamedNode') {
      if (predicate.value === RDF_TYPE) this.checkTerm(object, place);
      else this.pendingObject = { object, place };
    }
  }

  /** Checks the object that is still waiting, if there is one. */
  flush(): void {
    const pending = this.pendingObject;
    this.pendingObject = undefined;
    if (pending) this.checkNode(pending.object, pending.place);
  }

  private checkLiteral({ value, datatype }: RDF.Literal, place: Place): void {
    if (datatype.value.length > LONGEST_IRI) return;
    this.checkTerm(datatype, place);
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
      iriSyntax(value) ??
      vocabularyMistake(value, isTerm)
    );
  }

  private report(finding: Finding | undefined, place: Place): void {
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
