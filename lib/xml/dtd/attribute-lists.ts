import type { Limiter } from '../../common/limits';
import { type Spelling, spellingOf } from '../scan/spellings';
import type { RawAttributes } from '../scan/tokens';

interface AttributeList {
  /** For each declared attribute, whether its type is other than CDATA. */
  tokenised: Map<string, boolean>;
  defaults: { name: Spelling; value: string }[];
}

function joinTokens(value: string): string {
  return value.replace(/ +/g, ' ').replace(/^ | $/g, '');
}

/** What ATTLIST declarations do to start tags: XML 1.0, sections 3.3.2 and 3.3.3. */
export class AttributeLists {
  private readonly lists = new Map<string, AttributeList>();

  constructor(private readonly limiter: Limiter) {}

  declare(element: string, name: string, tokenised: boolean, value: string | undefined): void {
    const list: AttributeList = this.lists.get(element) ?? { tokenised: new Map(), defaults: [] };
    this.lists.set(element, list);
    if (list.tokenised.has(name)) return;
    list.tokenised.set(name, tokenised);
    if (value !== undefined) {
      list.defaults.push({ name: spellingOf(name), value: tokenised ? joinTokens(value) : value });
    }
  }

  /** The attributes as written, with their values normalised by type and the defaults added. */
  apply(element: Spelling, written: RawAttributes): RawAttributes {
    const list = this.lists.size === 0 ? undefined : this.lists.get(element.qname);
    if (list === undefined) return written;
    const names = written.names.slice(0, written.count);
    const values = names.map(({ qname }, index) => {
      const value = written.values[index]!;
      return list.tokenised.get(qname) ? joinTokens(value) : value;
    });
    const given = new Set(names.map(({ qname }) => qname));
    for (const { name, value } of list.defaults) {
      if (given.has(name.qname)) continue;
      this.limiter.expand(name.qname.length + value.length);
      names.push(name);
      values.push(value);
    }
    this.limiter.check('attributes', names.length);
    return { count: names.length, names, values };
  }
}
