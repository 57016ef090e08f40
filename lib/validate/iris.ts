// Lints on how an IRI is written.
import { usualNamespaceOf } from '../common/namespaces';
import type { ProblemCode } from '../common/problem-table';
import { hex, quote } from '../common/problems';
import { type Base, isAbsolute } from '../grammar/iri';
import { isRfc3987, toRfc3987 } from '../grammar/iri-syntax';

/** What a lint has found wrong with one term. `Lints` adds the position. */
export interface Finding {
  readonly code: ProblemCode;
  readonly message: string;
  /** A cause that many terms share, such as a wrong namespace. It is reported only once. */
  readonly cause?: string;
}

/** Nearly every IRI has this form, which is valid and far quicker to test than RFC 3987. */
const PLAIN_IRI = /^[a-z]+:\/\/[\w.-]*\/[\w.~!$&'()*+,;=:@/?-]*(?:#[\w.~:/-]*)?$/;
const BAD_PERCENT = /%(?![\da-f]{2})/i;
const FAULTS: Record<string, string> = {
  '%': 'a "%" without two hexadecimal digits',
  '#': 'a second "#"',
  '[': 'a "[" that does not start an IPv6 address',
  ']': 'a "]" that does not end an IPv6 address',
  '@': 'a second "@" before its host',
  ':': 'a malformed host or port',
};
/** IRIs such as `mailto:a@b`, which are meant as IRIs even if the scheme is a declared prefix too. */
const REAL_SCHEME =
  /^(?:urn|mailto|tel|fax|sms|sip|tag|doi|hdl|ark|info|isbn|uuid|oai|did|data|file|news|xmpp):|^geo:[-\d]|^[^:]*:\/\//i;
const PREFIXED_NAME = /^([^:/?#]+):([\p{L}\p{N}_][^#]*)$/u;

export function iriSyntax(iri: string): Finding | undefined {
  if (PLAIN_IRI.test(iri) || !isAbsolute(iri) || isRfc3987(iri)) return undefined;
  const meant = toRfc3987(iri);
  let index = 0;
  while (index < iri.length && iri[index] === meant[index]) index++;
  // A bad "%" becomes "%25", so the difference shows only after it.
  const char = BAD_PERCENT.test(iri) ? '%' : String.fromCodePoint(iri.codePointAt(index)!);
  const fault = FAULTS[char] ?? `the character U+${hex(char.codePointAt(0)!)}`;
  const advice = char === ':' ? '' : ` Write it as "${encodeURIComponent(char)}".`;
  const message = `The IRI ${quote(iri)} breaks RFC 3987, so some stores refuse it: it has ${fault}.`;
  return { code: 'iri-syntax', message: message + advice };
}

/** Finds Turtle's `ex:name` or `_:b1` in an attribute value, where RDF/XML takes it for an IRI. */
export function nameAsIri(
  iri: string,
  base: Base | undefined,
  prefixes: ReadonlyMap<string, string>,
): Finding | undefined {
  const written = asWritten(iri, base);
  const label = written.startsWith('_:') ? PREFIXED_NAME.exec(written)?.[2] : undefined;
  if (label === undefined) return prefixedName(written, iri, prefixes, 'in attribute values');
  const message = `${quote(written)} is read as a relative IRI, not as a blank node. Did you mean rdf:nodeID=${quote(label)}?`;
  return { code: 'name-as-iri', message };
}

/** Finds `<ex:name>` in Turtle. */
export function bracketedName(
  iri: string,
  prefixes: ReadonlyMap<string, string>,
): Finding | undefined {
  return prefixedName(iri, iri, prefixes, 'between "<" and ">"');
}

function prefixedName(
  written: string,
  iri: string,
  prefixes: ReadonlyMap<string, string>,
  where: string,
): Finding | undefined {
  if (REAL_SCHEME.test(written)) return undefined;
  const [, prefix = '', local = ''] = PREFIXED_NAME.exec(written) ?? [];
  const namespace = prefixes.get(prefix) ?? usualNamespaceOf(prefix);
  // If the namespace itself is "ex:", the IRI "ex:name" only looks like a prefixed name.
  if (namespace === undefined || iri.startsWith(namespace)) return undefined;
  const message = `${quote(written)} is read as an IRI as it stands, because prefixes do not apply ${where}. Did you mean ${quote(namespace + local)}?`;
  return { code: 'name-as-iri', message };
}

/**
 * The IRI as the author probably wrote it. A name whose prefix cannot be a scheme, such as `_:b1`
 * or `my_ns:a`, is a relative reference, so the parser has put the base before it.
 */
function asWritten(iri: string, base: Base | undefined): string {
  const segment = iri.slice(iri.lastIndexOf('/') + 1);
  const isRelative = segment.includes(':') && !isAbsolute(segment);
  return isRelative && base && base.directory + segment === iri ? segment : iri;
}
