import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { HEAP_CAP, HEAP_MB } from '../support/capped-heap.mjs';
import { COMMAND } from '../support/command.mjs';
import { useFolder } from '../support/command-setting.mjs';
import { document, EX } from '../support/rdf.mjs';

const LONG = 'x'.repeat(4000);
/** Stands once in each part of an input, and nowhere else in the output. */
const MARK = '~';

describe('the command, on input that is larger than its heap', () => {
  const folder = useFolder();

  /** Runs the command on `wrap(parts)`, and counts the marks in its output without keeping that. */
  async function runCapped([command, name, ...flags], part, wrap) {
    const parts = Math.ceil((1.25 * HEAP_MB * 2 ** 20) / part(0).length);
    folder.write({ [name]: wrap(Array.from({ length: parts }, (_, n) => part(n)).join('\n')) });
    const args = [...HEAP_CAP, COMMAND, command, folder.path(name), ...flags];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
    let marks = 0;
    child.stdout.on('data', (chunk) => (marks += chunk.toString().split(MARK).length - 1));
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    assert.deepEqual({ status, stderr: stderr.slice(0, 1000) }, { status: 0, stderr: '' });
    return { parts, marks };
  }

  function itConverts(what, syntaxes, part, wrap = document, name = 'large.rdf') {
    for (const syntax of syntaxes) {
      it(`converts ${what} to ${syntax}`, async () => {
        const { parts, marks } = await runCapped(['convert', name, '--to', syntax], part, wrap);
        assert.equal(marks, parts);
      });
    }
  }

  itConverts(
    'many records',
    ['turtle', 'rdfxml'],
    (n) => `<ex:T rdf:about="urn:${n}" ex:p="${MARK}${LONG}"/>`,
  );

  itConverts(
    'long predicates that never repeat',
    ['ntriples', 'turtle'],
    (n) => `<rdf:Description rdf:about="urn:s" ex:${LONG}${n}="${MARK}"/>`,
  );

  itConverts(
    'Turtle',
    ['rdfxml'],
    (n) => `<urn:${n}> <${EX}p> "${MARK}${LONG}" .`,
    String,
    'large.ttl',
  );

  it('validates records that each declare a prefix of their own', async () => {
    const part = (n) => `<ex:T xmlns:p${n}="urn:${LONG.slice(0, 900)}${n}:"/>`;
    const wrap = (records) => document(`${records}<ex:T rdf:about="ex:a${MARK}"/>`);
    const { marks } = await runCapped(['validate', 'large.rdf'], part, wrap);
    // The warning about the last record gives the name as it is written and as it was meant.
    assert.equal(marks, 2);
  });
});
