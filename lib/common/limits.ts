import { errorAt, type Position, type RdfXmlError } from './problems';
import { detach } from './strings';

/** Bounds on what one document may cost. `Infinity` turns one off. */
export interface Limits {
  /** Elements open at once. */
  depth: number;
  /** Attributes on one element. */
  attributes: number;
  /** Characters in one text, attribute value, comment, name, XML literal or DTD. */
  valueLength: number;
  /** Characters that entities and attribute defaults may add, whatever the size of the input. */
  expansionAllowance: number;
  /** Past the allowance, what they may add as a multiple of the input read so far. */
  expansionRatio: number;
  /** Bytes inflated from one PDF or PNG file, or from a gzipped file that is held whole. */
  inflatedBytes: number;
  /** Characters of one record, which `keepGoing` holds until the record ends. */
  recordLength: number;
}

/** A program may list the limits in an object of this type without naming `recordLength`. */
export type PublicLimits = Omit<Limits, 'recordLength'> & { recordLength?: number };

export type LimitOptions = { [Name in keyof Limits]?: number | undefined };

export const DEFAULT_LIMITS: Readonly<Limits> = {
  depth: 10_000,
  attributes: 10_000,
  valueLength: 64 * 2 ** 20,
  expansionAllowance: 8 * 2 ** 20,
  expansionRatio: 100,
  inflatedBytes: 128 * 2 ** 20,
  recordLength: 64 * 2 ** 20,
};

export const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS) as (keyof Limits)[];

/** The limits that refuse alone. The two on expansion do so together. */
type SingleLimit = Exclude<keyof Limits, 'expansionAllowance' | 'expansionRatio'>;

const SUBJECTS: Record<SingleLimit, string> = {
  depth: 'The nesting of elements',
  attributes: 'The number of attributes on this element',
  valueLength: 'The length of this value',
  inflatedBytes: 'The size of this data when inflated',
  recordLength: 'The length of this record',
};

export function limitsFrom(options: LimitOptions | undefined): Limits {
  if (options === undefined) return DEFAULT_LIMITS;
  const limits = { ...DEFAULT_LIMITS };
  for (const name of LIMIT_NAMES) {
    limits[name] = options[name] ?? limits[name];
    if (!(limits[name] >= 0)) throw new TypeError(`limits.${name} must be a number, 0 or more.`);
  }
  return limits;
}

export function limitFlag(name: keyof Limits): string {
  return `max-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function setting(name: keyof Limits): string {
  return `limits.${name} (--${limitFlag(name)})`;
}

export function limitError(limits: Limits, name: SingleLimit, at: Position): RdfXmlError {
  const message = `${SUBJECTS[name]} exceeds the limit of ${limits[name]}.`;
  return errorAt(
    at,
    'limit-exceeded',
    `${message} If you trust the input, raise ${setting(name)}.`,
  );
}

function expansionError({ expansionAllowance, expansionRatio }: Limits, at: Position): RdfXmlError {
  return errorAt(
    at,
    'limit-exceeded',
    `What entities and attribute defaults add exceeds the limit of ${expansionAllowance} ` +
      `characters, and of ${expansionRatio} times the input read. If you trust the input, raise ` +
      `${setting('expansionAllowance')} or ${setting('expansionRatio')}.`,
  );
}

/** Bytes that each piece of a concatenated string costs until the string is flattened. */
const PIECE_COST = 32;
const TOLERATED_WASTE = 2 ** 23;

/** What documents that were cut out of one file have spent of its allowance for expansion. */
export interface Expansion {
  added: number;
  /** The input of the earlier documents. */
  earlierInput: number;
}

/** Holds one document to the limits. */
export class Limiter {
  /** Since a value was last flattened: the pieces joined, and where the input then stood. */
  private joins = 0;
  private flattenedAt = 0;

  constructor(
    readonly limits: Limits,
    private readonly position: () => Position,
    private readonly inputRead: () => number,
    private readonly expansion: Expansion = { added: 0, earlierInput: 0 },
  ) {}

  check(name: 'depth' | 'attributes' | 'valueLength', amount: number): void {
    if (amount > this.limits[name]) throw limitError(this.limits, name, this.position());
  }

  /** Counts characters that the DTD adds to the document. */
  expand(characters: number): void {
    this.checkExpansion(characters);
    this.expansion.added += characters;
  }

  checkExpansion(characters: number): void {
    const { expansionAllowance, expansionRatio } = this.limits;
    const { added, earlierInput } = this.expansion;
    const total = added + characters;
    if (total > expansionAllowance && total > expansionRatio * (earlierInput + this.inputRead())) {
      throw expansionError(this.limits, this.position());
    }
  }

  /** Grows a value. Until it is flattened, each piece also keeps its whole chunk alive. */
  join(head: string, tail: string): string {
    this.check('valueLength', head.length + tail.length);
    return this.concatenate(head, tail);
  }

  /** `join` without the limit. */
  concatenate(head: string, tail: string): string {
    const length = head.length + tail.length;
    const read = this.inputRead();
    const waste = PIECE_COST * ++this.joins + read - this.flattenedAt;
    // Waiting until the wasted bytes outweigh the value keeps the copying linear.
    if (waste < TOLERATED_WASTE || waste < length) return head + tail;
    this.joins = 0;
    this.flattenedAt = read;
    return detach(head + tail);
  }
}
