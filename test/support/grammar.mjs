import assert from 'node:assert/strict';
import { parse, RdfXmlError } from 'rdfxml-kit';
import { assertGraph, BASE, document, MODES } from './rdf.mjs';

export const ITS = 'xmlns:its="http://www.w3.org/2005/11/its"';

/** A document about `<#s>`. Its properties start on line 3. */
export const about = (properties, attributes) =>
  document(`<rdf:Description rdf:about="#s">\n${properties}\n</rdf:Description>`, attributes);

/** The quads and the warnings, or the warnings and the RdfXmlError. */
export function outcome(input, options) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  try {
    return { quads: parse(input, { baseIRI: BASE, onWarning, ...options }), warnings };
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    return { error, warnings };
  }
}

/** The document gives this graph in every mode, without a warning. */
export function assertValid(input, expected, options) {
  for (const mode of MODES) {
    const { quads, warnings, error } = outcome(input, { mode, ...options });
    assert.ifError(error);
    assert.deepEqual(warnings, []);
    assertGraph(quads, expected);
  }
}

/** One test for each row of title, document and Turtle. */
export function itReads(rows) {
  for (const [title, input, expected] of rows) it(title, () => assertValid(input, expected));
}

/** The quads that a `for await` loop gets, and the error that ends it, if one does. */
export async function drain(iterable) {
  const quads = [];
  try {
    for await (const quad of iterable) quads.push(quad);
    return { quads };
  } catch (error) {
    return { quads, error };
  }
}

export const objectValues = (quads) => quads.map(({ object }) => object.value);

/** "0", "1" and so on. */
export const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

/** A document with one quad for each of `numbers(count)`, and then `rest`. */
export const counting = (count, rest = '') =>
  about(
    `${numbers(count)
      .map((number) => `<ex:p>${number}</ex:p>`)
      .join('\n')}${rest}`,
  );

export function cut(input, size) {
  const length = Math.ceil(input.length / size);
  return Array.from({ length }, (_, index) => input.slice(index * size, (index + 1) * size));
}

/** Each way to give `<ex:p ` its object: a name, the XML, the object, and what else it states. */
export const OBJECT_FORMS = [
  ['text', '>v', '"v"', ''],
  ['rdf:resource', 'rdf:resource="o" ex:q="v">', '<o>', '<o> ex:q "v".'],
  ['a node element', '><ex:A/>', '_:o', '_:o a ex:A.'],
  ['a Resource', 'rdf:parseType="Resource"><ex:q/>', '_:o', '_:o ex:q "".'],
  ['a Literal', 'rdf:parseType="Literal">v', '"v"^^rdf:XMLLiteral', ''],
  ['an empty Collection', 'rdf:parseType="Collection">', 'rdf:nil', ''],
  [
    'a Collection',
    'rdf:parseType="Collection"><ex:A/>',
    '_:o',
    '_:o rdf:first [a ex:A]; rdf:rest ().',
  ],
];
