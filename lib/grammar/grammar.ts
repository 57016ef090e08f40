import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { isSpace } from '../common/strings';
import type { Declaration, Tag, XmlContext, XmlHandler } from '../xml/events';
import { uniqueLabelPrefix } from './blank-nodes';
import { Content, isDoubtful } from './content';
import { type Dialect, PLAIN } from './dialect';
import type { Frame } from './frames';
import type { Base } from './iri';
import { Lookahead } from './lookahead';
import type { GrammarOptions } from './options';
import type { Outline } from './outline';
import type { Output, QuadSink } from './output';
import { type Parts, Productions } from './productions';
import { baseFrom, Scopes } from './scope';
import { Statements } from './statements';
import { elementMeaning, Terms } from './terms';
import { Transaction } from './transaction';

/** What the layers above tell the grammar, apart from the user's options. */
export interface GrammarSetup {
  output: Output;
  dialect?: Dialect | undefined;
  /** Starts every blank node label, for output that is the same from run to run. */
  labelPrefix?: string | undefined;
  /** The scope of the host element around an embedded block. */
  host?: { base: Base | undefined; language: string } | undefined;
}

type Parent = Exclude<Frame, { kind: 'markup' | 'looseText' }>;

const DEFAULT_FACTORY = new DataFactory();

/** XML events in, quads out: gives each event to the production that the open element allows. */
export class Grammar implements XmlHandler {
  private readonly parts: Parts;
  private readonly productions: Productions;
  private readonly content: Content;
  private readonly sink: QuadSink;
  /** Holds the quads of a record that may yet be skipped. */
  private readonly transaction: Transaction | undefined;
  private readonly outer: Frame[] = [];
  private frame: Frame;
  /** Whether the open element has had a child. */
  private hasHadChild = false;
  /** While there is one, it gets the events in place of the productions. */
  private lookahead: Lookahead | undefined;

  constructor(
    options: GrammarOptions,
    context: XmlContext,
    { output: target, host, dialect = PLAIN, labelPrefix = uniqueLabelPrefix() }: GrammarSetup,
  ) {
    const { reporter } = context;
    if (context.skipsRecords) this.transaction = new Transaction(target);
    const output = this.transaction ?? target;
    const factory = options.dataFactory ?? DEFAULT_FACTORY;
    const terms = new Terms(factory, options, dialect, context, labelPrefix);
    const statements = new Statements(terms, reporter, output, options.defaultGraph);
    const scopes = new Scopes(options, context, output.sink.version);
    const looksAhead = reporter.repairs || dialect.looksAhead === true;
    this.parts = { options, context, scopes, terms, statements, dialect, looksAhead };
    this.productions = new Productions(this.parts);
    this.content = new Content(this.parts, this.productions);
    this.sink = output.sink;
    const base = host ? host.base : baseFrom(options, context.limiter);
    const scope = scopes.outermost(base, host?.language ?? '');
    this.frame = { kind: 'document', scope };
  }

  /** The lookahead gives the further arguments, for an element that it has held. */
  startElement(tag: Tag, outline?: Outline, inScope?: Declaration[]): void {
    if (this.lookahead !== undefined) return this.hold(this.lookahead, tag);
    let { frame } = this;
    if (frame.kind === 'looseText') frame = this.content.withoutText(frame);
    if (frame.kind === 'property' && frame.filledBy !== 'node') {
      const kind = this.content.evidentKind(frame, tag) ?? outline?.parent!.kindOfChildren();
      if (kind === undefined) return this.hold(new Lookahead(this.parts, frame.tag), tag);
      frame = this.content.withChild(frame, tag, kind);
    }
    this.frame = frame;
    if (frame.kind === 'markup') return frame.markup.startElement(tag, inScope);
    if (this.parts.looksAhead && frame.kind === 'node' && isDoubtful(tag)) {
      if (outline === undefined) return this.hold(new Lookahead(this.parts, undefined), tag);
      tag = this.content.corrected(tag, outline);
    }
    if (tag.declarations.length > 0) this.announce(tag.declarations);
    this.hasHadChild = false;
    this.outer.push(frame);
    this.frame = this.production(frame as Parent, tag);
  }

  endElement(): void {
    const { frame, lookahead } = this;
    if (lookahead !== undefined) {
      lookahead.endElement();
      if (lookahead.isReady) this.interrupted();
    } else if (frame.kind === 'markup' && frame.markup.depth > 0) {
      frame.markup.endElement();
    } else {
      this.end(frame);
      this.hasHadChild = true;
      this.frame = this.outer.pop()!;
      if (this.endsRecord(frame)) this.sink.endOfRecord?.();
    }
  }

  wantsSpace(): boolean {
    const { kind } = this.frame;
    return (kind !== 'node' && kind !== 'nodeList') || this.lookahead !== undefined;
  }

  text(text: string): void {
    const { frame } = this;
    if (this.lookahead !== undefined) {
      this.lookahead.text(text);
      this.limitLookahead();
    } else if (
      (frame.kind === 'property' && frame.filledBy !== 'node') ||
      frame.kind === 'looseText'
    ) {
      frame.text = frame.text === '' ? text : this.parts.context.limiter.join(frame.text, text);
    } else if (frame.kind === 'markup') {
      frame.markup.text(text);
    } else if (!isSpace(text)) {
      this.frame = this.content.strayText(frame, text, this.hasHadChild);
    }
  }

  looseMarkup(text: string): void {
    if (this.lookahead !== undefined) return this.lookahead.looseMarkup(text);
    let { frame } = this;
    if (frame.kind === 'property' && frame.filledBy !== 'node')
      frame = this.content.asMarkup(frame);
    if (frame.kind !== 'markup') return this.text(text);
    frame.markup.append(text);
    if (frame.arc === undefined) return;
    // What is not well-formed cannot be an XML literal.
    const isXmlLiteral = frame.datatype?.equals(this.parts.terms.rdf('XMLLiteral'));
    this.frame = isXmlLiteral ? { ...frame, datatype: undefined } : frame;
  }

  comment(text: string): void {
    if (this.lookahead !== undefined) this.lookahead.comment(text);
    else if (this.frame.kind === 'markup') this.frame.markup.comment(text);
    this.limitLookahead();
  }

  instruction(target: string, body: string): void {
    if (this.lookahead !== undefined) this.lookahead.instruction(target, body);
    else if (this.frame.kind === 'markup') this.frame.markup.instruction(target, body);
    this.limitLookahead();
  }

  /** Reads the events that are held back, if there are any. */
  interrupted(): void {
    const { lookahead } = this;
    this.lookahead = undefined;
    lookahead?.replay(this);
  }

  /** A child of `rdf:RDF` starts with the next event. */
  startRecord(): void {
    this.parts.terms.startRecord();
    this.transaction?.begin();
  }

  endRecord(): void {
    this.transaction?.commit();
  }

  /** Forgets what has been read since `startRecord`, and stands directly in `rdf:RDF` again. */
  dropRecord(): void {
    this.lookahead = undefined;
    this.frame = this.outer[1] ?? this.frame;
    this.outer.length = 1;
    this.hasHadChild = true;
    this.parts.statements.dropRecord();
    this.parts.terms.dropRecord();
    this.transaction?.rollBack();
  }

  announce(declarations: readonly Declaration[]): void {
    for (const { prefix, namespace } of declarations) {
      if (namespace !== '') this.sink.prefix?.(prefix, this.namespaceTerm(namespace));
    }
  }

  /** A namespace need not be an IRI until a name uses it, but some factories make only IRIs. */
  private namespaceTerm(namespace: string): RDF.NamedNode {
    try {
      return this.parts.terms.factory.namedNode(namespace);
    } catch {
      return DEFAULT_FACTORY.namedNode(namespace);
    }
  }

  private endsRecord(ended: Frame): boolean {
    const { kind } = this.frame;
    return kind === 'nodeList' || (kind === 'document' && ended.kind !== 'nodeList');
  }

  private hold(lookahead: Lookahead, tag: Tag): void {
    this.lookahead = lookahead;
    lookahead.startElement(tag);
    this.limitLookahead();
  }

  private limitLookahead(): void {
    if (this.lookahead?.isOverfull) this.interrupted();
  }

  private production(parent: Parent, tag: Tag): Frame {
    const { productions } = this;
    if (parent.kind === 'node') return productions.propertyElt(parent, tag);
    if (parent.kind === 'document' && elementMeaning(tag.name).role === 'RDF') {
      return productions.RDF(parent.scope, tag);
    }
    return productions.nodeElement(parent, tag);
  }

  private end(frame: Frame): void {
    const { statements } = this.parts;
    switch (frame.kind) {
      case 'property':
        return this.content.endOfProperty(frame);
      case 'node':
        return statements.endNode();
      case 'markup':
        return this.content.endOfMarkup(frame);
      case 'collection':
        return this.productions.endOfCollection(frame);
      case 'triple':
        return statements.complete(frame.arc, statements.endTripleTerm());
      case 'graph':
        return statements.endGraph();
      case 'looseText':
        return this.content.endOfLooseText(frame);
      case 'document':
      case 'nodeList':
        return;
    }
  }
}
