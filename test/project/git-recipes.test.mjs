// The recipes of docs/git.md, run in a repository of their own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'rdfxml-kit';
import { parseTurtle } from 'rdfxml-kit/turtle';
import { COMMAND, needProgram } from '../support/command.mjs';
import { useFolder } from '../support/command-setting.mjs';
import { document, EX } from '../support/rdf.mjs';
import { assertSameGraph, assertSameToOxigraph } from '../support/writing.mjs';
import { read } from './examples.mjs';

const PAGE = read('docs/git.md').replaceAll('npx rdfxml', `"${process.execPath}" "${COMMAND}"`);
const [DIFFTOOL, TEXTCONV, HOOK] = Array.from(
  PAGE.matchAll(/^```bash\n([^]*?)^```/gm),
  ([, code]) => code,
);
const STEPS = Array.from(PAGE.matchAll(/- run: (?!npm ci)(.*)/g), ([, step]) => step).join(' && ');

const version = (value) =>
  document(`<ex:T rdf:ID="a"><ex:p>${value}</ex:p><ex:q rdf:nodeID="${value}"/></ex:T>`);

describe('the recipes for git', () => {
  const folder = useFolder();
  const shell = (script) =>
    folder.shell(`unset GIT_DIR GIT_INDEX_FILE; export GIT_CONFIG_GLOBAL=/dev/null\n${script}`)
      .result;
  const COMMIT = 'git -c user.name=test -c user.email=test@example.org commit -qm change';

  beforeEach(async function () {
    needProgram(this, 'git');
    folder.write({ 'ontology/a.rdf': version('old') });
    assert.equal((await shell(`git init -q && git add . && ${COMMIT}`)).status, 0);
    folder.write({ 'ontology/a.rdf': version('new') });
  });

  it('show a changed and a new graph with git difftool', async () => {
    folder.write({ 'ontology/b.ttl': `<#b> <${EX}p> "added".` });
    const { stdout, stderr } = await shell(
      `${DIFFTOOL}git add -N .; git difftool -y -t rdfxml -- ontology/`,
    );
    assert.equal(stderr, '');
    assert.deepEqual(
      stdout.match(/^[-+](?![-+]).*/gm).map((line) => line[0] + /"\w+"/.exec(line)),
      ['-"old"', '+"new"', '+"added"'],
    );
  });

  it('show only the changed value with git diff', async () => {
    const { stdout } = await shell(`${TEXTCONV}git diff`);
    assert.deepEqual(stdout.match(/^[-+] .*/gm), ['-    ex:p "old";', '+    ex:p "new";']);
  });

  it('refuse a commit until what is staged is formatted', async () => {
    folder.write({ '.git/hooks/pre-commit': HOOK });
    const refused = await shell(
      `chmod +x .git/hooks/pre-commit; git add .; rdfxml format ontology; ${COMMIT}`,
    );
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /ontology\/a\.rdf is not formatted/);
    assert.equal((await shell(`git add . && ${COMMIT}`)).status, 0);
  });

  it('publish one graph in three syntaxes, once the files are formatted', async () => {
    assert.equal((await shell(STEPS)).status, 1);
    assert.equal((await shell(`rdfxml format ontology && ${STEPS}`)).status, 0);
    const published = (extension) =>
      readFileSync(folder.path(`site/ontology.${extension}`), 'utf8');
    const quads = parse(version('new'), { baseIRI: 'https://example.org/a.rdf' });
    assertSameGraph(parseTurtle(published('ttl')), quads);
    assertSameGraph(parse(published('rdf')), quads);
    assertSameToOxigraph(published('jsonld'), 'jsonld', quads);
  });
});
