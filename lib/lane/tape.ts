// Where the lane puts the statements of a record, until it knows that the whole record is plain.
import type * as RDF from '@rdfjs/types';
import type { Subject } from '../grammar/output';
import type { GrammarContext } from '../grammar/productions';
import type { Window } from '../xml/scan/window';

const DECLINED = Symbol('declined');

/** Leaves the record to the general path. It throws no `Error`, since a stack trace takes time. */
export function decline(): never {
  throw DECLINED;
}

/** A stretch of the window. */
export class Span {
  /** Where it starts and ends in the bytes. */
  from = 0;
  to = 0;
  /** Where it starts and ends in the text. */
  index = 0;
  endIndex = 0;
  /** The classes of its bytes. */
  seen = 0;
}

/** `Term` is whatever the tape holds a term as. */
export interface Tape<Term> {
  /** Starts a record, and forgets any that has not been committed. */
  begin(window: Window): void;
  /** A term that is kept for later records. */
  constant(term: RDF.Term): Term;
  /** A term of this record. */
  term(term: RDF.Term): Term;
  /** The IRI that is the constant `prefix`, if there is one, and then `rest` as it is written. */
  iri(prefix: Term | undefined, rest: Span): Term;
  /** Whether `literal` cannot take a text with this character. */
  escapes?(char: string): boolean;
  /** The constant `empty`, with `text` put into it as it is written. */
  literal?(empty: Term, text: Span): Term;
  add(subject: Term, predicate: Term, object: Term): void;
  /** Passes the record on. */
  commit(): void;
}

/** Gives the tape for a document. */
export type TapeMaker<Term> = (context: GrammarContext) => Tape<Term>;

/** Holds terms, and hands them to the grammar's own output. */
class QuadTape implements Tape<RDF.Term> {
  private text = '';
  /** Three for each statement. */
  private terms: RDF.Term[] = [];

  constructor(private readonly context: GrammarContext) {}

  begin(window: Window): void {
    this.text = window.text;
    this.terms = [];
  }

  constant(term: RDF.Term): RDF.Term {
    return term;
  }

  term(term: RDF.Term): RDF.Term {
    return term;
  }

  iri(prefix: RDF.Term | undefined, { index, endIndex }: Span): RDF.Term {
    const rest = this.text.slice(index, endIndex);
    return this.context.terms.factory.namedNode(prefix === undefined ? rest : prefix.value + rest);
  }

  add(subject: RDF.Term, predicate: RDF.Term, object: RDF.Term): void {
    this.terms.push(subject, predicate, object);
  }

  commit(): void {
    const { terms } = this;
    const { statements } = this.context;
    for (let at = 0; at < terms.length; at += 3) {
      const predicate = terms[at + 1] as RDF.NamedNode;
      statements.add(terms[at] as Subject, predicate, terms[at + 2] as RDF.Quad_Object);
    }
  }
}

export const quadTape: TapeMaker<RDF.Term> = (context) => new QuadTape(context);
