// Pretty output: a whole graph, sorted and nested. Text is compared by code unit, in no locale.
import type * as RDF from '@rdfjs/types';
import { RDF_MEMBER, RDF_TYPE, RSS_10, WELL_KNOWN } from '../common/namespaces';
import { intern } from '../common/strings';
import { relabel } from './labels';
import { spell } from './terms';
import { DescriptionTrees, type NestingRules, type SubjectDescription, termKey } from './trees';

export interface PrettyOptions {
  /** The start of every blank node label. */
  labelPrefix: string;
  /** The subjects that come before all others, in this order. */
  leading: RDF.Term[];
}

/** Sorts and nests a whole graph. Neither the order of its quads nor their labels show in the result. */
export function prettyTrees(
  descriptions: SubjectDescription[],
  nesting: NestingRules,
  { labelPrefix, leading }: PrettyOptions,
): DescriptionTrees {
  for (const description of descriptions) sortDistinct(description);
  const ranks = leadingRanks(descriptions, leading);
  let trees = new DescriptionTrees(descriptions, nesting);
  if (trees.hasLabels) {
    relabel(descriptions, labelPrefix);
    trees = new DescriptionTrees(descriptions, nesting);
  }
  sortTrees(trees, (root) => ranks.get(root) ?? leading.length + (isHeader(root) ? 0 : 1));
  return trees;
}

const HEADER_TYPES = [
  `${WELL_KNOWN.owl}Ontology`,
  `${WELL_KNOWN.skos}ConceptScheme`,
  // The header of a power grid model.
  'http://iec.ch/TC57/61970-552/ModelDescription/1#FullModel',
];

/** Whether it describes the document as a whole, which readers look for at the top. */
function isHeader({ quads }: SubjectDescription): boolean {
  return quads.some(
    ({ predicate, object }) => predicate.value === RDF_TYPE && HEADER_TYPES.includes(object.value),
  );
}

/** The first index in `leading` of each description's subject, for those that are listed there. */
function leadingRanks(
  descriptions: SubjectDescription[],
  leading: RDF.Term[],
): Map<SubjectDescription, number> {
  const byKey = new Map(leading.map((term, rank) => [termKey(term), rank] as const).reverse());
  const ranks = new Map<SubjectDescription, number>();
  for (const description of leading.length > 0 ? descriptions : []) {
    const rank = byKey.get(termKey(description.subject));
    if (rank !== undefined) ranks.set(description, rank);
  }
  return ranks;
}

/** The predicates that come before all others, so that the entries of a feed start with their titles. */
const FIRST_PREDICATES = [
  RDF_TYPE,
  ...['title', 'link', 'description'].map((name) => RSS_10 + name),
];
/** Negative, because every other predicate has the rank 0. */
const PREDICATE_RANKS = new Map(
  FIRST_PREDICATES.map((iri, index) => [iri, index - FIRST_PREDICATES.length]),
);
const TERM_TYPE_RANKS: Record<RDF.Term['termType'], number> = {
  DefaultGraph: 0,
  NamedNode: 1,
  Literal: 2,
  Quad: 3,
  BlankNode: 4,
  Variable: 5,
};

const compareText = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);

/** By IRI, but with rdf:_2 before rdf:_10. */
function byPredicate(left: RDF.Quad, right: RDF.Quad): number {
  const a = left.predicate.value;
  const b = right.predicate.value;
  if (a === b) return 0;
  const areMembers = a.startsWith(RDF_MEMBER) && b.startsWith(RDF_MEMBER);
  const byRank = (PREDICATE_RANKS.get(a) ?? 0) - (PREDICATE_RANKS.get(b) ?? 0);
  return byRank || (areMembers && a.length - b.length) || compareText(a, b);
}

function compareTerms(a: RDF.Term, b: RDF.Term): number {
  if (a === b) return 0;
  if (a.termType !== b.termType) return TERM_TYPE_RANKS[a.termType] - TERM_TYPE_RANKS[b.termType];
  if (a.value !== b.value) return a.value < b.value ? -1 : 1;
  return a.termType === 'Literal' || a.termType === 'Quad' ? compareText(spell(a), spell(b)) : 0;
}

const holdsBlank = ({ object }: RDF.Quad): boolean =>
  object.termType === 'BlankNode' || object.termType === 'Quad';

/** Sorts the quads of a description, with blank nodes by their labels, and drops the repeats. */
function sortDistinct({ quads }: SubjectDescription): void {
  const compare = (a: RDF.Quad, b: RDF.Quad): number =>
    byPredicate(a, b) || compareTerms(a.object, b.object);
  let length = 0;
  for (const quad of quads.sort(compare)) {
    if (length === 0 || compare(quads[length - 1]!, quad) !== 0) quads[length++] = quad;
  }
  quads.length = length;
}

/** Sorts nested nodes by what is said about them, and then the roots, with a lower `rank` first. */
function sortTrees(trees: DescriptionTrees, rank: (root: SubjectDescription) => number): void {
  const parentsFirst = trees.roots.map(({ quads }) => quads);
  for (const quads of parentsFirst) {
    for (const { object } of quads) {
      const content = trees.nestedQuads(object);
      if (content) parentsFirst.push(content);
    }
  }
  for (const quads of parentsFirst.reverse()) {
    if (quads.findIndex(holdsBlank) === quads.findLastIndex(holdsBlank)) continue;
    quads.sort((a, b) => compareNested([a], [b], trees));
  }
  const roots = trees.roots.map((root) => ({
    root,
    // V8 compares slices of the input several times more slowly than strings of their own.
    name: intern(root.subject.value),
    rank: rank(root),
    isAnonymous: trees.isAnonymous(root.subject),
  }));
  roots.sort(
    (a, b) =>
      compareTerms(a.root.graph, b.root.graph) ||
      a.rank - b.rank ||
      Number(a.isAnonymous) - Number(b.isAnonymous) ||
      (a.isAnonymous
        ? compareNested(a.root.quads, b.root.quads, trees)
        : TERM_TYPE_RANKS[a.root.subject.termType] - TERM_TYPE_RANKS[b.root.subject.termType] ||
          compareText(a.name, b.name)),
  );
  for (const [index, { root }] of roots.entries()) trees.roots[index] = root;
}

/** Compares two descriptions quad by quad, going into nested nodes. Those sort after other objects. */
function compareNested(left: RDF.Quad[], right: RDF.Quad[], trees: DescriptionTrees): number {
  const outer: [left: RDF.Quad[], right: RDF.Quad[], index: number][] = [];
  for (let index = 0; ; index++) {
    if (index === left.length || index === right.length) {
      if (left.length !== right.length || outer.length === 0) return left.length - right.length;
      [left, right, index] = outer.pop()!;
      continue;
    }
    const order = byPredicate(left[index]!, right[index]!);
    if (order !== 0) return order;
    const a = left[index]!.object;
    const b = right[index]!.object;
    const inLeft = trees.nestedQuads(a);
    const inRight = trees.nestedQuads(b);
    if (inLeft && inRight) {
      outer.push([left, right, index]);
      [left, right, index] = [inLeft, inRight, -1];
      continue;
    }
    const byObject = inLeft ? 1 : inRight ? -1 : compareTerms(a, b);
    if (byObject !== 0) return byObject;
  }
}
