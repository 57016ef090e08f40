import assert from 'node:assert/strict';
import { Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { RdfXmlParser } from 'rdfxml-kit';
import { counting, cut, numbers, objectValues } from '../support/grammar.mjs';
import { check } from '../support/property.mjs';
import { BASE } from '../support/rdf.mjs';

const SOURCE_FAILURE = Object.assign(new Error('The line is down'), { code: 'source' });
const unfinished = (count) => counting(count).replace('</rdf:RDF>', '');

/** By the code of the error that must come, or by "end". */
const DOCUMENTS = {
  end: counting,
  'mismatched-tag': (count) => counting(count, '<ex:a></ex:b>'),
  'unexpected-end': unfinished,
  source: unfinished,
};

const create = () => new RdfXmlParser({ baseIRI: BASE });
const FEEDS = {
  'import of an iterable': (chunks) => create().import(chunks),
  'import of a stream': (chunks) => create().import(Readable.from(chunks, { highWaterMark: 0 })),
  pipe: (chunks) => Readable.from(chunks).pipe(create()),
  write: (chunks) => {
    const parser = create();
    for (const chunk of chunks) parser.write(chunk);
    return parser.end();
  },
};

/** What a program may do before it reads. Each logs the errors that it hears of. */
const PREPARATIONS = {
  listen: (parser, log) => parser.on('error', ({ code }) => log.push(code)),
  finished: (parser, log) => finished(parser).catch(({ code }) => log.push(code)),
  pause: (parser) => parser.pause(),
};

const logOutcome = (parser, log) =>
  parser.on('end', () => log.push('end')).on('error', ({ code }) => log.push(code));
const logSettled = (promise, log) =>
  promise.then(
    () => log.push('end'),
    ({ code }) => log.push(code),
  );

/** Each logs the quads that it gets, and then the outcome. */
const READERS = {
  data: (parser, log) => logOutcome(parser.on('data', (quad) => log.push(quad)).resume(), log),
  readable: (parser, log) =>
    logOutcome(parser, log).on('readable', () => {
      for (let quad; (quad = parser.read()); ) log.push(quad);
    }),
  'for await': (parser, log) => {
    const loop = async () => {
      for await (const quad of parser) log.push(quad);
    };
    return logSettled(loop(), log);
  },
  pipeline: (parser, log) => {
    const write = (quad, _, done) => done(void log.push(quad));
    return logSettled(pipeline(parser, new Writable({ objectMode: true, write })), log);
  },
};

const DELAYS = {
  none: () => undefined,
  microtask: () => Promise.resolve(),
  tick: () => new Promise((resolve) => process.nextTick(resolve)),
  turn: nextTurn,
};

const keyOf = (table) => fc.constantFrom(...Object.keys(table));
const program = fc.record({
  outcome: keyOf(DOCUMENTS),
  count: fc.constantFrom(0, 1, 15, 16, 17, 1200),
  chunkLength: fc.constantFrom(100, 20_000, 1e6),
  feed: keyOf(FEEDS),
  steps: fc.array(fc.tuple(keyOf(DELAYS), keyOf(PREPARATIONS)), { maxLength: 3 }),
  delay: keyOf(DELAYS),
  reader: keyOf(READERS),
});

describe('RdfXmlParser, whenever its listeners attach', () => {
  it('gives a reader the quads and then one outcome, and each listener the error once', () =>
    check(
      fc.asyncProperty(
        program,
        async ({ outcome, count, chunkLength, feed, steps, delay, reader }) => {
          // Only `import` passes on the error of a source.
          fc.pre(outcome !== 'source' || feed.startsWith('import'));
          function* chunks() {
            yield* cut(DOCUMENTS[outcome](count), chunkLength);
            if (outcome === 'source') throw SOURCE_FAILURE;
          }
          const parser = FEEDS[feed](chunks());
          const heard = [];
          for (const [wait, step] of steps) {
            if (wait !== 'none') await DELAYS[wait]();
            const log = [];
            void PREPARATIONS[step](parser, log);
            if (step !== 'pause') heard.push(log);
          }
          if (delay !== 'none') await DELAYS[delay]();
          const log = [];
          void READERS[reader](parser, log);
          // No source waits for the outside world, so whatever has not come within a turn hangs.
          await nextTurn();
          assert.equal(log.pop(), outcome);
          assert.deepEqual(objectValues(log), numbers(count));
          for (const each of heard) assert.deepEqual(each, outcome === 'end' ? [] : [outcome]);
        },
      ),
      1500,
    ));
});
