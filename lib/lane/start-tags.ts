// A writer spells an element in the same few ways throughout a file. So a start tag is learnt once,
// as the fixed pieces between the values that vary, and is then recognised by comparing bytes.
import { detach } from '../common/strings';
import type { Window } from '../xml/scan/window';
import { indexOfForbidden, isName } from '../xml/syntax';
import { decline } from './tape';

const S = '[ \\t\\r\\n]';
const NAME = '[^ \\t\\r\\n/=>]+';
const OPENING = new RegExp(`<(${NAME})`, 'y');
const ATTRIBUTE = new RegExp(`${S}+(${NAME})${S}*=${S}*("[^<"]*"|'[^<']*')`, 'y');
const CLOSING = new RegExp(`${S}*(/?)>`, 'y');
/** The attributes whose values are learnt with the tag, since they seldom vary. */
const FIXED = /^xml|:(?:datatype|parseType)$/;
/** Of the IRIs in these attributes, the head is learnt with the tag: an entity, "#", or a host. */
const REFERENCE = /:(?:about|resource)$/;
const HEAD = /^(?:&[\w.-]+;|#|https?:\/\/[\w.-]+\/)/;
/** The most characters in the fixed pieces of a tag, and in what a head stands for. */
export const LONGEST_FIXED = 4096;
const encoder = new TextEncoder();

/**
 * Bytes that are compared eight at a time, as doubles. That is exact, because eight bytes of UTF-8
 * are never NaN, and are zero only if they hold a NUL.
 */
export class Piece {
  readonly length: number;
  /** How many more bytes than characters it has. */
  readonly extraBytes: number;
  private readonly bytes: Uint8Array;
  private readonly words: number[] = [];
  /** The last eight bytes, which are compared first: similar pieces mostly differ there. */
  private readonly tail: number;

  constructor(text: string) {
    // A lone surrogate is encoded as U+FFFD, so the bytes would not tell the two apart.
    if (text.includes('\uFFFD') || indexOfForbidden(text, 0, false) >= 0) decline();
    this.bytes = encoder.encode(text);
    const view = new DataView(this.bytes.buffer);
    const length = (this.length = view.byteLength);
    this.extraBytes = length - text.length;
    this.tail = length < 8 ? NaN : view.getFloat64(length - 8, true);
    for (let at = 0; at < length - 8; at += 8) this.words.push(view.getFloat64(at, true));
  }

  standsAt({ bytes, view, end }: Window, at: number): boolean {
    const { length, words } = this;
    if (at + length > end) return false;
    if (length < 8) {
      for (let index = 0; index < length; index++)
        if (bytes[at + index] !== this.bytes[index]) return false;
      return true;
    }
    if (view.getFloat64(at + length - 8, true) !== this.tail) return false;
    for (let index = 0; index < words.length; index++)
      if (view.getFloat64(at + 8 * index, true) !== words[index]) return false;
    return true;
  }
}

/** The place of a value that varies. */
export interface Slot {
  /** The start of the value, which is part of the piece before it. */
  readonly head: string;
  readonly inApostrophes: boolean;
  /** What follows the value. */
  readonly piece: Piece;
}

/** A start tag as it is spelt. `Meaning` is what its reader keeps with it. */
export class StartTag<Meaning> {
  readonly qname: string;
  /** Each value is as it is written, or is the number of its slot. */
  readonly attributes: { qname: string; value: string | number }[] = [];
  readonly opening: Piece;
  readonly slots: Slot[] = [];
  readonly isEmpty: boolean;
  /** The end tag, without its ">". */
  readonly endTag: Piece;
  /** Start tags that have come after this one, and are likely to do so again. */
  readonly successors: StartTag<Meaning>[] = [];
  meaning: Meaning | undefined = undefined;

  /** Learns the tag at `start`, or declines if it is not whole and well-formed. */
  constructor(text: string, start: number, learnsHeads: boolean) {
    const cuts: { from: number; to: number; head: string }[] = [];
    this.qname = checkedName((matchAt(OPENING, text, start) ?? decline())[1]!);
    let at = OPENING.lastIndex;
    for (let found; (found = matchAt(ATTRIBUTE, text, at)); ) {
      const qname = checkedName(found[1]!);
      const value = found[2]!.slice(1, -1);
      const isFixed = FIXED.test(qname);
      at = ATTRIBUTE.lastIndex;
      this.attributes.push({ qname, value: isFixed ? detach(value) : cuts.length });
      if (isFixed) continue;
      const head = (learnsHeads && REFERENCE.test(qname) && HEAD.exec(value)?.[0]) || '';
      cuts.push({ from: at - 1 - value.length + head.length, to: at - 1, head: detach(head) });
    }
    this.isEmpty = (matchAt(CLOSING, text, at) ?? decline())[1] === '/';
    const end = CLOSING.lastIndex;
    const varying = cuts.reduce((sum, { from, to }) => sum + to - from, 0);
    const names = new Set(this.attributes.map(({ qname }) => qname));
    if (end - start - varying > LONGEST_FIXED || names.size < this.attributes.length) decline();
    this.opening = new Piece(text.slice(start, cuts[0]?.from ?? end));
    for (const [index, { to, head }] of cuts.entries()) {
      const piece = new Piece(text.slice(to, cuts[index + 1]?.from ?? end));
      this.slots.push({ head, inApostrophes: text[to] === "'", piece });
    }
    this.endTag = new Piece(`</${this.qname}`);
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function checkedName(name: string): string {
  return isName(name) ? detach(name) : decline();
}
