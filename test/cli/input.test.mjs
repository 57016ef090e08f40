import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { constants, gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  feed,
  LARGE,
  LARGE_LINES,
  line,
  node,
  OPENING,
  SMALL,
  useFolder,
} from '../support/command-setting.mjs';
import { assertGraph, document, EX, turtle } from '../support/rdf.mjs';

const LINES = ['convert', '--to', 'ntriples'];
const RELATIVE = document('<rdf:Description rdf:about="#s" ex:p="v"/>');

describe('command: inputs', () => {
  const folder = useFolder();

  describe('files', () => {
    it('reads any file name, and takes its URL as the base', async () => {
      const names = {
        'a b#c?%.rdf': 'a%20b%23c%3F%25.rdf',
        '庭.rdf': '%E5%BA%AD.rdf',
        '-{x}|.rdf': '-%7Bx%7D%7C.rdf',
      };
      for (const name of Object.keys(names)) folder.write({ [name]: RELATIVE });
      const root = pathToFileURL(folder.path()).href;
      const lines = Object.values(names).map((name) => `<${root}/${name}#s> <${EX}p> "v" .\n`);
      assertDone(await folder.run([...LINES, '-q', '--', ...Object.keys(names)]), lines.join(''));
    });

    it('keeps the blank nodes of several inputs apart, whatever their kind', async () => {
      const text = document('<rdf:Description rdf:nodeID="x"><ex:p ex:q="v"/></rdf:Description>');
      const svg = `<svg xmlns="http://www.w3.org/2000/svg">${text}${text}</svg>`;
      folder.write({ a: text, b: svg, c: `<!DOCTYPE html><!-- ${text} -->` });
      const { stdout } = await folder.run(['convert', 'a', 'a', 'b', 'c', '-'], { input: text });
      assertGraph(turtle(stdout), '[] ex:p [ ex:q "v" ].'.repeat(6));
    });

    it('stops converting at the first input that fails', async () => {
      folder.write({ a: SMALL });
      const result = await folder.run([...LINES, 'a', 'b', 'a']);
      assertFailed(result, 2, /^rdfxml: Cannot read b: no such file or directory\.$/m);
      assert.equal(result.stdout, line('s'));
    });

    it('says why it cannot read each input', async () => {
      mkdirSync(folder.path('dir'));
      const script = `rdfxml detect - "$(printf 'a\\033\\nb')" gopher://localhost/a < dir`;
      assert.deepEqual(await folder.shell(script).result, {
        status: 2,
        stdout: '',
        stderr: [
          'standard input: it is a directory',
          'a\\u001B\\u000Ab: no such file or directory',
          'gopher://localhost/a: only http and https URLs can be read',
        ]
          .map((reason) => `rdfxml: Cannot read ${reason}.\n`)
          .join(''),
      });
    });
  });

  describe('standard input', () => {
    it('reads a pipe and a redirected file', async () => {
      folder.write({ a: LARGE });
      const script = 'rdfxml convert - --to ntriples < a; cat a | rdfxml convert - --to ntriples';
      assertDone(await folder.shell(script).result, LARGE_LINES.repeat(2));
    });

    it('has no base but --base', async () => {
      const input = RELATIVE;
      assertFailed(await folder.run([...LINES, '-'], { input }), 1, /^<stdin>:2:1: .*--base/);
      assertDone(await folder.run([...LINES, '-', '--base', EX], { input }), line('s'));
    });

    it('refuses empty input', async () => {
      assertFailed(await folder.run([...LINES, '-']), 1, /^<stdin>:1:1: error empty-input /);
    });

    it('writes each triple while the input is still open', async () => {
      const { child, shows, result } = folder.start([...LINES, '-']);
      child.stdin.write(OPENING);
      await shows(line('s'));
      child.stdin.write(node('t'));
      await shows(line('t'));
      child.stdin.end('</rdf:RDF>');
      assertDone(await result, line('s') + line('t'));
    });

    it('does not wait for a pause in an input that trickles', async () => {
      const { child, shows, result } = folder.start([...LINES, '-']);
      child.stdin.write(OPENING);
      const timer = setInterval(() => child.stdin.write(' '), 20);
      await shows(line('s')).finally(() => clearInterval(timer));
      child.stdin.end('</rdf:RDF>');
      assertDone(await result, line('s'));
    });

    for (const [input, message] of [
      [`${OPENING}</wrong>`, /^<stdin>:3:\d+: error mismatched-tag /],
      ['@prefix ex: <http://example.org/ns#>.\n', /looks like Turtle/],
    ]) {
      it(`ends with ${message} though the input stays open`, async () => {
        const { child, result } = folder.start([...LINES, '-', '--from=rdfxml']);
        child.stdin.write(input);
        assertFailed(await result, 1, message);
      });
    }

    it('ends at an error in a named pipe that stays open', async () => {
      execFileSync('mkfifo', [folder.path('pipe')]);
      const pipe = openSync(folder.path('pipe'), 'r+');
      writeSync(pipe, `${OPENING}${' '.repeat(30_000)}`);
      const { shows, result } = folder.start([...LINES, 'pipe']);
      await shows(line('s'));
      writeSync(pipe, '</wrong>');
      assertFailed(await result.finally(() => closeSync(pipe)), 1, /^pipe:3:.*mismatched-tag/);
    });
  });

  describe('gzip', () => {
    const packed = gzipSync(LARGE);

    it('goes by content, and reads every member', async () => {
      const halves = Buffer.concat([gzipSync(OPENING), gzipSync('</rdf:RDF>')]);
      folder.write({ 'large.rdf': packed, 'plain.gz': SMALL });
      const result = await folder.run([...LINES, 'large.rdf', 'plain.gz', '-'], { input: halves });
      assertDone(result, LARGE_LINES + line('s') + line('s'));
    });

    it('leaves a file unfinished with no harm to the next, and closes it', async () => {
      folder.write({ stored: gzipSync(LARGE, { level: 0 }), plain: SMALL });
      const { result } = folder.shell(`ulimit -n 48; rdfxml detect ${'stored plain '.repeat(40)}`);
      assertDone(await result, 'stored: rdfxml (rdf-root)\nplain: rdfxml (rdf-root)\n'.repeat(40));
    });

    it('reports every kind of damage', async () => {
      const wrongSum = Buffer.from(packed);
      wrongSum[packed.length - 6] ^= 1;
      const files = {
        header: packed.subarray(0, 2),
        half: packed.subarray(0, packed.length >> 1),
        trailer: packed.subarray(0, -1),
        wrongSum,
      };
      folder.write(files);
      const { status, stdout } = await folder.run(['validate', '--json', ...Object.keys(files)]);
      const found = JSON.parse(stdout).map(({ file, code }) => `${file} ${code}`);
      assert.deepEqual(
        found,
        Object.keys(files).map((file) => `${file} corrupt-file`),
      );
      assert.match(stdout, /gzipped data that is cut off or damaged/);
      assert.equal(status, 1);
    });

    // A large file is inflated by other code than a small file or a pipe.
    for (const [size, text, expected] of [
      ['small', SMALL, line('s')],
      ['large', LARGE, LARGE_LINES],
    ]) {
      const whole = gzipSync(text);
      const unfinished = gzipSync(text.slice(0, -5), { finishFlush: constants.Z_SYNC_FLUSH });
      const followed = (data, ...rest) =>
        Buffer.concat([data, ...rest.map((each) => Buffer.from(each))]);

      for (const [damage, input] of Object.entries({
        'a cut': unfinished,
        'an invalid block': followed(unfinished, [0xff, 0xff], whole),
        'a wrong checksum': followed(whole.subarray(0, -8), Buffer.alloc(8)),
        'a member with a wiped header': followed(whole, Buffer.alloc(10), whole.subarray(10)),
      })) {
        it(`delivers every triple before ${damage} in a ${size} input`, async () => {
          folder.write({ file: input });
          for (const name of ['file', '-']) {
            const result = await folder.run([...LINES, name], { input });
            assertFailed(result, 1, /error corrupt-file/);
            assert.equal(result.stdout, expected);
          }
        });
      }

      it(`ignores a line end or padding after a ${size} file`, async () => {
        folder.write({ a: followed(whole, '\r\n'), b: followed(whole, Buffer.alloc(512)) });
        assertDone(await folder.run([...LINES, 'a', 'b']), expected.repeat(2));
      });
    }

    it('limits what is inflated to be held whole, and not what is streamed', async () => {
      folder.write({ large: packed, feed: gzipSync(feed()) });
      const result = await folder.run([...LINES, 'large', 'feed', '--max-inflated-bytes', '100']);
      assertFailed(result, 1, /^feed:1:1: error limit-exceeded .*--max-inflated-bytes/);
      assert.equal(result.stdout, LARGE_LINES);
    });
  });
});
