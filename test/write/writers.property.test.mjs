import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'rdfxml-kit';
import { feedToTurtle } from 'rdfxml-kit/turtle';
import { write } from 'rdfxml-kit/write';
import { awkwardNodes } from '../support/awkward-documents.mjs';
import { useFolder } from '../support/command-setting.mjs';
import { graphs, triplesOf } from '../support/graphs.mjs';
import { check } from '../support/property.mjs';
import { BASE, document } from '../support/rdf.mjs';
import { spellings } from '../support/spellings.mjs';
import {
  assertSameGraph,
  assertSameToOxigraph,
  blank,
  disguised,
  ex,
  factory,
  literal,
  quad,
  rdf,
  readBack,
} from '../support/writing.mjs';

const VERSION = 'rdf:version="1.2"';
const CHANNEL = '<channel xmlns="http://purl.org/rss/1.0/" rdf:about="urn:channel"/>';

const node = fc.nat(7).map((number) => blank(`${number}`));
const subject = fc.oneof({ arbitrary: node, weight: 5 }, fc.constant(ex('s')));
const predicate = fc.constantFrom(ex('p'), rdf('first'), rdf('rest'), rdf('type'), rdf('_1'));
const object = fc.oneof(
  { arbitrary: node, weight: 8 },
  { arbitrary: fc.constantFrom(ex('o'), rdf('nil'), rdf('nil'), literal('v')), weight: 5 },
  fc.tuple(subject, predicate, node).map((terms) => quad(...terms)),
);
const cell = fc
  .tuple(node, object, fc.oneof(node, fc.constant(rdf('nil'))))
  .map(([self, first, rest]) => [
    [self, rdf('first'), first],
    [self, rdf('rest'), rest],
  ]);
/** Few terms, so that blank nodes are shared, form cycles, and make whole and broken lists. */
const tangles = (graph) =>
  fc
    .array(fc.tuple(fc.oneof(cell, fc.tuple(fc.tuple(subject, predicate, object))), graph), {
      maxLength: 9,
    })
    .map((parts) =>
      parts.flatMap(([triples, name]) => triples.map((terms) => quad(...terms, name))),
    );
const DEFAULT = fc.constant(factory.defaultGraph());
const anyGraph = fc.oneof(DEFAULT, fc.constant(ex('g')), node);
const varied = graphs.map((statements) => statements.flatMap(triplesOf));

describe('write, on generated graphs', () => {
  for (const [format, quadsOf] of Object.entries({
    turtle: fc.oneof(tangles(DEFAULT), varied),
    rdfxml: fc.oneof(tangles(DEFAULT), varied),
    trig: tangles(anyGraph),
    nquads: tangles(anyGraph),
  })) {
    it(`gives back the graph from ${format}, to our reader and to oxigraph`, () => {
      const property = fc.property(quadsOf, fc.boolean(), (quads, pretty) => {
        const text = write(quads, { format, pretty });
        assertSameGraph(readBack(text, format), quads);
        assertSameToOxigraph(text, format, quads);
      });
      return check(property, 150);
    });

    it(`gives pretty ${format} that depends on the graph alone`, () => {
      const property = fc.property(quadsOf, fc.integer({ min: 1, max: 1000 }), (quads, seed) => {
        const other = disguised([...quads, ...quads.slice(0, 2)], seed);
        assert.equal(
          write(other, { format, pretty: true }),
          write(quads, { format, pretty: true }),
        );
      });
      return check(property, 300);
    });
  }

  it('copes with any prefixes and names', () => {
    const property = fc.property(awkwardNodes, fc.boolean(), (body, pretty) => {
      const prefixes = {};
      const onPrefix = (name, namespace) => (prefixes[name] = namespace);
      const quads = parse(document(body, VERSION), { onPrefix });
      for (const format of ['turtle', 'rdfxml']) {
        assertSameGraph(readBack(write(quads, { format, prefixes, pretty }), format), quads);
      }
    });
    return check(property, 200);
  });

  it("gives a feed's Turtle that reads back as the graph that parse gives", () => {
    const property = fc.property(awkwardNodes, (body) => {
      const text = document(CHANNEL + body, VERSION);
      assertSameGraph(readBack(feedToTurtle(text)), parse(text));
    });
    return check(property, 200);
  });
});

describe('convert, on generated documents', () => {
  const folder = useFolder();
  const documents = fc.oneof(
    awkwardNodes.map((body) => document(body, VERSION)),
    spellings.map(({ text }) => text),
  );

  for (const [format, runs, ...flags] of [
    ['turtle', 3],
    ['rdfxml', 2],
    ['trig', 1, '--graph', 'urn:a:g', '--keep-going'],
    ['ntriples', 1],
  ]) {
    it(`gives ${format} that reads back as the graph that parse gives`, () => {
      const batch = fc.array(documents, { minLength: 20, maxLength: 60 });
      const property = fc.asyncProperty(batch, async (texts) => {
        const files = Object.fromEntries(texts.entries());
        folder.write(files);
        const args = [
          'convert',
          ...Object.keys(files),
          '--to',
          format,
          '--base',
          BASE,
          '-q',
          ...flags,
        ];
        const { stdout, ...rest } = await folder.run(args);
        assert.deepEqual(rest, { status: 0, stderr: '' });
        const options = { baseIRI: BASE, defaultGraph: flags[1] && factory.namedNode(flags[1]) };
        assertSameGraph(
          readBack(stdout, format),
          texts.flatMap((text) => parse(text, options)),
        );
      });
      return check(property, runs);
    });
  }
});
