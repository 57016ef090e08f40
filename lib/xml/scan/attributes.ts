import type { Limiter } from '../../common/limits';
import * as byteClasses from './classes';
import type { Spelling } from './spellings';
import type { RawAttributes, TokenHandler } from './tokens';
import { UNDECIDED_TEXT, type Values } from './values';
import type { Window } from './window';

// In the inner loops, a constant of this file is faster than an import.
const { APOSTROPHE, EQUALS, IN_APOSTROPHES, IN_QUOTES, QUOTE, SECOND_LOOK } = byteClasses;
/** Up to this many names, comparing each pair is quicker than making a map. */
const MOST_COMPARED = 8;

/** The attributes of the start tag that is being scanned. */
export class Attributes implements RawAttributes {
  count = 0;
  readonly names: Spelling[] = [];
  readonly values: string[] = [];
  /** For each value, its index in the window and the classes of its bytes. */
  private readonly indexes: number[] = [];
  private readonly classes: number[] = [];

  constructor(
    private readonly window: Window,
    private readonly expander: Values,
    private readonly handler: TokenHandler,
    private readonly limiter: Limiter,
  ) {}

  /** Adds the attribute at `start`. If it cannot, it returns the index of the part that is amiss. */
  Attribute(start: number): number | undefined {
    const { window, limiter } = this;
    const { bytes } = window;
    const nameIndex = start - window.lag;
    const name = window.name(start);
    if (name === undefined) return nameIndex;
    let at = (window.after = window.skipSpace(window.after));
    if (bytes[at] !== EQUALS) return at - window.lag;
    at = window.after = window.skipSpace(at + 1);
    const quote = bytes[at];
    const index = at + 1 - window.lag;
    if (quote !== QUOTE && quote !== APOSTROPHE) return index;
    const value = window.value(at + 1, quote === QUOTE ? IN_QUOTES : IN_APOSTROPHES);
    const count = this.count++;
    if (count >= limiter.limits.attributes) limiter.check('attributes', count + 1);
    // A value that needs a second look is measured when it has been expanded.
    const length = Math.max(name.qname.length, window.seen & SECOND_LOOK ? 0 : value.length);
    if (length > limiter.limits.valueLength) limiter.check('valueLength', length);
    this.names[count] = name;
    this.values[count] = value;
    this.indexes[count] = index;
    this.classes[count] = window.seen;
    return bytes[window.after] === quote ? undefined : index;
  }

  /** Takes the second look at the values. It waits for the tag's end, as a cut tag is scanned again. */
  expand(): void {
    const { count, values, classes } = this;
    for (let each = 0; each < count; each++) {
      const seen = classes[each]!;
      if (!(seen & SECOND_LOOK)) continue;
      classes[each] = 0;
      values[each] = this.expander.expand('', values[each]!, this.indexes[each]!, seen, true);
    }
  }

  /** For a start tag that breaks at `at`: reports the faults in the values before that place. */
  reportFaults(at: number): void {
    const { count, values, window } = this;
    if (count === 0 || this.indexes[0]! < window.mark) return;
    if (at >= window.end) values[count - 1] = values[count - 1]!.replace(UNDECIDED_TEXT, '');
    this.expand();
  }

  /** Takes out the one repetition that has a repair: the same namespace declaration twice. */
  areUnique(): boolean {
    const { count, names, values } = this;
    if (count <= MOST_COMPARED && !this.hasRepetition()) return true;
    const firsts = new Map<string, string>();
    const repeated: string[] = [];
    for (let each = 0; each < count; each++) {
      const name = names[each]!;
      const value = values[each]!;
      const earlier = firsts.get(name.qname);
      if (earlier === undefined) {
        names[firsts.size] = name;
        values[firsts.size] = value;
        firsts.set(name.qname, value);
      } else if (name.isDeclaration && earlier === value) repeated.push(name.qname);
      else return false;
    }
    this.count = firsts.size;
    for (const name of repeated) {
      this.handler.fault({ kind: 'repeatedDeclaration', name }, this.window.start());
    }
    return true;
  }

  private hasRepetition(): boolean {
    const { count, names } = this;
    for (let later = 1; later < count; later++) {
      const { qname } = names[later]!;
      for (let each = 0; each < later; each++) if (names[each]!.qname === qname) return true;
    }
    return false;
  }
}
