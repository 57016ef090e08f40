// Finds where reading can resume after a broken record, by pairing start tags with end tags.
//
// If the record's end tag comes, reading resumes after it. If it never comes, the later records seem
// to lie inside the broken one, and reading resumes at the first element that looks like a record and
// has only such unclosed elements around it:
//
//   <ex:T rdf:about="a"><ex:p>1                   unclosed
//   <ex:T rdf:about="b"><ex:p>2</ex:p></ex:T>     reading resumes here
//   <ex:T rdf:about="c"><ex:p>3</ex:p></ex:T>
//   <ex:p>4</ex:p></ex:T>                         this record has lost its start tag
//
// The last end tag must not be paired with "a", nor make "b" and "c" parts of the last record. What
// keeps two faults apart is that nodes and properties alternate: a node holds no nodes, and a property
// holds one, unless it has `rdf:parseType`. Taking a property for a record would invent a triple, so
// where the tags leave it open, more is left out.
import { isRdfName } from '../../common/rdf-tag';
import {
  columnIfFirstOnLine,
  type NodeLikeness,
  nextNonSpace,
  nextTag,
  nodeLikeness,
  parseTypeOf,
  type RoughTag,
  statesNothing,
} from './rough-tags';

/** What the records before the broken one were like. */
export interface EarlierRecords {
  /** The name of `rdf:RDF`, as it is written. */
  readonly root: string;
  readonly names: Set<string>;
  /** The column in which every record has started, if there is such a column. */
  column: number | undefined;
}

/** Where reading goes on. The kind is `record` also at the end tag of `rdf:RDF`, which is read as usual. */
export interface Resumption {
  readonly kind: 'record' | 'endOfDocument';
  readonly index: number;
}

export interface PairingResult {
  readonly next: Resumption;
  /** For each element that has turned out to have no end tag: where to resume after it. */
  readonly unclosed: readonly (readonly [index: number, next: Resumption])[];
  /** False if those elements are only taken for unclosed, because they have been open for so long. */
  readonly isCertain: boolean;
  /** In that case, the innermost of them that holds records. */
  readonly holder?: UnpairedTag | undefined;
}

/** What is known of the children of an open element, or of the elements outside all others. */
interface Siblings {
  /** The first that would be a record if the element around it had no end tag. */
  next: Resumption | undefined;
  /** How many are surely nodes, and are not indented as nested nodes are. */
  nodes: number;
  /** Whether one of those stands in the records' column, or follows the end of the broken record. */
  hasRecord: boolean;
}

/** The start tag of an open element. */
interface UnpairedTag extends Siblings {
  readonly name: string;
  readonly index: number;
  readonly isNode: boolean;
  /** Its own, or that of a literal around it. With one, it may hold any number of nodes. */
  readonly parseType: string | undefined;
  /** The index of its first content. If the element is a property, a node there is its object. */
  readonly objectIndex: number;
  /** That node, unless it is indented. If this element never ends, it may as well be the next record. */
  object: Resumption | undefined;
  /** Whether one of its children has its name. */
  holdsSameName: boolean;
}

/** How many characters after a node a stray end tag may still show that the node was nested. */
const LONGEST_WAIT = 2 ** 14;
/** So many nodes in a row are more likely records than the members of a collection that has lost a tag. */
const MANY_MEMBERS = 8;

/** The methods that read a tag return the result as soon as that is known, and else undefined. */
export class TagPairing {
  /** The name of the first end tag outside all elements. */
  strayEndTag: string | undefined;
  private text = '';
  /** The index after the last markup that was read. */
  private position = 0;
  private readonly open: UnpairedTag[] = [];
  /** For each name, how many of the open elements have it. */
  private readonly counts = new Map<string, number>();
  /** For each name, the index of the last element that was closed by another element's end tag. */
  private readonly lastUnended = new Map<string, number>();
  /** For each name that was met, how many nodes an element of that name can hold. */
  private readonly capacities = new Map<string, number>();
  /**
   * The elements outside all others. Their `next` is a record, unless a stray end tag shows that it
   * lay inside an element whose start tag is lost. Such a tag is awaited for a few nodes only.
   */
  private readonly outermost: Siblings = { next: undefined, nodes: 0, hasRecord: false };
  /** Whether the last tag may have been meant to end the broken record. */
  private afterEnd = false;

  /** Unless the record `isBroken`, it may be valid, and so every end tag is believed. */
  constructor(
    private readonly earlier: EarlierRecords,
    private readonly isBroken: boolean,
  ) {}

  /** `text` starts with the record, and is longer with each call. `isAll` if the input ends with it. */
  readOn(text: string, isAll: boolean): PairingResult | undefined {
    this.text = text;
    for (let tag; (tag = nextTag(text, this.position, isAll)); this.position = tag.end) {
      const found = this.markup(tag);
      if (found) return found;
    }
    if (!isAll) return undefined;
    // Without the end of the root, nothing shows that a collection does not simply go on.
    const unclosed = this.open.filter((each) => !each.parseType || holdsRecords(each));
    const end: Resumption = { kind: 'endOfDocument', index: text.length };
    return resumeAt(this.outermost.next) ?? resumeInside(unclosed, end);
  }

  /** Stops waiting for the end tags of the elements that start before the index `before`. */
  takeForUnclosed(before: number): PairingResult | undefined {
    if (this.outermost.next) return resumeAt(this.outermost.next);
    const unclosed = this.open.filter(
      (each) => each.index < before && (!each.parseType || holdsRecords(each, 2)),
    );
    const holder = unclosed.findLast((each) => holdsRecords(each, 2));
    // In a record that may be valid, the holder's end tag has to be the first to seem stray.
    if (holder?.parseType && !this.isBroken) unclosed.length = unclosed.indexOf(holder) + 1;
    const found = resumeInside(unclosed);
    return found && { ...found, isCertain: false, holder };
  }

  private markup(tag: RoughTag): PairingResult | undefined {
    const { name, index } = tag;
    const { next, nodes } = this.outermost;
    if (next && (nodes >= MANY_MEMBERS || index > next.index + LONGEST_WAIT)) return resumeAt(next);
    if (name === '?xml' && index > 0) return this.xmlDeclaration({ kind: 'endOfDocument', index });
    if (/^$|^[?!]/.test(name)) return undefined;
    return tag.isEnd ? this.endTag(tag) : this.startTag(tag);
  }

  /** Another document starts here, unless the element around the declaration gets its end tag. */
  private xmlDeclaration(next: Resumption): PairingResult | undefined {
    const parent = this.open.at(-1);
    if (parent === undefined) return resumeAt(this.outermost.next ?? next);
    parent.next ??= next;
    parent.hasRecord = true;
    return undefined;
  }

  private endTag({ name, index, end }: RoughTag): PairingResult | undefined {
    const { open, counts, outermost } = this;
    const endsInnermost = open.at(-1)?.name === name;
    const endsRoot = name === this.earlier.root && !counts.get(name) && index > 0;
    if (endsRoot) return resumeAt(outermost.next) ?? resumeInside(open, { kind: 'record', index });
    if (!counts.get(name)) return this.unmatchedEndTag(name, index);
    for (;;) {
      const closed = open.at(-1)!;
      if (this.isEndedByLaterRecord(closed, name, endsInnermost)) {
        return resumeAt(outermost.next) ?? resumeInside(open);
      }
      open.pop();
      counts.set(closed.name, counts.get(closed.name)! - 1);
      if (closed.name !== name) {
        this.lastUnended.set(closed.name, closed.index);
        continue;
      }
      this.afterEnd = closed.index === 0;
      return this.afterEnd && endsInnermost ? resumeAt({ kind: 'record', index: end }) : undefined;
    }
  }

  /** Whether the end tag `name`, which would close `element`, belongs to a later broken record. */
  private isEndedByLaterRecord(
    element: UnpairedTag,
    name: string,
    endsInnermost: boolean,
  ): boolean {
    if (!this.isBroken || element.next?.kind !== 'record' || !holdsRecords(element)) return false;
    if (element.name === name && element.isNode && !element.parseType) {
      // A node whose name no other record has, such as a channel around its items, ends here.
      return element.hasRecord || element.holdsSameName || this.earlier.names.has(name);
    }
    if (!endsInnermost) return true;
    // Many nodes in one property are common, so its end tag is believed unless another element lacks it.
    return (this.lastUnended.get(element.name) ?? 0) > element.index;
  }

  /** An end tag that is misspelt or doubled, or whose start tag is lost. */
  private unmatchedEndTag(name: string, index: number): PairingResult | undefined {
    const { open, outermost } = this;
    const isOfRecord = this.earlier.names.has(name);
    const siblings = open.at(-1) ?? outermost;
    // If its start tag is lost, the siblings lay inside it, provided that it can hold so many nodes.
    const capacity = isOfRecord ? 0 : (this.capacities.get(name) ?? Infinity);
    // But the tag may be the late end of an element that started inside one of the siblings.
    const first = siblings.next?.index ?? index;
    const mayHoldThem = siblings.nodes <= capacity && (this.lastUnended.get(name) ?? 0) <= first;
    this.afterEnd = open.length === 1 || (open.length === 0 && isOfRecord);
    if (siblings === outermost) {
      if (!mayHoldThem) return resumeAt(outermost.next);
      this.strayEndTag ??= name;
      outermost.next = undefined;
      outermost.nodes = 0;
    } else if (mayHoldThem && index < first + LONGEST_WAIT) {
      siblings.nodes = 0;
    }
    return undefined;
  }

  private startTag(tag: RoughTag): PairingResult | undefined {
    const { open, counts, capacities, text } = this;
    const { name, index, end, written } = tag;
    const likeness = this.earlier.names.has(name) ? 'surely' : nodeLikeness(tag, text);
    const found = index > 0 ? this.child(tag, likeness) : undefined;
    this.afterEnd = false;
    if (written.endsWith('/>'))
      return index === 0 ? resumeAt({ kind: 'record', index: end }) : found;
    const around = open.at(-1)?.parseType;
    const parseType = around && around !== 'Collection' ? around : parseTypeOf(tag);
    open.push({
      name,
      index,
      isNode: index === 0 || likeness !== 'no',
      parseType,
      objectIndex: nextNonSpace(text, end),
      object: undefined,
      holdsSameName: false,
      next: undefined,
      nodes: 0,
      hasRecord: false,
    });
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const capacity = parseType ? Infinity : likeness === 'no' ? 1 : 0;
    capacities.set(name, Math.max(capacity, capacities.get(name) ?? 0));
    return found;
  }

  /** Notes a start tag among its siblings, and as a place where reading might resume. */
  private child(tag: RoughTag, likeness: NodeLikeness): PairingResult | undefined {
    const { earlier, outermost, afterEnd } = this;
    const parent = this.open.at(-1);
    // A property is no sibling of nodes, so after them it is new damage.
    if (likeness === 'no' && !parent && outermost.nodes > 0) return resumeAt(outermost.next);
    if (likeness === 'no' && !afterEnd) return undefined;
    const kind = isRdfName(tag.name) ? 'endOfDocument' : 'record';
    const next: Resumption = { kind, index: tag.index };
    if (parent === undefined) {
      outermost.next ??= next;
      if (likeness === 'surely') outermost.nodes++;
      return undefined;
    }
    const column = columnIfFirstOnLine(this.text, tag.index) ?? 0;
    const isDeeper = column > (earlier.column ?? Infinity);
    if (parent.isNode || !(isDeeper || tag.index === parent.objectIndex)) parent.next ??= next;
    else if (!isDeeper) parent.object = next;
    if (likeness === 'surely' && !isDeeper && !statesNothing(tag)) {
      parent.nodes++;
      parent.holdsSameName ||= tag.name === parent.name;
      // The first column shows nothing, since in a file without indentation every tag stands there.
      parent.hasRecord ||= afterEnd || (column === earlier.column && column > 1);
    }
    return undefined;
  }
}

/** Whether the children of an element are better explained as later records than as its content. */
function holdsRecords(
  { parseType, nodes, hasRecord }: UnpairedTag,
  members = MANY_MEMBERS,
): boolean {
  // The statements of a CIM difference model look just like records, but belong to another graph.
  return parseType !== 'Statements' && (hasRecord || nodes >= (parseType ? members : 2));
}

/** The result when no element has turned out to be unclosed. */
function resumeAt(next: Resumption | undefined): PairingResult | undefined {
  return next && { next, unclosed: [], isCertain: true };
}

/** `elements` never end, and lie one in another. `last` is where to resume if none holds a record. */
function resumeInside(elements: UnpairedTag[], last?: Resumption): PairingResult | undefined {
  const unclosed: [number, Resumption][] = [];
  let next = last;
  for (let depth = elements.length - 1; depth >= 0; depth--) {
    const element = elements[depth]!;
    next = element.next ?? next;
    // A whole node gives true triples whether it was the object or the next record, so it is read.
    const isWhole = element.object?.index !== elements[depth + 1]?.index;
    if (isWhole && next?.kind === 'record') next = element.object ?? next;
    if (next !== undefined && next !== last) unclosed.push([element.index, next]);
  }
  return next && { next, unclosed, isCertain: true };
}
