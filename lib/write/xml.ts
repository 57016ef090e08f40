// Names and text in XML, for RDF/XML and for feeds.
import { RDF, XML, XMLNS } from '../common/namespaces';
import { hex, problemAt, quote, START } from '../common/problems';
import { detach, intern } from '../common/strings';
import { resolve } from '../grammar/iri';
import { isVocabulary, roleInRdf } from '../grammar/roles';
import { isNcName } from '../xml/syntax';
import { type Prefix, Prefixes, type PrefixOptions, type PrefixRules } from './prefixes';
import { unwritable } from './printer';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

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
export function isReserved(namespace: string): boolean {
  return (
    namespace === XML || namespace === XMLNS || (namespace.startsWith(RDF) && namespace !== RDF)
  );
}

/**
 * Whether it is a name without a colon by the fourth edition of XML 1.0 too. expat and Xerces, and so
 * rdflib and the OWL API, refuse a whole document for a name that only the fifth edition allows.
 */
export function isPortableName(name: string): boolean {
  if (PLAIN_ASCII.test(name)) return isNcName(name);
  const { NAME_RE } = require('xmlchars/xml/1.0/ed4.js') as typeof import('xmlchars/xml/1.0/ed4');
  return NAME_RE.test(name) && !name.includes(':');
}

/** The longest end of the IRI that `isName` takes and `mayStart` allows, or ''. */
function longestName(
  iri: string,
  isName = isNcName,
  mayStart: (index: number) => boolean = () => true,
): string {
  let index = iri.length;
  while (index > 0 && isName(`a${iri[index - 1]}`)) index--;
  for (; index < iri.length; index++) {
    if (isName(iri[index]!) && mayStart(index) && !isReserved(iri.slice(0, index))) break;
  }
  return iri.slice(index);
}

/** How an element can stand for an IRI. */
interface Split {
  /** Empty if it cannot. */
  readonly local: string;
  /** `shortened`: the name leaves out letters that it could have. `doubtful`: some parsers refuse it. */
  readonly kind: 'whole' | 'shortened' | 'doubtful';
}

function splitOf(iri: string): Split {
  if (NO_XML_CHARACTER.test(iri)) return { local: '', kind: 'doubtful' };
  if (iri.startsWith(RDF)) {
    const local = iri.slice(RDF.length);
    const isUsable = isNcName(local) && isVocabulary(roleInRdf(local));
    return {
      local: isUsable ? local : '',
      kind: isUsable && isPortableName(local) ? 'whole' : 'doubtful',
    };
  }
  const isOutsideEscape = (index: number): boolean =>
    iri[index - 1] !== '%' && iri[index - 2] !== '%';
  const whole = longestName(iri, isNcName, isOutsideEscape);
  const portable = longestName(iri, isPortableName, isOutsideEscape);
  if (portable === '') return { local: whole || longestName(iri), kind: 'doubtful' };
  return { local: portable, kind: portable === whole ? 'whole' : 'shortened' };
}

const RULES: PrefixRules = {
  allows: ({ name, namespace }) =>
    (name === '' || (isPortableName(name) && !/^(?:xml|its$|ns$)/i.test(name))) &&
    !isReserved(namespace) &&
    !/%.?$/.test(namespace) &&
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
  private readonly splits = new Map<string, Split>();
  private readonly warned = new Set<string>();
  private readonly onWarning: PrefixOptions['onWarning'];
  private readonly names = new Map<string, ElementName>();
  private generated = 0;

  constructor({ prefixes, pretty, onWarning }: PrefixOptions) {
    this.onWarning = onWarning;
    this.prefixes = new Prefixes(RULES, {
      prefixes: Object.assign({ rdf: RDF }, prefixes, { rdf: RDF }),
      pretty,
    });
    this.prefixes.prefixOf(`${RDF}RDF`);
  }

  /** A class that has no good name can be written with rdf:type. */
  namesClass(iri: string): boolean {
    return this.split(iri).kind === 'whole';
  }

  checkPredicate(iri: string): void {
    const { local, kind } = this.split(iri);
    if (local !== '') return kind === 'doubtful' ? this.warnOf(iri) : undefined;
    checkCharacters(iri);
    const cause = iri.startsWith(RDF) ? 'it reserves that name' : 'it does not end in an XML name';
    throw unwritable(`RDF/XML cannot hold the predicate ${quote(iri)}: ${cause}.`);
  }

  /** The element name of an IRI that has passed `namesClass` or `checkPredicate`. */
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

  private split(iri: string): Split {
    let split = this.splits.get(iri);
    if (split === undefined) {
      split = splitOf(detach(iri));
      if (this.splits.size < MOST_REMEMBERED) this.splits.set(intern(iri), split);
    }
    return split;
  }

  private warnOf(iri: string): void {
    if (this.warned.has(iri) || this.warned.size === MOST_REMEMBERED) return;
    this.warned.add(detach(iri));
    const message = `Some parsers, such as that of rdflib, may refuse the XML name for the predicate ${quote(iri)}. Let it end in a letter of ASCII, or write Turtle.`;
    this.onWarning?.(problemAt(START, 'warning', 'unportable-name', message));
  }

  private newElement(iri: string): ElementName {
    const { prefixes, onRoot } = this;
    const split = iri.slice(0, -this.split(iri).local.length);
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
