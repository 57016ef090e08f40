// What a name means to the grammar: RDF 1.2 XML Syntax, "The RDF Namespace and Vocabulary",
// "Attribute Event" and the productions coreSyntaxTerms to propertyAttributeIRIs.
import type * as Rdf from '@rdfjs/types';
import { ITS, RDF, XML } from '../common/namespaces';
import type { XmlName } from '../xml/events';

export const SYNTAX_ATTRIBUTES = [
  'ID',
  'about',
  'nodeID',
  'resource',
  'datatype',
  'parseType',
  'annotation',
  'annotationNodeID',
  'version',
] as const;
const SYNTAX_ELEMENTS = ['RDF', 'Description', 'li'] as const;
const SYNTAX_NAMES = [...SYNTAX_ATTRIBUTES, ...SYNTAX_ELEMENTS, 'type' as const];
const MEMBER = /^_[1-9][0-9]*$/;
const OLD_TERMS = ['aboutEach', 'aboutEachPrefix', 'bagID'];
/** Attributes that old documents write without a prefix, and that are read as RDF's own. */
const LEGACY_UNQUALIFIED = ['ID', 'about', 'parseType', 'resource', 'type', 'version'];
/**
 * The other names of the RDF namespace: those of ns/rdf.ttl in w3c/rdf-schema, the facet langRange
 * of rdf:PlainLiteral, and TripleTerm and tt*, which the first RDF 1.2 Interoperability note has.
 */
export const RDF_VOCABULARY = `Property Statement subject predicate object Bag Seq Alt value List
  first rest nil XMLLiteral HTML JSON PlainLiteral langRange langString dirLangString
  CompoundLiteral language direction reifies PropositionForm propositionFormSubject
  propositionFormPredicate propositionFormObject TripleTerm ttSubject ttPredicate ttObject
  version-1.0 version-1.1 version-1.2 version-1.2-basic`.split(/\s+/);

export type SyntaxAttribute = (typeof SYNTAX_ATTRIBUTES)[number];

export type NameRole =
  | SyntaxAttribute
  | (typeof SYNTAX_ELEMENTS)[number]
  | 'type'
  /** Withdrawn from RDF, such as `rdf:bagID`. */
  | 'oldTerm'
  /** In the RDF namespace, but not defined there. It is read as an ordinary name, with a warning. */
  | 'unknownRdfName'
  /** Any name outside the syntax: a class or a property. */
  | 'ordinary'
  /** In no namespace, or with a prefix that was never declared. */
  | 'unnamed'
  | 'xml:lang'
  | 'xml:base'
  | 'its:dir'
  | 'ignored';

/** What a name means. It is worked out once, and kept in the name's `memo`. */
export interface Meaning {
  readonly role: NameRole;
  /** The name's IRI as a term. It is not kept if each use of the name must give a warning. */
  term: Rdf.NamedNode | undefined;
  /** The serial number of the `Terms` that made `term`. Documents share names, but not terms. */
  maker: number;
}

export function elementMeaning(name: XmlName): Meaning {
  return (name.memo ??= { role: elementRole(name), term: undefined, maker: -1 }) as Meaning;
}

export function attributeMeaning(name: XmlName): Meaning {
  return (name.memo ??= { role: attributeRole(name), term: undefined, maker: -1 }) as Meaning;
}

/** The role of the name `rdf:local`. */
export function roleInRdf(local: string): NameRole {
  if (MEMBER.test(local)) return 'ordinary';
  // The constant is returned in place of the equal string, because constants compare faster.
  const role = SYNTAX_NAMES.find((name) => name === local);
  if (role !== undefined) return role;
  if (OLD_TERMS.includes(local)) return 'oldTerm';
  return RDF_VOCABULARY.includes(local) ? 'ordinary' : 'unknownRdfName';
}

function elementRole({ namespace, local }: XmlName): NameRole {
  if (!namespace) return 'unnamed';
  if (namespace === RDF) return roleInRdf(local);
  // Only the IRI counts: with a namespace that ends in "22-rdf-syntax-ns#l", the name "i" is rdf:li.
  if (namespace.length <= RDF.length) return 'ordinary';
  const iri = namespace + local;
  return iri.startsWith(RDF) ? roleInRdf(iri.slice(RDF.length)) : 'ordinary';
}

function attributeRole(name: XmlName): NameRole {
  const { namespace, local, qname } = name;
  if (namespace === XML && local === 'lang') return 'xml:lang';
  if (namespace === XML && local === 'base') return 'xml:base';
  if (/^xml/i.test(qname)) return 'ignored';
  if (namespace === ITS && local === 'dir') return 'its:dir';
  if (namespace === ITS && local === 'version') return 'ignored';
  if (namespace === '' && LEGACY_UNQUALIFIED.includes(local)) return roleInRdf(local);
  return elementRole(name);
}

export function isRdfRoot({ namespace, local }: XmlName): boolean {
  return local === 'RDF' && namespace === RDF;
}

/** Whether a name may stand for a class or a property. */
export function isVocabulary(role: NameRole): boolean {
  return role === 'ordinary' || role === 'type' || role === 'unknownRdfName';
}

/** Productions nodeElementIRIs and propertyElementURIs. */
export function isElementRole(role: NameRole, kind: 'node' | 'property'): boolean {
  return isVocabulary(role) || role === (kind === 'node' ? 'Description' : 'li');
}
