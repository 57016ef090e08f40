// What the entries of folders and of zip files have in common: their URLs, and which hold no RDF.
import { RDF } from '../../common/namespaces';
import type { Detection } from '../../detect/detect';
import { type Format, rowOf } from '../../detect/formats';
import { turtleSyntaxOf } from '../../read/router';
import { NoRdf } from '../failures';
import type { Request } from '../options/arguments';
import { CHUNK_LENGTH } from './chunks';

const UNSAFE_IN_PATH = /[^\w.~!$&'()*+,;=:@/-]/g;
/** Names that promise RDF. Hidden files are left out: macOS and editors put them beside real files. */
const RDF_NAME =
  /(?:^|[/\\])[^./\\][^/\\]*\.(?:rdfs?|rdfxml|owl|rss|xmp|ttl|n[tq]|trig)(?:\.(?:gz|bz2|xz|zst))?$/i;
const RDFXML_NAME = /(?:^|[/\\])[^./\\][^/\\]*\.(?:rdfs?|rdfxml|owl)(?:\.gz)?$/i;
/** `detect` takes any text that starts with "#" for Turtle. Unlike a README, Turtle goes on like this. */
const TURTLE_STATEMENT =
  /^(?:@(?:prefix|base|version)\b|(?:prefix\s+\S*:|base)\s*<|(?:<[^\s>]*>|_:\S+)\s*(?:<[a-z][\w+.-]*:[^\s>]*>\s*[<"_]|a\s+<))/i;
const RDF_TAG = /<(?:[\w.-]{1,40}:)?RDF[\s>]/;
const RDF_ATTRIBUTE = /\srdf:(?:about|resource|datatype|parseType|nodeID|ID)\s*=/;
const FIRST_TAG = /<(?:!DOCTYPE\s+)?([^\s<>!?[]+)/;

/** The URL of an entry. `path` is in bytes, since the name of a file need not be UTF-8. */
export function urlUnder(container: string | undefined, path: Buffer): string | undefined {
  if (container === undefined) return undefined;
  const escape = (char: string): string =>
    `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  const [, start, query = ''] = /^([^?#]*?)\/?(\?[^#]*)?(?:#.*)?$/s.exec(container)!;
  return `${start}/${path.toString('latin1').replace(UNSAFE_IN_PATH, escape)}${query}`;
}

/** The error that passes an entry over. The user is told why if the entry's name promises RDF. */
export function passOver(name: string, reason: string): NoRdf {
  return new NoRdf(RDF_NAME.test(name) ? reason : '');
}

export function withoutRdf(name: string, format: Format): NoRdf {
  const { name: formatName, reader } = rowOf(format);
  // Only `xmp` passes over RDF/XML and feeds, and nobody expects it to read them.
  if (format === 'rdfxml' || reader === 'feed') return new NoRdf();
  return passOver(
    name,
    format === 'unknown' ? 'it is empty or in an unknown format' : `it looks like ${formatName}`,
  );
}

/**
 * Whether XML that `detect` does not know is RDF/XML all the same. It may be broken in or before its
 * root tag, or have a node element in the place of `rdf:RDF`.
 */
function isRdfXml(name: string, text: string): boolean {
  const firstTag = FIRST_TAG.exec(text.replace(/<!--[^]*?(?:-->|$)/g, ''))?.[1] ?? '';
  if (/(?:^|:)RDF$/.test(firstTag)) return true;
  if (RDF_TAG.test(text) || !text.includes(RDF)) return false;
  return RDF_ATTRIBUTE.test(text) || RDF_NAME.test(name);
}

function isTurtle(name: string, format: Format, text: string): boolean {
  const syntax = turtleSyntaxOf(format, name, undefined, {});
  if (syntax !== 'any') return syntax !== undefined;
  return TURTLE_STATEMENT.test(text.replace(/^[ \t]*#.*/gm, '').trimStart());
}

/** `validate` must not pass a folder in which an .owl file is a web page, Turtle or empty. */
export function mustBeChecked(name: string, { command }: Request): boolean {
  return command === 'validate' && RDFXML_NAME.test(name);
}

/** Throws `NoRdf` for an entry that the command has no use for. */
export function checkEntry(
  name: string,
  { format }: Detection,
  head: Uint8Array,
  { command, reading: { concatenated, embedded } }: Request,
): void {
  const { reader } = rowOf(format);
  if (command === 'detect' || format === 'rdfxml' || (reader && !concatenated)) return;
  const text = new TextDecoder().decode(head.subarray(0, CHUNK_LENGTH)).trimStart();
  const mentionsRdf = RDF_TAG.test(text) && text.includes(RDF);
  if (concatenated ? mentionsRdf : embedded && format !== 'turtle' && text.startsWith('<')) return;
  if (format === 'unknown' && text.startsWith('<') && isRdfXml(name, text)) return;
  if (command === 'convert' && !concatenated && isTurtle(name, format, text)) return;
  if (mentionsRdf && command !== 'xmp') {
    throw new NoRdf('its rdf:RDF stands in other XML (--embedded) or in text (--concatenated)');
  }
  throw withoutRdf(name, format);
}
