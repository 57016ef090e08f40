// The limits on what a document may cost, their errors, and the checks against them.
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
  /** Characters that entities, attribute defaults and bases may add, whatever the size of the input. */
  expansionAllowance: number;
  /** Past the allowance, what they may add as a multiple of the input read so far. */
  expansionRatio: number;
  /** Bytes inflated from one PDF or PNG file, or from a gzipped file that is held whole. */
  inflatedBytes: number;
  /** Characters of one record, which `keepGoing` holds until the record ends. */
  recordLength: number;
}

/** `recordLength` is optional, so that a program that lists only the other limits still compiles. */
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

/** Expansion is refused only when both of its limits are exceeded. Each of these refuses alone. */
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

export function limitError(limits: Limits, name: SingleLimit, at: Position): RdfXmlError {
  const message = `${SUBJECTS[name]} exceeds the limit of ${limits[name]}.`;
  return errorAt(at, 'limit-exceeded', `${message} If you trust the input, raise limits.${name}.`);
}

function expansionError({ expansionAllowance, expansionRatio }: Limits, at: Position): RdfXmlError {
  return errorAt(
    at,
    'limit-exceeded',
    `What entities, attribute defaults and base IRIs add exceeds the limit of ${expansionAllowance} ` +
      `characters, and of ${expansionRatio} times the input read. If you trust the input, raise ` +
      'limits.expansionAllowance or limits.expansionRatio.',
  );
}

/** V8 keeps the result of `a + b` as a pair of pointers. This is about what one pair costs in bytes. */
const PIECE_COST = 32;
/** A growing value is not copied into one flat string until it wastes this many bytes. */
const TOLERATED_WASTE = 2 ** 23;

/** All the XML documents in one file share one allowance for expansion. This is what they have used. */
export interface Expansion {
  /** The characters that entities, attribute defaults and base IRIs have added. */
  added: number;
  /** The length of the documents before the current one. */
  earlierInput: number;
}

/** Checks one document against the limits, and throws `limit-exceeded` where it passes one. */
export class Limiter {
  /** How many pieces were joined since a value was last flattened, and the input read by then. */
  private joins = 0;
  private flattenedAt = 0;

  constructor(
    readonly limits: Limits,
    private readonly position: () => Position,
    private readonly inputRead: () => number,
    readonly expansion: Expansion = { added: 0, earlierInput: 0 },
  ) {}

  check(name: 'depth' | 'attributes' | 'valueLength', amount: number): void {
    if (amount > this.limits[name]) throw limitError(this.limits, name, this.position());
  }

  /** Counts characters that the DTD, or the use of a base IRI, adds to the document. */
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

  /**
   * Appends to a value that arrives in pieces. Each piece keeps its whole chunk of input alive, so
   * from time to time the value is copied into one flat string.
   */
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
