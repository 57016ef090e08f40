import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Parser } from 'n3';
import { parse, parseFeed } from 'rdfxml-kit';
import { feedToTurtle } from 'rdfxml-kit/turtle';
import { needProgram, rdfxml } from '../support/command.mjs';
import {
  channel,
  codes,
  feed,
  feedFiles,
  item,
  RSS,
  RSS_090,
  SITE,
  seq,
  withItem,
} from '../support/feeds.mjs';
import { assertGraph, BASE, document, EX } from '../support/rdf.mjs';

const REAL_FEEDS = fileURLToPath(new URL('../../../shared/real/feeds', import.meta.url));

describe('feedToTurtle', () => {
  it('writes the graph of the feed, however long', () => {
    const ids = Array.from({ length: 300 }, (_, index) => index);
    const more = '<description xml:lang="en">"a"\n\\ 🌱</description>';
    const text = feed(channel(seq(...ids)), ...ids.map((id) => item(id, more)));
    assertGraph(new Parser().parse(feedToTurtle(text)), parse(text));
  });

  it("uses the prefix rss, and keeps each subject's properties together", () => {
    const more = `<rdf:Description rdf:about="${SITE}1" dc:subject="b"/>`;
    const text = feed(
      item(1, '<dc:subject>a</dc:subject><dc:creator>c</dc:creator>'),
      channel(),
      more,
    );
    const paragraphs = feedToTurtle(text).split('\n\n');
    assert.ok(paragraphs[0].startsWith(`@prefix rss: <${RSS}>.\n`));
    assert.equal(
      paragraphs[2].trim().replace(/\s+/g, ' '),
      `<${SITE}1> a rss:item; rss:title "Post 1"; rss:link "${SITE}1"; dc:creator "c"; dc:subject "a", "b".`,
    );
  });

  it("gives the prefix rss to the feed's own version, whatever the feed calls rss", () => {
    const text = withItem('<rss:a>b</rss:a>')
      .replace(RSS, RSS_090)
      .replace('>', ` xmlns:rss="${EX}2">`);
    const turtle = feedToTurtle(text);
    assert.ok(turtle.startsWith(`@prefix rss: <${RSS_090}>.\n`));
    assertGraph(new Parser().parse(turtle), parse(text));
  });

  it('puts the channel first, and the items in the order of its list', () => {
    const turtle = feedToTurtle(feed(item(1), item(2), item(3), channel(seq(2, 3, 1))));
    const subjects = ['feed', 2, 3, 1].map((name) => `<${SITE}${name}>`);
    assert.deepEqual(turtle.match(/^<\S+/gm), subjects);
  });

  it('gives a shared node the same label in each run, and another in another feed', () => {
    const shared = '<ex:p rdf:nodeID="a"/><ex:q rdf:nodeID="a"/>';
    const label = (title) => /_:\w+/.exec(feedToTurtle(feed(channel(), item(1, shared, title))))[0];
    assert.equal(label('One'), label('One'));
    assert.notEqual(label('One'), label('Two'));
  });

  it('repairs a damaged feed and reports it, unless told not to', () => {
    const warnings = [];
    const text = feed(channel(), item(1, '', 'R & D'));
    assert.match(feedToTurtle(text, { onWarning: (each) => warnings.push(each) }), /"R & D"/);
    assert.deepEqual(codes(warnings), ['bare-ampersand']);
    assert.throws(() => feedToTurtle(text, { mode: 'standard' }), { code: 'bare-ampersand' });
  });

  it('resolves against the base, and without one leaves an IRI relative', () => {
    const text = feed('<channel rdf:about="news"/>');
    assert.ok(feedToTurtle(text, { baseIRI: SITE }).includes(`<${SITE}news> a rss:channel`));
    assert.ok(feedToTurtle(text).includes('<news> a rss:channel'));
  });

  it('refuses what is no feed', () => {
    assert.throws(() => feedToTurtle(document('<ex:A/>')), { code: 'no-channel' });
    assert.throws(() => feedToTurtle('<rss/>'), { code: 'not-rdfxml', message: /RSS 2\.0/ });
  });
});

describe('the Turtle of a feed, as rapper reads it', () => {
  const paths = [...feedFiles(), ...(existsSync(REAL_FEEDS) ? feedFiles(REAL_FEEDS) : [])];

  async function compare(path) {
    const { status, stdout, stderr } = await rdfxml(['convert', path, '--base', BASE]);
    assert.equal(status, 0, stderr);
    const args = ['--quiet', '-f', 'noNet', '-i', 'turtle', '-o', 'ntriples', '-', BASE];
    const triples = execFileSync('rapper', args, { input: stdout, encoding: 'utf8' });
    assertGraph(
      new Parser().parse(triples),
      parseFeed(readFileSync(path), { baseIRI: BASE }).quads,
    );
  }

  before(function () {
    needProgram(this, 'rapper');
  });

  for (const path of paths) it(`is the graph of ${basename(path)}`, () => compare(path));
});
