// The RSS dialect. Publishers write feeds as plain XML, and these rules say what they meant as RDF.

import { ATOM, RDF, RSS_10, WELL_KNOWN, XHTML } from '../common/namespaces';
import {
  CORE,
  isClass,
  isText,
  MEDIA_RSS,
  meantNamespace,
  VERSIONS,
} from '../common/rss-vocabulary';
import type { ChildKind, Dialect } from '../grammar/dialect';
import type { Tag, XmlName } from '../xml/events';

/** Namespaces that come from Atom and RSS 2.0. They are not RDF, and have no node elements. */
const PLAIN_XML = new Set<string | undefined>([
  ATOM,
  MEDIA_RSS,
  'http://www.itunes.com/dtds/podcast-1.0.dtd',
]);

function hasCapitalOrAbout({ name, attributes }: Tag): boolean {
  return /^[A-Z]/.test(name.local) || attributes.some((each) => each.name.local === 'about');
}

/** Whether an element holds only text, so that tags inside it are unescaped HTML. */
function holdsText({ namespace, local }: XmlName): boolean {
  if (local === 'encoded') return namespace === WELL_KNOWN.content;
  return isText(local) && (namespace === '' || VERSIONS.has(namespace));
}

/** Whether a property is `items`, or is named after a class of RSS, as the channel's `image` is. */
function holdsRssNodes(predicate: string): boolean {
  const name = CORE.get(predicate)?.name;
  return name === 'items' || isClass(name);
}

/** What `tag` is meant to be as the first child of a property element that is not valid RDF/XML. */
function likelyChildOf(predicate: string, tag: Tag): ChildKind | undefined {
  const parent = CORE.get(predicate)?.name;
  const { local } = tag.name;
  const namespace = tag.name.namespace === '' ? RSS_10 : tag.name.namespace;
  if (namespace === RDF) return local === 'li' ? 'property' : 'node';
  const child = CORE.get(namespace + local)?.name;
  if (parent === 'items') return 'node';
  if (isClass(parent)) return child === parent || hasCapitalOrAbout(tag) ? 'node' : 'property';
  // HTML that declares no namespace inherits the RSS namespace.
  if (namespace === XHTML || (VERSIONS.has(namespace) && !child)) return 'markup';
  return (isText(child) || PLAIN_XML.has(namespace)) && !hasCapitalOrAbout(tag)
    ? 'property'
    : undefined;
}

/** Unless `repairs` is set, a misspelt namespace is taken as it is written. */
export function rssDialect(keepsRelative: boolean, repairs: boolean): Dialect {
  return {
    defaultNamespace: RSS_10,
    skipsUnnamed: true,
    keepsRelative,
    looksAhead: true,
    holdsText,
    meantNamespace: repairs ? meantNamespace : undefined,
    neverHoldsMarkup: holdsRssNodes,
    childOf: likelyChildOf,
  };
}
