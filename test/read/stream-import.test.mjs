import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DataFactory } from 'n3';
import { RdfXmlParser } from 'rdfxml-kit';
import { about, counting, cut, drain, numbers, objectValues } from '../support/grammar.mjs';
import { assertGraph, BASE } from '../support/rdf.mjs';

const sink = new RdfXmlParser({ baseIRI: BASE });
const unfinished = (count) => counting(count).replace('</rdf:RDF>', '');
const closed = (stream) => new Promise((resolve) => stream.on('close', resolve));

/** A stream that has this to give, and then stays open. */
function openSource(text) {
  const source = new Readable({ read() {} });
  source.push(text);
  return source;
}

describe('RdfXmlParser.import', () => {
  it('gives a new stream for each document', async () => {
    const streams = [2, 3].map((count) => sink.import(Readable.from(cut(counting(count), 9))));
    assert.equal(new Set([sink, ...streams]).size, 3);
    const results = await Promise.all(streams.map(drain));
    assert.deepEqual(
      results.map(({ quads }) => objectValues(quads)),
      [numbers(2), numbers(3)],
    );
  });

  it('lets its options outrank those of the constructor, unless they are undefined', async () => {
    const read = (options) => drain(sink.import(Readable.from([about('<ex:p/>')]), options));
    assertGraph((await read({ baseIRI: 'urn:b' })).quads, '<urn:b#s> ex:p "".');
    assertGraph((await read({ baseIRI: undefined })).quads, '<#s> ex:p "".');
  });

  it('keeps the data factory of a subclass like that of @rdfjs/formats', async () => {
    class Subclass extends RdfXmlParser {
      options = 'its own';
      constructor({ factory, ...rest } = {}) {
        super({ ...rest, dataFactory: factory });
      }
    }
    const parser = new Subclass({ factory: DataFactory });
    const { quads } = await drain(parser.import(Readable.from([counting(1)]), { baseIRI: BASE }));
    assert.equal(quads[0].subject.constructor, DataFactory.namedNode(BASE).constructor);
  });

  it('reads a bare EventEmitter', async () => {
    const source = new EventEmitter();
    const result = drain(sink.import(source));
    for (const chunk of cut(counting(3000), 20_000)) source.emit('data', chunk);
    source.emit('end');
    assert.deepEqual(objectValues((await result).quads), numbers(3000));
  });

  it('reads a stream that has an `ok` of its own, and is no response', async () => {
    const source = Object.assign(Readable.from([counting(2)]), { ok: true });
    assert.deepEqual(objectValues((await drain(sink.import(source))).quads), numbers(2));
  });

  it('reads chunks of any array of bytes', async () => {
    const chunks = () => [Uint8ClampedArray.from(Buffer.from(counting(2)))];
    for (const source of [chunks(), Readable.from(chunks())])
      assert.deepEqual(objectValues((await drain(sink.import(source))).quads), numbers(2));
  });

  it('reads a source that was paused', async () => {
    const { quads } = await drain(sink.import(Readable.from([counting(2)]).pause()));
    assert.deepEqual(objectValues(quads), numbers(2));
  });

  it('pauses the source until the quads are read', async () => {
    const source = Readable.from(cut(counting(20_000), 1000));
    const parser = sink.import(source);
    await Promise.race([once(source, 'pause'), once(source, 'end')]);
    await nextTurn();
    assert.ok(parser.readableLength < 100 && !source.readableEnded);
    assert.deepEqual(objectValues((await drain(parser)).quads), numbers(20_000));
  });
});

describe('a source of import that fails', () => {
  const failure = new Error('The line is down');

  for (const count of [0, 2, 3000]) {
    it(`has its first error passed on after the ${count} quads before it`, async () => {
      const source = new EventEmitter();
      const parser = sink.import(source);
      for (const chunk of cut(unfinished(count), 20_000)) source.emit('data', chunk);
      source.emit('error', failure);
      source.emit('data', '<ex:A/>');
      source.emit('error', new Error('Still down'));
      const { quads, error } = await drain(parser);
      assert.deepEqual(objectValues(quads), numbers(count));
      assert.equal(error, failure);
    });
  }

  it('loses no large chunk that came just before the error', async () => {
    const source = openSource(unfinished(3000));
    const parser = sink.import(source);
    source.on('data', () => source.destroy(failure));
    const { quads, error } = await drain(parser);
    assert.deepEqual(objectValues(quads), numbers(3000));
    assert.equal(error, failure);
  });

  it('is noticed if it failed before the call', async () => {
    const source = openSource('').on('error', () => {});
    await closed(source.destroy(failure));
    assert.equal((await drain(sink.import(source))).error, failure);
  });

  it('is noticed if it failed before the call, and does not destroy itself', async () => {
    const source = new Readable({ autoDestroy: false, read: () => assert.fail(failure) });
    await once(source.resume(), 'error');
    const result = drain(sink.import(source));
    assert.equal((await Promise.race([result, nextTurn({})])).error, failure);
  });

  it('is cut off if it closes without an end', async () => {
    const source = openSource(unfinished(2));
    const parser = sink.import(source);
    source.on('data', () => source.destroy());
    const { quads, error } = await drain(parser);
    assert.deepEqual(objectValues(quads), numbers(2));
    assert.equal(error.code, 'unexpected-end');
  });

  it('is an error if it closes between joined documents, but not after the only one', async () => {
    for (const concatenated of [true, false]) {
      const source = openSource(counting(2));
      const parser = sink.import(source, { concatenated });
      source.on('data', () => source.destroy());
      const { quads, error } = await drain(parser);
      assert.deepEqual(objectValues(quads), numbers(2));
      assert.match(String(error), concatenated ? /stopped short/ : /^undefined$/);
    }
  });

  it('gives a TypeError on the stream for a chunk of the wrong type', async () => {
    const { quads, error } = await drain(sink.import(Readable.from([unfinished(2), {}])));
    assert.deepEqual(objectValues(quads), numbers(2));
    assert.match(String(error), /^TypeError: .*string or a Uint8Array/);
  });
});

describe('the source of import is released', () => {
  for (const [when, text, act] of [
    ['when the parser is destroyed', unfinished(2), (parser) => parser.destroy()],
    ['after an error in the document', counting(2, 'text'), drain],
    [
      'when a loop is left early',
      unfinished(3000),
      async (parser) => {
        for await (const _ of parser) break;
      },
    ],
  ]) {
    it(when, async () => {
      const source = openSource(text);
      const parser = sink.import(source);
      await Promise.all([closed(parser), act(parser)]);
      assert.ok(source.destroyed);
    });
  }
});

describe('RdfXmlParser.import of an iterable', () => {
  it('opens it once, and closes that iterator although it has stalled', async () => {
    const log = [];
    const source = {
      destroy: () => log.push('destroyed'),
      [Symbol.asyncIterator]() {
        log.push('opened');
        return { next: () => new Promise(() => {}), return: () => log.push('closed') };
      },
    };
    await closed(sink.import(source).destroy());
    assert.deepEqual(log, ['opened', 'closed']);
  });
});

describe('the exception of a listener', () => {
  const outputOf = (script, text) => {
    const setting = `
      process.on('uncaughtException', ({ message }) => console.log(message));
      const parser = new (require('rdfxml-kit').RdfXmlParser)({ baseIRI: '${BASE}' })
        .import([process.argv[1]]);
      const fail = () => { throw new Error('thrown'); };`;
    const options = { cwd: new URL('../..', import.meta.url), encoding: 'utf8' };
    return execFileSync(process.execPath, ['-e', setting + script, text], options);
  };

  it('is not swallowed if the source is an iterable', () => {
    assert.equal(outputOf(`parser.on('data', fail);`, counting(2)), 'thrown\n');
  });

  it('does not get that listener the error a second time', () => {
    const script = `parser.on('error', fail); setImmediate(() => parser.resume());`;
    assert.equal(outputOf(script, counting(2, '<ex:a></ex:b>')), 'thrown\n');
  });
});

describe('RdfXmlParser.import of a web stream', () => {
  it('gives the quads, and unlocks the stream', async () => {
    const source = ReadableStream.from(cut(Buffer.from(counting(3000)), 5000));
    assert.deepEqual(objectValues((await drain(sink.import(source))).quads), numbers(3000));
    assert.equal(source.locked, false);
  });

  it('takes no more chunks than the reader needs', async () => {
    const chunks = cut(counting(20_000), 1000);
    const source = new ReadableStream({ pull: (stream) => stream.enqueue(chunks.shift()) });
    const parser = sink.import(source);
    await once(parser, 'readable');
    await nextTurn();
    assert.ok(chunks.length > 300);
    parser.destroy();
  });

  it("passes on the source's error after the quads before it", async () => {
    const failure = new Error('The line is down');
    const source = new ReadableStream({
      start: (stream) => stream.enqueue(unfinished(3000)),
      pull: (stream) => stream.error(failure),
    });
    const { quads, error } = await drain(sink.import(source));
    assert.deepEqual(objectValues(quads), numbers(3000));
    assert.equal(error, failure);
  });

  it('cancels a source that has stalled when the parser is destroyed', async () => {
    let isCancelled = false;
    const parser = sink.import(new ReadableStream({ cancel: () => (isCancelled = true) }));
    await nextTurn();
    await closed(parser.destroy());
    assert.ok(isCancelled);
  });

  it('says what a source must be', async () => {
    const { error } = await drain(sink.import({}));
    assert.match(String(error), /^TypeError: The source must/);
  });
});
