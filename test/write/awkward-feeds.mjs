// Generates input for `writeFeed` that has what RSS requires, and many values that RSS does not allow.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { validateFeed } from 'rdfxml-kit';
import { numbered } from '../feed/arbitraries.mjs';
import { DC, RSS, RSS_090, SITE } from '../support/feeds.mjs';
import { EX, RDF } from '../support/rdf.mjs';

export function assertValid(text) {
  assert.deepEqual(
    validateFeed(text).filter(({ severity }) => severity === 'error'),
    [],
  );
}

// Each "@" becomes a value of its own.
const TEXT = fc.constantFrom('@', '', ' ', '<b>@</b> & ]]>', '@\n  <item>\r\n\u2028\u0085', '😀 @');
const ABSOLUTE = fc.constantFrom(SITE, `${SITE}@`, ` ${SITE}a b/@\n`, `${SITE}a/../|é\u3000@#c`);
const LINK = fc.oneof(ABSOLUTE, fc.constantFrom('/@', '../a b/@', '//example.com/@', 'mailto:@'));
const DATE = fc.constantFrom(
  '2024',
  '2024-06-01 10:20',
  'Sat, 01 Jun 2024 10:20:30 EST',
  '1 June 2024',
);
const ANY = fc.oneof(TEXT, LINK, DATE, fc.constantFrom(-1, 0, 1.5, 3, 'en_US', '2024-02-30'));

const some = (value) => fc.array(value, { minLength: 1, maxLength: 2 });
const optional = (fields) => fc.record(fields, { requiredKeys: [] });
const TEXTS = some(ANY.map(String));

const PROPERTY = fc.constantFrom(
  ...'pubDate category enclosure title link image items item'.split(' ').map((name) => RSS + name),
  `${RSS_090}language`,
  `${DC}date`,
  `${RSS}modules/slash/comments`,
  `${EX}p`,
  `${RDF}type`,
);
const { properties: PROPERTIES } = fc.letrec((tie) => ({
  properties: fc.dictionary(
    PROPERTY,
    some(fc.oneof({ maxDepth: 2 }, ANY.map(String), fc.constant(`${RSS}image`), tie('properties'))),
    { maxKeys: 3 },
  ),
}));

const MORE = optional({
  about: fc.constantFrom(SITE, `${SITE}#item0`, 'urn:x:@'),
  creators: some(TEXT),
  content: TEXT,
  dc: optional({ language: TEXTS, source: TEXTS }),
  dcterms: optional({ modified: TEXTS }),
  sy: optional({ updatePeriod: ANY, updateFrequency: ANY }),
  slash: optional({ comments: ANY }),
  prism: optional({ url: ANY, coverDate: ANY.map(String) }),
  admin: optional({ generatorAgent: ABSOLUTE.map((url) => url.replace('../', '')) }),
  enc: optional({ enclosure: some(fc.record({ url: fc.constant(`${SITE}a @`), length: ANY })) }),
  media: optional({ content: some(fc.record({ url: LINK, width: ANY, duration: ANY })) }),
  date: DATE,
  properties: PROPERTIES,
});
const entry = (fields) =>
  fc.tuple(fc.record(fields), MORE).map((parts) => Object.assign({}, ...parts));

export const AWKWARD_FEEDS = fc
  .tuple(
    entry({ title: TEXT, link: ABSOLUTE, description: TEXT }),
    fc.array(entry({ title: TEXT, link: LINK }), { maxLength: 3 }),
    optional({
      image: optional({ title: TEXT, link: LINK, url: fc.oneof(LINK, fc.constant('')) }),
      textInput: optional({ title: TEXT, link: LINK, description: TEXT, name: TEXT }),
    }),
  )
  .map(([channel, items, more]) =>
    JSON.parse(numbered(JSON.stringify({ ...channel, items, ...more }))),
  );
