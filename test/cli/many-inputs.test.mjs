import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { deflateRawSync, gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  LARGE,
  LARGE_LINES,
  line,
  node,
  SMALL,
  useFolder,
  useServer,
} from '../support/command-setting.mjs';
import { zip } from '../support/command-zip.mjs';
import { document, EX, RDF } from '../support/rdf.mjs';

const LINES = ['convert', '--to', 'ntriples'];
const RELATIVE = document('<rdf:Description rdf:about="" ex:p="v"/>');
const about = (name) => document(node(name));
const lines = (...names) => names.map((name) => line(name)).join('');
const linesAbout = (...urls) => urls.map((url) => `<${url}> <${EX}p> "v" .\n`).join('');

describe('command: many inputs', () => {
  const folder = useFolder();
  const { run, write } = folder;
  const serve = useServer();
  const urlOf = (name) => pathToFileURL(folder.path(name)).href;

  describe('a folder', () => {
    it('is read to any depth, in sorted order, by content', async () => {
      write({
        'd/c.txt': about('c'),
        'd/b/z/y': gzipSync(about('b')),
        'd/a.rdf': about('a'),
        'd/d.svg': `<svg xmlns="http://www.w3.org/2000/svg">${about('d')}</svg>`,
        'd/f': `# A comment\n${line('f')}`,
        'd/e.zip': zip([['e', about('e')]]),
      });
      assertDone(await run([...LINES, 'd']), lines('a', 'b', 'c', 'd', 'e', 'f'));
    });

    const NO_RDF = {
      'd/README.md': '# Plants\n\nBase data from <https://example.org/>.\n',
      'd/._a.rdf': Buffer.from([0, 5, 22, 7, 0, 2, 0, 0]),
      'd/catalog.xml': '<catalog xmlns="urn:x:"><uri/></catalog>',
      'd/empty': '',
      'd/index.html': '<!DOCTYPE html><title>Plants</title>',
      'd/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
      'd/logo.gif': 'GIF89a\x01\0\x01\0\0\0\0;',
    };
    for (const args of [
      LINES,
      [...LINES, '--embedded'],
      [...LINES, '--concatenated'],
      ['validate'],
    ]) {
      const stdout = args[0] === 'convert' ? line('s') : '';
      it(`passes over and counts what holds no RDF: ${args.join(' ')}`, async () => {
        write({ ...NO_RDF, 'd/a.rdf': SMALL });
        const stderr = 'rdfxml: Passed over 7 entries with no RDF, and read 1.\n';
        assert.deepEqual(await run([...args, 'd']), { status: 0, stdout, stderr });
        assertDone(await run([...args, 'd', '-q']), stdout);
      });
    }

    it('names an entry that it passes over though it may be meant to be read', async () => {
      write({ 'd/a.bz2': 'BZh91AY&SY', 'd/c.xml': `<reply xmlns="urn:x:">${SMALL}</reply>` });
      const { status, stderr } = await run([...LINES, 'd']);
      assert.match(stderr, /^d\/a\.bz2: passed over, as .*bzip2/);
      assert.match(stderr, /^d\/c\.xml: passed over, as .*--embedded/m);
      assert.equal(status, 0);
      assertDone(await run([...LINES, 'd', '--embedded', '-q']), line('s'));
    });

    for (const [content, problem] of [
      ['<!DOCTYPE html><title>Not found</title>', /error no-block .*web page/],
      [line('s'), /warning misleading-name .*Turtle/],
      ['', /error empty-input/],
      ['\0'.repeat(100), /error no-packet/],
    ]) {
      it(`is validated to ${problem} for an .owl file that holds no RDF/XML`, async () => {
        write({ 'd/a.owl': content, 'd/._a.owl': content, 'd/b.rdf': SMALL });
        const { status, stdout } = await run(['validate', 'd', '--fail-on-warning']);
        assert.match(stdout, /^d\/a\.owl:1:1: .*\n$/);
        assert.match(stdout, problem);
        assert.equal(status, 1);
      });
    }

    it('reads RDF/XML that has no rdf:RDF', async () => {
      const namespaces = `xmlns:ex="${EX}" xmlns:rdf="${RDF}"`;
      write({ 'd/a': `<ex:T ${namespaces}><ex:p rdf:resource="urn:o"/></ex:T>` });
      assert.match((await run([...LINES, 'd'])).stdout, /#p> <urn:o> \.$/m);
    });

    it('does not pass over RDF/XML that breaks in its root tag, or damaged gzip', async () => {
      write({ 'd/a': SMALL.replace('">', '>'), 'e/a': gzipSync(SMALL).subarray(0, 16) });
      assertFailed(await run([...LINES, 'd']), 1, /^d\/a:\d+:\d+: error /);
      assertFailed(await run([...LINES, 'e/']), 1, /^e\/a:1:1: error corrupt-file/);
    });

    it('gives each entry its URL as the base, under --base if that is given', async () => {
      write({ 'd/a b#?%/庭.rdf': RELATIVE });
      const path = 'a%20b%23%3F%25/%E5%BA%AD.rdf';
      assertDone(await run([...LINES, 'd', '-q']), linesAbout(`${urlOf('d')}/${path}`));
      for (const base of ['http://example.org/d', 'http://example.org/d/']) {
        const expected = linesAbout(`http://example.org/d/${path}`);
        assertDone(await run([...LINES, 'd/', '--base', base]), expected);
      }
    });

    it('reads a file whose name is not UTF-8', async function () {
      if (process.platform !== 'linux') this.skip();
      write({ 'd/a': RELATIVE });
      writeFileSync(Buffer.concat([Buffer.from(folder.path('d/caf')), Buffer.of(0xe9)]), RELATIVE);
      assertDone(
        await run([...LINES, 'd', '-q']),
        linesAbout(urlOf('d/a'), `${urlOf('d/caf')}%E9`),
      );
    });

    it('follows a link to a file, but no link to a folder, and opens no pipe', async () => {
      write({ outside: about('a'), 'd/b': about('b') });
      const links = { a: '../outside', loop: '.', nowhere: 'missing', self: 'self' };
      for (const [name, to] of Object.entries(links)) symlinkSync(to, folder.path(`d/${name}`));
      execFileSync('mkfifo', [folder.path('d/pipe')]);
      assert.deepEqual(await run([...LINES, 'd']), {
        status: 0,
        stdout: lines('a', 'b'),
        stderr:
          'd/loop: passed over, as it is a link to a folder.\n' +
          'rdfxml: Passed over 4 entries with no RDF, and read 2.\n',
      });
    });

    for (const target of ['-o d/z/all.nt', '> d/z/all.nt']) {
      it(`does not read its own output: ${target}`, async () => {
        write({ 'd/a': about('a'), 'd/z/all.nt': about('old'), 'd/z/b': about('b') });
        const { status, stderr } = await folder.shell(`rdfxml convert d --to ntriples ${target}`)
          .result;
        assert.match(stderr, /^d\/z\/all\.nt: passed over, as it is the output\./);
        assert.equal(readFileSync(folder.path('d/z/all.nt'), 'utf8'), lines('a', 'b'));
        assert.equal(status, 0);
      });
    }

    it('says so if it is empty', async () => {
      assertFailed(await run(['validate', '.']), 0, /Found no file to read/);
    });

    it('is listed in full by detect, which closes each file', async () => {
      const names = Array.from({ length: 80 }, (_, index) => `d/${100 + index}`);
      for (const name of names)
        write({
          [name]: zip([
            ['a', 'words'],
            ['b', ' '.repeat(2e6), { method: name.endsWith('0') ? 0 : 8 }],
          ]),
        });
      const expected = names.map(
        (name) => `${name}/a: unknown (none)\n${name}/b: unknown (none)\n`,
      );
      assertDone(await folder.shell('ulimit -n 48; rdfxml detect d').result, expected.join(''));
    });
  });

  describe('a zip file', () => {
    const ARCHIVE = zip([
      ['sub/', '', { method: 0 }],
      ['sub/b.rdf', LARGE],
      ['a.rdf', about('a'), { method: 0 }],
      ['c.gz', gzipSync(about('c'))],
      ['inner.zip', zip([['d', about('d')]])],
    ]);
    const EXPECTED = LARGE_LINES + lines('a', 'c', 'd');

    it('is read from a file, a gzipped file, standard input or a URL', async () => {
      write({ plain: ARCHIVE, packed: gzipSync(ARCHIVE) });
      const origin = await serve((_, response) => response.end(ARCHIVE));
      const result = await run([...LINES, 'plain', 'packed', '-', origin], { input: ARCHIVE });
      assertDone(result, EXPECTED.repeat(4));
    });

    it('keeps the URL of an entry with any name under its own', async () => {
      const names = ['../../up', '/root', 'a\\b', '庭 #', Buffer.of(0x82), '\x1B[2J'];
      write({ z: zip(names.map((name) => [name, RELATIVE])) });
      const paths = ['up', 'root', 'a/b', '%E5%BA%AD%20%23', '%C3%A9', '%1B%5B2J'];
      const expected = linesAbout(...paths.map((path) => `${urlOf('z')}/${path}`));
      assertDone(await run([...LINES, 'z', '-q']), expected);
    });

    const cut = deflateRawSync(SMALL).subarray(0, -3);
    for (const [overrides, message] of [
      [{ checksum: 1 }, /corrupt-file .*checksum is wrong/],
      [{ size: 10 }, /corrupt-file .*longer than it says/],
      [{ packed: cut }, /corrupt-file .*ends too soon/],
      [{ flags: 1 }, /password-required .*encrypted/],
      [{ method: 12 }, /corrupt-file .*method 12/],
    ]) {
      it(`names an entry that gives ${String(message.source)}, and can go on after it`, async () => {
        write({
          z: zip([
            ['bad', SMALL, overrides],
            ['good', about('g')],
          ]),
        });
        assertFailed(
          await run([...LINES, 'z']),
          1,
          new RegExp(`^z/bad:1:1: error ${message.source}`),
        );
        const { status, stdout } = await run([...LINES, 'z', '--keep-going']);
        assert.deepEqual([status, stdout.endsWith(line('g'))], [3, true]);
      });
    }

    it('may be padded, or be a split archive of one part, but not hide other data', async () => {
      const input = zip([['a', SMALL]]);
      const padded = Buffer.concat([input, Buffer.alloc(70_000)]);
      const split = zip([['a', SMALL]], 'PK\x07\x08');
      write({ padded, split, followed: Buffer.concat([input, Buffer.from(SMALL)]) });
      assertDone(
        await run([...LINES, 'padded', 'split', '-'], { input: padded }),
        lines('s', 's', 's'),
      );
      assertFailed(await run([...LINES, 'followed']), 1, /corrupt-file/);
    });

    it('is refused if it is cut off', async () => {
      write({ z: ARCHIVE.subarray(0, -30) });
      assertFailed(
        await run([...LINES, 'z']),
        1,
        /^z:1:1: error corrupt-file The zip file is cut off/,
      );
    });

    it('is refused if it is a bomb, even with --keep-going', async () => {
      const nested = (depth) => (depth === 0 ? SMALL : zip([['z', nested(depth - 1)]]));
      const zeros = Buffer.alloc(2e6);
      write({
        deep: nested(5),
        shallow: nested(4),
        overlapping: zip([['a', zeros, { copies: 200 }]]),
        layered: zip([['z', zip(Array.from({ length: 8 }, () => ['a', zeros]))]]),
      });
      const args = [...LINES, '-q', '--keep-going', '--max-inflated-bytes=1000000'];
      assertDone(await run([...args, 'shallow']), line('s'));
      assertFailed(await run([...args, 'deep']), 1, /limit-exceeded .*more than 4 deep/);
      for (const name of ['overlapping', 'layered']) {
        assertFailed(await run([...args, name]), 1, /limit-exceeded .*--max-inflated-bytes/);
      }
    });

    it('is streamed from disk, and bounded when it has to be held', async () => {
      const input = zip([['a', LARGE]]);
      write({ z: input });
      const args = [...LINES, '--max-inflated-bytes=1000'];
      assertDone(await run([...args, 'z']), LARGE_LINES);
      assertFailed(await run([...args, '-'], { input }), 1, /^<stdin>:1:1: error limit-exceeded/);
    });

    it('is no input for feed', async () => {
      assertFailed(await run(['feed', '-'], { input: ARCHIVE }), 2, /feed takes one input/);
    });
  });

  describe('--files-from', () => {
    beforeEach(() => write({ a: about('a'), 'b c': about('b'), 'd/e': about('e'), '-': SMALL }));

    for (const [kind, list] of Object.entries({
      lines: 'b c \n\n  d\n-',
      'Windows lines': '\uFEFFb c\r\nd\r\n-\r\n',
      'UTF-16': Buffer.from('\uFEFFb c\r\nd\r\n-\r\n', 'utf16le'),
      'names that end with NUL': 'b c\0d\0-\0',
    })) {
      it(`reads ${kind}, after the inputs of the command line`, async () => {
        const result = await run([...LINES, '--files-from', '-', 'a'], { input: list });
        assertDone(result, lines('a', 'b', 'e', 's'));
      });
    }

    it('reports a missing list, even with --keep-going', async () => {
      const result = await run([...LINES, '--files-from', 'list', '--keep-going']);
      assertFailed(result, 2, /Cannot read list: no such file/);
    });

    it('overwrites neither the list nor a file on it', async () => {
      write({ list: 'a\n' });
      for (const output of ['a', 'list']) {
        assertFailed(await run([...LINES, '--files-from=list', '-o', output]), 2, /also an input/);
      }
      assert.equal(readFileSync(folder.path('a'), 'utf8'), about('a'));
    });
  });

  describe('--graph-per-input', () => {
    const graphs = async (args, options) => {
      const { stdout } = await run(
        ['convert', '--to=nquads', '--graph-per-input', ...args],
        options,
      );
      return [...stdout.matchAll(/<(\S+)> \.$/gm)].map(([, graph]) => graph);
    };
    beforeEach(() => write({ a: SMALL, 'd/b': SMALL, z: zip([['c', SMALL]]) }));

    it('names each graph by the URL of its file or entry', async () => {
      assert.deepEqual(await graphs(['a', 'd', 'z']), ['a', 'd/b', 'z/c'].map(urlOf));
    });

    it('takes --base for the URL of a folder, a zip file or standard input', async () => {
      const found = await graphs(['a', 'd', 'z', '-', '--base=x://h/p?q'], { input: SMALL });
      assert.deepEqual(found, [urlOf('a'), 'x://h/p/b?q', 'x://h/p/c?q', 'x://h/p?q']);
    });
  });

  it('counts what the gzipped entries of a zip file inflate to', async () => {
    write({ 'a.zip': zip([['a.rdf.gz', gzipSync(SMALL.padEnd(3e6))]]) });
    assertFailed(
      await run([...LINES, 'a.zip', '--max-inflated-bytes=1000000']),
      1,
      /limit-exceeded/,
    );
    assertDone(await run([...LINES, 'a.zip']), line('s'));
  });

  describe('blank node labels', () => {
    const BLANK = '<rdf:Description rdf:nodeID="x" ex:p="v"/>';
    const labelOf = ({ stdout }) => /^_:\S+/m.exec(stdout)[0];
    const label = async (name, input) => labelOf(await run([...LINES, name], { input }));

    it('are the same in every run, whatever else is read', async () => {
      write({ a: document(BLANK), b: SMALL });
      assert.equal(await label('a'), labelOf(await run([...LINES, 'b', './a'])));
    });

    it('differ for other files, for other content under one name, and on standard input', async () => {
      write({ a: document(BLANK), b: document(BLANK) });
      const labels = [await label('a'), await label('b')];
      write({ a: document(BLANK.replace('"v"', '"w"')) });
      labels.push(await label('a'));
      for (const name of 'st') {
        labels.push(await label('-', document(BLANK + ' '.repeat(200_000) + node(name))));
      }
      assert.equal(new Set(labels).size, 5);
    });

    it('differ for two pipes that start alike, and for files on standard input', async () => {
      write({ a: document(BLANK) });
      const script =
        'for n in 1 2; do cat a | rdfxml convert - --to ntriples; rdfxml convert - --to ntriples < a; done';
      const { stdout } = await folder.shell(script).result;
      assert.equal(new Set(stdout.match(/^_:\S+/gm)).size, 4);
    });
  });
});
