import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const LIB = new URL('../lib/', import.meta.url);
const SHARED = ['bytes', 'formats', 'namespaces', 'problem-table', 'problems', 'strings'];
const ALLOWED = {
  xml: [],
  grammar: ['xml'],
  feed: ['grammar', 'xml'],
  embedded: ['grammar', 'xml'],
  write: [],
};

/** Each import of a layer's files: a package, a folder of lib, or a file directly in lib. */
function importsOf(layer) {
  return readdirSync(new URL(layer, LIB)).flatMap((file) => {
    const source = readFileSync(new URL(`${layer}/${file}`, LIB), 'utf8');
    return [...source.matchAll(/(?:from |import\(|require\()'([^']+)'/g)].map(([, path]) => ({
      file,
      isOwn: path.startsWith('.'),
      target: path.startsWith('.') ? posix.join(layer, path).split('/')[0] : path,
    }));
  });
}

describe('the layers', () => {
  for (const [layer, below] of Object.entries(ALLOWED)) {
    it(`keep lib/${layer} to what lies below it, and free of Node's modules`, () => {
      const imports = importsOf(layer);
      const isStray = ({ isOwn, target }) =>
        isOwn ? ![layer, ...below, ...SHARED].includes(target) : target.startsWith('node:');
      assert.notEqual(imports.length, 0);
      assert.deepEqual(imports.filter(isStray), []);
    });
  }
});
