// The namespaces that the code itself has to know, and RDF's own terms.
import { intern } from './strings';

export const XML = 'http://www.w3.org/XML/1998/namespace';
export const XMLNS = 'http://www.w3.org/2000/xmlns/';
export const XHTML = 'http://www.w3.org/1999/xhtml';
export const ITS = 'http://www.w3.org/2005/11/its';
export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const OWL = 'http://www.w3.org/2002/07/owl#';
export const ATOM = 'http://www.w3.org/2005/Atom';
export const RSS_090 = 'http://my.netscape.com/rdf/simple/0.9/';
export const RSS_10 = 'http://purl.org/rss/1.0/';
export const RSS_11 = 'http://purl.org/net/rss1.1#';

/** Prefixes so fixed by custom that lenient mode supplies them when a document forgets to. */
export const WELL_KNOWN = {
  rdf: RDF,
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: OWL,
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  xsi: 'http://www.w3.org/2001/XMLSchema-instance',
  xlink: 'http://www.w3.org/1999/xlink',
  xhtml: XHTML,
  skos: 'http://www.w3.org/2004/02/skos/core#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  geo: 'http://www.w3.org/2003/01/geo/wgs84_pos#',
  dc: 'http://purl.org/dc/elements/1.1/',
  dcterms: 'http://purl.org/dc/terms/',
  cc: 'http://creativecommons.org/ns#',
  rss: RSS_10,
  atom: ATOM,
  admin: 'http://webns.net/mvcb/',
  content: `${RSS_10}modules/content/`,
  sy: `${RSS_10}modules/syndication/`,
  syn: `${RSS_10}modules/syndication/`,
  slash: `${RSS_10}modules/slash/`,
  taxo: `${RSS_10}modules/taxonomy/`,
  prism: 'http://prismstandard.org/namespaces/basic/2.0/',
  enc: 'http://purl.oclc.org/net/rss_2.0/enc#',
  trackback: 'http://madskills.com/public/xml/rss/module/trackback/',
  hatena: 'http://www.hatena.ne.jp/info/xmlns#',
} as const;

export function usualNamespaceOf(prefix: string): string | undefined {
  return Object.hasOwn(WELL_KNOWN, prefix)
    ? WELL_KNOWN[prefix as keyof typeof WELL_KNOWN]
    : undefined;
}

export const WELL_KNOWN_NAMESPACES: ReadonlySet<string> = new Set(Object.values(WELL_KNOWN));

/** Interned, because every predicate is compared with it. */
export const RDF_TYPE = intern(`${RDF}type`);
export const RDF_FIRST = `${RDF}first`;
export const RDF_REST = `${RDF}rest`;
export const RDF_NIL = `${RDF}nil`;
/** How `rdf:_1`, `rdf:_2` and so on start. */
export const RDF_MEMBER = `${RDF}_`;
export const LANGUAGE_DATATYPES: readonly string[] = [`${RDF}langString`, `${RDF}dirLangString`];
