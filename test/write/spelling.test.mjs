import assert from 'node:assert/strict';
import { Parser } from 'n3';
import { parse } from 'rdfxml-kit';
import { feedToTurtle } from 'rdfxml-kit/turtle';
import { write } from 'rdfxml-kit/write';
import { assertDone, feed, node, rdfxml } from '../support/command-setting.mjs';
import { assertGraph, document, EX, RDF } from '../support/rdf.mjs';

const XSD = 'http://www.w3.org/2001/XMLSchema#';
const FORMATS = { turtle: 'Turtle', ntriples: 'N-Triples', nquads: 'N-Quads', trig: 'TriG' };

const about = (body, attributes = '') =>
  `<rdf:Description rdf:about="${EX}s" ${attributes}>${body}</rdf:Description>`;
const convert = (input, ...flags) => rdfxml(['convert', '-', ...flags], { input });
const read = (text, syntax = 'turtle') => new Parser({ format: FORMATS[syntax] }).parse(text);

/** The Turtle of some nodes, once it is known to be the expected graph. */
async function turtleOf(body, expected) {
  const { stdout, ...rest } = await convert(document(body));
  assert.deepEqual(rest, { status: 0, stderr: '' });
  assertGraph(read(stdout), expected);
  return stdout;
}

describe('the spelling of terms', () => {
  it('lays out Turtle by subject, with the prefixes of the document', async () => {
    const body = `<ex:T rdf:about="${EX}s"><ex:p>1</ex:p><ex:p>2</ex:p></ex:T>${node('庭')}`;
    const prefixes = `@prefix rdf: <${RDF}>.\n@prefix ex: <${EX}>.\n\n`;
    const statements = 'ex:s a ex:T;\n    ex:p "1", "2".\n\nex:庭 ex:p "v".\n';
    assertDone(await convert(document(body)), prefixes + statements);
  });

  describe('prefixes and names', () => {
    it('does not use a prefix for two namespaces', async () => {
      const body =
        '<x:p xmlns:x="urn:a:">1</x:p><x:p xmlns:x="urn:b:">2</x:p><y:p xmlns:y="urn:a:">3</y:p>';
      const text = await turtleOf(about(body), 'ex:s <urn:a:p> "1", "3"; <urn:b:p> "2".');
      assert.equal(text.match(/@prefix x:/g).length, 1);
    });

    it('does not take an IRI for a prefixed name when a prefix is named like its scheme', () => {
      const body = '<urn:p rdf:resource="urn:isbn:1"/><geo:p rdf:resource="geo:1"/>';
      const expected = 'ex:s <http://u/p> <urn:isbn:1>; <http://g/p> <geo:1>.';
      return turtleOf(about(body, 'xmlns:urn="http://u/" xmlns:geo="http://g/"'), expected);
    });

    it('leaves out the prefixes that a reader would refuse or misread', async () => {
      const unused = `xmlns:r="relative" xmlns:s="urn:a b" xmlns:d="http://h/a/../"
        xmlns:a..b="urn:c:" xmlns:true.a="urn:d:"`;
      const body = '<_a:p xmlns:_a="urn:a:">1</_a:p><a.:p xmlns:a.="urn:b:">2</a.:p>';
      const text = await turtleOf(about(body, unused), 'ex:s <urn:a:p> "1"; <urn:b:p> "2".');
      assert.deepEqual(text.match(/@prefix \S*/g), ['@prefix rdf:', '@prefix ex:']);
    });

    it('writes in full the names that would need escapes', async () => {
      const locals = ['a.', '-a', '.a', 'a/b', 'a%2', 'a%2g', 'a(1)', 'a×b', 'a,b', '·a'];
      const body = locals.map((local) => `<ex:p rdf:resource="${EX}${local}"/>`).join('');
      const objects = locals.map((local) => `<${EX}${local}>`).join(', ');
      assert.ok((await turtleOf(about(body), `ex:s ex:p ${objects}.`)).includes(objects));
    });

    it('shortens every name that needs no escape', async () => {
      const locals = ['', 'a%20b', '%41', 'video:height', ':', '1', 'a..b', 'a·‿b', 'ℵ', '𐐀𐐀', 'ｱ'];
      const body = locals.map((local) => `<ex:p rdf:resource="${EX}${local}"/>`).join('');
      const objects = locals.map((local) => `ex:${local}`).join(', ');
      assert.ok((await turtleOf(about(body), `ex:s ex:p ${objects}.`)).includes(objects));
    });

    it('writes any node ID as a label of its own', () => {
      const ids = ['a.', 'a', 'a_2e_', 'a-', 'é', '_0'];
      const body = ids.map((id) => `<rdf:Description rdf:nodeID="${id}" ex:p="${id}"/>`).join('');
      return turtleOf(body, ids.map((id) => `[] ex:p "${id}".`).join(''));
    });

    it('copes with more prefixes than it declares', () => {
      const numbers = Array.from({ length: 1100 }, (_, index) => index);
      const body = numbers.map((n) => `<n${n}:p xmlns:n${n}="urn:${n}:">v</n${n}:p>`).join('');
      return turtleOf(about(body), numbers.map((n) => `ex:s <urn:${n}:p> "v".`).join(''));
    });
  });

  describe('literals', () => {
    it('escapes what a string cannot hold, and no more', async () => {
      const text = '&#1;&#x1F;&#x7F;&#8;&#9;&#10;&#12;&#13;"\\\'é😀';
      const input = `<?xml version="1.1"?>${document(node('s', text))}`;
      const expected = String.raw`"\u0001\u001F\u007F\b\t\n\f\r\"\\'é😀"`;
      for (const syntax of ['turtle', 'ntriples']) {
        const { stdout } = await convert(input, '--to', syntax);
        assert.equal(/".*"/.exec(stdout)[0], expected);
      }
    });

    it('uses a shorthand only where it keeps the lexical form and the type', async () => {
      const bare = {
        integer: ['+007', '-0'],
        decimal: ['1.50', '.5'],
        double: ['1E0', '1.e-3'],
        boolean: ['true'],
      };
      const quoted = {
        integer: ['1.0', ' 1', '1\n', ''],
        decimal: ['1', '1.'],
        double: ['1.5', 'INF'],
        boolean: ['1', 'TRUE'],
        int: ['1'],
      };
      const pairs = (table) =>
        Object.entries(table).flatMap(([type, forms]) => forms.map((form) => [form, XSD + type]));
      const all = [...pairs(bare), ...pairs(quoted)];
      const body = all.map(([form, type]) => `<ex:p rdf:datatype="${type}">${form}</ex:p>`);
      const objects = all.map(([form, type]) => `${JSON.stringify(form)}^^<${type}>`);
      const text = await turtleOf(about(body.join('')), `ex:s ex:p ${objects.join(', ')}.`);
      assert.ok(text.includes('ex:p +007, -0, 1.50, .5, 1E0, 1.e-3, true, "1.0"^^'));
    });
  });

  describe('syntaxes', () => {
    const typed = `<ex:T rdf:about="${EX}a"/>`;
    const body = `<ex:p rdf:parseType="Triple">${typed}</ex:p>
      <n:q xmlns:n="urn:n:" xml:lang="ar" its:dir="rtl">نص</n:q>`;
    const attributes = 'rdf:version="1.2" xmlns:its="http://www.w3.org/2005/11/its"';
    const whole = document(about(body), attributes);
    const triples = 'ex:s ex:p <<( ex:a a ex:T )>>; <urn:n:q> "نص"@ar--rtl';

    for (const syntax of Object.keys(FORMATS)) {
      const flags = ['nquads', 'trig'].includes(syntax) ? ['--graph', `${EX}g`] : [];
      const expected = flags.length > 0 ? `ex:g { ${triples} }` : `${triples}.`;

      it(`writes ${syntax} ${flags[0] ?? ''}`, async () => {
        const { status, stdout } = await convert(whole, '--to', syntax, ...flags);
        assertGraph(read(stdout, syntax), expected);
        assert.equal(status, 0);
      });

      it(`leaves valid ${syntax} after an error, with every quad before it`, async () => {
        const input = whole.replace('</rdf:Description>', '</wrong>');
        const { status, stdout } = await convert(input, '--to', syntax, ...flags);
        assertGraph(read(stdout, syntax), expected);
        assert.equal(status, 1);
      });
    }

    it('spells out rdf:type inside an N-Triples triple term', async () => {
      const { stdout } = await convert(whole, '--to', 'ntriples');
      const first = `<${EX}s> <${EX}p> <<( <${EX}a> <${RDF}type> <${EX}T> )>> .`;
      assert.equal(stdout.split('\n')[0], first);
    });

    it('writes triple terms nested deeper than the stack', async () => {
      const open = '<ex:p rdf:parseType="Triple"><rdf:Description rdf:about="urn:s">'.repeat(9000);
      const close = '</rdf:Description></ex:p>'.repeat(9000);
      const input = document(about(`${open}<ex:p>v</ex:p>${close}`), 'rdf:version="1.2"');
      const { stdout } = await convert(input, '--max-depth', '20000');
      const term = `${'<<( <urn:s> ex:p '.repeat(9000)}"v"${' )>>'.repeat(9000)}`;
      assert.ok(stdout.endsWith(`ex:s ex:p ${term}.\n`));
    });
  });

  it('gives the same lines from the command as from the library', async () => {
    const long = about(`<ex:p>${'庭"'.repeat(300_000)}</ex:p><ex:q xml:lang="en">😀</ex:q>`);
    const input = document(`${node('é')}${long}${node('t', '')}`);
    assertDone(
      await convert(input, '--to', 'ntriples'),
      write(parse(input), { format: 'ntriples' }),
    );
  });

  it('writes the triples of a feed that come before a term that RDF/XML cannot hold', async () => {
    const input = `<?xml version="1.1"?>${feed('&#1;')}`;
    const { status, stdout } = await convert(input, '--to', 'rdfxml');
    assert.match(stdout, /<title>News<\/title>/);
    assert.equal(status, 1);
  });

  it('keeps long output whole and in order', async () => {
    const title = '庭'.repeat(400_000);
    const expected = feedToTurtle(feed('TITLE')).replace('TITLE', title);
    assert.equal(feedToTurtle(feed(title)), expected);
    assertDone(await convert(feed(title)), expected);
  });
});
