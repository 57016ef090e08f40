// The one test that goes below the public interface, which does not show the events of XML.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { RdfXmlError } from '../../dist/common/problems.js';
import { XmlReader } from '../../dist/xml/reader.js';
import { check } from '../support/property.mjs';
import { cut } from '../support/xml.mjs';
import {
  anyDocument,
  chunkLengths,
  damaged,
  documentWithoutDtd,
  withNearMiss,
} from '../support/xml-arbitraries.mjs';

const lengthsOrWhole = fc.oneof(chunkLengths, fc.constant([Infinity]));

/** Each event with its position, and the error. */
function read(chunks, options) {
  const events = [];
  const onWarning = (warning) => events.push({ event: ['warning', warning] });
  const reader = new XmlReader({ ...options, onWarning }, {}, ({ reporter }) => {
    const add = (event, more) => events.push({ event, more, ...reporter.position() });
    return {
      startElement: ({ name, attributes, declarations, selfClosing }) => {
        const pairs = [
          ...declarations.map(({ prefix, namespace }) => [
            `xmlns${prefix && ':'}${prefix}`,
            namespace,
          ]),
          ...attributes.map(({ name, value }) => [name.qname, value]),
        ];
        const order = [name, ...attributes.map((each) => each.name)];
        const resolved = order.map(({ namespace, local }) => [namespace, local]);
        add(['start', name.qname, Object.fromEntries(pairs), selfClosing], resolved);
      },
      endElement: () => add(['end']),
      text: (text) => add(['text', text]),
      comment: (text) => add(['comment', text]),
      instruction: (target, body) => add(['instruction', target, body]),
    };
  });
  try {
    for (const chunk of chunks) reader.write(chunk);
    reader.end();
    return { events };
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return { events, error: error.problem };
  }
}

/** The same events, or undefined for a document that is not well-formed. */
function readWithStockSaxes(text) {
  const events = [];
  const parser = new SaxesParser();
  let depth = 0;
  let isWellFormed = true;
  parser.on('opentag', ({ name, attributes, isSelfClosing }) => {
    depth++;
    events.push(['start', name, { ...attributes }, isSelfClosing]);
  });
  parser.on('closetag', () => {
    depth--;
    events.push(['end']);
  });
  parser.on('text', (text) => depth > 0 && events.push(['text', text]));
  parser.on('cdata', (text) => events.push(['text', text]));
  parser.on('comment', (text) => events.push(['comment', text]));
  parser.on('processinginstruction', ({ target, body }) =>
    events.push(['instruction', target, body]),
  );
  parser.on('error', () => (isWellFormed = false));
  parser.write(text).close();
  return isWellFormed ? events : undefined;
}

/**
 * Stock saxes misses a lone surrogate, reads every version but 1.0 as 1.1, and allows the line ends
 * of XML 1.1 in the declaration.
 */
const SAXES_IS_WRONG = /\p{Cs}|version="1\.(?![01]")|<\?xml[^>]*[\x85\u2028]/u;
/** Stock saxes knows no namespaces, and lets `<?pi?x?>` pass. */
const BEYOND_SAXES = ['loose-xml', 'bad-namespace', 'undeclared-prefix'];

describe('the scanner', () => {
  it('gives the events, warnings, errors and positions of the whole text, however it is cut', () => {
    const modes = fc.constantFrom('strict', 'lenient');
    const property = fc.property(anyDocument, lengthsOrWhole, modes, (text, lengths, mode) => {
      assert.deepEqual(read(cut(text, lengths), { mode }), read([text], { mode }));
    });
    return check(property, 1000);
  });

  it('gives the verdict and events of a stock SaxesParser, which knows no DTD or namespace', () => {
    const texts = fc.oneof(
      documentWithoutDtd,
      damaged(documentWithoutDtd),
      withNearMiss(documentWithoutDtd),
    );
    const property = fc.property(texts, lengthsOrWhole, (text, lengths) => {
      const { events, error } = read(cut(text, lengths), { mode: 'strict' });
      fc.pre(!SAXES_IS_WRONG.test(text) && !BEYOND_SAXES.includes(error?.code));
      assert.deepEqual(
        error ? undefined : events.map(({ event }) => event),
        readWithStockSaxes(text),
      );
    });
    return check(property, 500);
  });
});
