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
 * Oxigraph refuses an empty literal, and respells one without markup. It and rdflib drop comments and
 * instructions, and rapper drops character references. Controls would reach a terminal as they are.
 */
const UNSAFE = /^[^<]*$|<[!?]|&#|[\x7F-\x9F\u2028]/;
/** rapper normalises the spaces of an attribute, and rdflib refuses or damages such a namespace. */
const UNSAFE_VALUE = /^ | $| {2}/;
const UNSAFE_NAMESPACE = /^$|[ &]/;
/** An end tag, or the name and the rest of a start tag, or text. It stops where none of them stands. */
const TOKEN = /(<\/[^>]*>)|<([^ >]*)((?: [^">]*"[^"]*"){0,100})>|[^<]+/gy;
const ATTRIBUTE = / ([^=]*)="([^"]*)"/gy;

/** By prefix. Each inherits from that of the element around it. */
type Namespaces = Record<string, string | undefined>;
const OF_ATTRIBUTES: Namespaces = { '': '', xml: XML };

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
  const scopes: Namespaces[] = [Object.assign(Object.create(null), { '': '' })];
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

/**
 * Adds the tag's declarations to `scope`. Other parsers lose the declaration for an attribute's
 * prefix, and a second prefix for one namespace, so both are refused.
 */
function startTag(qname: string, rest: string, scope: Namespaces): Tag {
  const attributes = new Map<string, Attribute>();
  for (const [, name = '', value = ''] of rest.matchAll(ATTRIBUTE)) {
    if (name === 'xmlns' || name.startsWith('xmlns:')) {
      for (const prefix in scope) if (scope[prefix] === value) refuse();
      if (isReserved(value) || UNSAFE_NAMESPACE.test(value)) refuse();
      scope[name.slice('xmlns:'.length)] = value;
    } else {
      if (UNSAFE_VALUE.test(value) || (name.includes(':') && name !== 'xml:lang')) refuse();
      attributes.set(name, { name: nameOf(name, OF_ATTRIBUTES), value: unescaped(value) });
    }
  }
  if (/^xml[^:]*:/i.test(qname)) refuse();
  const name = nameOf(qname, scope);
  return { name, attributes: [...attributes.values()], declarations: [], selfClosing: false };
}

function nameOf(qname: string, scope: Namespaces): XmlName {
  const parts = qname.split(':');
  if (parts.length > 2 || !parts.every(isPortableName)) refuse();
  const [local = '', prefix = ''] = parts.reverse();
  return { qname, prefix, local, namespace: scope[prefix], memo: undefined };
}

function unescaped(text: string): string {
  return text.replace(/&(\w+);/g, (written, name: string) => PREDEFINED.get(name) ?? written);
}
