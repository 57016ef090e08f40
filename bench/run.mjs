// npm run bench -- [--mb 50] [--runs 5] [--only SECTION,...] [FILE...]
import { createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { StreamParser } from 'n3';
import { detect } from '../dist/index.js';
import { KINDS, writeDocument, writeFeed } from './inputs.mjs';
import { isInstalled, race } from './measure.mjs';

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    mb: { type: 'string', default: '50' },
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: 'library,ntriples,turtle,feeds,start' },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'rdfxml-bench-'));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = (script, ...args) => [process.execPath, here(script), ...args];
const BASE = 'http://example.org/';
const OURS = 'rdfxml-kit';

const printed = (index) => (output) => Number(readFileSync(output, 'utf8').split(' ')[index]);
async function triplesIn(output) {
  let count = 0;
  for await (const _ of createReadStream(output).pipe(new StreamParser())) count++;
  return count;
}

const stream = (name, module, ...args) => ({
  name,
  command: node('contenders/stream.cjs', module, ...args),
  count: printed(0),
});
const convert = (file, syntax) => ({
  name: OURS,
  command: node('../dist/cli/main.js', 'convert', file, '--to', syntax, '--base', BASE),
  count: triplesIn,
});

/** The ratio is a row's time over that of the first row. */
async function compare(input, contenders, runs = Number(values.runs)) {
  const results = await race(contenders, { runs, folder });
  const [first] = results;
  for (const { name, failure, milliseconds, megabytes, count = '' } of results) {
    const ratio = (milliseconds / first.milliseconds).toFixed(2);
    const cells = [
      milliseconds?.toFixed(milliseconds < 100 ? 2 : 0),
      ratio,
      megabytes.toFixed(0),
      count,
    ];
    console.log(`| ${[input, name, ...(failure ? [failure] : cells)].join(' | ')} |`);
  }
  return results;
}

async function compareCounted(file, contenders) {
  const [ours, ...peers] = await compare(basename(file), contenders);
  if (!ours.failure && peers.every(({ failure, count }) => failure || count === ours.count)) return;
  console.log(`| ${basename(file)} | FAILED: the counts differ |`);
  process.exitCode = 1;
}

const isFeed = (file) => detect(readFileSync(file).subarray(0, 65_536)).format.startsWith('rss');
const generated = (kind, mb) => writeDocument(join(folder, `${kind}-${mb}MB`), KINDS[kind], mb);
let cachedDocuments;
const documents = () =>
  (cachedDocuments ??= files.length
    ? files.filter((file) => !isFeed(file))
    : Object.keys(KINDS).map((kind) => generated(kind, Number(values.mb))));

async function conversions(syntax) {
  for (const file of documents()) {
    const rapper = { name: 'rapper', command: ['rapper', '-q', '-o', syntax, file, BASE] };
    // For Turtle rapper drops repeated triples, so its count says nothing.
    const peers = isInstalled('rapper') ? [rapper] : [];
    if (syntax === 'turtle') await compare(basename(file), [convert(file, syntax), ...peers]);
    else
      await compareCounted(file, [
        convert(file, syntax),
        ...peers.map((peer) => ({ ...peer, count: triplesIn })),
      ]);
  }
}

const SECTIONS = {
  async library() {
    for (const file of documents()) {
      await compareCounted(file, [
        stream(OURS, here('../dist'), file),
        stream('rdfxml-streaming-parser', 'rdfxml-streaming-parser', file),
        { name: 'oxigraph', command: node('contenders/oxigraph.cjs', file), count: printed(0) },
      ]);
    }
  },
  ntriples: () => conversions('ntriples'),
  turtle: () => conversions('turtle'),
  async feeds() {
    const own = (count) => writeFeed(join(folder, `feed-${count}-items`), count);
    for (const file of files.length ? files.filter(isFeed) : [own(50), own(500)]) {
      const contender = (name) => ({
        name,
        command: node('contenders/feed.cjs', name, file),
        count: printed(0),
        time: printed(1),
      });
      await compareCounted(file, [OURS, 'feedsmith', 'rss-parser'].map(contender));
    }
  },
  async start() {
    const bare = { name: 'node -e 0', command: [process.execPath, '-e', '0'] };
    const { head, record } = KINDS.ontology;
    const file = join(folder, 'small');
    writeFileSync(file, `${head}${record(1)}${record(2)}</rdf:RDF>`);
    await compare('2 kB', [bare, convert(file, 'turtle')], 5 * Number(values.runs));
  },
  /** Takes two files, the second ten times the first, or else generates them. */
  async scale() {
    const sizes = files.length ? files : [1, 10].map((n) => generated('ontology', n * values.mb));
    const command = (file) => ({ ...convert(file, 'ntriples'), count: undefined });
    const slowly = `"${process.execPath}" "${here('contenders/slow-reader.cjs')}"`;
    for (const [way, contender] of Object.entries({
      library: (file) => stream('', here('../dist'), file),
      'library, slow reader': (file) => stream('', here('../dist'), file, 'slow'),
      command,
      'command, slow reader': (file) => ({ ...command(file), into: slowly }),
    })) {
      await compare(
        way,
        sizes.map((file) => ({ ...contender(file), name: basename(file) })),
        1,
      );
    }
  },
};

try {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const section of values.only.split(',')) {
    if (!Object.hasOwn(SECTIONS, section))
      throw new Error(`--only takes ${Object.keys(SECTIONS).join()}.`);
    console.log(`\n## ${section}\n\n| Input | Program | Median ms | Ratio | Peak MB | Count |`);
    console.log('| --- | --- | --: | --: | --: | --: |');
    await SECTIONS[section]();
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
