import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  line,
  node,
  SMALL,
  useFolder,
  useServer,
} from '../support/command-setting.mjs';
import { tar } from '../support/command-tar.mjs';
import { zip } from '../support/command-zip.mjs';
import { document, EX } from '../support/rdf.mjs';

const LINES = ['convert', '--to', 'ntriples'];
const PAGE = '<!DOCTYPE html><html><head><title>One moment</title></head></html>';
const XZ = Buffer.from('fd377a585a000004e6d6b446', 'hex');
const about = (name) => document(node(name));

describe('command: the account of inputs', () => {
  const folder = useFolder();
  const { run, write } = folder;
  const serve = useServer();
  const sending = (type, body) =>
    serve((_, response) => response.setHeader('content-type', type).end(body));

  describe('an input that claims to be RDF and is not read', () => {
    for (const [what, name, content] of [
      ['empty', 'm.rdf', ''],
      ['a web page', 'm.OWL', PAGE],
      ['a comment', 'm.owl', '# Service is down'],
      ['an image', 'm.rdfs', '<svg xmlns="http://www.w3.org/2000/svg"/>'],
      ['after a line of text', 'm.rdf', `Warning: no such table\n${SMALL}`],
      ['zeroed at its start', 'm.rdf', '\0'.repeat(60) + SMALL.slice(60)],
      ['compressed with xz', 'm.rdf.xz', XZ],
      ['JSON in gzip', 'm.rdf.gz', gzipSync('{"error": 404}')],
    ]) {
      it(`fails in each kind of container if it is ${String(what)}`, async () => {
        const files = { 'a.rdf': about('a'), [name]: content, 'z.rdf': about('z') };
        for (const [path, data] of Object.entries(files)) write({ [`d/${path}`]: data });
        write({ z: zip(Object.entries(files)), t: await tar(files) });
        for (const container of ['d', 'z', 't']) {
          const message = new RegExp(`^${container}/${String(name)}:\\d+:\\d+: error `);
          assertFailed(await run([...LINES, container, '-q']), 1, message);
          const { status, stdout, stderr } = await run([...LINES, container, '-q', '--keep-going']);
          assert.deepEqual([status, stdout], [3, line('a') + line('z')]);
          assert.match(stderr, message);
          const report = await run(['validate', container, '-q']);
          assert.match(report.stdout, message);
          assert.equal(report.status, 1);
        }
      });
    }

    it('fails if it is a link that leads nowhere', async () => {
      write({ 'd/a.rdf': SMALL });
      symlinkSync('missing', folder.path('d/b.ttl'));
      assertFailed(await run([...LINES, 'd', '-q']), 1, /^d\/b\.ttl:1:1: error .*leads nowhere/);
    });

    it('fails if it is a link that leads out of a zip file', async () => {
      write({ z: zip([['a.rdf', '../elsewhere.rdf', { mode: 0o120777 }]]) });
      assertFailed(await run([...LINES, 'z', '-q']), 1, /^z\/a\.rdf:1:1: error .*is a link/);
    });

    it('fails if it is an archive with no RDF in it', async () => {
      write({ 'd/a.owl': zip([['README', 'words']]), 'd/b.owl': zip([['b', SMALL]]) });
      const { status, stdout, stderr } = await run([...LINES, 'd', '-q', '--keep-going']);
      assert.deepEqual([status, stdout], [3, line('s')]);
      assert.match(stderr, /^d\/a\.owl:1:1: error .*archive.*\n.* 1 input\.\n$/);
    });

    it('may claim it by --from, by its content type, or by the URL after a redirect', async () => {
      const typed = await sending('application/rdf+xml', PAGE);
      const origin = await serve(({ url }, response) =>
        url === '/'
          ? response.writeHead(302, { location: '/a.owl?v=2' }).end()
          : response.end(PAGE),
      );
      for (const args of [['-', '--from=rdfxml'], [typed], [origin]]) {
        assertFailed(
          await run([...LINES, '-q', ...args], { input: PAGE }),
          1,
          /error no-block .*web page/,
        );
      }
    });
  });

  it('reads a claimed file whose root is not rdf:RDF, and an empty Turtle file', async () => {
    write({ 'd/a.rdf': `<T xmlns="${EX}"><p>v</p></T>`, 'd/b.ttl': '' });
    const { status, stdout, stderr } = await run([...LINES, 'd']);
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(stdout, /#p> "v"/);
  });

  it('takes neither .xml, nor a hidden name, nor the name of the container for a claim', async () => {
    const files = { 'a.xml': '', '._b.rdf': '\0\x05\x16\x07\0\x02\0\0', 'c.rdf': SMALL };
    const origin = await sending('application/zip', zip(Object.entries(files)));
    assertDone(await run([...LINES, '-q', `${origin}/all.rdf?as=zip`]), line('s'));
  });

  it('has validate check the Turtle in a folder', async () => {
    write({ 'd/a.ttl': `${line('a')}<urn:s> .`, 'd/b.rdf': SMALL });
    const { status, stdout } = await run(['validate', 'd']);
    assert.match(stdout, /^d\/a\.ttl:2:9: error malformed-turtle/);
    assert.equal(status, 1);
  });

  describe('an output file that is not empty', () => {
    const output = () => readFileSync(folder.path('out.nt'), 'utf8');
    beforeEach(() =>
      write({
        'out.nt': 'old',
        'a.owl': PAGE,
        'pages/index.html': PAGE,
        list: '',
        'broken.rdf': document(node('a', 'x & y')),
        'empty.rdf': document(''),
      }),
    );

    for (const args of [
      ['convert', 'a.owl'],
      ['convert', 'pages'],
      ['convert', '--files-from', 'list'],
      ['convert', 'broken.rdf', '--keep-going'],
      ['convert', 'broken.rdf', 'missing', '--keep-going', '--pretty'],
      ['validate', 'pages'],
      ['xmp', 'pages'],
    ]) {
      it(`stays if nothing was read: ${args.join(' ')}`, async () => {
        const { status, stderr } = await run([...args, '-q', '-o', 'out.nt']);
        assert.deepEqual([status, output()], [1, 'old']);
        assert.match(stderr, /out\.nt stays as it was|a\.owl:1:1: error/);
      });
    }

    it('stays if a URL answers with a web page', async () => {
      const origin = await sending('text/html', PAGE);
      const { status } = await run(['convert', origin, '-o', 'out.nt']);
      assert.deepEqual([status, output()], [1, 'old']);
      assert.equal((await run(['convert', origin])).status, 0);
    });

    for (const name of ['empty.rdf', 'pages/index.html']) {
      it(`is replaced by the empty graph of ${name}`, async () => {
        assertDone(await run(['convert', name, '-q', '-o', 'out.nt']), '');
        assert.equal(output(), '');
      });
    }
  });

  describe('IRIs with a local path', () => {
    const RELATIVE = document('<ex:T rdf:ID="shed"/>');

    it('are mentioned once, unless --base or --quiet is given', async () => {
      write({ 'a.rdf': RELATIVE, 'b.ttl': '<urn:s> <urn:p> "1"^^<#type>.' });
      for (const names of [
        ['a.rdf', 'a.rdf'],
        ['b.ttl', '--pretty'],
        ['a.rdf', '--to=rdfxml'],
      ]) {
        assertFailed(await run(['convert', ...names]), 0, /local path.*--base/);
        for (const flag of ['-q', '--base=file:///tmp/']) {
          assert.equal((await run(['convert', ...names, flag])).stderr, '');
        }
      }
    });

    it('are not mentioned if the input spells them out', async () => {
      write({ a: document('<ex:T rdf:about="file:///C:/shed"/>') });
      assert.equal((await run(['convert', 'a'])).stderr, '');
    });

    it('lead to --cim in a grid model', async () => {
      assertFailed(
        await run(['convert', new URL('../../docs/samples/grid', import.meta.url).pathname]),
        0,
        /--cim/,
      );
    });
  });
});
