import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFeed } from 'rdfxml-kit';
import { channel, feed, item } from '../support/feeds.mjs';
import { check } from '../support/property.mjs';
import { NAMES, NODES, numbered, PROPERTIES } from './arbitraries.mjs';

/** The literals and IRIs that the graph reaches from a node, without RDF's own terms for lists. */
function reachedFrom(start, quads) {
  const key = ({ termType, value }) => `${termType} ${value}`;
  const reached = new Map([[key(start), start]]);
  for (const term of reached.values()) {
    for (const { subject, object } of quads)
      if (subject.equals(term)) reached.set(key(object), object);
  }
  return [...reached.values()]
    .filter(({ termType, value }) => termType !== 'BlankNode' && !/#(Bag|nil)$|\/item$/.test(value))
    .map(({ value }) => value);
}

describe('any item', () => {
  it('has in its JSON each literal and IRI that the graph reaches from it', () =>
    check(
      fc.property(PROPERTIES, fc.array(NODES, { maxLength: 2 }), (own, others) => {
        const { items, quads } = parseFeed(numbered(feed(channel(), item(1, own), ...others)));
        const json = JSON.stringify(items[0]);
        for (const value of reachedFrom(items[0].node, quads)) {
          assert.ok(json.includes(JSON.stringify(value)), `${value} is not in ${json}`);
        }
      }),
      500,
    ));

  it('keeps each text through any repair of its nesting', () => {
    const { content } = fc.letrec((tie) => ({
      content: fc
        .array(fc.oneof({ maxDepth: 3 }, fc.constant(' @ '), tie('element')), { maxLength: 3 })
        .map((all) => all.join('')),
      element: fc
        .tuple(
          fc.oneof(NAMES, fc.constantFrom('p', 'own:a', 'ex:Thing', 'rdf:Bag')),
          tie('content'),
          fc.constantFrom('', ' key="@"'),
        )
        .map(([name, inner, attribute]) =>
          inner === '' ? `<${name} key="@"/>` : `<${name}${attribute}>${inner}</${name}>`,
        ),
    }));
    return check(
      fc.property(content, (xml) => {
        const text = numbered(feed(channel(), item(1, xml)));
        const json = JSON.stringify(parseFeed(text).items);
        for (const value of text.match(/v\d+v/g) ?? [])
          assert.ok(json.includes(value), `${value} is not in ${json}`);
      }),
      500,
    );
  });
});
