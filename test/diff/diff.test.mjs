import assert from 'node:assert/strict';
import { DataFactory as N3 } from 'n3';
import { diff, RdfXmlError } from '../../dist/diff.js';
import { parseTurtle } from '../../dist/turtle.js';
import {
  blank,
  clique,
  cubic,
  disguised,
  factory,
  iri,
  link,
  ring,
  times,
  torus,
} from './graphs.mjs';

const SAME = { removed: [], added: [] };
const trig = (text) => parseTurtle(`@prefix : <http://example.org/>. ${text}`, { format: 'trig' });
const sizes = (before, after) => Object.values(diff(before, after)).map(({ length }) => length);

describe('diff', () => {
  it('gives the quads that it was given, each once and in order, from any iterable', () => {
    const before = trig(':a :p [], 1, 2, 1.');
    const after = trig(':a :p 2, 4, 3.');
    const { removed, added } = diff(new Set([...before, ...before]), after.values());
    assert.deepEqual(
      removed.map((quad) => before.indexOf(quad)),
      [0, 1],
    );
    assert.deepEqual(
      added.map((quad) => after.indexOf(quad)),
      [1, 2],
    );
  });

  it('takes quads of any factory, and language tags in any letter case', () => {
    const upper = { termType: 'Literal', value: 'x', language: 'EN-us' };
    const ours = factory.quad(blank('a'), iri('p'), upper);
    const theirs = N3.quad(N3.blankNode(), N3.namedNode(iri('p').value), N3.literal('x', 'en-us'));
    assert.deepEqual(diff([ours], [theirs]), SAME);
  });

  it('tells apart terms that have the same text', () => {
    const objects = [
      ':x',
      '"http://example.org/x"',
      '"x"',
      '"x"@en',
      '"x"@en--ltr',
      '"x"^^:x',
      '1',
      '01',
      '[]',
    ];
    for (const one of objects) {
      for (const other of objects.filter((each) => each !== one)) {
        assert.deepEqual(sizes(trig(`:a :p ${one}.`), trig(`:a :p ${other}.`)), [1, 1]);
      }
    }
  });

  it('gives no meaning to a label that is on both sides', () => {
    assert.deepEqual(diff([link('a', 'b')], [link('b', 'a')]), SAME);
    assert.deepEqual(sizes([link('a', 'b')], [link('a', 'a')]), [1, 1]);
  });

  it('counts the copies of a nested value', () => {
    assert.deepEqual(sizes(trig(':a :p [:q 1], [:q 1], [:q 1].'), trig(':a :p [:q 1].')), [4, 0]);
  });

  it('gives the whole of an edited nested value, and nothing else', () => {
    const version = (value) => trig(`:a :p [:q ${value}; :r 0], [:q 3; :r 0]; :s (1 2).`);
    assert.deepEqual(sizes(version(1), version(2)), [3, 3]);
  });

  it('follows blank nodes into graphs, their names and triple terms', () => {
    for (const [before, after] of [
      [':g { :a :p 1 }', ':h { :a :p 1 }'],
      [':g { _:a :p 1 } :h { _:a :p 1 }', ':g { _:a :p 1 } :h { _:b :p 1 }'],
      ['_:g { _:g :p 1 }', '_:g { _:a :p 1 }'],
      ['_:a :p <<( :s :p <<( _:a :p 1 )>> )>>.', '_:a :p <<( :s :p <<( _:b :p 1 )>> )>>.'],
    ]) {
      assert.ok(sizes(trig(before), trig(after)).every(Boolean), before);
      assert.deepEqual(diff(trig(before), disguised(trig(before))), SAME);
    }
  });

  it('refuses what is no quad', () => {
    assert.throws(() => diff(['text'], []), { name: 'TypeError', message: /RDF\/JS quads/ });
  });
});

describe('diff, with blank nodes that look alike', () => {
  const ringsIn = (name, lengths) =>
    lengths.flatMap((size, n) => ring(size, `${name}_${n}`, blank(name)));
  const cell = (n) => [factory.quad(blank(n), iri('first'), iri('x')), link(n, n + 1)];

  for (const [name, make] of Object.entries({
    'a long list of one value': () => times(20_000, cell),
    'a long ring': () => ring(20_000),
    'a clique': () => clique(40),
    'thousands of small rings': () => times(3000, (n) => ring(3, n)),
    'many pairs under one node': () => times(3000, (n) => [link('hub', n), link(n, `c${n}`)]),
    'rings of several sizes in one blank graph': () =>
      ringsIn(
        'g',
        times(1000, (n) => 3 + (n % 4)),
      ),
    'a regular graph without symmetry': () => cubic([-5, -2, -4, 2, 5, -2, 2, 5, -2, -5, 4, 2]),
  })) {
    it(`knows ${name} again, and notices a missing quad`, () => {
      const quads = make();
      assert.deepEqual(diff(quads, disguised(quads, 7)), SAME);
      assert.notDeepEqual(sizes(quads, quads.slice(1)), [0, 0]);
    });
  }

  it('tells a ring of six from two rings of three', () => {
    assert.deepEqual(sizes(ring(6), [...ring(3, 'a'), ...ring(3, 'b')]), [6, 6]);
  });

  it('tells them apart in many blank graphs, in linear time', () => {
    const graphs = (lengths) => times(1000, (n) => ringsIn(`g${n}`, lengths));
    assert.deepEqual(sizes(graphs([6]), graphs([3, 3])), [6000, 6000]);
  });

  it('tells apart connected regular graphs of one size', () => {
    assert.deepEqual(sizes(cubic([3, 3, 3, 3, 3, 3]), cubic([3, -2, 2, 3, -2, 2])), [18, 18]);
  });

  it('refuses past its limit on work', () => {
    const steps = (text) => text.split(' ').map((step) => step.split('').map(Number));
    const [rook, shrikhande] = ['10 20 01 02', '10 01 11'].map((text) => torus(steps(text)));
    assert.throws(
      () => diff(rook, shrikhande),
      (error) => error instanceof RdfXmlError && error.code === 'limit-exceeded',
    );
  });
});
