import assert from 'node:assert/strict';
import { decode, validate } from 'rdfxml-kit';

const latin1 = (text) => Buffer.from(text, 'latin1');

describe('decode', () => {
  const declared = '<?xml version="1.0" encoding="Shift_JIS"?>';
  for (const [name, [input, text, options]] of Object.entries({
    'UTF-8, with its line ends': [Buffer.from('<a>é\r\n🐀</a>'), '<a>é\r\n🐀</a>'],
    'a declared encoding': [latin1(`${declared}<a>\x93\xFA</a>`), `${declared}<a>日</a>`],
    'UTF-16, without its mark': [Buffer.from('\uFEFF<a>é</a>', 'utf16le'), '<a>é</a>'],
    'the encoding option': [latin1('<a>\xC4\xE0</a>'), '<a>Да</a>', { encoding: 'windows-1251' }],
    'a header': [latin1('<a>\xE9</a>'), '<a>é</a>', { contentType: 'text/xml; charset=latin1' }],
    'an ArrayBuffer that is not XML': [new TextEncoder().encode('# é').buffer, '# é'],
    'a replacement character that the input has': [Buffer.from('\uFFFD'), '\uFFFD'],
    'a string': ['\uFEFF<a/>', '<a/>'],
    nothing: [new Uint8Array(), ''],
  })) {
    it(`reads ${name}`, () => assert.equal(decode(input, options), text));
  }

  it('refuses invalid bytes as the parser does', () => {
    const input = latin1('<a xmlns="urn:a:">\r\n<b>caf\xE9</b></a>');
    const [problem] = validate(input);
    assert.deepEqual([problem.code, problem.line, problem.column], ['invalid-bytes', 2, 7]);
    assert.throws(() => decode(input), { code: 'invalid-bytes', line: 2, column: 7 });
  });

  it('refuses a character that the end cuts', () => {
    assert.throws(() => decode(latin1('<a/>\xC3')), { code: 'invalid-bytes', column: 5 });
  });

  it('refuses an unknown encoding', () => {
    assert.throws(() => decode(latin1('<a/>'), { encoding: 'ebcdic' }), {
      code: 'unknown-encoding',
    });
  });
});
