import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  assertDone,
  assertFailed,
  feed,
  node,
  SMALL,
  useFolder,
  useServer,
} from '../support/command-setting.mjs';
import { document } from '../support/rdf.mjs';
import { onTerminal } from '../support/terminal.mjs';
import { torus } from './graphs.mjs';

const PREFIX = '@prefix e: <http://example.org/>.\n';
const RELATIVE = document(
  '<ex:T rdf:ID="x"><ex:p rdf:resource="../y"/><ex:p rdf:datatype="#t">1</ex:p></ex:T>',
);

describe('rdfxml diff', () => {
  const { write, run, path } = useFolder();
  const serve = useServer();
  const compare = (before, after, ...flags) => {
    write({ 'a.trig': PREFIX + before, 'b.trig': PREFIX + after });
    return run(['diff', 'a.trig', 'b.trig', ...flags]);
  };
  const assertSame = async (one, other, options) => {
    assertDone(await run(['diff', one, other], options), '');
    assertDone(await run(['diff', other, one], options), '');
  };

  describe('output', () => {
    it('has a paragraph for each subject, with the prefixes that it uses', async () => {
      const result = await compare('e:z e:p 1. e:b e:p 1, 2.', 'e:b e:p 2, 3. e:a e:p 1.');
      const stdout = `${PREFIX}\n+ e:a e:p 1.\n\n- e:b e:p 1.\n+ e:b e:p 3.\n\n- e:z e:p 1.\n`;
      assert.deepEqual(result, { status: 1, stdout, stderr: '' });
    });

    it('shows an edited nested value under its owner', async () => {
      const version = (n) => `e:a e:p [e:q (1 ${n})], [e:q 7]; e:r 8.`;
      const { stdout } = await compare(version(2), version(3));
      assert.equal(
        stdout.slice(PREFIX.length).replace(/\s|^[-+](?= {2,}| [\])])/gm, ''),
        '-e:ae:p[e:q(12)].+e:ae:p[e:q(13)].',
      );
    });

    it('is an error, not silence, for Turtle that is taken for a web page', async () => {
      write({ old: '<#me> <p> 1 .', new: '<#me> <p> 2 .' });
      const { status, stderr } = await run(['diff', 'old', 'new']);
      assert.equal(status, 2);
      assert.match(stderr, /no-block .* --from turtle/);
      assert.equal((await run(['diff', 'old', 'new', '--from', 'turtle'])).status, 1);
    });

    it('names the graph, unless graphs are merged', async () => {
      const versions = ['e:g { e:a e:p 1 }', 'e:a e:p 1.'];
      assert.match((await compare(...versions)).stdout, /^- e:g \{\n- +e:a e:p 1\.\n- \}$/m);
      assertDone(await compare(...versions, '--merge-graphs'), '');
    });

    it('prefers the prefixes of --prefix', async () => {
      const { stdout } = await compare('', 'e:a e:p 1.', '--prefix', 'x=http://example.org/');
      assert.match(stdout, /^\+ x:a x:p 1\.$/m);
    });

    it('is JSON on request, even for the same graph', async () => {
      const { status, stdout } = await compare('e:a e:p "x"@en.', 'e:g { e:a e:p e:b }', '--json');
      const [subject, predicate, object, graph] = ['a', 'p', 'b', 'g'].map(
        (name) => `<http://example.org/${name}>`,
      );
      assert.equal(status, 1);
      assert.deepEqual(JSON.parse(stdout), {
        removed: [{ subject, predicate, object: '"x"@en', graph: null }],
        added: [{ subject, predicate, object, graph }],
      });
      assert.deepEqual(JSON.parse((await compare('', '', '--json')).stdout), {
        removed: [],
        added: [],
      });
    });

    it('has no raw control characters', async () => {
      for (const flags of [[], ['--json']]) {
        const { stdout } = await compare(
          '',
          String.raw`e:a e:p "\u001B[2J\u009B\u202E\r".`,
          ...flags,
        );
        assert.match(stdout, /u001B\[2J/);
        assert.match(stdout, /^[\n -~]+$/);
      }
    });

    it('has colour on a terminal, unless NO_COLOR is set', async function () {
      await compare('e:a e:p 1.', 'e:a e:p 2.');
      const shown = async (NO_COLOR) =>
        (
          await onTerminal(this, 'rdfxml diff a.trig b.trig', { cwd: path(), env: { NO_COLOR } })
        ).lines.slice(2);
      assert.deepEqual(await shown(''), [
        '\x1B[31m- e:a e:p 1.\x1B[0m',
        '\x1B[32m+ e:a e:p 2.\x1B[0m',
      ]);
      assert.deepEqual(await shown('1'), ['- e:a e:p 1.', '+ e:a e:p 2.']);
    });

    it('goes to the file of -o', async () => {
      assert.equal((await compare('', 'e:a e:p 1.', '-o', 'out.txt')).status, 1);
      assert.match(readFileSync(path('out.txt'), 'utf8'), /^\+ e:a/m);
    });
  });

  describe('inputs', () => {
    for (const [name, text] of Object.entries({
      'a.rdf': RELATIVE,
      'a.ttl': '@prefix : <#>. :x <p> <../y>, <>, <//host/z>, [].',
      'a.rss': feed().replaceAll('http://example.org/1', 'items/1'),
      'a.svg': `<svg xmlns="http://www.w3.org/2000/svg"><metadata>${RELATIVE}</metadata></svg>`,
    })) {
      it(`finds ${name} the same as a copy elsewhere, and as its conversion`, async () => {
        write({ [`old/${name}`]: text, [`new/deep/${name}`]: text });
        await assertSame(`old/${name}`, `new/deep/${name}`);
        await assertSame('old', 'new/deep/');
        await assertSame(`old/${name}`, '-', { input: text });
        await run(['convert', `old/${name}`, '-o', 'out.ttl']);
        await assertSame(`old/${name}`, 'out.ttl');
        await assertSame('old', 'out.ttl');
      });
    }

    it('finds a download the same as a local copy', async () => {
      write({ 'a.rdf': RELATIVE });
      await assertSame(`${await serve((_, response) => response.end(RELATIVE))}/b.rdf`, 'a.rdf');
    });

    it('resolves both sides against --base', async () => {
      write({ 'a.ttl': '<#x> <p> 1.', 'b.ttl': `${PREFIX}<http://example.org/#x> e:p 1.` });
      assertDone(await run(['diff', 'a.ttl', 'b.ttl', '--base', 'http://example.org/']), '');
    });

    it('keeps apart the blank nodes of the files in a folder', async () => {
      const text = `${PREFIX}_:a e:p 1.`;
      write({ 'd/a.ttl': text, 'd/b.ttl': text, 'both.ttl': `${text} _:b e:p 1.` });
      await assertSame('d', 'both.ttl');
    });

    it('takes /dev/null for an empty graph', async () => {
      write({ 'a.rdf': document(node('s')) });
      assert.match((await run(['diff', '/dev/null', 'a.rdf'])).stdout, /^\+ .*"v"/m);
      assert.match((await run(['diff', 'a.rdf', '/dev/null'])).stdout, /^- .*"v"/m);
    });
  });

  describe('trouble', () => {
    it('exits with 2 and writes nothing if an input is broken or missing', async () => {
      write({ 'a.rdf': SMALL, 'cut.rdf': SMALL.slice(0, -5) });
      for (const names of [
        ['a.rdf', 'cut.rdf'],
        ['gone.rdf', 'a.rdf'],
      ]) {
        const result = await run(['diff', ...names]);
        assertFailed(result, 2, /cut\.rdf|gone\.rdf/);
        assert.equal(result.stdout, '');
      }
    });

    it('quotes a resolved IRI as it is', async () => {
      write({ 'a.rdf': document('<ex:T rdf:about="a b"/>') });
      const { stderr } = await run(['diff', 'a.rdf', '/dev/null']);
      assert.match(stderr, /The IRI "file:/);
    });

    it('exits with 2 past the limit on work', async () => {
      const text = (steps) =>
        torus(steps.map((step) => step.split('').map(Number)))
          .map(({ subject, object }) => `_:n${subject.value} e:p _:n${object.value}.`)
          .join('\n');
      const result = await compare(text(['10', '20', '01', '02']), text(['10', '01', '11']));
      assertFailed(result, 2, /Cannot tell whether the graphs are the same.*limit-exceeded/);
    });
  });
});
