// Valid RDF/XML whose prefixes, names and values are awkward for a writer.
import fc from 'fast-check';

const XSD = 'http://www.w3.org/2001/XMLSchema#';

const joined = (parts, constraints) =>
  fc.array(fc.constantFrom(...parts), constraints).map((chosen) => chosen.join(''));
const escaped = (text) => text.replace(/[^ !#-%'-;=?-~]/gu, (char) => `&#${char.codePointAt(0)};`);

const KEYWORDS = [
  'a',
  'true',
  'false',
  'base',
  'BASE',
  'prefix',
  'GRAPH',
  'version',
  'urn',
  'http',
];
const name = fc
  .tuple(
    fc.constantFrom(...KEYWORDS, 'e', 'E1', '_', 'é', '庭', '𠮷', 'ᚠ'),
    joined(['.', '.', '-', '_', 'a', '1', '·', '\u0301', '‿', 'ж'], { maxLength: 2 }),
  )
  .map((parts) => parts.join(''));

const namespace = fc.oneof(
  fc.constantFrom('http://h/', 'http://h/a', 'http://h/a/', 'http://h/a#', 'http://h/a.', XSD),
  fc.constantFrom('http://h/é/', 'http://h/?q=(a+b)*$', 'http://[::1]/', 'urn:', 'urn:a:', 'a:'),
);
const local = joined(Array.from('aZ09_-.:,;%~(é庭×·😀\u00A0\u3000\u0301'), { maxLength: 3 });
// A last segment of dots would be resolved away.
const iri = fc
  .tuple(namespace, local)
  .map((parts) => escaped(parts.join('').replace(/[/:]\.+$/, '$&x')));
// rdf-isomorphic takes "--" in a datatype for the start of a direction.
const datatype = iri.filter((type) => !type.includes('--'));

const character = fc.oneof(
  fc.constantFrom(...Array.from('"\'\\\t\n\r u<&\x7F\x85\u2028\uFEFF\uFFFD')),
  fc.integer({ min: 0x20, max: 0xd7ff }).map((code) => String.fromCodePoint(code)),
  fc.integer({ min: 0x10000, max: 0x10ffff }).map((code) => String.fromCodePoint(code)),
);
const text = fc.string({ unit: character, maxLength: 6 }).map(escaped);
const number = joined([...Array.from('0011..+-eE \n'), 'true', 'false'], { maxLength: 4 });
const numberType = fc.constantFrom('integer', 'decimal', 'double', 'boolean', 'string');

/** The attributes and the content of a property element. */
const value = fc.oneof(
  iri.map((object) => [`rdf:resource="${object}"`, '']),
  name.map((id) => [`rdf:nodeID="${id}"`, '']),
  fc.tuple(fc.constantFrom('', 'xml:lang="en"', 'xml:lang="zh-Hant-TW"'), text),
  fc.tuple(
    datatype.map((type) => `rdf:datatype="${type}"`),
    text,
  ),
  fc.tuple(
    numberType.map((type) => `rdf:datatype="${XSD}${type}"`),
    number,
  ),
  iri.map((type) => ['rdf:parseType="Triple"', `<rdf:Description rdf:type="${type}"/>`]),
);

const property = fc
  .tuple(fc.option(name), namespace, name, value)
  .map(([prefix, namespaceName, localName, [attributes, content]]) => {
    const tag = prefix ? `${prefix}:${localName}` : localName;
    const declaration = `xmlns${prefix ? `:${prefix}` : ''}="${namespaceName}"`;
    return `<${tag} ${declaration} ${attributes}>${content}</${tag}>`;
  });

const subject = fc.oneof(
  iri.map((about) => `rdf:about="${about}"`),
  name.map((id) => `rdf:nodeID="${id}"`),
);
const description = fc
  .tuple(subject, fc.array(property, { minLength: 1, maxLength: 4 }))
  .map(([id, properties]) => `<rdf:Description ${id}>${properties.join('')}</rdf:Description>`);

/** The body of a document of RDF 1.2. */
export const awkwardNodes = fc
  .array(description, { minLength: 1, maxLength: 3 })
  .map((nodes) => nodes.join('\n'));
