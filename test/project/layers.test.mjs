import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const LIB = new URL('../../lib/', import.meta.url);
/** Each folder may import only those before it. */
const FOLDERS = [
  'common',
  'xml',
  'grammar',
  'lane',
  'detect',
  'feed',
  'embedded',
  'read',
  'validate',
  'write',
  'diff',
  'format',
  'cli',
];

const sourceOf = (file) => readFileSync(new URL(`${file}.ts`, LIB), 'utf8');
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : undefined);
const FILES = readdirSync(LIB, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => name.replaceAll('\\', '/').slice(0, -'.ts'.length));

/** Packages by name, and files by their path in lib. Imports of types count too. */
const importsOf = (file) =>
  [...sourceOf(file).matchAll(/(?:from |import\(|require\()'([^']+)'/g)].map(([, path]) =>
    path.startsWith('.') ? posix.join(posix.dirname(file), path) : path,
  );
const ownImportsOf = (file) => importsOf(file).filter((path) => FILES.includes(path));

describe('the layers', () => {
  it('are all the folders of lib', () => {
    assert.deepEqual(new Set(FILES.map(folderOf)), new Set([...FOLDERS, undefined]));
  });

  for (const [index, folder] of FOLDERS.entries()) {
    const files = FILES.filter((file) => folderOf(file) === folder);

    it(`keep ${folder} to the folders before it`, () => {
      const allowed = FOLDERS.slice(0, index + 1);
      const strays = files.flatMap((file) =>
        ownImportsOf(file)
          .filter((target) => !allowed.includes(folderOf(target)))
          .map((target) => `${file} imports ${target}`),
      );
      assert.deepEqual(strays, []);
    });
  }

  it("leave Node's modules to the command, but for their types", () => {
    const usesNode = (file) =>
      /(?<!import type [^;]*)(?:from |require\()'node:/.test(sourceOf(file));
    assert.deepEqual(new Set(FILES.filter(usesNode).map(folderOf)), new Set(['cli']));
  });

  it('have nothing but exports in the entry points', () => {
    for (const file of FILES.filter((each) => folderOf(each) === undefined)) {
      const rest = sourceOf(file).replace(/^\/\/.*|^export [^;]* from '[^']+';/gm, '');
      assert.equal(rest.trim(), '', file);
    }
  });

  it('have no cycle of imports', () => {
    const done = new Set();
    const visit = (file, path) => {
      assert.ok(!path.includes(file), [...path.slice(path.indexOf(file)), file].join(' -> '));
      if (!done.has(file)) for (const next of ownImportsOf(file)) visit(next, [...path, file]);
      done.add(file);
    };
    for (const file of FILES) visit(file, []);
  });
});
