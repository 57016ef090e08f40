import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DataFactory, Parser } from 'n3';
import { RdfXmlError } from 'rdfxml-kit';
import { parseTurtle, validateTurtle } from 'rdfxml-kit/turtle';
import { write } from 'rdfxml-kit/write';
import { check } from '../support/property.mjs';
import { assertGraph, BASE, RDF } from '../support/rdf.mjs';
import { damaged } from '../support/xml-arbitraries.mjs';

const PREFIX = '@prefix : <urn:e:>.\n';
const line = (n, object = `"${n}"`) => `<urn:s${n}> <urn:p> ${object} .\n`;
const objects = (quads) => quads.map(({ object }) => object.value);

function outcome(input, options) {
  const warnings = [];
  const onWarning = (each) => warnings.push(each);
  try {
    return { quads: parseTurtle(input, { ...options, onWarning }), warnings };
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return { error, warnings };
  }
}
const places = (problems) =>
  problems.map(({ code, line: at, column }) => `${at}:${column} ${code}`);

describe('parseTurtle', () => {
  const text = `${PREFIX}:s :p "é" .`;
  for (const [name, input] of Object.entries({
    'a string with a byte order mark': `\uFEFF${text}`,
    bytes: Buffer.from(text),
    'UTF-16': Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'an ArrayBuffer': new TextEncoder().encode(text).buffer,
  })) {
    it(`reads ${name}`, () => assert.deepEqual(objects(parseTurtle(input)), ['é']));
  }

  it('takes its syntax from the format, or else from the content type', () => {
    const trig = '<urn:g> { <urn:s> <urn:p> 1 }';
    assert.equal(parseTurtle(trig).length, 1);
    assert.throws(() => parseTurtle(trig, { format: 'turtle' }), /not valid Turtle\./);
    assert.throws(() => parseTurtle(trig, { contentType: 'application/n-quads' }), /N-Quads\./);
    assert.throws(() => parseTurtle(trig, { format: 'n3' }), TypeError);
  });

  it('takes the options of parse', () => {
    const told = [];
    const [quad] = parseTurtle(`${PREFIX}<a> :p "x"@en-GB .`, {
      baseIRI: BASE,
      dataFactory: DataFactory,
      defaultGraph: DataFactory.namedNode('urn:g'),
      onPrefix: (name, { value }) => told.push([name, value]),
      onQuad: (_, { line: at }) => told.push(at),
    });
    assert.deepEqual(
      [quad.subject.id, quad.object.id, quad.graph.id],
      ['http://example.org/dir/a', '"x"@en-gb', 'urn:g'],
    );
    assert.deepEqual(told, [['', 'urn:e:'], 2]);
  });

  for (const [directives, reference, iri] of [
    ['BASE <urn:uuid:>', '_k1', 'urn:_k1'],
    ['@base <tag:a,b>. @base <c>.', 'd', 'tag:d'],
    ['BASE <urn:x> PREFIX p: <y>', '', 'urn:x'],
    ['BASE <http://a/b/../c#d>', '#e', 'http://a/b/../c#e'],
    ['', 'http://a/b/../c', 'http://a/b/../c'],
  ]) {
    it(`resolves <${reference}> after "${directives}"`, () => {
      assert.deepEqual(objects(parseTurtle(`${directives} <urn:s> <urn:p> <${reference}>.`)), [
        iri,
      ]);
    });
  }

  for (const statement of [
    ':s :p ( :c <<( :a :p 1 )>> << :a :p 2 >> )',
    '<< << :a :p :b ~ :r1 >> :q :c >> :z 1',
    ':s :p << :a :p << :b :p 1 >> >> {| :q << :a :p << :b :p 2 >> >> |}',
  ]) {
    it(`keeps ${statement} in its graph`, () => {
      const trig = `${PREFIX}:g { ${statement} } GRAPH [] { ${statement} . } PREFIX q: <urn:q> { ${statement} } ${statement} .`;
      const graphs = parseTurtle(trig, { format: 'trig' }).map(({ graph }) => graph.termType);
      const each = parseTurtle(`${PREFIX}${statement} .`).length;
      const expected = ['NamedNode', 'BlankNode', 'DefaultGraph', 'DefaultGraph'];
      assert.deepEqual(
        graphs,
        expected.flatMap((type) => Array(each).fill(type)),
      );
    });
  }

  it('says what is missing between two statements', () => {
    const { error } = outcome(`${PREFIX}:a :b :c\n  :d :e .`, { format: 'turtle' });
    assert.match(error.message, /^Line 3, column 3: .* Punctuation.* is missing/);
  });

  it('points at a bad IRI, and names the repair', () => {
    const { error } = outcome('<urn:a> <urn:b> <urn:c> ;\n      <urn:d e> 1.\n');
    assert.match(error.message, /^Line 2, column 7: .* In lenient mode/);
  });

  it('holds one statement at a time to skip a bad IRI, and loses none before an error', () => {
    const quads = [];
    const options = {
      keepGoing: true,
      iriValidationStrategy: 'strict',
      limits: { recordLength: 50 },
    };
    const { error } = outcome(`${line(1).repeat(100)}oops\n`, {
      ...options,
      onQuad: (quad) => quads.push(quad),
    });
    assert.deepEqual([error.code, quads.length], ['malformed-turtle', 100]);
    assert.equal(outcome(line(1, `${'1, '.repeat(30)}1`), options).error.code, 'limit-exceeded');
  });

  it('refuses half of a surrogate pair', () => {
    assert.deepEqual(places([outcome(line(1, '"\uD83C"')).error]), ['1:19 invalid-bytes']);
  });

  it('warns once of statements that do not have one line each', () => {
    const input = `<urn:s>\n<urn:a> <urn:b> <urn:c> .\n${line(1).trim()} ${line(2)}`;
    const { quads, warnings } = outcome(input, { format: 'nquads' });
    assert.deepEqual([quads.length, places(warnings)], [3, ['2:25 loose-lines']]);
    assert.deepEqual(places(validateTurtle(input, { format: 'nquads' })), [
      '1:8 malformed-turtle',
      '3:45 loose-lines',
    ]);
  });
});

describe('a bad line', () => {
  const BAD = {
    'with a bad IRI': line(0, '<urn:a}>'),
    'without its full stop': '<urn:s> <urn:p> <urn:o>\n',
    'that is cut in a string': '<urn:s> <urn:p> "a\n',
    'that is cut in an IRI': '<urn:s> <urn:p\n',
    'that is cut after a term': '<urn:s> <urn:p>\n',
    'that is cut after its subject': '<urn:s>\n',
    'that is cut after ^^': '<urn:s> <urn:p> "a"^^\n',
    'that opens a long string': '"""\n',
    'with more after its statement': `${line(0).trim()} x\n`,
    'with a relative IRI': line(0, '<o>'),
    'of Turtle': PREFIX,
    'with a bad byte': line(0, '"\xFF"'),
  };
  for (const [name, bad] of Object.entries(BAD)) {
    for (const format of ['ntriples', 'nquads']) {
      it(`${name} costs only itself in ${format}`, () => {
        for (const end of ['\n', '\r\n', '\r']) {
          const text = `${line(1)}${bad}\n# note\n${line(2)}${bad}${line(3)}${bad.trimEnd()}`;
          const input = Buffer.from(text.replaceAll('\n', end), 'latin1');
          const { quads, warnings } = outcome(input, { format, keepGoing: true });
          assert.deepEqual(objects(quads), ['1', '2', '3']);
          assert.deepEqual(
            warnings.map(({ code, message }) => `${code} ${message.split('.')[0]}`),
            [2, 6, 8].map((n) => `skipped-record Line ${n} is left out`),
          );
          const problems = validateTurtle(input, { format });
          assert.deepEqual(
            problems.map(({ severity, line: at }) => `${severity} ${at}`),
            ['error 2', 'error 6', 'error 8'],
          );
        }
      });
    }
  }

  it('keeps the labels of blank nodes around it', () => {
    const text = `_:a <urn:p> "1" .\nbad\n_:a <urn:p> "2" .`;
    const [a, b] = parseTurtle(text, { format: 'ntriples', keepGoing: true });
    assert.ok(a.subject.equals(b.subject));
  });

  it('is refused if it is longer than a record may be', () => {
    const options = { format: 'ntriples', keepGoing: true, limits: { recordLength: 30 } };
    assert.equal(outcome(line(1) + line(2), options).quads.length, 2);
    assert.equal(outcome(line(1, `"${'a'.repeat(30)}"`), options).error.code, 'limit-exceeded');
  });
});

describe('lenient mode in Turtle and its relatives', () => {
  for (const format of ['ntriples', 'nquads', 'turtle', 'trig']) {
    it(`repairs IRIs and language tags in ${format}`, () => {
      const written = ['< urn:a b|c >', '<urn:a\\u0020b>', '"a"@en_US', '"b"@1', '"c"^^<urn:t t>'];
      const text = written.map((object, n) => line(n, object)).join('');
      const { quads, warnings } = outcome(text, { format, mode: 'lenient' });
      const meant = ['<urn:a%20b%7Cc>', '<urn:a%20b>', '"a"@en-us', '"b"', '"c"^^<urn:t%20t>'];
      assertGraph(quads, parseTurtle(meant.map((object, n) => line(n, object)).join('')));
      assert.deepEqual(places(warnings), [
        '1:18 invalid-iri',
        '2:18 invalid-iri',
        '3:21 invalid-language',
        '4:21 invalid-language',
        '5:23 invalid-iri',
      ]);
      assert.equal(outcome(text, { format }).error.code, 'malformed-turtle');
    });
  }

  it('resolves no relative IRI in N-Triples', () => {
    const options = { format: 'ntriples', mode: 'lenient', baseIRI: BASE };
    assert.equal(outcome(line(1, '<a b>'), options).error.code, 'malformed-turtle');
  });

  it('repairs a base and a namespace', () => {
    const text = '@base <http://e/a b/>. @prefix p: <c d#>. p:s <p> <o>.';
    const [{ subject, object }] = parseTurtle(text, { mode: 'lenient' });
    assert.deepEqual([subject.value, object.value], ['http://e/a%20b/c%20d#s', 'http://e/a%20b/o']);
  });

  it('reads the IRI and the tag that it shows to n3 as themselves', () => {
    const text = '<x:> <urn:a b> "a" @x, "b" @en_us, <\\u0078:>, <urn:c d> .';
    const meant = '<x:> <urn:a%20b> "a"@x, "b"@en-us, <x:>, <urn:c%20d> .';
    assertGraph(parseTurtle(text, { mode: 'lenient' }), parseTurtle(meant));
  });

  it('leaves strings and comments alone', () => {
    const text = `${PREFIX}:s :p "<a b>", 'it\\'s <a b>', """\r\n<a b> "a"@b_c\n""", :a\\#b, <urn:c d> . # <a b> "\n`;
    const { quads, warnings } = outcome(text, { mode: 'lenient' });
    const texts = ['<a b>', "it's <a b>", '\r\n<a b> "a"@b_c\n'];
    assert.deepEqual(objects(quads), [...texts, 'urn:e:a#b', 'urn:c%20d']);
    assert.equal(warnings.length, 1);
  });
});

describe('validateTurtle', () => {
  it('gives each lint once, at its term', () => {
    const text = [
      '@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#>. PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>',
      '<urn:100%> rdfs:lable "a", "b";',
      '  rdfs:comment "2024-6-1"^^xsd:date, "1"^^xsd:intger;',
      `  a <rdfs:Class>; <${RDF}tpye> <<( <urn:s> rdfs:coment "a"@en-a )>> .`,
    ].join('\n');
    assert.deepEqual(places(validateTurtle(text)), [
      '2:1 iri-syntax',
      '2:12 undefined-term',
      '3:16 ill-typed-literal',
      '3:43 undefined-term',
      '4:5 name-as-iri',
      '4:19 unknown-rdf-name',
      '4:81 undefined-term',
      '4:96 ill-formed-language',
    ]);
  });

  it('finds an extra "#" and a literal in place of a resource', () => {
    const text = '<urn:s> a <http://www.w3.org/2002/07/owl##Class>, "Class" .';
    assert.deepEqual(places(validateTurtle(text)), [
      '1:11 near-namespace',
      '1:51 literal-for-resource',
    ]);
  });

  it('ends at an error of syntax, without throwing', () => {
    assert.deepEqual(places(validateTurtle('<urn:%> <urn:p> 1 .\n<urn:s> .')), [
      '1:1 iri-syntax',
      '2:9 malformed-turtle',
    ]);
  });
});

describe('damaged Turtle', () => {
  const SAMPLES = {
    trig: `${PREFIX}BASE <http://e/d/> :g { <s> :p [ :q ( 1 "a"@en--ltr <<( :a :p _:b )>> ) ; ], "b"^^:t ~ :r {| :q """c\nd""" |} . << [] :p 2.5 ~ >> a true } [ :p 'e' ] .`,
    nquads: `${line(1)}_:a <urn:p> <<( <urn:s> <urn:p> "a"@en )>> <urn:g> . # note\n${line(2, '"1"^^<urn:t>')}`,
  };
  const tokens = fc.constantFrom(
    ...'[ ] ( ) << >> <<( )>> { } {| |} ~ ; , . a :x "x" _:x ^^ @en GRAPH'.split(' '),
  );
  const retokenised = (text) =>
    fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), tokens), { maxLength: 3 }).map((edits) => {
      const words = text.split(' ');
      for (const [at, removed, token] of edits) words.splice(at % words.length, removed, token);
      return words.join(' ');
    });

  for (const [format, sample] of Object.entries(SAMPLES)) {
    it(`gives a clear error or writable quads, in ${format}`, () => {
      const texts = fc.oneof(damaged(fc.constant(sample)), retokenised(sample));
      const options = fc.record({
        format: fc.constantFrom(format, undefined),
        mode: fc.constantFrom('standard', 'lenient'),
        keepGoing: fc.boolean(),
        baseIRI: fc.constant(BASE),
      });
      const property = fc.property(texts, options, (text, given) => {
        const { quads, error, warnings } = outcome(text, given);
        const problems = validateTurtle(text, given);
        for (const { message } of [...problems, ...warnings, error ?? { message: '' }])
          assert.doesNotMatch(message, /undefined|null|\beof\b/i);
        if (error) return assert.ok(problems.some(({ severity }) => severity === 'error'));
        const lines = write(quads, { format: 'nquads' });
        assert.equal(new Parser({ format: 'N-Quads' }).parse(lines).length, quads.length);
      });
      return check(property, 400);
    });
  }
});
