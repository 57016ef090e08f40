import assert from 'node:assert/strict';
import { findData, holdsData, NO_DATA, TURTLE_PARTS } from './data.mjs';
import { readManifest, runTurtleTest } from './runner.mjs';

const data = findData();

describe('W3C test suites of Turtle, TriG, N-Triples and N-Quads', () => {
  if (data === undefined || !holdsData(data, TURTLE_PARTS)) {
    it(NO_DATA, function () {
      console.warn(`\nSkipped for Turtle: ${NO_DATA}`);
      this.skip();
    });
    return;
  }

  for (const { path, format, size } of TURTLE_PARTS) {
    describe(path, () => {
      const tests = readManifest(data, path);
      it(`lists ${size} tests`, () => assert.equal(tests.length, size));
      for (const test of tests) {
        it(test.name, () => {
          runTurtleTest(test, { format, mode: 'strict' });
          if (!test.isNegative) runTurtleTest(test, { format, mode: 'lenient', keepGoing: true });
        });
      }
    });
  }
});
