import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { chromium } from 'playwright-core';
import * as vite from 'vite';
import webpack from 'webpack';
import { findChromium, run } from './inputs.mjs';
import { EXPECTED, program } from './lazy-packages.mjs';

describe('the size of a bundle for browsers', () => {
  for (const [name, entry, most] of [
    ['write', 'rdfxml-kit/write', 20],
    ['parse', 'rdfxml-kit', 85],
    ['parseFeed', 'rdfxml-kit', 100],
    ['RdfXmlParser', 'rdfxml-kit', 125],
  ]) {
    it(`is at most ${most} kB gzipped for ${name}`, async () => {
      const { outputFiles } = await esbuild.build({
        stdin: { contents: `export { ${name} } from '${entry}'`, resolveDir: process.cwd() },
        bundle: true,
        minify: true,
        format: 'esm',
        write: false,
      });
      const size = Math.round(gzipSync(outputFiles[0].contents).length / 1000);
      console.log(`    ${name}: ${size} kB gzipped`);
      assert.ok(size <= most, `${size} kB`);
    });
  }
});

describe('the packages that are loaded on first use', () => {
  const root = resolve('app');
  const settings = { root, logLevel: 'error', configFile: false };
  const address = { host: '127.0.0.1', port: 0 };
  const pageFor = (script) => `<!doctype html><meta charset="utf-8"><script ${script}></script>`;
  let browser;

  before(async () => {
    mkdirSync(root);
    writeFileSync('app/index.html', pageFor('type="module" src="/page.js"'));
    writeFileSync('app/page.js', `${program('module')} globalThis.results = results;`);
    const print = 'results().then((all) => console.log(JSON.stringify(all)));';
    writeFileSync('app/node.js', program('module') + print);
    browser = await chromium.launch({ executablePath: findChromium() });
  });

  after(() => browser?.close());

  async function checkPageOf(server) {
    try {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      assert.deepEqual(await page.evaluate('results()'), EXPECTED);
    } finally {
      await server.close();
    }
  }
  const serve = (outDir) => vite.preview({ ...settings, build: { outDir }, preview: address });

  it("work in Vite's development server", async () => {
    const server = await vite.createServer({ ...settings, server: address });
    await checkPageOf(await server.listen());
  });

  it('work in a build by Vite', async () => {
    await vite.build({ ...settings, build: { outDir: 'vite' } });
    await checkPageOf(await serve('vite'));
  });

  it('work in a build by webpack', async () => {
    const stats = await promisify(webpack)({
      mode: 'production',
      entry: './app/page.js',
      output: { path: resolve('app/webpack') },
      optimization: { minimize: false },
      performance: false,
      // The PDF library imports optional packages for signing, which are not installed.
      ignoreWarnings: [{ module: /@libpdf/ }],
    });
    assert.equal(stats.toString('errors-warnings').replace(/webpack .* successfully/, ''), '');
    writeFileSync('app/webpack/index.html', pageFor('src="/main.js"'));
    await checkPageOf(await serve('webpack'));
  });

  for (const [format, name] of Object.entries({ cjs: 'bundle.cjs', esm: 'bundle.mjs' })) {
    it(`work in a bundle for Node, as ${format}`, async () => {
      // No node_modules folder is above this file, so it has only what the bundle holds.
      const outfile = resolve('..', name);
      const options = { bundle: true, platform: 'node', format, outfile };
      // The CommonJS form of pkijs, which the PDF library needs, cannot run in an ES module.
      if (format === 'esm') options.mainFields = ['module', 'main'];
      await esbuild.build({ entryPoints: ['app/node.js'], ...options });
      assert.deepEqual(JSON.parse(run('..', process.execPath, outfile)), EXPECTED);
    });
  }
});
