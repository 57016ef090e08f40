// Reference resolution by RFC 3986, section 5.2. `URL` will not do: it normalises, and RDF
// compares IRIs character by character.

const SCHEME = '[A-Za-z][A-Za-z0-9+.-]*:';
/** What Turtle and N-Triples cannot write between `<` and `>`. */
const FORBIDDEN = '\\0- "<>\\\\^`{|}';

const HAS_SCHEME = new RegExp(`^${SCHEME}`);
const FORBIDDEN_CHARACTER = new RegExp(`[${FORBIDDEN}]`);
const WRITABLE = new RegExp(`^${SCHEME}[^${FORBIDDEN}]*$`);
const COMPONENTS = new RegExp(`^(${SCHEME})?(//[^/?#]*)?([^?#]*)(\\?[^#]*)?(#[^]*)?$`);
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/;
/** Writable, and with no segment that starts with a dot. The bound spares the match's stack. */
const FINAL = new RegExp(`^${SCHEME}(?!\\.)[^/${FORBIDDEN}]*(?:/(?!\\.)[^/${FORBIDDEN}]*){0,64}$`);

/** Each with its delimiter, and empty if it is absent. */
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
  return FORBIDDEN_CHARACTER.test(reference);
}

/** Whether resolving would leave the reference as it is, and it needs no repair. */
export function isFinal(reference: string): boolean {
  return FINAL.test(reference);
}

export function encodeForbidden(iri: string): string {
  return iri.replace(new RegExp(FORBIDDEN_CHARACTER, 'g'), encodeURIComponent);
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

/** An absolute IRI, taken apart once for all the references that are resolved against it. */
export class Base {
  /** The IRI without its fragment. */
  readonly document: string;
  readonly isWritable: boolean;
  /** With those of the bases around it. Each is a copy, so nested relative ones add up fast. */
  readonly totalLength: number;
  private readonly components: Components;

  private constructor(iri: string, outer: Base | undefined) {
    this.totalLength = iri.length + (outer?.totalLength ?? 0);
    this.components = componentsOf(iri);
    this.document = iri.slice(0, iri.length - this.components.fragment.length);
    this.isWritable = isWritable(this.document);
  }

  /** Undefined if there is nothing to make the reference absolute. */
  static of(reference: string, outer?: Base): Base | undefined {
    const iri = resolve(reference, outer);
    return iri === undefined ? undefined : new Base(iri, outer);
  }

  /** Sections 5.2.2 and 5.2.3, for a reference without a scheme. */
  resolve({ authority, path, query, fragment }: Components): string {
    const base = this.components;
    if (authority) return base.scheme + authority + removeDotSegments(path) + query + fragment;
    const origin = base.scheme + base.authority;
    if (!path) return origin + base.path + (query || base.query) + fragment;
    const directory =
      base.authority && !base.path ? '/' : base.path.slice(0, base.path.lastIndexOf('/') + 1);
    const merged = path.startsWith('/') ? path : directory + path;
    return origin + removeDotSegments(merged) + query + fragment;
  }
}

/** Undefined for a relative reference without a base. */
export function resolve(reference: string, base: Base | undefined): string | undefined {
  const components = componentsOf(reference);
  const { scheme, authority, path, query, fragment } = components;
  if (!scheme) return base?.resolve(components);
  return scheme + authority + removeDotSegments(path) + query + fragment;
}
