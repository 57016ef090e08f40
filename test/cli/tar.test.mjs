import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  LARGE,
  LARGE_LINES,
  line,
  node,
  SMALL,
  useFolder,
} from '../support/command-setting.mjs';
import { tar } from '../support/command-tar.mjs';
import { zip } from '../support/command-zip.mjs';
import { document, EX } from '../support/rdf.mjs';

const LINES = ['convert', '--to', 'ntriples', '-q'];
const about = (name) => document(node(name));
const lines = (names) => Array.from(names, (name) => line(name)).join('');

/** Overwrites a field in the first header of a tar file, and corrects the checksum. */
function withField(archive, offset, bytes) {
  archive.write(bytes, offset, 'latin1');
  archive.fill(' ', 148, 156);
  const sum = archive.subarray(0, 512).reduce((total, byte) => total + byte, 0);
  archive.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
  return archive;
}

describe('command: a tar file', () => {
  const { run, write } = useFolder();

  it('is read like a folder: plain or gzipped, named or piped, with or without --concatenated', async () => {
    const input = await tar({
      t: { type: 'directory' },
      't/a.rdf': about('a'),
      't/again.rdf': { type: 'link', linkname: 't/a.rdf' },
      't/latest.rdf': { type: 'symlink', linkname: 'a.rdf' },
      't/notes.txt': 'words '.repeat(100_000),
      't/b.rdf.gz': gzipSync(about('b')),
      't/c.ttl': line('c'),
      't/empty.ttl': '',
      't/d': line('d'),
      't/pom.xml':
        '<project xmlns="http://maven.apache.org/POM/4.0.0"><version>1</version></project>',
      't/e.svg': `<svg xmlns="http://www.w3.org/2000/svg">${about('e')}</svg>`,
      [`t/${'long'.repeat(60)}.zip`]: zip([['f', about('f')]]),
      't/g.tar': await tar({ g: LARGE }),
    });
    write({ plain: input, packed: gzipSync(input) });
    for (const flags of [[], ['--concatenated']]) {
      const result = await run([...LINES, 'plain', 'packed', '-', ...flags], { input });
      assertDone(result, (lines('abcdef') + LARGE_LINES).repeat(3));
    }
  });

  it('may hold joined documents', async () => {
    const input = await tar({ 'all.txt': `urn:a\n${about('a')}\nurn:b\n${about('b')}` });
    assertDone(await run([...LINES, '-', '--concatenated'], { input }), lines('ab'));
  });

  it('gives each entry its URL under that of the archive', async () => {
    const input = await tar({ '../a b': document('<rdf:Description rdf:about="" ex:p="v"/>') });
    const expected = `<http://example.org/t/a%20b> <${EX}p> "v" .\n`;
    assertDone(await run([...LINES, '-', '--base=http://example.org/t'], { input }), expected);
  });

  it('keeps the bytes of a name in its URL, whether or not they are UTF-8', async () => {
    const self = document('<rdf:Description rdf:about="" ex:p="v"/>');
    const input = withField(await tar({ a: self, é: self }), 0, '\xE9');
    const expected = ['%E9', '%C3%A9'].map((name) => `<urn:t/${name}> <${EX}p> "v" .\n`);
    assertDone(await run([...LINES, '-', '--base=urn:t'], { input }), expected.join(''));
  });

  it('may lack the mark "ustar", as an old tar file and a volume label do', async () => {
    write({ 'd/old': withField(await tar({ a: about('a') }), 257, '\0'.repeat(8)) });
    assertDone(await run([...LINES, 'd']), line('a'));
  });

  it('is an error if it is cut off after an entry that ends with zeros', async () => {
    const inner = await tar({ a: about('a') });
    const input = (await tar({ inner, b: about('b') })).subarray(0, 512 + inner.length);
    const result = await run([...LINES, '-'], { input });
    assertFailed(result, 1, /^<stdin>:1:1: error corrupt-file .*too soon\.(?!.*--concatenated)/);
  });

  it('is an error wherever it is cut off, after the entries before the cut', async () => {
    const whole = await tar({ 'a.rdf': about('a'), 'b.txt': 'words', 'c.rdf': about('c') });
    for (let length = 1024; length < 3072 + 256; length += 64) {
      const input = whole.subarray(0, length);
      const result = await run([...LINES, '-'], { input });
      assertFailed(result, 1, /error corrupt-file The tar file is cut off/);
      assert.ok(result.stdout.startsWith(line('a')));
    }
  });

  it('gives the records before the cut in a long entry', async () => {
    const input = (await tar({ 'a.rdf': LARGE })).subarray(0, 512 + LARGE.lastIndexOf('<rdf:D'));
    const { status, stdout } = await run([...LINES, '-', '--keep-going'], { input });
    assert.deepEqual([status, stdout + line('s9999')], [3, LARGE_LINES]);
  });

  it('is an error if its gzip is cut off, or a header is damaged', async () => {
    const whole = await tar({ 'a.rdf': SMALL, 'b.rdf': SMALL });
    write({
      cut: gzipSync(whole).subarray(0, -4),
      header: Buffer.from(whole).fill('x', 1024, 1030),
    });
    assertFailed(await run([...LINES, 'cut']), 1, /corrupt-file .*gzipped/);
    assertFailed(await run([...LINES, 'header']), 1, /corrupt-file .*header/);
  });

  it('fails for a symbolic link that claims to be RDF and leads out of it', async () => {
    const input = await tar({ 'a.rdf': { type: 'symlink', linkname: '../elsewhere.rdf' } });
    assertFailed(await run([...LINES, '-'], { input }), 1, /^<stdin>\/a\.rdf:1:1: error .*link/);
  });

  it('fails for a hard link that claims to be RDF, unless its target was read', async () => {
    const link = { type: 'link', linkname: 'a.xml' };
    write({
      read: await tar({ 'a.xml': SMALL, 'a.rdf': link }),
      unread: await tar({ 'a.xml': 'words', 'a.rdf': link }),
    });
    assertDone(await run([...LINES, 'read']), line('s'));
    assertFailed(await run([...LINES, 'unread']), 1, /^unread\/a\.rdf:1:1: error .*link/);
  });

  it('is refused if it is a bomb of gzip or of entities', async () => {
    const entities = `<!DOCTYPE r [<!ENTITY a "${'x'.repeat(600)}"><!ENTITY b "${'&a;'.repeat(200)}">]>`;
    const expanding = entities + document(node('s', '&b;&b;&b;'));
    write({
      layered: gzipSync(await tar({ a: gzipSync(gzipSync(SMALL.padEnd(3e6))) })),
      one: await tar({ a: expanding }),
      many: await tar({ a: expanding, b: expanding, c: expanding }),
    });
    const limits = ['--max-inflated-bytes=1000000', '--max-expansion-allowance=500000'];
    assertFailed(await run([...LINES, 'layered', ...limits]), 1, /--max-inflated-bytes/);
    assert.equal((await run([...LINES, 'one', ...limits])).status, 0);
    assertFailed(await run([...LINES, 'many', ...limits]), 1, /--max-expansion-allowance/);
  });
});
