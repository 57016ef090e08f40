import assert from 'node:assert/strict';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { about, drain, itReads, numbers, outcome } from '../support/grammar.mjs';
import { document } from '../support/rdf.mjs';

const link = (reference) => about(`<ex:p rdf:resource="${reference.replaceAll('&', '&amp;')}"/>`);

function itResolves(baseIRI, pairs) {
  for (const [reference, expected] of Object.entries(pairs)) {
    it(`resolves <${reference}> against <${baseIRI}>`, () => {
      for (const iriValidationStrategy of ['pragmatic', 'strict', 'none']) {
        const { quads, error } = outcome(link(reference), { baseIRI, iriValidationStrategy });
        assert.ifError(error);
        assert.equal(quads[0].object.value, expected);
      }
    });
  }
}

describe('the examples of RFC 3986, section 5.4', () => {
  itResolves('http://a/b/c/d;p?q', {
    'g:h': 'g:h',
    g: 'http://a/b/c/g',
    './g': 'http://a/b/c/g',
    'g/': 'http://a/b/c/g/',
    '/g': 'http://a/g',
    '//g': 'http://g',
    '?y': 'http://a/b/c/d;p?y',
    'g?y': 'http://a/b/c/g?y',
    '#s': 'http://a/b/c/d;p?q#s',
    'g#s': 'http://a/b/c/g#s',
    'g?y#s': 'http://a/b/c/g?y#s',
    ';x': 'http://a/b/c/;x',
    'g;x': 'http://a/b/c/g;x',
    'g;x?y#s': 'http://a/b/c/g;x?y#s',
    '': 'http://a/b/c/d;p?q',
    '.': 'http://a/b/c/',
    './': 'http://a/b/c/',
    '..': 'http://a/b/',
    '../': 'http://a/b/',
    '../g': 'http://a/b/g',
    '../..': 'http://a/',
    '../../': 'http://a/',
    '../../g': 'http://a/g',
    '../../../g': 'http://a/g',
    '../../../../g': 'http://a/g',
    '/./g': 'http://a/g',
    '/../g': 'http://a/g',
    'g.': 'http://a/b/c/g.',
    '.g': 'http://a/b/c/.g',
    'g..': 'http://a/b/c/g..',
    '..g': 'http://a/b/c/..g',
    './../g': 'http://a/b/g',
    './g/.': 'http://a/b/c/g/',
    'g/./h': 'http://a/b/c/g/h',
    'g/../h': 'http://a/b/c/h',
    'g;x=1/./y': 'http://a/b/c/g;x=1/y',
    'g;x=1/../y': 'http://a/b/c/y',
    'g?y/./x': 'http://a/b/c/g?y/./x',
    'g?y/../x': 'http://a/b/c/g?y/../x',
    'g#s/./x': 'http://a/b/c/g#s/./x',
    'g#s/../x': 'http://a/b/c/g#s/../x',
    'http:g': 'http:g',
  });
});

describe('other references', () => {
  itResolves('http://a/b?x/y#f', {
    c: 'http://a/c',
    '': 'http://a/b?x/y',
    '?': 'http://a/b?',
    '#': 'http://a/b?x/y#',
    'g?t=1:2': 'http://a/g?t=1:2',
    'g#a:b': 'http://a/g#a:b',
    'http://c/d/../e': 'http://c/e',
    'HTTP://Ünï.Example:80/%7e/%C3%a9/é': 'HTTP://Ünï.Example:80/%7e/%C3%a9/é',
  });
  itResolves('http://a', { g: 'http://a/g', '#s': 'http://a#s' });
  itResolves('file:///C:/d/e.rdf', { '../f': 'file:///C:/f' });
  itResolves('urn:isbn:1', { '#s': 'urn:isbn:1#s', g: 'urn:g' });
});

describe('xml:base', () => {
  itReads([
    [
      'is resolved against the base around it, and ends with its element',
      about(
        '<ex:p xml:base="b/"><ex:A rdf:about="d" xml:base="c/"/></ex:p><ex:p rdf:resource="e"/>',
        'xml:base="/a/"',
      ),
      '</a/#s> ex:p </a/b/c/d>, </a/e>. </a/b/c/d> a ex:A.',
    ],
    [
      'applies to the same datatype reference anew',
      about('<ex:p rdf:datatype="t">1</ex:p><ex:p rdf:datatype="t" xml:base="/x/">2</ex:p>'),
      '<#s> ex:p "1"^^<t>, "2"^^</x/t>.',
    ],
    [
      'ends for a datatype reference too',
      about(
        '<ex:p rdf:datatype="#t">1</ex:p><ex:p rdf:datatype="#t" xml:base="b">2</ex:p><ex:p rdf:datatype="#t">3</ex:p>',
      ),
      '<#s> ex:p "1"^^<#t>, "2"^^<b#t>, "3"^^<#t>.',
    ],
    [
      'lets an rdf:ID be used again, and loses its fragment',
      document('<ex:A rdf:ID="i"/><ex:A rdf:ID="i" xml:base="other#f"/>'),
      '<#i> a ex:A. <other#i> a ex:A.',
    ],
  ]);

  it('stands in for a missing baseIRI', () => {
    const { quads } = outcome(about('<ex:p/>', 'xml:base="urn:b"'), { baseIRI: undefined });
    assert.equal(quads[0].subject.value, 'urn:b#s');
  });

  it('is no base if it is relative itself', () => {
    const { error } = outcome(about('<ex:p/>', 'xml:base="b/"'), { baseIRI: undefined });
    assert.equal(error.code, 'no-base');
  });

  it('counts against the valueLength limit together with those around it', () => {
    const start = `<ex:p rdf:parseType="Resource" xml:base="${'a'.repeat(99)}/">`;
    const nested = (depth) => about(start.repeat(depth) + '</ex:p>'.repeat(depth));
    const limits = { valueLength: 10_000 };
    assert.equal(outcome(nested(10), { limits }).quads.length, 10);
    assert.equal(outcome(nested(20), { limits }).error.code, 'limit-exceeded');
  });
});

describe('a base that is used many times', () => {
  const under = (length, record, options) => {
    const records = numbers(1000).map(record).join('');
    return outcome(document(records, `xml:base="http://h/${'a'.repeat(length)}/"`), options);
  };
  const uses = {
    'references with dot segments': (n) => `<ex:A rdf:about="../${n}"/>`,
    'inner bases': (n) => `<ex:A xml:base="${n}"/>`,
    'IDs between those of another base': (n) =>
      n % 2 ? `<ex:A rdf:ID="i${n}"/>` : `<ex:A rdf:ID="i${n}" xml:base="urn:b"/>`,
  };
  for (const [title, record] of Object.entries(uses)) {
    it(`is refused if it is huge, and not if it is merely long: ${title}`, () => {
      assert.equal(under(100_000, record).error?.code, 'limit-exceeded');
      assert.equal(under(1000, record, { limits: { expansionAllowance: 0 } }).quads.length, 1000);
    });
  }

  it('may be huge if references are only appended to it', () => {
    const record = (n) => `<ex:A rdf:ID="i${n}"><ex:p rdf:resource="${n}"/></ex:A>`;
    assert.equal(under(100_000, record).quads.length, 2000);
  });
});

describe('validateUri: false', () => {
  it('lets relative IRIs and namespaces through, as rdfxml-streaming-parser does', async () => {
    const input = about('<u:p xmlns:u="terms#" rdf:resource="#a b"/>');
    const values = (quads) =>
      quads.map((q) => [q.subject.value, q.predicate.value, q.object.value]);
    for (const baseIRI of [undefined, 'http://a/b']) {
      const theirs = await drain(new RdfXmlParser({ baseIRI, validateUri: false }).end(input));
      const ours = outcome(input, { baseIRI, validateUri: false });
      assert.equal(theirs.quads.length, 1);
      assert.deepEqual([values(ours.quads), ours.warnings], [values(theirs.quads), []]);
    }
  });
});

describe('the strict IRI strategy', () => {
  const codeFor = (iri) => outcome(link(iri), { iriValidationStrategy: 'strict' }).error?.code;
  const valid = [
    'a:',
    'mailto:a@b',
    "http://u:p@h:/!$&'()*+,;=:@-._~%2F?/?#/?",
    'http://h/\u{10000}?\uE000',
    'http://[::]/',
    'http://[1:2:3:4:5:6:7:8]:80',
    'http://[1:2:3:4:5:6:7::]',
    'http://[::ffff:192.0.2.1]',
    'http://[1:2:3:4:5:6:192.0.2.1]',
    'http://[v7.a:b]',
  ];
  const invalid = [
    'http://h/%',
    'http://h/%2#0',
    'http://h/%zz',
    'http://h/[a]',
    'http://h/#a#b',
    'http://h/\uE000',
    'http://h/\x85',
    'http://h:port/',
    'http://a@b@c/',
    'http://[::1',
    'http://[1::2::3]',
    'http://[1:2:3:4:5:6:7]',
    'http://[1:2:3:4::5:6:7:8]',
    'http://[12345::]',
    'http://[::256.0.0.1]',
    'http://[]',
  ];
  for (const iri of valid) it(`accepts ${iri}`, () => assert.equal(codeFor(iri), undefined));
  for (const iri of invalid) it(`refuses ${iri}`, () => assert.equal(codeFor(iri), 'not-rfc-3987'));

  it('refuses a long IRI whose fault is at its end', () => {
    assert.equal(codeFor(`http://h/${'a'.repeat(100_000)}%`), 'not-rfc-3987');
  });
});
