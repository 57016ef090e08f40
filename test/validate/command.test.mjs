import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { assertDone, feed, node, SMALL, useFolder } from '../support/command-setting.mjs';
import { document, fixture } from '../support/rdf.mjs';
import { onTerminal } from '../support/terminal.mjs';

const SLIP = '<ex:see rdf:resource="ex:b"/>';
/** Has one warning, at the start of `SLIP`, which is on line 3 after `before`. */
const slipAfter = (before, after = '') =>
  document(`<rdf:Description>\n${before}${SLIP}${after}\n</rdf:Description>`);

describe('rdfxml validate', () => {
  const folder = useFolder();

  it('writes plain lines and no count to a pipe, and passes a document with warnings', async () => {
    const { stdout, ...rest } = await folder.run(['validate', '-'], { input: slipAfter('') });
    assert.match(stdout, /^<stdin>:3:1: warning name-as-iri [^\n\x1B]+\n$/);
    assert.deepEqual(rest, { status: 0, stderr: '' });
  });

  it('fails for a warning with --fail-on-warning, and shows it in spite of --quiet', async () => {
    const args = ['validate', '-', '--fail-on-warning', '--quiet'];
    const { status, stdout } = await folder.run(args, { input: slipAfter('') });
    assert.equal(status, 1);
    assert.match(stdout, /warning name-as-iri/);
    assertDone(await folder.run(args, { input: SMALL }), '');
  });

  it('goes on past a broken record', async () => {
    const input = document(['<rdf:li/>', '<ex:A></ex:B>', `<ex:A>${SLIP}</ex:A>`].join('\n'));
    const { status, stdout } = await folder.run(['validate', '-'], { input });
    assert.deepEqual(stdout.match(/\b(?:error|warning) \S+/g), [
      'error forbidden-name',
      'error mismatched-tag',
      'warning name-as-iri',
    ]);
    assert.equal(status, 1);
  });

  it('reports a problem while the input is still open', async () => {
    const { child, shows, result } = folder.start(['validate', '-']);
    child.stdin.write(slipAfter('').replace('</rdf:RDF>', ''));
    await shows('name-as-iri');
    child.stdin.end('</rdf:RDF>');
    assert.equal((await result).status, 0);
  });

  it('warns of Turtle in a file named .owl', async () => {
    folder.write({ 'a.owl': '@prefix ex: <urn:ex:> .\nex:a ex:b ex:c .\n' });
    const { status, stdout } = await folder.run(['validate', 'a.owl']);
    assert.equal(status, 0);
    assert.match(stdout, /^a\.owl:1:1: warning misleading-name .* this is Turtle/);
  });

  it('lints the blocks of a web page', async () => {
    const input = `<!doctype html><title>A</title>\n<!--${slipAfter('')}-->`;
    const { stdout } = await folder.run(['validate', '-'], { input });
    assert.match(stdout, /^<stdin>:4:1: warning name-as-iri/);
  });
});

describe('rdfxml validate on a terminal', () => {
  const folder = useFolder();

  async function show(test, input, { script = 'rdfxml validate a', ...options } = {}) {
    folder.write({ a: input });
    return (await onTerminal(test, script, { cwd: folder.path(), ...options })).lines;
  }
  const caretAt = (indent) => `      | ${' '.repeat(indent)}^`;
  const declaring = (encoding, text) => `<?xml version="1.0" encoding="${encoding}"?>${text}`;

  it('shows the line, a caret under the place, and the count', async function () {
    const [heading, ...rest] = await show(this, slipAfter('    '));
    assert.match(heading, /^a:3:5: warning name-as-iri "ex:b"/);
    assert.deepEqual(rest, [`    3 |     ${SLIP}`, caretAt(4), '0 errors, 1 warning']);
  });

  it('uses colour unless NO_COLOR is set', async function () {
    const lines = await show(this, slipAfter(''), { env: { NO_COLOR: '' } });
    assert.ok(lines[0].startsWith('a:3:1: \x1B[1;33mwarning name-as-iri\x1B[0m '));
    assert.ok(lines[2].endsWith('\x1B[1;33m^\x1B[0m'));
  });

  it('says that there are no problems, unless an input could not be read', async function () {
    assert.deepEqual(await show(this, SMALL), ['No problems.']);
    const lines = await show(this, SMALL, { script: 'rdfxml validate a missing' });
    assert.match(lines.join('\n'), /^rdfxml: Cannot read missing[^\n]*$/);
  });

  it('keeps the form of --json and of a report in a file', async function () {
    const script = 'rdfxml validate a -o report; cat report; rdfxml validate a --json';
    const [line, ...json] = await show(this, slipAfter(''), { script });
    assert.match(line, /^a:3:1: warning/);
    assert.equal(JSON.parse(json.join('\n')).length, 1);
  });

  const WIDE = '<!--日本😀e\u0301-->';
  for (const [what, input, before, indent, script] of [
    ['tabs', slipAfter('\t\t'), '    ', 4],
    ['wide and combining characters', slipAfter(WIDE), WIDE, 14],
    ['controls', slipAfter('<!--\x9B\u202E-->'), '<!--\\u009B\\u202E-->', 19],
    ['a BOM and CRLF', `\uFEFF${slipAfter(' ').replaceAll('\n', '\r\n')}`, ' ', 1],
    ['CR alone', slipAfter(' ').replaceAll('\n', '\r'), ' ', 1],
    ['XML 1.1', `<?xml version="1.1"?>${slipAfter(' ').replaceAll('\n', '\x85')}`, ' ', 1],
    ['UTF-16', Buffer.from(`\uFEFF${slipAfter(WIDE)}`, 'utf16le'), WIDE, 14],
    [
      'Shift_JIS',
      Buffer.from(declaring('Shift_JIS', slipAfter('<!--\x93\xFA\xB1-->')), 'latin1'),
      '<!--日ｱ-->',
      10,
    ],
    ['gzip on standard input', gzipSync(slipAfter(WIDE)), WIDE, 14, 'cat a | rdfxml validate -'],
    [
      'a web page',
      Buffer.from(`<!doctype html><meta charset=latin1>${slipAfter('<!--\xE9-->')}`, 'latin1'),
      '<!--é-->',
      8,
    ],
  ]) {
    it(`puts the caret right with ${String(what)}`, async function () {
      const lines = await show(this, input, { script });
      assert.deepEqual(lines.slice(1, 3), [`    3 | ${String(before)}${SLIP}`, caretAt(indent)]);
    });
  }

  it('shows an escape character as text', async function () {
    const lines = await show(this, document(node('s', 'a\x1B[2J')), { columns: 200 });
    assert.match(lines[0], /error control-character/);
    assert.equal(lines[1].indexOf('\\u001B[2J'), lines[2].indexOf('^'));
  });

  it('shows bytes that are not in the encoding as U+FFFD', async function () {
    const lines = await show(this, Buffer.from(document('<ex:A ex:p="caf\xE9"/>'), 'latin1'));
    assert.deepEqual(lines.slice(1, 3), ['    2 | <ex:A ex:p="caf\uFFFD"/>', caretAt(15)]);
  });

  it('cuts a long line to the width of the terminal', async function () {
    const filler = '<ex:p>v</ex:p>'.repeat(10_000);
    const [, line, caret] = await show(this, slipAfter(filler, filler), { columns: 60 });
    assert.match(line, /^ {4}3 \| ….{50}…$/);
    assert.equal(line.indexOf(SLIP), caret.indexOf('^'));
  });

  it('shows each line whole, wherever the chunks of a large input end', async function () {
    const records = Array.from(
      { length: 3000 },
      (_, index) => `<ex:A>${SLIP}</ex:A><!--${index}-->`,
    );
    const lines = await show(this, document(records.join('\r\n')));
    const shown = lines.filter((line) => /^ *\d+ \| /.test(line));
    assert.deepEqual(
      shown,
      records.map((record, index) => `${String(index + 2).padStart(5)} | ${record}`),
    );
    assert.equal(lines.at(-1), '0 errors, 3000 warnings');
  });

  it('shows no line for a place that is megabytes behind', async function () {
    const datatype = 'rdf:datatype="http://www.w3.org/2001/XMLSchema#int"';
    const lines = await show(
      this,
      document(`<ex:A><ex:p ${datatype}>${'x\n'.repeat(2e6)}</ex:p></ex:A>`),
    );
    assert.match(lines[0], /^a:2:7: warning ill-typed-literal/);
    assert.deepEqual(lines.slice(1), ['0 errors, 1 warning']);
  });

  it('shows the line of a feed, and of an error that ends the reading', async function () {
    const [, title] = await show(this, feed('A & B'));
    assert.match(title, /^ {4}7 \| <title>A & B</);
    const lines = await show(this, '<rdf:RDF a=b>');
    assert.deepEqual([lines[1], lines[3]], ['    1 | <rdf:RDF a=b>', '1 error, 0 warnings']);
  });

  it('shows no line of a binary file', async function () {
    const script = `rdfxml validate "${fixture('embedded/pdf-object-streams.pdf')}" a`;
    const lines = await show(this, Buffer.from('\xFD7zXZ\0abc', 'latin1'), { script });
    assert.match(lines[0], /^a:1:1: error not-rdfxml .*xz -dc/);
    assert.deepEqual(lines.slice(1), ['1 error, 0 warnings']);
  });
});
