// Lints that compare an IRI with the well-known vocabularies.
import { quote } from '../common/problems';
import type { Finding } from './iris';
import { NAMESPACES, type Prefix, TERMS } from './terms';

/** A namespace without what authors most often get wrong: scheme, "www.", case and final "#" or "/". */
const coreOf = (namespace: string): string =>
  namespace.toLowerCase().replace(/^https?:\/\/(?:www\.)?|[#/]{1,2}$/g, '');

const VOCABULARIES = (Object.keys(TERMS) as Prefix[]).map((prefix) => {
  const namespace = NAMESPACES[prefix];
  const terms = new Set(TERMS[prefix].match(/\S+/g));
  return { prefix, namespace, core: coreOf(namespace), terms };
});

type Vocabulary = (typeof VOCABULARIES)[number];

/** The vocabularies in which an unknown term is not reported. For rdf, the grammar does that. */
const OPEN: Prefix[] = ['rdf', 'geo'];
/** Vocabularies that are used together, so that authors mix up their prefixes. */
const FAMILIES: Prefix[][] = [
  ['rdf', 'rdfs', 'owl'],
  ['dcterms', 'dc', 'dcat'],
];
/** SHACL's names are everyday words with narrow meanings, so dcat:target does not mean sh:target. */
const GENERAL = VOCABULARIES.filter(({ prefix }) => prefix !== 'sh');
const ON_KNOWN_HOST = /^https?:\/\/(?:w+\.)?(?:w3c?|purl|xmlns)\.(?:org|com)\//i;
const SHORT_ASCII = /^[!-~]{1,170}$/;
const NAMESPACE_AND_NAME = /^(.*[#/])([A-Za-z][\w-]*)$/;
/** After a namespace that ends in "/": a file, a folder, a dated version, a query or a fragment. */
const DOCUMENT = /[./?#]|^\d|^index$/;
/** The first version of Dublin Core, which is one character away from the present one. */
const DC_10 = 'http://purl.org/dc/elements/1.0/';
/** From this length on, two typos are allowed for. A shorter namespace would match too many others. */
const LONG_CORE = 18;

/**
 * Finds a term that its vocabulary does not define, or a namespace that is nearly a well-known one.
 * `isTerm`: the IRI is used as a property, a class or a datatype, so it is not just a link to a page.
 */
export function vocabularyMistake(iri: string, isTerm: boolean): Finding | undefined {
  if (!ON_KNOWN_HOST.test(iri)) return undefined;
  const own = VOCABULARIES.find(({ namespace }) => iri.startsWith(namespace));
  if (own) return mistakeInName(own, iri.slice(own.namespace.length), isTerm);
  if (!SHORT_ASCII.test(iri) || iri.startsWith(DC_10)) return undefined;
  return misspelt(iri, isTerm) ?? withoutSeparator(iri, isTerm);
}

/** Checks what follows the namespace in an IRI. */
function mistakeInName(own: Vocabulary, name: string, isTerm: boolean): Finding | undefined {
  const { prefix, namespace, terms } = own;
  if (name === '' || terms.has(name)) return undefined;
  if (name.startsWith('#') && (isTerm || isLikelyTerm(own, name.slice(1)))) {
    return nearNamespace(`${namespace}#`, own);
  }
  const isDocument = !isTerm && namespace.endsWith('/') && DOCUMENT.test(name);
  if (isDocument || OPEN.includes(prefix)) return undefined;
  const meant = likelyTerm(own, name);
  const advice = meant === undefined ? '' : ` Did you mean ${meant}?`;
  return { code: 'undefined-term', message: `${prefix} defines no term ${quote(name)}.${advice}` };
}

/** Finds a namespace that is within a typo or two of a vocabulary's. */
function misspelt(iri: string, isTerm: boolean): Finding | undefined {
  const [, namespace = '', name = ''] = NAMESPACE_AND_NAME.exec(iri) ?? [];
  const written = coreOf(namespace);
  const meant = VOCABULARIES.find((vocabulary) => {
    const { core, terms } = vocabulary;
    const isLong = core.length >= LONG_CORE;
    const typos = typosBetween(written, core, isLong ? 2 : 1);
    // A typo away from a short namespace may be another vocabulary, so the name must fit too.
    if (typos > 0 && !isLong) return typos === 1 && terms.has(name);
    return typos <= 2 && (isTerm || isLikelyTerm(vocabulary, name));
  });
  return meant && nearNamespace(namespace, meant);
}

/** Finds a vocabulary's namespace without its final "#" or "/". */
function withoutSeparator(iri: string, isTerm: boolean): Finding | undefined {
  const lowerCase = iri.toLowerCase();
  const meant = VOCABULARIES.find(({ core }) => lowerCase.includes(core));
  if (meant === undefined) return undefined;
  const name = iri.slice(lowerCase.indexOf(meant.core) + meant.core.length);
  const endsInName = /^[A-Za-z]\w*$/.test(name) && (isTerm || meant.terms.has(name));
  return endsInName ? nearNamespace(iri.slice(0, -name.length), meant) : undefined;
}

/** Tells a term from a page beside the vocabulary, such as its specification. */
function isLikelyTerm({ terms }: Vocabulary, name: string): boolean {
  return terms.size > 0 ? terms.has(name) : /^[A-Z]/.test(name);
}

function nearNamespace(written: string, { prefix, namespace }: Vocabulary): Finding {
  const message = `The namespace ${quote(written)} is not that of ${prefix}, so other programs will not know its terms. Did you mean "${namespace}"?`;
  return { code: 'near-namespace', message, cause: written };
}

/**
 * The term that the author probably meant. In order: the same name in the vocabulary's family, a
 * near name in the vocabulary itself, the same name elsewhere, and a near name in the family.
 */
function likelyTerm(own: Vocabulary, name: string): string | undefined {
  const prefixes = FAMILIES.find((each) => each.includes(own.prefix));
  const family = VOCABULARIES.filter(({ prefix }) => prefixes?.includes(prefix));
  return (
    sameName(family, name) ??
    nearestName([own], name) ??
    sameName(GENERAL, name) ??
    nearestName(family, name)
  );
}

function sameName(vocabularies: Vocabulary[], name: string): string | undefined {
  const owner = vocabularies.find(({ terms }) => terms.has(name));
  return owner && `${owner.prefix}:${name}`;
}

/** The term that is fewest typos away. Case is no typo, but tells dcat:Dataset from dcat:dataset. */
function nearestName(vocabularies: Vocabulary[], name: string): string | undefined {
  const lowerCase = name.toLowerCase();
  let nearest: string | undefined;
  let least = Infinity;
  for (const { prefix, terms } of vocabularies) {
    for (const term of terms) {
      if (Math.abs(term.length - name.length) > 2) continue;
      const candidate = term.toLowerCase();
      // Two typos turn a short word, or one that starts differently, into an unrelated one.
      const most = name.length < 6 || candidate[0] !== lowerCase[0] ? 1 : 2;
      const distance = typosBetween(lowerCase, candidate, most) + (term[0] === name[0] ? 0 : 0.5);
      if (distance < least) [nearest, least] = [`${prefix}:${term}`, distance];
    }
  }
  return nearest;
}

/**
 * How many typos turn one text into the other: a character left out, added or changed, or two
 * neighbours swapped. Infinity if that is more than `most`.
 */
function typosBetween(a: string, b: string, most: number): number {
  if (Math.abs(a.length - b.length) > most) return Infinity;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return 0;
  if (most === 0) return Infinity;
  const after = (inA: number, inB: number): number =>
    1 + typosBetween(a.slice(same + inA), b.slice(same + inB), most - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : Infinity);
}
