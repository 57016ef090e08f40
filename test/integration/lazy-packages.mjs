// A program that reaches each package which the library loads on first use, and what it must give.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PDF, RELATIVE } from './inputs.mjs';

const withText = (text, prolog = '') => `${prolog}<T xmlns="urn:"><p>${text}</p></T>`;
const declared = (label, text) => withText(text, `<?xml version="1.0" encoding="${label}"?>`);
/** Source code for the bytes, which are given as a Buffer or as a character each. */
const bytes = (data) => `new Uint8Array([${Buffer.from(data, 'latin1').join()}])`;
const parsed = (text, options) =>
  `parse(${bytes(text)}, ${JSON.stringify(options)})[1].object.value`;
const extracted = (data) => `(await extract(${bytes(data)}, { baseIRI: 'urn:x:' }))[0].quads`;

/** For each case, an expression and its value. */
const CASES = {
  declaration: [parsed(declared('UTF-8', '\xC3\xA9')), 'é'],
  entity: [parsed(withText('&eacute;'), { mode: 'lenient' }), 'é'],
  contentType: [parsed(withText('\xE0'), { contentType: 'text/xml; charset=cp1251' }), 'а'],
  latin1: [parsed(declared('ISO-8859-1', '\xE9\x80')), 'é€'],
  shiftJis: [parsed(declared('Shift_JIS', '\x93\xFA')), '日'],
  eucKr: [parsed(declared('EUC-KR', '\xB0\xA1\x8C\x63')), '가똠'],
  big5: [parsed(declared('Big5', '\x87\x40')), '䏰'],
  koi8u: [parsed(declared('KOI8-U', '\xAE')), 'ў'],
  gbk: [parsed(declared('GBK', '\xA2\xE3')), '€'],
  gzip: [`${extracted(gzipSync(RELATIVE))}[0].object.value`, 'Pear'],
  html: [`${extracted(`<!doctype html><p><!-- ${RELATIVE} -->`)}[0].object.value`, 'Pear'],
  pdf: [
    `${extracted(readFileSync(PDF))}.length`,
    readFileSync(`${PDF}.nt`, 'utf8').trim().split('\n').length,
  ],
  stream: [`(await new RdfXmlParser().end('${withText('a')}').toArray())[1].object.value`, 'a'],
  write: [`parse(write(parse('${withText('a')}'), { format: 'rdfxml' }))[1].object.value`, 'a'],
};
const IMPORTS = {
  'rdfxml-kit': '{ parse, RdfXmlParser }',
  'rdfxml-kit/embedded': '{ extract }',
  'rdfxml-kit/write': '{ write }',
};

export const EXPECTED = Object.fromEntries(
  Object.entries(CASES).map(([name, [, value]]) => [name, value]),
);

/** Source code that defines `results`, an async function that gives the values of the cases. */
export function program(type) {
  const imports = Object.entries(IMPORTS).map(([entry, names]) =>
    type === 'module'
      ? `import ${names} from '${entry}';`
      : `const ${names} = require('${entry}');`,
  );
  const members = Object.entries(CASES).map(([name, [expression]]) => `${name}: ${expression}`);
  return `${imports.join('\n')}\nconst results = async () => ({\n${members.join(',\n')} });\n`;
}
