// Fills w3c-tests/data with git. Usage: npm run w3c:fetch [-- REPOSITORY [COMMIT]]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { COMMIT, FETCHED, holdsData, PARTS, REPOSITORY, TURTLE_PARTS } from './data.mjs';

// Inside a git hook these name the project's own repository.
const { GIT_DIR: _dir, GIT_INDEX_FILE: _index, GIT_WORK_TREE: _tree, ...env } = process.env;

function checkOut(repository, commit, folder) {
  const gitDir = mkdtempSync(join(tmpdir(), 'rdf-tests-'));
  const git = (...args) =>
    execFileSync('git', [`--git-dir=${gitDir}`, ...args], { env, stdio: 'inherit' });
  try {
    git('init', '--quiet', '--bare');
    git('fetch', '--quiet', '--depth=1', '--', repository, commit);
    const paths = [...PARTS, ...TURTLE_PARTS].map(({ path }) => path);
    // Line ends are part of what is tested.
    const settings = ['-c', 'core.autocrlf=false', '-C', folder, '--work-tree=.'];
    git(...settings, 'checkout', '--quiet', 'FETCH_HEAD', '--', ...paths);
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

/** The old data is replaced only once the new is complete. */
function fill(repository, commit) {
  mkdirSync(FETCHED, { recursive: true });
  const fresh = mkdtempSync(join(FETCHED, 'new-'));
  try {
    checkOut(existsSync(repository) ? resolve(repository) : repository, commit, fresh);
    if (!holdsData(fresh)) throw new Error('The commit lacks the manifests.');
    for (const name of readdirSync(fresh)) {
      rmSync(join(FETCHED, name), { recursive: true, force: true });
      renameSync(join(fresh, name), join(FETCHED, name));
    }
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
}

const [repository = REPOSITORY, commit = COMMIT] = process.argv.slice(2);
try {
  fill(repository, commit);
  console.error(`The W3C test data is in ${FETCHED}.`);
} catch (error) {
  const cause = error.code === 'ENOENT' && error.path === 'git' ? 'Install git.' : error.message;
  console.error(`Could not fetch ${commit} from ${repository}. ${cause}`);
  process.exitCode = 1;
}
