import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { limitFlag } from '../../dist/cli/options/usage.js';
import { LIMIT_NAMES } from '../../dist/common/limits.js';
import { PROBLEMS } from '../../dist/common/problem-table.js';
import { COMMAND } from '../support/command.mjs';
import { EXAMPLES, PAGES, ROOT, read } from './examples.mjs';

const FETCH_STUB = new URL('fetch-stub.mjs', import.meta.url).href;

function run(language, code) {
  const command = `"${process.execPath}" "${COMMAND}"`;
  const [program, ...args] =
    language === 'js'
      ? [process.execPath, '--import', FETCH_STUB, '--input-type=module', '-e', code]
      : ['sh', '-ec', code.replaceAll('npx rdfxml', command)];
  return promisify(execFile)(program, args, { cwd: ROOT });
}

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  for (const { page, line, language, code, output } of EXAMPLES) {
    it(`has an example that runs at ${page}:${line}`, async () => {
      const { stdout } = await run(language, code);
      if (output !== undefined) assert.equal(stdout, output);
    });
  }

  it("shows what the README's first command writes", async () => {
    const [, command, output] = /^npm ci && (npx .*)\n[^]*?```turtle\n([^]*?)```/m.exec(
      read('README.md'),
    );
    assert.equal((await run('sh', command)).stdout, output);
  });

  it('has no broken link', () => {
    const broken = PAGES.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
        .filter(([, path, anchor]) => {
          const target = path ? join(dirname(page), path) : page;
          if (!existsSync(join(ROOT, target))) return true;
          return anchor !== '' && !anchorsOf(read(target)).includes(anchor);
        })
        .map(([link]) => `${page}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });

  it('lists every problem code with its kind', () => {
    const rows = read('docs/modes.md').matchAll(/^\| `([a-z\d-]+)` \| ([a-z]+) \|/gm);
    assert.deepEqual(
      Object.fromEntries([...rows].map(([, code, kind]) => [code, kind])),
      Object.fromEntries(Object.entries(PROBLEMS).map(([code, { kind }]) => [code, kind])),
    );
  });

  it('lists every limit with its flag', () => {
    const rows = [...read('docs/modes.md').matchAll(/^\| `(\w+)` \| `--([a-z-]+)` \|/gm)];
    assert.deepEqual(
      rows.map(([, name, flag]) => [name, flag]),
      LIMIT_NAMES.map((name) => [name, limitFlag(name)]),
    );
  });
});
