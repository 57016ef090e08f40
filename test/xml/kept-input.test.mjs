// To skip a record or find the next document, the reader keeps some input. It must let that go.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { streamUnderCap } from '../support/capped-heap.mjs';
import { document } from '../support/rdf.mjs';

const [head, tail] = document('|').split('|');

describe('what is kept of a dump', () => {
  it('fits in the heap with keepGoing, although no two records have the same name', async () => {
    const part = (n) => `<ex:T${'x'.repeat(4000)}${n}/>`;
    const options = { keepGoing: true };
    const { parts, quads, warnings } = await streamUnderCap({ head, part, tail, options });
    assert.deepEqual({ quads, warnings }, { quads: parts, warnings: 0 });
  });

  for (const [name, broken, mode] of [
    ['is cut off inside a collection', '<ex:T><ex:all rdf:parseType="Collection">', 'standard'],
    ['is cut off inside a literal', '<ex:T><ex:p rdf:parseType="Literal">', 'standard'],
    ['lacks its end tag, which lenient mode does not notice', '<ex:T><ex:p>v</ex:p>', 'lenient'],
  ]) {
    it(`fits in the heap after a record that ${name}`, async () => {
      const part = (n) => `<ex:T rdf:about="urn:${n}"><ex:p>${'v'.repeat(1000)}</ex:p></ex:T>`;
      // Up to the limit, a collection or literal may still be valid, so its text has to be kept.
      const limits = broken.includes('parseType') ? { recordLength: 2 ** 22 } : {};
      const options = { keepGoing: true, mode, limits };
      const counts = await streamUnderCap({ head: head + broken, part, tail, options });
      assert.deepEqual([counts.quads, counts.warnings], [2 * counts.parts, 1]);
    });
  }

  it('fits in the heap under the usual limit, if the indentation shows a cut-off collection', async () => {
    const cut = '  <ex:T rdf:about="urn:a"/>\n  <ex:T>\n    <ex:all rdf:parseType="Collection">';
    const part = (n) => `\n  <ex:T rdf:about="urn:${n}"><ex:p>${'庭'.repeat(1000)}</ex:p></ex:T>`;
    const options = { keepGoing: true };
    const counts = await streamUnderCap({ head: head + cut, part, tail, megabytes: 24, options });
    assert.deepEqual([counts.quads, counts.warnings], [2 * counts.parts + 1, 1]);
  });

  it('is few of the bytes of joined documents, which no cap on the heap would show', () => {
    const [documents, length] = [500, 2 ** 16];
    const script = `
      const { parseStream } = require('rdfxml-kit/parse');
      const chunk = Buffer.from(${JSON.stringify(document('<ex:T/>'))}.padEnd(${length}));
      const result = { quads: 0 };
      function* chunks() {
        for (let count = 0; count < ${documents}; count++) yield chunk;
        // Buffers are freed in the background. The second collection waits for that to end.
        gc();
        gc();
        result.kept = process.memoryUsage().arrayBuffers;
      }
      (async () => {
        for await (const _ of parseStream(chunks(), { concatenated: true })) result.quads++;
        console.log(JSON.stringify(result));
      })();`;
    const cwd = fileURLToPath(new URL('../..', import.meta.url));
    const args = ['--expose-gc', '-e', script];
    const output = execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
    const { quads, kept } = JSON.parse(output);
    assert.equal(quads, documents);
    assert.ok(kept < (documents * length) / 4, `${kept} bytes are kept.`);
  });
});
