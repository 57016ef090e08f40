import assert from 'node:assert/strict';
import { MODES } from '../support/rdf.mjs';
import {
  assertRefused,
  cut,
  doctype,
  inAttribute,
  inText,
  node,
  outcome,
  values,
} from '../support/xml.mjs';

const naming = (setting) => new RegExp(`\\blimit\\b.*limits\\.${setting}\\b`);
const repeated = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');

/** `make(n)` is a document in which the thing has the size n. */
async function assertBoundary(setting, limit, make) {
  const limits = { [setting]: limit };
  for (const length of [7, Infinity]) {
    assert.equal((await outcome(cut(make(limit), [length]), { limits })).error, undefined);
    for (const mode of MODES) {
      const { error } = await outcome(cut(make(limit + 1), [length]), { limits, mode });
      assert.equal(error?.code, 'limit-exceeded');
      assert.match(error.message, naming(setting));
    }
  }
}

const nested = (depth) =>
  node('<ex:p rdf:parseType="Resource">'.repeat(depth - 2) + '</ex:p>'.repeat(depth - 2));
const withAttributes = (count) => node(`<ex:p${repeated(count, (n) => ` ex:a${n}=""`)}/>`);

describe('the limits on elements', () => {
  it('bound the depth', () => assertBoundary('depth', 5, nested));
  it('bound the attributes', () => assertBoundary('attributes', 5, withAttributes));
  it('count defaults as attributes', () =>
    assertBoundary('attributes', 5, (count) =>
      node('<ex:p/>', doctype(`<!ATTLIST ex:p${repeated(count, (n) => ` ex:a${n} CDATA ""`)}>`)),
    ));

  for (const [setting, make, quads] of [
    ['depth', nested, 9998],
    ['attributes', withAttributes, 10_001],
  ]) {
    it(`allow ${String(setting)} of 10,000 unless told otherwise`, () => {
      assert.equal(values(make(10_000)).length, quads);
      assert.throws(() => values(make(10_001)), naming(setting));
      assert.equal(values(make(10_001), { limits: { [setting]: Infinity } }).length, quads + 1);
    });
  }

  it('point at the element', () => {
    assertRefused(node(' ‸<ex:p/>'), 'limit-exceeded', /raise limits\.depth\.$/, {
      limits: { depth: 2 },
    });
  });
});

describe('the limit on the length of a value', () => {
  const limit = 200;
  const x = (length) => 'x'.repeat(length);
  const entity = doctype(`<!ENTITY e "${x(90)}">`);
  for (const [name, make] of [
    ['text', (n) => inText(x(n))],
    ['text in pieces', (n) => inText(`${x(90)}<!----><![CDATA[${x(90)}]]>${x(n - 180)}`)],
    ['text from entities', (n) => inText(`&e;&e;${x(n - 180)}`, entity)],
    ['an attribute value', (n) => inAttribute(x(n))],
    ['one from entities', (n) => inAttribute(`&e;&e;${x(n - 180)}`, entity)],
    ['a comment', (n) => inText(`<!--${x(n)}-->`)],
    ['an instruction', (n) => inText(`<?p ${x(n)}?>`)],
    ['the name of an element', (n) => node(`<ex:${x(n - 3)}/>`)],
    ['the name of an attribute', (n) => node(`<ex:p ex:${x(n - 3)}=""/>`)],
    ['an XML literal', (n) => node(`<ex:p rdf:parseType="Literal"><b/>${x(n - 7)}</ex:p>`)],
    ['a DTD', (n) => node('', doctype(' '.repeat(n - ' rdf:RDF []'.length)))],
  ]) {
    it(`bounds ${String(name)}`, () => assertBoundary('valueLength', limit, make));
  }

  for (const start of ['', '&', '<', '</', '<a ', '<a b="', '<!--', '<![CDATA[', '<?', '<?p ']) {
    it(`refuses while the value grows after ${JSON.stringify(start)}`, async () => {
      let given = 0;
      function* chunks() {
        yield inText('|').split('|')[0] + start;
        for (; given < 10 * limit; given += 10) yield x(10);
      }
      const { error } = await outcome(chunks(), { limits: { valueLength: limit } });
      assert.match(error.message, naming('valueLength'));
      assert.ok(given <= limit, `${given} characters were taken.`);
    });
  }
});

describe('the limit on expansion', () => {
  const laughs = (first, percent = '', sign = '&') =>
    `<!ENTITY ${percent}e0 "${first}">` +
    repeated(12, (n) => `<!ENTITY ${percent}e${n + 1} "${`${sign}e${n};`.repeat(10)}">`);
  const long = 'x'.repeat(500);
  const limits = { expansionAllowance: 10_000, expansionRatio: 2 };
  for (const [name, input] of [
    ['a billion laughs', inText('&e12;', doctype(laughs('ha')))],
    ['those in an attribute', inAttribute('&e12;', doctype(laughs('ha')))],
    ['those of nothing', inText('&e12;', doctype(laughs('')))],
    ['those of markup', node('&e12;', doctype(laughs('<ex:p/>')))],
    ['those of parameter entities', node('', doctype(`${laughs(' ', '% ', '&#37;')}%e12;`))],
    ['one long entity used often', inText('&e;'.repeat(99), doctype(`<!ENTITY e "${long}">`))],
    ['defaults', node('<ex:p/>'.repeat(99), doctype(`<!ATTLIST ex:p ex:q CDATA "${long}">`))],
  ]) {
    it(`refuses ${name}`, () => {
      for (const mode of MODES) {
        for (const message of Object.keys(limits).map(naming)) {
          assert.throws(() => values(input, { mode, limits }), { code: 'limit-exceeded', message });
        }
      }
    });
  }

  it('refuses a billion laughs by default', () => {
    assertRefused(inText('‸&e12;', doctype(laughs('ha'))), 'limit-exceeded', /limit/);
  });

  it('allows as much as the allowance, whatever the ratio', () => {
    const input = inText('&e;&e;', doctype(`<!ENTITY e "${long}">`));
    const read = (expansionAllowance) =>
      values(input, { limits: { expansionAllowance, expansionRatio: 0 } });
    assert.deepEqual(read(1000), [long + long]);
    assert.throws(() => read(999), naming('expansionAllowance'));
  });

  it('is a ratio past the allowance, and no count', () => {
    const input = inText('&e;'.repeat(20_000), doctype('<!ENTITY e "123456">'));
    assert.deepEqual(values(input, { limits }), ['123456'.repeat(20_000)]);
    const tighter = { ...limits, expansionRatio: 1.9 };
    assert.throws(() => values(input, { limits: tighter }), naming('expansionRatio'));
  });
});

describe('a limit that is no number', () => {
  it('is a TypeError, and undefined is the default', () => {
    for (const depth of [-1, NaN, 'deep']) {
      assert.throws(() => values(inText('a'), { limits: { depth } }), TypeError);
    }
    assert.deepEqual(values(inText('a'), { limits: { depth: undefined } }), ['a']);
  });
});
