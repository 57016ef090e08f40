// Values that are both in typed fields and in `properties`: cb, media, atom and RSS 2.0's enclosure.
import assert from 'node:assert/strict';
import { parseFeed, validateFeed } from 'rdfxml-kit';
import { codes, RSS, SITE, withItem } from '../support/feeds.mjs';
import { RDF } from '../support/rdf.mjs';

const CB_11 = 'http://www.cbwiki.net/wiki/index.php/Specification_1.1';
const CB_12 = 'http://www.cbwiki.net/wiki/index.php/Specification_1.2/';
const MEDIA = 'http://search.yahoo.com/mrss/';
const ATOM = 'http://www.w3.org/2005/Atom';

const feedWith = (xml, cb = CB_11) =>
  withItem(xml).replace('>', ` xmlns:cb="${cb}" xmlns:media="${MEDIA}" xmlns:atom="${ATOM}">`);
const itemWith = (xml, cb) => parseFeed(feedWith(xml, cb), { baseIRI: SITE }).items[0];
const tag = (name, content, attributes = '') => `<cb:${name}${attributes}>${content}</cb:${name}>`;
const node = (name, ...children) => tag(name, children.join(''), ' rdf:parseType="Resource"');

describe('the cb module', () => {
  const observationPeriod = { frequency: 'daily', period: '2024-03-05' };

  it('reads version 1.1, with the attributes that scale a figure', () => {
    const rate =
      tag('value', '1.0870', ' frequency="daily" decimals="4"') +
      tag('baseCurrency', 'XTS', ' unit_mult="2"') +
      tag('observationPeriod', '2024-03-05', ' frequency="daily"');
    const { cb } = itemWith(tag('statistics', tag('country', 'XA') + tag('exchangeRate', rate)));
    assert.deepEqual(cb.statistics, {
      country: 'XA',
      exchangeRate: {
        value: '1.0870',
        frequency: 'daily',
        decimals: '4',
        baseCurrency: 'XTS',
        unit_mult: '2',
        observationPeriod,
      },
    });
  });

  it('reads version 1.2, and keeps its values in properties too', () => {
    const rate = node(
      'interestRate',
      node('observation', tag('value', '4.50')),
      node('observationPeriod', tag('frequency', 'daily'), tag('period', '2024-03-05')),
    );
    const { cb, properties } = itemWith(node('statistics', rate), CB_12);
    assert.deepEqual(cb.statistics.interestRate, {
      observation: { value: '4.50' },
      observationPeriod,
    });
    const down = (values, name) => values[CB_12 + name][0];
    const path = ['statistics', 'interestRate', 'observation', 'value'];
    assert.equal(path.reduce(down, properties), '4.50');
  });

  it('reads a lone child, which RDF/XML takes for a node', () => {
    const { cb } = itemWith(tag('statistics', tag('exchangeRate', tag('value', '2'))));
    assert.deepEqual(cb, { statistics: { exchangeRate: { value: '2' } } });
  });

  it('gives arrays for what may repeat', () => {
    const person = (name) =>
      tag('person', tag('surname', name) + tag('givenName', 'G'), ' type="author"');
    const { cb } = itemWith(tag('paper', person('A') + person('B') + tag('JELCode', 'E52')));
    assert.deepEqual(cb.paper, {
      person: ['A', 'B'].map((surname) => ({ surname, givenName: 'G', type: 'author' })),
      JELCode: ['E52'],
    });
  });
});

describe('the media module', () => {
  const picture = { url: `${SITE}a.png`, type: 'image/png', width: 80 };

  for (const [form, xml] of Object.entries({
    attributes: '<media:content url="a.png" type="image/png" width="80" height=""/>',
    'attributes with a prefix':
      '<media:content media:url="a.png" media:type="image/png" media:width="80"/>',
    'a group of one':
      '<media:group><media:content url="a.png" type="image/png" width="80"/></media:group>',
    'a group of several':
      '<media:group><media:title>T</media:title><media:content url="a.png" type="image/png" width="80"/></media:group>',
  })) {
    it(`reads ${form}`, () => assert.deepEqual(itemWith(xml).media, { content: [picture] }));
  }

  it('reads the children of media:content', () => {
    const children = '<media:title type="plain">T</media:title><media:thumbnail url="t.png"/>';
    assert.deepEqual(
      itemWith(`<media:content url="v" duration="1.5">${children}</media:content>`).media.content,
      [{ url: `${SITE}v`, duration: 1.5, title: 'T', thumbnail: [{ url: `${SITE}t.png` }] }],
    );
  });

  it('warns of a size that is no number, and keeps it in properties', () => {
    const { items, warnings } = parseFeed(feedWith('<media:thumbnail url="x:t" width="50%"/>'));
    assert.deepEqual(items[0].media.thumbnail, [{ url: 'x:t' }]);
    assert.deepEqual(items[0].properties[`${MEDIA}thumbnail`][1][`${MEDIA}width`], ['50%']);
    assert.ok(codes(warnings).includes('invalid-value'));
  });

  it('is known by its prefix if the feed does not declare it', () => {
    const [{ media }] = parseFeed(withItem('<media:thumbnail url="x:t"/>')).items;
    assert.deepEqual(media, { thumbnail: [{ url: 'x:t' }] });
  });
});

describe('the atom module', () => {
  const xml =
    '<atom:link href="feed" rel="self" type="application/rdf+xml"/><atom:link href="x:hub"/>';

  it('reads each link', () => {
    assert.deepEqual(itemWith(xml).atom.link, [
      { href: `${SITE}feed`, rel: 'self', type: 'application/rdf+xml' },
      { href: 'x:hub' },
    ]);
  });

  it('leaves the values of the graph first in properties', () => {
    const [typed, empty] = itemWith(xml).properties[`${ATOM}link`];
    assert.deepEqual([typed[`${RDF}type`], empty], [[`${SITE}application/rdf+xml`], '']);
  });

  it('allows a relative address', () => {
    assert.ok(!codes(validateFeed(feedWith(xml), { baseIRI: SITE })).includes('invalid-value'));
  });
});

describe('an enclosure of RSS 2.0', () => {
  it('goes to enc.enclosure, and stays in properties', () => {
    const { enc, properties } = itemWith(
      '<enclosure url="a.glb" type="model/gltf-binary" length="12"/>',
    );
    assert.deepEqual(enc.enclosure, [
      { url: `${SITE}a.glb`, type: 'model/gltf-binary', length: 12 },
    ]);
    assert.deepEqual(properties[`${RSS}enclosure`][0][`${RSS}length`], ['12']);
  });

  it('follows those of enc, and does not repeat them', () => {
    const { enc } = itemWith(
      '<enclosure url="b" length=""/><enclosure url="a"/><enc:enclosure rdf:resource="a"/>',
    );
    assert.deepEqual(enc.enclosure, [{ url: `${SITE}a` }, { url: `${SITE}b` }]);
  });
});
