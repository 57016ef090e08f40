// Chooses the prefixes of a Turtle or RDF/XML document, and finds the one that shortens an IRI.
import { WELL_KNOWN } from '../common/namespaces';
import type { Problem } from '../common/problems';
import { detach } from '../common/strings';
import { isWritable } from '../grammar/iri';
import type { References } from './references';

/** Each prefix is tried on each IRI, so without these limits writing could take quadratic time. */
const MOST_PREFIXES = 256;
const LONGEST_NAME = 256;
const LONGEST_NAMESPACE = 1024;
/** A namespace with a "." or ".." segment cannot be declared, as a reader would resolve it away. */
const DOT_SEGMENT = /[/:]\.\.?(?:[/?#]|$)/;

/** Namespaces by their prefix. The default namespace has the prefix `''`. */
export type PrefixMap = Record<string, string>;

export interface Prefix {
  readonly name: string;
  readonly namespace: string;
}

/** What a syntax allows on the two sides of the colon. */
export interface PrefixRules {
  allows(prefix: Prefix): boolean;
  /** The local names that need no escapes, as the source of a regular expression. */
  readonly localName: string;
}

export interface PrefixOptions {
  /** The user's prefixes, which outrank those of the input. */
  prefixes?: PrefixMap | undefined;
  /** Declares only the prefixes that are used, in the order of their names. */
  pretty?: boolean | undefined;
  references?: References | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
}

/** The prefixes that may be used, by namespace, and one pattern that tries all those namespaces. */
interface NamespaceMatcher {
  readonly prefixes: Map<string, Prefix>;
  readonly pattern: RegExp;
}

/** The prefixes of one document. A name keeps its first meaning, and a namespace its first name. */
export class Prefixes {
  private readonly names = new Set<string>();
  private readonly byNamespace = new Map<string, Prefix>();
  /** The prefixes that the output declares. Those in `pending` have not been written yet. */
  private readonly wanted = new Set<Prefix>();
  private pending: Prefix[] = [];
  private matcher: NamespaceMatcher | undefined;

  constructor(
    private readonly rules: PrefixRules,
    private readonly options: PrefixOptions,
  ) {
    for (const [name, namespace] of Object.entries(options.prefixes ?? {})) {
      this.declare(name, namespace);
    }
  }

  /** Grows whenever an IRI may get another name, so that a caller knows when its cache is stale. */
  get count(): number {
    return this.names.size;
  }

  get hasPending(): boolean {
    return this.pending.length > 0;
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  /** Adds a prefix of the user or the input. Unless the output is pretty, it is declared even if unused. */
  declare(name: string, namespace: string): void {
    const prefix = this.offer(name, namespace);
    if (prefix && !this.options.pretty) this.want(prefix);
  }

  /** Declares a prefix of a file that is rewritten, even if it is unused or a second name for its namespace. */
  keep(name: string, namespace: string): void {
    const first = this.byNamespace.has(namespace) ? undefined : this.offer(name, namespace);
    const prefix = first ?? { name, namespace };
    if (!first && (this.names.has(name) || !this.isValid(prefix))) return;
    this.names.add(name);
    this.want(prefix);
  }

  /** Adds a prefix that is to be declared only if it is used. Undefined if it cannot be added. */
  offer(name: string, namespace: string): Prefix | undefined {
    if (this.names.size >= MOST_PREFIXES || this.names.has(name)) return undefined;
    if (name.length > LONGEST_NAME || namespace.length > LONGEST_NAMESPACE) return undefined;
    const prefix = { name: detach(name), namespace: detach(namespace) };
    if (!this.isValid(prefix)) return undefined;
    const earlier = this.byNamespace.get(namespace);
    // The input's default namespace gives way to a prefix with a name.
    if (earlier && (earlier.name !== '' || this.options.prefixes?.[''] === namespace)) {
      return undefined;
    }
    this.names.add(prefix.name);
    this.byNamespace.set(prefix.namespace, prefix);
    this.pending = this.pending.filter((each) => each !== earlier);
    this.matcher = undefined;
    return prefix;
  }

  /** The prefixes that the caller must declare before the text that it has made so far. */
  takePending(): Prefix[] {
    const pending = this.pending.splice(0);
    return this.options.pretty ? pending.sort((a, b) => (a.name < b.name ? -1 : 1)) : pending;
  }

  /** The prefix with the longest namespace that leaves a valid local name. It will be declared. */
  prefixOf(iri: string): Prefix | undefined {
    const { prefixes, pattern } = (this.matcher ??= this.newMatcher());
    pattern.lastIndex = 0;
    if (!pattern.test(iri)) return undefined;
    const prefix = prefixes.get(iri.slice(0, pattern.lastIndex))!;
    if (this.wanted.has(prefix)) return prefix;
    // A well-known prefix reserves its name only when it is first used.
    this.names.add(prefix.name);
    this.byNamespace.set(prefix.namespace, prefix);
    this.want(prefix);
    return prefix;
  }

  /** The prefix of exactly this namespace. It will be declared. */
  use(namespace: string): Prefix | undefined {
    const prefix = this.byNamespace.get(namespace);
    if (prefix && !this.wanted.has(prefix)) this.want(prefix);
    return prefix;
  }

  abbreviate(iri: string): string | undefined {
    const prefix = this.prefixOf(iri);
    return prefix && `${prefix.name}:${iri.slice(prefix.namespace.length)}`;
  }

  private isValid(prefix: Prefix): boolean {
    const { namespace } = prefix;
    return isWritable(namespace) && !DOT_SEGMENT.test(namespace) && this.rules.allows(prefix);
  }

  private want(prefix: Prefix): void {
    this.wanted.add(prefix);
    this.pending.push(prefix);
  }

  private newMatcher(): NamespaceMatcher {
    const prefixes = new Map(this.byNamespace);
    for (const [name, namespace] of Object.entries(WELL_KNOWN)) {
      const isFree = !this.names.has(name) && !prefixes.has(namespace);
      if (isFree) prefixes.set(namespace, { name, namespace });
    }
    const longestFirst = [...prefixes.keys()].sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((namespace) => namespace.replace(/[$()*+.?[\]]/g, '\\$&'));
    const pattern = new RegExp(`(?:${escaped.join('|')})(?=${this.rules.localName}$)`, 'y');
    return { prefixes, pattern };
  }
}
