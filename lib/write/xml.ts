// Names and text in XML, for RDF/XML and for feeds.
import { RDF, XML, XMLNS } from '../common/namespaces';
import { hex, quote } from '../common/problems';
import { detach, intern } from '../common/strings';
import { resolve } from '../grammar/iri';
import { isVocabulary, roleInRdf } from '../grammar/roles';
import { isNcName } from '../xml/syntax';
import { type Prefix, Prefixes, type PrefixOptions, type PrefixRules } from './prefixes';
import { unwritable } from './printer';

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Outside XML 1.0, production 2. Not even a character reference can stand for these. */
const NO_XML_CHARACTER = /[\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/;
/** Escaped in text: markup, line ends that a reader would normalise, and controls that terminals obey. */
const SPECIAL_IN_TEXT = /[&<>\r\x7F-\x9F\u2028]/g;
const SPECIAL_IN_ATTRIBUTE = /[&<>"\t\n\r\x7F-\x9F\u2028]/g;
/** Most text is ASCII that needs no escape, and one test for that is quicker than a replacement. */
const PLAIN_ASCII = /^[ !#-%'-;=?-~]*$/;
const ENTITIES: Record<string, string | undefined> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};
const MAY_HAVE_DOT_SEGMENT = /[/:]\./;
/** How many IRIs have their names cached. Without the caches, writing takes half as long again. */
const MOST_REMEMBERED = 4096;
/** The prefix of a namespace that is declared on the element that uses it. */
const LOCAL_PREFIX = 'ns';

const reference = (char: string): string => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`;

export function escapeText(text: string, special = SPECIAL_IN_TEXT): string {
  return PLAIN_ASCII.test(text) ? text : text.replace(special, reference);
}

export function attribute(name: string, value: string): string {
  return ` ${name}="${escapeText(value, SPECIAL_IN_ATTRIBUTE)}"`;
}

export function checkCharacters(text: string): void {
  if (!NO_XML_CHARACTER.test(text)) return;
  const code = hex(NO_XML_CHARACTER.exec(text)![0].charCodeAt(0));
  throw unwritable(`XML cannot hold the character U+${code}, which is in ${quote(text)}.`);
}

/** Throws if an IRI, written in an attribute, would not be read back as it is. */
export function checkReference(iri: string): void {
  checkCharacters(iri);
  if (!MAY_HAVE_DOT_SEGMENT.test(iri) || (resolve(iri, undefined) ?? iri) === iri) return;
  throw unwritable(`RDF/XML cannot hold the IRI ${quote(iri)}: a reader removes its dot segments.`);
}

/** XML reserves two namespaces. RDF/XML forbids any that is the RDF namespace with more added. */
function isReserved(namespace: string): boolean {
  return (
    namespace === XML || namespace === XMLNS || (namespace.startsWith(RDF) && namespace !== RDF)
  );
}

/** The longest end of the IRI that is an XML name, if an element can stand for the IRI. */
function localNameOf(iri: string): string | undefined {
  if (iri.startsWith(RDF)) {
    const local = iri.slice(RDF.length);
    return isNcName(local) && isVocabulary(roleInRdf(local)) ? local : undefined;
  }
  let start = iri.length;
  while (start > 0 && isNcName(`a${iri[start - 1]}`)) start--;
  // The name starts after a percent escape if it can, so that "%20a" is not split inside "%20".
  const starts = iri[start - 1] === '%' ? [start + 2, start] : [start];
  for (let index of starts) {
    for (; index < iri.length; index++) {
      if (isNcName(iri[index]!) && !isReserved(iri.slice(0, index))) return iri.slice(index);
    }
  }
  return undefined;
}

const RULES: PrefixRules = {
  allows: ({ name, namespace }) =>
    (name === '' || (isNcName(name) && !/^(?:xml|its$|ns$)/i.test(name))) &&
    !isReserved(namespace) &&
    !NO_XML_CHARACTER.test(namespace),
  localName: '[A-Za-z_][-.\\w]{0,256}',
};

export interface ElementName {
  readonly qname: string;
  /** The name for a start tag, followed by its namespace declaration unless the root has declared it. */
  readonly opening: string;
}

/** Turns IRIs into element names. The root declares each namespace that is in use by then. */
export class XmlNames {
  readonly prefixes: Prefixes;
  /** The prefixes that the root declares. Undefined until the root is written. */
  private onRoot: Set<string> | undefined;
  private readonly locals = new Map<string, string>();
  private readonly names = new Map<string, ElementName>();
  private generated = 0;

  constructor({ prefixes, pretty }: PrefixOptions) {
    this.prefixes = new Prefixes(RULES, {
      prefixes: Object.assign({ rdf: RDF }, prefixes, { rdf: RDF }),
      pretty,
    });
    this.prefixes.prefixOf(`${RDF}RDF`);
  }

  hasName(iri: string): boolean {
    return this.localName(iri) !== '';
  }

  checkPredicate(iri: string): void {
    if (this.hasName(iri)) return;
    checkCharacters(iri);
    const cause = iri.startsWith(RDF) ? 'it reserves that name' : 'it does not end in an XML name';
    throw unwritable(`RDF/XML cannot hold the predicate ${quote(iri)}: ${cause}.`);
  }

  /** The element name of an IRI for which `hasName` is true. */
  element(iri: string): ElementName {
    let name = this.names.get(iri);
    if (name === undefined) {
      name = this.newElement(detach(iri));
      if (this.names.size < MOST_REMEMBERED) this.names.set(intern(iri), name);
    }
    return name;
  }

  /** The root's start tag, without its closing bracket. */
  root(): string {
    const prefixes = this.prefixes.takePending();
    this.onRoot = new Set(prefixes.map(({ name }) => name));
    const declarations = prefixes.map(({ name, namespace }) =>
      attribute(name === '' ? 'xmlns' : `xmlns:${name}`, namespace),
    );
    return `${XML_DECLARATION}<rdf:RDF${declarations.join('\n   ')}`;
  }

  private localName(iri: string): string {
    let local = this.locals.get(iri);
    if (local === undefined) {
      local = NO_XML_CHARACTER.test(iri) ? '' : (localNameOf(iri) ?? '');
      if (this.locals.size < MOST_REMEMBERED) this.locals.set(intern(iri), detach(local));
    }
    return local;
  }

  private newElement(iri: string): ElementName {
    const { prefixes, onRoot } = this;
    const split = iri.slice(0, -this.localName(iri).length);
    const { name, namespace } = prefixes.prefixOf(iri) ??
      prefixes.use(split) ??
      (onRoot ? undefined : this.generate(split)) ?? { name: LOCAL_PREFIX, namespace: split };
    const isOnRoot = onRoot?.has(name) ?? name !== LOCAL_PREFIX;
    // A default namespace that is declared on an element would also apply to its children.
    const prefix = name === '' && !isOnRoot ? LOCAL_PREFIX : name;
    const qname = (prefix && `${prefix}:`) + iri.slice(namespace.length);
    return { qname, opening: isOnRoot ? qname : qname + attribute(`xmlns:${prefix}`, namespace) };
  }

  /** Makes up a prefix for the root to declare: ns1, ns2 and so on. */
  private generate(namespace: string): Prefix | undefined {
    while (this.prefixes.has(LOCAL_PREFIX + ++this.generated));
    this.prefixes.offer(LOCAL_PREFIX + this.generated, namespace);
    return this.prefixes.use(namespace);
  }
}
