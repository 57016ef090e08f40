// The syntax of IRIs by RFC 3987, section 2.2. Each part is searched for a character that it cannot
// have, since one expression for the whole grammar takes exponential time to refuse an IRI.
import { componentsOf } from './iri';

const ASTRAL = Array.from({ length: 13 }, (_, index) => (index + 1).toString(16))
  .map((plane) => `\\u{${plane}0000}-\\u{${plane}FFFD}`)
  .join('');
const UCSCHAR = `\\xA0-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFEF${ASTRAL}\\u{E1000}-\\u{EFFFD}`;
const IPRIVATE = '\\uE000-\\uF8FF\\u{F0000}-\\u{FFFFD}\\u{100000}-\\u{10FFFD}';
const UNRESERVED_OR_SUB_DELIM = "\\w.~!$&'()*+,;=\\-";

const allowing = (more: string): RegExp =>
  new RegExp(`[^${UNRESERVED_OR_SUB_DELIM}${UCSCHAR}%${more}]|%(?![0-9A-Fa-f]{2})`, 'u');
const NOT_IN_USER = allowing(':');
const NOT_IN_HOST = allowing('');
const NOT_IN_PATH_OR_FRAGMENT = allowing(':@/?');
const NOT_IN_QUERY = allowing(`:@/?${IPRIVATE}`);

const AUTHORITY = /^(?:([^@]*)@)?(?:\[([^\]]*)\]|([^:]*))(?::\d*)?$/;
const IP_FUTURE = new RegExp(`^v[0-9a-f]+\\.[${UNRESERVED_OR_SUB_DELIM}:]+$`, 'i');
const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4_AT_END = new RegExp(`:${OCTET}(?:\\.${OCTET}){3}$`);
const GROUP = /^[0-9a-f]{1,4}$/i;

/** Production IRI. */
export function isRfc3987(iri: string): boolean {
  const { scheme, authority, path, query, fragment } = componentsOf(iri);
  return (
    scheme !== '' &&
    isAuthority(authority.slice(2)) &&
    !NOT_IN_PATH_OR_FRAGMENT.test(path + '/' + fragment.slice(1)) &&
    !NOT_IN_QUERY.test(query)
  );
}

/** Percent-encodes each character that its part of the IRI cannot have, and changes nothing else. */
export function toRfc3987(iri: string): string {
  const { scheme, authority, path, query, fragment } = componentsOf(iri);
  return (
    scheme +
    (authority && `//${toAuthority(authority.slice(2))}`) +
    encode(path, NOT_IN_PATH_OR_FRAGMENT) +
    encode(query, NOT_IN_QUERY) +
    (fragment && `#${encode(fragment.slice(1), NOT_IN_PATH_OR_FRAGMENT)}`)
  );
}

function encode(part: string, forbidden: RegExp): string {
  return part.replace(new RegExp(forbidden, 'gu'), encodeURIComponent);
}

function toAuthority(authority: string): string {
  const at = authority.lastIndexOf('@');
  const user = at < 0 ? '' : `${encode(authority.slice(0, at), NOT_IN_USER)}@`;
  const server = authority.slice(at + 1);
  if (isAuthority(server)) return user + server;
  const port = /:\d*$/.exec(server)?.[0] ?? '';
  return user + encode(server.slice(0, server.length - port.length), NOT_IN_HOST) + port;
}

function isAuthority(authority: string): boolean {
  const parts = AUTHORITY.exec(authority);
  if (parts === null) return false;
  const [, user = '', literal, host = ''] = parts;
  if (NOT_IN_USER.test(user) || NOT_IN_HOST.test(host)) return false;
  return literal === undefined || IP_FUTURE.test(literal) || isIpv6(literal);
}

function isIpv6(address: string): boolean {
  const halves = address.replace(IPV4_AT_END, ':0:0').split('::', 3);
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':', 9)));
  if (!groups.every((group) => GROUP.test(group))) return false;
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
}
