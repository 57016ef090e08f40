import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFeed } from 'rdfxml-kit';
import { channel, feed, item } from '../support/feeds.mjs';
import { check } from '../support/property.mjs';
import { NODES, numbered, PROPERTIES } from './arbitraries.mjs';

const FEEDS = fc
  .tuple(PROPERTIES, fc.array(NODES, { maxLength: 2 }))
  .map(([own, others]) => numbered(feed(channel(), item(1, own), ...others)));

const isString = (value) => typeof value === 'string';
const isRecordOf = (isMember) => (value) =>
  value?.constructor === Object &&
  Object.values(value).every((members) => Array.isArray(members) && members.every(isMember));

// These three follow the declarations of the types with the same names.
const isPropertyValue = (value) => isString(value) || isRecordOf(isString)(value);
const isNestedValue = (value) => isString(value) || isNestedProperties(value);
const isNestedProperties = isRecordOf(isNestedValue);

/** The arrays of a nested object, at every depth. */
function* arraysIn(value) {
  if (isString(value)) return;
  for (const members of Object.values(value)) {
    yield members;
    for (const member of members) yield* arraysIn(member);
  }
}

/** Checks each generated item. `assertion` also gets the quads of the item's feed. */
const forAnyItem = (assertion) =>
  check(
    fc.property(FEEDS, (text) => {
      const { items, quads } = parseFeed(text);
      assertion(items[0], quads);
    }),
    500,
  );

describe('the other values of any item', () => {
  it('have the type NestedProperties', () =>
    forAnyItem(({ properties, resources = {} }) => {
      for (const each of [properties, ...Object.values(resources)])
        assert.ok(isNestedProperties(each), JSON.stringify(each));
    }));

  it('have the type PropertyValue, if no blank node lies below another node', () =>
    forAnyItem(({ node, properties }, quads) => {
      const isDeep = ({ subject, predicate, object }) =>
        object.termType === 'BlankNode' &&
        !subject.equals(node) &&
        predicate.value !== 'http://purl.org/rss/1.0/items';
      fc.pre(!quads.some(isDeep));
      assert.ok(isRecordOf(isPropertyValue)(properties), JSON.stringify(properties));
    }));

  it('never have text and objects in one inner array', () =>
    forAnyItem(({ properties, resources = {} }) => {
      const isNode = (value) => !isString(value) || (value.startsWith('_:') && value in resources);
      for (const value of [...Object.values(properties).flat(), ...Object.values(resources)]) {
        for (const members of arraysIn(value))
          assert.ok(members.every(isString) || members.every(isNode), JSON.stringify(members));
      }
    }));
});
