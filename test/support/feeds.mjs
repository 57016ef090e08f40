import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseFeed } from 'rdfxml-kit';
import { EX, fixture, RDF } from './rdf.mjs';

export const RSS = 'http://purl.org/rss/1.0/';
export const RSS_090 = 'http://my.netscape.com/rdf/simple/0.9/';
export const RSS_11 = 'http://purl.org/net/rss1.1#';
export const DC = 'http://purl.org/dc/elements/1.1/';
export const SITE = 'http://example.org/';

const MODULES = Object.entries({
  ex: EX,
  dc: DC,
  dcterms: 'http://purl.org/dc/terms/',
  content: `${RSS}modules/content/`,
  sy: `${RSS}modules/syndication/`,
  slash: `${RSS}modules/slash/`,
  taxo: `${RSS}modules/taxonomy/`,
  admin: 'http://webns.net/mvcb/',
  enc: 'http://purl.oclc.org/net/rss_2.0/enc#',
  trackback: 'http://madskills.com/public/xml/rss/module/trackback/',
  hatena: 'http://www.hatena.ne.jp/info/xmlns#',
  foaf: 'http://xmlns.com/foaf/0.1/',
})
  .map(([prefix, namespace]) => `xmlns:${prefix}="${namespace}"`)
  .join(' ');

/** An RSS 1.0 root that declares the usual modules, with each part on a line of its own. */
export const feed = (...parts) =>
  `<rdf:RDF xmlns:rdf="${RDF}" xmlns="${RSS}" ${MODULES}>\n${parts.join('\n')}\n</rdf:RDF>`;

export const seq = (...ids) =>
  `<items><rdf:Seq>${ids.map((id) => `<rdf:li rdf:resource="${SITE}${id}"/>`).join('')}</rdf:Seq></items>`;

export const channel = (more = seq(1)) =>
  `<channel rdf:about="${SITE}feed"><title>Garden</title><link>${SITE}</link><description>News</description>${more}</channel>`;

export const item = (id, more = '', title = `Post ${id}`) =>
  `<item rdf:about="${SITE}${id}"><title>${title}</title><link>${SITE}${id}</link>${more}</item>`;

export const IMAGE = `<image rdf:about="${SITE}logo"><title>Logo</title><url>${SITE}logo</url><link>${SITE}</link></image>`;
export const TEXT_INPUT = `<textinput rdf:about="${SITE}find"><title>Find</title><description>Search</description><name>q</name><link>${SITE}find</link></textinput>`;
export const REFERENCES = `<image rdf:resource="${SITE}logo"/><textinput rdf:resource="${SITE}find"/>`;

/** A valid feed with one item, to which `more` is added. */
export const withItem = (more) => feed(channel(), item(1, more));

/** That item, which must be read without a warning. */
export function readItem(more) {
  const { items, warnings } = parseFeed(withItem(more));
  assert.deepEqual(warnings, []);
  return items[0];
}

export const titles = ({ items }) => items.map(({ title }) => title);
export const codes = (problems) => problems.map(({ code }) => code);

/** Where `part` first stands in `text`. */
export function placeOf(text, part) {
  assert.ok(text.includes(part), `The text lacks ${part}`);
  const lines = text.slice(0, text.indexOf(part)).split('\n');
  return { line: lines.length, column: lines.at(-1).length + 1 };
}

/** `expected` is a list of [code, the text at its place]. */
export function assertProblems(problems, text, expected) {
  assert.deepEqual(
    problems.map(({ code, line, column }) => ({ code, line, column })),
    expected.map(([code, part]) => ({ code, ...placeOf(text, part) })),
  );
}

/** The files in a folder that have a Feed beside them. */
export const feedFiles = (folder = fixture('feeds')) =>
  readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => existsSync(`${path}.json`));
