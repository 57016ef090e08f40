import assert from 'node:assert/strict';
import { HEAP_CAP, HEAP_MB } from '../support/capped-heap.mjs';
import { rdfxml } from '../support/command.mjs';
import { block, packet, rdf } from '../support/embedded.mjs';
import { box, bytes, FILE_TYPE, xmpBox } from '../support/images.mjs';
import { BASE } from '../support/rdf.mjs';

const env = { ...process.env, NODE_OPTIONS: HEAP_CAP.join(' ') };
const capped = (input, ...args) => rdfxml([...args, '-', '--base', BASE], { input, env });

describe(`under a heap of ${HEAP_MB} MB`, () => {
  it('validate --embedded reads one block that is larger than the heap', async () => {
    const record = `<rdf:Description><ex:p>${'x'.repeat(300)}</ex:p></rdf:Description>\n`;
    const input = `<reply>${rdf(`${record.repeat(150_000)}<rdf:li/>`)}</reply>`;
    assert.ok(input.length > HEAP_MB * 2 ** 20);
    const { status, stdout } = await capped(input, 'validate', '--embedded');
    assert.equal(status, 1);
    assert.match(stdout, /^<stdin>:150001:1: error /);
  });

  it('the scan reads a video with a packet in each of its frames', async () => {
    const frames = box('mdat', '<x:xmpmeta></x:xmpmeta>'.repeat(150_000));
    const { stdout } = await capped(bytes(FILE_TYPE, frames, xmpBox(packet('a'))), 'xmp');
    assert.deepEqual(JSON.parse(stdout), { 'ex:label': 'a' });
  });

  it('convert reads a page with 100,000 unclosed tags', async () => {
    const input = `<html>${'<a><font>'.repeat(50_000)}<!--${block('a')}-->`;
    const { status, stdout } = await capped(input, 'convert');
    assert.equal(status, 0);
    assert.match(stdout, /label>? "a"/);
  });
});
