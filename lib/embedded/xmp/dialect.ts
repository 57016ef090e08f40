// How the grammar repairs XMP, where what was meant follows from XMP's own rules.
import { RDF, XML } from '../../common/namespaces';
import type { Dialect } from '../../grammar/dialect';
import type { Tag, XmlDialect } from '../../xml/events';
import { STANDARD_PREFIXES, usualNamespace } from './namespaces';

const { dc, xmpRights, xmpMM, exif, tiff } = STANDARD_PREFIXES;

/** The standard properties that hold one text in several languages. */
export const LANGUAGE_ALTERNATIVES = new Set([
  `${dc}title`,
  `${dc}description`,
  `${dc}rights`,
  `${xmpRights}UsageTerms`,
  `${exif}UserComment`,
  `${tiff}Copyright`,
  `${tiff}ImageDescription`,
]);
/** The standard properties whose array is an `rdf:Seq`. */
const ORDERED = new Set([
  `${dc}creator`,
  `${dc}date`,
  `${xmpMM}History`,
  `${xmpMM}Versions`,
  `${exif}ISOSpeedRatings`,
  `${tiff}BitsPerSample`,
]);

export function hasAttribute({ attributes }: Tag, namespace: string, local: string): boolean {
  return attributes.some(({ name }) => name.local === local && name.namespace === namespace);
}

/** For the XML around blocks, which is read before it is known whether a block is XMP. */
export const HOST_DIALECT: XmlDialect = {
  meantNamespace: (prefix, written) => (written ? undefined : usualNamespace(prefix)),
  ignoresRedundant: true,
};

/** For the blocks that are XMP. */
export const XMP_DIALECT: Dialect = {
  ...HOST_DIALECT,
  describesFile: true,
  // XMP's property names start with a capital, so a capital is no sign of a node element here.
  childOf: (_, child) =>
    child.name.namespace && child.name.namespace !== RDF && !hasAttribute(child, RDF, 'about')
      ? 'property'
      : undefined,
  containerOf: (predicate, item) => {
    if (ORDERED.has(predicate)) return 'Seq';
    return LANGUAGE_ALTERNATIVES.has(predicate) || hasAttribute(item, XML, 'lang') ? 'Alt' : 'Bag';
  },
};

/** In lenient mode, one name with an unknown prefix is no reason to lose the whole packet. */
export const LENIENT_XMP_DIALECT: Dialect = { ...XMP_DIALECT, skipsUnnamed: true };
