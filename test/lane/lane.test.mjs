import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, parseStream } from 'rdfxml-kit';
import { rdfxml } from '../support/command.mjs';
import { withLane } from '../support/lane.mjs';
import { BASE, document, EX } from '../support/rdf.mjs';

const COUNT = 4000;
const DTD = `<!DOCTYPE rdf:RDF [<!ENTITY ex "${EX}">]>`;
const records = (record, count = COUNT) =>
  Array.from({ length: count }, (_, n) => record(n)).join('');
const plain = (n) =>
  `<ex:A rdf:about="http://example.org/${n}">\n  <ex:p>text ${n}</ex:p>\n</ex:A>\n`;
const read = (text, options) =>
  withLane('as it is', () => parse(text, { baseIRI: BASE, ...options }));

/** For each spelling, a record of two statements. */
const SPELLINGS = {
  Protégé: (n) =>
    `\n\n    <!-- ${EX}${n} -->\n\n    <ex:A rdf:about="&ex;c${n}">\n        <ex:p rdf:datatype="&ex;t">${n}</ex:p>\n    </ex:A>`,
  Jena: (n) =>
    `  <rdf:Description rdf:nodeID="A${n}">\n    <ex:p>\n      <ex:B rdf:about="${EX}${n}"/>\n    </ex:p>\n  </rdf:Description>\n`,
  RDF4J: (n) =>
    `<rdf:Description rdf:about="${EX}${n}">\n\t<p xmlns="${EX}" xml:lang="en">${n}</p>\n\t<q xmlns="${EX}" rdf:resource="urn:${n}"/>\n</rdf:Description>\n`,
  'CIM tools': (n) =>
    `  <ex:A rdf:ID="_${n}">\r\n    <ex:A.b rdf:resource="#_${n}" />\r\n  </ex:A>\r\n`,
  'property attributes': (n) => `<ex:A\n    rdf:about = 'things/${n}'\n    ex:p='a &amp; b'/>`,
  Japanese: (n) => `<ex:物 rdf:about="${EX}物${n}"><ex:名>日本語，${n}</ex:名></ex:物>`,
  CDATA: (n) => `<ex:A rdf:about="#a${n}"><ex:p><![CDATA[<b>${n}</b>]]></ex:p></ex:A>`,
};

describe('the lane', () => {
  for (const [name, record] of Object.entries(SPELLINGS)) {
    it(`takes most records in the spelling of ${name}`, async () => {
      const { result, taken } = await read(DTD + document(records(record)));
      assert.equal(result.length, 2 * COUNT);
      assert.ok(taken > COUNT / 2, `${taken}`);
    });
  }

  for (const option of ['keepGoing', 'concatenated', 'cim']) {
    it(`works with ${option}`, async () => {
      const { taken } = await read(document(records(plain)), { [option]: true });
      assert.ok(taken > COUNT / 2, `${taken}`);
    });
  }

  it('is not tried on a small document', async () => {
    assert.equal((await read(document(records(plain, 100)))).offered, 0);
  });

  it('is seldom tried where it keeps declining, and comes back after that', async () => {
    const odd = (n) => `<ex:A><ex:p rdf:parseType="Literal">${n}</ex:p></ex:A>\n`;
    const { offered, taken } = await read(document(records(odd) + records(plain, 3 * COUNT)));
    assert.ok(offered - taken < COUNT / 40, `${offered - taken}`);
    assert.ok(taken > COUNT, `${taken}`);
  });

  it('keeps the whole value of a property attribute that is called "about"', async () => {
    const { result } = await withLane('awake', () =>
      parse(document('<ex:A/><ex:A ex:about="http://example.org/a"/>')),
    );
    assert.equal(result.at(-1).object.value, 'http://example.org/a');
  });

  it('gives the quads of a record in which the source fails', async () => {
    const failure = new Error('gone');
    async function* source() {
      yield document(`${records(plain)}<ex:A><ex:p>last</ex:p>@`).split('@')[0];
      throw failure;
    }
    let last;
    await assert.rejects(async () => {
      for await (const quad of parseStream(source())) last = quad;
    }, /gone/);
    assert.equal(last.object.value, 'last');
  });
});

describe('N-Triples from the lane', () => {
  const convert = (input, ...flags) =>
    rdfxml(['convert', '-', '--to=ntriples', ...flags], { input });

  it('are whole if a record has more of them than the tape holds', async () => {
    const wide = `<ex:A rdf:about="${EX}${'a'.repeat(6000)}">${'<ex:p/>'.repeat(1000)}</ex:A>`;
    const input = document(plain(0) + wide + plain(1) + plain(2));
    const { result, offered } = await withLane('awake', () => convert(input));
    assert.ok(offered > 0);
    assert.equal(result.stdout.split('\n').length - 1, 1007);
  });

  it('are searched for local paths', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'rdfxml-lane-'));
    try {
      writeFileSync(join(folder, 'a.rdf'), document(`${plain(0)}<ex:A rdf:about="#a"/>`));
      const { result, taken } = await withLane('awake', () =>
        rdfxml(['convert', 'a.rdf', '--to=ntriples'], { cwd: folder }),
      );
      assert.equal(taken, 1);
      assert.match(result.stderr, /hold a local path/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
