// npm run bench -- [--mb 50] [--runs 5] [--only SECTION,...] [--release FOLDER] [FILE...]
// FOLDER is a built checkout of another version, which then runs beside the peers.
import { execFileSync } from 'node:child_process';
import { createReadStream, rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { StreamParser } from 'n3';
import { SHAPES, SPELLINGS, writeJoinedDump, writeSpelling } from './awkward-inputs.mjs';
import { KINDS, writeDocument } from './inputs.mjs';
import { folder, here, isInstalled, node, printed, race, rdfxml } from './measure.mjs';

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    mb: { type: 'string', default: '50' },
    runs: { type: 'string', default: '5' },
    release: { type: 'string' },
    only: { type: 'string', default: 'library,spellings,shapes,small,keep-going,ntriples,start' },
  },
});
const BASE = 'http://example.org/';
const OURS = 'rdfxml-kit';
const INCUMBENT = 'rdfxml-streaming-parser';

async function triplesIn(output) {
  let count = 0;
  for await (const _ of createReadStream(output).pipe(new StreamParser())) count++;
  return count;
}

const stream = (name, module, file, settings = {}) => ({
  name,
  command: node('contenders/stream.cjs', module, file, JSON.stringify(settings)),
  count: printed(0),
});
const convert = (file, syntax) => ({
  name: OURS,
  command: rdfxml('convert', file, '--to', syntax, '--base', BASE),
  count: triplesIn,
});
const ofRelease = (contender) =>
  values.release ? [contender(resolve(values.release, 'dist'))] : [];

/** The ratio is a row's time over that of the first row. */
async function compare(input, contenders, runs = Number(values.runs)) {
  const results = await race(contenders, runs);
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

const generated = (kind, mb) => writeDocument(join(folder, `${kind}-${mb}MB`), KINDS[kind], mb);
let cachedDocuments;
const documents = () =>
  (cachedDocuments ??= files.length
    ? files
    : Object.keys(KINDS).map((kind) => generated(kind, Number(values.mb))));

/** The incumbent decodes each chunk by itself, and so would break characters outside ASCII. */
async function againstIncumbent(file) {
  await compareCounted(file, [
    stream(OURS, here('../dist'), file),
    ...ofRelease((dist) => stream('release', dist, file)),
    stream(INCUMBENT, INCUMBENT, file, { encoding: 'utf8' }),
  ]);
  rmSync(file);
}

const SECTIONS = {
  async library() {
    for (const file of documents()) {
      await compareCounted(file, [
        stream(OURS, here('../dist'), file),
        ...ofRelease((dist) => stream('release', dist, file)),
        stream(INCUMBENT, INCUMBENT, file),
        { name: 'oxigraph', command: node('contenders/oxigraph.cjs', file), count: printed(0) },
      ]);
    }
  },
  async spellings() {
    for (const file of documents()) {
      for (const [name, respell] of Object.entries(SPELLINGS)) {
        await againstIncumbent(
          writeSpelling(join(folder, `${basename(file)}, ${name}`), file, respell),
        );
      }
    }
  },
  async shapes() {
    for (const [name, shape] of Object.entries(SHAPES)) {
      await againstIncumbent(writeDocument(join(folder, name), shape, 0.4 * values.mb));
    }
  },
  async small() {
    const { head, record } = KINDS.ontology;
    for (const [records, times] of [
      [1, 20_000],
      [10, 10_000],
    ]) {
      const file = join(folder, `${times} documents of ${records}`);
      const body = Array.from({ length: records }, (_, n) => record(n)).join('');
      writeFileSync(file, `<?xml version="1.0" encoding="UTF-8"?>\n${head}${body}</rdf:RDF>`);
      const contender = (name, module) => ({
        name,
        command: node('contenders/documents.cjs', module, file, String(times)),
        count: printed(0),
      });
      await compareCounted(file, [
        contender(OURS, here('../dist')),
        ...ofRelease((dist) => contender('release', dist)),
        contender(INCUMBENT, INCUMBENT),
      ]);
    }
  },
  async 'keep-going'() {
    for (const file of documents()) {
      await compareCounted(file, [
        stream(OURS, here('../dist'), file),
        stream('keepGoing', here('../dist'), file, { options: { keepGoing: true } }),
      ]);
    }
  },
  async ntriples() {
    for (const file of documents()) {
      const rapper = {
        name: 'rapper',
        command: ['rapper', '-q', '-f', 'noNet', '-o', 'ntriples', file, BASE],
        count: triplesIn,
      };
      const ours = convert(file, 'ntriples');
      await compareCounted(file, [
        ours,
        ...ofRelease((dist) => ({
          ...ours,
          name: 'release',
          command: ours.command.with(1, join(dist, 'cli/main.js')),
        })),
        ...(isInstalled('rapper') ? [rapper] : []),
      ]);
    }
  },
  /** Our own Turtle of each input is validated, and is parsed by n3 alone. */
  async validate() {
    for (const file of documents()) {
      const turtle = join(folder, `${basename(file)}.ttl`);
      const [program, ...args] = rdfxml('convert', file, '-q', '--base', BASE, '-o', turtle);
      execFileSync(program, args);
      await compare(basename(turtle), [
        { name: OURS, command: rdfxml('validate', turtle) },
        { name: 'n3', command: node('contenders/n3.cjs', turtle), count: printed(0) },
      ]);
    }
  },
  async dump() {
    const options = { keepGoing: true, concatenated: true };
    const sizes = [1, 10].map((n) =>
      writeJoinedDump(join(folder, `${n * values.mb} MB`), KINDS.ontology, n * values.mb),
    );
    await compare(
      'joined, 1 record in 1,000 broken',
      sizes.map((file) => stream(basename(file), here('../dist'), file, { options })),
      1,
    );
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
      'library, slow reader': (file) => stream('', here('../dist'), file, { slow: true }),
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

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const section of values.only.split(',')) {
  if (!Object.hasOwn(SECTIONS, section))
    throw new Error(`--only takes ${Object.keys(SECTIONS).join()}.`);
  console.log(`\n## ${section}\n\n| Input | Program | Median ms | Ratio | Peak MB | Count |`);
  console.log('| --- | --- | --: | --: | --: | --: |');
  await SECTIONS[section]();
}
