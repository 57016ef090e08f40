// Decides whether an XML literal can be written as markup, with rdf:parseType="Literal". The text is
// cut into tags, from which the reader's own class makes the canonical form. If that is the same text,
// it is well-formed too. saxes could cut it, but would make the bundle of `write` half as large again.
import { XML } from '../common/namespaces';
import { CanonicalMarkup, type MarkupContext } from '../grammar/markup';
import type { Attribute, Tag, XmlName } from '../xml/events';
import { PREDEFINED } from '../xml/syntax';
import { isPortableName, isReserved } from './xml';

/** With the elements around it, a deeper literal could pass the 256 levels that libxml2 allows. */
const DEEPEST = 100;
/**
 * Oxigraph refuses an empty literal. It and rdflib drop comments and instructions, and rapper drops
 * character references in attributes. Controls would reach a terminal as they are.
 */
const UNSAFE = /^$|<[!?]|&#|[\x7F-\x9F\u2028]/;
/** An end tag, or the name and the rest of a start tag, or text. It stops where none of them stands. */
const TOKEN = /(<\/[^>]*>)|<([^ >]*)((?: [^">]*"[^"]*"){0,1000})>|[^<]+/gy;
const ATTRIBUTE = / ([^=]*)="([^"]*)"/gy;

/** By prefix. Each inherits from that of the element around it. */
type Namespaces = Record<string, string | undefined>;

function refuse(): never {
  throw new Error('The literal would not read back.');
}

const CONTEXT: MarkupContext = {
  limiter: { join: (head, tail) => head + tail },
  reporter: { fail: refuse },
  namespacesInScope: refuse,
};

/** `hasDefaultNamespace`: the document declares one, which an element without one would get. */
export function readsBackAsMarkup(text: string, hasDefaultNamespace: boolean): boolean {
  if (UNSAFE.test(text)) return false;
  const markup = new CanonicalMarkup(CONTEXT, false);
  const scopes: Namespaces[] = [Object.assign(Object.create(null), { '': '', xml: XML })];
  try {
    for (const [token, endTag, qname, rest] of text.matchAll(TOKEN)) {
      if (qname !== undefined) {
        const tag = startTag(
          qname,
          rest!,
          (scopes[markup.depth + 1] = Object.create(scopes[markup.depth]!)),
        );
        if (markup.depth === DEEPEST || (hasDefaultNamespace && tag.name.namespace === ''))
          refuse();
        markup.startElement(tag);
      } else if (endTag === undefined) markup.text(unescaped(token));
      else if (markup.depth > 0) markup.endElement();
    }
  } catch {
    return false;
  }
  return markup.depth === 0 && markup.value === text;
}

/** Adds the tag's declarations to `scope`. */
function startTag(qname: string, rest: string, scope: Namespaces): Tag {
  const written: [string, string][] = [];
  for (const [, name = '', value = ''] of rest.matchAll(ATTRIBUTE)) {
    if (name !== 'xmlns' && !name.startsWith('xmlns:')) written.push([name, unescaped(value)]);
    else if (isReserved(value) || /^xmlns:xml/i.test(name)) refuse();
    else scope[name.slice('xmlns:'.length)] = unescaped(value);
  }
  const attributes = written.map(
    ([name, value]): Attribute => ({ name: nameOf(name, scope, ''), value }),
  );
  const distinct = new Set(attributes.map(({ name }) => `${name.local} ${name.namespace}`));
  if (distinct.size < attributes.length) refuse();
  return {
    name: nameOf(qname, scope, scope['']),
    attributes,
    declarations: [],
    selfClosing: false,
  };
}

function nameOf(qname: string, scope: Namespaces, unprefixed: string | undefined): XmlName {
  const parts = qname.split(':');
  if (parts.length > 2 || !parts.every(isPortableName)) refuse();
  const [local = '', prefix = ''] = parts.reverse();
  const namespace = prefix === '' ? unprefixed : scope[prefix] || undefined;
  return { qname, prefix, local, namespace, memo: undefined };
}

function unescaped(text: string): string {
  return text.replace(/&(\w+);/g, (written, name: string) => PREDEFINED.get(name) ?? written);
}
