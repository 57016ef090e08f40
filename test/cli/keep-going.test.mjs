import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  feed,
  line,
  node,
  SMALL,
  useFolder,
} from '../support/command-setting.mjs';
import { document } from '../support/rdf.mjs';

const LINES = ['convert', '--to', 'ntriples'];
const BAD_RECORD = '<rdf:Description rdf:about="urn:a" rdf:nodeID="a"/>';

describe('command: going on past faults', () => {
  const folder = useFolder();
  const { run, write } = folder;
  const output = () => readFileSync(folder.path('out.nt'), 'utf8');
  beforeEach(() =>
    write({
      good: SMALL,
      words: 'words',
      mixed: document([node('a'), BAD_RECORD, node('b')].join('\n')),
      'out.nt': 'old',
    }),
  );

  describe('--keep-going', () => {
    it('skips inputs that cannot be read, counts them, keeps the output and exits with 3', async () => {
      const args = ['convert', 'missing', 'words', 'good', '--keep-going', '-o', 'out.nt'];
      const { status, stderr } = await run(args);
      assert.match(stderr, /^rdfxml: Cannot read missing.*\nwords:1:1: error .*\n.* 2 inputs\.\n$/);
      assert.deepEqual([status, output()], [3, line('s')]);
    });

    it('exits with 0 if nothing was skipped, and with 3 in other commands too', async () => {
      assertDone(await run([...LINES, 'good', '--keep-going']), line('s'));
      for (const command of ['detect', 'validate']) {
        assert.equal((await run([command, 'missing', 'good', '--keep-going'])).status, 3);
      }
    });

    it('fails, and keeps the old output, if nothing could be read', async () => {
      for (const syntax of ['ntriples', 'rdfxml']) {
        const args = ['convert', 'missing', '--keep-going', '--to', syntax, '-o', 'out.nt'];
        assert.deepEqual([(await run(args)).status, output()], [2, 'old']);
      }
    });

    it('still refuses at a limit', async () => {
      const args = ['convert', 'good', 'good', '--keep-going', '--max-depth=2', '-o', 'out.nt'];
      assertFailed(await run(args), 1, /limit-exceeded/);
      assert.equal(output(), 'old');
    });

    it('names every skipped record, and counts them even under --quiet', async () => {
      const records = Array.from({ length: 25 }, () => `${BAD_RECORD}\n${node('s')}`);
      write({ many: document(records.join('\n')) });
      const args = ['convert', 'many', '--keep-going', '-o', 'out.nt'];
      const { stderr } = await run(args);
      assert.equal(stderr.match(/^many:\d+:\d+: warning skipped-record /gm).length, 25);
      assertFailed(await run([...args, '-q']), 3, /^rdfxml: Skipped 25 records\.$/m);
      assert.equal(output(), line('s').repeat(25));
    });

    it('keeps the records before the cut in a gzipped file', async () => {
      const packed = gzipSync(document(node('a') + node('b')), { level: 0 });
      write({ cut: packed.subarray(0, packed.lastIndexOf('<ex:p>')) });
      const { status } = await run(['convert', 'cut', '--keep-going', '-o', 'out.nt']);
      assert.deepEqual([status, output()], [3, line('a')]);
    });

    it('keeps the records between a bad record and the cut in a gzipped file', async () => {
      const unclosed = node('bad').replace('</rdf:Description>', '');
      const text = document([unclosed, node('a'), node('b'), node('c')].join('\n'));
      const packed = gzipSync(text, { level: 0 });
      write({ cut: packed.subarray(0, packed.lastIndexOf('<ex:p>')) });
      const { status, stderr } = await run(['convert', 'cut', '--keep-going', '-o', 'out.nt']);
      assert.match(stderr, /skipped-record .*#bad"[^]*error corrupt-file/);
      assert.deepEqual([status, output()], [3, line('a') + line('b')]);
    });

    it('keeps the blocks before the cut in a gzipped page', async () => {
      write({ cut: gzipSync(`<!DOCTYPE html><p><!-- ${SMALL} -->`).subarray(0, -4) });
      const { status, stderr } = await run(['convert', 'cut', '--keep-going', '-o', 'out.nt']);
      assert.match(stderr, /error corrupt-file/);
      assert.deepEqual([status, output()], [3, line('s')]);
    });

    it('is suggested where it would help, and nowhere else', async () => {
      assertFailed(await run([...LINES, 'mixed']), 1, /bad records .*--keep-going/);
      assertFailed(await run([...LINES, 'words', 'good']), 1, /next input.*--keep-going/);
      write({ root: SMALL.replace('<rdf:RDF', '<rdf:RDF xml:lang="a b"') });
      write({ 'cut.zip': 'PK\x03\x04' });
      for (const args of [
        ['words'],
        ['root'],
        ['cut.zip'],
        ['words', '--concatenated'],
        ['good', '--max-depth=2'],
      ]) {
        assertFailed(await run([...LINES, ...args]), 1, /^(?!.*--keep-going)/);
      }
    });
  });

  describe('--concatenated', () => {
    for (const [kind, before] of Object.entries({
      nothing: '',
      'a URL line': 'https://example.org/1\n',
      'a URL in brackets': '<https://example.org/1>\n',
      'an identifier and a tab': '17\t',
      'a comment line': '# next\n',
    })) {
      it(`is suggested for documents with ${kind} before each, and reads them`, async () => {
        const input = `${before}${SMALL}\n`.repeat(2);
        assert.match((await run([...LINES, '-'], { input })).stderr, /--concatenated/);
        assertDone(await run([...LINES, '-', '--concatenated'], { input }), line('s').repeat(2));
      });
    }

    it('names a compression that it cannot see through', async () => {
      const result = await run([...LINES, '-', '--concatenated'], { input: 'BZh91AY&SY' });
      assertFailed(result, 1, /bzip2 -dc FILE \| rdfxml convert -$/m);
    });

    it('reads joined feeds', async () => {
      const input = feed('One') + feed('Two');
      const { status, stdout } = await run([...LINES, '-', '--concatenated'], { input });
      assert.deepEqual([status, stdout.match(/"One"|"Two"/g)], [0, ['"One"', '"Two"']]);
    });
  });
});
