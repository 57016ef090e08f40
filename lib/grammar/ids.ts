// Remembers the `rdf:ID` values of a document, to find those that are used twice.
import type { Limiter } from '../common/limits';
import type { Base } from './iri';

/** An `rdf:ID` may be used once under each base, in each graph. */
export class Ids {
  /** Each pair of a base and a graph gets a number, which is the group of its IDs in this table. */
  private readonly table = new StringTable();
  /** The group of the latest ID. */
  last: { base: Base | undefined; graph: string; group: number } | undefined;

  constructor(private readonly limiter: Limiter) {}

  /** Notes a use of the ID. Returns the number to give to `forget`, or undefined for a duplicate. */
  claim(id: string, base: Base | undefined, graph: string): number | undefined {
    const { table } = this;
    if (this.last === undefined || this.last.base !== base || this.last.graph !== graph) {
      const name = `${base?.iri ?? ''}#${graph}`;
      // This reads the whole base. It counts as expansion, or a huge base could take quadratic time.
      this.limiter.expand(name.length);
      this.last = { base, graph, group: table.numberOf(0, name) };
    }
    const entry = table.numberOf(this.last.group, id);
    return table.mark(entry, true) ? undefined : entry;
  }

  forget(entry: number): void {
    this.table.mark(entry, false);
  }
}

const FIRST_PAGE = 256;
const LARGEST_PAGE = 2 ** 20;
/** A slot of the hash table is three numbers: an entry's hash (never 0), its page and its offset. */
const SLOT = 3;
const FIRST_SLOTS = 16;
/** Stands before the two bytes of a character that does not fit into one. */
const WIDE = 0xff;
/** The bytes of an entry besides its text: the mark, the group at its longest, and the end. */
const OVERHEAD = 10;
/** A random seed makes it hard to write a document whose strings all have the same hash. */
const SEED = (Math.random() * 2 ** 32) | 0;

/**
 * Gives each pair of a group (a number) and a text a number of its own, and keeps one mark for it.
 *
 * A `Set` holds at most 2^24 strings, and the garbage collector must visit each. This table keeps
 * its entries as bytes in pages, and finds them by open addressing. An entry is the mark, the group
 * in base 128, the text, and a zero byte, which XML text cannot contain.
 */
class StringTable {
  private page = new Uint8Array(FIRST_PAGE);
  private readonly pages = [this.page];
  /** The bytes used in `page`. No entry gets the number 0, so callers can use 0 as a group. */
  private used = 1;
  private slots = new Int32Array(FIRST_SLOTS * SLOT);
  private mask = FIRST_SLOTS - 1;
  private size = 0;

  numberOf(group: number, text: string): number {
    this.reserve(3 * text.length + OVERHEAD);
    const { page, used: start } = this;
    let end = start;
    page[end++] = 0;
    let hash = SEED ^ group;
    for (; group >= 0x80; group = Math.floor(group / 0x80)) page[end++] = 0x80 | (group & 0x7f);
    page[end++] = group;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code >= WIDE) {
        page[end++] = WIDE;
        page[end++] = code >> 8;
      }
      page[end++] = code;
      hash = Math.imul(hash, 0x01000193) ^ code;
    }
    page[end++] = 0;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    return this.findOrKeep(hash ^ (hash >>> 15) || 1, start, end);
  }

  /** Sets the entry's mark, and returns the mark that it had before. A new entry is unmarked. */
  mark(entry: number, isMarked: boolean): boolean {
    const page = this.pages[Math.floor(entry / LARGEST_PAGE)]!;
    const offset = entry & (LARGEST_PAGE - 1);
    const before = page[offset] === 1;
    page[offset] = Number(isMarked);
    return before;
  }

  /** Looks up the entry just written from `start` to `end` of the page, and keeps it if it is new. */
  private findOrKeep(hash: number, start: number, end: number): number {
    const { slots, mask } = this;
    let index = hash & mask;
    for (; slots[index * SLOT] !== 0; index = (index + 1) & mask) {
      if (slots[index * SLOT] !== hash) continue;
      const page = slots[index * SLOT + 1]!;
      const offset = slots[index * SLOT + 2]!;
      if (this.equals(this.pages[page]!, offset, start, end)) return page * LARGEST_PAGE + offset;
    }
    const page = this.pages.length - 1;
    slots[index * SLOT] = hash;
    slots[index * SLOT + 1] = page;
    slots[index * SLOT + 2] = start;
    this.used = end;
    if (++this.size > mask * 0.75) this.grow();
    return page * LARGEST_PAGE + start;
  }

  private equals(other: Uint8Array, offset: number, start: number, end: number): boolean {
    for (let index = 1; start + index < end; index++) {
      if (other[offset + index] !== this.page[start + index]) return false;
    }
    return true;
  }

  private reserve(bytes: number): void {
    if (this.used + bytes <= this.page.length && this.used < LARGEST_PAGE) return;
    this.page = new Uint8Array(Math.max(bytes, Math.min(4 * this.page.length, LARGEST_PAGE)));
    this.pages.push(this.page);
    this.used = 0;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = (this.mask = 2 * this.mask + 1);
    for (let from = 0; from < old.length; from += SLOT) {
      const hash = old[from]!;
      if (hash === 0) continue;
      let index = hash & mask;
      while (slots[index * SLOT] !== 0) index = (index + 1) & mask;
      slots[index * SLOT] = hash;
      slots[index * SLOT + 1] = old[from + 1]!;
      slots[index * SLOT + 2] = old[from + 2]!;
    }
  }
}
