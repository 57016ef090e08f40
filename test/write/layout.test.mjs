import assert from 'node:assert/strict';
import { parse } from 'rdfxml-kit';
import { write } from 'rdfxml-kit/write';
import { assertDone, assertFailed, rdfxml, useFolder } from '../support/command-setting.mjs';
import { document, EX, RDF, turtle } from '../support/rdf.mjs';
import { assertSameGraph, readBack } from '../support/writing.mjs';

const prefixes = { ex: EX };
const about = (body) => `<rdf:Description rdf:about="${EX}s">${body}</rdf:Description>`;
const convert = (input, ...flags) => rdfxml(['convert', '-', ...flags], { input });
const pretty = (text, format) => write(turtle(text), { prefixes, pretty: true, format });
const statements = (text) => text.replace(/^(?:@.*\n)+\n/, '');

describe('streamed Turtle', () => {
  const folder = useFolder();
  const members = (names) =>
    [...names].map((name) => `<rdf:Description rdf:about="${EX}${name}"/>`).join('');
  const NESTED = about(`
    <ex:p><ex:T><ex:q><rdf:Description rdf:about="${EX}n" ex:r="1"/></ex:q><ex:r ex:s="2"/></ex:T></ex:p>
    <ex:short rdf:parseType="Collection">${members('ab')}<rdf:Description/></ex:short>
    <ex:long rdf:parseType="Collection">${members('abcde')}</ex:long>
    <ex:none rdf:parseType="Collection"/>`);
  const LAYOUT = `ex:s ex:p [
        a ex:T;
        ex:q ex:n;
        ex:r [ ex:s "2" ]
    ];
    ex:short ( ex:a ex:b [] );
    ex:long (
        ex:a
        ex:b
        ex:c
        ex:d
        ex:e
    );
    ex:none ().

ex:n ex:r "1".
`;

  for (const [name, input, ...flags] of [
    ['a document', document(NESTED)],
    ['a document that is read with --keep-going', document(NESTED), '--keep-going'],
    ['an embedded block', `<a>${document(NESTED)}</a>`, '--embedded'],
    ['the second of two documents', document('') + document(NESTED), '--concatenated'],
  ]) {
    it(`nests the anonymous nodes and collections of ${name}`, async () => {
      assert.equal(statements((await convert(input, ...flags)).stdout), LAYOUT);
    });
  }

  it('nests what Turtle input has nested', async () => {
    const text = `@prefix ex: <${EX}>.\n\n${LAYOUT}`;
    assertDone(await convert(text), text);
  });

  it('labels a node that has an ID, or that a reification or annotation mentions again', async () => {
    const body = about(`<ex:p rdf:nodeID="a"/><ex:p rdf:ID="r" ex:q="1"/>
      <ex:p rdf:annotation="${EX}t" ex:q="2"/>`);
    const input = document(`${body}<ex:T rdf:nodeID="a"/>`, `rdf:version="1.2" xml:base="${EX}"`);
    const { stdout } = await convert(input);
    assert.doesNotMatch(stdout, /\[/);
    assertSameGraph(readBack(stdout), parse(input));
  });

  it('labels the nodes of a record that is too large to hold, and nests in the next', async () => {
    const body = about(
      `<ex:p rdf:parseType="Resource">${'<ex:q ex:r="1"/>'.repeat(10_000)}</ex:p>`,
    );
    const input = document(`${body}<ex:Last><ex:p ex:q="1"/></ex:Last>`);
    const { stdout } = await convert(input);
    assert.ok(
      stdout.slice(stdout.indexOf('[')).startsWith('[] a ex:Last;\n    ex:p [ ex:q "1" ].'),
    );
    assertSameGraph(readBack(stdout), parse(input));
  });

  it('writes a record as soon as it has ended', async () => {
    const { child, result, shows } = folder.start(['convert', '-']);
    child.stdin.write(document(about('<ex:p ex:q="1"/>')).replace('</rdf:RDF>', ''));
    await shows('ex:s ex:p [ ex:q "1" ]');
    child.stdin.end('</rdf:RDF>');
    assert.equal((await result).status, 0);
  });

  for (const flags of [
    ['--to', 'turtle'],
    ['--to', 'rdfxml'],
    ['--to', 'turtle', '--pretty'],
  ]) {
    it(`keeps the triples of a record that breaks off, with ${flags.join(' ')}`, async () => {
      const input = document(about(`<ex:p rdf:parseType="Collection"><ex:T ex:q="1"/></wrong>`));
      const { stdout, status } = await convert(input, ...flags);
      assertSameGraph(
        readBack(stdout, flags[1]),
        turtle('ex:s ex:p [ rdf:first [ a ex:T; ex:q "1" ] ].'),
      );
      assert.equal(status, 1);
    });
  }

  it('declares a well-known prefix before its first use, unless the name is taken', () => {
    const [skos, dc] = ['http://www.w3.org/2004/02/skos/core#', 'http://purl.org/dc/elements/1.1/'];
    const quads = turtle(`ex:s ex:p 1. ex:t <${skos}note> 2; <${dc}title> 3.`);
    assert.equal(
      write(quads, { prefixes: { ex: EX, dc: 'urn:mine:' } }),
      `@prefix ex: <${EX}>.\n@prefix dc: <urn:mine:>.\n\nex:s ex:p 1.\n\n` +
        `@prefix skos: <${skos}>.\n\nex:t skos:note 2;\n    <${dc}title> 3.\n`,
    );
  });

  it('lets --prefix outrank the name and the namespace of a prefix of the input', async () => {
    const { stdout } = await convert(
      document(about('<ex:p>v</ex:p>')),
      `--prefix==${EX}`,
      '--prefix',
      'rdf=urn:a:',
    );
    assert.equal(stdout, `@prefix : <${EX}>.\n@prefix rdf: <urn:a:>.\n\n:s :p "v".\n`);
  });
});

describe('the version of RDF', () => {
  for (const term of ['<<( ex:a ex:b ex:c )>>', '"a"@en--ltr']) {
    it(`is announced once, before ${term}`, () => {
      const quads = turtle(`ex:s ex:p 1. ex:t ex:p ${term}. ex:u ex:p ${term}.`);
      const rest = `ex:t ex:p ${term}.\n\nex:u ex:p ${term}.\n`;
      assert.equal(
        statements(write(quads, { prefixes })),
        `ex:s ex:p 1.\n\n@version "1.2".\n\n${rest}`,
      );
      assert.match(write(quads, { format: 'trig', pretty: true }), /^@version "1.2".\n/);
      assert.match(
        write(quads, { format: 'rdfxml', pretty: true }),
        /<rdf:RDF[^>]* rdf:version="1.2"/,
      );
      assert.match(write(quads, { format: 'rdfxml' }), /#t" rdf:version="1.2"/);
    });
  }

  it('is not announced for a graph of RDF 1.1', () => {
    for (const format of ['turtle', 'rdfxml'])
      assert.doesNotMatch(pretty('ex:s ex:p "a"@en.', format), /1\.2/);
  });
});

describe('pretty output', () => {
  it('joins subjects, drops repeats and unused prefixes, nests and sorts', () => {
    const quads = turtle(
      `ex:t ex:p _:a. ex:s rdf:_10 1; rdf:_2 2. _:a ex:q "b", "a", "b". ex:s a ex:T.`,
    );
    assert.equal(
      write(quads, { prefixes: { unused: 'urn:a:', ex: EX }, pretty: true }),
      `@prefix ex: <${EX}>.\n@prefix rdf: <${RDF}>.\n\n` +
        'ex:s a ex:T;\n    rdf:_2 2;\n    rdf:_10 1.\n\nex:t ex:p [\n        ex:q "a",\n            "b"\n    ].\n',
    );
  });

  it('changes by one paragraph when a shared node is added before others', () => {
    const shared = (name) => `ex:${name} ex:p _:${name}; ex:q _:${name}. _:${name} ex:r "${name}".`;
    const before = pretty(Array.from('bcdef').map(shared).join('')).split('\n\n');
    const after = pretty(Array.from('abcdef').map(shared).join('')).split('\n\n');
    const kept = after.map((text) => text.trim()).filter((text) => !/ex:a |"a"/.test(text));
    assert.deepEqual(
      kept,
      before.map((text) => text.trim()),
    );
  });

  it('labels every node of a cycle', () => {
    assert.doesNotMatch(pretty('_:a ex:p [ ex:q _:a ].'), /\[/);
  });

  it('gives each value a line, and indents the nested values of a property alike', () => {
    assert.equal(
      statements(pretty('ex:s ex:p [ ex:a 1; ex:b 2 ], [ ex:c 3 ]; ex:q ( 1 2 ), ex:o.')),
      `ex:s ex:p
        [
            ex:a 1;
            ex:b 2
        ],
        [ ex:c 3 ];
    ex:q ex:o,
        (
            1
            2
        ).
`,
    );
  });

  for (const type of ['2002/07/owl#Ontology', '2004/02/skos/core#ConceptScheme']) {
    it(`puts a subject of the type ${type} first`, () => {
      const graph = `ex:a ex:p 1. ex:z a <http://www.w3.org/${type}>.`;
      assert.match(statements(pretty(graph)), /^ex:z [^]*ex:a /);
      assert.match(pretty(graph, 'rdfxml'), /#z"[^]*#a"/);
    });
  }

  it('joins the inputs of one command', async () => {
    const input = document(about('<ex:p>2</ex:p>')) + document(about('<ex:p>1</ex:p>'));
    assertDone(
      await convert(input, '--concatenated', '--pretty'),
      `@prefix ex: <${EX}>.\n\nex:s ex:p "1",\n        "2".\n`,
    );
  });

  it('puts the default graph first, and each named graph in one block', () => {
    const text = pretty('ex:g { ex:t ex:p [] } ex:s ex:p 1. ex:g { ex:s ex:p 2 }', 'trig');
    assert.equal(
      statements(text),
      'ex:s ex:p 1.\n\nex:g {\n    ex:s ex:p 2.\n\n    ex:t ex:p [].\n}\n',
    );
  });

  it('nests RDF/XML, with typed nodes, collections and rdf:li', () => {
    const text = pretty('ex:s a ex:T; ex:list ( ex:a [ a rdf:Seq; rdf:_1 "<&>" ] ).', 'rdfxml');
    assert.equal(
      text,
      `<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:ex="${EX}"
    xmlns:rdf="${RDF}">
  <ex:T rdf:about="${EX}s">
    <ex:list rdf:parseType="Collection">
      <rdf:Description rdf:about="${EX}a"/>
      <rdf:Seq>
        <rdf:li>&lt;&amp;&gt;</rdf:li>
      </rdf:Seq>
    </ex:list>
  </ex:T>
</rdf:RDF>
`,
    );
  });
});

describe('a graph that a blank node names', () => {
  const input = document(
    about('<ex:p rdf:parseType="Statements"><ex:T><ex:q ex:r="1"/></ex:T></ex:p>'),
  );

  for (const flags of [
    ['--to', 'trig'],
    ['--to', 'trig', '--pretty'],
    ['--to', 'nquads'],
  ]) {
    it(`is written with ${flags.join(' ')}`, async () => {
      const { stdout } = await convert(input, '--cim', ...flags);
      assertSameGraph(
        readBack(stdout, flags[1]),
        turtle('ex:s ex:p _:g. _:g { [ a ex:T; ex:q [ ex:r "1" ] ] }'),
      );
    });
  }

  for (const format of ['turtle', 'ntriples', 'rdfxml']) {
    it(`is refused as ${format}, with the syntax that has graphs`, async () => {
      assertFailed(await convert(input, '--cim', '--to', format), 1, /unwritable-term .*--to trig/);
    });
  }

  it('is not skipped as a bad record', async () => {
    const { stderr, status } = await convert(input, '--cim', '--keep-going');
    assert.match(stderr, /unwritable-term .*--to trig/);
    assert.doesNotMatch(stderr, /skipped-record/);
    assert.notEqual(status, 0);
  });
});
