import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Parser, Store } from 'n3';
import {
  detect,
  feedFromQuads,
  parseFeed,
  RdfXmlError,
  sniffFeedOrHtml,
  validateFeed,
} from 'rdfxml-kit';
import { feedToTurtle } from 'rdfxml-kit/turtle';
import {
  channel,
  codes,
  feed,
  feedFiles,
  IMAGE,
  item,
  readItem,
  SITE,
  seq,
  withItem,
} from '../support/feeds.mjs';
import { check } from '../support/property.mjs';
import { BASE, MODES } from '../support/rdf.mjs';

const two = (number) => String(number).padStart(2, '0');
const zone = (minutes, colon) =>
  (minutes < 0 ? '-' : '+') +
  two(Math.trunc(Math.abs(minutes) / 60)) +
  colon +
  two(Math.abs(minutes) % 60);

/** Each writes a wall-clock time and its offset, to a precision in milliseconds. */
const DATE_SPELLINGS = [
  [1, (wall, offset) => wall.toISOString().slice(0, -1) + zone(offset, ':')],
  [1000, (wall, offset) => wall.toISOString().slice(0, 19) + zone(offset, '')],
  [60_000, (wall, offset) => wall.toISOString().slice(0, 16) + zone(offset, ':')],
  [
    1000,
    (wall, offset) => `${wall.toISOString().slice(0, 19).replace('T', ' ')} ${zone(offset, '')}`,
  ],
  [1000, (wall, offset) => wall.toISOString().slice(0, 19).replace(/[-:]/g, '') + zone(offset, '')],
  [1000, (wall, offset) => wall.toUTCString().replace('GMT', zone(offset, ''))],
];

describe('any date', () => {
  it('is read back from each spelling', () => {
    const instants = fc.date({
      min: new Date('0001-01-03'),
      max: new Date('9999-12-29'),
      noInvalidDate: true,
    });
    const offsets = fc.integer({ min: -1439, max: 1439 });
    return check(
      fc.property(
        instants,
        offsets,
        fc.constantFrom(...DATE_SPELLINGS),
        (instant, offset, [unit, write]) => {
          const time = Math.floor(instant / unit) * unit;
          const text = write(new Date(time + offset * 60_000), offset);
          assert.equal(readItem(`<dc:date>${text}</dc:date>`).date.getTime(), time, text);
        },
      ),
    );
  });

  it('gives a valid Date or a warning', () => {
    const nearly = fc.stringMatching(
      /^(\d{4}[-/]\d\d?[-/]\d\d?|\d\d? (Feb|Mar|x) \d{2,4})([T ]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?)?(Z| [A-Z]{3}|[+-]\d{1,4})?$/,
    );
    return check(
      fc.property(fc.oneof(nearly, fc.string()), (text) => {
        const xml = withItem(`<dc:date>${text.replace(/[<&>]/g, '')}</dc:date>`);
        const { items, warnings } = parseFeed(xml);
        const { date } = items[0];
        assert.equal(codes(warnings).includes('invalid-date'), date === undefined);
        assert.ok(date === undefined || Number.isFinite(date.getTime()));
      }),
    );
  });
});

describe('any list and any items', () => {
  it('give each item once, the listed ones in order and the others in place', () => {
    const ids = fc.array(fc.nat(8), { maxLength: 12 });
    return check(
      fc.property(ids, ids, (entries, present) => {
        const text = feed(channel(seq(...entries)), ...present.map((id, i) => item(id, '', i)));
        const { items, warnings } = parseFeed(text);
        const left = [...present];
        const listed = entries.flatMap((id) => {
          const place = left.indexOf(id);
          if (place < 0) return [];
          left[place] = undefined;
          return [place];
        });
        const mismatches = entries.length + present.length - 2 * listed.length;
        const expected = left.map((id, place) => (id === undefined ? listed.shift() : place));
        assert.deepEqual(
          items.map(({ title }) => Number(title)),
          expected,
        );
        assert.equal(codes(warnings).filter((code) => code.endsWith('-item')).length, mismatches);
      }),
    );
  });
});

const SAMPLES = feedFiles().map((path) => readFileSync(path, 'latin1').match(/<[^>]*>|[^<]+/g));
const PIECES = [
  '&',
  '<',
  '\0',
  '\xFF',
  'text',
  '<item/>',
  '<channel/>',
  '<rdf:li/>',
  '<a:b/>',
  '<b xmlns=""/>',
  IMAGE,
  item(1),
  seq(1, 1),
  channel(),
  '<items rdf:parseType="Collection"><item/></items>',
  '<dc:subject rdf:nodeID="a"/>',
  '<rdf:Seq rdf:nodeID="a"><rdf:li rdf:nodeID="a"/></rdf:Seq>',
  '<dc:date rdf:version="1.2" rdf:parseType="Triple"><item dc:title="t"/></dc:date>',
  '<content:items><rdf:Bag><rdf:li><content:item/></rdf:li></rdf:Bag></content:items>',
  '<enc:enclosure enc:length="x"/>',
];
const ATTRIBUTES = [
  ...['Resource', 'Collection', 'Literal', 'Triple'].map((type) => `rdf:parseType="${type}"`),
  'rdf:ID="a"',
  'rdf:nodeID="a"',
  'rdf:about=""',
  `rdf:resource="${SITE}1"`,
  'type="a b"',
  'xmlns=""',
  'xmlns="x"',
  'xml:base="::"',
  'xml:lang="_"',
  'rdf:datatype="d"',
  'dc:title="t"',
];
const pick = (list, number) => list[number % list.length];

/** Most keep the tags balanced, so that the damage gets past the XML reader to the rules for feeds. */
const MUTATIONS = [
  (tokens, at, n) => tokens.toSpliced(at, 0, pick(PIECES, n)),
  (tokens, at, n) => tokens.with(at, tokens[at].replace(/^<[\w:]+/, `$& ${pick(ATTRIBUTES, n)}`)),
  (tokens, at) => tokens.with(at, tokens[at].replace(/ [\w:]+="[^"]*"/, '')),
  (tokens, at, n) => {
    const [from, to] = [tokens[at], pick(tokens, n)].map(
      (token) => /^<\/?([\w:]+)/.exec(token)?.[1],
    );
    if (!from || !to) return tokens;
    return tokens.map((token) => token.replace(new RegExp(`^(</?)${from}\\b`), `$1${to}`));
  },
  (tokens, at, n) => tokens.with(at, tokens[at].slice(n % 4)),
];

const damagedFeeds = fc
  .tuple(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.constantFrom(...MUTATIONS), fc.noBias(fc.nat()), fc.noBias(fc.nat())), {
      minLength: 1,
      maxLength: 5,
    }),
  )
  .map(([sample, steps]) =>
    steps
      .reduce((tokens, [mutate, at, n]) => mutate(tokens, at % tokens.length, n), sample)
      .join(''),
  );

function resultOf(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return undefined;
  }
}

describe('any damaged feed', () => {
  it('gives a result or an RdfXmlError, and every function agrees on which', () => {
    const settings = fc.record({
      mode: fc.constantFrom('lenient', 'lenient', ...MODES),
      baseIRI: fc.constantFrom(BASE, undefined),
    });
    return check(
      fc.property(damagedFeeds, settings, (text, options) => {
        const bytes = Buffer.from(text, 'latin1');
        assert.ok(detect(bytes).format && sniffFeedOrHtml(bytes));
        const problems = validateFeed(bytes, options);
        const read = resultOf(() => parseFeed(bytes, options));
        const turtle = resultOf(() => feedToTurtle(bytes, options));
        assert.equal(turtle === undefined, read === undefined);
        if (!read) return assert.ok(problems.some(({ severity }) => severity === 'error'));
        assert.equal(JSON.parse(JSON.stringify(read)).items.length, read.items.length);
        const distinct = (quads) => new Store(quads).size;
        assert.equal(distinct(new Parser({ baseIRI: BASE }).parse(turtle)), distinct(read.quads));
        assert.ok(feedFromQuads(read.quads).version);
      }),
      400,
    );
  });
});
