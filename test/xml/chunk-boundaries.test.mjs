import assert from 'node:assert/strict';
import { document } from '../support/rdf.mjs';
import {
  bytes,
  cut,
  declaration,
  HERE,
  inAttribute,
  inText,
  marked,
  node,
  outcome,
  XML_11,
} from '../support/xml.mjs';

const objectsOf = ({ quads }) => quads.map(([, , [value]]) => value);
const placeOf = ({ code, line, column }) => ({ code, line, column });

/** Each way to cut the input in two. */
const halves = (input) =>
  Array.from({ length: input.length }, (_, index) => [input.slice(0, index), input.slice(index)]);

describe('a source that fills one buffer again for each chunk', () => {
  function* refilling(input, length) {
    const buffer = new Uint8Array(length);
    for (let start = 0; start < input.length; start += length) {
      const chunk = input.subarray(start, start + length);
      buffer.set(chunk);
      yield buffer.subarray(0, chunk.length);
    }
  }

  it('loses no character that is cut in two', async () => {
    const value = 'é日🌱'.repeat(10);
    for (const length of [1, 2, 5]) {
      assert.deepEqual(objectsOf(await outcome(refilling(Buffer.from(inText(value)), length))), [
        value,
      ]);
    }
  });

  it('loses no part of the declaration of the encoding', async () => {
    const input = bytes(inText('caf\xE9', declaration('ISO-8859-1')));
    assert.deepEqual(objectsOf(await outcome(refilling(input, 7))), ['café']);
  });

  it('can hold joined documents in different encodings', async () => {
    const input = Buffer.concat([
      Buffer.from(inText('café')),
      bytes(inText('th\xE9', declaration('ISO-8859-1'))),
    ]);
    const result = await outcome(refilling(input, 7), { concatenated: true });
    assert.deepEqual(objectsOf(result), ['café', 'thé']);
  });
});

describe('wherever the input is cut', () => {
  it('a U+FEFF in a value is kept, since only the first one is a byte order mark', async () => {
    const text = `\uFEFF${inText('a\uFEFFb')}`;
    for (const chunks of [...halves(text), ...halves(Buffer.from(text))]) {
      assert.deepEqual(objectsOf(await outcome(chunks)), ['a\uFEFFb']);
    }
  });

  it('a control character that is taken out still counts as a column', async () => {
    for (const [code, property] of [
      ['bare-ampersand', `<ex:p ex:a="\x01\x02" ex:b="${HERE}& more"/>`],
      ['bare-cdata-end', `<ex:p>]]\x01]${HERE}></ex:p>`],
    ]) {
      const { input, line, column } = marked(node(property));
      for (const chunks of halves(input)) {
        const { warnings } = await outcome(chunks, { mode: 'lenient' });
        assert.deepEqual(placeOf(warnings.at(-1)), { code, line, column });
      }
    }
  });

  it('each of several carriage returns ends a line', async () => {
    for (const input of [inAttribute('\r\r\x01\n'), inAttribute('\r\r\u2028', XML_11)]) {
      for (const chunks of [[input], cut(input, [1])]) {
        assert.deepEqual(objectsOf(await outcome(chunks, { mode: 'lenient' })), ['   ']);
      }
    }
  });

  it('the problems in and after a long tag come in their order', async () => {
    const input = node(`<ex:p ex:a="${'a long value\x01'.repeat(200)}&"/><ex:p>\x02</ex:p>`);
    for (const length of [7, 500, Infinity]) {
      const { warnings } = await outcome(cut(input, [length]), { mode: 'lenient' });
      assert.deepEqual(
        warnings.slice(199).map(({ code }) => code),
        ['control-character', 'bare-ampersand', 'control-character'],
      );
    }
  });

  it('a fault in a long tag is reported before a control character that follows it', async () => {
    const input = node(`<ex:p ex:a="${'x'.repeat(1500)}" ex:b ex:c="\x01"/>`, XML_11);
    for (const length of [7, Infinity]) {
      assert.equal((await outcome(cut(input, [length]))).error.code, 'malformed-xml');
    }
  });

  it('CRLF in the text between joined documents ends one line', async () => {
    const between = '\r\nsome text\r\nand more text\r\n';
    const { input, line, column } = marked(inText('a') + between + document(`${HERE}<rdf:li/>`));
    for (const chunks of halves(input)) {
      const { error } = await outcome(chunks, { concatenated: true });
      assert.deepEqual(placeOf(error), { code: 'forbidden-name', line, column });
    }
  });
});

describe('the records after a skipped one', () => {
  it('keep their characters outside the Basic Multilingual Plane', async () => {
    // One of the two values has a surrogate pair at any place where the text may be cut.
    for (const value of ['🌱'.repeat(3000), `x${'🌱'.repeat(3000)}`]) {
      const whole = `<rdf:Description><ex:p>${value}</ex:p></rdf:Description>`;
      const records = `<ex:A><ex:p></ex:q></ex:A>\n${whole}`;
      const result = await outcome([document(records)], { keepGoing: true });
      assert.equal(result.warnings.length, 1);
      assert.deepEqual(objectsOf(result), [value]);
    }
  });
});
