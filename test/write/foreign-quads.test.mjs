import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import { text as textOf } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Store } from 'n3';
import * as rdflib from 'rdflib';
import { RdfXmlParser } from 'rdfxml-kit';
import { RdfXmlError, RdfXmlSerializer, write } from 'rdfxml-kit/write';
import { rdfxml } from '../support/command.mjs';
import { document, EX, RDF, turtle } from '../support/rdf.mjs';
import {
  assertSameGraph,
  blank,
  ex,
  factory,
  literal,
  quad,
  rdf,
  readBack,
} from '../support/writing.mjs';

const FORMATS = ['turtle', 'trig', 'ntriples', 'nquads', 'rdfxml'];
const iri = (value) => factory.namedNode(value);
const withObject = (object) => quad(ex('s'), ex('p'), object);

function assertRefused(bad, format, message) {
  assert.throws(
    () => write([bad], { format }),
    (error) =>
      error instanceof RdfXmlError &&
      error.code === 'unwritable-term' &&
      message.test(error.message),
  );
}

describe('write, given quads from anywhere', () => {
  for (const [bad, message] of [
    [withObject(iri('urn:a> <urn:b')), /"urn:a> <urn:b" holds a space/],
    [withObject(iri('news')), /"news" is relative/],
    [withObject(literal('a', iri('urn:a"b'))), /"urn:a"b"/],
    [withObject(literal('a', 'en". <urn:a')), /no tag such as/],
    [withObject(literal('a', { language: 'en', direction: 'up' })), /direction "up"/],
    [withObject(literal('a', rdf('langString'))), /needs a language/],
    [withObject(literal('a\uD800')), /surrogate/],
    [withObject(factory.variable('v')), /Variable "v" cannot be the object/],
    [withObject(withObject(iri('a b'))), /"a b"/],
    [withObject(quad(ex('s'), ex('p'), ex('o'), ex('g'))), /triple term cannot be in the graph/],
    [quad(literal('a'), ex('p'), ex('o')), /Literal "a" cannot be the subject/],
    [quad(withObject(ex('o')), ex('p'), ex('o')), /Quad "" cannot be the subject/],
    [quad(ex('s'), blank('p'), ex('o')), /BlankNode "p" cannot be the predicate/],
    [quad(ex('s'), ex('p'), ex('o'), literal('g')), /cannot be the graph/],
  ]) {
    it(`refuses in every format, saying ${message.source}`, () => {
      for (const format of FORMATS) assertRefused(bad, format, message);
    });
  }

  for (const [bad, message] of [
    [quad(ex('s'), rdf('li'), ex('o')), /#li": it reserves/],
    [quad(ex('s'), rdf('about'), ex('o')), /#about": it reserves/],
    [quad(ex('s'), ex('1'), ex('o')), /#1": it does not end in an XML name/],
    [withObject(literal('a\x01')), /U\+0001, which is in "a\\u0001"/],
    [withObject(iri('http://h/a/../b')), /"http:\/\/h\/a\/..\/b": a reader removes/],
    [quad(ex('s'), ex('p'), ex('o'), ex('g')), /graph ".*#g"/],
  ]) {
    it(`refuses as RDF/XML, saying ${message.source}`, () => assertRefused(bad, 'rdfxml', message));
  }

  it('keeps apart labels that a syntax cannot hold', () => {
    const labels = ['', '1', '_1', '__5f_1', 'a.', '_a_2e_', 'a b', '"/><', '\uD800', 'é', 'a'];
    const quads = labels.map((label, index) => quad(blank(label), ex('p'), literal(`${index}`)));
    for (const format of FORMATS)
      assertSameGraph(readBack(write(quads, { format }), format), quads);
  });

  it('passes over a prefix that the format cannot declare', () => {
    const prefixes = {
      'a b': EX,
      'x"': EX,
      xml: EX,
      xmlns: 'urn:a:',
      e: 'urn:a">',
      its: 'urn:b:',
      ns: 'urn:c:',
    };
    const quads = turtle('ex:s ex:p "a"@en--ltr; <urn:a:p> 1; <urn:b:p> 2; <urn:c:p> 3.');
    for (const format of FORMATS)
      assertSameGraph(readBack(write(quads, { format, prefixes }), format), quads);
  });

  it('writes more namespaces than it declares', () => {
    const quads = Array.from({ length: 600 }, (_, n) =>
      quad(ex(`s${n % 2}`), iri(`urn:${n}:p`), blank()),
    );
    for (const pretty of [false, true]) {
      assertSameGraph(readBack(write(quads, { format: 'rdfxml', pretty }), 'rdfxml'), quads);
    }
  });

  it('takes any iterable, also an empty one', () => {
    assert.equal(write(new Store(turtle('<urn:s> <urn:p> 1.'))), '<urn:s> <urn:p> 1.\n');
    for (const format of FORMATS) {
      for (const pretty of [false, true])
        assert.deepEqual(readBack(write([], { format, pretty }), format), []);
    }
  });

  it('refuses an unknown format, and what is no quad', () => {
    assert.throws(() => write([], { format: 'jsonld' }), {
      name: 'TypeError',
      message: /turtle, .*rdfxml/,
    });
    assert.throws(() => write('text'), { name: 'TypeError', message: /quads/ });
  });
});

describe('the options for quads from other libraries', () => {
  it('take prefixes in a Map', () => {
    const prefixes = new Map([['my', ex('')]]);
    assert.match(write([withObject(ex('o'))], { prefixes }), /my:s my:p my:o/);
  });

  it('merge the graphs of rdflib.js, which has no default graph', async () => {
    const store = rdflib.graph();
    for (const name of ['a', 'b'])
      rdflib.parse(`<${EX}s> <${EX}p> "v", "${name}".`, store, EX + name, 'text/turtle');
    assert.throws(() => write(store.statements), /no named graphs\. .* mergeGraphs option\.$/);
    const expected = write(turtle('ex:s ex:p "a", "b", "v".'), { format: 'rdfxml', pretty: true });
    const options = { format: 'rdfxml', pretty: true, mergeGraphs: true };
    assert.equal(write(store.statements, options), expected);
    assert.equal(await textOf(new RdfXmlSerializer(options).import(store.statements)), expected);
  });

  it('have the flag --merge-graphs, which the command names', async () => {
    const input = '<urn:s:s> <urn:p:p> "v" <urn:g:g> .\n';
    const args = ['convert', '-', '--to', 'ntriples'];
    assert.match((await rdfxml(args, { input })).stderr, /mergeGraphs option \(--merge-graphs\)/);
    assert.equal(
      (await rdfxml([...args, '--merge-graphs'], { input })).stdout,
      input.replace(' <urn:g:g>', ''),
    );
  });
});

describe('RdfXmlSerializer', () => {
  const quads = turtle('ex:s ex:p 1; a ex:T; ex:p "é". ex:t <urn:late:p> 2.');

  it('writes one typed element for a run of the same subject', async () => {
    const serializer = new RdfXmlSerializer({ prefixes: { ex: EX } });
    const text = await textOf(Readable.from(quads).pipe(serializer));
    assert.equal(text.match(/<ex:T rdf:about/g).length, 1);
    assert.doesNotMatch(text, /rdf:type/);
    assertSameGraph(readBack(text, 'rdfxml'), quads);
  });

  it('takes over the prefixes of a parser', async () => {
    const input = document('<ex:T/>');
    const parsed = () => new RdfXmlParser().import(Readable.from([input]));
    assert.match(await textOf(new RdfXmlSerializer().import(parsed())), /<ex:T /);
    assert.match(await textOf(parsed().pipe(new RdfXmlSerializer())), /<ex:T /);
  });

  it('imports a bare event emitter, into a new stream each time', async () => {
    const serializer = new RdfXmlSerializer({ pretty: true });
    for (const each of quads) {
      const source = new EventEmitter();
      const text = textOf(serializer.import(source));
      source.emit('data', each);
      source.emit('end');
      assertSameGraph(readBack(await text, 'rdfxml'), [each]);
    }
  });

  for (const [what, sourceOf] of Object.entries({
    'an array': () => quads,
    'a dataset': () => new Store(quads),
    'an async iterable': async function* () {
      yield* quads;
    },
    'a web stream': () => ReadableStream.from(quads),
    'a paused stream': () => Readable.from(quads).pause(),
  })) {
    it(`imports ${what}`, async () => {
      assertSameGraph(
        readBack(await textOf(new RdfXmlSerializer().import(sourceOf())), 'rdfxml'),
        quads,
      );
    });
  }

  it('imports a stream that has ended as an empty graph, and one that has failed as its error', async () => {
    const ended = Readable.from([]);
    await ended.toArray();
    assert.deepEqual(readBack(await textOf(new RdfXmlSerializer().import(ended)), 'rdfxml'), []);
    const failed = Readable.from([]).on('error', () => {});
    await nextTurn(failed.destroy(new Error('Gone')));
    await assert.rejects(textOf(new RdfXmlSerializer().import(failed)), /Gone/);
  });

  it('takes no more of an iterable than its reader needs, and closes it', async () => {
    let count = 0;
    function* endless() {
      for (;;) yield quad(ex(`s${count++}`), ex('p'), ex('o'));
    }
    const source = endless();
    const output = new RdfXmlSerializer().import(source);
    await nextTurn();
    assert.ok(count > 0 && count < 5000);
    await nextTurn(output.destroy());
    assert.ok(source.next().done);
  });

  it('writes before its source ends, and reads no further than its reader takes', async () => {
    let count = 0;
    const source = new Readable({
      objectMode: true,
      read: () => source.push(count < 50_000 ? quad(ex(`s${count++}`), ex('p'), ex('o')) : null),
    });
    const output = new RdfXmlSerializer().import(source);
    await nextTurn();
    assert.match(output.read(), new RegExp(`xmlns:rdf="${RDF}"[^]*#s1"`));
    assert.ok(count < 5000);
    output.destroy();
    await nextTurn();
    assert.ok(source.destroyed);
  });

  it('fails with a term that it cannot write, and with the error of its source', async () => {
    const bad = Readable.from([...quads, quad(ex('s'), ex('1'), ex('o'))]);
    await assert.rejects(pipeline(bad, new RdfXmlSerializer(), textOf), {
      code: 'unwritable-term',
    });
    const broken = new RdfXmlParser().import(Readable.from([document('<ex:T></wrong>')]));
    await assert.rejects(textOf(new RdfXmlSerializer().import(broken)), { code: 'mismatched-tag' });
  });

  it('fails, and writes no shorter graph, when its source fails without a reason', async () => {
    const emitter = new EventEmitter();
    const outputs = [emitter, new ReadableStream({ pull: (stream) => stream.error() })].map(
      (source) => textOf(new RdfXmlSerializer().import(source)),
    );
    emitter.emit('error');
    await Promise.all(outputs.map((text) => assert.rejects(text, /stopped short/)));
  });

  for (const [values, expected] of [
    [['data', null], { name: 'TypeError', message: /quads/ }],
    [['prefix', 'a', 'urn:\uD800'], { code: 'unwritable-term' }],
  ]) {
    it(`fails for a bad ${values[0]} event, and does not throw at its source`, async () => {
      const source = new EventEmitter();
      const text = textOf(new RdfXmlSerializer().import(source));
      source.emit(...values);
      await assert.rejects(text, expected);
    });
  }

  it('keeps an option of the constructor that is undefined for import', async () => {
    const serializer = new RdfXmlSerializer({ prefixes: { my: EX } });
    assert.match(await textOf(serializer.import(quads, { prefixes: undefined })), /<my:T /);
  });

  /** Like the AsyncIterator of Comunica, it has no `pause`, and flows while it has a `data` listener. */
  function iteratorOf(items) {
    const source = Object.assign(new EventEmitter(), { done: false, read: () => items.pop() });
    const flow = () => {
      while (source.listenerCount('data') > 0 && items.length > 0)
        source.emit('data', source.read());
      if (items.length > 0 || source.done) return;
      source.done = true;
      source.emit('end');
    };
    return source.on('newListener', () => queueMicrotask(flow));
  }
  const manyQuads = () =>
    Array.from({ length: 5000 }, (_, n) => quad(ex(`s${n}`), ex('p'), ex('o')));

  it('takes no more of an AsyncIterator than its reader needs', async () => {
    const items = manyQuads();
    const output = new RdfXmlSerializer().import(iteratorOf(items));
    await nextTurn();
    assert.ok(items.length > 0);
    assert.equal(readBack(await textOf(output), 'rdfxml').length, 5000);
  });

  it('loses no quad of an AsyncIterator to another listener', async () => {
    const source = iteratorOf(manyQuads());
    const output = new RdfXmlSerializer().import(source);
    await nextTurn(source.on('data', () => {}));
    assert.equal(readBack(await textOf(output), 'rdfxml').length, 5000);
  });

  it('fails when its source is destroyed without an error', async () => {
    const source = new Readable({ objectMode: true, read: () => source.destroy() });
    await assert.rejects(textOf(new RdfXmlSerializer().import(source)), /stopped short/);
  });
});
