import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const { CHECKOUT, TARBALL } = process.env;
export const ONTOLOGY = join(CHECKOUT, 'docs/samples/garden.rdf');
export const FEED = join(CHECKOUT, 'test/fixtures/feeds/seq-order.rdf');
export const SHIFT_JIS_FEED = join(CHECKOUT, 'test/fixtures/feeds/encoding-shift-jis.rdf');
export const PDF = join(CHECKOUT, 'test/fixtures/embedded/pdf-object-streams.pdf');
export const GARDEN = 'http://example.org/garden#';

/** Its subject is relative, and the CDATA section splits its text. */
export const RELATIVE = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:ex="${GARDEN}">
  <rdf:Description rdf:about="pear"><ex:name>P<![CDATA[e]]>ar</ex:name></rdf:Description>
</rdf:RDF>`;

/** The standard output of a program that must succeed. */
export function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

export async function collect(stream) {
  const all = [];
  for await (const each of stream) all.push(each);
  return all;
}

export function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  return candidates.find(existsSync) ?? assert.fail('There is no chromium on the PATH.');
}
