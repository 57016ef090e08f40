import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { write } from 'rdfxml-kit/write';
import { needProgram } from '../support/command.mjs';
import { EX, fixture } from '../support/rdf.mjs';
import {
  assertSameGraph,
  assertSameToOxigraph,
  blank,
  chain,
  disguised,
  ex,
  listCell,
  nextLink,
  quad,
  rdf,
  readBack,
  readByRapper,
} from '../support/writing.mjs';

const GRAPHS = {
  ...Object.fromEntries(
    readdirSync(fixture('graphs')).map((name) => [
      name,
      readBack(readFileSync(fixture(`graphs/${name}`), 'utf8'), 'ntriples'),
    ]),
  ),
  'a deep chain': chain(300, nextLink),
  'a long list': chain(200, listCell),
  'a long list with a bad end': chain(200, listCell, ex('end')),
};
/** rapper knows no RDF 1.2, and ends a string at NUL. */
const BEYOND_RAPPER = /^(?:base-direction|triple-term|control-characters)/;
const prefixes = { ex: EX, '': 'http://example.org/', xsd: 'urn:not-xsd:', ns1: 'urn:taken:' };

describe('writing awkward graphs', () => {
  for (const [name, quads] of Object.entries(GRAPHS)) {
    const isXml = !name.includes('unwritable');
    const outputs = ['turtle', 'ntriples', ...(isXml ? ['rdfxml'] : [])].flatMap((format) => [
      { format },
      { format, prefixes, pretty: true },
    ]);

    it(`gives back ${name}, to our readers and to oxigraph`, () => {
      for (const options of outputs) {
        const text = write(quads, options);
        assertSameGraph(readBack(text, options.format), quads);
        assertSameToOxigraph(text, options.format, quads);
      }
    });

    if (!BEYOND_RAPPER.test(name)) {
      it(`gives back ${name} to rapper`, function () {
        needProgram(this, 'rapper');
        for (const options of outputs) {
          assertSameGraph(readByRapper(write(quads, options), options.format), quads);
        }
      });
    }

    it(`writes ${name} the same in any order and with any labels, if pretty`, () => {
      for (const options of outputs.filter(({ pretty }) => pretty)) {
        const text = write(quads, options);
        for (const seed of [1, 2]) assert.equal(write(disguised(quads, seed), options), text);
      }
    });

    if (!isXml) {
      it(`refuses each bad triple of ${name} as RDF/XML`, () => {
        for (const each of quads.length > 1 ? quads.slice(1) : quads) {
          assert.throws(() => write([each], { format: 'rdfxml' }), { code: 'unwritable-term' });
        }
      });
    }
  }

  const ring = (name, length) =>
    Array.from({ length }, (_, index) =>
      quad(blank(name + index), ex('p'), blank(name + ((index + 1) % length))),
    );

  it('tells a ring of six from two rings of three', () => {
    const rings = [...ring('a', 6), ...ring('b', 3), ...ring('c', 3)];
    // With a second mention, every node shows its label.
    const quads = [...rings, ...rings.map(({ subject }) => quad(ex('s'), ex('q'), subject))];
    const texts = [1, 2, 3, 4, 5, 6].map((seed) => write(disguised(quads, seed), { pretty: true }));
    assert.equal(new Set(texts).size, 1);
  });

  const link = (from, to) => quad(blank(from), ex('p'), blank(to));
  /** `ex:s ex:p` a list of 150 members, all the same but the one at `odd`. */
  const listWithOddMember = (name, odd) => [
    quad(ex('s'), ex('p'), blank(`${name}0`)),
    ...Array.from({ length: 150 }, (_, index) => [
      quad(blank(name + index), rdf('first'), ex(index === odd ? 'odd' : 'same')),
      quad(blank(name + index), rdf('rest'), index < 149 ? blank(name + (index + 1)) : rdf('nil')),
    ]).flat(),
  ];
  /** The same list as the target of an annotation too, as OWL has it. Its head then needs a label. */
  const annotatedList = (name, odd) => [
    ...listWithOddMember(name, odd),
    quad(blank(`${name}axiom`), ex('target'), blank(`${name}0`)),
  ];
  const branch = (root, name) =>
    Array.from({ length: 140 }, (_, index) =>
      link(index === 0 ? root : name + (index - 1), name + index),
    );

  for (const [name, quads] of Object.entries({
    'lists that differ only far from both ends': [70, 71, 72].flatMap((odd) =>
      listWithOddMember(`l${odd}_`, odd),
    ),
    'such lists with shared heads': [70, 71, 72].flatMap((odd) => annotatedList(`l${odd}_`, odd)),
    'equal trees with equal branches, deeper than a syntax nests': ['a', 'b'].flatMap((root) =>
      ['x', 'y'].flatMap((side) => branch(root, root + side)),
    ),
    'a long ring': ring('r', 150),
  })) {
    it(`writes ${name} the same in any order`, () => {
      for (const format of ['turtle', 'ntriples']) {
        const options = { format, pretty: true };
        const texts = [1, 2, 3, 4].map((seed) => write(disguised(quads, seed), options));
        assert.equal(new Set(texts).size, 1);
      }
    });
  }

  it('changes nothing when it writes its own output again, even of a mesh of equal nodes', () => {
    // Each node has two links out and two in, so no amount of hashing tells the nodes apart.
    const other = [5, 9, 0, 11, 7, 2, 12, 1, 3, 6, 4, 8, 10];
    const mesh = [...ring('m', other.length), ...other.map((to, at) => link(`m${at}`, `m${to}`))];
    for (const format of ['turtle', 'ntriples', 'rdfxml']) {
      for (const seed of [1, 2, 3]) {
        const text = write(disguised(mesh, seed), { format, pretty: true });
        assert.equal(write(readBack(text, format), { format, pretty: true }), text);
      }
    }
  });

  for (const [name, quads] of Object.entries({
    chain: () => chain(15_000, nextLink),
    list: () => chain(15_000, listCell),
    ring: () => ring('r', 15_000),
  })) {
    it(`writes a ${name} that is longer than the stack is deep`, () => {
      const graph = quads();
      for (const format of ['turtle', 'rdfxml']) {
        const text = write(graph, { format, pretty: true });
        assert.equal(readBack(text, format).length, graph.length);
        assert.ok(text.length < 1000 * graph.length);
      }
    });
  }
});
