import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, parseFeed, RdfXmlError, validateFeed } from 'rdfxml-kit';
import { writeFeed } from 'rdfxml-kit/write';
import { DC, feedFiles, RSS, SITE, withItem } from '../support/feeds.mjs';
import { BASE, EX, RDF } from '../support/rdf.mjs';
import { assertValid } from './awkward-feeds.mjs';

const REAL_FEEDS = fileURLToPath(new URL('../../../shared/real/feeds', import.meta.url));
const CHANNEL = { title: 'Garden', link: SITE, description: 'News' };
const NONSTANDARD = 'urn:rdfxml-kit:nonstandard:';
const POST = { title: 'Beans', link: `${SITE}beans` };
/** The faults of a source for which `writeFeed` moves or respells a value. */
const REPAIRED = [
  'undefined-element',
  'duplicate-about',
  'bad-reference',
  'invalid-value',
  'invalid-date',
];

const json = (value) => JSON.parse(JSON.stringify(value));
const withPost = (fields) => ({ ...CHANNEL, items: [{ ...POST, ...fields }] });
const postReadBack = (fields) =>
  parseFeed(writeFeed(withPost(fields)), { mode: 'strict' }).items[0];

/** The feed's values, without those that RSS 1.0 adds to another version or to a bare link. */
function valuesOf(feed, original) {
  const values = json({ ...feed, version: undefined, warnings: undefined });
  const entries = ({ image, textInput, items }) => [image, textInput, ...items];
  if (original.about === undefined) delete values.about;
  for (const [index, entry] of entries(values).entries()) {
    if (entries(original)[index]?.about === undefined) delete entry?.about;
    if (original.version === '0.90') delete entry?.listed;
  }
  return values;
}

/** The strings of a JSON value, but for those that may be respelt: identifiers, and dates as written. */
function stringsOf(value) {
  if (typeof value === 'string') return value ? [value] : [];
  const respelt = value?.date ? ['about', 'dateText', 'text'] : ['about'];
  return Object.entries(value ?? {}).flatMap(([key, each]) =>
    respelt.includes(key) ? [] : stringsOf(each),
  );
}

/** A valid feed comes back as it was. Any other comes back valid, with its values in some field. */
function assertRoundTrip(input) {
  const feed = parseFeed(input, { baseIRI: BASE });
  const values = valuesOf(feed, feed);
  const needsRepair =
    feed.version === '1.1' ||
    validateFeed(input, { baseIRI: BASE }).some(
      ({ severity, code }) => severity === 'error' && REPAIRED.includes(code),
    );
  assertValid(writeFeed(parseFeed(input)));
  for (const text of [writeFeed(feed), writeFeed(json(feed))]) {
    assertValid(text);
    const read = valuesOf(parseFeed(text, { mode: 'strict' }), feed);
    const kept = new Set(stringsOf(read));
    if (needsRepair)
      assert.deepEqual(
        stringsOf(values).filter((each) => !kept.has(each)),
        [],
      );
    else assert.deepEqual(read, values);
  }
}

describe('writeFeed', () => {
  it('writes the layout that feed readers expect', () => {
    const image = { title: 'Logo', url: `${SITE}logo`, link: SITE };
    const text = writeFeed({ ...withPost({ date: new Date(0), content: '<p>]]>&</p>' }), image });
    assert.equal(
      text,
      `<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="${RDF}"
    xmlns="${RSS}"
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:content="${RSS}modules/content/">
  <channel rdf:about="${SITE}">
    <title>Garden</title>
    <link>${SITE}</link>
    <description>News</description>
    <image rdf:resource="${SITE}logo"/>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="${SITE}beans"/>
      </rdf:Seq>
    </items>
  </channel>
  <image rdf:about="${SITE}logo">
    <title>Logo</title>
    <url>${SITE}logo</url>
    <link>${SITE}</link>
  </image>
  <item rdf:about="${SITE}beans">
    <title>Beans</title>
    <link>${SITE}beans</link>
    <dc:date>1970-01-01T00:00:00Z</dc:date>
    <content:encoded>&lt;p&gt;]]&gt;&amp;&lt;/p&gt;</content:encoded>
  </item>
</rdf:RDF>
`,
    );
    assert.deepEqual(validateFeed(text), []);
  });

  for (const path of [...feedFiles(), ...(existsSync(REAL_FEEDS) ? feedFiles(REAL_FEEDS) : [])]) {
    it(`gives back the values of ${basename(path)}`, () => assertRoundTrip(readFileSync(path)));
  }

  for (const [what, more] of Object.entries({
    'a creator that is a node':
      '<dc:creator>A</dc:creator><dc:creator><foaf:Person foaf:name="B" foaf:nick="b"/></dc:creator><dc:creator>C</dc:creator>',
    'a creator with an IRI': `<dc:creator><foaf:Person rdf:about="${SITE}b" foaf:name="B"/></dc:creator>`,
    'a cycle of blank nodes': '<ex:p><ex:T rdf:nodeID="a"><ex:q rdf:nodeID="a"/></ex:T></ex:p>',
    'a described resource': `<ex:p><ex:T rdf:about="${SITE}r" ex:q="1"/></ex:p>`,
    'text with attributes': '<ex:p k="1">a</ex:p><dc:subject scheme="s">b</dc:subject>',
    'nested text with attributes, in its order':
      '<ex:p><ex:q>a</ex:q><ex:q k="1">b</ex:q><ex:q>c</ex:q><ex:q k="2"/></ex:p>',
    'an empty container': '<ex:p><rdf:Bag/></ex:p><taxo:topics><rdf:Bag/></taxo:topics>',
    'an enclosure of RSS 2.0': `<enclosure url="${SITE}a.mp3" length="3" type="audio/mpeg"/>`,
  })) {
    it(`gives back ${what}`, () => {
      const { items } = parseFeed(withItem(more), { baseIRI: BASE });
      const text = writeFeed({ ...CHANNEL, items });
      assertValid(text);
      const [item] = parseFeed(text, { mode: 'strict' }).items;
      // A node that is mentioned twice is written out at each mention.
      if (what.includes('cycle')) assert.deepEqual(Object.keys(item.resources), ['_:1']);
      else
        assert.deepEqual(
          JSON.parse(JSON.stringify(item).replaceAll(NONSTANDARD, '')),
          json(items[0]),
        );
    });
  }

  it('writes a title or content that came with attributes as plain text, and once', () => {
    const xml = withItem('<content:encoded mode="escaped">Text</content:encoded>');
    const text = writeFeed(parseFeed(xml.replaceAll('<title>', '<title mode="escaped">')));
    assert.equal(text, writeFeed(parseFeed(withItem('<content:encoded>Text</content:encoded>'))));
  });

  it('writes typed values that are made by hand', () => {
    const fields = {
      language: 'de-CH',
      creators: ['A & B', 'C'],
      subjects: ['<s>'],
      slash: { comments: 0, hit_parade: [1, 2] },
      admin: { generatorAgent: `${SITE}tool` },
      taxo: { topics: [`${SITE}a`, `${SITE}b`] },
      prism: { doi: '10.1/a', keyword: ['k'] },
      enc: { enclosure: [{ url: `${SITE}a b.mp3`, type: 'audio/mpeg', length: 3 }] },
      media: { content: [{ url: `${SITE}m`, width: 4, thumbnail: [{ url: `${SITE}t` }] }] },
      atom: { link: [{ href: `${SITE}self`, rel: 'self' }] },
      cb: {
        statistics: { exchangeRate: { value: '1.0870', observationPeriod: { period: '2024' } } },
      },
    };
    const item = postReadBack(fields);
    assert.deepEqual(
      Object.fromEntries(Object.keys(fields).map((name) => [name, item[name]])),
      fields,
    );
    assert.deepEqual(validateFeed(writeFeed(withPost(fields))), []);
  });

  it('writes a field that has been changed, not the module that it came from', () => {
    const item = postReadBack({
      date: new Date(0),
      creators: ['A'],
      content: 'a',
      atom: { link: [{ href: SITE, rel: 'a' }] },
    });
    Object.assign(item, { date: new Date(1000), creators: ['B'], content: 'b' });
    item.atom.link[0].rel = 'b';
    const { dateText, creators, content, atom } = postReadBack(item);
    assert.deepEqual([dateText, creators, content], ['1970-01-01T00:00:01Z', ['B'], 'b']);
    assert.deepEqual(atom, { link: [{ href: SITE, rel: 'b' }] });
  });

  it('writes an IRI in properties as an IRI, where the graph of the feed shows it to be one', () => {
    const feed = parseFeed(withItem(`<ex:p rdf:resource="${SITE}a"/><ex:p>${SITE}b</ex:p>`));
    const values = parse(writeFeed(feed)).filter(({ predicate }) => predicate.value === `${EX}p`);
    assert.deepEqual(
      values.map(({ object }) => object.termType),
      ['NamedNode', 'Literal'],
    );
  });

  it('keeps apart and in order the items that share a link or have none', () => {
    const items = [
      POST,
      { ...POST, title: 'Again' },
      { title: 'Bare' },
      { title: 'Odd', link: `${SITE}a/../b|c` },
    ];
    const feed = parseFeed(writeFeed({ ...CHANNEL, items }), { mode: 'strict' });
    assert.deepEqual(feed.warnings, []);
    assert.deepEqual(
      feed.items.map(({ title, link }) => json({ title, link })),
      items,
    );
  });

  it('encodes white space in a link, and resolves it against the link of the channel', () => {
    assert.equal(postReadBack({ link: ' /my post\n' }).link, `${SITE}my%20post`);
    assert.equal(postReadBack({ prism: { url: `${SITE}a b` } }).prism.url, `${SITE}a%20b`);
  });

  it('writes a date in W3CDTF, and a pubDate as dc:date', () => {
    assert.equal(postReadBack({ date: '1 June 2024' }).dateText, '2024-06-01');
    const pubDate = 'Sat, 01 Jun 2024 10:20:30 +0200';
    const [read] = parseFeed(withItem(`<pubDate>${pubDate}</pubDate>`)).items;
    for (const fields of [read, { properties: read.properties }]) {
      const { dc, properties } = postReadBack(fields);
      assert.deepEqual(
        dc.date.map(({ text }) => text),
        ['2024-06-01T08:20:30Z'],
      );
      assert.deepEqual(properties, { [`${NONSTANDARD}${RSS}pubDate`]: [pubDate] });
    }
  });

  it('renames only the element or the attribute that is not valid', () => {
    const { dateText, enc, properties } = postReadBack({
      dc: { date: ['last spring', '2024'] },
      enc: { enclosure: [{ url: `${SITE}a`, type: 'audio/mpeg', length: -1 }] },
    });
    assert.equal(dateText, '2024');
    assert.deepEqual(properties[`${NONSTANDARD}${DC}date`], ['last spring']);
    assert.deepEqual(enc.enclosure, [{ url: `${SITE}a`, type: 'audio/mpeg' }]);
  });

  it('completes an image from the channel, and renames one without a URL', () => {
    const imageOf = (image) => parseFeed(writeFeed({ ...withPost(), image })).image;
    const url = `${SITE}logo`;
    assert.deepEqual(imageOf({ url }), { about: url, title: 'Garden', url, link: SITE });
    assert.equal(imageOf({ title: 'Logo', url: '' }), undefined);
  });

  const BAD = 'a\bb';
  for (const [field, feed] of [
    ['title', { title: BAD }],
    ['link', { link: SITE + BAD }],
    ['image.url', { image: { url: SITE + BAD } }],
    ['textInput.name', { textInput: { name: BAD } }],
    ['items[1].description', { items: [POST, { ...POST, description: BAD }] }],
    ['items[0].about', withPost({ about: SITE + BAD })],
    ['items[0].link', withPost({ link: `${SITE}\uFFFF` })],
    ['items[0].date', withPost({ date: 'last spring' })],
    ['items[0].language', withPost({ language: 'en US' })],
    ['items[0].creators', withPost({ creators: [BAD] })],
    ['items[0].content', withPost({ content: BAD })],
    ['items[0].dc', withPost({ dc: { author: ['A'] } })],
    ['items[0].dc.rights', withPost({ dc: { rights: [BAD] } })],
    ['items[0].dcterms.issued', withPost({ dcterms: { issued: [new Date(Number.NaN)] } })],
    ['items[0].media.content', withPost({ media: { content: [{ title: BAD }] } })],
    [`items[0].properties["${EX}p"]`, withPost({ properties: { [`${EX}p`]: [BAD] } })],
    ['items[0].resources["x:a"]', withPost({ resources: { 'x:a': { [`${EX}p`]: [BAD] } } })],
  ]) {
    it(`names the field ${JSON.stringify(field)} in an error`, () => {
      assert.throws(
        () => writeFeed({ ...CHANNEL, ...feed }),
        (error) => {
          assert.ok(error instanceof RdfXmlError);
          assert.equal(error.message.split(': ')[0], field);
          const { code, line, column, problem } = error;
          assert.deepEqual(
            [code, line, column, problem.message],
            ['unwritable-term', 1, 1, error.message],
          );
          return true;
        },
      );
    });
  }

  it('names an item that is no object', () => {
    const expected = { name: 'TypeError', message: 'items[1] must be an object.' };
    assert.throws(() => writeFeed({ ...CHANNEL, items: [POST, null] }), expected);
  });

  const loop = {};
  loop[`${EX}p`] = [loop];
  for (const [fields, message] of [
    [{ title: 'a\x00' }, /U\+0000/],
    [{ title: {} }, /"title" must be text/],
    [{ about: 'urn:a b' }, /"urn:a b"/],
    [{ date: new Date(Number.NaN) }, /date "Invalid Date"/],
    [{ language: 'en" a="' }, /no tag/],
    [{ dc: { author: ['A'] } }, /dc has no field "author"/],
    [{ properties: { author: ['A'] } }, /"author" is not an IRI/],
    [{ properties: { [`${EX}1`]: ['A'] } }, /does not end in an XML name/],
    [{ properties: { [`${RDF}li`]: ['A'] } }, /reserves that name/],
    [{ properties: loop }, /nested more than/],
  ]) {
    it(`refuses, saying ${message.source}`, () => {
      assert.throws(() => writeFeed(withPost(fields)), { code: 'unwritable-term', message });
    });
  }
});

describe('writeFeed, given what it cannot make valid', () => {
  it('writes an address as it is', () => {
    const items = [{ title: 'a', link: 'http://', properties: { 'urn:x:p': ['v'] } }];
    const read = parseFeed(
      writeFeed({ title: 't', link: 'www.example.org', description: 'd', items }),
    );
    assert.deepEqual([read.link, read.items[0].link], ['www.example.org', 'http://']);
  });
});

describe('writeFeed, given what it can make valid', () => {
  const channel = { title: 't', link: 'http://example.org/', description: 'd' };

  it('keeps a text input that has no description', () => {
    const textInput = { title: 'Search', link: 'http://example.org/s', name: 'q' };
    assert.equal(parseFeed(writeFeed({ ...channel, textInput })).textInput.description, 'Search');
  });

  it('keeps a day that has a zone', () => {
    assert.match(writeFeed({ ...channel, dc: { date: ['2003-06-10+02:00'] } }), />2003-06-10</);
  });
});
