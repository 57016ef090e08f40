// What the command is tried on: folders, servers on loopback, and runs that are watched as they go.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { COMMAND, rdfxml } from './command.mjs';
import { document, EX, RDF } from './rdf.mjs';

// Loading extra certificates can take most of Node's start, and no test here uses TLS.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export { rdfxml };

export const node = (name, value = 'v') =>
  `<rdf:Description rdf:about="${EX}${name}"><ex:p>${value}</ex:p></rdf:Description>`;

/** What `node` says, in N-Triples. */
export const line = (name, value = 'v') => `<${EX}${name}> <${EX}p> "${value}" .\n`;

export const SMALL = document(node('s'));

/** The start of a document that is still being written. */
export const OPENING = SMALL.replace('</rdf:RDF>', '');

/** Longer than a chunk of input and than the buffer of a pipe. */
export const LARGE_NAMES = Array.from({ length: 10_000 }, (_, index) => `s${index}`);
export const LARGE = document(LARGE_NAMES.map((name) => node(name)).join('\n'));
export const LARGE_LINES = LARGE_NAMES.map((name) => line(name)).join('');

/** A valid feed with one item, whose title is on line 7. */
export const feed = (
  title = 'First',
) => `<rdf:RDF xmlns:rdf="${RDF}" xmlns="http://purl.org/rss/1.0/">
<channel rdf:about="http://example.org/feed">
<title>News</title><link>http://example.org/</link><description>All of it</description>
<items><rdf:Seq><rdf:li rdf:resource="http://example.org/1"/></rdf:Seq></items>
</channel>
<item rdf:about="http://example.org/1">
<title>${title}</title><link>http://example.org/1</link>
</item>
</rdf:RDF>`;

/** Gives each test of the suite an empty folder, in which `run` runs the command. */
export function useFolder() {
  let root;
  beforeEach(() => (root = realpathSync(mkdtempSync(join(tmpdir(), 'rdfxml-')))));
  afterEach(() => rmSync(root, { recursive: true, force: true }));
  return {
    path: (name = '') => join(root, name),
    write: (files) => {
      for (const [name, data] of Object.entries(files)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), data);
      }
    },
    run: (args, options) => rdfxml(args, { cwd: root, ...options }),
    start: (args) => watch(process.execPath, [COMMAND, ...args], { cwd: root }),
    /** A shell script, in which `rdfxml` is the command. */
    shell: (script) => {
      const prelude = 'node="$0" main="$1"; rdfxml() { "$node" "$main" "$@"; }; ';
      return watch('sh', ['-c', prelude + script, process.execPath, COMMAND], { cwd: root });
    },
  };
}

/** Starts a program and leaves its standard input open. */
export function watch(program, args, options) {
  const child = spawn(program, args, { env, timeout: 50_000, ...options });
  const seen = { stdout: '', stderr: '' };
  for (const name of Object.keys(seen)) {
    child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
  }
  child.stdin.on('error', () => {});
  const result = once(child, 'close').then(([code, signal]) => ({
    status: code ?? signal,
    ...seen,
  }));
  /** Waits until standard output holds the text. */
  const shows = async (text) => {
    while (!seen.stdout.includes(text)) {
      const next = await Promise.race([once(child.stdout, 'data'), result]);
      assert.ok(next.status === undefined, `It ended without ${text}: ${JSON.stringify(next)}`);
    }
  };
  return { child, result, shows };
}

/** Gives the suite a function that starts a server on loopback and resolves to its origin. */
export function useServer() {
  const servers = [];
  afterEach(() => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
  });
  return async (answer) => {
    const server = createServer(answer).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  };
}

/** Success, with this output and no message. */
export function assertDone(result, stdout) {
  assert.deepEqual(result, { status: 0, stdout, stderr: '' });
}

/** Failure, with a message of one line that is free of control characters. */
export function assertFailed({ status, stderr }, expectedStatus, message) {
  assert.match(stderr, /^\P{Cc}+\n$/u);
  assert.match(stderr, message);
  assert.equal(status, expectedStatus);
}
