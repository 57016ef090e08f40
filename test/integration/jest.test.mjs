import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { run } from './inputs.mjs';
import { EXPECTED, program } from './lazy-packages.mjs';

describe('under Jest, with its default settings', () => {
  for (const environment of ['node', 'jsdom']) {
    it(`the packages that are loaded on first use work in the ${environment} environment`, () => {
      const folder = `jest-${environment}`;
      const test = `test('all', async () => expect(await results()).toEqual(${JSON.stringify(EXPECTED)}));`;
      mkdirSync(folder);
      writeFileSync(`${folder}/package.json`, '{}');
      writeFileSync(`${folder}/all.test.js`, program('commonjs') + test);
      run(folder, resolve('node_modules/.bin/jest'), `--env=${environment}`, '--testTimeout=60000');
    });
  }
});
