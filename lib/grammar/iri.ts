// Reference resolution by RFC 3986, section 5.2. `URL` will not do: it normalises, and RDF
// compares IRIs character by character.
import type { Limiter } from '../common/limits';

const SCHEME = '[A-Za-z][A-Za-z0-9+.-]*:';
/** What Turtle and N-Triples cannot write between `<` and `>`. */
const FORBIDDEN = '\\0- "<>\\\\^`{|}';

const HAS_SCHEME = new RegExp(`^${SCHEME}`);
const EACH_FORBIDDEN = new RegExp(`[${FORBIDDEN}]`, 'g');
const ONLY_ALLOWED = new RegExp(`^[^${FORBIDDEN}]*$`);
const WRITABLE = new RegExp(`^${SCHEME}[^${FORBIDDEN}]*$`);
const COMPONENTS = new RegExp(`^(${SCHEME})?(//[^/?#]*)?([^?#]*)(\\?[^#]*)?(#[^]*)?$`);
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/;
/**
 * An absolute IRI with no forbidden character, and no segment that starts with a dot. The number of
 * segments is bounded because the regular expression needs stack for each.
 */
const FINAL = new RegExp(`^${SCHEME}(?!\\.)[^/${FORBIDDEN}]*(?:/(?!\\.)[^/${FORBIDDEN}]*){0,64}$`);

/** A relative path that is only appended to the base's directory. */
const SIMPLE_PATH = new RegExp(`^[^./?#:${FORBIDDEN}][^:${FORBIDDEN}]*$`);

/** The components of a reference. Each includes its delimiter, and is empty if it is absent. */
interface Components {
  scheme: string;
  authority: string;
  path: string;
  query: string;
  fragment: string;
}

export function isAbsolute(iri: string): boolean {
  return HAS_SCHEME.test(iri);
}

/** Absolute, and free of the characters that no RDF syntax can write. */
export function isWritable(iri: string): boolean {
  return WRITABLE.test(iri);
}

export function hasForbiddenCharacter(reference: string): boolean {
  // Matching the whole text is twice as fast as searching it.
  return !ONLY_ALLOWED.test(reference);
}

/** Whether resolving would leave the reference as it is, and it needs no repair. */
export function isFinal(reference: string): boolean {
  return FINAL.test(reference);
}

export function encodeForbidden(iri: string): string {
  return iri.replace(EACH_FORBIDDEN, encodeURIComponent);
}

export function componentsOf(reference: string): Components {
  const [, scheme = '', authority = '', path = '', query = '', fragment = ''] =
    COMPONENTS.exec(reference)!;
  return { scheme, authority, path, query, fragment };
}

/** Section 5.2.4. */
function removeDotSegments(path: string): string {
  if (!DOT_SEGMENT.test(path)) return path;
  const segments = path.split('/');
  const output: string[] = [];
  let slash = '';
  for (const [index, segment] of segments.entries()) {
    if (segment !== '.' && segment !== '..') {
      output.push(slash + segment);
      slash = '/';
      continue;
    }
    if (segment === '..') output.pop();
    if (index === segments.length - 1) output.push(slash);
  }
  return output.join('');
}

/** A base IRI, taken apart once for all the references that are resolved against it. */
export class Base {
  readonly components: Components;
  /** The IRI up to the last "/" of its path. A relative path is appended to this. */
  readonly directory: string;
  /** The length of this base and of all the bases around it, which are in memory together. */
  readonly totalLength: number;
  private readonly isWritable: boolean;

  private constructor(
    /** Absolute, and without a fragment. */
    readonly iri: string,
    outer: Base | undefined,
    /** The document's limiter, for what is resolved after the parse, such as a feed's links. */
    readonly limiter: Limiter | undefined,
  ) {
    this.components = componentsOf(iri);
    const { scheme, authority } = this.components;
    this.directory = scheme + authority + directoryOf(this.components);
    this.totalLength = iri.length + (outer?.totalLength ?? 0);
    this.isWritable = !hasForbiddenCharacter(iri);
  }

  /** The base that `reference` sets. Undefined if it is relative and there is no outer base. */
  static of(reference: string, outer?: Base, limiter?: Limiter): Base | undefined {
    const hash = reference.indexOf('#');
    const written = hash < 0 ? reference : reference.slice(0, hash);
    const iri = isFinal(written) ? written : resolve(written, outer, limiter);
    return iri === undefined ? undefined : new Base(iri, outer, limiter);
  }

  /**
   * Resolves the commonest references ("", "#name" and "name") by joining two strings, which takes
   * the same time however long the base is. Undefined for others, and if the result needs a repair.
   */
  resolveSimple(reference: string): string | undefined {
    if (!this.isWritable) return undefined;
    if (reference === '' || reference.charCodeAt(0) === 0x23) {
      return hasForbiddenCharacter(reference) ? undefined : this.iri + reference;
    }
    const isSimple = SIMPLE_PATH.test(reference) && !reference.includes('/.');
    return isSimple ? this.directory + reference : undefined;
  }
}

/** Section 5.2.3: the part of a base's path that a relative path is merged with. */
function directoryOf({ authority, path }: Components): string {
  return authority && !path ? '/' : path.slice(0, path.lastIndexOf('/') + 1);
}

/**
 * Section 5.2.2. Undefined for a relative reference without a base.
 *
 * Many references under one huge base would take quadratic time. So each use of the base counts
 * against the limit on expansion, as a reference to an entity of that length would.
 */
export function resolve(
  reference: string,
  base: Base | undefined,
  limiter = base?.limiter,
): string | undefined {
  const { scheme, authority, path, query, fragment } = componentsOf(reference);
  if (scheme) return scheme + authority + removeDotSegments(path) + query + fragment;
  if (base === undefined) return undefined;
  limiter?.expand(base.iri.length);
  const outer = base.components;
  const origin = outer.scheme + (authority || outer.authority);
  if (!authority && !path) return origin + outer.path + (query || outer.query) + fragment;
  const isMerged = !authority && !path.startsWith('/');
  const newPath = isMerged ? merge(directoryOf(outer), path) : removeDotSegments(path);
  return origin + newPath + query + fragment;
}

/**
 * Appends a relative path to a base's directory, and removes the dot segments. The directory has
 * none itself, so only as many of its last segments are looked at as the path has ".." in it.
 */
function merge(directory: string, path: string): string {
  let kept = directory.length - 1;
  for (const _ of path.matchAll(/\.\./g)) kept = directory.lastIndexOf('/', kept - 1);
  kept = Math.max(kept, 0);
  return directory.slice(0, kept) + removeDotSegments(directory.slice(kept) + path);
}
