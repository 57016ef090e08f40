import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { write } from 'rdfxml-kit/write';
import { needProgram } from '../support/command.mjs';
import { assertFailed, rdfxml, useFolder } from '../support/command-setting.mjs';
import { check } from '../support/property.mjs';
import { document, EX, RDF, turtle } from '../support/rdf.mjs';
import {
  assertSameGraph,
  assertSameToOxigraph,
  ex,
  factory,
  literal,
  quad,
  readBack,
  readByRapper,
} from '../support/writing.mjs';

const PREFIX = `@prefix ex: <${EX}>. @prefix rdf: <${RDF}>.\n`;
const convert = (input, ...flags) => rdfxml(['convert', '-', ...flags], { input });

describe('a written base', () => {
  const baseIRI = 'http://example.org/o/doc';
  const linksTo = (iris) => iris.map((iri) => quad(ex('s'), ex('p'), factory.namedNode(iri)));

  for (const [rest, reference] of [
    ['doc', ''],
    ['doc#a', '#a'],
    ['doc2', 'doc2'],
    ['a/b:c', 'a/b:c'],
    ['b:c', undefined],
    ['doc#b:c', undefined],
    ['a?', undefined],
    ['a;', undefined],
    ['/d', undefined],
    ['', undefined],
    ['#a', undefined],
    ['?q', undefined],
  ]) {
    const iri = `http://example.org/o/${rest}`;
    it(`leaves "${reference ?? iri}" of ${iri}`, () => {
      const text = write(linksTo([iri]), { baseIRI });
      assert.equal(text, `@base <${baseIRI}>.\n\n<${EX}s> <${EX}p> <${reference ?? iri}>.\n`);
      const xml = write(linksTo([iri]), { baseIRI, format: 'rdfxml' });
      assert.ok(
        xml.includes(`xml:base="${baseIRI}"`) && xml.includes(`resource="${reference ?? iri}"`),
        xml,
      );
    });
  }

  it('gives references that three parsers resolve to the same IRIs', function () {
    needProgram(this, 'rapper');
    const path = fc.array(fc.constantFrom('a', 'b', '/', '/', ':', '?', '.a', '%2F'), {
      maxLength: 4,
    });
    const iri = fc
      .tuple(
        fc.constantFrom('http://example.org/', 'file:///', 'urn:x:'),
        path,
        fc.constantFrom('', '#', '#f'),
      )
      .map(([start, parts, end]) => start + parts.join('') + end);
    const property = fc.property(iri, fc.uniqueArray(iri, { minLength: 30 }), (base, iris) => {
      const quads = linksTo(iris);
      for (const format of ['turtle', 'rdfxml']) {
        const text = write(quads, { format, baseIRI: base });
        assertSameGraph(readBack(text, format), quads);
        assertSameToOxigraph(text, format, quads);
        assertSameGraph(readByRapper(text, format), readByRapper(write(quads, { format }), format));
      }
    });
    return check(property, 25);
  });

  it('must be absolute, and in a syntax that has one', async () => {
    assert.throws(() => write([], { baseIRI: 'a/' }), { code: 'unwritable-term' });
    assertFailed(await convert('', '--write-base', 'a/'), 2, /absolute IRI/);
    assertFailed(await convert('', '--write-base', baseIRI, '--to', 'nt'), 2, /not for ntriples/);
  });

  it('is set by --write-base', async () => {
    const { stdout } = await convert(
      `<${baseIRI}#a> <${EX}p> 1.`,
      '--from',
      'ttl',
      '--write-base',
      baseIRI,
    );
    assert.equal(stdout, `@base <${baseIRI}>.\n\n<#a> <${EX}p> 1.\n`);
  });
});

describe('JSON-LD', () => {
  const folder = useFolder();

  it('is chosen by the name of the output, and has the prefixes as its context', async () => {
    folder.write({ 'a.rdf': document(`<ex:T rdf:about="${EX}s" ex:p="&#x9B;"/>`) });
    await folder.run(['convert', 'a.rdf', '-o', 'a.jsonld']);
    const text = readFileSync(folder.path('a.jsonld'), 'utf8');
    assert.deepEqual(JSON.parse(text), {
      '@context': { rdf: RDF, ex: EX },
      '@graph': [{ '@id': 'ex:s', '@type': ['ex:T'], 'ex:p': [{ '@value': '\x9B' }] }],
    });
    assert.doesNotMatch(text, /\x9B/);
  });

  for (const [what, statements] of Object.entries({
    'no statement': '',
    'values of one property that lie apart': 'ex:s ex:p 1; ex:q 2; ex:p 3.',
    'a subject that names a graph':
      'ex:g ex:p 1. ex:g { ex:a ex:p 2. ex:g ex:p 3 } ex:h { ex:g ex:p 4 } _:b { _:b ex:p 5 }',
    'an IRI whose scheme is a prefix':
      '@prefix geo: <http://example.org/geo#>. ex:s geo:at <geo:48,2>.',
    'a namespace with no delimiter at its end':
      '@prefix go: <http://example.org/GO_>. go:1 ex:p go:2.',
    'a local name that starts with two slashes': `ex:s ex:p <${EX}//a>.`,
    'an empty prefix, and prefixes named like what objects inherit':
      '@prefix : <urn:a:>. @prefix constructor: <urn:b:>. :s :p constructor:o.',
    'JSON literals': 'ex:s ex:p "{ \\"b\\": 1.0 }"^^rdf:JSON, "{"^^rdf:JSON.',
    'a literal as a type': 'ex:s a ex:T, "text", [].',
    'numbers, directions and lists': 'ex:s ex:p 01, 1.50, "a"@ar--rtl, (1 2).',
  })) {
    it(`keeps the graph with ${what}`, async () => {
      const { stdout, stderr } = await convert(
        PREFIX + statements,
        '--from',
        'trig',
        '--to',
        'jsonld',
      );
      assert.equal(stderr, '');
      assertSameToOxigraph(stdout, 'jsonld', turtle(statements));
    });
  }

  it('refuses a triple term, at its place', async () => {
    const result = await convert(`${PREFIX}ex:s ex:p <<( ex:a ex:b 1 )>>.`, '--to', 'jsonld');
    assertFailed(result, 1, /:2:\d+: error unwritable-term .* triple term/);
  });
});

describe('DOT', () => {
  const drawn = (text) => JSON.parse(execFileSync('dot', ['-Tjson'], { input: text }));
  const shown = (part) => part._ldraw_?.find(({ op }) => op === 'T')?.text;
  beforeEach(function () {
    needProgram(this, 'dot');
  });

  it('has a node for each resource, a box for each literal, and short labels', async () => {
    const { stdout } = await convert(
      `${PREFIX}ex:s ex:p "v", [ ex:q "v"; a ex:s ].`,
      '--to',
      'dot',
      '--pretty',
    );
    const { objects, edges } = drawn(stdout);
    assert.deepEqual(
      objects.map((each) => [shown(each), each.shape]),
      [
        ['ex:s', undefined],
        ['"v"', 'box'],
        [undefined, 'circle'],
        ['"v"', 'box'],
      ],
    );
    assert.deepEqual(
      edges.map((edge) => `${edge.tail} ${shown(edge)} ${edge.head}`),
      ['0 ex:p 1', '0 ex:p 2', '2 rdf:type 0', '2 ex:q 3'],
    );
  });

  it('shows text as text, and cuts what is long', () => {
    const long = factory.namedNode(`${EX}${'😀'.repeat(9000)}end`);
    const text = write([quad(long, ex('p'), literal('"];x[\\N &amp; <b>\n\x9B'))], {
      format: 'dot',
    });
    const [iri, box] = drawn(text).objects;
    assert.equal(shown(iri), `<${EX}😀…${'😀'.repeat(19)}end>`);
    assert.equal(iri.name, long.value);
    assert.equal(shown(box), String.raw`"\"];x[\\N &amp; <b>\n\u009B"`);
  });

  it('draws an empty graph, and refuses named graphs', () => {
    assert.equal(drawn(write([], { format: 'dot' })).directed, true);
    assert.throws(
      () => write(turtle('ex:g { ex:s ex:p 1 }'), { format: 'dot' }),
      /no named graphs/,
    );
  });
});
