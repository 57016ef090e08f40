import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { EXAMPLES, ROOT } from './examples.mjs';

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const FLAGS =
  '--strict --noEmit --skipLibCheck --module nodenext --target es2022 --lib es2022,dom --types node';

describe("the manual's JavaScript", () => {
  let folder;

  // The folder looks like the built package, so its files can import the package by its name.
  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'rdfxml-examples-'));
    copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
    for (const name of ['dist', 'node_modules'])
      symlinkSync(join(ROOT, name), join(folder, name), 'junction');
  });

  after(() => rmSync(folder, { recursive: true }));

  it('compiles as strict TypeScript with the DOM library', () => {
    const files = [];
    for (const { page, line, language, code } of EXAMPLES) {
      if (language !== 'js') continue;
      const file = `${basename(page)}-${line}.mts`;
      // The empty lines make the compiler's line numbers those of the page.
      writeFileSync(join(folder, file), '\n'.repeat(line) + code);
      files.push(file);
    }
    const args = [TSC, ...FLAGS.split(' '), ...files];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: folder,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout + stderr);
  });
});
