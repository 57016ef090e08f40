import assert from 'node:assert/strict';
import { detect, isRss10RdfElement, sniffFeedOrHtml } from 'rdfxml-kit';
import { channel, feed, item, RSS, RSS_11, RSS_090 } from '../support/feeds.mjs';
import { document, EX, RDF } from '../support/rdf.mjs';

const FEED = feed(channel(), item(1));
const ROOT = `<rdf:RDF xmlns:rdf="${RDF}" xmlns="${RSS}">`;
const OTHER_PREFIXES = `<r:RDF xmlns:r="${RDF}" xmlns:s="${RSS}"><s:channel/></r:RDF>`;
const ON_CHANNEL = document(`<channel xmlns="${RSS}"/>`);
const W3 = 'http://www.w3.org/';
const withRss = (body) => document(body, `xmlns:rss="${RSS}"`);
const bytes = (text) => Buffer.from(text, 'latin1');

/** By rule: [format, what the input is, the input, its content type]. */
const CASES = {
  'rss-root-declarations': [
    ['rss-1.0', 'a whole feed', FEED],
    ['rss-1.0', 'the start tag alone', ROOT],
    ['rss-1.0', 'a feed sent as HTML', FEED, 'text/html'],
    ['rss-1.0', 'UTF-16', Buffer.from(`\uFEFF${FEED}`, 'utf16le')],
    ['rss-1.0', 'a BOM and blank lines', Buffer.from(`\uFEFF\r\n<?xml version="1.0"?>${FEED}`)],
    [
      'rss-1.0',
      'a namespace from an entity',
      `<!DOCTYPE r [<!ENTITY a "${RSS}">]>${ROOT.replace(RSS, '&a;')}`,
    ],
    [
      'rss-1.0',
      'a namespace from a default',
      `<!DOCTYPE r [<!ATTLIST rdf:RDF xmlns CDATA "${RSS}">]><rdf:RDF xmlns:rdf="${RDF}">`,
    ],
    ['rss-1.0', 'a DTD', `<!DOCTYPE rdf:RDF [<!ENTITY a "<html>">]><!-- <rss> -->${FEED}`],
  ],
  'rss-content-type': [
    ['rss-1.0', 'any rdf:RDF', document(''), 'Application/RSS+XML; charset=utf-8'],
  ],
  'rss-element': [
    ['rss-1.0', 'other prefixes', OTHER_PREFIXES],
    ['rss-1.0', 'a feed behind text', `Warning: line 3\n${FEED}`],
    ['rss-1.0', 'a feed behind tags', bytes(`<br />\n<b>Warning</b><?xml version="1.0"?>${FEED}`)],
    ['rss-1.0', 'a misspelt RSS namespace', FEED.replace(RSS, RSS.slice(0, -1))],
    ['rss-1.0', 'a misspelt RDF namespace', FEED.replace(RDF, RDF.replace('http', 'https'))],
    ['rss-1.0', 'the namespace on the channel', ON_CHANNEL],
    ['rss-1.0', 'a forgotten namespace', document('<channel/>')],
    [
      'rss-1.0',
      'slips before the channel',
      withRss('<ex:A>a & b < c&nbsp;\x01</ex:A><rss:channel/>'),
    ],
    ['rss-1.0', 'items first', withRss('<rss:item/><rss:channel/>')],
    ['rss-1.0', 'a head that ends among the items', withRss('<rss:item/>').slice(0, -5)],
    ['rss-1.0', 'a type attribute', document(`<rdf:Description rdf:type="${RSS}channel"/>`)],
    [
      'rss-1.0',
      'a type element',
      document(`<rdf:Description><rdf:type rdf:resource="${RSS}channel"/></rdf:Description>`),
    ],
    ['rss-0.90', 'its channel', document('<channel/>', `xmlns="${RSS_090}"`)],
    [
      'rss-0.90',
      'sent as RSS',
      document('<channel/>', `xmlns="${RSS_090}"`),
      'application/rss+xml',
    ],
    ['rss-1.1', 'its channel', `<Channel xmlns="${RSS_11}" xmlns:rdf="${RDF}" rdf:about="">`],
  ],
  'rdf-root': [
    ['rdfxml', 'plain RDF', document('<ex:Thing/>')],
    [
      'rdfxml',
      'an RSS module',
      document('<ex:A c:encoded="x"/>', `xmlns:c="${RSS}modules/content/"`),
    ],
    ['rdfxml', 'an RSS property', withRss('<ex:A><rss:title>x</rss:title></ex:A>')],
    [
      'rdfxml',
      "a person's feed",
      withRss('<ex:Person><ex:blog><rss:channel/></ex:blog></ex:Person>'),
    ],
    ['rdfxml', 'an image and no channel', withRss('<rss:image/>')],
    ['rdfxml', 'another kind of type', document(`<ex:A ex:type="${RSS}channel"/>`)],
  ],
  'rdf-attribute': [['rdfxml', 'a node', `<A xmlns="${EX}" xmlns:r="${RDF}" r:about="">`]],
  'root-element': [
    ['rss-2.0', 'version 2.0', '<rss version="2.0"><channel>', 'application/rss+xml'],
    ['rss-2.0', 'version 0.91', '<!DOCTYPE rss SYSTEM "rss.dtd"><rss version="0.91">'],
    ['atom', 'version 1.0', `<feed xmlns="${W3}2005/Atom">`],
    ['atom', 'version 0.3', '<a:feed xmlns:a="http://purl.org/atom/ns#">'],
    ['atom', 'no namespace', '<feed>'],
    ['html', 'a page sent as RSS', '<!DOCTYPE html><HTML lang="en">', 'application/rss+xml'],
    ['owl-xml', 'an ontology', `<Ontology xmlns="${W3}2002/07/owl#">`],
    ...[
      ['xhtml', 'html', `${W3}1999/xhtml`],
      ['xmp', 'xmpmeta', 'adobe:ns:meta/'],
      ['svg', 'svg', `${W3}2000/svg`],
      ['sbml', 'sbml', 'http://www.sbml.org/sbml/level3/version1/core'],
      ['cellml', 'model', 'http://www.cellml.org/cellml/1.1#'],
      ['smil', 'smil', `${W3}ns/SMIL`],
      ['ccxml', 'ccxml', `${W3}2002/09/ccxml`],
      ['pls', 'lexicon', `${W3}2005/01/pronunciation-lexicon`],
      ['ssml', 'speak', `${W3}2001/10/synthesis`],
      ['mathml', 'math', `${W3}1998/Math/MathML`],
      ['inkml', 'ink', `${W3}2003/InkML`],
      ['emotionml', 'emotionml', `${W3}2009/10/emotionml`],
    ].map(([format, root, namespace]) => [format, root, `<${root} xmlns="${namespace}">`]),
  ],
  xpacket: [
    ['xmp', 'a packet', `<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>${document('')}`],
  ],
  signature: [
    ['gzip', 'its bytes', bytes('\x1F\x8B\x08')],
    ['jpeg', 'its bytes', bytes('\xFF\xD8\xFF\xE0')],
    ['png', 'its bytes', bytes('\x89PNG\r\n\x1A\n')],
    ['tiff', 'its bytes', bytes('MM\0*')],
    ['webp', 'its bytes', bytes('RIFF\n\0\0\0WEBP')],
    ['pdf', 'its header', '%PDF-1.7'],
    ['pdf', 'a late header', 'junk\n%PDF-1.4'],
    ['json', 'an object', ' {"items": []}'],
    ['turtle', 'a prefix', '@prefix a: <b>.'],
    ['turtle', 'a triple', `<${EX}a> <${EX}b> "c".`],
  ],
  'html-markup': [
    ['html', 'a fragment', '<div class="error">Not found'],
    ['html', 'tag soup', '<!doctype html><meta charset=utf-8>'],
  ],
  'content-type': [
    ['html', 'text', 'Not found', 'text/html; charset=utf-8'],
    ['rdfxml', 'a bare node', `<A xmlns="${EX}"/>`, 'application/rdf+xml'],
  ],
  none: [
    ['unknown', 'nothing', ''],
    ['unknown', 'a header that was not sent', 'text', null],
    ['unknown', 'other XML', '<catalog><title>x</title><channel/></catalog>'],
    ['unknown', 'plain RDF behind text', `Warning: line 3\n${document('<ex:Thing/>')}`],
    ['unknown', 'a feed inside other XML', `<reply><status/>${FEED}</reply>`],
    ['unknown', 'an unknown encoding', bytes(`<?xml version="1.0" encoding="x-own"?>${FEED}`)],
  ],
};

describe('detect', () => {
  for (const [rule, cases] of Object.entries(CASES)) {
    for (const [format, name, input, contentType] of cases) {
      it(`finds ${String(format)} by ${rule}: ${String(name)}`, () => {
        assert.deepEqual(detect(input, { contentType }), { format, rule });
        assert.deepEqual(detect(Buffer.from(input), { contentType }), { format, rule });
      });
    }
  }

  it('takes the encoding from the options', () => {
    const head = bytes(`<?xml version="1.0" encoding="x-own"?>${FEED}`);
    assert.equal(detect(head, { encoding: 'latin1' }).format, 'rss-1.0');
    assert.equal(detect(head, { contentType: 'text/xml; charset=latin1' }).format, 'rss-1.0');
  });

  it('refuses what is neither text nor bytes', () => {
    for (const test of [detect, isRss10RdfElement, sniffFeedOrHtml]) {
      assert.throws(() => test(new Uint16Array(1)), /must be a string or a Uint8Array/);
    }
  });
});

describe('isRss10RdfElement', () => {
  for (const [name, input, byDeclarations, byContentType] of [
    ['the usual root, even without a channel', ROOT, true, true],
    [
      'another prefix for RDF',
      `<r:RDF xmlns:r="${RDF}" xmlns:rdf="${RDF}" xmlns="${RSS}">`,
      false,
      true,
    ],
    ['a prefix for RSS', withRss(''), false, true],
    ['the namespace on the channel', ON_CHANNEL, false, true],
    ['RSS 0.90', document('', `xmlns="${RSS_090}"`), false, true],
    ['another namespace for rdf', `<rdf:RDF xmlns:rdf="${EX}" xmlns="${RSS}">`, false, false],
    ['another name', `<rdf:Seq xmlns:rdf="${RDF}" xmlns="${RSS}">`, false, false],
    ['RSS 2.0', '<rss>', false, false],
    ['text', 'rdf:RDF', false, false],
  ]) {
    it(`judges ${name}`, () => {
      assert.equal(isRss10RdfElement(input), byDeclarations);
      assert.equal(isRss10RdfElement(input, { contentType: 'application/xml' }), byDeclarations);
      assert.equal(isRss10RdfElement(input, { contentType: 'application/rss+xml' }), byContentType);
    });
  }
});

describe('sniffFeedOrHtml', () => {
  for (const [type, cases] of Object.entries({
    'application/rss+xml': {
      'a name that starts with rss': '<rssx',
      'a BOM and white space': '\uFEFF\t\n\f\r <rss',
      'a prolog': '<?xml > ?><!-- > --> <!DOCTYPE x>\n<rss',
      'RDF before RSS': ROOT,
      'RSS before RDF': `<rdf:RDF xmlns="${RSS}" xmlns:rdf="${RDF}">`,
      'the namespaces anywhere': `<rdf:RDF><a>${RDF}${RSS}modules/slash/`,
      'a name that ends at byte 1445': `${' '.repeat(1441)}<rss`,
    },
    'application/atom+xml': { 'a feed element': '<?xml version="1.0"?><feed' },
    'text/html': {
      nothing: '',
      'a page': '<!DOCTYPE html><html><rss>',
      'text first': 'x<rss',
      capitals: '<RSS',
      'one namespace only': document(''),
      'another prefix': OTHER_PREFIXES,
      'namespaces before the root': `<!-- ${RDF} ${RSS} --><rdf:RDF>`,
      'an open comment': '<!--> <rss',
      'an internal subset': '<!DOCTYPE rss [<!ENTITY a "b">]><rss',
      'a name that ends at byte 1446': `${' '.repeat(1442)}<rss`,
      'more bytes than characters': `<!--${'é'.repeat(720)}--><rss`,
    },
  })) {
    for (const [name, text] of Object.entries(cases)) {
      it(`gives ${type} for ${name}`, () => {
        assert.equal(sniffFeedOrHtml(text), type);
        assert.equal(sniffFeedOrHtml(Buffer.from(text)), type);
      });
    }
  }
});
