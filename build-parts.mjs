// Joins the CommonJS files of the library into a few parts, which load faster than a hundred files.
// Files that the same entry points need go into the same part. So an entry point loads nothing that
// it does not need, and no class exists twice. esbuild can split its output so only for ES modules.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { transformSync } from 'esbuild';

/** The form that `tsc` gives to an import of one of our files. It leaves a lazy `require` in '…'. */
const OWN_IMPORT = /require\("(\.[^"]+)"\)/g;
/** The form that it gives to `export … from`, once that is linked. An import starts with `const`. */
const PASSED_ON = /^var (\w+) = (require\(.*\));$/gm;

const codeOf = (file) => readFileSync(`dist/${file}.js`, 'utf8');
const resolve = (file, path) => posix.join(posix.dirname(file), path);

/** For each file that the entry points import, the name of its part, such as `index-parse`. */
function partsByFile(entryPoints) {
  const users = new Map();
  const visit = (file, entryPoint) => {
    if (users.get(file)?.includes(entryPoint)) return;
    users.set(file, [...(users.get(file) ?? []), entryPoint]);
    for (const [, path] of codeOf(file).matchAll(OWN_IMPORT))
      visit(resolve(file, path), entryPoint);
  };
  for (const entryPoint of entryPoints) visit(entryPoint, entryPoint);
  return new Map([...users].map(([file, names]) => [file, names.join('-')]));
}

/** A part exports a function that runs one of its files, once, and gives the exports of that file. */
function partCode(files, banner) {
  // V8 compiles a function in parentheses at once. Any other it would scan twice.
  const members = files.map(({ file, code }) => `"${file}": (function (exports) {\n${code}\n}),`);
  const code = `const files = {\n${members.join('\n')}\n};
    const exportsByFile = {};
    function loadFile(file) {
      if (!exportsByFile[file]) files[file]((exportsByFile[file] = {}));
      return exportsByFile[file];
    }
    module.exports = loadFile;`;
  // This drops the comments and the indentation, which Node would take time to scan.
  return transformSync(code, { banner, minifyWhitespace: true }).code;
}

/** Writes dist/parts, with `banner` at the top of each part, and points the entry points to it. */
export function joinLibrary(entryPoints, banner) {
  const partOf = partsByFile(entryPoints);
  const linked = (file, folderOfParts, ownPart) =>
    codeOf(file)
      .replace("require('./legacy-decoders')", "require('../legacy-decoders.js')")
      .replace(OWN_IMPORT, (_, path) => {
        const target = resolve(file, path);
        const part = partOf.get(target);
        const load = part === ownPart ? 'loadFile' : `require("${folderOfParts}/${part}.js")`;
        return `${load}("${target}")`;
      });
  mkdirSync('dist/parts');
  for (const part of new Set(partOf.values())) {
    const files = [...partOf.keys()]
      .filter((file) => partOf.get(file) === part)
      .map((file) => ({ file, code: linked(file, '.', part) }));
    writeFileSync(`dist/parts/${part}.js`, partCode(files, banner));
  }
  // An entry point keeps its list of exports, since that is where Node finds the names for `import`.
  // What it only passes on is loaded on first use: most programs use one or two of the exports.
  const lazy = 'var $1 = new Proxy({}, { get: (_, name) => $2[name] });';
  for (const file of entryPoints)
    writeFileSync(`dist/${file}.js`, linked(file, './parts').replace(PASSED_ON, lazy));
}
