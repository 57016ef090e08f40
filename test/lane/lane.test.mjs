import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, parseStream } from 'rdfxml-kit';
import { rdfxml } from '../support/command.mjs';
import { withLane } from '../support/lane.mjs';
import { BASE, document, EX } from '../support/rdf.mjs';
import { outcome } from '../support/xml.mjs';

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

  it('takes the records that the end of a piece cuts', async () => {
    const { offered, taken } = await withLane('awake', () => parse(document(records(plain))));
    assert.deepEqual([offered, taken], [COUNT, COUNT - 1]);
  });

  it('backs off where it scans long values in vain', async () => {
    const record = (n) => `<ex:A ex:text="${'x'.repeat(1000)}" ex:k${n % 30}=""/>`;
    assert.ok((await read(document(records(record, 1000)))).offered < 200);
  });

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

describe('the lane declines', () => {
  const long = 'x'.repeat(5000);
  const many = (count) => records((n) => ` ex:a${n}=""`, count);
  /** The content of a record, and the options. Each record comes twice, after one that is plain. */
  const CASES = {
    'a declaration around children': ['<ex:p xmlns:ex="urn:other:"><ex:B/></ex:p>'],
    'a datatype around a node': ['<ex:p rdf:datatype="urn:t"><ex:B/></ex:p>'],
    'a forbidden character in CDATA': ['<ex:p><![CDATA[\x01]]></ex:p>'],
    'U+FFFD in a tag, which may stand for half a pair': ['<ex:p rdf:datatype="urn:\uFFFD"/>'],
    'an attribute that is no name': ['<ex:p xmlns:1x="urn:x:" 1x:b=""/>'],
    'an attribute that is there twice': ['<ex:p ex:a="" ex:a=""/>'],
    'a value that may pass its limit': [`<ex:p>${long}</ex:p>`, { limits: { valueLength: 4999 } }],
    'too many attributes': [`<ex:p${many(5)}/>`, { limits: { attributes: 4 } }],
    'too deep a record': ['<ex:p><ex:B/></ex:p>', { limits: { depth: 3 } }],
    'a very long tag': [`<ex:p rdf:datatype="urn:${long}"/>`],
    'a type from XML Schema on a text': [
      '<ex:p xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="a">b</ex:p>',
    ],
    'a node where rdf:parseType="Resource" asks for properties': [
      '<ex:p rdf:parseType="Resource"><ex:B rdf:about="urn:b"/></ex:p>',
    ],
  };

  for (const [name, [content, options]] of Object.entries(CASES)) {
    it(name, async () => {
      const text = document(`<ex:A/>${'<ex:A>@</ex:A>'.replace('@', content).repeat(2)}`);
      const run = () => outcome([text], { mode: 'lenient', ...options });
      const { result, offered, taken } = await withLane('awake', run);
      assert.deepEqual(result, (await withLane('off', run)).result);
      assert.deepEqual([offered > 0, taken], [true, 0]);
    });
  }

  it('new tags once it has learnt many', async () => {
    const text = document(records((n) => `<ex:A${n}${many(100)}/>`, 100));
    const { taken } = await withLane('awake', () => parse(text));
    assert.ok(taken > 10 && taken < 50, `${taken}`);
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

  it('count as a result', async () => {
    const input = document('<rdf:Description/><ex:A/><ex:B><ex:p></ex:B>');
    const run = () => convert(input, '--keep-going').then(({ status }) => status);
    const statuses = [await withLane('awake', run), await withLane('off', run)];
    assert.deepEqual(
      statuses.map(({ result }) => result),
      [3, 3],
    );
  });

  for (const [where, body] of Object.entries({
    'after a head': `${plain(0)}<ex:A rdf:about="#a"/>`,
    'in a term': `${plain(0)}<ex:A rdf:about="a.html"/>`,
    'in what the general path has written': `<ex:A rdf:about="#a"/>${plain(0)}`,
  })) {
    it(`are searched for a local path ${where}`, async () => {
      const folder = mkdtempSync(join(tmpdir(), 'rdfxml-lane-'));
      try {
        writeFileSync(join(folder, 'a.rdf'), document(body));
        const { result, taken } = await withLane('awake', () =>
          rdfxml(['convert', 'a.rdf', '--to=ntriples'], { cwd: folder }),
        );
        assert.equal(taken, 1);
        assert.match(result.stderr, /hold a local path/);
      } finally {
        rmSync(folder, { recursive: true });
      }
    });
  }
});
