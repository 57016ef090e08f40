// Work that the reader avoids. No test here measures time, which varies on a busy machine.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseStream } from 'rdfxml-kit/parse';
import { document } from '../support/rdf.mjs';
import { cut, declaration, inAttribute, outcome } from '../support/xml.mjs';

describe('saxes and the table of HTML entities', () => {
  const EVERYDAY = document(
    `<!-- A comment -->\r\n<ex:T rdf:about="urn:s" ex:a='&lt;&#233;' xml:lang = "fr" >
      <ex:été rdf:resource="urn:o" /><ex:p xmlns:n="urn:n:">日本 &amp; <![CDATA[<b>]]></ex:p >
    </ex:T>`,
  );

  /** Which of the two a new process has loaded once it has read the input. */
  function loadedFor(input) {
    const script = `
      require('rdfxml-kit/parse').parse(Buffer.from(${JSON.stringify(input)}), { mode: 'lenient' });
      console.log(Object.keys(require.cache).join('\\n'));`;
    const cwd = fileURLToPath(new URL('../..', import.meta.url));
    const paths = execFileSync(process.execPath, ['-e', script], { cwd, encoding: 'utf8' });
    const folders = paths.split(/[\\/]/);
    return ['saxes', 'html-entities'].filter((name) => folders.includes(name));
  }

  it('are not loaded for everyday markup, which the scanner reads itself', () => {
    assert.deepEqual(loadedFor(EVERYDAY), []);
  });

  it('are loaded for an XML declaration and an entity of HTML', () => {
    assert.deepEqual(loadedFor(inAttribute('&eacute;', declaration('UTF-8'))), [
      'saxes',
      'html-entities',
    ]);
  });
});

describe('a long tag that comes in many chunks', () => {
  it('is not scanned again with each chunk', async () => {
    // That would be 600 GB of scanning, so the test would not end.
    const value = 'a > b '.repeat(2_000_000);
    const { quads } = await outcome(cut(inAttribute(value), [120]));
    assert.ok(quads[0][2][0] === value);
  });

  it('gives its quads before more input is asked for', async () => {
    const [head, tail] = document('|').split('|');
    const events = [];
    function* chunks() {
      yield* cut(`${head}<rdf:Description ex:p="${'x'.repeat(5000)}"/>`, [500]);
      events.push('more input');
      yield tail;
    }
    for await (const _ of parseStream(chunks())) events.push('quad');
    assert.deepEqual(events, ['quad', 'more input']);
  });
});
