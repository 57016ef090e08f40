import assert from 'node:assert/strict';
import { parseFeed } from 'rdfxml-kit';
import {
  channel,
  codes,
  DC,
  feed,
  item,
  readItem,
  SITE,
  seq,
  withItem,
} from '../support/feeds.mjs';
import { EX, RDF } from '../support/rdf.mjs';

const FOAF = 'http://xmlns.com/foaf/0.1/';
const [A, B, C] = ['a', 'b', 'c'].map((name) => EX + name);
const node = (name, content) => `<ex:${name} rdf:parseType="Resource">${content}</ex:${name}>`;
const numbers = (length) => Array.from({ length }, (_, index) => index);
const repaired = (xml) => parseFeed(withItem(xml)).items[0];

describe('nested values', () => {
  it('are objects, which never share an array with text', () => {
    const { properties } = readItem(
      node('a', `${node('b', '<ex:c>deep</ex:c>')}<ex:b>flat</ex:b>`),
    );
    assert.deepEqual(properties, { [A]: [{ [B]: ['flat'], [`${B} nodes`]: [{ [C]: ['deep'] }] }] });
  });

  it('give their label as a string, and an object if they say more', () => {
    const people = '<ex:b foaf:name="One"/><ex:b foaf:name="Two" foaf:nick="2"/>';
    assert.deepEqual(readItem(node('a', `${people}<ex:b>One</ex:b>`)).properties[A][0], {
      [B]: ['One', 'Two', 'One'],
      [`${B} nodes`]: [{ [`${FOAF}name`]: ['Two'], [`${FOAF}nick`]: ['2'] }],
    });
  });

  it('go on in resources where JSON.stringify would overflow the stack', () => {
    const xml = numbers(9000).reduce((inner) => node('a', inner), '<ex:c>bottom</ex:c>');
    assert.match(JSON.stringify(readItem(xml)), /"bottom"/);
  });

  it('refer to a blank node by a label if it is in a cycle', () => {
    const loop =
      '<rdf:Description rdf:nodeID="n" ex:c="x"><ex:b rdf:nodeID="n"/></rdf:Description>';
    const { properties, resources } = readItem(`<ex:a>${loop}</ex:a>`);
    const described = { [C]: ['x'], [B]: ['_:1'] };
    assert.deepEqual([properties, resources], [{ [A]: [described] }, { '_:1': described }]);
  });

  it('give a node that is met again by its key, even beside an object', () => {
    const first = '<ex:a><rdf:Description rdf:nodeID="n" ex:c="1"/></ex:a>';
    const { properties } = readItem(node('a', `${first}<ex:b ex:c="2"/><ex:b rdf:nodeID="n"/>`));
    assert.deepEqual(properties[A][0][B], [{ [C]: ['2'] }, '_:1']);
  });

  it('do not multiply where each node refers twice to the next', () => {
    const link = (n) =>
      `<rdf:Description rdf:nodeID="n${n}"><ex:a rdf:nodeID="n${n + 1}"/><ex:b rdf:nodeID="n${n + 1}"/></rdf:Description>`;
    const text = feed(channel(), item(1, '<ex:a rdf:nodeID="n0"/>'), ...numbers(60).map(link));
    const { items, warnings } = parseFeed(text);
    assert.deepEqual(warnings, []);
    assert.ok(JSON.stringify(items).length < text.length * 2);
  });

  it('include what a list says besides its members', () => {
    const { properties } = readItem(
      '<ex:a><rdf:Bag ex:b="named"><rdf:li>x</rdf:li></rdf:Bag></ex:a>',
    );
    assert.deepEqual([properties[A][0], properties[A][1][B]], ['x', ['named']]);
  });

  it('include the parts of a triple term', () => {
    const triple = `<rdf:Description rdf:about="x:s" ex:b="o"/>`;
    const { properties } = readItem(
      `<ex:a rdf:version="1.2" rdf:parseType="Triple">${triple}</ex:a>`,
    );
    assert.deepEqual(properties[A], [
      { [`${RDF}subject`]: ['x:s'], [`${RDF}predicate`]: [B], [`${RDF}object`]: ['o'] },
    ]);
  });

  it('include a node of which a typed field holds only the name', () => {
    const { creators, properties } = readItem(
      '<dc:creator foaf:name="A"/><dc:creator foaf:name="B" foaf:nick="b"/>',
    );
    assert.deepEqual(creators, ['A', 'B']);
    assert.deepEqual(properties, {
      [`${DC}creator`]: [{ [`${FOAF}name`]: ['B'], [`${FOAF}nick`]: ['b'] }],
    });
  });
});

describe('resources', () => {
  it('hold what the feed says about an IRI, anywhere and once', () => {
    const topic = (more) =>
      `<rdf:Description rdf:about="x:t" ex:b="Topic">${more}</rdf:Description>`;
    const text = feed(
      channel(),
      item(1, `<ex:a>${topic('')}</ex:a>`),
      topic('<ex:c rdf:resource="x:u"/>'),
      '<rdf:Description rdf:about="x:u" ex:b="Wider"/>',
    );
    const [{ properties, resources }] = parseFeed(text).items;
    assert.deepEqual(properties, { [A]: ['x:t'] });
    assert.deepEqual(resources, {
      'x:t': { [B]: ['Topic'], [C]: ['x:u'] },
      'x:u': { [B]: ['Wider'] },
    });
  });

  it('leave out the channel, other items, and what a typed field holds in full', () => {
    const links = `<dcterms:isPartOf rdf:resource="${SITE}feed"/><ex:a rdf:resource="${SITE}2"/>
      <enc:enclosure rdf:resource="x:e" enc:length="1"/>`;
    const { items } = parseFeed(feed(channel(seq(1, 2)), item(1, links), item(2)));
    assert.equal('resources' in items[0], false);
  });

  it('stop with one warning before the JSON grows with the square of the feed', () => {
    const ids = numbers(2000);
    const journal = (id) => `<ex:a><rdf:Description rdf:about="x:j" ex:b="${id}"/></ex:a>`;
    const { items, warnings } = parseFeed(
      feed(channel(seq(...ids)), ...ids.map((id) => item(id, journal(id)))),
    );
    assert.deepEqual(codes(warnings), ['limit-exceeded']);
    assert.equal(items[0].resources['x:j'][B].length, ids.length);
    assert.deepEqual(
      [items.at(-1).resources, items.at(-1).properties],
      [undefined, { [A]: ['x:j'] }],
    );
  });
});

describe('nodes that all items share', () => {
  const ids = numbers(1000);
  const many = (name) => ids.map((id) => `<${name}>${id}</${name}>`).join('');
  const bag = `<rdf:Bag rdf:nodeID="n">${many('rdf:li')}</rdf:Bag>`;

  for (const [what, name, shared] of [
    ['a list in a typed field', 'dc:subject', bag],
    ['a list in properties', 'ex:c', bag],
    ['a blank node', 'ex:c', `<rdf:Description rdf:nodeID="n">${many('ex:b')}</rdf:Description>`],
  ]) {
    it(`stop repeating at a limit, while each item keeps its own nodes: ${what}`, () => {
      const more = `<${name} rdf:nodeID="n"/>${node('a', node('b', '<ex:c>own</ex:c>'))}`;
      const { items, warnings } = parseFeed(
        feed(channel(seq(...ids)), ...ids.map((id) => item(id, more)), shared),
      );
      assert.deepEqual(codes(warnings), ['limit-exceeded']);
      assert.match(JSON.stringify(items[0]), /"998"/);
      assert.doesNotMatch(JSON.stringify(items.at(-1)), /"998"/);
      assert.deepEqual(items.at(-1).properties[A], [{ [B]: [{ [C]: ['own'] }] }]);
    });
  }

  it('stop repeating a long text before the JSON would outgrow a string', () => {
    const text = 'x'.repeat(1e6);
    const shared = `<rdf:Description rdf:about="x:shared"><ex:b>${text}</ex:b></rdf:Description>`;
    const linking = ids.map((id) => item(id, '<ex:a rdf:resource="x:shared"/>'));
    const { items, warnings } = parseFeed(feed(channel(seq(...ids)), ...linking, shared));
    assert.deepEqual(codes(warnings), ['limit-exceeded']);
    assert.ok(items[0].resources['x:shared'][B][0] === text);
    assert.ok(items.at(-1).resources === undefined);
  });
});

describe('what a repair leaves out of the graph', () => {
  it('attributes without a prefix are kept, under the namespace of their element', () => {
    const { properties } = repaired(
      `<ex:a b="1" c="2"/><ex:a>text</ex:a>${node('b', '<ex:a c="3"/>')}`,
    );
    assert.deepEqual(properties, {
      [A]: ['', 'text', { [B]: ['1'], [C]: ['2'] }],
      [B]: [{ [A]: [''], [`${A} nodes`]: [{ [C]: ['3'] }] }],
    });
  });

  it('attributes beside text are kept with that text', () => {
    const { subjects, properties } = repaired(
      '<ex:a b="1">x</ex:a><dc:subject scheme="s">y</dc:subject>',
    );
    assert.deepEqual(subjects, ['y']);
    assert.deepEqual(properties, {
      [A]: ['x', { [`${RDF}value`]: ['x'], [B]: ['1'] }],
      [`${DC}subject`]: [{ [`${RDF}value`]: ['y'], [`${DC}scheme`]: ['s'] }],
    });
  });

  it('attributes of a label are kept', () => {
    const { properties } = repaired(node('a', node('b', '<rdf:value unit="kg">2</rdf:value>')));
    assert.deepEqual(properties[A][0][B], ['2']);
    assert.match(JSON.stringify(properties[A][0][`${B} nodes`]), /unit":\["kg"\]/);
  });

  it('attributes beside rdf:resource describe the resource', () => {
    assert.deepEqual(repaired('<ex:a rdf:resource="x:r" b="1"/>').resources, {
      'x:r': { [B]: ['1'] },
    });
  });

  it('attributes of an empty typed field are kept', () => {
    const { subjects, properties } = repaired('<dc:subject term="beans"/>');
    assert.deepEqual(
      [subjects, properties],
      [[], { [`${DC}subject`]: [{ [`${DC}term`]: ['beans'] }] }],
    );
  });

  it('an enclosure of RSS 2.0 that is given twice is one enclosure', () => {
    const { enc } = repaired('<enclosure url="x:e"/>'.repeat(2));
    assert.deepEqual(enc, { enclosure: [{ url: 'x:e' }] });
  });

  it('stray text and elements with an undeclared prefix are kept', () => {
    const { properties } = repaired('one &amp; <![CDATA[two]]><own:a>b</own:a>three<own:e k="v"/>');
    assert.deepEqual(properties, {
      [`${RDF}value`]: ['one & two', 'three'],
      'own:a': ['b'],
      'own:e': ['', { 'own:k': ['v'] }],
    });
  });
});

describe('a list of relative URLs that all the items share', () => {
  it('does not use up the limit on expansion', () => {
    const ids = numbers(50);
    const members = ids.map((id) => `<rdf:li>../topic${id}</rdf:li>`).join('');
    const items = ids.map((id) => item(id, '<taxo:topics rdf:nodeID="topics"/>'));
    const bag = `<rdf:Bag rdf:nodeID="topics">${members}</rdf:Bag>`;
    const parsed = parseFeed(feed(channel(seq(...ids)), ...items, bag), {
      baseIRI: `${SITE}news/index.rdf`,
      limits: { expansionAllowance: 0, expansionRatio: 1 },
    });
    const topics = ids.map((id) => `${SITE}topic${id}`);
    assert.deepEqual(parsed.items.at(-1).taxo, { topics });
  });
});
