import { limitError } from '../../common/limits';
import { RDF } from '../../common/namespaces';
import {
  errorAt,
  type Position,
  type Problem,
  quote,
  type RdfXmlError,
} from '../../common/problems';
import { type DocumentContext, XmlDocument } from '../document';
import type { Tag } from '../events';
import type { Spelling } from '../scan/spellings';
import { Tokenizer } from '../scan/tokenizer';
import type { RawAttributes } from '../scan/tokens';
import type { Point } from '../scan/window';
import type { Habits } from './skim';

/** A child of an outermost `rdf:RDF`, while it is being read. */
export interface OpenRecord {
  readonly start: Point;
  /** Undefined if its start tag is what is broken. */
  tag: Tag | undefined;
  /** Warnings wait, because a record without an end tag takes in later records and their faults. */
  readonly warnings: Problem[];
  /** Whether it may be a property of a record whose start tag is lost. */
  isDoubtful: boolean;
}

const MOST_RECORD_NAMES = 1024;
/** How many characters of doubtful records wait for a stray end tag, before they count as records. */
const LONGEST_DOUBT = 2 ** 16;
/** Classes have capitals by custom. The properties of CIM have them too, but also have a dot. */
const CLASS_NAME = /^\p{Lu}[^.]*$/u;
const OF_NODES = ['about', 'ID'];
const OF_PROPERTIES = ['resource', 'datatype', 'parseType'];

/** A document that knows where its records start, and can be taken back there. */
export class RecordDocument extends XmlDocument {
  record: OpenRecord | undefined;
  /**
   * The first of a run of doubtful records that have ended. The run is held back with the record
   * after it, and is dropped if damage comes before anything that is surely a record.
   */
  doubted: OpenRecord | undefined;
  /** Set while a whole record is passed on. What is thrown then is no fault of the input's. */
  isDelivering = false;
  /** Undefined outside `rdf:RDF`. */
  habits: Habits | undefined;
  private rootDepth = -1;
  private lastNul = -2;
  private readonly onWarning: ((warning: Problem) => void) | undefined;

  constructor(
    context: DocumentContext,
    origin: Point,
    /** The offsets of records that are known to lack their end tags. */
    private readonly unclosedAt: { has(offset: number): boolean },
  ) {
    const { mode, onWarning } = context.options;
    let holder: RecordDocument | undefined;
    const hold = (warning: Problem): unknown =>
      (holder?.record ?? holder?.doubted)?.warnings.push(warning) ?? onWarning?.(warning);
    super({ ...context, options: { mode, onWarning: hold }, skipsRecords: true }, origin);
    // oxlint-disable-next-line typescript/no-this-alias -- `this` does not exist before `super`
    holder = this;
    this.onWarning = onWarning;
  }

  override startTag(name: Spelling, attributes: RawAttributes, selfClosing: boolean): void {
    const { record, depth, rootDepth } = this;
    if (depth === rootDepth) this.startRecord(name, attributes, selfClosing);
    else if (record?.isDoubtful && depth === rootDepth + 1) {
      // Only a node can hold a property, unless `rdf:parseType` says otherwise.
      const hasParseType = record.tag!.attributes.some((each) => each.name.local === 'parseType');
      record.isDoubtful =
        hasParseType || this.isNamed(name, attributes) || CLASS_NAME.test(name.local);
    }
    super.startTag(name, attributes, selfClosing);
  }

  protected override startElement(tag: Tag): void {
    if (this.record !== undefined) this.record.tag ??= tag;
    super.startElement(tag);
    const { qname, local, namespace } = tag.name;
    if (this.rootDepth >= 0 || local !== 'RDF' || namespace !== RDF) return;
    this.rootDepth = this.depth;
    this.habits = { root: qname, names: new Set(), column: undefined };
  }

  override endTag(): void {
    if (this.depth === this.rootDepth) {
      this.endDoubt();
      this.rootDepth = -1;
      this.habits = undefined;
    }
    super.endTag();
    const { record } = this;
    if (this.depth !== this.rootDepth || record === undefined) return;
    if (!this.reporter.validating && this.isTooLong) throw this.tooLong();
    if (record.isDoubtful) {
      this.doubted ??= record;
      this.record = undefined;
    } else {
      this.learnFrom(record);
      this.deliver(record);
    }
  }

  /** Lenient mode would pass over what is left of a start tag, and take its properties for records. */
  override text(text: string): void {
    if (this.depth === this.rootDepth && !this.reporter.validating && text.includes('>')) {
      throw errorAt(
        this.reporter.position(),
        'stray-text',
        `The text ${quote(text.trim())} is what is left of a tag.`,
      );
    }
    super.text(text);
  }

  /** A run of NULs has replaced something, so taking it out would join what does not belong together. */
  override forbiddenCharacter(char: string, at: Point): string {
    if (char === '\0' && this.canResume && !this.reporter.validating) {
      if (this.record === undefined || at.offset === this.lastNul + 1)
        throw errorAt(
          at,
          'control-character',
          'A stretch of the input is overwritten with U+0000.',
        );
      this.lastNul = at.offset;
    }
    return super.forbiddenCharacter(char, at);
  }

  get isTooLong(): boolean {
    const { record, tokenizer, limiter } = this;
    return (
      record !== undefined && tokenizer.offset - record.start.offset > limiter.limits.recordLength
    );
  }

  tooLong(at: Position = this.record!.start): RdfXmlError {
    return limitError(this.limiter.limits, 'recordLength', at);
  }

  /** Whether a limit that is exceeded may be so only because a record has lost its end tag. */
  get hasRunAway(): boolean {
    return this.depth > this.limiter.limits.depth || this.isTooLong;
  }

  /** Passes on what the record has given so far. From here on it cannot be taken back. */
  deliver({ warnings } = this.record!): void {
    this.record = this.doubted = undefined;
    this.isDelivering = true;
    for (const warning of warnings) this.onWarning?.(warning);
    this.handler.endRecord?.();
    this.isDelivering = false;
  }

  /** Whether reading stands in a record that can be taken back, or between two records. */
  get canResume(): boolean {
    return !this.isDelivering && (this.record !== undefined || this.depth === this.rootDepth);
  }

  /** Forgets the record, and expects the next piece of the input to be that at `point`. */
  resume(point: Point): void {
    const { rootDepth, tokenizer } = this;
    if (!(this.record ?? this.doubted)) this.handler.startRecord?.();
    this.handler.dropRecord?.();
    this.handler.endRecord?.();
    this.record = this.doubted = undefined;
    this.markupEntities = undefined;
    this.names.leave(rootDepth + 1);
    this.depth = rootDepth;
    const setting = { open: tokenizer.elements.slice(0, rootDepth), isXml11: tokenizer.isXml11 };
    this.tokenizer = new Tokenizer(this, this.limiter, point, setting);
  }

  /** Ends the elements whose end tags the input has lost. */
  close(): void {
    while (this.depth > 0) this.endTag();
  }

  private learnFrom({ start, tag }: OpenRecord): void {
    const habits = this.habits!;
    if (habits.column !== start.column) habits.column = undefined;
    if (habits.names.size < MOST_RECORD_NAMES) habits.names.add(tag!.name.qname);
  }

  private startRecord(name: Spelling, attributes: RawAttributes, selfClosing: boolean): void {
    const start = this.tokenizer.start();
    const isEmptyNode =
      selfClosing && CLASS_NAME.test(name.local) && !has(attributes, OF_PROPERTIES);
    const isDoubtful = !(this.reporter.validating || this.isNamed(name, attributes) || isEmptyNode);
    if (this.doubted && (!isDoubtful || start.offset > this.doubted.start.offset + LONGEST_DOUBT)) {
      this.endDoubt();
    }
    const { doubted, habits } = this;
    if (habits!.names.size === 0) habits!.column = start.column;
    this.record = { start, tag: undefined, warnings: doubted?.warnings ?? [], isDoubtful };
    if (doubted === undefined) this.handler.startRecord?.();
    if (this.unclosedAt.has(start.offset)) throw unclosed(name.qname, start);
  }

  /** No stray end tag has come, so the doubtful records are records. */
  private endDoubt(): void {
    if (this.doubted === undefined) return;
    this.learnFrom(this.doubted);
    this.deliver(this.doubted);
  }

  /** Whether the element has the name of an earlier record, or names a resource. */
  private isNamed({ qname }: Spelling, attributes: RawAttributes): boolean {
    return this.habits!.names.has(qname) || has(attributes, OF_NODES);
  }
}

function has({ names, count }: RawAttributes, locals: readonly string[]): boolean {
  return names.slice(0, count).some(({ local }) => locals.includes(local));
}

export function unclosed(qname: string, at: Position): RdfXmlError {
  return errorAt(at, 'mismatched-tag', `The element ${quote(qname)} has no end tag.`);
}
