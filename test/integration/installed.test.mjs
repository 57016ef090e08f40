import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, FEED, PDF, RELATIVE, run, SHIFT_JIS_FEED, TARBALL } from './inputs.mjs';

const SOURCES = { 'npm pack': TARBALL, 'a git URL': `git+${pathToFileURL(CHECKOUT).href}` };
const USE = `console.log(kit.parse(${JSON.stringify(RELATIVE)}, { baseIRI: 'urn:x:' })[0].object.value,
  only.RdfXmlError === kit.RdfXmlError, typeof embedded.extract, typeof turtle.feedToTurtle,
  typeof writing.write, typeof comparing.diff, old.RdfXmlParser === kit.RdfXmlParser)`;
const MODULES = {
  kit: '',
  only: '/parse',
  embedded: '/embedded',
  turtle: '/turtle',
  writing: '/write',
  comparing: '/diff',
  old: '/lib/RdfXmlParser',
};

for (const [origin, source] of Object.entries(SOURCES)) {
  describe(`installed from ${origin}`, () => {
    const folder = resolve('..', origin);
    const rdfxml = join(folder, 'node_modules/.bin/rdfxml');
    before(() => {
      mkdirSync(folder);
      writeFileSync(join(folder, 'package.json'), '{}');
      run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
    });

    it('converts a feed', () => {
      assert.match(run(folder, rdfxml, 'convert', FEED), /rss:title "Garden Notes"/);
    });

    it('reads a legacy encoding', () => {
      const { title } = JSON.parse(readFileSync(`${SHIFT_JIS_FEED}.json`, 'utf8'));
      assert.equal(JSON.parse(run(folder, rdfxml, 'feed', SHIFT_JIS_FEED)).title, title);
    });

    it('converts a PDF', () => {
      const lines = (text) => text.trim().split('\n').length;
      const output = run(folder, rdfxml, 'convert', PDF, '--to', 'ntriples');
      assert.equal(lines(output), lines(readFileSync(`${PDF}.nt`, 'utf8')));
    });

    for (const [type, load] of Object.entries({
      commonjs: (name, path) => `const ${name} = require('rdfxml-kit${path}');`,
      module: (name, path) => `import * as ${name} from 'rdfxml-kit${path}';`,
    })) {
      it(`loads as ${type}`, () => {
        const program = Object.entries(MODULES).map(([name, path]) => load(name, path));
        const args = [`--input-type=${type}`, '-e', program.join('') + USE];
        assert.equal(
          run(folder, process.execPath, ...args),
          'Pear true function function function function true\n',
        );
      });
    }

    it('compiles with strict TypeScript consumers, of today and of version 0.1', () => {
      const files = ['consumer.cts', 'consumer.mts', 'consumer-0.1.cts', 'consumer-0.1.mts'];
      for (const file of files) copyFileSync(file.replace(/[cm]ts$/, 'ts.txt'), join(folder, file));
      const strict = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess'];
      const target = ['--module', 'nodenext', '--target', 'es2022', '--noEmit'];
      const tsc = join(CHECKOUT, 'node_modules/.bin/tsc');
      assert.equal(run(folder, tsc, ...strict, ...target, ...files), '');
    });

    it('says what to install if the PDF library is missing', () => {
      rmSync(join(folder, 'node_modules/@libpdf'), { recursive: true });
      const { status, stderr } = spawnSync(rdfxml, ['convert', PDF], { encoding: 'utf8' });
      assert.equal(status, 1);
      assert.match(stderr, /npm install @libpdf\/core/);
    });
  });
}

describe('the package', () => {
  it('satisfies publint', () => {
    assert.match(run('.', 'node_modules/.bin/publint', '--strict', TARBALL), /All good/);
  });

  it('satisfies attw', () => {
    assert.match(run('.', 'node_modules/.bin/attw', TARBALL), /No problems found/);
  });

  it('shows no type of saxes', () => {
    const dist = 'node_modules/rdfxml-kit/dist';
    const declarations = readdirSync(dist, { recursive: true }).filter((name) =>
      name.endsWith('.d.ts'),
    );
    const importsSaxes = (name) =>
      /(?:from |import\()['"]saxes['"]/.test(readFileSync(join(dist, name), 'utf8'));
    assert.ok(declarations.includes('index.d.ts'));
    assert.deepEqual(declarations.filter(importsSaxes), []);
  });
});
