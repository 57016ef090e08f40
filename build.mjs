// The steps of the build that follow `tsc`, which has written the CommonJS files and their types.
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { build } from 'esbuild';
import { joinLibrary } from './build-parts.mjs';

const FOR_NODE = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };
const SOURCES = readdirSync('lib', { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.ts'),
);
const ENTRY_POINTS = SOURCES.filter((name) => dirname(name) === '.').map(
  (name) => parse(name).name,
);
/** Jest's jsdom environment has neither of these globals. */
const TEXT_CODECS = `"use strict";
const { TextDecoder, TextEncoder } =
  globalThis.TextDecoder && globalThis.TextEncoder ? globalThis : process.getBuiltinModule("util");`;
const LAZY_REQUIRE = /^ *const (\{[\w\s,]+\}) = require\(("[^"]+")\);\n/gm;
const RELATIVE_IMPORT = /^((?:import|export|\}).*"\.[^"]+)";$/gm;

/** A CommonJS copy of an ES module, which Jest cannot `require`, and Node 22.12 only with a warning. */
async function buildDecoders() {
  const licence = readFileSync('node_modules/@exodus/bytes/LICENSE', 'utf8');
  await build({
    ...FOR_NODE,
    entryPoints: ['lib/xml/text/legacy-decoders.ts'],
    outfile: 'dist/legacy-decoders.js',
    define: { 'globalThis.TextDecoder': 'TextDecoder', 'globalThis.TextEncoder': 'TextEncoder' },
    minifyWhitespace: true,
    banner: { js: `/*! This file contains @exodus/bytes.\n\n${licence}*/\n${TEXT_CODECS}` },
  });
}

/** One file, because loading a hundred modules one by one would be a quarter of a short run. */
async function buildCommand() {
  const outfile = 'dist/cli/main.js';
  const decoders = { path: '../legacy-decoders.js', external: true };
  const setup = (bundler) => bundler.onResolve({ filter: /\/legacy-decoders$/ }, () => decoders);
  await build({
    ...FOR_NODE,
    entryPoints: ['lib/cli/main.ts'],
    outfile,
    packages: 'external',
    plugins: [{ name: 'shared-decoders', setup }],
    minifyWhitespace: true,
  });
  chmodSync(outfile, 0o755);
}

/**
 * Turns each `const { name } = require('package')` into an import. Under Node, such a line puts off
 * loading a heavy package. In an ES module, Vite and Rollup would leave it to fail at run time.
 */
function withImports(code, path) {
  const imports = [...code.matchAll(LAZY_REQUIRE)].map(
    ([, names, from]) => `import ${names} from ${from};\n`,
  );
  const rest = code.replace(LAZY_REQUIRE, '');
  if (/\brequire\(/.test(rest)) {
    throw new Error(`${path}: write each require as "const { name } = require('package')".`);
  }
  return imports.join('') + rest;
}

/** A module for each file, so that a bundler can leave out whole files and the packages they import. */
async function buildModules() {
  const { outputFiles } = await build({
    entryPoints: SOURCES.filter((name) => !/^cli\b/.test(name)).map((name) => `lib/${name}`),
    outdir: 'dist/esm',
    outExtension: { '.js': '.mjs' },
    target: 'es2022',
    write: false,
  });
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    const code = withImports(text, path)
      .replace(RELATIVE_IMPORT, '$1.mjs";')
      .replaceAll('from "readable-stream"', 'from "#streams"');
    writeFileSync(path, code);
  }
  // In a bundle for Node, package.json makes "#streams" mean this file. readable-stream calls
  // `require('stream')` there, which throws if esbuild has made the bundle an ES module.
  writeFileSync('dist/esm/node-streams.mjs', "export * from 'node:stream';\n");
  for (const name of ENTRY_POINTS) {
    writeFileSync(`dist/esm/${name}.d.mts`, `export * from '../${name}.js';\n`);
  }
}

joinLibrary(ENTRY_POINTS, TEXT_CODECS);
await Promise.all([buildDecoders(), buildCommand(), buildModules()]);
