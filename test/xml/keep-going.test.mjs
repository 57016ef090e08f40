import assert from 'node:assert/strict';
import { parse, RdfXmlParser, validate } from 'rdfxml-kit';
import { BASE, document, MODES } from '../support/rdf.mjs';
import { cut, doctype, outcome } from '../support/xml.mjs';

const record = (name, body = '<ex:p>v</ex:p>') =>
  `<rdf:Description rdf:about="urn:${name}">${body}</rdf:Description>`;
const dump = (...records) => document(records.join('\n'));

/** The subjects that are read, and the warnings. They are the same however the input is cut. */
async function read(input, options) {
  const settings = { keepGoing: true, ...options };
  const result = await outcome([input], settings);
  if (input.length < 5000) assert.deepEqual(await outcome(cut(input, [1]), settings), result);
  return { ...result, subjects: result.quads.map(([subject]) => subject) };
}

describe('keepGoing', () => {
  it('says the cause, the lines and the IRI of a record that it leaves out', async () => {
    const { subjects, warnings } = await read(
      dump(record('a'), record('b', '\n<ex:p>1</ex:p>\n<ex:p>2</ex:q>\n'), record('c')),
    );
    assert.deepEqual(subjects, ['urn:a', 'urn:c']);
    const [{ message, ...warning }, ...more] = warnings;
    assert.deepEqual(
      [warning, ...more],
      [{ severity: 'warning', code: 'skipped-record', line: 5, column: 8 }],
    );
    assert.match(
      message,
      /^Lines 3 to 6 are left out, with the record "urn:b"\. .*mismatched-tag.*<\/ex:q>/,
    );
  });

  it('blames a lost end tag, not what follows from it', async () => {
    for (const mode of MODES) {
      const { subjects, warnings } = await read(
        dump('<ex:T rdf:about="urn:a"><ex:p>1</ex:p>', '<ex:T rdf:about="urn:b"/>'),
        { mode },
      );
      assert.deepEqual(subjects, ['urn:b']);
      assert.equal(warnings.length, 1);
      assert.match(warnings[0].message, /^Line 2 is left out.*"urn:a".*"ex:T" has no end tag/);
    }
  });

  it('keeps the places of later problems, after characters that were taken out', async () => {
    const input = dump(
      record('a', '<ex:p>\x01\x01</ex:p>') +
        record('b', '<ex:p>\x01</ex:q>') +
        record('c', '<ex:p>&</ex:p>'),
    );
    const { warnings } = await read(input, { mode: 'lenient' });
    const columnOf = (text) => input.split('\n')[1].indexOf(text) + 1;
    assert.deepEqual(
      warnings.slice(2).map(({ code, column }) => [code, column]),
      [
        ['skipped-record', columnOf('</ex:q>')],
        ['bare-ampersand', columnOf('&')],
      ],
    );
  });

  it('forgets the IDs, prefixes and scope of a record that it leaves out', async () => {
    const broken =
      '<ex:T rdf:ID="a" xml:lang="de" xmlns:ex="urn:other:"><ex:p rdf:parseType="Resource"><ex:p></ex:T>';
    const { quads } = await read(dump(broken, '<rdf:Description rdf:ID="a" ex:p="v"/>'));
    assert.deepEqual(quads, (await read(dump('<rdf:Description rdf:ID="a" ex:p="v"/>'))).quads);
  });

  it('leaves the graph of a broken difference model', () => {
    const input = dump(
      record('a', `<ex:p rdf:parseType="Statements">${record('b', '<ex:p></ex:q>')}</ex:p>`),
      record('c'),
    );
    assert.deepEqual(
      parse(input, { cim: true, keepGoing: true }).map(({ graph }) => graph.termType),
      ['DefaultGraph'],
    );
  });

  it('keeps the DTD and XML 1.1 for the records after a broken one', async () => {
    const prolog = `<?xml version="1.1"?>${doctype('<!ENTITY e "<ex:p>&#1;</ex:p>"><!ENTITY b "<ex:p>">'.replace('&#1;', '&#38;#1;'))}`;
    const { quads } = await read(prolog + dump(record('a', '&b;'), record('b', '&e;')));
    assert.deepEqual(
      quads.map(([subject, , [value]]) => [subject, value]),
      [['urn:b', '\x01']],
    );
  });

  it('does not take a record in a comment that never ends', async () => {
    const { subjects, warnings } = await read(dump(record('a'), record('b', '<!-- '), record('c')));
    assert.deepEqual(subjects, ['urn:a']);
    assert.match(warnings[0].message, /^Lines 3 to 5 /);
  });

  it('skips a record that holds an XML declaration', async () => {
    const { subjects } = await read(
      dump(record('a', '<ex:p><?xml version="1.0"?></ex:p>'), record('b')),
    );
    assert.deepEqual(subjects, ['urn:b']);
  });

  it('does not read the records of another document in the scope of a cut-off one', async () => {
    const { subjects, warnings } = await read(
      dump(record('a'), '<ex:T><ex:p>cut|').split('|')[0] + dump(record('b')),
    );
    assert.deepEqual(subjects, ['urn:a']);
    assert.match(warnings.at(-1).message, /^Lines 3 to 5 .*Another document/);
  });

  for (const property of [
    '<ex:p rdf:nodeID="n"/>',
    '<ex:p rdf:resource="urn:o"/>',
    '<ex:P_1>v</ex:P_1>',
    '<ex:p><ex:T/></ex:p>',
  ]) {
    it(`does not take ${property} for a record if the start tag around it is lost`, async () => {
      const broken = `${property}\n${property}\n</rdf:Description>`;
      for (const mode of MODES) {
        const { subjects, warnings } = await read(dump(record('a'), broken, record('c')), { mode });
        assert.deepEqual(subjects, ['urn:a', 'urn:c']);
        assert.match(warnings[0].message, /^Lines? 3 /);
      }
    });
  }

  it('gives records that only look like properties', async () => {
    const input = dump(
      '<ex:a/>',
      record('b'),
      '<ex:c ex:p="v"/>',
      '<ex:d><ex:p/></ex:d>',
      '<ex:e/>',
    );
    assert.deepEqual((await read(input)).quads, (await outcome([input])).quads);
    const many = dump(...Array(20_000).fill('<ex:a/>'), '</ex:T>');
    assert.equal((await read(many)).quads.length, 20_000);
  });

  it('goes on at the record after one that is cut off inside a tag', async () => {
    const { subjects } = await read(dump(record('a'), '<ex:T><ex:p rdf:reso', record('b')));
    assert.deepEqual(subjects, ['urn:a', 'urn:b']);
  });

  it('does not read the rest again for each instruction that never ends', async () => {
    const broken = record('a', '<?php ');
    assert.deepEqual((await read(dump(broken, record('b')))).subjects, ['urn:b']);
    const { warnings } = await read(dump(...Array(200).fill(broken)));
    assert.match(warnings.at(-1).message, /^Lines 18 to 202 /);
  });

  it('skips what follows the root', async () => {
    const { subjects, warnings } = await read(`${dump(record('a'))}\n\0\0\0\n\0`);
    assert.deepEqual([subjects, warnings.map(({ code }) => code)], [['urn:a'], ['skipped-record']]);
  });

  it('does not help against an error outside any record', async () => {
    const { error } = await read(document(record('a'), 'xml:lang="a b"'));
    assert.equal(error.code, 'invalid-language');
  });

  it('gives the quads of a root that is a node', async () => {
    assert.equal((await read('<T xmlns="urn:"><p>v</p></T>')).quads.length, 2);
  });

  it('passes on a record as soon as it ends, and the places of whole records only', () => {
    const lines = [];
    const parser = new RdfXmlParser({
      keepGoing: true,
      baseIRI: BASE,
      onQuad: (_, { line }) => lines.push(line),
    });
    parser.write(dump(record('a', '<ex:p>v</ex:p><p/>'), record('b'), '<ex:T>|').split('|')[0]);
    assert.deepEqual([parser.readableLength, lines], [1, [3]]);
  });

  it('does not take an error that a callback throws for damage', () => {
    let thrown;
    try {
      parse('');
    } catch (error) {
      thrown = error;
    }
    const onQuad = () => {
      throw thrown;
    };
    assert.throws(
      () => parse(dump(record('a')), { keepGoing: true, onQuad }),
      (error) => error === thrown,
    );
  });

  for (const [name, broken] of [
    ['lacks its end tag', (n) => `<ex:T rdf:about="urn:${n}"><ex:p>v</ex:p>`],
    ['is cut off in a text', (n) => `<ex:T rdf:about="urn:${n}"><ex:p>v`],
  ]) {
    it(`reads past the limit on depth if every record but the last ${String(name)}`, async () => {
      const records = Array.from({ length: 300 }, (_, n) => broken(n));
      const { subjects, warnings, error } = await read(dump(...records, record('last')), {
        mode: 'lenient',
        limits: { depth: 50 },
      });
      assert.deepEqual([subjects, warnings.length, error], [['urn:last'], 300, undefined]);
    });
  }

  it('finds the next record without seeing the end of a large file', async () => {
    const many = Array(3000).fill(record('b', `<ex:p>${'v'.repeat(1000)}</ex:p>`));
    const [start] = dump('<ex:T><ex:p>v</ex:p>', ...many, '|').split('|');
    const parser = new RdfXmlParser({ keepGoing: true });
    let count = 0;
    parser.on('data', () => count++);
    await new Promise((resolve) => parser.write(start, resolve));
    await new Promise(setImmediate);
    assert.equal(count, 3000);
  });
});

describe('two faults in a dump without indentation', () => {
  const withoutStart = (text) => text.slice(text.indexOf('>') + 1);
  const withoutEnd = (text) => text.slice(0, text.lastIndexOf('<'));
  const doubledEnd = (text) => `${text}</rdf:Description>`;
  for (const [name, first, second, lost] of [
    ['two lost start tags', withoutStart, withoutStart, [10, 150]],
    ['two doubled end tags', doubledEnd, doubledEnd, []],
    ['a lost end tag and a lost start tag', withoutEnd, withoutStart, [10, 150]],
    ['a lost end tag and a doubled one', withoutEnd, doubledEnd, [10]],
  ]) {
    it(`cost no other record: ${String(name)}`, async () => {
      const numbers = Array.from({ length: 300 }, (_, n) => n);
      const records = numbers.map((n) => record(n));
      const { subjects, warnings } = await read(
        dump(...records.with(10, first(records[10])).with(150, second(records[150]))),
      );
      const expected = numbers.filter((n) => !lost.includes(n)).map((n) => `urn:${n}`);
      assert.deepEqual(subjects, expected);
      assert.deepEqual(new Set(warnings.map(({ code }) => code)), new Set(['skipped-record']));
    });
  }
});

describe('a very long collection with keepGoing', () => {
  const collection = (member, parseType = 'Collection') =>
    dump(record('a', `<ex:all rdf:parseType="${parseType}">${member.repeat(5000)}\n</ex:all>`));
  const long = 'x'.repeat(1000);

  for (const [name, member, parseType] of [
    ['only names its members', `\n<rdf:Description rdf:about="urn:${long}"/>`],
    ['indents its members', `\n  ${record(long)}`],
    ['has members that look like records', `\n${record(long)}`],
    ['is an XML literal of what looks like records', `\n${record(long)}`, 'Literal'],
  ]) {
    it(`gives the same graph if it ${name}`, async () => {
      const input = collection(member, parseType);
      const skipping = await outcome([input], { keepGoing: true });
      assert.equal(skipping.error, undefined);
      assert.deepEqual(skipping, await outcome([input]));
    });
  }

  it('is refused over the limit, although its members look like records', async () => {
    const input = collection(`\n${record(long)}`);
    const limits = { recordLength: 2 ** 20 };
    const { error } = await read(input, { limits });
    assert.equal(error.code, 'limit-exceeded');
    assert.match(error.message, /limits.recordLength/);
    assert.deepEqual(
      validate(input, { limits }).filter(({ severity }) => severity === 'error'),
      [],
    );
  });
});

describe('the limits with keepGoing', () => {
  for (const [limits, body] of [
    [{ depth: 3 }, '<ex:p><ex:T/></ex:p>'],
    [{ valueLength: 99 }, `<ex:p>${'v'.repeat(100)}</ex:p>`],
    [{ recordLength: 200 }, '<ex:p>v</ex:p>'.repeat(20)],
  ]) {
    const [name] = Object.keys(limits);
    it(`still refuse a record over ${name}`, async () => {
      const { subjects, error } = await read(dump(record('a'), record('b', body), record('c')), {
        limits,
      });
      assert.deepEqual([subjects, error.code], [['urn:a'], 'limit-exceeded']);
      assert.match(error.message, new RegExp(`limits.${name}`));
    });
  }

  it('let a validator go on after a late error in a long record', () => {
    const long = record('a', `<ex:p>${'v'.repeat(5e6)}</ex:p>${' '.repeat(5e4)}<ex:p></ex:q>`);
    assert.deepEqual(
      validate(dump(long, '<p/>')).map(({ code }) => code),
      ['mismatched-tag', 'no-namespace'],
    );
  });

  it('bound the length of a record only where it is held', () => {
    assert.equal(parse(dump(record('a')), { limits: { recordLength: 1 } }).length, 1);
  });
});
