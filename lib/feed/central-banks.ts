// RSS-CB 1.1 and 1.2, the module of central banks. Figures stay text, so that "1.0870" keeps its
// last digit.
import { type FeedProperty, RDF_VALUE } from './descriptions';
import type { FeedGraph } from './graph';
import { type CompoundReader, childrenOf, compound, each, link, text } from './values';

const SPECIFICATION = 'http://www.cbwiki.net/wiki/index.php/Specification_';
export const CB_NAMESPACES = ['1.2/', '1.1', '1.2', '1.1/'].map((end) => SPECIFICATION + end);
const CB = CB_NAMESPACES;

/** Whether a property has text, either as a literal or as the `rdf:value` of a node. */
function hasText({ object }: FeedProperty, graph: FeedGraph): boolean {
  return object.termType === 'Literal' || graph.value(object, RDF_VALUE) !== undefined;
}

/** Version 1.1 gives a figure's precision and scale as attributes of `value` and `baseCurrency`. */
function childrenAndTheirAttributes(property: FeedProperty, graph: FeedGraph): FeedProperty[] {
  return childrenOf(property, graph).flatMap((child) =>
    hasText(child, graph) ? [child, ...graph.propertiesOf(child)] : child,
  );
}

/** Version 1.1 gives the period as the element's text, and version 1.2 as a child. */
function periodAndFrequency(property: FeedProperty, graph: FeedGraph): FeedProperty[] {
  const children = childrenOf(property, graph);
  return hasText(property, graph) ? [...children, property.with(`${CB[0]}period`)] : children;
}

const FIGURE = {
  ...each(['value', 'frequency', 'decimals', 'unit_mult', 'units'], text),
  observation: compound(CB, each(['value', 'unit', 'unit_mult', 'decimals'], text)),
  observationPeriod: compound(CB, each(['frequency', 'period'], text), periodAndFrequency),
} as const;

function figure<const Name extends string>(
  ...names: Name[]
): CompoundReader<typeof FIGURE & Record<Name, typeof text>> {
  return compound(CB, { ...FIGURE, ...each(names, text) }, childrenAndTheirAttributes);
}

const ANNOUNCEMENT = {
  ...each(['simpleTitle', 'occurrenceDate', 'country', 'institutionAbbrev'], text),
  keyword: [text],
  resource: [compound(CB, { title: text, link, description: text })],
  person: [
    compound(CB, {
      ...each(['type', 'givenName', 'surname', 'personalTitle', 'nameAsWritten'], text),
      role: compound(CB, each(['jobTitle', 'affiliation', 'body'], text)),
    }),
  ],
} as const;

const OCCASION = {
  ...ANNOUNCEMENT,
  ...each(['audience', 'venue', 'locationAsWritten'], text),
  ...each(['locationCountry', 'locationState', 'locationCity'], text),
} as const;

export const CB_FIELDS = {
  statistics: compound(CB, {
    ...each(['country', 'institutionAbbrev'], text),
    exchangeRate: figure('baseCurrency', 'targetCurrency', 'rateType'),
    interestRate: figure('rateName', 'rateType'),
    transaction: figure('transactionName', 'transactionType', 'transactionTerm'),
    otherStatistic: figure('topic', 'coverage', 'dataType', 'publicationDate'),
  }),
  news: compound(CB, ANNOUNCEMENT),
  paper: compound(CB, {
    ...ANNOUNCEMENT,
    ...each(['byline', 'publicationDate', 'publication', 'issue'], text),
    JELCode: [text],
  }),
  speech: compound(CB, OCCASION),
  event: compound(CB, { ...OCCASION, eventDateEnd: text }),
} as const;
