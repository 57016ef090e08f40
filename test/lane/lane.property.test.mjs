import assert from 'node:assert/strict';
import { once } from 'node:events';
import fc from 'fast-check';
import { RdfXmlError, RdfXmlParser } from 'rdfxml-kit';
import { rdfxml } from '../support/command.mjs';
import { withLane } from '../support/lane.mjs';
import { check } from '../support/property.mjs';
import { BASE, MODES } from '../support/rdf.mjs';
import { spellings } from '../support/spellings.mjs';
import { cut } from '../support/xml.mjs';
import { damaged } from '../support/xml-arbitraries.mjs';
import { recordDocuments } from './arbitraries.mjs';

const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, arbitrary);
const perhapsDamaged = (texts) => fc.oneof(texts, damaged(texts));
const chunking = fc.oneof(
  fc.constant([Infinity]),
  fc.array(fc.noBias(fc.integer({ min: 1, max: 2000 })), { minLength: 1 }),
);
const someLimits = fc.oneof(
  fc.record({ depth: fc.integer({ min: 2, max: 8 }) }),
  fc.record({ attributes: fc.integer({ min: 7, max: 10 }) }),
  fc.record({ valueLength: fc.integer({ min: 1000, max: 9000 }) }),
  fc.record({ recordLength: fc.integer({ min: 200, max: 900 }) }),
  fc.record({
    expansionAllowance: fc.noBias(fc.nat(1500)),
    expansionRatio: fc.constantFrom(0, 0.1),
  }),
);
const someOptions = fc.record({
  mode: fc.constantFrom(...MODES, 'lenient'),
  baseIRI: fc.constantFrom(BASE, BASE, BASE, BASE, 'urn:a', 'http://a b/', ''),
  keepGoing: fc.boolean(),
  cim: seldom(fc.constant(true)),
  validateUri: seldom(fc.constant(false)),
  iriValidationStrategy: seldom(fc.constantFrom('strict', 'none')),
  limits: seldom(someLimits),
});

/** All that a user of the stream can see. Of a label, only the part that is new for each parser is cut. */
async function outcome(chunks, options) {
  const seen = { quads: [], prefixes: [], warnings: [], error: undefined };
  const labelPrefixes = new Map();
  const renumbered = (prefix) =>
    labelPrefixes.get(prefix) ?? labelPrefixes.set(prefix, labelPrefixes.size).size - 1;
  const parser = new RdfXmlParser({ ...options, onWarning: (each) => seen.warnings.push(each) });
  parser.on('data', (quad) =>
    seen.quads.push(
      JSON.stringify(quad).replace(/(?<=BlankNode","value":")b\w+?_\d+_/g, renumbered),
    ),
  );
  parser.on('prefix', (name, { value }) => seen.prefixes.push([name, value]));
  for (const chunk of chunks) parser.write(chunk);
  try {
    await once(parser.end(), 'end');
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    seen.error = error.problem;
  }
  return seen;
}

/** Checks that `run` gives the same with the lane as without, and that the lane has had a say. */
async function checkBothWays(arbitraries, run, numRuns) {
  const total = { offered: 0, taken: 0 };
  const property = fc.asyncProperty(...arbitraries, async (...values) => {
    const off = await withLane('off', () => run(...values));
    const { result, offered, taken } = await withLane('awake', () => run(...values));
    assert.deepEqual(result, off.result);
    total.offered += offered;
    total.taken += taken;
  });
  await check(property, numRuns);
  assert.ok(total.taken > total.offered / 10 && total.taken < total.offered, JSON.stringify(total));
}

describe('the lane changes nothing', () => {
  const read = (text, isBytes, lengths, options) =>
    outcome(cut(isBytes ? Buffer.from(text) : text, lengths), options);

  it('in the quads, labels, prefixes, warnings and error of a document', () =>
    checkBothWays(
      [perhapsDamaged(recordDocuments()), fc.boolean(), chunking, someOptions],
      read,
      250,
    ));

  it('in those of joined documents', () => {
    const options = someOptions.map((each) => ({ ...each, concatenated: true }));
    return checkBothWays(
      [perhapsDamaged(recordDocuments(true)), fc.boolean(), chunking, options],
      read,
      60,
    );
  });

  it('in those of any valid spelling of a graph', () => {
    const options = fc.record({ baseIRI: fc.constant(BASE), mode: fc.constantFrom(...MODES) });
    return checkBothWays(
      [spellings.map(({ text }) => text), fc.boolean(), chunking, options],
      read,
      150,
    );
  });

  it('in the output, messages and exit code of the command', () => {
    const flags = fc.subarray(['--lenient', '--keep-going', '--cim']);
    const outputs = fc.constantFrom(
      ['--to=ntriples'],
      ['--to=ntriples', '--merge-graphs'],
      ['--to=nquads'],
      ['--to=nquads', '--graph=urn:g'],
      ['--to=turtle'],
      ['--to=trig', '--graph=urn:g'],
    );
    const convert = async (input, output, given) => {
      const run = await rdfxml(
        ['convert', '-', '--from=rdfxml', `--base=${BASE}`, ...output, ...given],
        { input },
      );
      // The labels of a pipe have a random part.
      return { ...run, stdout: run.stdout.replace(/_:b[a-z\d]+_\d+_/g, '_:') };
    };
    return checkBothWays([perhapsDamaged(recordDocuments()), outputs, flags], convert, 120);
  });
});
