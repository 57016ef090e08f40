import { limitError } from '../../common/limits';
import { RDF } from '../../common/namespaces';
import {
  errorAt,
  type Position,
  type Problem,
  quote,
  type RdfXmlError,
} from '../../common/problems';
import { type DocumentContext, type RecordLane, XmlDocument } from '../document';
import type { Tag } from '../events';
import type { Spelling } from '../scan/spellings';
import { Tokenizer } from '../scan/tokenizer';
import type { Offer, RawAttributes } from '../scan/tokens';
import type { Window } from '../scan/window';
import type { Point } from '../text/locator';
import type { EarlierRecords } from './pairing';

/** A child of an outermost `rdf:RDF`, while it is being read. */
export interface OpenRecord {
  readonly start: Point;
  /** Undefined if its start tag is what is broken. */
  tag: Tag | undefined;
  /** Warnings wait, because a record without an end tag takes in later records and their faults. */
  readonly warnings: Problem[];
  /** Whether it may be a property of a record whose start tag is lost. */
  mayBeProperty: boolean;
  /** Whether it has been found to be only long, and not to have taken in later records. */
  isChecked: boolean;
}

const MOST_RECORD_NAMES = 1024;
/** How many characters of possible properties wait for a stray end tag, before they count as records. */
const LONGEST_HELD = 2 ** 16;
/**
 * A record that is cut off inside a collection gives no error, but takes in all later records. So a
 * record's end tag is looked for once it has this share of `recordLength`, while its quads are still few.
 */
const CHECKED_SHARE = 1 / 32;
const SHORTEST_CHECKED = 2 ** 20;
/** Classes have capitals by custom. The properties of CIM have them too, but also have a dot. */
const CLASS_NAME = /^\p{Lu}[^.]*$/u;
const OF_NODES = ['about', 'ID'];
const OF_PROPERTIES = ['resource', 'datatype', 'parseType'];

/** A document that holds each record back until it ends, and can drop it and resume elsewhere. */
export class RecordDocument extends XmlDocument {
  record: OpenRecord | undefined;
  /**
   * The first of a run of records that have ended, but may be properties. The run is held back with the
   * record after it, and is dropped if damage comes before anything that is surely a record.
   */
  held: OpenRecord | undefined;
  /** Set while a whole record is passed on. What is thrown then is no fault of the input's. */
  isDelivering = false;
  /** Undefined outside `rdf:RDF`. */
  earlier: EarlierRecords | undefined;
  private rootDepth = -1;
  private lastNul = -2;
  /** Whether a possible property was dropped last, so that more of its siblings may follow. */
  private followsProperty = false;
  private readonly onWarning: ((warning: Problem) => void) | undefined;

  constructor(
    context: DocumentContext,
    origin: Point,
    /** The offsets of records that are known to lack their end tags. */
    private readonly unclosed: { get(offset: number): unknown },
  ) {
    const { mode, onWarning } = context.options;
    let holder: RecordDocument | undefined;
    const hold = (warning: Problem): unknown =>
      (holder?.record ?? holder?.held)?.warnings.push(warning) ?? onWarning?.(warning);
    super({ ...context, options: { mode, onWarning: hold }, skipsRecords: true }, origin);
    // oxlint-disable-next-line typescript/no-this-alias -- `this` does not exist before `super`
    holder = this;
    this.onWarning = onWarning;
  }

  override startTag(name: Spelling, attributes: RawAttributes, selfClosing: boolean): void {
    const { record, depth, rootDepth } = this;
    if (depth === rootDepth) this.startRecord(name, attributes, selfClosing);
    else if (record?.mayBeProperty && depth === rootDepth + 1) {
      // Only a node can hold a property, unless `rdf:parseType` says otherwise.
      const hasParseType = record.tag!.attributes.some((each) => each.name.local === 'parseType');
      record.mayBeProperty =
        hasParseType || this.isNamed(name, attributes) || CLASS_NAME.test(name.local);
    }
    super.startTag(name, attributes, selfClosing);
  }

  /** The lane gets only what is surely a record. It passes that on whole, so nothing is held back. */
  protected override offer(lane: RecordLane, window: Window, at: number): Offer {
    const qname = window.peekName(at + 1)?.qname;
    if (qname === undefined || this.held || !this.earlier?.names.has(qname)) return 'declined';
    const start = this.tokenizer.start();
    if (this.unclosed.get(start.offset)) return 'declined';
    this.isDelivering = true;
    const offer = super.offer(lane, window, at);
    this.isDelivering = false;
    if (typeof offer === 'number') this.learnFrom(start, qname);
    return offer;
  }

  protected override startElement(tag: Tag): void {
    if (this.record !== undefined) this.record.tag ??= tag;
    super.startElement(tag);
    const { qname, local, namespace } = tag.name;
    if (this.rootDepth >= 0 || local !== 'RDF' || namespace !== RDF) return;
    this.rootDepth = this.depth;
    this.earlier = { root: qname, names: new Set(), column: undefined };
  }

  override endTag(): void {
    if (this.depth === this.rootDepth) {
      this.releaseHeld();
      this.rootDepth = -1;
      this.earlier = undefined;
    }
    super.endTag();
    const { record } = this;
    if (this.depth !== this.rootDepth || record === undefined) return;
    if (!this.reporter.validating && this.isTooLong) throw this.tooLong();
    if (record.mayBeProperty) {
      this.held ??= record;
      this.record = undefined;
    } else {
      this.learnFrom(record.start, record.tag!.name.qname);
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

  private get recordLength(): number {
    return this.record === undefined ? 0 : this.tokenizer.offset - this.record.start.offset;
  }

  get isTooLong(): boolean {
    return this.recordLength > this.limiter.limits.recordLength;
  }

  /** Whether the record is so long that it is time to look for its end tag. */
  get needsCheck(): boolean {
    const longest = Math.max(CHECKED_SHARE * this.limiter.limits.recordLength, SHORTEST_CHECKED);
    return this.isTooLong || (this.recordLength > longest && !this.record!.isChecked);
  }

  tooLong(at: Position = this.record!.start): RdfXmlError {
    return limitError(this.limiter.limits, 'recordLength', at);
  }

  /** Whether one of the limits is exceeded that a record may pass only because it lacks its end tag. */
  get isOverLimit(): boolean {
    return this.depth > this.limiter.limits.depth || this.isTooLong;
  }

  /** Passes on what the record has given so far. From here on it cannot be taken back. */
  deliver({ warnings } = this.record!): void {
    this.record = this.held = undefined;
    this.isDelivering = true;
    for (const warning of warnings) this.onWarning?.(warning);
    this.events.endRecord?.();
    this.isDelivering = false;
  }

  /** Whether reading stands in a record that can be taken back, or between two records. */
  get canResume(): boolean {
    return !this.isDelivering && (this.record !== undefined || this.depth === this.rootDepth);
  }

  /** Where the record starts or, between two records, the current token. */
  get resumableStart(): Point {
    return this.record?.start ?? this.tokenizer.start();
  }

  /** Forgets the record, and expects the next piece of the input to be that at `point`. */
  resume(point: Point): void {
    const { rootDepth, tokenizer } = this;
    if (!(this.record ?? this.held)) this.events.startRecord?.();
    this.followsProperty = this.record?.mayBeProperty ?? false;
    this.events.dropRecord?.();
    this.events.endRecord?.();
    this.record = this.held = undefined;
    this.markupEntities = undefined;
    this.names.leave(rootDepth + 1);
    this.depth = rootDepth;
    const setting = { open: tokenizer.elements.slice(0, rootDepth), isXml11: tokenizer.isXml11 };
    this.tokenizer = new Tokenizer(this, point, setting);
  }

  /** Ends the elements whose end tags the input has lost. */
  close(): void {
    while (this.depth > 0) this.endTag();
  }

  private learnFrom(start: Point, qname: string): void {
    const earlier = this.earlier!;
    this.followsProperty = false;
    if (earlier.column !== start.column) earlier.column = undefined;
    if (earlier.names.size < MOST_RECORD_NAMES) earlier.names.add(qname);
  }

  private startRecord(name: Spelling, attributes: RawAttributes, selfClosing: boolean): void {
    const start = this.tokenizer.start();
    const isEmptyNode =
      selfClosing &&
      !(this.held || this.followsProperty) &&
      CLASS_NAME.test(name.local) &&
      !has(attributes, OF_PROPERTIES);
    const mayBeProperty = !(
      this.reporter.validating ||
      this.isNamed(name, attributes) ||
      isEmptyNode
    );
    if (this.held && (!mayBeProperty || start.offset > this.held.start.offset + LONGEST_HELD)) {
      this.releaseHeld();
    }
    const { held, earlier } = this;
    if (earlier!.names.size === 0) earlier!.column = start.column;
    this.record = {
      start,
      tag: undefined,
      warnings: held?.warnings ?? [],
      mayBeProperty,
      isChecked: false,
    };
    if (held === undefined) this.events.startRecord?.();
    if (this.unclosed.get(start.offset)) throw noEndTag(name.qname, start);
  }

  /** No stray end tag has come, so what was held as possible properties is records. */
  private releaseHeld(): void {
    if (this.held === undefined) return;
    this.learnFrom(this.held.start, this.held.tag!.name.qname);
    this.deliver(this.held);
  }

  /** Whether the element is rdf:Description, has the name of an earlier record, or names a resource. */
  private isNamed({ qname }: Spelling, attributes: RawAttributes): boolean {
    const { root, names } = this.earlier!;
    if (names.has(qname) || has(attributes, OF_NODES)) return true;
    return qname === `${root.slice(0, -'RDF'.length)}Description`;
  }
}

function has({ names, count }: RawAttributes, locals: readonly string[]): boolean {
  return names.slice(0, count).some(({ local }) => locals.includes(local));
}

export function noEndTag(qname: string, at: Position): RdfXmlError {
  return errorAt(at, 'mismatched-tag', `The element ${quote(qname)} has no end tag.`);
}
