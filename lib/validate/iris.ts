// Lints on how an IRI is written.
import { WELL_KNOWN } from '../common/namespaces';
import { hex, quote } from '../common/problems';
import { type Base, isAbsolute } from '../grammar/iri';
import { isRfc3987, toRfc3987 } from '../grammar/iri-syntax';
import type { Finding } from './finding';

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
/** Schemes that are used without "//", and that documents also declare as prefixes. */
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

/** Turtle's `ex:name` and `_:b1`, which RDF/XML takes for IRIs. */
export function nameAsIri(
  iri: string,
  base: Base | undefined,
  prefixes: ReadonlyMap<string, string>,
): Finding | undefined {
  const written = asWritten(iri, base);
  if (REAL_SCHEME.test(written)) return undefined;
  const [, prefix = '', local = ''] = PREFIXED_NAME.exec(written) ?? [];
  if (prefix === '_') {
    const message = `${quote(written)} is read as a relative IRI, not as a blank node. Did you mean rdf:nodeID=${quote(local)}?`;
    return { code: 'name-as-iri', message };
  }
  const usual = Object.hasOwn(WELL_KNOWN, prefix) ? WELL_KNOWN[prefix as 'rdf'] : undefined;
  const namespace = prefixes.get(prefix) ?? usual;
  // A namespace such as "ex:" makes names that look prefixed, and are meant just so.
  if (namespace === undefined || iri.startsWith(namespace)) return undefined;
  const message = `${quote(written)} is read as an IRI as it stands, because prefixes do not apply in attribute values. Did you mean ${quote(namespace + local)}?`;
  return { code: 'name-as-iri', message };
}

/** A prefix that cannot be a scheme, such as `_` or `my_ns`, makes the name a relative IRI. */
function asWritten(iri: string, base: Base | undefined): string {
  const segment = iri.slice(iri.lastIndexOf('/') + 1);
  const isRelative = segment.includes(':') && !isAbsolute(segment);
  return isRelative && base && base.directory + segment === iri ? segment : iri;
}
