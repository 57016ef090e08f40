import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { HEAP_CAP, HEAP_MB } from '../support/capped-heap.mjs';
import { watch } from '../support/command-setting.mjs';
import { document } from '../support/rdf.mjs';

const [HEAD, TAIL] = document('|').split('|');
const VALUE_LENGTH = 4000;
const RECORDS = Math.ceil((2 * HEAP_MB * 2 ** 20) / VALUE_LENGTH);

/** The source never has to wait, and the reader takes one quad in each turn of the event loop. */
const script = (parser) => `
  const { Readable } = require('node:stream');
  const { RdfXmlParser } = require('rdfxml-kit');
  function* chunks() {
    yield ${JSON.stringify(HEAD)};
    for (let n = 0; n < ${RECORDS}; n++) {
      const value = String(n).padEnd(${VALUE_LENGTH});
      yield Buffer.from('<rdf:Description ex:p="' + value + '"/>');
    }
    yield ${JSON.stringify(TAIL)};
  }
  const texts = () => Readable.from(chunks(), { objectMode: false }).setEncoding('utf8');
  (async () => {
    let inOrder = 0;
    for await (const { object } of ${parser}) {
      if (Number(object.value) === inOrder) inOrder++;
      await new Promise(setImmediate);
    }
    console.log(inOrder);
  })();`;

describe('an RdfXmlParser with a slow reader, on input that is larger than the heap', () => {
  for (const [source, parser] of Object.entries({
    'a stream that is piped in': 'texts().pipe(new RdfXmlParser())',
    'an imported stream': 'new RdfXmlParser().import(texts())',
    'an imported iterable': 'new RdfXmlParser().import(texts()[Symbol.asyncIterator]())',
  })) {
    it(`holds back ${source}, and gives every quad`, async () => {
      const cwd = fileURLToPath(new URL('../..', import.meta.url));
      const args = [...HEAP_CAP, '-e', script(parser)];
      const { status, stdout, stderr } = await watch(process.execPath, args, { cwd }).result;
      assert.equal(status, 0, stderr.slice(0, 1000));
      assert.equal(Number(stdout), RECORDS);
    });
  }
});
