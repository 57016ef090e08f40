import { gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  line,
  SMALL,
  useFolder,
  useServer,
} from '../support/command-setting.mjs';
import { EX, RDF, turtle } from '../support/rdf.mjs';
import { assertSameGraph, readBack } from '../support/writing.mjs';

const PREFIX = `@prefix ex: <${EX}>.\n`;
const TURTLE = `${PREFIX}ex:s ex:p "é😀".\n`;
const LINE = line('s', 'é😀');
const QUAD = LINE.replace(' .', ' <urn:g> .');

describe('convert, given Turtle and its relatives', () => {
  const folder = useFolder();
  const serve = useServer();
  const convert = (name, data, ...flags) => {
    folder.write({ [name]: data });
    return folder.run(['convert', name, '--to', 'nquads', ...flags]);
  };

  for (const [why, name, data, expected, ...flags] of [
    ['its content', 'a.owl', TURTLE, LINE],
    [
      'its content, with a number first',
      'a.rdf',
      '<urn:x:s> <urn:x:p> 1 .',
      '<urn:x:s> <urn:x:p> "1"^^<http://www.w3.org/2001/XMLSchema#integer> .\n',
    ],
    ['its content, with graphs', 'a.txt', `${QUAD}<urn:g> { ${LINE} }`, QUAD + QUAD],
    ['its extension', 'a.TriG.gz', gzipSync(`{ ${LINE} }`), LINE],
    [
      'its extension, though it opens like HTML',
      'a.ttl',
      '<a> <p> "é😀".',
      LINE.replace('ns#s', 'a').replace('ns#p', 'p'),
      '--base',
      EX,
    ],
    ['its extension, though it is empty', 'a.nt', '', ''],
    ['--from', 'a.rdf', `{ ${LINE} }`, LINE, '--from', 'trig'],
    ['its content, where the extension is wrong', 'a.ttl', SMALL, line('s')],
  ]) {
    it(`tells the syntax by ${String(why)}`, async () =>
      assertDone(await convert(name, data, ...flags), expected));
  }

  it('tells the syntax by its content type', async () => {
    const origin = await serve((_, response) =>
      response.setHeader('content-type', 'application/trig').end(`{ ${LINE} }`),
    );
    assertDone(await folder.run(['convert', origin, '--to', 'ntriples']), LINE);
  });

  for (const [how, data, ...flags] of [
    ['a byte order mark and CRLF', `\uFEFF${TURTLE.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${TURTLE}`, 'utf16le')],
    [
      'a character across two chunks',
      `#${' '.repeat(65_534 - TURTLE.indexOf('é') - 1)}\n${TURTLE}`,
    ],
    ['Latin-1', Buffer.from(TURTLE.replace('😀', '\\U0001F600'), 'latin1'), '--encoding', 'latin1'],
  ]) {
    it(`reads ${String(how)}`, async () =>
      assertDone(await convert('a.ttl', data, ...flags), LINE));
  }

  for (const [name, rest, message, ...flags] of [
    [
      'a.ttl',
      'ex:s ex:p other:o.',
      /^a.ttl:3:11: error malformed-turtle .* prefix "other:" is not declared\.\n/,
    ],
    ['a.ttl', 'ex:s ex:p\n"open', /^a.ttl:4:1: error malformed-turtle /],
    ['a.ttl', 'ex:s', /^a.ttl:3:\d+: error malformed-turtle /],
    ['a.ttl', 'ex:g { ex:s ex:p 1 }', /:3:6: error malformed-turtle This is not valid Turtle/],
    ['a.ttl', 'ex:s ex:p "\xE9".', /^a.ttl:3:12: error invalid-bytes .*--encoding/],
    [
      'a.ttl',
      `ex:s ex:p "${'a'.repeat(300_000)}".`,
      /limit-exceeded/,
      '--max-value-length',
      '1000',
    ],
    ['a.trig', '\nex:g { ex:s ex:p 1 }', /^a.trig:4:\d+: error unwritable-term .*--to trig/],
    ['a.ttl', '\nex:s ex:1 1.', /^a.ttl:4:\d+: error unwritable-term .*#1"/, '--to', 'rdfxml'],
  ]) {
    it(`writes what came before ${String(message)}`, async () => {
      folder.write({ [name]: Buffer.concat([Buffer.from(TURTLE), Buffer.from(rest, 'latin1')]) });
      const result = await folder.run(['convert', name, ...flags]);
      assertFailed(result, 1, message);
      assertSameGraph(
        readBack(result.stdout, flags[0] === '--to' ? flags[1] : 'turtle'),
        turtle(TURTLE),
      );
    });
  }

  it('asks for a base where there is none', async () => {
    const result = await folder.run(['convert', '-'], { input: `${PREFIX}ex:s ex:p <o>.` });
    assertFailed(result, 1, /:2:11: error no-base .*--base/);
  });

  it('refuses Turtle with --from rdfxml', async () => {
    assertFailed(await convert('a.ttl', TURTLE, '--from', 'rdfxml'), 1, /not-rdfxml/);
  });

  it('puts the default graph, and no other, in that of --graph', async () => {
    assertDone(
      await convert('a.nq', LINE + QUAD, '--graph', 'urn:h'),
      QUAD.replace('urn:g', 'urn:h') + QUAD,
    );
  });

  it('keeps the blank nodes of two inputs apart, and writes RDF/XML to a .rdf file', async () => {
    const text = `${PREFIX}_:1 ex:p [], _:a.b. _:a.b ex:p _:1.`;
    folder.write({ 'a.ttl': text, 'b.ttl': text });
    assertDone(await folder.run(['convert', 'a.ttl', 'b.ttl', '-o', 'out.rdf']), '');
    const { stdout } = await folder.run(['convert', 'out.rdf', '--from', 'rdfxml']);
    assertSameGraph(readBack(stdout), [...turtle(text), ...turtle(text)]);
  });
});

describe('convert, given RDF/XML that it cannot write', () => {
  const folder = useFolder();
  const document = `<?xml version="1.1"?>\n<rdf:RDF xmlns:rdf="${RDF}" xmlns:ex="${EX}">\n<ex:T>\n  <ex:p>&#1;</ex:p>\n</ex:T></rdf:RDF>`;

  for (const flags of [
    ['--to', 'rdfxml'],
    ['--to', 'rdfxml', '--pretty'],
  ]) {
    it(`names the place of the element, with ${flags.join(' ')}`, async () => {
      folder.write({ 'a.rdf': document });
      const result = await folder.run(['convert', 'a.rdf', ...flags]);
      assertFailed(result, 1, /^a.rdf:4:3: error unwritable-term .*U\+0001/);
    });
  }
});
