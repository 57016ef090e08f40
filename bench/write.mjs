// The writers against rapper's, whole process. Usage: node bench/write.mjs [MEGABYTES [RUNS [FILE...]]]
import { basename, join } from 'node:path';
import { KINDS, writeDocument } from './inputs.mjs';
import { folder, isInstalled, node, race, rdfxml } from './measure.mjs';

const [megabytes = 50, runs = 3] = process.argv.slice(2, 4).map(Number);
const files = process.argv.slice(4);
const BASE = 'http://example.org/';
/** Our flags, and the syntax in which rapper is the peer. */
const JOBS = {
  Turtle: { flags: [], peer: 'turtle' },
  'Turtle, pretty': { flags: ['--pretty'], peer: 'turtle' },
  'RDF/XML': { flags: ['--to', 'rdfxml'], peer: 'rdfxml' },
};

function contendersFor(path) {
  const convert = rdfxml('convert', path, '--base', BASE);
  return [
    ...Object.entries(JOBS).map(([name, { flags }]) => ({ name, command: [...convert, ...flags] })),
    ...['turtle', 'rdfxml'].map((name) => ({
      name,
      command: ['rapper', '--quiet', '-f', 'noNet', '-o', name, path, BASE],
    })),
    { name: 'store', command: node('contenders/store.cjs', path) },
  ];
}

async function rowsFor(path) {
  const kind = basename(path);
  const results = await race(contendersFor(path), runs);
  const failed = results.find(({ failure }) => failure);
  if (failed) throw new Error(`${failed.name} failed on ${kind}: ${failed.failure}`);
  const result = (name) => results.find((each) => each.name === name);
  return Object.entries(JOBS).map(([name, { peer }]) => {
    const ours = result(name);
    const speed = result(peer).milliseconds / ours.milliseconds;
    const memory = [ours, result(peer), result('store')].map((each) => each.megabytes.toFixed(0));
    return `| ${kind} | ${name} | ${speed.toFixed(2)} | ${memory.join(' | ')} |`;
  });
}

if (!isInstalled('rapper')) throw new Error('This benchmark needs rapper, from Raptor.');
console.log(`| Input | Output | Times rapper | MB | rapper's MB | N3.Store's MB |`);
console.log('| --- | --- | --- | --- | --- | --- |');
const generated = () =>
  Object.keys(KINDS).map((kind) => writeDocument(join(folder, kind), KINDS[kind], megabytes));
for (const path of files.length > 0 ? files : generated())
  console.log((await rowsFor(path)).join('\n'));
