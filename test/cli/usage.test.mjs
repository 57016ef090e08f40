import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertDone, assertFailed, rdfxml } from '../support/command-setting.mjs';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const flagsIn = (text) => new Set(text.match(/--[a-z][a-z-]+/g));

describe('command: usage', () => {
  it('shows the version of the package', async () => {
    assertDone(await rdfxml(['--version']), `${JSON.parse(read('package.json')).version}\n`);
  });

  it('shows help with the same flags as the docs', async () => {
    const { stdout } = await rdfxml(['--help']);
    for (const name of ['convert', 'feed', 'validate', 'xmp', 'detect']) {
      assert.match(stdout, new RegExp(`^  ${name} INPUT`, 'm'));
    }
    assert.deepEqual(flagsIn(stdout), flagsIn(read('docs/command-line.md')));
  });

  for (const [command, own, foreign] of [
    ['convert', '--pretty', '--json'],
    ['feed', '--base', '--files-from'],
    ['validate', '--fail-on-warning', '--to'],
    ['xmp', '--password', '--cim'],
    ['detect', '--json', '--password'],
  ]) {
    it(`shows only the options of ${command} in its help, with an example`, async () => {
      const { stdout } = await rdfxml([command, '-h']);
      assert.deepEqual([flagsIn(stdout).has(own), flagsIn(stdout).has(foreign)], [true, false]);
      assert.match(stdout, new RegExp(`^Example:\n  rdfxml ${command} `, 'm'));
      assert.doesNotMatch(stdout, /.{81}/);
      assert.equal(stdout.includes('a folder'), command !== 'feed');
      assertDone(await rdfxml(['help', command]), stdout);
    });
  }

  for (const [args, message] of [
    [[], /A command is needed: use convert, feed, validate, diff, format, xmp, detect/],
    [['a.rdf'], /"a.rdf" is not a command/],
    [['constructor', '-'], /"constructor" is not a command/],
    [['convert'], /convert needs a file/],
    [['convert', ''], /name of an input is empty/],
    [['convert', '-', '-'], /only once/],
    [['feed', 'a', 'b'], /feed takes one input/],
    [['convert', '-', '--\x1B[2J'], /Unknown option '--\\u001B\[2J'/],
    [['convert', '-', '--to'], /'--to <value>' needs a value/],
    [['convert', '-', '--to', 'trix'], /--to takes turtle, .*, not "trix"/],
    [['detect', '-', '--to', 'turtle'], /detect does not take --to/],
    [['convert', '-', '--graph', 'urn:g'], /turtle has no graphs/],
    [['convert', '-', '--graph', 'urn:g', '--to', 'ntriples'], /ntriples has no graphs/],
    [['convert', '-', '--graph', 'urn:a b', '--to', 'trig'], /--graph takes an absolute IRI/],
    [['convert', '-', '--base', 'dir/'], /--base takes an absolute IRI/],
    [['convert', '-', '--encoding', 'utf-9'], /"utf-9" \(--encoding\) is not supported/],
    [['convert', '-', '--strict', '--lenient'], /not both/],
    [['convert', '-', '--max-depth', 'deep'], /--max-depth takes a number/],
    [['convert', '-', '--timeout=-1'], /--timeout takes a number, 0 or more/],
    [['convert', '-', '-o', ''], /name of the output is empty/],
    [['convert', '-', '-o', 'a.nt.gz'], /-o does not compress/],
    [['convert', '-', '-o', 'a.trix'], /does not write the syntax that ".trix" stands for/],
    [['convert', '-', '-o', 'a.RSS'], /does not write the syntax that ".RSS" stands for/],
    [['convert', '-', '--files-from', '-'], /only once/],
    [['convert', '-', '--from', 'n3'], /--from takes rdfxml, turtle/],
    [['convert', '-', '--prefix', 'http://example.org/'], /--prefix takes NAME=IRI/],
    [['convert', '-', '--prefix', 'a=b'], /--prefix takes an absolute IRI/],
    [['convert', 'a', '--graph-per-input'], /turtle has no graphs/],
    [['convert', 'a', '--graph-per-input', '--graph=urn:g', '--to=trig'], /not both/],
    [['convert', '-', '--graph-per-input', '--to=trig'], /needs --base for standard input/],
    [['feed', '-', '--json'], /feed does not take --json/],
  ]) {
    it(`refuses ${JSON.stringify(args)}`, async () => {
      const result = await rdfxml(args);
      assertFailed(result, 2, message);
      assert.match(result.stderr, /^rdfxml: .* See "rdfxml --help"\.\n$/);
      assert.equal(result.stdout, '');
    });
  }
});
