import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parseFeed } from 'rdfxml-kit';
import { COMMAND } from '../support/command.mjs';
import { assertProblems, readItem, withItem } from '../support/feeds.mjs';

const element = (text) => `<dc:date>${text}</dc:date>`;

/** [as written, the instant in UTC, the precision]. */
const READABLE = [
  ['1997', '1997-01-01T00:00', 'year'],
  ['1997-07', '1997-07-01T00:00', 'month'],
  ['1997-07-16', '1997-07-16T00:00', 'day'],
  ['1997-07-16T19:20+01:00', '1997-07-16T18:20', 'minute'],
  ['1997-07-16T19:20:30-05:30', '1997-07-17T00:50:30', 'second'],
  ['1997-07-16T19:20:30.45Z', '1997-07-16T19:20:30.450', 'second'],
  ['1997-07-16T19:20:30.123999999Z', '1997-07-16T19:20:30.123', 'second'],
  ['2023-08-31T23:59Z', '2023-08-31T23:59', 'minute'],
  ['2023-04-30', '2023-04-30T00:00', 'day'],
  ['0099-02-28', '0099-02-28T00:00', 'day'],
  ['2024-02-29T24:00:00Z', '2024-03-01T00:00', 'second'],
  ['2024-03-05T10:20:30+0900', '2024-03-05T01:20:30', 'second'],
  ['2024-03-05T10:20:30+09', '2024-03-05T01:20:30', 'second'],
  ['2024-03-05T10:20:30+9:00', '2024-03-05T01:20:30', 'second'],
  ['2024-03-05 10:20:30 -0030', '2024-03-05T10:50:30', 'second'],
  ['2024/3/5 9:05 JST', '2024-03-05T00:05', 'minute'],
  ['2024-03-05T10:2:3+01:00', '2024-03-05T09:02:03', 'second'],
  ['2024-03-05T 9:20:30Z', '2024-03-05T09:20:30', 'second'],
  ['2024-03-05T10:20:30-07:00-0700', '2024-03-05T17:20:30', 'second'],
  ['2024-03-05T10:20:30Z+00:00', '2024-03-05T10:20:30', 'second'],
  ['2024-03-05T10:20:30+00:00Z', '2024-03-05T10:20:30', 'second'],
  ['2024-03-05T10:20:30ZZ', '2024-03-05T10:20:30', 'second'],
  ['Tue, 05 Mar 2024 10:20:30 +0900 JST', '2024-03-05T01:20:30', 'second'],
  ['Tue, 05 Mar 2024 10:20:30 GMT+0100', '2024-03-05T09:20:30', 'second'],
  ['20240305T102030Z', '2024-03-05T10:20:30', 'second'],
  ['Tue, 05 Mar 2024 10:20:30 GMT', '2024-03-05T10:20:30', 'second'],
  ['Tue,  5 Mar 2024 10:20:30 +0100 (CET)', '2024-03-05T09:20:30', 'second'],
  ['5 Mar 99 10:20 PDT', '1999-03-05T17:20', 'minute'],
  ['5 March 24', '2024-03-05T00:00', 'day'],
  ['Sept. 5, 2024 12:20 AM EST', '2024-09-05T05:20', 'minute'],
];
const WITHOUT_ZONE = [
  ['2024-03-10T02:30:00', '2024-03-10T02:30'],
  ['2024-03-05 10:20', '2024-03-05T10:20'],
  ['Tue, 05 Mar 2024 1:20 pm', '2024-03-05T13:20'],
];
const UNREADABLE = [
  '',
  'yesterday',
  '05/03/2024',
  '1709634030',
  '2023-02-29',
  '2023-09-31',
  '2024-13',
  '0000-00-00 00:00:00',
  '2024-03-05T25:00Z',
  '2024-03-05T10:60Z',
  '2024-03-05T10:20+24:00',
  '5 Mar 2024 10:20 IST',
  '5 Mrz 2024',
  '2024-03-05T10:20:30+01:00+09:00',
];

describe('dates in feeds', () => {
  for (const [text, utc, precision] of READABLE) {
    it(`reads ${text}`, () => {
      const { date, dateText, dc } = readItem(element(text));
      assert.deepEqual([date, dateText], [new Date(`${utc}Z`), text]);
      assert.deepEqual(dc.date, [{ text, date, precision }]);
    });
  }

  for (const [code, cases] of Object.entries({
    'missing-time-zone': WITHOUT_ZONE,
    'invalid-date': UNREADABLE.map((text) => [text]),
  })) {
    for (const [text, utc] of cases) {
      it(`warns of ${code} in "${text}", and keeps the text`, () => {
        const xml = withItem(element(text));
        const { items, warnings } = parseFeed(xml);
        assert.deepEqual([items[0].date, items[0].dateText], [utc && new Date(`${utc}Z`), text]);
        assertProblems(warnings, xml, [[code, '<dc:date']]);
      });
    }
  }

  it('takes pubDate, and then prism:coverDate, when no other date can be read', () => {
    const cover =
      '<coverDate xmlns="http://prismstandard.org/namespaces/basic/2.0/">2003</coverDate>';
    const published = '<pubDate>5 Mar 2002 10:20 GMT</pubDate>';
    const year = (xml) => parseFeed(withItem(xml)).items[0].date.getUTCFullYear();
    const cases = [
      cover + published + element('2001'),
      cover + published + element('soon'),
      `${cover}<pubDate>soon</pubDate>`,
    ];
    assert.deepEqual(cases.map(year), [2001, 2002, 2003]);
    assert.deepEqual(Object.values(readItem(published).properties), [['5 Mar 2002 10:20 GMT']]);
  });

  it('takes the first date that can be read: of dc, dcterms or PRISM', () => {
    const dates = [
      element('2001'),
      '<dcterms:issued>2002</dcterms:issued>',
      '<publicationDate xmlns="http://prismstandard.org/namespaces/basic/2.0/">2003</publicationDate>',
      '<dcterms:modified>2004</dcterms:modified>',
    ];
    for (const index of dates.keys()) {
      const xml = withItem(element('') + dates.slice(index).reverse().join(''));
      assert.equal(parseFeed(xml).items[0].date.getUTCFullYear(), 2001 + index);
    }
  });

  it('puts a year of two digits between 1950 and 2049, as in RFC 2822', () => {
    const yearOf = (digits) =>
      readItem(`<dc:date>5 Mar ${digits} 10:20 GMT</dc:date>`).date.getUTCFullYear();
    assert.deepEqual(['50', '99', '00', '49'].map(yearOf), [1950, 1999, 2000, 2049]);
  });

  for (const TZ of ['America/New_York', 'Asia/Kathmandu']) {
    it(`reads the same instants on a machine in ${TZ}`, () => {
      const cases = [...READABLE, ...WITHOUT_ZONE];
      const input = withItem(cases.map(([text]) => element(text)).join(''));
      const options = { input, env: { ...process.env, TZ } };
      const json = execFileSync(process.execPath, [COMMAND, 'feed', '-', '--quiet'], options);
      assert.deepEqual(
        JSON.parse(json).items[0].dc.date.map(({ date }) => date),
        cases.map(([, utc]) => new Date(`${utc}Z`).toISOString()),
      );
    });
  }
});
