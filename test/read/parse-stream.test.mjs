import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { parse, parseStream } from 'rdfxml-kit/parse';
import { about, counting, cut, drain, numbers, objectValues } from '../support/grammar.mjs';
import { BASE } from '../support/rdf.mjs';

const options = { baseIRI: BASE };

/** Each makes a source of the chunks that calls `release` when it is given up. */
const SOURCES = {
  'an async generator': async function* (chunks, release) {
    try {
      yield* chunks;
    } finally {
      release?.();
    }
  },
  'a Node stream': (chunks, release) =>
    new Readable({
      read() {
        this.push(chunks.shift() ?? null);
      },
      destroy(error, callback) {
        release?.();
        callback(error);
      },
    }),
  'a web stream': (chunks, release) =>
    new ReadableStream({
      pull: (stream) => (chunks.length > 0 ? stream.enqueue(chunks.shift()) : stream.close()),
      cancel: release,
    }),
};

describe('parseStream', () => {
  for (const [kind, sourceOf] of Object.entries(SOURCES)) {
    describe(`over ${kind}`, () => {
      it('gives the quads in order', async () => {
        const result = await drain(
          parseStream(sourceOf(cut(Buffer.from(counting(50)), 7)), options),
        );
        assert.ifError(result.error);
        assert.deepEqual(objectValues(result.quads), numbers(50));
      });

      it('gives every quad before an error, and releases the source', async () => {
        let isReleased = false;
        const chunks = cut(counting(50, `<rdf:RDF/>${'<ex:p/>'.repeat(30_000)}`), 5000);
        const source = sourceOf(chunks, () => (isReleased = true));
        const { quads, error } = await drain(parseStream(source, options));
        assert.deepEqual(objectValues(quads), numbers(50));
        assert.equal(error.code, 'forbidden-name');
        assert.ok(isReleased);
      });

      it('releases the source when the loop is left early', async () => {
        let isReleased = false;
        const source = sourceOf(cut(counting(20_000), 1000), () => (isReleased = true));
        for await (const _ of parseStream(source, options)) break;
        assert.ok(isReleased);
      });

      it('releases the source when an option is wrong', async () => {
        let isReleased = false;
        const source = sourceOf(cut(counting(20_000), 1000), () => (isReleased = true));
        assert.ok((await drain(parseStream(source, { mode: 'lax' }))).error instanceof TypeError);
        assert.ok(isReleased);
      });
    });
  }

  for (const kind of ['a Node stream', 'a web stream']) {
    it(`releases ${kind} when it is closed before the first quad is asked for`, async () => {
      let isReleased = false;
      const source = SOURCES[kind](cut(counting(50), 10), () => (isReleased = true));
      assert.deepEqual(await parseStream(source).return(), { done: true, value: undefined });
      assert.ok(isReleased);
    });
  }

  it('closes an iterator when it is closed before the first quad is asked for', async () => {
    const calls = [];
    const iterator = { next: () => calls.push('next'), return: () => calls.push('return') };
    await parseStream({ [Symbol.asyncIterator]: () => iterator }).return();
    assert.deepEqual(calls, ['return']);
  });

  it('takes an array of chunks, or a whole document', async () => {
    const text = counting(2);
    const otherRealm = runInNewContext('Uint8Array').from(Buffer.from(text));
    for (const source of [cut(text, 5), text, Buffer.from(text), otherRealm]) {
      assert.deepEqual(objectValues((await drain(parseStream(source, options))).quads), numbers(2));
    }
  });

  it('needs only getReader of a web stream, and unlocks it', async () => {
    const { body } = new Response(counting(2));
    const { quads } = await drain(parseStream({ getReader: () => body.getReader() }, options));
    assert.deepEqual(objectValues(quads), numbers(2));
    assert.equal(body.locked, false);
  });

  it('gives a quad before it asks for the next chunk', async () => {
    const log = [];
    function* source() {
      for (const chunk of counting(2).split(/(?<=<\/ex:p>)/)) {
        log.push('chunk');
        yield chunk;
      }
    }
    for await (const { object } of parseStream(source(), options)) log.push(object.value);
    assert.deepEqual(log, ['chunk', '0', 'chunk', '1', 'chunk']);
  });

  it('lets the source fill the same buffer again', async () => {
    function* source() {
      const buffer = new Uint8Array(1);
      for (buffer[0] of Buffer.from(about('<ex:p>é</ex:p>'))) yield buffer;
    }
    assert.deepEqual(objectValues((await drain(parseStream(source(), options))).quads), ['é']);
  });

  it("passes on the source's error after the quads before it", async () => {
    const failure = new Error('The line is down');
    const source = new ReadableStream({
      start: (stream) => stream.enqueue(counting(2).replace('</rdf:RDF>', '')),
      pull: (stream) => stream.error(failure),
    });
    const { quads, error } = await drain(parseStream(source, options));
    assert.deepEqual(objectValues(quads), numbers(2));
    assert.equal(error, failure);
  });

  it('fails for a source that is empty or cut off', async () => {
    const codeFor = async (source) => (await drain(parseStream(source, options))).error.code;
    assert.equal(await codeFor([]), 'empty-input');
    assert.equal(await codeFor([counting(2).slice(0, -1)]), 'unexpected-end');
  });

  it('says what a source and its chunks must be', async () => {
    for (const source of [null, 42, {}]) {
      assert.match(String((await drain(parseStream(source))).error), /^TypeError: The source must/);
    }
    assert.match(String((await drain(parseStream([42]))).error), /^TypeError: The input must/);
  });
});

describe('parse', () => {
  it('says what its input must be', () => {
    for (const input of [undefined, 42, new Uint16Array(1), ['<a/>']]) {
      assert.throws(() => parse(input), /^TypeError: The input must be a string or a Uint8Array/);
    }
  });
});
