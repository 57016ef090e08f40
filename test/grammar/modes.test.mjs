import assert from 'node:assert/strict';
import { about, assertValid, ITS, outcome } from '../support/grammar.mjs';
import { assertGraph, document, MODES, RDF } from '../support/rdf.mjs';

// In each document "§" marks the place of the problem, and is taken out before it is read.

const RDF_12 = `${ITS} rdf:version="1.2"`;
const triple = (nodes) => about(`<ex:p rdf:parseType="Triple">${nodes}</ex:p>`, RDF_12);

/** Code, document, and the graph that it gives. */
const NOTICES = [
  ['bare-version', document('§<ex:A version="1.1"/>'), '[a ex:A].'],
  ['unknown-rdf-name', about('§<rdf:foo>v</rdf:foo>'), '<#s> rdf:foo "v".'],
  ['unknown-rdf-name', document('§<ex:A rdf:_0="v"/>'), '[a ex:A; rdf:_0 "v"].'],
  [
    'unknown-parse-type',
    about('§<ex:p rdf:parseType="resource"><a/></ex:p>'),
    '<#s> ex:p "<a></a>"^^rdf:XMLLiteral.',
  ],
  ['unused-datatype', about('§<ex:p rdf:datatype="#t" ex:q="v"/>'), '<#s> ex:p [ex:q "v"].'],
  [
    'needs-version',
    about('§<ex:p rdf:parseType="Triple"><ex:A>text</ex:A></ex:p><ex:q/>'),
    '<#s> ex:q "".',
  ],
  ['needs-version', about('§<ex:p xml:lang="ar" its:dir="rtl"/>', ITS), '<#s> ex:p ""@ar.'],
  [
    'needs-version',
    about('§<ex:p rdf:version="1.1" xml:lang="ar" its:dir="rtl"/>', RDF_12),
    '<#s> ex:p ""@ar.',
  ],
];

const HARMLESS = [
  ['attribute-on-root', `§${document('<ex:A/>', 'ex:p="v"')}`, '[a ex:A].'],
  ['attribute-on-root', `§${document('<ex:A/>', 'rdf:about="#s"')}`, '[a ex:A].'],
  ['attribute-on-root', `§${document('<ex:A/>', 'version="2.0"')}`, '[a ex:A].'],
  [
    'redundant-datatype',
    about(`§<ex:p xml:lang="en" rdf:datatype="${RDF}langString">v</ex:p>`),
    '<#s> ex:p "v"@en.',
  ],
  ['missing-language', about(`§<ex:p rdf:datatype="${RDF}langString"/>`), '<#s> ex:p "".'],
  ...['en-a', 'en-GB-US', 'en-x', 'x', 'de-419-DE', 'i-unheard'].map((tag) => [
    'ill-formed-language',
    about(`§<ex:p xml:lang="${tag}"/>`),
    `<#s> ex:p ""@${tag}.`,
  ]),
  ['space-in-empty-property', about('<ex:p rdf:resource="o">\n §</ex:p>'), '<#s> ex:p <o>.'],
];

const REPAIRABLE = [
  [
    'unsupported-version',
    about('§<ex:p rdf:version="2" xml:lang="ar" its:dir="rtl"/>', ITS),
    '<#s> ex:p ""@ar--rtl.',
  ],
  ['duplicate-id', document('<ex:A rdf:ID="i"/>§<ex:B rdf:ID="i"/>'), '<#i> a ex:A, ex:B.'],
  [
    'duplicate-id',
    document('<ex:A rdf:ID="i"/><ex:A rdf:ID="i" xml:base="x"/>§<ex:B rdf:ID="i" xml:base="#f"/>'),
    '<#i> a ex:A, ex:B. <x#i> a ex:A.',
  ],
  ['invalid-id', document('§<ex:A rdf:ID="1"/>'), '<#1> a ex:A.'],
  ['invalid-id', document('§<ex:A rdf:ID="#i"/>'), '<#i> a ex:A.'],
  ['invalid-id', document('§<ex:A rdf:ID="a#b%"/>'), '<#a%23b%25> a ex:A.'],
  ['invalid-language', about('§<ex:p xml:lang="en_a"/>'), '<#s> ex:p "".'],
  ['invalid-id', document('§<ex:A rdf:nodeID="_:a"/>'), '[a ex:A].'],
  ['invalid-iri', about('§<ex:p rdf:resource="a b|{é}"/>'), '<#s> ex:p <a%20b%7C%7Bé%7D>.'],
  ['invalid-iri', about('§<ex:p rdf:resource=" urn:o\n"/>'), '<#s> ex:p <urn:o>.'],
  ['invalid-iri', about('§<ex:p rdf:datatype="#a b"/>'), '<#s> ex:p ""^^<#a%20b>.'],
  ['invalid-iri', about('§<u:p xmlns:u=" urn:u: "/>'), '<#s> <urn:u:p> "".'],
  ['invalid-iri', document('§<ex:A xml:base=" urn:b " rdf:ID="i"/>'), '<urn:b#i> a ex:A.'],
  ['invalid-iri', document('§<ex:A xml:base="a b" rdf:ID="i"/>'), '<a%20b#i> a ex:A.'],
  ['relative-namespace', about('§<u:p xmlns:u="terms#"/>'), '<#s> <terms#p> "".'],
  ['invalid-language', about('§<ex:p xml:lang="en_US"/>'), '<#s> ex:p ""@en-us.'],
  ['invalid-language', about('§<ex:p xml:lang="a b"/>', 'xml:lang="en"'), '<#s> ex:p "".'],
  ['invalid-direction', about('§<ex:p xml:lang="ar" its:dir="RTL"/>', RDF_12), '<#s> ex:p ""@ar.'],
  ['unqualified-attribute', about('§<ex:p lang="en">v</ex:p>'), '<#s> ex:p "v".'],
  ['unqualified-attribute', about('§<ex:p datatype="#t">v</ex:p>'), '<#s> ex:p "v"^^<#t>.'],
  [
    'unqualified-attribute',
    about('§<ex:p nodeID="n"/><ex:q rdf:nodeID="n"/>'),
    '<#s> ex:p _:n; ex:q _:n.',
  ],
  ['misplaced-attribute', document('§<ex:A rdf:resource="o"/>'), '<o> a ex:A.'],
  ['misplaced-attribute', document('§<ex:A rdf:resource="o" rdf:about="a"/>'), '<a> a ex:A.'],
  ['misplaced-attribute', about('§<ex:p rdf:parseType="Collection" ex:q="v"/>'), '<#s> ex:p ().'],
  ['conflicting-attributes', about('§<ex:p rdf:resource="o" rdf:datatype="t"/>'), '<#s> ex:p <o>.'],
  ['conflicting-attributes', about('§<ex:p rdf:nodeID="n" rdf:datatype="t"/>'), '<#s> ex:p [].'],
  ['forbidden-name', about('§<rdf:resource rdf:resource="o"/>'), '<#s> rdf:resource <o>.'],
  [
    'forbidden-name',
    about('§<rdf:Description rdf:about="o" ex:q="v"/><ex:p/>'),
    '<#s> ex:p "". <o> ex:q "v".',
  ],
  [
    'stray-text',
    document('<ex:A xml:lang="en"> §a &amp; b </ex:A>'),
    '[a ex:A; rdf:value "a & b"@en].',
  ],
  ['misplaced-attribute', document('§<ex:A rdf:annotation="r"/>'), '[a ex:A].'],
  [
    'misplaced-attribute',
    about('§<ex:p rdf:parseType="Resource" ex:q="v"/>'),
    '<#s> ex:p [ex:q "v"].',
  ],
  [
    'misplaced-attribute',
    about('§<ex:p rdf:parseType="Resource" rdf:about="o"/>'),
    '<#s> ex:p <o>.',
  ],
  ['about-on-property', about('§<ex:p rdf:about="o"/>'), '<#s> ex:p <o>.'],
  ['stray-text', document(' §text<ex:A/>'), '[a ex:A].'],
  ['stray-text', about('<ex:p/>\n  §\u00A0'), '<#s> ex:p "".'],
  ['stray-text', about('<ex:p><ex:A/> §text</ex:p>'), '<#s> ex:p [a ex:A].'],
  ['stray-text', about('<ex:p rdf:parseType="Collection">§text</ex:p>'), '<#s> ex:p "text".'],
  [
    'markup-in-text',
    about(`<ex:p xml:lang="en">a &amp; §<b c='d'>e</b><br/><i/></ex:p>`),
    `<#s> ex:p 'a &amp; <b c="d">e</b><br/><i></i>'@en.`,
  ],
  ['markup-in-text', about('<ex:p> §<b>a</b> c</ex:p>'), '<#s> ex:p " <b>a</b> c".'],
  [
    'markup-in-text',
    about('<ex:p rdf:datatype="#t">§<ex:A/></ex:p>'),
    '<#s> ex:p "<ex:A></ex:A>"^^<#t>.',
  ],
  ['extra-object', about('<ex:p><ex:A/>§<ex:B/></ex:p>'), '<#s> ex:p [a ex:A], [a ex:B].'],
  ['extra-object', about('<ex:p rdf:resource="o">§<ex:A/></ex:p>'), '<#s> ex:p <o>, [a ex:A].'],
  ['extra-object', about('<ex:p rdf:resource="o">v§</ex:p>'), '<#s> ex:p <o>, "v".'],
];

/** Code, document, and options. */
const FATAL = [
  ['not-rdfxml', '§{"@id": "http://example.org/"}'],
  ['no-namespace', document('§<A/>')],
  ['no-namespace', about('§<p>v</p>')],
  ['no-namespace', about('<ex:p>§<A rdf:about="o"/></ex:p>')],
  ['unbound-prefix', about('§<u:p/>')],
  ['unbound-prefix', about('§<ex:p u:q="v"/>')],
  ...['RDF', 'ID', 'about', 'nodeID', 'datatype', 'parseType', 'bagID'].flatMap((name) => [
    ['forbidden-name', document(`§<rdf:${name}/>`)],
    ['forbidden-name', about(`§<rdf:${name}/>`)],
  ]),
  ['forbidden-name', document('§<rdf:li/>')],
  ...['RDF', 'Description', 'li', 'aboutEach', 'aboutEachPrefix', 'bagID'].map((name) => [
    'forbidden-name',
    document(`§<ex:A rdf:${name}="v"/>`),
  ]),
  ...[
    'rdf:ID="a" rdf:about="a"',
    'rdf:ID="a" rdf:nodeID="a"',
    'rdf:about="" rdf:nodeID="a"',
    'rdf:about="a" about="b"',
    'rdf:type="a" type="b"',
  ].map((attributes) => ['conflicting-attributes', document(`§<ex:A ${attributes}/>`)]),
  ...[
    'rdf:resource="a" rdf:nodeID="a"',
    'rdf:resource="a" rdf:about="a"',
    'rdf:parseType="Literal" rdf:resource="a"',
    'rdf:parseType="Literal" rdf:datatype="a"',
    'rdf:annotation="a" rdf:annotationNodeID="a"',
  ].map((attributes) => ['conflicting-attributes', about(`§<ex:p ${attributes}/>`)]),
  ['bad-triple-term', triple('<rdf:Description/>§')],
  ['bad-triple-term', triple('§<ex:A ex:q="v"/>')],
  ['bad-triple-term', triple('<ex:A/>§<rdf:Description/>')],
  ['no-base', document('§<ex:A rdf:about="a"/>'), { baseIRI: undefined }],
  ['no-base', document('§<ex:A rdf:ID="a"/>'), { baseIRI: 'doc.rdf' }],
];

function expectation(code, marked, severity) {
  const lines = marked.slice(0, marked.indexOf('§')).split('\n');
  return { severity, code, line: lines.length, column: lines.at(-1).length + 1 };
}

const facts = ({ severity, code, line, column }) => ({ severity, code, line, column });
const title = (code, marked) =>
  `${code} at ${marked.split('§')[1].replace(/ xmlns:(rdf|ex)="[^"]*"|\n.*/g, '')}`;

function assertRefused(code, marked, options) {
  const { error, warnings } = outcome(marked.replace('§', ''), options);
  assert.deepEqual(error && facts(error.problem), expectation(code, marked, 'error'));
  assert.deepEqual(warnings, []);
  return error;
}

function itTolerates(rows, tolerantModes, advice) {
  for (const [code, marked, graph] of rows) {
    it(title(code, marked), () => {
      for (const mode of MODES.filter((each) => !tolerantModes.includes(each))) {
        assert.match(assertRefused(code, marked, { mode }).message, advice);
      }
      for (const mode of tolerantModes) {
        const { quads, warnings, error } = outcome(marked.replace('§', ''), { mode });
        assert.ifError(error);
        assert.deepEqual(warnings.map(facts), [expectation(code, marked, 'warning')]);
        assertGraph(quads, graph);
      }
    });
  }
}

describe('RDF/XML problems', () => {
  describe('that are a warning in every mode', () => itTolerates(NOTICES, MODES));

  describe('that only strict mode refuses', () =>
    itTolerates(HARMLESS, ['standard', 'lenient'], /strict mode/));

  describe('that only lenient mode repairs', () =>
    itTolerates(REPAIRABLE, ['lenient'], /lenient mode/));

  describe('that are fatal', () => {
    for (const [code, marked, options] of FATAL) {
      it(title(code, marked), () => {
        for (const mode of MODES) assertRefused(code, marked, { mode, ...options });
      });
    }
  });

  it('are reported each time that they occur', () => {
    const twice = '<rdf:foo/><u:p xmlns:u="a b:"/><ex:p rdf:datatype="urn:a b"/>'.repeat(2);
    const codes = ['unknown-rdf-name', 'relative-namespace', 'invalid-iri', 'invalid-iri'];
    const { warnings } = outcome(about(twice), { mode: 'lenient' });
    assert.deepEqual(
      warnings.map(({ code }) => code),
      [...codes, ...codes],
    );
  });

  it('do not make an rdf:ID reify two statements', () => {
    const input = about('<ex:p rdf:ID="i" rdf:resource="o">a<b/></ex:p>');
    const { quads, warnings } = outcome(input, { mode: 'lenient' });
    assert.deepEqual(
      warnings.map(({ code }) => code),
      ['markup-in-text', 'extra-object'],
    );
    assertGraph(
      quads,
      `<#s> ex:p <o>, "a<b></b>".
      <#i> a rdf:Statement; rdf:subject <#s>; rdf:predicate ex:p; rdf:object <o>.`,
    );
  });

  it('do not include language tags that BCP 47 allows', () => {
    const tags =
      'zh-cmn-Hans-CN sl-rozaj-biske de-CH-1901 es-419 en-a-bbb-x-a x-default i-klingon en-GB-oed';
    for (const tag of tags.split(' ')) {
      assertValid(about(`<ex:p xml:lang="${tag}"/>`), `<#s> ex:p ""@${tag}.`);
    }
  });

  it('name the attribute that conflicts with a text', () => {
    const { error } = outcome(about('<ex:p xml:lang="en" ex:unit="m">3</ex:p>'));
    assert.match(error.message, /"ex:unit".*"ex:p"/);
  });

  it('do not suggest lenient mode where it would fail too', () => {
    for (const input of [about('<ex:p>a<br>b</ex:p>'), document('<u:A xmlns:u="terms#"/>')]) {
      const absolute = input.replace('#s', 'urn:s');
      assert.doesNotMatch(outcome(absolute, { baseIRI: undefined }).error.message, /lenient/);
      assert.ok(outcome(absolute, { baseIRI: undefined, mode: 'lenient' }).error);
    }
  });

  it('name the baseIRI option when there is no base', () => {
    assert.match(outcome(about(''), { baseIRI: undefined }).error.message, /"#s".*baseIRI/);
  });

  it('quote little of the input, and no control character', () => {
    const { error } = outcome(about(`a&#10;&#x9B;\u202E${'b'.repeat(5000)}`));
    assert.match(error.message, /^Line 3, column 1: The text "a\\u000A\\u009B\\u202Eb{1,80}…"/);
  });
});
