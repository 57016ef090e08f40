import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { useFolder, watch } from '../support/command-setting.mjs';

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const { mocha } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

describe('a run of the tests', () => {
  const folder = useFolder();
  const run = (body, ...flags) => {
    folder.write({
      'one.mjs': `import assert from 'node:assert/strict'; it('x', async () => {${body}});`,
    });
    const args = [
      '--no-package',
      ...flags,
      '--require',
      inRoot(mocha.require),
      folder.path('one.mjs'),
    ];
    return watch(process.execPath, [inRoot('node_modules/mocha/bin/mocha.js'), ...args]).result;
  };

  it('passes if it reaches its end', async () => {
    assert.equal((await run('assert.ok(true)')).status, 0);
  });

  for (const [cause, body] of [
    [
      'a difference that cannot be shown',
      'assert.deepEqual([Object.getOwnPropertyDescriptors(console)], [{}])',
    ],
    ['an exit', 'process.exit(0)'],
  ]) {
    it(`fails if it is cut short by ${cause}`, async () => {
      assert.notEqual((await run(body)).status, 0);
    });
  }

  it('fails if one of its parallel processes exits', async () => {
    assert.notEqual((await run('process.exit(0)', '--parallel', '--jobs=2')).status, 0);
  });
});
