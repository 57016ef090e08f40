import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RdfXmlParser } from 'rdfxml-kit';
import { about, counting, cut, drain, numbers, objectValues } from '../support/grammar.mjs';
import { BASE } from '../support/rdf.mjs';

const create = () => new RdfXmlParser({ baseIRI: BASE });
const broken = (count) => counting(count, '<ex:a></ex:b>');
const sourceOf = (text) => Readable.from(cut(text, 20_000));
const FAULT = { code: 'mismatched-tag' };
/** The sources are in memory, so after one turn a parser has done all that it can do unread. */
const outwait = nextTurn;

describe('an RdfXmlParser that nobody reads', () => {
  for (const count of [2, 20_000]) {
    it(`rejects a pipeline for a fault after ${count} quads`, async () => {
      await assert.rejects(pipeline(sourceOf(broken(count)), create()), FAULT);
    });

    it(`tells an error listener of a fault after ${count} quads`, async () => {
      const parsers = [
        create().end(broken(count)),
        sourceOf(broken(count)).pipe(create()),
        create().import(sourceOf(broken(count))),
      ];
      const errors = await Promise.all(parsers.map((parser) => once(parser, 'error')));
      for (const [error] of errors) assert.equal(error.code, FAULT.code);
    });
  }

  it('rejects a pipeline for a document that is cut off', async () => {
    const source = sourceOf(counting(50).slice(0, -5));
    await assert.rejects(pipeline(source, create()), { code: 'unexpected-end' });
  });

  it('completes a pipeline for a good document, and keeps the quads', async () => {
    const parser = create();
    await pipeline(sourceOf(counting(3000)), parser);
    assert.deepEqual(objectValues((await drain(parser)).quads), numbers(3000));
  });

  it('keeps the error for a listener that comes late', async () => {
    const parser = sourceOf(broken(2)).pipe(create());
    await outwait();
    await assert.rejects(finished(parser), FAULT);
  });

  it('stops reading ahead after 16 MiB', async () => {
    const chunk = `<ex:p>${'x'.repeat(8000)}</ex:p>`.repeat(128);
    const parser = create().on('error', assert.fail);
    const write = (text) => new Promise((resolve) => parser.write(text, () => resolve('parsed')));
    await write(about('|').split('|')[0]);
    for (let count = 0; count < 17; count++) await write(chunk);
    assert.equal(await Promise.race([write(chunk), outwait()]), undefined);
    parser.destroy();
  });

  const LARGE = `
    const { RdfXmlParser } = require('rdfxml-kit');
    const chunk = ('<ex:p>' + 'x'.repeat(8000) + '</ex:p>').repeat(128);
    const [opening, ending] = process.argv.slice(1);
    const chunks = [opening, ...Array(20).fill(chunk), '<ex:a>', ending];
    const create = () => new RdfXmlParser({ baseIRI: '${BASE}' });`;
  const outputOf = (script, ending) => {
    const args = ['--expose-gc', '-e', LARGE + script, about('|').split('|')[0], ending];
    return execFileSync(process.execPath, args, {
      cwd: new URL('../..', import.meta.url),
      encoding: 'utf8',
    });
  };

  it('tells a listener of a fault past 16 MiB before Node exits', () => {
    const script = `create().import(chunks).on('error', ({ code }) => console.log(code));`;
    assert.equal(outputOf(script, '</ex:b>'), `${FAULT.code}\n`);
  });

  it('is collected with its quads once it is abandoned', () => {
    const script = `
      const parser = new WeakRef(create().import(chunks).on('error', () => {}));
      setImmediate(() => { gc(); console.log(parser.deref() === undefined); });`;
    assert.equal(outputOf(script, '</ex:b>'), 'true\n');
  });

  it('refuses a loop that comes after its quads were discarded', () => {
    const script = `
      const parser = create();
      require('node:stream').pipeline(chunks, parser, () => parser.toArray().catch(({ message }) => console.log(message)));`;
    assert.match(outputOf(script, '</ex:a></rdf:Description></rdf:RDF>'), /were discarded/);
  });

  for (const [ending, outcome] of [
    ['</ex:a></rdf:Description></rdf:RDF>', 'complete'],
    ['</ex:b>', FAULT.code],
  ]) {
    it(`settles a pipeline of over 16 MiB as ${outcome} before Node exits`, () => {
      const script = `
        for (const _ of [1, 2]) require('node:stream').pipeline(chunks, create(), (error) => console.log(error?.code ?? 'complete'));
        setImmediate(gc);`;
      assert.equal(outputOf(script, ending), `${outcome}\n`.repeat(2));
    });
  }
});

describe('a reader that comes long after the fault', () => {
  const LATE_READERS = {
    'for await': async (parser) => {
      const { quads, error } = await drain(parser);
      assert.equal(error.code, FAULT.code);
      return quads;
    },
    'a data listener': async (parser) => {
      const quads = [];
      parser.on('data', (quad) => quads.push(quad));
      return nextTurn(quads);
    },
    'a readable listener': async (parser) => {
      const quads = [];
      parser.on('readable', () => {
        for (let quad; (quad = parser.read()); ) quads.push(quad);
      });
      return nextTurn(quads);
    },
  };

  for (const [how, read] of Object.entries(LATE_READERS)) {
    it(`gets every quad by ${how}, although the error has been emitted`, async () => {
      const errors = [];
      const parser = sourceOf(broken(2500)).pipe(create());
      await new Promise((resolve) =>
        parser.on('error', (e) => errors.push(e)).on('close', resolve),
      );
      assert.deepEqual(objectValues(await read(parser)), numbers(2500));
      assert.equal(errors.length, 1);
    });
  }

  it('gets the end alone, if a listener has answered the error with push(null)', async () => {
    const parser = sourceOf(broken(2)).pipe(create());
    parser.on('error', () => parser.push(null));
    await outwait();
    const events = [];
    for (const event of ['end', 'error', 'close']) parser.on(event, () => events.push(event));
    await nextTurn(parser.resume());
    assert.deepEqual(events, ['end', 'close']);
  });

  for (const [when, prepare] of Object.entries({
    'nobody listened for the error': (parser) => parser,
    'the parser was paused': (parser) => parser.on('error', () => {}).pause(),
  })) {
    it(`gets every quad and then the error through a pipeline, if ${when}`, async () => {
      const parser = prepare(sourceOf(broken(2500)).pipe(create()));
      await outwait();
      assert.ok(parser.readableLength < 2000);
      const quads = [];
      const write = (quad, _, done) => done(void quads.push(quad));
      await assert.rejects(pipeline(parser, new Writable({ objectMode: true, write })), FAULT);
      assert.deepEqual(objectValues(quads), numbers(2500));
    });
  }
});
