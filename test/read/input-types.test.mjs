import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import {
  detect,
  isRss10RdfElement,
  parse,
  parseFeed,
  parseStream,
  RdfXmlParser,
  sniffFeedOrHtml,
  validate,
  validateFeed,
} from 'rdfxml-kit';
import { extract, readXmp } from 'rdfxml-kit/embedded';
import { feedToTurtle } from 'rdfxml-kit/turtle';
import { feed, useServer } from '../support/command-setting.mjs';
import { packet } from '../support/embedded.mjs';
import { counting, cut, drain, numbers, objectValues } from '../support/grammar.mjs';
import { BASE, document } from '../support/rdf.mjs';

const bufferOf = (text) => new TextEncoder().encode(text).buffer;
const OPTIONS = { baseIRI: BASE };
const STREAMING = {
  parseStream,
  import: (source, options) => new RdfXmlParser().import(source, options),
};

describe('an ArrayBuffer', () => {
  const withoutLabels = (result) => JSON.stringify(result).replace(/\bb[a-z\d]+_[\w]+/g, '');

  for (const read of [
    parse,
    parseFeed,
    validate,
    validateFeed,
    detect,
    isRss10RdfElement,
    sniffFeedOrHtml,
    feedToTurtle,
    extract,
    readXmp,
  ]) {
    it(`is read like its bytes by ${read.name}`, async () => {
      const text = read === readXmp ? packet('é') : feed('é');
      const [fromBuffer, fromBytes] = await Promise.all(
        [bufferOf(text), Buffer.from(text)].map(async (input) => read(input, OPTIONS)),
      );
      assert.equal(withoutLabels(fromBuffer), withoutLabels(fromBytes));
    });
  }

  it('may come from another realm', () => {
    const bytes = runInNewContext('Uint8Array').from(Buffer.from(counting(2)));
    assert.deepEqual(objectValues(parse(bytes.buffer, OPTIONS)), numbers(2));
  });

  it('may be a whole source, or each chunk of one', async () => {
    const chunks = cut(counting(9), 50).map(bufferOf);
    const written = new RdfXmlParser(OPTIONS);
    for (const chunk of chunks.slice(0, -1)) written.write(chunk);
    const streams = Object.values(STREAMING).flatMap((read) =>
      [bufferOf(counting(9)), chunks].map((source) => read(source, OPTIONS)),
    );
    for (const stream of [...streams, written.end(chunks.at(-1))]) {
      assert.deepEqual(objectValues((await drain(stream)).quads), numbers(9));
    }
  });
});

for (const [name, read] of Object.entries(STREAMING)) {
  describe(`the Response of fetch, given to ${name}`, () => {
    const serve = useServer();
    const body = Buffer.from(document('<rdf:Description rdf:about="#s" ex:p="é"/>'), 'latin1');
    const serveDocument = () =>
      serve((_, response) =>
        response.setHeader('content-type', 'text/xml; charset=latin1').end(body),
      );

    it('gives the base and the charset', async () => {
      const url = `${await serveDocument()}/a`;
      const [{ subject, object }] = (await drain(read(await fetch(url)))).quads;
      assert.deepEqual([subject.value, object.value], [`${url}#s`, 'é']);
    });

    it('is outranked by the options, unless they are undefined', async () => {
      const response = await fetch(await serveDocument());
      const options = { baseIRI: 'urn:b', contentType: undefined };
      const [{ subject, object }] = (await drain(read(response, options))).quads;
      assert.deepEqual([subject.value, object.value], ['urn:b#s', 'é']);
    });

    it('is an error if its status is not OK, and its body is given up', async () => {
      const response = new Response(counting(1), { status: 404 });
      const { quads, error } = await drain(read(response, OPTIONS));
      assert.deepEqual([quads, response.bodyUsed], [[], true]);
      assert.match(error.message, /status 404/);
    });

    it('is a TypeError if its body has been used', async () => {
      const response = new Response(counting(1));
      await response.body.cancel();
      assert.match(String((await drain(read(response))).error), /^TypeError: .*read already/);
    });

    it('is empty input if it has no body', async () => {
      assert.equal(
        (await drain(read(new Response(null, { status: 204 })))).error.code,
        'empty-input',
      );
    });
  });
}
