import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'rdf-data-factory';
import { isSpace } from '../common/strings';
import type { Declaration, Tag, XmlContext, XmlHandler } from '../xml/events';
import { uniqueLabelPrefix } from './blank-nodes';
import { ContentReader, mayBeRefuted } from './content';
import { type Dialect, PLAIN } from './dialect';
import type { Frame, ParentFrame } from './frames';
import type { Base } from './iri';
import { Lookahead } from './lookahead';
import type { HeldElement } from './nesting';
import type { GrammarOptions } from './options';
import type { Output, QuadSink } from './output';
import { type GrammarContext, Productions } from './productions';
import { elementMeaning } from './roles';
import { baseFrom, type Scope, Scopes } from './scope';
import { Statements } from './statements';
import { Terms } from './terms';
import { Transaction } from './transaction';

/** What the layers above tell the grammar, apart from the user's options. */
interface GrammarSetup {
  output: Output;
  dialect?: Dialect | undefined;
  /** The prefix of every blank node label. Give one for output that is the same from run to run. */
  labelPrefix?: string | undefined;
  /** The scope of the host element around an embedded block. */
  host?: { base: Base | undefined; language: string } | undefined;
}

const DEFAULT_FACTORY = new DataFactory();

/** XML events in, quads out: gives each event to the production that the open element allows. */
export class Grammar implements XmlHandler {
  readonly context: GrammarContext;
  private readonly productions: Productions;
  private readonly content: ContentReader;
  private readonly sink: QuadSink;
  /** Holds back the quads of a record until it ends, if broken records are to be skipped. */
  private readonly transaction: Transaction | undefined;
  /** The frames of the elements around the current one, outermost first. */
  private readonly outer: Frame[] = [];
  private frame: Frame;
  /** Whether the open element has had a child. */
  private hasHadChild = false;
  /** Set while the events of a property element are held back. All events then go to it. */
  private lookahead: Lookahead | undefined;

  constructor(
    options: GrammarOptions,
    xml: XmlContext,
    { output: target, host, dialect = PLAIN, labelPrefix = uniqueLabelPrefix() }: GrammarSetup,
  ) {
    const { reporter } = xml;
    if (xml.skipsRecords) this.transaction = new Transaction(target);
    const output = this.transaction ?? target;
    const factory = options.dataFactory ?? DEFAULT_FACTORY;
    const terms = new Terms(factory, options, dialect, xml, labelPrefix);
    const statements = new Statements(terms, reporter, output, options.defaultGraph);
    const scopes = new Scopes(options, xml, output.sink.version);
    const looksAhead = reporter.repairs || dialect.looksAhead === true;
    this.context = { options, xml, scopes, terms, statements, dialect, looksAhead };
    this.productions = new Productions(this.context);
    this.content = new ContentReader(this.context, this.productions);
    this.sink = output.sink;
    const base = host ? host.base : baseFrom(options, xml.limiter);
    const scope = scopes.outermost(base, host?.language ?? '');
    this.frame = { kind: 'document', scope };
  }

  /** `held` and `inScope` are given only when the lookahead replays the event. */
  startElement(tag: Tag, held?: HeldElement, inScope?: Declaration[]): void {
    if (this.lookahead !== undefined) return this.hold(this.lookahead, tag);
    let { frame } = this;
    if (frame.kind === 'looseText') frame = this.content.withoutText(frame);
    if (frame.kind === 'property' && frame.filledBy !== 'node') {
      // The first child of a property element decides how the property's content is read.
      const kind = this.content.evidentKind(frame, tag) ?? held?.parent!.kindOfChildren();
      if (kind === undefined) return this.hold(new Lookahead(this.context, frame.tag), tag);
      frame = this.content.withChild(frame, tag, kind);
    }
    this.frame = frame;
    if (frame.kind === 'markup') return frame.markup.startElement(tag, inScope);
    if (this.context.looksAhead && frame.kind === 'node' && mayBeRefuted(tag)) {
      if (held === undefined) return this.hold(new Lookahead(this.context, undefined), tag);
      tag = this.content.withoutRefutedAttributes(tag, held);
    }
    if (tag.declarations.length > 0) this.announce(tag.declarations);
    this.hasHadChild = false;
    this.outer.push(frame);
    this.frame = this.production(frame as ParentFrame, tag);
  }

  endElement(): void {
    const { frame, lookahead } = this;
    if (lookahead !== undefined) {
      lookahead.endElement();
      if (lookahead.isReady) this.replay();
    } else if (frame.kind === 'markup' && frame.markup.depth > 0) {
      frame.markup.endElement();
    } else {
      this.end(frame);
      this.hasHadChild = true;
      this.frame = this.outer.pop()!;
      if (this.endsRecord(frame)) this.endOfRecord();
    }
  }

  wantsSpace(): boolean {
    const { kind } = this.frame;
    return (kind !== 'node' && kind !== 'nodeList') || this.lookahead !== undefined;
  }

  text(text: string): void {
    const { frame } = this;
    if (this.lookahead !== undefined) {
      this.lookahead.content('text', text);
      this.limitLookahead();
    } else if (
      (frame.kind === 'property' && frame.filledBy !== 'node') ||
      frame.kind === 'looseText'
    ) {
      frame.text = frame.text === '' ? text : this.context.xml.limiter.join(frame.text, text);
    } else if (frame.kind === 'markup') {
      frame.markup.text(text);
    } else if (!isSpace(text)) {
      this.frame = this.content.strayText(frame, text, this.hasHadChild);
    }
  }

  looseMarkup(text: string): void {
    if (this.lookahead !== undefined) return this.lookahead.content('looseMarkup', text);
    let { frame } = this;
    if (frame.kind === 'property' && frame.filledBy !== 'node')
      frame = this.content.asMarkup(frame);
    if (frame.kind !== 'markup') return this.text(text);
    frame.markup.append(text);
    if (frame.arc === undefined) return;
    // What is not well-formed cannot be an XML literal.
    const isXmlLiteral = frame.datatype?.equals(this.context.terms.rdf('XMLLiteral'));
    this.frame = isXmlLiteral ? { ...frame, datatype: undefined } : frame;
  }

  comment(text: string): void {
    if (this.lookahead !== undefined) this.lookahead.content('comment', text);
    else if (this.frame.kind === 'markup') this.frame.markup.comment(text);
    else this.context.statements.aside(`<!--${text}-->`);
    this.limitLookahead();
  }

  instruction(target: string, body: string): void {
    if (this.lookahead !== undefined) this.lookahead.content('instruction', target, body);
    else if (this.frame.kind === 'markup') this.frame.markup.instruction(target, body);
    else this.context.statements.aside(`<?${target}${body && ' '}${body}?>`);
    this.limitLookahead();
  }

  interrupted(): void {
    this.replay();
  }

  /** A child of `rdf:RDF` starts with the next event. */
  startRecord(): void {
    this.context.terms.startRecord();
    this.transaction?.begin();
  }

  endRecord(): void {
    this.transaction?.commit();
  }

  /** Forgets what has been read since `startRecord`. The next element is a child of `rdf:RDF` again. */
  dropRecord(): void {
    this.lookahead = undefined;
    this.frame = this.outer[1] ?? this.frame;
    this.outer.length = 1;
    this.hasHadChild = true;
    this.context.statements.dropRecord();
    this.context.terms.dropRecord();
    this.transaction?.rollBack();
  }

  /** The scope of `rdf:RDF`, if reading stands after one of its children. */
  get scopeBetweenRecords(): Scope | undefined {
    const { frame } = this;
    return frame.kind === 'nodeList' && this.hasHadChild ? frame.scope : undefined;
  }

  endOfRecord(): void {
    this.sink.endOfRecord?.();
  }

  /** Tells the sink of namespace declarations. */
  announce(declarations: readonly Declaration[]): void {
    for (const { prefix, namespace } of declarations) {
      if (namespace !== '') this.sink.prefix?.(prefix, this.namespaceTerm(namespace));
    }
  }

  /** A declared namespace need not be a valid IRI, but some factories throw on any that is not. */
  private namespaceTerm(namespace: string): RDF.NamedNode {
    try {
      return this.context.terms.factory.namedNode(namespace);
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

  /** Reads the events that are held back, if there are any. */
  private replay(): void {
    const { lookahead } = this;
    this.lookahead = undefined;
    lookahead?.replay(this);
  }

  private limitLookahead(): void {
    if (this.lookahead?.isOverfull) this.replay();
  }

  private production(parent: ParentFrame, tag: Tag): Frame {
    const { productions } = this;
    if (parent.kind === 'node') return productions.propertyElt(parent, tag);
    if (parent.kind === 'document' && elementMeaning(tag.name).role === 'RDF') {
      return productions.RDF(parent.scope, tag);
    }
    return productions.nodeElement(parent, tag);
  }

  private end(frame: Frame): void {
    const { statements } = this.context;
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
