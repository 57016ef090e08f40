import assert from 'node:assert/strict';
import { parseFeed } from 'rdfxml-kit';
import { rdfxml } from '../support/command.mjs';
import { channel, feed, item, SITE, seq, titles, withItem } from '../support/feeds.mjs';

const run = (input, ...args) => rdfxml([...args, '-', '--base', SITE], { input });

async function assertSameAsLibrary(input) {
  const { status, stdout } = await run(input, 'feed');
  assert.equal(status, 0);
  assert.ok(stdout === `${JSON.stringify(parseFeed(input, { baseIRI: SITE }), undefined, 2)}\n`);
}

describe('rdfxml feed', () => {
  it('prints what parseFeed gives, for a feed without items', () =>
    assertSameAsLibrary(feed(channel(''))));

  it('and for a feed of over 1 MiB behind a message, which it reads in pieces', () => {
    const ids = Array.from({ length: 300 }, (_, index) => index);
    const extras = [
      '<description xml:lang="ja">庭 🌱 "quoted"</description><dc:date>soon</dc:date>',
      '<description rdf:parseType="Literal"><em>x</em></description><ex:a key="v"/>',
      '<admin:errorReportsTo xml:base="http://other.example/">help</admin:errorReportsTo>',
      '<ex:a rdf:parseType="Resource"><ex:b ex:c="deep"/></ex:a><ex:a rdf:resource="x:r" ex:b="c"/>',
      `<content:encoded>${'long '.repeat(4000)}</content:encoded>`,
    ];
    const items = ids.map((id) => item(id, extras[id % extras.length]));
    const addition = `<rdf:Description rdf:about="${SITE}7" dc:creator="Late"/>`;
    const text = feed(channel(seq(...ids.toReversed())), ...items, addition);
    assert.ok(text.length > 2 ** 20);
    return assertSameAsLibrary(`Warning\n${text}`);
  });

  it('exits with 3 when it has skipped an item', async () => {
    const text = feed(channel(seq(1, 2)), item(1, '<dc:date></dc:type>'), item(2));
    const { status, stdout } = await run(text, 'feed', '--keep-going');
    assert.deepEqual([status, titles(JSON.parse(stdout))], [3, ['Post 2']]);
  });
});

describe('rdfxml convert', () => {
  it("reads a feed behind a server's message, with a misspelt namespace", async () => {
    const text = withItem('');
    const damaged = `<br />\n<b>Warning</b>\n${text.replace('http://purl', 'https://purl')}`;
    const [good, repaired] = await Promise.all([text, damaged].map((each) => run(each, 'convert')));
    assert.deepEqual([repaired.status, repaired.stdout], [0, good.stdout]);
    assert.match(repaired.stderr, /text-before-root[^]*misspelt-namespace/);
  });
});
