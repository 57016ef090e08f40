// Documents of records that are plain or nearly so. They draw on few names and spellings, so that
// the lane meets a tag that it has learnt again, with other values and in other places.
import fc from 'fast-check';
import { EX, RDF } from '../support/rdf.mjs';

const DTD = `<!DOCTYPE rdf:RDF [
  <!ENTITY ex "${EX}"> <!ENTITY dir "http://example.org/a/"> <!ENTITY dot "http://example.org/.">
  <!ENTITY part "#é"> <!ENTITY xsd "http://www.w3.org/2001/XMLSchema#"> <!ENTITY up "../">
  <!ENTITY words "many &ex; words"> <!ENTITY markup "<ex:q>m</ex:q>"> <!ENTITY bad "a&#38;b">`;
const UUID = '_0476c639-c766-11e1-8775-005056c00008';

/** For each kind of part: the choices that are plain, and those that are odd or wrong. */
const PARTS = {
  space: [
    ['', '\n  ', ' ', '\r\n\t'],
    ['<!-- c -->', 'x', '\r', '<?p i?>', '&#32;', '\x01', '\x85'],
  ],
  gap: [
    [' ', ' ', ' ', '\n    ', '\r\n\t'],
    ['', '\xA0'],
  ],
  node: [
    ['rdf:Description', 'ex:Thing', 'ex:物', 'rdf:Bag', 'Default', 'ex:p'],
    ['rdf:li', 'rdf:RDF', 'rdf:Odd', 'no:Thing', 'dc:Thing', 'ex:a:b', 'rel:Thing', 'ex:\uFFFD'],
  ],
  property: [
    ['ex:p', 'ex:q', 'ex:名𐐀', 'rdf:li', 'rdf:type', 'ex:aLongerName'],
    [
      'rdf:Description',
      'rdf:about',
      'rdf:odd',
      'no:p',
      'dc:title',
      'ex:Thing',
      'rdf:_2',
      'ex:\uD83C',
    ],
  ],
  head: [
    ['http://example.org/', 'https://a.example/', '#', '', '&ex;', '&dir;', 'urn:uuid:', '&part;'],
    ['&dot;', '&up;', '&no;', '&words;', '&markup;', 'http://../', ' ', 'file:///', 'http://[/'],
  ],
  rest: [
    ['a', 'b/c', 'é日🌱', '', 'a.html', 'a?b=1&amp;c', 'a#b', UUID, '/a', 'a%20b'],
    [
      '../a',
      './',
      '.',
      'a/..',
      'a b',
      'a>b',
      'a\n',
      '%',
      '{',
      '\uFFFE',
      '\uDF31',
      'a&b',
      '\x7F',
      '^',
    ],
  ],
  text: [
    [
      '',
      'text',
      ' ',
      'two\nlines',
      'a\r\nb\tc',
      '日本，語🌱',
      '&lt;a&gt;&amp;',
      '&#233;&#x1F331;',
      'a\\b',
      'a]b>',
      '&words;',
      'a longer text of many words',
    ],
    [
      '&',
      '&nbsp;',
      ']]>',
      '\x01',
      '\x7F',
      '\uFFFF',
      '\uD83C',
      '\uFFFD',
      '"',
      "'",
      '&#0;',
      '&markup;',
      '&bad;',
      '<',
      '<b>x</b>',
      '\u2028',
    ],
  ],
  cdata: [
    ['<![CDATA[<b>é&</b>\r\n]]>', '<![CDATA[]]>'],
    ['a<![CDATA[b]]>', '<![CDATA[\x01]]>', '<![CDATA[a]]>b'],
  ],
  id: [
    ['a', 'b.c', 'é', UUID],
    ['1', '', 'a b', '#a', '&ex;'],
  ],
  language: [
    ['en', 'de-CH', ''],
    ['en_US', 'abcdefghijk', '&words;'],
  ],
  datatype: [
    ['&xsd;integer', 'http://www.w3.org/2001/XMLSchema#string', '#type', '../type'],
    [`${RDF}langString`, `${RDF}XMLLiteral`, 'a b', ''],
  ],
  namespace: [
    ['http://example.org/other#', '&dir;'],
    ['', 'relative/', RDF],
  ],
};
const ODD_ATTRIBUTES = [
  [
    'rdf:about',
    'rdf:resource',
    'rdf:nodeID',
    'rdf:ID',
    'rdf:datatype',
    'rdf:parseType',
    'rdf:type',
  ],
  [
    'about',
    'resource',
    'other',
    'xml:base',
    'xml:space',
    'rdf:annotation',
    'rdf:version',
    'its:dir',
  ],
  [
    'xsi:type',
    'ex:a',
    'same:a',
    'ex:datatype',
    'ex:about',
    'xmlns:ex',
    'xmlns',
    'rdf:li',
    'XMLodd',
  ],
].flat();
const ODD_VALUES = [
  'a',
  'Resource',
  'Literal',
  'Triple',
  'Statements',
  'http://example.org/b/',
  '1.2',
  'rtl',
  '&',
];

class Writer {
  ids = 0;

  /** One choice in `oddness` is odd. */
  constructor(numbers, oddness) {
    this.below = (bound) => numbers.next().value % bound;
    this.isOdd = () => this.below(oddness) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  part(kind) {
    const part = this.pick(PARTS[kind][Number(this.isOdd())]);
    return this.hasDtd || this.isOdd() ? part : part.replace(/&(?!amp|lt|gt)\w+;/g, EX);
  }

  several(most, make) {
    return Array.from({ length: this.below(most + 1) }, () => this.part('space') + make()).join('');
  }

  document() {
    this.hasDtd = this.below(2) === 0;
    const list = this.isOdd() || this.below(20) === 0 ? '<!ATTLIST ex:p ex:z CDATA "z">' : '';
    const declaration = this.pick(['', '', '', '<?xml version="1.0"?>\n', '<?xml version="1.1"?>']);
    const scope = this.pick([
      '',
      ' xml:lang="fr"',
      ' xml:base="http://example.org/é/b?c"',
      ' xml:lang="ar" rdf:version="1.2" its:dir="rtl"',
    ]);
    const root =
      `<rdf:RDF xmlns:rdf="${RDF}" xmlns:ex="${EX}" xmlns:same="${EX}" xmlns="${EX}" xmlns:rel="r/"` +
      ` xmlns:its="http://www.w3.org/2005/11/its" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"${scope}>`;
    const records = this.several(30, () => `\n${this.node(0)}`);
    return `${declaration}${this.hasDtd ? `${DTD}${list}]>` : ''}${root}${records}\n</rdf:RDF>\n`;
  }

  node(depth) {
    const attributes = this.pick([
      () => [],
      () => [['rdf:about', this.iri()]],
      () => [['rdf:about', this.iri()]],
      () => [['rdf:nodeID', this.part('id')]],
      () => [['rdf:ID', this.part('id') + (this.isOdd() ? '' : this.ids++)]],
    ])();
    if (this.below(4) === 0) attributes.push(...this.propertyAttributes());
    return this.element(this.part('node'), attributes, this.properties(depth));
  }

  properties(depth) {
    return this.several(depth < 3 ? 3 : 0, () => this.property(depth + 1)) + this.part('space');
  }

  property(depth) {
    const [attributes, content = ''] = this.pick([
      () => [[], this.part('text')],
      () => [[], this.part('text') + this.part('text')],
      () => [[], this.part('cdata')],
      () => [[['rdf:datatype', this.part('datatype')]], this.part('text')],
      () => [[[this.pick(['xmlns', 'xmlns:ex']), this.part('namespace')]], this.part('text')],
      () => [[['rdf:resource', this.iri()]], this.isOdd() ? this.part('text') : ''],
      () => [[['rdf:resource', this.iri()], ...this.propertyAttributes()]],
      () => [[['rdf:nodeID', this.part('id')]]],
      () => [this.propertyAttributes()],
      () => [
        [],
        this.part('space') +
          this.node(depth) +
          (this.isOdd() ? this.node(depth) : this.part('space')),
      ],
      () => [[['rdf:parseType', 'Resource']], this.properties(depth)],
      () => [[['rdf:parseType', 'Collection']], this.several(2, () => this.node(depth))],
    ])();
    return this.element(this.part('property'), attributes, content);
  }

  propertyAttributes() {
    return ['ex:a', 'ex:é'].slice(this.below(2)).map((name) => [name, this.part('text')]);
  }

  iri() {
    return this.part('head') + this.part('rest');
  }

  element(name, attributes, content) {
    if (this.below(6) === 0) attributes.push(['xml:lang', this.part('language')]);
    if (this.isOdd()) attributes.push([this.pick(ODD_ATTRIBUTES), this.pick(ODD_VALUES)]);
    const mark = this.below(8) === 0 ? "'" : '"';
    const space = this.below(8) === 0 ? ' ' : '';
    const written = attributes.map(
      ([key, value]) => `${this.part('gap')}${key}${space}=${mark}${value}${mark}`,
    );
    const start = `<${name}${written.join('')}${space}`;
    if (content === '' && this.below(4) > 0) return `${start}/>`;
    return `${start}>${content}</${name}${space}>`;
  }
}

/** One document, or with `isJoined` two. */
export const recordDocuments = (isJoined = false) =>
  fc
    .tuple(fc.infiniteStream(fc.noBias(fc.nat())), fc.constantFrom(40, 200, 1000, 2 ** 30))
    .map(([numbers, oddness]) => {
      const writer = new Writer(numbers, oddness);
      return writer.document() + (isJoined ? writer.document() : '');
    });
