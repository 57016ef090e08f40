import { quote } from '../../common/problems';
import type { Spelling } from './spellings';
import type { RawAttributes, TokenHandler } from './tokens';
import { UNDECIDED_TEXT, type ValueExpander } from './values';
import { IN_APOSTROPHES, IN_QUOTES, NEEDS_EXPANSION, type Window } from './window';

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const EQUALS = 0x3d;
/** Up to this many names, comparing each pair is quicker than making a map. */
const MOST_COMPARED = 8;

/** Reads and holds the attributes of the start tag that is being scanned. */
export class AttributeScanner implements RawAttributes {
  count = 0;
  readonly names: Spelling[] = [];
  readonly values: string[] = [];
  /** For each value, its index in the window and the classes of its bytes. */
  private readonly indexes: number[] = [];
  private readonly classes: number[] = [];

  constructor(
    private readonly window: Window,
    private readonly expander: ValueExpander,
    private readonly handler: TokenHandler,
  ) {}

  /**
   * Production 41. Adds the attribute at `start`. If that is broken or cut off, this returns the
   * index of the name or value in which the scan gave up.
   */
  Attribute(start: number): number | undefined {
    const { window } = this;
    const { limiter } = this.handler;
    const { bytes } = window;
    const nameIndex = start - window.extraBytes;
    const name = window.name(start);
    if (name === undefined) return nameIndex;
    let at = (window.after = window.skipSpace(window.after));
    if (bytes[at] !== EQUALS) return at - window.extraBytes;
    at = window.after = window.skipSpace(at + 1);
    const mark = bytes[at];
    const index = at + 1 - window.extraBytes;
    if (mark !== QUOTE && mark !== APOSTROPHE) return index;
    const value = window.value(at + 1, mark === QUOTE ? IN_QUOTES : IN_APOSTROPHES);
    const count = this.count++;
    if (count >= limiter.limits.attributes) limiter.check('attributes', count + 1);
    // A value that has to be expanded is measured during the expansion.
    const length = Math.max(name.qname.length, window.seen & NEEDS_EXPANSION ? 0 : value.length);
    if (length > limiter.limits.valueLength) limiter.check('valueLength', length);
    this.names[count] = name;
    this.values[count] = value;
    this.indexes[count] = index;
    this.classes[count] = window.seen;
    return bytes[window.after] === mark ? undefined : index;
  }

  /**
   * Expands the values. This is done only once the tag has ended: a tag that is cut off is scanned
   * again, and would report the problems in its values twice.
   */
  expand(): void {
    const { count, values, classes } = this;
    for (let each = 0; each < count; each++) {
      const seen = classes[each]!;
      if (!(seen & NEEDS_EXPANSION)) continue;
      classes[each] = 0;
      values[each] = this.expander.expand('', values[each]!, this.indexes[each]!, seen, true);
    }
  }

  /** For a start tag that breaks at `at`: reports the faults in the values before that place. */
  reportFaults(at: number): void {
    const { count, values, window } = this;
    if (count === 0 || this.indexes[0]! < window.tokenIndex) return;
    if (at >= window.end) values[count - 1] = values[count - 1]!.replace(UNDECIDED_TEXT, '');
    this.expand();
  }

  /**
   * False if a name is repeated. An exact repeat is reported and removed instead, if it is a
   * namespace declaration or the dialect allows that.
   */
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
      } else if (earlier === value && (name.isDeclaration || this.handler.ignoresRedundant)) {
        repeated.push(name.qname);
      } else {
        return false;
      }
    }
    this.count = firsts.size;
    for (const name of repeated) {
      const message = `The attribute ${quote(name)} is here twice.`;
      this.handler.fault('malformed-xml', message, this.window.start(), 'it counts once');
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
