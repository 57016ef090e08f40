import { type Expansion, Limiter, type Limits } from '../common/limits';
import type { ProblemCode } from '../common/problem-table';
import { hex, type Position, Reporter, type ReporterOptions } from '../common/problems';
import { type DtdContext, DtdReader, emptyDtd } from './dtd/dtd';
import { MarkupEntities } from './dtd/markup-entities';
import type { Declaration, Tag, XmlContext, XmlDialect, XmlHandler } from './events';
import { checkNoColon, Names } from './names';
import type { Spelling } from './scan/spellings';
import { Tokenizer } from './scan/tokenizer';
import type { Offer, RawAttributes, TokenHandler } from './scan/tokens';
import type { Window } from './scan/window';
import { INVALID_BYTES, REPLACEMENT } from './text/decoder';
import type { Point } from './text/locator';

/** Reads whole children of the root faster than the scanner and the handler do, where it can. */
export interface RecordLane {
  /** Whether it wants to be offered the record at this offset of the input. */
  isAwake(offset: number): boolean;
  /** Reads the record whose "<" is at `start`. */
  take(document: XmlDocument, window: Window, start: number): Offer;
}

/** What the layers above tell the reader, apart from the user's options. */
export interface XmlSetup {
  /** Errors that have a repair go to `onWarning`, and reading goes on. */
  validating?: boolean | undefined;
  dialect?: XmlDialect | undefined;
  /** Where in a larger file the XML starts. */
  origin?: Position | undefined;
  /** The namespaces that the larger file has declared there. */
  outerNamespace?: ((prefix: string) => string | undefined) | undefined;
  /** Shared with the other XML in that file. */
  expansion?: Expansion | undefined;
  /** What starts a further document: any root, with plain text before it, or only one of RDF or XMP. */
  joins?: 'anyRoot' | 'rdfRoot' | 'xmpRoot' | undefined;
  /** Sees the root element before the handler does. */
  onRoot?: ((root: Tag, at: Position) => void) | undefined;
  lane?: RecordLane | undefined;
}

/** What a document needs from its input, which may hold other documents too. */
export interface DocumentContext {
  readonly options: ReporterOptions;
  readonly limits: Limits;
  readonly setup: XmlSetup;
  readonly skipsRecords?: boolean;
  readonly createHandler: (context: XmlContext) => XmlHandler;
  /** Undefined if the input is strings. */
  invalidBytesMessage(): string | undefined;
}

/** Thrown to unwind the scanner when the rest of the input is of no interest. */
export const STOP = Symbol('stop');

/** The tokens of one document in, namespace-resolved events out. */
export class XmlDocument implements XmlContext, TokenHandler {
  readonly reporter: Reporter;
  readonly limiter: Limiter;
  readonly holdsText: ((element: Spelling) => boolean) | undefined;
  readonly events: XmlHandler;
  readonly skipsRecords: boolean;
  readonly ignoresRedundant: boolean | undefined;
  isPacket: boolean;
  /** Whether the start tag of the root has been read without an error. */
  hasRoot = false;
  tokenizer: Tokenizer;
  protected readonly names: Names;
  protected depth = 0;
  protected markupEntities: MarkupEntities | undefined;
  private readonly dtd: DtdContext;

  constructor(
    private readonly context: DocumentContext,
    readonly origin: Point,
  ) {
    const { options, limits, setup } = context;
    const { dialect } = setup;
    const reporter = new Reporter(options, setup.validating, () => this.tokenizer.start());
    const limiter = new Limiter(
      limits,
      reporter.position,
      () => this.tokenizer.offset,
      setup.expansion,
    );
    this.reporter = reporter;
    this.limiter = limiter;
    this.skipsRecords = context.skipsRecords ?? false;
    this.ignoresRedundant = dialect?.ignoresRedundant;
    this.isPacket = setup.joins === 'xmpRoot';
    this.dtd = emptyDtd(reporter, limiter, () => this.tokenizer.isXml11);
    this.names = new Names(reporter, setup.outerNamespace, dialect);
    this.holdsText =
      dialect?.holdsText && reporter.repairs
        ? (element) => dialect.holdsText!(this.names.element(element))
        : undefined;
    this.tokenizer = new Tokenizer(this, origin);
    this.events = context.createHandler(this);
  }

  /** Only the handler can tell that a document is an XMP packet, so this can change until the root. */
  get joins(): XmlSetup['joins'] {
    return this.context.setup.joins ?? (this.isPacket ? 'xmpRoot' : undefined);
  }

  stop(): never {
    throw STOP;
  }

  namespacesInScope(): Declaration[] {
    return this.names.inScope();
  }

  doctype(text: string, isStandalone: boolean): void {
    new DtdReader(text, this.tokenizer.start(), this.dtd, isStandalone).doctypeDecl();
  }

  wholeRecord(window: Window, at: number): Offer {
    const { lane } = this.context.setup;
    const isAwake = lane?.isAwake(window.offsetOf(window.tokenIndex));
    return isAwake ? this.offer(lane!, window, at) : 'declined';
  }

  protected offer(lane: RecordLane, window: Window, at: number): Offer {
    return lane.take(this, window, at);
  }

  /** Resolves the names of a tag for the lane. Undefined if the DTD has a say in its attributes. */
  resolveOnly(name: Spelling, written: RawAttributes, selfClosing: boolean): Tag | undefined {
    if (this.dtd.attributeLists.apply(name, written) !== written) return undefined;
    this.limiter.check('attributes', written.count);
    try {
      return this.names.tag(name, written, selfClosing, this.depth + 1, this.tokenizer.isXml11);
    } finally {
      this.names.leave(this.depth + 1);
    }
  }

  startTag(name: Spelling, written: RawAttributes, selfClosing: boolean): void {
    const { limiter } = this;
    const attributes = this.dtd.attributeLists.apply(name, written);
    if (++this.depth > limiter.limits.depth) limiter.check('depth', this.depth);
    const tag = this.names.tag(name, attributes, selfClosing, this.depth, this.tokenizer.isXml11);
    if (this.depth === 1) this.context.setup.onRoot?.(tag, this.reporter.position());
    this.startElement(tag);
    this.hasRoot = true;
  }

  protected startElement(tag: Tag): void {
    this.events.startElement(tag);
  }

  endTag(): void {
    this.events.endElement();
    this.names.leave(this.depth--);
  }

  text(text: string): void {
    this.events.text(text);
  }

  instruction(target: string, body: string): void {
    checkNoColon(this.reporter, target);
    this.events.instruction(target, body);
  }

  reference(name: string, inAttribute: boolean, at: () => Position): string | undefined {
    return this.dtd.entities.resolve(name, inAttribute, at);
  }

  markupEntity(name: string): void {
    this.markupEntities ??= new MarkupEntities(this, this.dtd);
    this.markupEntities.parse(name);
  }

  forbiddenCharacter(char: string, at: Point): string {
    const invalidBytes = char === INVALID_BYTES && this.context.invalidBytesMessage();
    if (invalidBytes && !(this.tokenizer.afterRoot && this.allowsJunk)) {
      this.reporter.report('invalid-bytes', invalidBytes, at);
      return REPLACEMENT;
    }
    if (this.tokenizer.afterRoot) {
      if (char === '\0' && this.isPacket) return '';
      this.junk(at);
    }
    this.reporter.report(
      'control-character',
      `XML does not allow U+${hex(char.charCodeAt(0))}.`,
      at,
    );
    return '';
  }

  fault(code: ProblemCode, message: string, at: Position, repair?: string): void {
    if (this.tokenizer.afterRoot && code !== 'loose-xml') {
      // Junk is reported where its markup starts. A cut-off end has a place of its own.
      this.junk(code === 'unexpected-end' ? at : this.tokenizer.start());
    }
    if (repair) this.reporter.repair(code, message, repair, at);
    else this.reporter.report(code, message, at);
  }

  outsideRoot(at: Position): never {
    if (this.tokenizer.afterRoot) this.junk(at);
    this.reporter.fail('malformed-xml', 'This is not XML: text comes before any element.', at);
  }

  /** Ends the document at something that follows its root. */
  private junk(at: Position): never {
    const message = 'The input goes on after the root element.';
    if (this.joins === undefined) {
      this.reporter.report('junk-after-root', message, at);
    } else if (!this.allowsJunk) {
      this.reporter.repair(
        'junk-after-root',
        message,
        'further documents are read, and other text is ignored',
        at,
      );
    }
    this.stop();
  }

  private get allowsJunk(): boolean {
    return this.context.setup.joins === 'anyRoot';
  }
}
