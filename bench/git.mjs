// `diff` and `format` against `convert --pretty`, and `diff` against rdflib's graph_diff.
// Usage: node bench/git.mjs [RUNS [FILE...]]. A file must be RDF/XML with an rdf:resource.
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { KINDS, writeDocument } from './inputs.mjs';
import { folder, race, rdfxml } from './measure.mjs';

const [runs = 3, ...files] = process.argv.slice(2);
const PYTHON = process.env.PYTHON ?? 'python3';
const GRAPH_DIFF = `import sys, rdflib, rdflib.compare as compare
graphs = [rdflib.Graph().parse(name, format='xml', publicID='http://example.org/') for name in sys.argv[1:]]
compare.graph_diff(*graphs)`;
/** rdflib takes too long on more. */
const MOST_FOR_RDFLIB = 1e6;
const hasRdflib = spawnSync(PYTHON, ['-c', 'import rdflib']).status === 0;

async function rowsFor(path) {
  const [edited, copy] = [join(folder, 'edited.rdf'), join(folder, 'copy.rdf')];
  writeFileSync(edited, readFileSync(path, 'utf8').replace(/rdf:resource="[^"]*/, '$&Edited'));
  const contenders = [
    { name: 'convert --pretty', command: rdfxml('convert', path, '--pretty') },
    { name: 'diff', command: rdfxml('diff', path, edited), exits: 1 },
    { name: 'format', command: rdfxml('format', copy), prepare: () => copyFileSync(path, copy) },
  ];
  if (hasRdflib && statSync(path).size < MOST_FOR_RDFLIB) {
    contenders.push({ name: 'graph_diff', command: [PYTHON, '-c', GRAPH_DIFF, path, edited] });
  }
  const results = await race(contenders, Number(runs));
  const [pretty] = results;
  return results.map(({ name, failure, milliseconds, megabytes }) => {
    if (failure) throw new Error(`${name} failed on ${path}: ${failure}`);
    const time = `${(milliseconds / 1000).toFixed(2)} | ${(milliseconds / pretty.milliseconds).toFixed(1)}`;
    const memory = `${megabytes.toFixed(0)} | ${(megabytes / pretty.megabytes).toFixed(1)}`;
    return `| ${basename(path)} | ${name} | ${time} | ${memory} |`;
  });
}

console.log('| Input | Job | Seconds | Times --pretty | MB | Times --pretty |');
console.log('| --- | --- | --: | --: | --: | --: |');
const generated = () =>
  [0.2, 5, 50].map((size) => writeDocument(join(folder, `${size}-MB.rdf`), KINDS.ontology, size));
for (const path of files.length > 0 ? files : generated())
  console.log((await rowsFor(path)).join('\n'));
