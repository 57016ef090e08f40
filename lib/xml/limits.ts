import { errorAt, type Position, type RdfXmlError } from '../problems';
import { detach } from '../strings';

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
  /** Bytes inflated from one PDF or PNG stream, or from a gzipped file that is held whole. */
  inflatedBytes: number;
}

export type LimitOptions = { [Name in keyof Limits]?: number | undefined };

export const DEFAULT_LIMITS: Readonly<Limits> = {
  depth: 10_000,
  attributes: 10_000,
  valueLength: 64 * 2 ** 20,
  expansionAllowance: 8 * 2 ** 20,
  expansionRatio: 100,
  inflatedBytes: 128 * 2 ** 20,
};

export const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS) as (keyof Limits)[];

const SUBJECTS: Record<keyof Limits, string> = {
  depth: 'The nesting of elements',
  attributes: 'The number of attributes on this element',
  valueLength: 'The length of this value',
  expansionAllowance: 'Entity expansion',
  expansionRatio: 'Entity expansion, as a multiple of the input read,',
  inflatedBytes: 'The size of this data when inflated',
};

export function limitsFrom(options: LimitOptions | undefined): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of LIMIT_NAMES) {
    limits[name] = options?.[name] ?? limits[name];
    if (!(limits[name] >= 0)) throw new TypeError(`limits.${name} must be a number, 0 or more.`);
  }
  return limits;
}

export function limitFlag(name: keyof Limits): string {
  return `max-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function limitError(limits: Limits, name: keyof Limits, at: Position): RdfXmlError {
  return errorAt(
    at,
    'limit-exceeded',
    `${SUBJECTS[name]} exceeds the limit of ${limits[name]}. ` +
      `If you trust the input, raise limits.${name} (--${limitFlag(name)}).`,
  );
}

const JOINS_BETWEEN_FLATTENING = 2 ** 20;

/** Holds one document to the limits. */
export class LimitGuard {
  private expanded = 0;
  private joins = 0;

  constructor(
    readonly limits: Limits,
    private readonly position: () => Position,
    private readonly inputRead: () => number,
  ) {}

  check(name: 'depth' | 'attributes' | 'valueLength', amount: number): void {
    if (amount > this.limits[name]) throw limitError(this.limits, name, this.position());
  }

  /** Counts characters that the DTD adds to the document. */
  expand(characters: number): void {
    this.checkExpansion(characters);
    this.expanded += characters;
  }

  checkExpansion(characters: number): void {
    const { expansionAllowance, expansionRatio } = this.limits;
    const total = this.expanded + characters;
    if (total > expansionAllowance && total > expansionRatio * this.inputRead()) {
      throw limitError(this.limits, 'expansionRatio', this.position());
    }
  }

  /** Grows a value. Each piece costs a 32-byte node until the string is flattened. */
  join(head: string, tail: string): string {
    this.check('valueLength', head.length + tail.length);
    return ++this.joins % JOINS_BETWEEN_FLATTENING === 0 ? detach(head + tail) : head + tail;
  }
}
