// A table of the element and attribute names that have been read. Each name is checked and split
// at its colon only once. Afterwards it is found by its bytes, without making a string.
import { detach } from '../../common/strings';
import type { XmlName } from '../events';
import { isName, isNcName } from '../syntax';

/** A name as it is written, before its prefix is resolved. */
export interface Spelling {
  readonly qname: string;
  readonly prefix: string;
  readonly local: string;
  /** Whether it is of the form `name` or `prefix:name`. */
  readonly isQualified: boolean;
  /** Whether, as an attribute, it declares a namespace. */
  readonly isDeclaration: boolean;
  /** The number of its bytes in UTF-8. */
  readonly length: number;
  /**
   * Its bytes, four to a number, since comparing them singly makes reading 3% slower. Empty for a
   * name that is not in the table.
   */
  readonly words: readonly number[];
  /** What `Names` last resolved it to, as the name of an element and of an attribute. */
  element: XmlName | undefined;
  attribute: XmlName | undefined;
}

/**
 * One table serves all documents, so that a new parser starts with the names of the earlier ones.
 * A name lies in one of the `PROBES` slots after its hash. When all of those are taken, only every
 * `MISSES_PER_EVICTION`th new name replaces an old one, so that names that never repeat do not push
 * out those that do.
 */
const SLOTS = 2 ** 14;
const PROBES = 8;
const MISSES_PER_EVICTION = 31;
const LONGEST_KEPT = 256;
/** A lone surrogate is encoded with the bytes of U+FFFD, so no name with either is in the table. */
const ODD_CHARACTER = /[\uFFFD\p{Cs}]/u;
const NO_WORDS: readonly number[] = [];

const hashes = new Int32Array(SLOTS + PROBES);
// oxlint-disable-next-line unicorn/no-new-array -- `Array.from` would slow the start
const table: (Spelling | undefined)[] = new Array(SLOTS + PROBES).fill(undefined);
let misses = 0;

const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 18;

/** The entry for the name whose bytes are at `start`, if the table has one. */
export function findSpelling(
  hash: number,
  view: DataView,
  start: number,
  length: number,
): Spelling | undefined {
  for (let slot = slotOf(hash), last = slot + PROBES; slot < last; slot++) {
    if (hashes[slot] !== hash) continue;
    const spelling = table[slot];
    if (spelling?.length === length && standsAt(spelling, view, start)) return spelling;
  }
  return undefined;
}

/** Makes the entry for `written`, and keeps it if there is room. Undefined if that is no XML name. */
export function addSpelling(
  hash: number,
  view: DataView,
  start: number,
  length: number,
  written: string,
): Spelling | undefined {
  const isOdd = length > written.length && ODD_CHARACTER.test(written);
  if (!isName(written) || (isOdd && /\p{Cs}/u.test(written))) return undefined;
  const slot = length > LONGEST_KEPT || isOdd ? undefined : freeSlot(hash);
  if (slot === undefined) return spellingOf(written, length);
  const words: number[] = [];
  for (let at = 0; at < length; at += 4) words.push(wordAt(view, start + at, length - at));
  hashes[slot] = hash;
  return (table[slot] = spellingOf(written, length, words));
}

function freeSlot(hash: number): number | undefined {
  const first = slotOf(hash);
  for (let slot = first; slot < first + PROBES; slot++) if (table[slot] === undefined) return slot;
  return ++misses % MISSES_PER_EVICTION === 0 ? first + (misses % PROBES) : undefined;
}

export function spellingOf(written: string, length = 0, words = NO_WORDS): Spelling {
  const qname = detach(written);
  const colon = qname.indexOf(':');
  const prefix = qname.slice(0, Math.max(colon, 0));
  const local = qname.slice(colon + 1);
  const isQualified = colon < 0 || (colon > 0 && isNcName(local));
  const isDeclaration = prefix === 'xmlns' || qname === 'xmlns';
  return {
    qname,
    prefix,
    local,
    isQualified,
    isDeclaration,
    length,
    words,
    element: undefined,
    attribute: undefined,
  };
}

/** Whether the bytes at `start` begin with this name. False for a name without `words`. */
export function standsAt({ words, length }: Spelling, view: DataView, start: number): boolean {
  const last = words.length - 1;
  for (let index = 0; index < last; index++) {
    if (view.getInt32(start + 4 * index, true) !== words[index]) return false;
  }
  return last >= 0 && wordAt(view, start + 4 * last, length - 4 * last) === words[last];
}

/** The four bytes at `at` as one number. If `count` is less than four, the others are shifted out. */
function wordAt(view: DataView, at: number, count: number): number {
  return view.getInt32(at, true) << (count < 4 ? 32 - 8 * count : 0);
}
