import assert from 'node:assert/strict';
import { parse, parseStream } from 'rdfxml-kit';
import { readXmp } from 'rdfxml-kit/embedded';
import {
  assertReads,
  assertRefused,
  block,
  NAMESPACES,
  PACKET_END,
  PACKET_START,
  packet,
  rdf,
  read,
  wrapped,
} from '../support/embedded.mjs';
import { bytes, FILE_TYPE, jpeg, xmpBox, xmpSegment } from '../support/images.mjs';
import { metadata, pdf } from '../support/pdf.mjs';
import { assertGraph, BASE, EX } from '../support/rdf.mjs';

const LENIENT = { mode: 'lenient' };
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const meta = (content, attributes = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/" ${attributes}>${content}</x:xmpmeta>`;
const described = (attributes) => rdf(`<rdf:Description ${attributes}/>`);
const hostsOf = (xmp) => [
  bytes(xmp),
  jpeg(xmpSegment(xmp)),
  pdf({ 3: metadata(bytes(xmp)) }),
  bytes(FILE_TYPE, xmpBox(xmp)),
];

describe('a slip in an XMP packet', () => {
  for (const [name, [code, xmp]] of Object.entries({
    'an empty declaration': ['bad-namespace', wrapped(described('xmlns:about="" ex:label="a"'))],
    'an empty declaration on the wrapper': ['bad-namespace', meta(block('a'), "xmlns:q=''")],
    'an empty declaration of a prefix in use': [
      'bad-namespace',
      wrapped(described('xmlns:ex="" ex:label="a"')),
    ],
    'an XML declaration after the header': [
      'malformed-xml',
      PACKET_START + DECLARATION + meta(block('a')) + PACKET_END,
    ],
    'an XML declaration on both sides of the header': [
      'malformed-xml',
      DECLARATION + PACKET_START + DECLARATION + meta(block('a')),
    ],
    'an XML declaration in the wrapper': ['malformed-xml', wrapped(DECLARATION + block('a'))],
    'a byte order mark after the header': [
      'malformed-xml',
      `${PACKET_START}\n\uFEFF${meta(block('a'))}`,
    ],
    'a repeated attribute': ['malformed-xml', wrapped(described(`ex:label="a" ex:label='&#97;'`))],
    'a repeated attribute on the wrapper': ['malformed-xml', meta(block('a'), 'x:t="1" x:t="1"')],
    'an attribute under two prefixes': [
      'bad-namespace',
      wrapped(described(`xmlns:same="${EX}" ex:label="a" same:label="a"`)),
    ],
  })) {
    it(`is repaired in lenient mode only: ${name}`, async () => {
      for (const input of hostsOf(xmp)) {
        await assertReads(input, ['a'], [code], LENIENT);
        await assertRefused(input, { code, message: /In lenient mode/ });
      }
    });
  }

  it('is not guessed at where an attribute has two values', async () => {
    for (const second of ['ex:label="b"', `xmlns:same="${EX}" same:label="b"`]) {
      const image = jpeg(xmpSegment(wrapped(described(`ex:label="a" ${second}`))));
      await assertReads(image, [], ['broken-block'], LENIENT);
    }
  });

  it('is not an XML declaration that has lost its end', () => {
    const xmp = `${PACKET_START}<?xml version="1.0">${meta(block('a'))}${PACKET_END}`;
    return assertReads(jpeg(xmpSegment(xmp)), [], ['broken-block'], LENIENT);
  });

  it('stays an error in plain RDF/XML', () => {
    for (const text of [
      described('xmlns:about=""'),
      described('ex:label="a" ex:label="a"'),
      `<?pi?>${DECLARATION}${block('a')}`,
    ]) {
      assert.throws(() => parse(text, { baseIRI: BASE, ...LENIENT }));
    }
  });

  it('is not the XML declaration of the document after a cut-off one', () => {
    const cut = `<svg xmlns="urn:svg" xml:lang="fr">${block('a')}`;
    const options = { ...LENIENT, embedded: true, concatenated: true, keepGoing: true };
    const quads = parse(`${cut}\n${DECLARATION}<svg>${block('b')}</svg>`, {
      baseIRI: BASE,
      ...options,
    });
    assertGraph(quads, '<> ex:label "a"@fr, "b".');
  });
});

describe('a further root of an XMP packet', () => {
  const [a, b] = ['a', 'b'].map((label) => described(`ex:label="${label}"`));
  const BOTH = '<> ex:label "a", "b".';

  for (const [name, xmp] of Object.entries({
    'two wrappers': meta(a) + meta(b),
    'two wrappers after one header': `${PACKET_START}${meta(a)}\n${meta(b)}${PACKET_END}`,
    'two wrappers far apart': meta(a) + ' '.repeat(20_000) + meta(b),
    'a wrapper and a bare root': PACKET_START + meta(a) + b + PACKET_END,
    'no wrapper': PACKET_START + a + b + PACKET_END,
  })) {
    it(`adds its values in lenient mode only: ${name}`, async () => {
      for (const input of hostsOf(xmp)) {
        const { quads, codes } = await read(input, LENIENT);
        assertGraph(quads, BOTH);
        assert.deepEqual(codes, ['junk-after-root', 'several-packets']);
        await assertRefused(input, { code: 'junk-after-root' });
      }
    });
  }

  it('is read after the trailer too, unless it is in a comment', async () => {
    for (const host of [bytes, (xmp) => jpeg(xmpSegment(xmp))]) {
      await assertReads(host(packet('a') + packet('b')), ['a', 'b'], ['several-packets']);
      await assertReads(host(`${packet('a')}<!--${packet('b')}-->`), ['a']);
    }
  });

  it('is found wherever the chunks end', async () => {
    const options = { baseIRI: BASE, embedded: true, ...LENIENT };
    for (const xmp of [meta(a) + DECLARATION + meta(b), wrapped(a) + wrapped(b)]) {
      const chunks = Array.from(bytes(xmp), (byte) => Uint8Array.of(byte));
      const quads = [];
      for await (const quad of parseStream(chunks, options)) quads.push(quad);
      assertGraph(quads, BOTH);
    }
  });

  it('has blank nodes of its own', async () => {
    const root = meta(described('rdf:nodeID="n" ex:label="a"'));
    for (const input of hostsOf(root + root)) {
      assertGraph((await read(input, LENIENT)).quads, '[] ex:label "a". [] ex:label "a".');
    }
  });

  it('costs only itself if it is broken', async () => {
    const codes = [];
    const onWarning = ({ code }) => codes.push(code);
    const view = await readXmp(meta(a) + meta(b).slice(0, -30), { onWarning });
    assert.deepEqual(view, { 'ex:label': 'a' });
    assert.equal(codes.at(-1), 'junk-after-root');
  });

  it('costs only itself if it is cut off in a movie', () =>
    assertReads(
      bytes(FILE_TYPE, xmpBox(meta(a) + meta(b).slice(0, -30))),
      ['a'],
      ['several-packets'],
    ));

  it('is not the tail of an older packet', async () => {
    const tail = `<rdf:Description ${NAMESPACES} ex:label="old"/></rdf:RDF></x:xmpmeta>`;
    await assertReads(meta(a) + tail, ['a'], ['junk-after-root'], LENIENT);
    await assertReads(wrapped(a) + tail, ['a'], [], LENIENT);
    await assertReads(`${wrapped(a)}a/">${b}</x:xmpmeta>`, ['a'], [], LENIENT);
  });
});

describe('a typed node in XMP', () => {
  it('is not the file, unless it says so', async () => {
    const people = '<ex:Person ex:label="a"/><ex:Person ex:label="b"/><ex:Work rdf:about=""/>';
    const expected = '[] a ex:Person; ex:label "a". [] a ex:Person; ex:label "b". <> a ex:Work.';
    for (const input of hostsOf(wrapped(rdf(people)))) {
      assertGraph((await read(input)).quads, expected);
    }
  });
});
