import assert from 'node:assert/strict';
import { parse, validate } from 'rdfxml-kit';
import { about } from '../support/grammar.mjs';
import { BASE, document, EX, RDF } from '../support/rdf.mjs';

const XSD = 'http://www.w3.org/2001/XMLSchema#';
const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
const OWL = 'http://www.w3.org/2002/07/owl#';
const SKOS = 'http://www.w3.org/2004/02/skos/core#';

const problemsOf = (input) => validate(input, { baseIRI: BASE });
const link = (iri, attributes) => about(`<ex:p rdf:resource="${iri}"/>`, attributes);
const typed = (text, name) => about(`<ex:p rdf:datatype="${XSD}${name}">${text}</ex:p>`);
const property = (namespace, name) => about(`<v:${name} xmlns:v="${namespace}">x</v:${name}>`);
const assertClean = (input) => assert.deepEqual(problemsOf(input), []);

function assertWarns(input, code, message = /./) {
  const problems = problemsOf(input);
  const found = problems.map((each) => `${each.line}:${each.column} ${each.severity} ${each.code}`);
  assert.deepEqual(found, [`3:1 warning ${code}`], input);
  assert.match(problems[0].message, message);
}

describe('the lint iri-syntax', () => {
  for (const [iri, message] of [
    ['http://a/b%zz', /"%" without two.*"%25"/],
    ['http://a/100%', /"%" without two/],
    ['http://a/b#c#d', /second "#".*"%23"/],
    ['http://a/b?c[]=1', /a "\[" .*"%5B"/],
    ['http://a:b/', /host or port/],
    ['http://[::g]/', /IPv6/],
    ['http://a/\uE000', /U\+E000/],
    ['urn:\uFFFD', /U\+FFFD/],
  ]) {
    it(`names what is wrong with ${iri}`, () => assertWarns(link(iri), 'iri-syntax', message));
  }

  it('passes unusual IRIs that are valid', () => {
    for (const iri of [
      'http://[::1]:80/',
      'http://é.example/庭?\uE000#/?',
      'a:%c3%A9',
      'file:/a',
    ]) {
      assertClean(link(iri));
    }
  });
});

describe('the lint name-as-iri', () => {
  for (const [iri, meant, attributes] of [
    ['ex:b', `"${EX}b"`],
    ['xsd:string', `"${XSD}string"`],
    ['geo:Point', 'wgs84_pos#Point"'],
    ['my_ns:b', '"urn:my:b"', 'xmlns:my_ns="urn:my:"'],
    ['_:b1', 'rdf:nodeID="b1"'],
  ]) {
    it(`says what ${iri} was meant as`, () => {
      assertWarns(link(iri, attributes), 'name-as-iri', new RegExp(`Did you mean .*${meant}\\?$`));
    });
  }

  it('passes real schemes, even if they are prefixes too', () => {
    const prefixes = 'xmlns:doi="urn:a:" xmlns:http="urn:b:" xmlns:urn="urn:c:" xmlns:own="own:"';
    for (const iri of ['doi:10.1/2', 'http://a/', 'urn:x:y', 'geo:48.2,16.3', 'own:a', 'other:a']) {
      assertClean(link(iri, prefixes));
    }
    for (const iri of ['http://a/_:b', 'http://a/ex:b', './ex:b', 'rdf:#1', 'constructor:a']) {
      assertClean(link(iri));
    }
  });
});

describe('the lint ill-typed-literal', () => {
  // Each row has a datatype, its values, and texts that are not its values.
  for (const [name, valid, invalid] of [
    ['boolean', 'true|0', 'yes|True|'],
    ['integer', `+007|-0|${'9'.repeat(400)}`, '1.0|1e3| 1|٣|'],
    ['decimal', '1.|.5|-1.50', '.|1e3|1,5'],
    ['double', '1|-1.5E-3|+INF|NaN', 'inf|-NaN|1e'],
    ['long', '-9223372036854775808|9223372036854775807', '9223372036854775808'],
    ['unsignedLong', '18446744073709551615|-0', `18446744073709551616|-1|${'9'.repeat(400)}`],
    ['byte', `-128|${'0'.repeat(50)}127`, '128|-129'],
    ['positiveInteger', '1', '0'],
    ['nonPositiveInteger', '0|-5', '1'],
    [
      'date',
      '2000-02-29+14:00|-0044-03-15|0000-02-29|12024-02-29Z',
      '1900-02-29|2023-04-31|2023-1-01|02024-01-01|2024-01-01+14:01',
    ],
    [
      'dateTime',
      '2020-01-01T24:00:00|2020-01-01T00:00:00.123456Z',
      '2020-01-01T24:00:01|2020-01-01T00:00:60',
    ],
    ['dateTimeStamp', '2020-01-01T00:00:00-05:00', '2020-01-01T00:00:00'],
    ['time', '23:59:59Z', '23:59'],
    ['gYear', '2024|-0001', '24'],
    ['gYearMonth', '2024-12', '2024-13'],
    ['gMonthDay', '--02-29', '--02-30'],
    ['gMonth', '--02', '02'],
    ['gDay', '---31', '---32'],
    ['duration', 'P1Y|-PT1.5S|P1Y2M3DT4H5M6S', 'P|PT|P1YT|P1S|P1M1Y|P1W'],
    ['yearMonthDuration', 'P13M', 'P1D'],
    ['dayTimeDuration', 'P1DT1M', 'P1M'],
    ['hexBinary', '|0aFF', '0|#000000'],
    ['base64Binary', '|YQ==|YW I=|YWJj', 'YQ|YR==|YQ==YQ==| YWJj'],
    ['language', 'en|de-CH-1996', '|en_US|en-|1en|en-abcdefghi'],
    ['token', 'a b|', 'a  b|a '],
    ['normalizedString', ' a  b', 'a\tb'],
    ['NCName', 'é-1', 'a:b|1'],
    ['Name', 'a:b', '1'],
    ['NMTOKEN', '1', 'a b'],
  ]) {
    it(`knows the values of xsd:${name}`, () => {
      for (const text of valid.split('|')) assertClean(typed(text, name));
      for (const text of invalid.split('|')) assertWarns(typed(text, name), 'ill-typed-literal');
    });
  }

  for (const [text, name, advice] of [
    [' 1 ', 'int', /Remove the white space/],
    ['TRUE', 'boolean', /mean "true"/],
    ['1,5', 'decimal', /mean "1\.5"/],
    ['1,500', 'decimal', /like -1\.5\.$/],
    ['1.5', 'integer', /mean the datatype xsd:decimal/],
    ['2024/03/01', 'date', /mean "2024-03-01"/],
    ['2024-03-01', 'dateTime', /mean the datatype xsd:date\?/],
    ['2024-03-01 09:30+0100', 'dateTime', /mean "2024-03-01T09:30:00\+01:00"/],
  ]) {
    it(`advises on "${text}" as xsd:${name} only if the meaning is plain`, () => {
      assertWarns(typed(text, name), 'ill-typed-literal', advice);
    });
  }

  it('takes values of millions of characters', () => {
    const long = '1'.repeat(8e6);
    for (const name of ['integer', 'double', 'gYear', 'hexBinary', 'base64Binary', 'NMTOKEN']) {
      assertClean(typed(long, name));
    }
  });
});

describe('the lint near-namespace', () => {
  for (const [namespace, name, meant] of [
    [RDFS.replace('http', 'https'), 'label', RDFS],
    [RDFS.replace('#', '/'), 'label', RDFS],
    [RDFS.replace('#', ''), 'label', RDFS],
    [RDFS.replace('01', '02'), 'label', RDFS],
    [OWL.replace('www.', ''), 'sameAs', OWL],
    [OWL.replace('w3', 'w3c'), 'sameAs', OWL],
    [SKOS.toUpperCase(), 'note', SKOS],
    [RDF.replace('http', 'https'), 'value', RDF],
    ['http://purl.org/dc/elements/1.1', 'title', 'http://purl.org/dc/elements/1.1/'],
    ['http://purl.org/dc/term/', 'title', 'http://purl.org/dc/terms/'],
    ['http://xmlns.com/foaf/0.1#', 'name', 'http://xmlns.com/foaf/0.1/'],
  ]) {
    it(`corrects ${namespace}`, () => {
      const message = new RegExp(`^The namespace "${namespace}" .*Did you mean "${meant}"`);
      assertWarns(property(namespace, name), 'near-namespace', message);
    });
  }

  it('warns once of a namespace, also where its terms are values', () => {
    const links = ['Class', 'Thing'].map(
      (name) => `<ex:p rdf:resource="${OWL.slice(0, -1)}${name}"/>`,
    );
    assertWarns(about(links.join('\n')), 'near-namespace');
  });

  it('passes the namespaces and pages next door', () => {
    for (const namespace of [
      'http://www.w3.org/2001/XMLSchema-instance',
      'http://www.w3.org/2001/XMLSchema-datatypes#',
      'http://www.w3.org/2008/05/skos-xl#',
      'http://purl.org/dc/elements/1.0/',
      'http://purl.org/dc/dcam/',
      'http://purl.org/dsw/terms/',
      'http://xmlns.com/wot/0.1/',
    ]) {
      assertClean(property(namespace, 'name'));
    }
    for (const page of [
      OWL.slice(0, -1),
      'https://purl.org/dc/terms/',
      `${SKOS.slice(0, -1)}/history`,
    ]) {
      assertClean(link(page));
    }
  });
});

describe('the lint undefined-term', () => {
  for (const [input, message] of [
    [property(RDFS, 'lable'), /^rdfs defines no term "lable"\. Did you mean rdfs:label\?$/],
    [property(OWL, 'sameas'), /mean owl:sameAs/],
    [property(OWL, 'subClassOf'), /mean rdfs:subClassOf/],
    [about(`<ex:p xmlns:s="${RDFS}" s:resource="a"/>`), /mean rdf:resource/],
    [property(SKOS, 'preflabl'), /mean skos:prefLabel/],
    [property(SKOS, 'colour'), /^skos defines no term "colour"\.$/],
    [link(`${RDFS}Property`), /mean rdf:Property/],
    [typed('1', 'Integer'), /mean xsd:integer/],
  ]) {
    it(`says ${message.source}`, () => assertWarns(input, 'undefined-term', message));
  }

  it('passes facets, the namespace itself, and vocabularies that it does not list', () => {
    assertClean(property(XSD, 'minInclusive'));
    assertClean(link(RDFS));
    assertClean(property('http://www.w3.org/2003/01/geo/wgs84_pos#', 'anything'));
  });
});

describe('the lints', () => {
  const BAD = 'rdf:about="a#b#c"';
  const placesIn = (input) => problemsOf(input).map(({ line, code }) => `${line} ${code}`);

  it('report an IRI once, at the element that has it', () => {
    const nested = `<ex:p>\n<ex:A ${BAD} ex:q="1">\n<ex:q>2</ex:q></ex:A></ex:p>`;
    assert.deepEqual(placesIn(about(nested)), ['4 iri-syntax']);
    assert.deepEqual(placesIn(about('<ex:p rdf:ID="s" rdf:resource="a#b#c"/>')), ['3 iri-syntax']);
  });

  it('report every use of a misspelt term', () => {
    const twice = about('<s:lable/>\n<s:lable/>', `xmlns:s="${RDFS}"`);
    assert.deepEqual(placesIn(twice), ['3 undefined-term', '4 undefined-term']);
  });

  it('look into triple terms, and at reifiers', () => {
    const triple = `<rdf:Description ${BAD}>\n<ex:q rdf:resource="ex:b"/></rdf:Description>`;
    const input = about(
      `<ex:p rdf:parseType="Triple">${triple}</ex:p>\n<ex:p rdf:annotation="ex:c">v</ex:p>`,
      'rdf:version="1.2"',
    );
    assert.deepEqual(placesIn(input), ['3 name-as-iri', '3 iri-syntax', '5 name-as-iri']);
  });

  it('see the last link before the input breaks off', () => {
    const input = document('<ex:A><ex:p rdf:resource="ex:b"/>').replace('</rdf:RDF>', '');
    assert.deepEqual(placesIn(input).slice(0, 1), ['2 name-as-iri']);
  });

  it('pass over an IRI of more than 8,000 characters', () => {
    assertWarns(link('urn:%'.padEnd(8000, 'x')), 'iri-syntax');
    assertClean(link('urn:%'.padEnd(8001, 'x')));
  });

  it('are silent in a parse', () => {
    const quads = parse(property(RDFS, 'lable'), { baseIRI: BASE, onWarning: assert.fail });
    assert.equal(quads.length, 1);
  });
});
