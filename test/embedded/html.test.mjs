import assert from 'node:assert/strict';
import {
  assertReads,
  assertRefused,
  BROKEN,
  block,
  NAMESPACES,
  PACKET_END,
  PACKET_START,
  rdf,
  read,
  wrapped,
} from '../support/embedded.mjs';
import { bytes } from '../support/images.mjs';
import { assertGraph, EX, RDF } from '../support/rdf.mjs';

const LENIENT = { mode: 'lenient' };
const A = block('a');
const B = block('b');
const UNNAMED = rdf('<rdf:Description ex:label="a"/>');
/** The content starts on line 2. */
const page = (content) => `<!DOCTYPE html><html>\n${content}`;
const xhtml = (content) => `<html xmlns="http://www.w3.org/1999/xhtml">\n${content}</html>`;
const script = (content, type = 'application/rdf+xml') =>
  `<script type="${type}">${content}</script>`;
const latin1 = (text) => Buffer.from(text, 'latin1');
const places = ({ blocks }) =>
  blocks.map(({ host, path, line, column }) => [host, path, line, column]);

describe('blocks in HTML', () => {
  for (const start of [
    `<!DOCTYPE html>${rdf('')}`,
    '<a href="x">CC</a>',
    '<!DOCTYPE html><svg></svg>',
    '<table><tr><td>',
    '<br />\n<b>Warning</b><html>',
    '<style>a{}</style><html>',
    `${'x'.repeat(1100)}<html>`,
    `<!-- ${'x'.repeat(1100)} --><!doctype html><html lang=en>`,
    '<HTML xmlns="http://www.w3.org/1999/xhtml">',
  ]) {
    it(`are found in a page that starts ${JSON.stringify(start.slice(0, 24))}`, () =>
      assertReads(`${start}<!--${A}-->`, ['a']));
  }

  for (const [name, content] of Object.entries({
    'a comment': `<!-- ${A} -->`,
    'a comment with prose that names the tag': `<!-- The <rdf:RDF> below -- ${A} and <rdf:RDF/> -->`,
    'a comment that the page ends in': `<!-- ${A}`,
    'a comment right after a loose end tag': `<b></b\n><!--${A}-->`,
    'a comment after a script that closes itself': `<script src="a.js"/><!--${A}-->`,
    'the head': `<head><title>1 < 2</title>${A}</head>`,
    'the body, right after a loose end tag': `<b></b >${A}`,
    'inline SVG that declares its prefixes': `<svg ${NAMESPACES}><metadata>${block('a', '')}</metadata></svg>`,
    'an xml element': `<xml>${A}</xml>`,
    'other prefixes': `<!--${A.replace(/\brdf(?=[:=])/g, 'é')}-->`,
    'the default namespace': `<RDF xmlns="${RDF}" xmlns:ex="${EX}"><Description ex:label="a"/></RDF>`,
    'a script of type application/rdf+xml': script(A),
    'a script of type text/xml': script(`\n<?xml version="1.0"?>${A}`, 'Text/XML; charset=utf-8'),
    'a script in the language XML': `<SCRIPT LANGUAGE=XML>${A}</SCRIPT >`,
    'a script with a CDATA section': script(` <![CDATA[ ${A} ]]> `),
    'a script with a comment around it': script(`<!--\n${A}\n-->`),
    'a script with comments before and after it': script(`<!-- x -->${A}<!-- y -->`),
    'tag soup': `<P>Fish & chips<B><I></B></I></DIV><A HREF=x?a&b <br><font>${A}<p`,
  })) {
    it(`reads one in ${name}`, () => assertReads(page(content), ['a'], [], { mode: 'strict' }));
  }

  for (const [name, content] of Object.entries({
    'an ordinary script': `<script>s = '<!-- ${A} -->' + '${A}'</script>`,
    'a script of another type': script(A, 'text/template'),
    'a textarea': `<textarea><!-- ${A} -->${A}</textarea>`,
    'a title': `<title><!-- ${A} --></title>`,
    'a style sheet': `<style>/* ${A} */</style>`,
    'an attribute': `<input value='<!-- ${A} -->'>`,
    'escaped text': `<pre>${A.replaceAll('<', '&lt;')}</pre>`,
    'another namespace': A.replace(RDF, 'urn:other'),
  })) {
    it(`takes none from ${name}`, () => assertReads(page(content), [], ['no-block']));
  }

  it('reads several in one comment', () => assertReads(page(`<!--${A} and ${B}-->`), ['a', 'b']));

  it('takes only the outermost', async () => {
    const outer = rdf(
      `<rdf:Description><ex:code rdf:parseType="Literal">${A}</ex:code></rdf:Description>`,
    );
    const { quads } = await read(page(`${outer}<!--${outer}-->`));
    assert.deepEqual(
      quads.map(({ predicate }) => predicate.value),
      [`${EX}code`, `${EX}code`],
    );
    await assertReads(page(A.replace('><', `><!--${B}--><`)), ['a']);
  });

  it('gives each its path and position', async () => {
    const lines = [
      '<HTML><head><meta charset=utf-8>',
      ` ${script(A)}`,
      '<body><ul><li><b>x<li>',
      `<!--\r\n  ${A}--></ul><p>x<p><svg><g/>`,
      A,
    ];
    assert.deepEqual(places(await read(lines.join('\r\n'))), [
      ['html', '/html/head/script/rdf:RDF', 2, 37],
      ['html', '/html/body/ul/li/comment()/rdf:RDF', 5, 3],
      ['html', '/html/body/p/svg/rdf:RDF', 6, 1],
    ]);
  });

  it('passes base and language on to markup, but not to comments and scripts', async () => {
    const content = `${A}<!--${B}-->${script(block('c'))}`;
    const { quads } = await read(page(`<div xml:base="sub/" xml:lang="fr">${content}</div>`));
    assertGraph(quads, '<sub/> ex:label "a"@fr. <> ex:label "b", "c".');
  });

  it('gives a prefix the meaning that it has at the block', async () => {
    const bare = block('a', '');
    const inner = `<div xmlns:ex="urn:a&amp;b:">${bare}</div>`;
    const { quads } = await read(page(`<body ${NAMESPACES}>${inner}${bare}`));
    assert.deepEqual(
      quads.map(({ predicate }) => predicate.value),
      ['urn:a&b:label', `${EX}label`],
    );
  });

  it('applies the rules of XMP to a packet only', async () => {
    const packets = [wrapped(UNNAMED), PACKET_START + UNNAMED + PACKET_END];
    for (const xmp of packets.flatMap((each) => [each, `<!--${each}-->`, script(each)])) {
      assertGraph((await read(page(xmp + UNNAMED))).quads, '<> ex:label "a". [] ex:label "a".');
    }
  });

  it('reads a page that starts with a comment, with text or with no html element', async () => {
    for (const start of [
      '<!-- saved -- copy -->\n<html>',
      'Notice: no index\n<html>',
      '<title>T</title>',
      '<div>',
      '',
    ]) {
      await assertReads(`${start}<!--${A}--><p>x`, ['a']);
    }
    await assertReads(`<span>x<!--${A}-->`, ['a'], [], { contentType: 'text/html' });
  });
});

describe('the encoding of HTML', () => {
  const content = `<!--${block('é')}-->`;
  const meta = (charset) => page(`<meta charset="${charset}">${content}`);
  for (const [name, [input, options]] of Object.entries({
    'UTF-8 if none is stated': [bytes(page(content))],
    'that of meta charset': [latin1(meta('windows-1252'))],
    'that of meta http-equiv': [
      latin1(
        page(`<META CONTENT="text/html; charset=ISO-8859-1" HTTP-EQUIV=Content-Type>${content}`),
      ),
    ],
    'UTF-8 if meta names UTF-16 as "unicode"': [bytes(meta('unicode'))],
    'UTF-8 if meta names an unknown charset': [bytes(meta('utf8-general'))],
    'that of the first meta with a known charset': [latin1(meta('none"><meta charset="latin1'))],
    'windows-1252 for x-user-defined': [latin1(meta('x-user-defined'))],
    'that of meta if the content type has an unknown charset': [
      latin1(meta('latin1')),
      { contentType: 'text/html; charset=none' },
    ],
    'not that of a meta in a comment': [bytes(page(`<!--<meta charset=latin1>-->${content}`))],
    'that of the XML declaration': [
      latin1(`<?xml version="1.0" encoding="latin1"?>${page(content)}`),
    ],
    'that of a UTF-8 mark before meta': [bytes('\uFEFF', meta('latin1'))],
    'that of a UTF-16 mark': [Buffer.from(`\uFEFF${meta('utf-16')}`, 'utf16le')],
    'UTF-8 if meta wrongly says UTF-16': [bytes(meta('utf-16'))],
    'that of the content type before meta': [
      latin1(meta('utf-8')),
      { contentType: 'text/html; charset=latin1' },
    ],
    'that of the option before all': [latin1(meta('utf-8')), { encoding: 'latin1' }],
    'of no account in a string': [meta('shift_jis')],
    'of no account outside the blocks': [bytes(page('<p>'), [0xe9, 0], content)],
    "XML's in well-formed XHTML": [bytes(xhtml(`<meta charset="latin1"/>${content}`))],
  })) {
    it(`is ${name}`, () => assertReads(input, ['é'], [], options));
  }

  it('may have several bytes to a character', () => {
    const [before, after] = meta('Shift_JIS').split('é');
    return assertReads(bytes(before, [0x93, 0xfa, 0x96, 0x7b], after), ['日本']);
  });

  it('must fit the bytes of a block', async () => {
    const input = latin1(page(content));
    await assertRefused(input, {
      code: 'invalid-bytes',
      line: 2,
      column: content.indexOf('é') + 1,
    });
    await assertReads(input, ['\uFFFD'], ['invalid-bytes'], LENIENT);
  });

  it('is not guessed for bytes that are not UTF-8, if meta names an unknown one', () =>
    assertRefused(latin1(meta('klingon')), {
      code: 'invalid-bytes',
      message: /the encoding option\./,
    }));

  it('must be a known one if the option names it', () =>
    assertRefused(bytes(meta('utf-8')), { code: 'unknown-encoding' }, { encoding: 'klingon' }));
});

describe('XHTML', () => {
  const content = `<!--${A}-->\n${B}\n${script(block('c'))}\n${script(`<![CDATA[${block('d')}]]>`)}`;
  for (const [name, rest] of [
    ['is', ''],
    ['is not', '&nbsp;<br>'],
  ]) {
    it(`gives each block once, in order, if it ${name} well-formed`, async () => {
      const result = await read(xhtml(content + rest), { mode: 'strict' });
      assert.deepEqual(result.labels, ['a', 'b', 'c', 'd']);
      assert.deepEqual(places(result), [
        ['xhtml', '/html/comment()/rdf:RDF', 2, 5],
        ['xhtml', '/html/rdf:RDF', 3, 1],
        ['xhtml', '/html/script/rdf:RDF', 4, 36],
        ['xhtml', '/html/script/rdf:RDF', 5, 45],
      ]);
    });
  }

  it('has the entities of its DTD', () =>
    assertReads(`<!DOCTYPE html [<!ENTITY e "a">]>${xhtml(block('&e;'))}`, ['a']));

  it('takes no block from a comment inside a block', () =>
    assertReads(xhtml(A.replace('><', `><!--${B}--><`)), ['a']));
});

describe('bad HTML', () => {
  it('places a fault in the page', () =>
    assertRefused(page(`<p>x <!--${BROKEN}-->`), {
      code: 'forbidden-name',
      line: 2,
      column: 10 + BROKEN.indexOf('<rdf:li'),
    }));

  const unclosed = A.replace('</rdf:RDF>', '');
  for (const [name, content] of Object.entries({
    'breaks the grammar': `<!--${BROKEN}--><!--${B}-->`,
    'is not well-formed': `<!--${rdf('<ex:a></ex:b>')}-->${B}`,
    'has no end tag in its comment': `<!--${unclosed}${B}-->`,
    'has no end tag in the page': `<div>${unclosed}${B}</div>`,
    'is cut off by the end of the page': B + unclosed,
  })) {
    it(`skips a block that ${name}, only in lenient mode`, async () => {
      await assertRefused(page(content), { line: 2 });
      await assertReads(page(content), ['b'], ['broken-block'], LENIENT);
    });
  }

  it('repairs a block in lenient mode', () =>
    assertReads(
      page(`<!--${block('&eacute; & b')}-->`),
      ['é & b'],
      ['html-entity', 'bare-ampersand'],
      LENIENT,
    ));

  it('holds the page to the limits', async () => {
    const options = { ...LENIENT, limits: { depth: 7, attributes: 3 } };
    const code = 'limit-exceeded';
    const deep = rdf('<ex:A><ex:p>'.repeat(4) + '</ex:p></ex:A>'.repeat(4));
    await assertRefused(page(deep), { code, message: /depth/, line: 2 }, options);
    await assertRefused(page('<b a b c d>'), { code, message: /attributes/ }, options);
  });

  it('ends table cells where HTML implies their end tags', async () => {
    const { blocks } = await read(page(`<table>${'<tr><td><font>x'.repeat(50)}${A}`));
    assert.equal(blocks[0].path, '/html/table/tr/td/font/rdf:RDF');
  });

  it('reads a page with more unclosed tags than XML may nest, and keeps its paths short', async () => {
    const soup = '<a href=x><font size=2>link '.repeat(15_000);
    const scoped = `<div ${NAMESPACES} xml:lang="de">${soup}${block('b', '')}</div>`;
    const { blocks, quads } = await read(page(`${soup}<!--${A}-->${scoped}${block('c')}`));
    assertGraph(quads, '<> ex:label "a", "b"@de, "c".');
    assert.equal(blocks[1].path, `/html${'/a/font'.repeat(255)}/a/rdf:RDF`);
  });

  it('gives all scripts one allowance for entities', async () => {
    const dtd = `<!DOCTYPE r [<!ENTITY a "${'x'.repeat(100)}"><!ENTITY b "${'&a;'.repeat(30)}">]>`;
    const one = script(dtd + block('&b;'));
    const options = { limits: { expansionAllowance: 10_000, expansionRatio: 1 } };
    await assertReads(page(one), ['x'.repeat(3000)], [], options);
    const late = page(script(block('a')).repeat(20) + one);
    await assertReads(late, [...Array(20).fill('a'), 'x'.repeat(3000)], [], options);
    const refusal = { code: 'limit-exceeded', message: /limit of 10000 / };
    await assertRefused(page(one.repeat(10)), refusal, options);
  });
});
