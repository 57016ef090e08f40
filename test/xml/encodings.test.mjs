import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parse } from 'rdfxml-kit/parse';
import { MODES } from '../support/rdf.mjs';
import { bytes, cut, declaration, encode, inText, outcome, values } from '../support/xml.mjs';

const BOM = '\uFEFF';

describe('encodings', () => {
  for (const [label, spelled, text] of [
    ['UTF-8', '\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8C\xB1', 'é€🌱'],
    ['utf8', '\xC3\xA9', 'é'],
    ['ISO-8859-1', '\xE9\x80\x93\x94', 'é€“”'],
    ['us-ascii', '\xE9', 'é'],
    ['windows-1252', '\xE9\x80', 'é€'],
    ['windows-1251', '\xC4\xE0', 'Да'],
    ['KOI8-R', '\xE4\xC1', 'Да'],
    ['ISO-8859-2', '\xB3\xF3', 'łó'],
    ['ISO-8859-15', '\xA4', '€'],
    ['Shift_JIS', '\x93\xFA\x96\x7B\x83\x5D', '日本ゾ'],
    ['EUC-JP', '\xC6\xFC\xCB\xDC', '日本'],
    ['ISO-2022-JP', '\x1B$BF|K\\<B\x1B(B', '日本実'],
    ['GB2312', '\xD6\xD0', '中'],
    ['Big5', '\xA4\xA4', '中'],
    ['EUC-KR', '\xC7\xD1', '한'],
    // Node's own decoder misreads or refuses these.
    ['ks_c_5601-1987', '\x8C\x63', '똠'],
    ['Big5-HKSCS', '\x88\x40', '㇀'],
    ['KOI8-U', '\xAE', 'ў'],
    ['GBK', '\x81\x30\x89\x38', 'ß'],
    ['ISO-8859-16', '\xAA', 'Ș'],
    ['CP932', '\x93\xFA', '日'],
    ['CP936', '\xD6\xD0', '中'],
    ['CP949', '\xC7\xD1', '한'],
    ['cp950', '\xA4\xA4', '中'],
    ['cp874', '\xA1', 'ก'],
    ['latin-1', '\xE9', 'é'],
    ['ISO8859_2', '\xB3', 'ł'],
    ['MacRoman', '\x8E', 'é'],
  ]) {
    it(`reads ${label} from the declaration, whole and byte by byte`, async () => {
      const input = bytes(inText(spelled, declaration(label)));
      assert.deepEqual(values(input, { mode: 'strict' }), [text]);
      assert.deepEqual(await outcome(cut(input, [1])), await outcome([inText(text)]));
    });
  }

  for (const encoding of ['utf-8', 'utf-16le', 'utf-16be']) {
    it(`reads ${encoding} with a byte order mark and without`, () => {
      const label = encoding.replace(/[lb]e/, '');
      for (const prolog of [BOM, BOM + declaration(label), declaration(label), '\n']) {
        const input = encode(inText(`é🌱${BOM}`, prolog), encoding);
        assert.deepEqual(values(input, { mode: 'strict' }), [`é🌱${BOM}`]);
      }
    });
  }

  it('reads a declaration in any spelling', () => {
    const prolog = "<?xml\r\n version = '1.0'\tencoding = 'latin1' standalone='yes' ?>";
    assert.deepEqual(values(bytes(inText('\xE9', prolog))), ['é']);
    assert.deepEqual(values(bytes(inText('\xE9', `\n\n${prolog}`))), ['é']);
  });

  it('reads a declaration after a comment, in lenient mode', async () => {
    const input = bytes(inText('\xE9', `<!-- a > b -->\n${declaration('latin1')}`));
    const { quads, warnings } = await outcome(cut(input, [1]), { mode: 'lenient' });
    assert.deepEqual([quads[0][2][0], warnings.length], ['é', 1]);
  });

  it('takes a string as decoded, whatever else is said', () => {
    const options = { encoding: 'koi8-r', contentType: 'text/xml; charset=big5' };
    assert.deepEqual(values(inText('é', BOM + declaration('no-such')), options), ['é']);
  });

  it('is not misled by a source that fills one buffer again and again', async () => {
    const input = bytes(inText('\xE9', declaration('latin1')));
    function* refilled(buffer) {
      for (const byte of input) yield buffer.fill(byte);
    }
    assert.deepEqual(await outcome(refilled(new Uint8Array(1))), await outcome([inText('é')]));
  });

  it('refuses input that is neither text nor bytes', () => {
    for (const input of [undefined, 5, new Uint16Array(9), {}]) {
      assert.throws(() => parse(input), { name: 'TypeError', message: /string or a Uint8Array/ });
    }
  });
});

describe('where an ES module cannot be required, as under Jest', () => {
  it('legacy encodings are read, even those that Node would misread', () => {
    const script = `for (const label of ['latin1', 'euc-kr']) {
      const input = Buffer.from('<?xml version="1.0" encoding="' + label + '"?><T xmlns="urn:"><p>\\x8C\\x63</p></T>', 'latin1');
      try { console.log(require('rdfxml-kit').parse(input)[1].object.value) } catch ({ code }) { console.log(code) }
    }`;
    const args = ['--no-experimental-require-module', '-e', script];
    const cwd = new URL('../..', import.meta.url);
    assert.equal(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }), 'Œc\n똠\n');
  });
});

describe('which encoding wins', () => {
  const contentType = 'application/rdf+xml; Charset="windows-1251"';
  // C3 A9 is a different text in each of these encodings.
  const saying = (prolog) => bytes(inText('\xC3\xA9', prolog));
  const latin1 = declaration('latin1');
  for (const [name, input, options, text] of [
    ['UTF-8 when none is stated', saying(''), { contentType: 'text/xml' }, 'é'],
    ['the declaration', saying(latin1), { contentType: 'text/xml' }, 'Ã©'],
    ['the charset over the declaration', saying(latin1), { contentType }, 'Г©'],
    ['a charset in apostrophes', saying(''), { contentType: "a/b; charset='cp1251'" }, 'Г©'],
    ['the mark over both', saying(`\xEF\xBB\xBF${latin1}`), { contentType }, 'é'],
    ['the option over the charset', saying(latin1), { contentType, encoding: 'latin2' }, 'ĂŠ'],
    ['the option over an unknown label', saying(declaration('x')), { encoding: 'utf-8' }, 'é'],
    ['the order of "UTF-16"', encode(inText('é'), 'utf-16be'), { encoding: 'UTF-16' }, 'é'],
    ['no label in a comment', saying(`<!-- ${latin1} -->`), {}, 'é'],
  ]) {
    it(name, () => assert.deepEqual(values(input, options), [text]));
  }

  it('the option over the mark', () => {
    const input = encode(inText('a', BOM), 'utf-16le');
    assert.throws(() => values(input, { encoding: 'utf-8' }), { code: 'invalid-bytes' });
  });
});

describe('an encoding that cannot be read is fatal', () => {
  const utf32 = bytes(inText('a').replace(/[^]/g, '$&\0\0\0'));
  for (const [name, input, options, message] of [
    ['in the declaration', bytes(inText('a', declaration('x-none'))), {}, /"x-none"/],
    ['in the option', bytes(inText('a')), { encoding: 'x-none' }, /"x-none"/],
    ['in the charset', bytes(inText('a')), { contentType: 'a/b;charset=x-none' }, /"x-none"/],
    ['UTF-32', utf32, {}, /"utf-32"/],
    ['UTF-16 declared in ASCII', bytes(inText('a', declaration('UTF-16'))), {}, /not itself/],
    ['another name of it', bytes(inText('a', declaration('unicode'))), {}, /not itself/],
  ]) {
    it(name, () => {
      const expected = { code: 'unknown-encoding', line: 1, column: 1, message };
      for (const mode of MODES) {
        assert.throws(() => values(input, Object.assign({ mode }, options)), expected);
      }
    });
  }
});

describe('bad bytes', () => {
  const [before, after] = inText('a|').split('|');
  for (const [encoding, bad, repaired] of [
    ['utf-8', '\xE9z', '\uFFFDz'],
    ['utf-8', '\xE2\x82z', '\uFFFDz'],
    ['utf-8', '\xFF\xEF\xBF\xBD', '\uFFFD\uFFFD'],
    ['utf-16le', '\x00\xD8z\x00', '\uFFFDz'],
    ['utf-16be', '\xDC\xFF\xFD\x50', '\uFFFD\uFD50'],
    ['shift_jis', '\x93 ', '\uFFFD '],
    ['shift_jis', '\xFFz', '\uFFFDz'],
    ['euc-jp', '\xFFz', '\uFFFDz'],
    ['iso-2022-jp', '\xE9z', '\uFFFDz'],
  ]) {
    it(`${bytes(bad).toString('hex')} in ${encoding} are an error, or U+FFFD`, async () => {
      const input = Buffer.concat([encode(before, encoding), bytes(bad), encode(after, encoding)]);
      const message = new RegExp(`${encoding}.*encoding option.*lenient`);
      const expected = { code: 'invalid-bytes', line: 3, column: 8, message };
      for (const mode of ['strict', 'standard']) {
        assert.throws(() => values(input, { encoding, mode }), expected);
      }
      const { quads, warnings } = await outcome([input], { encoding, mode: 'lenient' });
      assert.equal(quads[0][2][0], `a${repaired}`);
      const found = warnings.map(({ code, line, column }) => [code, line, column]);
      assert.deepEqual(found, [['invalid-bytes', 3, 8]]);
    });
  }

  for (const encoding of ['utf-8', 'utf-16le', 'utf-16be', 'gb18030']) {
    it(`are not a U+FFFD that is spelled in ${encoding}`, async () => {
      const text = inText('\uFFFDa\uFFFD\uFFFD');
      for (const length of [1, 2, 3, 999]) {
        const chunks = cut(encode(text, encoding), [length]);
        assert.deepEqual(await outcome(chunks, { encoding }), await outcome([text]));
      }
    });
  }

  for (const [encoding, bad] of [
    ['euc-jp', '\x8F\xEF0'],
    ['iso-2022-jp', '\x1B$\x8F'],
    ['gb18030', '\xFD7@'],
  ]) {
    it(`that spoil those before them in ${encoding} may come one at a time`, async () => {
      const chunks = cut(bytes(inText(`a${bad}`)), [1]);
      const { error } = await outcome(chunks, { encoding });
      assert.deepEqual([error.code, error.line, error.column], ['invalid-bytes', 3, 8]);
    });
  }

  it('name the header that has stated their encoding', () => {
    const input = bytes(inText('\xE9', declaration('latin1')));
    const contentType = 'text/xml; charset=utf-8';
    assert.throws(() => values(input, { contentType }), /utf-8, which the Content-Type header/);
    assert.throws(() => values(input, { contentType, encoding: 'utf-8' }), /utf-8\. Name/);
  });

  it('include a character that the end of the input cuts off', () => {
    assert.throws(() => values(bytes(`${inText('a')}\xE2\x82`)), { code: 'invalid-bytes' });
  });
});
