import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFeed } from 'rdfxml-kit';
import { writeFeed } from 'rdfxml-kit/write';
import { NODES, numbered, PROPERTIES } from '../feed/arbitraries.mjs';
import { channel, feed, item, seq } from '../support/feeds.mjs';
import { check } from '../support/property.mjs';
import { AWKWARD_FEEDS, assertValid } from './awkward-feeds.mjs';

const markers = (text) => new Set(text.match(/v\d+v/g));

/** The text is valid, and has each of the numbered values that the feed has. */
function assertValidAndWhole(given) {
  const text = writeFeed(given);
  assertValid(text);
  const written = markers(text);
  const values = markers(JSON.stringify({ ...given, warnings: undefined }));
  assert.deepEqual(
    [...values].filter((value) => !written.has(value)),
    [],
  );
}

describe('writeFeed gives a valid feed with every value', () => {
  it('for any plain object with awkward values', () =>
    check(fc.property(AWKWARD_FEEDS, assertValidAndWhole), 100));

  it('for one with only the usual fields, which it does not validate', () => {
    const usual = ({ about, link, title, description, content, creators, date }) => ({
      about,
      link,
      title,
      description,
      content,
      creators,
      date,
    });
    const feeds = AWKWARD_FEEDS.map((each) => ({
      ...usual(each),
      image: each.image,
      textInput: each.textInput,
      items: each.items.map(usual),
    }));
    return check(fc.property(feeds, assertValidAndWhole), 100);
  });

  it('for any feed that has been read', () =>
    check(
      fc.property(PROPERTIES, PROPERTIES, NODES, (ofChannel, ofItem, node) => {
        const text = numbered(feed(channel(seq(1) + ofChannel), item(1, ofItem), node));
        const read = parseFeed(text);
        // A blank node that is its own rdf:value loses its text. Such a node has a label.
        if (JSON.stringify(read).includes('"_:1"')) assertValid(writeFeed(read));
        else assertValidAndWhole(read);
      }),
      100,
    ));
});
