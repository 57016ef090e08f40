// Shows that each default limit refuses quickly, and that input below it is read in linear time.
// Each run is a process of its own with a heap of 512 MB.
//
//   node bench/limits.mjs [PATTERN]    only the cases whose names match
//
// "Growth" is the processor time at full size over that at half size: 2 or less is linear, and 4 is
// quadratic. The exit code is 1 if an outcome is not the expected one or a refusal is late.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(import.meta.url);
const COMMAND = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;
const SECONDS_TO_REFUSE = 5;
const SECONDS_TO_GIVE_UP = 60;
const MI = 2 ** 20;

// An input is a list of parts: strings, and what `times` gives.

/** `piece` is a string, or a function from an index to one. */
function* times(count, piece) {
  const batch = Math.ceil(MI / (typeof piece === 'string' ? piece : piece(0)).length);
  for (let start = 0; start < count; start += batch) {
    const length = Math.min(batch, count - start);
    if (typeof piece === 'string') yield piece.repeat(length);
    else yield Array.from({ length }, (_, index) => piece(start + index)).join('');
  }
}

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const RSS = 'http://purl.org/rss/1.0/';
const ROOT = `<rdf:RDF xmlns:rdf="${RDF}" xmlns:e="http://example.org/" rdf:version="1.2">`;
const root = (...parts) => [ROOT, ...parts, '</rdf:RDF>'];
const node = (...parts) => root('<e:N rdf:about="urn:s">', ...parts, '</e:N>');
const text = (...parts) => node('<e:p>', ...parts, '</e:p>');
const typed = (type, ...parts) => node(`<e:p rdf:parseType="${type}">`, ...parts, '</e:p>');
const dtd = (...parts) => ['<!DOCTYPE rdf:RDF [', ...parts, ']>'];
const entity = (...parts) => dtd('<!ENTITY e "', ...parts, '">');
const nested = (count, start, end, inmost = '') => [times(count, start), inmost, times(count, end)];
const laughs = (first, kind = '', sign = '&') => [
  `<!ENTITY ${kind}e0 "${first}">`,
  times(12, (n) => `<!ENTITY ${kind}e${n + 1} "${`${sign}e${n};`.repeat(10)}">`),
];
const tooLong = (piece = 'x') => times(Math.ceil((65 * MI) / piece.length), piece);
const declaring = (level) => Array.from({ length: 9000 }, (_, n) => ` xmlns:p${level}-${n}="a:"`);
const feed = (items) => [
  `<rdf:RDF xmlns:rdf="${RDF}" xmlns="${RSS}">`,
  '<channel rdf:about="urn:c"><title>t</title><link>urn:c</link><description>d</description>',
  '<items><rdf:Seq>',
  times(items, (n) => `<rdf:li rdf:resource="urn:i:${n}"/>\n`),
  '</rdf:Seq></items></channel>',
  times(
    items,
    (n) => `<item rdf:about="urn:i:${n}"><title>${n}</title><link>urn:l</link></item>\n`,
  ),
  '</rdf:RDF>',
];

const REFUSED = {
  depth: () => node(times(MI, '<e:p><e:N>')),
  attributes: () =>
    node(
      '<e:p',
      times(MI, (n) => ` e:a${n}=""`),
      '/>',
    ),
  text: () => text(tooLong()),
  'text of CDATA sections': () => text(times(9 * MI, '<![CDATA[12345678]]>')),
  'attribute value': () => node('<e:p e:q="', tooLong(), '"/>'),
  'attribute value of lines': () => node('<e:p e:q="', tooLong('x\n'), '"/>'),
  comment: () => node('<!--', tooLong(), '-->'),
  name: () => node('<e:', tooLong(), '/>'),
  'XML literal': () => typed('Literal', tooLong('<e:b>some words</e:b>')),
  DTD: () => [...dtd(tooLong('<!ENTITY e "x">')), ...root()],
  'billion laughs': () => [...dtd(...laughs('ha')), ...text('&e12;')],
  'billion laughs of markup': () => [...dtd(...laughs('<e:p/>')), ...node('&e12;')],
  'billion laughs in the DTD': () => [...dtd(...laughs(' ', '% ', '&#37;'), '%e12;'), ...root()],
  'quadratic blow-up': () => [...entity(times(50_000, 'x')), ...text(times(50_000, '&e;'))],
  'attribute defaults': () => [
    ...dtd(
      '<!ATTLIST e:p',
      times(1000, (n) => ` e:a${n} CDATA "x"`),
      '>',
    ),
    ...node(times(50_000, '<e:p/>')),
  ],
};

const EVERYWHERE = { ways: ['library', 'turtle', 'ntriples'] };
const LENIENT = { mode: 'lenient' };

/** The name, the full size, the input of a size, and how it is read. */
const ACCEPTED = [
  ['depth', 9000, (n) => node(...nested(n / 2, '<e:p><e:N>', '</e:N></e:p>')), EVERYWHERE],
  [
    'depth of triple terms',
    9000,
    (n) =>
      node(
        ...nested(
          n / 2,
          '<e:p rdf:parseType="Triple"><rdf:Description>',
          '</rdf:Description></e:p>',
          '<e:p/>',
        ),
      ),
    EVERYWHERE,
  ],
  [
    'depth in an XML literal',
    9000,
    (n) => typed('Literal', ...nested(n, '<b>', '</b>')),
    EVERYWHERE,
  ],
  [
    'literal in chunks of 16',
    20e6,
    (n) => text(times(n / 10, 'some text\n')),
    { ...EVERYWHERE, chunk: 16 },
  ],
  ['entity references', 300_000, (n) => [...entity('word '), ...text(times(n, '&e;'))], EVERYWHERE],
  [
    'distinct prefixes',
    300_000,
    (n) => node(times(n, (i) => `<p${i}:p xmlns:p${i}="urn:n:${i}:"/>`)),
    EVERYWHERE,
  ],
  [
    'collection',
    1e6,
    (n) =>
      typed(
        'Collection',
        times(n, (i) => `<rdf:Description rdf:about="urn:m:${i}"/>`),
      ),
    EVERYWHERE,
  ],
  ['feed', 100_000, feed, { ways: [...EVERYWHERE.ways, 'feed'] }],
  ['distinct names', 1e6, (n) => node(times(n, (i) => `<e:p${i}/>`))],
  [
    'names with a common start',
    300_000,
    (n) => node(times(n, (i) => `<e:${'p'.repeat(90)}${i}/>`)),
  ],
  ['very long names', 4000, (n) => node(times(n, (i) => `<e:${'p'.repeat(17_000)}${1e4 + i}/>`))],
  [
    'prefixes in scope',
    300_000,
    (n) =>
      node(
        ...nested(
          Math.ceil(n / 9000),
          (level) => `<e:p rdf:parseType="Resource"${declaring(level).join('')}>`,
          '</e:p>',
          times(n, '<a:p xmlns:a="a:"/>'),
        ),
      ),
  ],
  [
    'values of lines',
    200,
    (n) =>
      node(
        '<e:p',
        times(n, (i) => ` e:a${i}="${'x\n'.repeat(50_000)}"`),
        '/>',
      ),
  ],
  ['declared entities', 1e6, (n) => [...dtd(times(n, (i) => `<!ENTITY e${i} "x">`)), ...root()]],
  [
    'chain of entities',
    300_000,
    (n) => [
      ...dtd(
        times(n, (i) => `<!ENTITY e${i} "&e${i + 1};">`),
        `<!ENTITY e${n} "x">`,
      ),
      ...text('&e0;'),
    ],
  ],
  ['references in one entity', 10e6, (n) => [...entity(times(n, '&lt;')), ...text('&e;')]],
  ['warnings on one line', 500_000, (n) => text(times(n, '& &nbsp;')), LENIENT],
  ['control characters', 1e6, (n) => text(times(n, 'x\x01')), LENIENT],
  ['bad bytes', 1e6, (n) => text(times(n, 'x\xFF')), LENIENT],
  ['bytes of tiny comments', 500e6, (n) => text(times(n / 8, '<!--x-->'))],
  ['bytes of tiny CDATA sections', 500e6, (n) => text(times(n / 13, '<![CDATA[x]]>'))],
  [
    'bytes of comments in text',
    600e6,
    (n) => text(times(n / 1e4, `words of the text<!--${'x'.repeat(9976)}-->`)),
  ],
];

function caseOf([subject, size, make, { ways = ['library'], ...settings } = {}]) {
  return { name: `${subject}: ${size.toLocaleString('en')}`, size, make, ways, settings };
}

function writeInput(path, parts) {
  const file = openSync(path, 'w');
  for (const part of parts) {
    for (const piece of typeof part === 'string' ? [part] : part)
      writeSync(file, piece, null, 'latin1');
  }
  closeSync(file);
}

function* chunksOf(path, length) {
  const file = openSync(path);
  const buffer = Buffer.alloc(2 ** 16);
  for (let size; (size = readSync(file, buffer)) > 0; ) {
    for (let at = 0; at < size; at += length)
      yield buffer.subarray(at, Math.min(size, at + length));
  }
}

async function readWithLibrary(path, { mode, chunk = 2 ** 16 }) {
  const { parseStream, RdfXmlError } = await import('../dist/parse.js');
  try {
    for await (const _ of parseStream(chunksOf(path, chunk), { mode }));
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

function argumentsFor(way, path, settings) {
  if (way === 'library') return [SCRIPT, '--read', path, JSON.stringify(settings)];
  if (way === 'feed') return [COMMAND, 'feed', path];
  return [COMMAND, 'convert', path, '--to', way];
}

function run(way, path, settings = {}) {
  const node = ['--max-old-space-size=512', '--import', REPORT_USAGE];
  const start = performance.now();
  const { status, signal, output } = spawnSync(
    process.execPath,
    [...node, ...argumentsFor(way, path, settings)],
    {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      timeout: 1000 * SECONDS_TO_GIVE_UP,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] || '{}');
  const failure =
    /\blimit of\b/.test(output[2]) && status === 1 ? 'refused' : (signal ?? `exit ${status}`);
  const outcome = status === 0 ? 'read' : failure;
  return { outcome, seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

function printRow(name, way, ...figures) {
  console.log(name.padEnd(42) + way.padEnd(9) + figures.map((each) => each.padStart(9)).join(''));
}

function report(name, way, { outcome, seconds, cpu, megabytes }, isGood, half) {
  const growth = half ? (cpu / half.cpu).toFixed(1) : '';
  const figures = [seconds.toFixed(2), cpu.toFixed(2), megabytes.toFixed(0), growth];
  printRow(name, way, outcome, ...figures, isGood ? '' : 'FAILED');
  if (!isGood) process.exitCode = 1;
}

function measure(folder, pattern) {
  const [full, half] = [join(folder, 'full.rdf'), join(folder, 'half.rdf')];
  printRow('Case', 'Through', 'Outcome', 'Seconds', 'CPU', 'Peak MB', 'Growth');
  for (const [subject, make] of Object.entries(REFUSED)) {
    const name = `over the limit: ${subject}`;
    if (!pattern.test(name)) continue;
    writeInput(full, make());
    const result = run('library', full);
    report(
      name,
      'library',
      result,
      result.outcome === 'refused' && result.seconds <= SECONDS_TO_REFUSE,
    );
  }
  for (const { name, size, make, ways, settings } of ACCEPTED.map(caseOf)) {
    if (!pattern.test(name)) continue;
    writeInput(full, make(size));
    writeInput(half, make(size / 2));
    for (const way of ways) {
      const result = run(way, full, settings);
      report(name, way, result, result.outcome === 'read', run(way, half, settings));
    }
  }
}

if (process.argv[2] === '--read') {
  await readWithLibrary(process.argv[3], JSON.parse(process.argv[4]));
} else {
  const folder = mkdtempSync(join(tmpdir(), 'rdfxml-limits-'));
  try {
    measure(folder, new RegExp(process.argv[2] ?? ''));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
