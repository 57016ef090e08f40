// The productions of RDF/XML for plain records, by recursive descent. They make blank nodes and add
// statements in the order in which grammar/productions.ts does.
import type { GrammarContext } from '../grammar/productions';
import type { Scope } from '../grammar/scope';
import type { XmlDocument } from '../xml/document';
import type { Declaration } from '../xml/events';
import { AMPERSAND, MAYBE_FORBIDDEN, NEEDS_EXPANSION } from '../xml/scan/window';
import { indexOfForbidden } from '../xml/syntax';
import { type Cursor, ESCAPED, UNSAFE_IN_IRI } from './cursor';
import { type Identifier, type Kind, type LearntTag, type Meaning, Meanings } from './meanings';
import { decline, type Span, type Tape } from './tape';

/** Deeper records are declined, so that the call stack stays small. */
const DEEPEST = 100;
const NOT_AS_WRITTEN = NEEDS_EXPANSION | MAYBE_FORBIDDEN;

/** Reads the records of one document to a tape. */
export class RecordReader<Term> {
  /** The namespace declarations in the latest record. */
  readonly declarations: Declaration[] = [];
  /** How often the grammar has been asked what a tag means. */
  questions = 0;
  private readonly meanings: Meanings<Term>;
  private readonly deepest: number;
  private readonly type: Term;
  private list: Record<'first' | 'rest' | 'nil', Term> | undefined;

  constructor(
    readonly document: XmlDocument,
    readonly context: GrammarContext,
    readonly cursor: Cursor<Meaning<Term>>,
    readonly tape: Tape<Term>,
  ) {
    this.meanings = new Meanings(document, context, tape);
    this.deepest = Math.min(DEEPEST, document.limiter.limits.depth);
    this.type = tape.constant(context.terms.type);
  }

  record(scope: Scope): void {
    if (this.declarations.length > 0) this.declarations.length = 0;
    this.tape.begin(this.cursor.window);
    const tag = this.startTag('node', scope, 2);
    this.nodeElement(tag, this.resource(tag.meaning!), 2);
  }

  /** Reads a start tag, and sees to it that its `meaning` is right until the next one is read. */
  private startTag(kind: Kind, outer: Scope, depth: number): LearntTag<Term> {
    if (depth > this.deepest) decline();
    const tag = this.cursor.startTag();
    let { meaning } = tag;
    if (meaning === undefined || meaning.outer !== outer || meaning.kind !== kind) {
      this.questions++;
      meaning = tag.meaning = this.meanings.of(tag, kind, outer);
    }
    if (meaning.expansion > 0) this.document.limiter.expand(meaning.expansion);
    if (meaning.declarations.length > 0) {
      // They would change what the names inside the element mean.
      if (!tag.isEmpty && this.cursor.seesChild()) decline();
      this.declarations.push(...meaning.declarations);
    }
    return tag;
  }

  /** The caller has read the start tag, and has added any statement whose object is `subject`. */
  private nodeElement(tag: LearntTag<Term>, subject: Term, depth: number): void {
    const meaning = tag.meaning!;
    if (meaning.name !== undefined) this.tape.add(subject, this.type, meaning.name);
    this.propertyAttrs(subject, meaning);
    if (!tag.isEmpty) this.propertyEltList(subject, meaning.scope, depth + 1);
    this.cursor.endTag(tag);
  }

  private propertyEltList(subject: Term, scope: Scope, depth: number): void {
    const { cursor, tape } = this;
    for (let members = 0; cursor.hasChild(); ) {
      const tag = this.startTag('property', scope, depth);
      const predicate = tag.meaning!.name ?? tape.term(this.context.terms.member(++members));
      this.propertyElt(tag, subject, predicate, depth);
      cursor.endTag(tag);
    }
  }

  private propertyElt(tag: LearntTag<Term>, subject: Term, predicate: Term, depth: number): void {
    const { cursor, tape } = this;
    const meaning = tag.meaning!;
    const { scope, parseType } = meaning;
    if (meaning.identifier !== undefined || meaning.properties.length > 0) {
      const object = this.resource(meaning);
      tape.add(subject, predicate, object);
      this.propertyAttrs(object, meaning);
    } else if (parseType !== undefined) {
      if (parseType === 'Collection') return this.collection(tag, subject, predicate, depth + 1);
      const object = this.blankNode();
      tape.add(subject, predicate, object);
      if (!tag.isEmpty) this.propertyEltList(object, scope, depth + 1);
    } else if (tag.isEmpty) {
      tape.add(subject, predicate, meaning.emptyLiteral);
    } else if (!cursor.seesChild()) {
      tape.add(subject, predicate, this.literal(cursor.text(), meaning, false));
    } else {
      const cdata = cursor.cdata();
      if (cdata !== undefined) return tape.add(subject, predicate, this.cdata(cdata, meaning));
      if (meaning.datatype !== undefined) decline();
      cursor.skipSpace();
      const child = this.startTag('node', scope, depth + 1);
      const object = this.resource(child.meaning!);
      tape.add(subject, predicate, object);
      this.nodeElement(child, object, depth + 1);
      cursor.skipSpace();
    }
  }

  private collection(tag: LearntTag<Term>, subject: Term, predicate: Term, depth: number): void {
    const { tape } = this;
    const rdf = (this.list ??= {
      first: this.rdf('first'),
      rest: this.rdf('rest'),
      nil: this.rdf('nil'),
    });
    const { scope } = tag.meaning!;
    while (!tag.isEmpty && this.cursor.hasChild()) {
      const child = this.startTag('node', scope, depth);
      const member = this.resource(child.meaning!);
      const cell = this.blankNode();
      tape.add(subject, predicate, cell);
      tape.add(cell, rdf.first, member);
      this.nodeElement(child, member, depth);
      subject = cell;
      predicate = rdf.rest;
    }
    tape.add(subject, predicate, rdf.nil);
  }

  private propertyAttrs(subject: Term, meaning: Meaning<Term>): void {
    const { properties } = meaning;
    for (let index = 0; index < properties.length; index++) {
      const { slot, predicate } = properties[index]!;
      this.tape.add(subject, predicate, this.literal(this.cursor.values[slot]!, meaning, true));
    }
  }

  /** The resource that the latest start tag names, or a new blank node. */
  private resource({ identifier, scope }: Meaning<Term>): Term {
    if (identifier === undefined) return this.blankNode();
    const { role, head } = identifier;
    const rest = this.cursor.values[identifier.slot]!;
    if (identifier.isAppended && !(rest.seen & (NOT_AS_WRITTEN | UNSAFE_IN_IRI)))
      return this.appended(identifier, rest);
    const { terms } = this.context;
    if (head !== '') this.includeHead(rest, head);
    const value = this.value(rest, true);
    if (role === 'nodeID') return this.tape.term(terms.nodeId(value));
    return this.tape.term(role === 'ID' ? terms.id(value, scope, '') : terms.iri(value, scope));
  }

  private appended({ head, prefix, expansion }: Identifier<Term>, rest: Span): Term {
    if (expansion > 0) this.document.limiter.expand(expansion);
    if (prefix === undefined) this.includeHead(rest, head);
    return this.tape.iri(prefix, rest);
  }

  /** A head is ASCII, so it has as many bytes as characters. */
  private includeHead(rest: Span, head: string): void {
    rest.from -= head.length;
    rest.index -= head.length;
    if (head.startsWith('&')) rest.seen |= AMPERSAND;
  }

  private rdf(local: string): Term {
    return this.tape.constant(this.context.terms.rdf(local));
  }

  private blankNode(): Term {
    return this.tape.term(this.context.terms.blankNodes.generate());
  }

  private literal(span: Span, meaning: Meaning<Term>, inAttribute: boolean): Term {
    const { tape } = this;
    if (tape.literal && !(span.seen & (NOT_AS_WRITTEN | ESCAPED)))
      return tape.literal(meaning.emptyLiteral, span);
    const text = this.value(span, inAttribute);
    return tape.term(this.context.terms.literal(text, meaning.scope, meaning.datatype));
  }

  private cdata(raw: string, { scope, datatype }: Meaning<Term>): Term {
    if (indexOfForbidden(raw, 0, false) >= 0) decline();
    const text = this.meanings.values.appendLiteral('', raw);
    return this.tape.term(this.context.terms.literal(text, scope, datatype));
  }

  private value({ index, endIndex, seen }: Span, inAttribute: boolean): string {
    const raw = this.cursor.window.text.slice(index, endIndex);
    if (seen & MAYBE_FORBIDDEN && indexOfForbidden(raw, 0, false) >= 0) decline();
    if (!(seen & NEEDS_EXPANSION)) return raw;
    return this.meanings.values.expand('', raw, index, seen, inAttribute);
  }
}
