import assert from 'node:assert/strict';
import { Store } from 'oxigraph';
import { rdfxml } from '../support/command.mjs';
import { document } from '../support/rdf.mjs';

const BAD = [
  'http://e/100%.csv',
  'http://e/get?f[0]=csv',
  'http://e/a#b#c',
  'http://e:x/',
  'http://[/',
];
const IRIS = ['urn:good', ...BAD];
const each = (spell) => IRIS.map(spell).join('\n');
/** One statement for each IRI. In Turtle, each has a good triple too. */
const INPUTS = {
  rdfxml: document(
    each(
      (iri) => `<rdf:Description rdf:about="urn:s"><ex:p rdf:resource="${iri}"/></rdf:Description>`,
    ),
  ),
  ntriples: each((iri) => `<urn:s> <urn:p> "a"^^<${iri}> .`),
  nquads: each((iri) => `<urn:s> <urn:p> "a" <${iri}> .`),
  turtle: each((iri) => `@prefix p: <${iri}>. <urn:s> <urn:p> <urn:good>; <urn:p> p:.`),
  trig: each((iri) => `<${iri}> { <urn:s> <urn:p> 1 . <urn:s> <urn:p> 1 }`),
};

function sizeInStore(lines) {
  const store = new Store();
  store.load(lines, { format: 'application/n-quads' });
  return store.size;
}

describe('--strict-iris', () => {
  for (const [syntax, input] of Object.entries(INPUTS)) {
    const run = (command, ...flags) =>
      rdfxml([command, '-', `--from=${syntax}`, ...flags], { input });
    const convert = (...flags) => run('convert', '--to=nquads', ...flags);

    it(`is needed for a store to load ${syntax}`, async () => {
      const { status, stdout } = await convert();
      assert.equal(status, 0);
      assert.throws(() => sizeInStore(stdout));
    });

    it(`makes a bad IRI in ${syntax} an error`, async () => {
      const { status, stderr } = await convert('--strict-iris');
      assert.match(stderr, /error not-rfc-3987 .*100%\.csv.*--lenient/);
      assert.equal(status, 1);
    });

    it(`has validate report each bad IRI in ${syntax}`, async () => {
      const { stdout } = await run('validate', '--strict-iris');
      assert.equal(stdout.match(/error not-rfc-3987/g).length, BAD.length);
    });

    it(`repairs ${syntax} with --lenient`, async () => {
      const { status, stdout } = await convert('--strict-iris', '--lenient');
      assert.deepEqual([status, sizeInStore(stdout)], [0, IRIS.length]);
    });

    it(`skips in ${syntax} with --keep-going`, async () => {
      const { status, stdout } = await convert('--strict-iris', '--keep-going');
      assert.deepEqual([status, sizeInStore(stdout)], [3, 1]);
      assert.doesNotMatch(stdout, /http:\/\/(?!example|www)/);
    });
  }

  it('declares no bad namespace', async () => {
    const input = document('<p:A xmlns:p="http://e/100%#" xmlns:unused="http://e/[/"/>');
    const { stdout } = await rdfxml(['convert', '-', '--strict-iris', '--lenient'], { input });
    const store = new Store();
    store.load(stdout, { format: 'text/turtle' });
    assert.equal(store.size, 1);
  });

  it('repairs the name of an element', async () => {
    const input = document('<p:A xmlns:p="http://e/100%#"/>');
    const { stdout } = await rdfxml(['convert', '-', '--to=nquads', '--strict-iris', '--lenient'], {
      input,
    });
    assert.match(stdout, /<http:\/\/e\/100%25#A>/);
  });

  it('holds the graph of --graph to RFC 3987', async () => {
    const { status } = await rdfxml([
      'convert',
      '-',
      '--to=nquads',
      '--strict-iris',
      '--graph=urn:%',
    ]);
    assert.equal(status, 2);
  });
});
