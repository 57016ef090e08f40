import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { validate } from 'rdfxml-kit';
import { document, RDF } from '../support/rdf.mjs';
import {
  bytes,
  cut,
  declaration,
  doctype,
  encode,
  inText,
  node,
  outcome,
  XML_11,
} from '../support/xml.mjs';

const DECLARATION = declaration('UTF-8');

/** The values that are read, and the problems. They are the same however the input is cut. */
async function read(input, options = { concatenated: true }) {
  const result = await outcome([input], options);
  for (const length of [1, 7, 300])
    assert.deepEqual(await outcome(cut(input, [length]), options), result);
  const values = result.quads.map(([, , object]) => (Array.isArray(object) ? object[0] : object));
  return {
    ...result,
    values,
    codes: [...result.warnings, ...(result.error ? [result.error] : [])].map(({ code }) => code),
  };
}

describe('concatenated', () => {
  for (const between of [
    '',
    '\r\n',
    'http://example.org/1\n',
    '7\t',
    '\n==> a.rdf <==\n',
    '\r\n\x1A',
    '<urn:a> # b & <c\n',
    '<http://example.org/a?b=c>\n',
    '\n# Made by <b>us</b>\n',
    '<!-- <b>\n</b> -->',
    '<?xml-stylesheet href="a"?>',
    'caf\xE9\n',
    '<!-- ',
    '\xEF\xBB\xBF',
  ]) {
    it(`reads documents with ${JSON.stringify(between)} around them`, async () => {
      const input = ['', inText('a', DECLARATION), inText('b'), inText('c', doctype('')), ''].join(
        between,
      );
      const { values, codes } = await read(bytes(input));
      assert.deepEqual([values, codes], [['a', 'b', 'c'], []]);
    });
  }

  for (const [name, damage] of [
    ['a record', '<ex:T rdf:about="urn:lost">\n<ex:p>v</ex:p></ex:T>'],
    ['an empty record', '<ex:T\n rdf:about="urn:lost"/>'],
    ['an error page', '<html><body>\nTry again later.</body></html>'],
    ['NULs', '\0\0\0\n\0a.rdf'],
    [
      'gzipped data',
      `${gzipSync('a')
        .toString('latin1')
        .replace(/[\r\n]/g, '')}\n.`,
    ],
  ]) {
    it(`takes ${name} before, between or after documents for damage`, async () => {
      for (const count of [0, 1, 2]) {
        const parts = [`${inText('a')}\n`, `${inText('b')}\n`].toSpliced(count, 0, `${damage}\n`);
        const input = bytes(parts.join(''));
        const line = 1 + count * inText('a').split('\n').length;
        const { values, error } = await read(input);
        assert.deepEqual(
          [values.length, error.code, error.line, error.column],
          [count, 'malformed-xml', line, 1],
        );
        const skipping = await read(input, { concatenated: true, keepGoing: true });
        assert.deepEqual([skipping.values, skipping.codes], [['a', 'b'], ['skipped-record']]);
        assert.match(skipping.warnings[0].message, new RegExp(`^Lines ${line} to ${line + 1} `));
        assert.deepEqual(
          validate(input, { concatenated: true })
            .filter(({ severity }) => severity === 'error')
            .map((problem) => [problem.code, problem.line]),
          [['malformed-xml', line]],
        );
      }
    });
  }

  it('passes over a long "#" line with markup, however it is cut', async () => {
    const { values, codes } = await read(`${inText('a')}\n# ${'x'.repeat(2000)} <b>\n`);
    assert.deepEqual([values, codes], [['a'], []]);
  });

  it('takes the start of a tag at the end of the input for damage', async () => {
    assert.deepEqual((await read(`${inText('a')}\n<?xm`)).codes, ['malformed-xml']);
  });

  it('gives all documents one allowance for entities, as lenient mode does', async () => {
    const one = inText('&e;'.repeat(10), DECLARATION + doctype(`<!ENTITY e "${'x'.repeat(100)}">`));
    const limits = { expansionAllowance: 2500, expansionRatio: 1 };
    for (const options of [{ concatenated: true }, { mode: 'lenient' }]) {
      const { values, error } = await read(one.repeat(5), { ...options, limits });
      assert.deepEqual([values.length, error?.code], [2, 'limit-exceeded']);
      const ample = await read(one.repeat(5), {
        ...options,
        limits: { ...limits, expansionRatio: 5 },
      });
      assert.deepEqual([ample.values.length, ample.error], [5, undefined]);
    }
  });

  it('gives each its own DTD, version, IDs and blank nodes', async () => {
    const properties = '<ex:p rdf:ID="a">&e;\x85</ex:p><ex:p rdf:nodeID="b"/>';
    const { quads, codes } = await read(
      node(properties, XML_11 + doctype('<!ENTITY e "1">')) +
        node(properties, doctype('<!ENTITY e "2">')),
    );
    const objects = quads
      .filter(([subject]) => subject === 'urn:s')
      .map(([, , object]) => object[0] ?? object);
    assert.deepEqual([objects, codes], [['1\n', 0, '2\x85', 1], []]);
  });

  it('reads each in its own encoding', async () => {
    const input = Buffer.concat([
      bytes('first\n'),
      encode(inText('é€', declaration('windows-1252')), 'windows-1252'),
      encode(inText('é日'), 'utf-8'),
      encode(inText('日本', declaration('Shift_JIS')), 'shift_jis'),
      encode(inText('é', declaration('latin1')), 'windows-1252'),
      encode(inText('本', `\uFEFF${declaration('latin1')}`), 'utf-8'),
    ]);
    const { values, codes } = await read(input);
    assert.deepEqual([values, codes], [['é€', 'é日', '日本', 'é', '本'], []]);
  });

  it('does not part a document at another that it quotes', async () => {
    const quoted = inText('b', declaration('latin1'));
    assert.deepEqual((await read(Buffer.from(inText(`<![CDATA[${quoted}]]>é`)))).values, [
      `${quoted}é`,
    ]);
  });

  it('does not read a document that is commented out', async () => {
    const comment = `<!-- ${inText('x')} -->`;
    const { values, codes } = await read(`${comment}${inText('a')}text${comment}${inText('b')}`);
    assert.deepEqual([values, codes], [['a', 'b'], []]);
  });

  it('does not pass over a document in silence because of UTF-16', async () => {
    for (const wide of ['utf-16le', 'utf-16be']) {
      const parts = [encode(`\uFEFF${inText('a')}`, wide), bytes(inText('b'))];
      for (const input of [parts, parts.toReversed(), parts.toSpliced(1, 0, bytes(' '))]) {
        assert.deepEqual((await read(Buffer.concat(input))).codes, ['unknown-encoding']);
      }
    }
  });

  it('refuses a last document that is cut off in its root tag', async () => {
    assert.deepEqual((await read(`${inText('a')}<rdf:RDF xml`)).codes, ['unexpected-end']);
  });

  it('gives the same lines for a lost start, however much white space comes first', async () => {
    const input = inText('a') + '\n'.repeat(20) + inText('x').slice(1);
    const { warnings } = await read(input, { concatenated: true, keepGoing: true });
    assert.match(warnings[0].message, /^Lines 24 to 27 /);
  });

  for (const first of [inText('x', declaration('none')), `${DECLARATION}<!-- cut`]) {
    it(`with keepGoing, goes on after ${first.slice(20, 48)} in the first document`, async () => {
      const input = bytes(first + inText('b', DECLARATION));
      const { values, codes } = await read(input, { concatenated: true, keepGoing: true });
      assert.deepEqual([values, codes], [['b'], ['skipped-record']]);
    });
  }

  it('gives the place of an error in the whole stream', async () => {
    const { values, error } = await read(`${inText('a')}\r\nname ${inText('&')}`);
    assert.deepEqual(
      [values, error.code, error.line, error.column],
      [['a'], 'bare-ampersand', 7, 7],
    );
  });

  it('refuses a stream without a document, and a document without its start', async () => {
    assert.deepEqual((await read('only text')).codes, ['empty-input']);
    assert.deepEqual((await read(`${inText('a')}\n${inText('b').slice(1)}`)).codes, [
      'malformed-xml',
    ]);
  });

  for (const [name, broken] of [
    ['a broken record', inText('<x>', DECLARATION)],
    ['a cut-off end', `${inText('x|', DECLARATION).split('|')[0]}\n`],
    ['a broken root', document('<ex:T xmlns:a="a:"/>', 'a')],
    ['a broken DTD', inText('x', doctype('x'))],
    ['an unknown encoding', inText('x', declaration('none'))],
    ['a lost start', inText('x').slice(1)],
    ['UTF-16', inText('x').replace(/./gs, '$&\0')],
    ['another format', '<svg xmlns="http://www.w3.org/2000/svg"/>'],
  ]) {
    it(`with keepGoing, goes on after a document with ${name}`, async () => {
      const input = bytes(inText('a') + broken + inText('b', DECLARATION));
      const { values, codes } = await read(input, { concatenated: true, keepGoing: true });
      assert.deepEqual([values, codes], [['a', 'b'], ['skipped-record']]);
    });
  }

  it('reads the blocks of joined hosts', async () => {
    const input = `<svg xmlns="urn:">${inText('a')}</svg>\n<svg xmlns="urn:"/>`;
    const { values, codes } = await read(input, { concatenated: true, embedded: true });
    assert.deepEqual([values, codes], [['a'], []]);
  });
});

describe('joined documents in lenient mode', () => {
  const lenient = { mode: 'lenient' };

  it('are read, with a warning for each further one', async () => {
    const third = `<ex:T xmlns:ex="urn:" xmlns:rdf="${RDF}"/>`;
    const { values, codes } = await read(inText('a') + inText('b', DECLARATION) + third, lenient);
    assert.deepEqual(
      [values, codes],
      [
        ['a', 'b', 'urn:T'],
        ['junk-after-root', 'junk-after-root'],
      ],
    );
  });

  it('do not include other XML', async () => {
    const { values, error } = await read(`${inText('a')}${DECLARATION}<T xmlns="urn:"/>`, lenient);
    assert.deepEqual([values, error], [['a'], undefined]);
  });

  it('cannot spoil the first document', async () => {
    const { values, warnings, error } = await read(
      inText('a') + inText('|').split('|')[0],
      lenient,
    );
    assert.deepEqual([values, error], [['a'], undefined]);
    assert.match(warnings.at(-1).message, /left out.*unexpected-end/);
  });
});
