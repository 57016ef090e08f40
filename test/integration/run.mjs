// Packs the library, puts it in place of rdfxml-streaming-parser in a copy of this package outside
// the checkout, and runs the tests there.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const checkout = join(here, '../..');
const folder = mkdtempSync(join(tmpdir(), 'rdfxml-kit-'));
const project = join(folder, 'stacks');
const tarball = join(folder, 'rdfxml-kit.tgz');
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

try {
  const packed = npm(checkout, 'pack', '--pack-destination', folder).trim().split('\n').at(-1);
  renameSync(join(folder, packed), tarball);
  cpSync(here, project, { recursive: true, filter: (path) => !path.endsWith('node_modules') });

  // The lock file pins the stacks. It cannot hold the tarball, whose checksum changes.
  const manifest = JSON.parse(readFileSync(join(here, 'package.json'), 'utf8'));
  manifest.dependencies['rdfxml-kit'] = `file:${tarball}`;
  manifest.dependencies['rdfxml-streaming-parser'] = `file:${tarball}`;
  manifest.overrides['rdfxml-streaming-parser'] = '$rdfxml-streaming-parser';
  writeFileSync(join(project, 'package.json'), JSON.stringify(manifest));
  npm(project, 'install', '--no-audit', '--no-fund');

  const mocha = join(checkout, 'node_modules/mocha/bin/mocha.js');
  const args = [mocha, '--timeout', '300000', '*.test.mjs', ...process.argv.slice(2)];
  const env = { ...process.env, CHECKOUT: checkout, TARBALL: tarball };
  process.exitCode =
    spawnSync(process.execPath, args, { cwd: project, env, stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
