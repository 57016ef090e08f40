import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { write } from 'rdfxml-kit/write';
import { SaxesParser } from 'saxes';
import { needProgram } from '../support/command.mjs';
import { SMALL, useFolder } from '../support/command-setting.mjs';
import { check } from '../support/property.mjs';
import { EX } from '../support/rdf.mjs';
import { assertSameGraph, ex, factory, quad, rdf, readBack } from '../support/writing.mjs';

const EXPAT = `
import json, sys, xml.parsers.expat as expat
for text in json.load(sys.stdin.buffer):
    try: expat.ParserCreate(namespace_separator=' ').Parse(text, True)
    except expat.ExpatError as error: print(error, ascii(text))`;

const XML = 'http://www.w3.org/XML/1998/namespace';
const XMLNS = 'http://www.w3.org/2000/xmlns/';
const xmlLiteral = (text) => factory.literal(text, rdf('XMLLiteral'));

/** The RDF/XML and the warnings, once the text is known to read back. */
function asXml(quads, options) {
  const warnings = [];
  const onWarning = ({ code }) => warnings.push(code);
  const text = write(quads, { format: 'rdfxml', onWarning, ...options });
  assertSameGraph(readBack(text, 'rdfxml'), quads);
  return { text, warnings };
}

describe('RDF/XML for other tools', () => {
  const MARKUP = [
    '<b>',
    '</b>',
    '<b c="1">',
    '<b/>',
    '<ș></ș>',
    '<u:i xmlns:u="urn:u"></u:i>',
    '<ex:i></ex:i>',
    'a',
    '&lt;',
    '>',
    '&',
    ']]>',
    '\r',
    '<!--c-->',
    '<b xmlns="urn:b" xml:lang="en"></b>',
    '<b xmlns=""></b>',
  ];
  const name = fc.string({
    unit: fc.constantFrom('a', 'ș', '・', '著', 'é', '·', '1', '%C3', '𐐀', '/'),
    maxLength: 4,
  });
  const markup = fc.string({ unit: fc.constantFrom(...MARKUP), maxLength: 4 });
  const statement = fc.oneof(
    name.map((local) => quad(ex('s'), ex(`p${local.replaceAll('/', '/p')}`), ex('o'))),
    name.map((local) => quad(ex('s'), rdf('type'), ex(local))),
    markup.map((text) => quad(ex('s'), ex('p'), xmlLiteral(text))),
  );
  const prefixes = fc.constantFrom({}, { '': EX }, { ș: EX }, { ex: EX, cut: `${EX}p%` });

  it('is taken by expat, unless a warning says otherwise', async function () {
    needProgram(this, 'python3');
    const texts = [];
    const property = fc.property(
      fc.uniqueArray(statement, { maxLength: 3, selector: JSON.stringify }),
      prefixes,
      (quads, given) => {
        const { text, warnings } = asXml(quads, { prefixes: given });
        if (warnings.length > 0) return;
        assert.doesNotMatch(text, /xmlns[^=]*="[^"]*%.?"/);
        if (texts.length < 5000) texts.push(text);
      },
    );
    await check(property, 400);
    assert.ok(texts.length > 100);
    const input = JSON.stringify(texts);
    assert.equal(execFileSync('python3', ['-c', EXPAT], { input, encoding: 'utf8' }), '');
  });

  it('has markup only where saxes finds that well-formed', async () => {
    const attribute = fc.constantFrom(
      ' c="1"',
      ' c=">"',
      ' c="<"',
      ' d="&quot;"',
      ' u:c="1"',
      ' v:c="1"',
      ' xml:lang="en"',
      ' c',
      '/',
      ...['u', 'v', 'xml', 'xmlns', '__proto__', ''].map((prefix) => ` xmlns:${prefix}="urn:u"`),
      ...['', 'urn:u', XML, XMLNS].flatMap((iri) => [` xmlns="${iri}"`, ` xmlns:u="${iri}"`]),
    );
    const qname = fc.constantFrom(
      'b',
      'b',
      'u:b',
      'xml:b',
      'xmlns:b',
      '__proto__:b',
      ':b',
      'a:b:c',
      '1',
      '',
    );
    const element = fc
      .tuple(qname, fc.array(attribute, { maxLength: 4 }), fc.oneof(fc.constant(''), markup))
      .map(([tag, attributes, content]) => `<${tag}${attributes.join('')}>${content}</${tag}>`);
    let count = 0;
    const property = fc.property(element, (text) => {
      if (!asXml([quad(ex('s'), ex('p'), xmlLiteral(text))]).text.includes('parseType')) return;
      count++;
      new SaxesParser({ xmlns: true }).write(`<r>${text}</r>`).close();
    });
    await check(property, 1500);
    assert.ok(count > 20, `${count}`);
  });

  it('has rdf:type for a class whose name is not in the fourth edition', () => {
    assert.match(asXml([quad(ex('s'), rdf('type'), ex('Județean'))]).text, /<rdf:type /);
  });

  it('splits a predicate after such a letter', () => {
    assert.match(asXml([quad(ex('s'), ex('著者・編者'), ex('o'))]).text, /<ns1:編者 /);
  });

  for (const local of ['județ', 'caf%C3%A9']) {
    it(`warns once of the predicate ${local}, which has no good split`, () => {
      const quads = [ex('a'), ex('b')].map((object) => quad(ex('s'), ex(local), object));
      assert.deepEqual(asXml(quads).warnings, ['unportable-name']);
    });
  }

  for (const [text, isMarkup, given] of [
    ['a &amp; <b c="1">b</b>', true],
    ['<b xmlns="urn:b"></b>', true, { '': EX }],
    ['<b></b>', false, { '': EX }],
    ['<u:b xmlns:u="urn:u" xml:lang="en"></u:b>', true],
    ['<b/>', false],
    ['only "text"', false],
    ['<b xmlns="a b"></b>', false],
    ['<xml:b></xml:b>', false],
    ['<b xmlns:u="urn:u" u:c="1"></b>', false],
    ['<b xmlns="urn:u"><u:i xmlns:u="urn:u"></u:i></b>', false],
    ['<b xmlns="urn:u"><i xmlns=""></i></b>', false],
    ['<b c=" x"></b>', false],
    ['', false],
    ['a<!--c-->', false],
    [`${'<b>'.repeat(200)}${'</b>'.repeat(200)}`, false],
  ]) {
    it(`${isMarkup ? 'keeps as markup' : 'escapes'} the XML literal "${text.slice(0, 30)}"`, () => {
      const written = asXml([quad(ex('s'), ex('p'), xmlLiteral(text))], { prefixes: given }).text;
      assert.equal(written.includes('parseType="Literal"'), isMarkup);
    });
  }
});

describe('Turtle and the line formats for other tools', () => {
  it('has no raw control in Turtle', () => {
    const quads = [
      quad(ex('s\x9B'), ex('p'), factory.literal('\x9B31m', factory.namedNode('urn:\x85:t'))),
    ];
    const text = write(quads, { prefixes: { c: 'urn:\x85:' } });
    assert.doesNotMatch(text, /[\x7F-\x9F]/);
    assertSameGraph(readBack(text), quads);
  });

  it('has language tags in lower case in N-Triples', () => {
    const object = {
      termType: 'Literal',
      value: 'a',
      language: 'en-US',
      direction: 'ltr',
      datatype: rdf('dirLangString'),
    };
    const triple = quad(ex('s'), ex('p'), object);
    const text = write([triple, quad(ex('s'), ex('p'), triple)], { format: 'ntriples' });
    assert.deepEqual(text.match(/@[\w-]+/g), ['@en-us--ltr', '@en-us--ltr']);
  });
});

describe('the command', () => {
  const folder = useFolder();
  beforeEach(() => folder.write({ 'a.rdf': SMALL }));

  for (const [short, long] of Object.entries({
    ttl: 'turtle',
    nt: 'ntriples',
    nq: 'nquads',
    xml: 'rdfxml',
  })) {
    it(`takes ${short} for ${long}`, async () => {
      const { stdout: input } = await folder.run(['convert', 'a.rdf', '--to', long]);
      const again = await folder.run(['convert', '-', '--from', short, '--to', short], { input });
      assert.deepEqual([again.status, again.stdout], [0, input]);
    });
  }

  for (const [flags, warns] of Object.entries({
    '-o b.obo': true,
    '-o b.nt.bz2 --to nt': true,
    '-o b.obo --to ttl': false,
    '-o b.ttl': false,
    '-o b': false,
  })) {
    it(`${warns ? 'warns' : 'does not warn'} of ${flags}`, async () => {
      const { status, stderr } = await folder.run(['convert', 'a.rdf', ...flags.split(' ')]);
      assert.deepEqual([status, /The output is plain/.test(stderr)], [0, warns]);
    });
  }

  it('gives the place of a predicate that other parsers may refuse', async () => {
    folder.write({ 'b.ttl': '\n<urn:s> <urn:ș> 1 .', 'b.rdf': SMALL.replaceAll('ex:p', 'ex:ș') });
    const { stderr } = await folder.run(['convert', 'b.ttl', 'b.rdf', '--to', 'xml']);
    assert.match(
      stderr,
      /^b\.ttl:2:\d+: warning unportable-name .*\nb\.rdf:2:\d+: warning unportable-name/,
    );
  });
});
