import { detach } from '../strings';

/** Each is tried on each IRI, so more would make writing quadratic. */
const MOST_PREFIXES = 256;
/** Of the XML names, Turtle refuses those that start with "_" or end with ".". */
const PREFIX_NAME = /^(?!_)[^:]{0,256}(?<!\.)$/;
const NAMESPACE = /^[A-Za-z][A-Za-z0-9+.-]*:[^\0- "<>\\^`{|}]{0,1024}$/;
/** A reader would resolve it away in the declaration. */
const DOT_SEGMENT = /[/:]\.\.?(?:[/?#]|$)/;
/** A part of PN_LOCAL that needs no escapes. */
const LOCAL_NAME = '(?=\\w[-.\\w]{0,256}(?<!\\.)$)';

export interface Prefix {
  readonly name: string;
  readonly namespace: string;
}

/**
 * The prefixes of the output. n3's own matching goes on using a prefix after it is rebound, and
 * takes the IRI urn:isbn:1 for a prefixed name if there is a prefix "urn".
 */
export class Prefixes {
  /** Added, but not to be used before they are declared. */
  pending: Prefix[] = [];
  private readonly names = new Set<string>();
  private readonly byNamespace = new Map<string, Prefix>();
  private byLength: Prefix[][] = [];
  private pattern: RegExp | undefined;

  /** A name keeps its first meaning. */
  add(name: string, namespace: string): void {
    if (this.names.size === MOST_PREFIXES || this.names.has(name)) return;
    if (!PREFIX_NAME.test(name) || !NAMESPACE.test(namespace) || DOT_SEGMENT.test(namespace))
      return;
    const earlier = this.byNamespace.get(namespace);
    // The default namespace gives way to a prefix with a name.
    if (earlier && earlier.name !== '') return;
    const prefix = { name: detach(name), namespace: detach(namespace) };
    this.names.add(prefix.name);
    this.byNamespace.set(prefix.namespace, prefix);
    this.pending = [...this.pending.filter((each) => each !== earlier), prefix];
  }

  /** The caller declares the result, and `abbreviate` uses it from now on. */
  takePending(): Prefix[] {
    this.byLength = [];
    for (const prefix of this.byNamespace.values()) {
      (this.byLength[prefix.namespace.length] ??= []).push(prefix);
    }
    const longestFirst = [...this.byNamespace.keys()].sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((namespace) => namespace.replace(/[$()*+.?[\]]/g, '\\$&'));
    this.pattern = new RegExp(`(?:${escaped.join('|')})${LOCAL_NAME}`, 'y');
    return this.pending.splice(0);
  }

  abbreviate(iri: string): string | undefined {
    const { pattern } = this;
    if (pattern === undefined) return undefined;
    pattern.lastIndex = 0;
    if (!pattern.test(iri)) return undefined;
    const prefixes = this.byLength[pattern.lastIndex]!;
    const namespace = iri.slice(0, pattern.lastIndex);
    const { name } = prefixes.length === 1 ? prefixes[0]! : this.byNamespace.get(namespace)!;
    return `${name}:${iri.slice(pattern.lastIndex)}`;
  }
}
