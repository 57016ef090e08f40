import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  assertDone,
  assertFailed,
  feed,
  line,
  node,
  useFolder,
} from '../support/command-setting.mjs';
import { zip } from '../support/command-zip.mjs';
import { document, EX, RDF } from '../support/rdf.mjs';

const PREFIX = `@prefix ex: <${EX}>.\n`;
const UNSORTED = `${PREFIX}ex:z ex:p 1. ex:a ex:p 1.`;
const SORTED = `${PREFIX}\nex:a ex:p 1.\n\nex:z ex:p 1.\n`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const ROOT = `<rdf:RDF xmlns:ex="${EX}"\n    xmlns:rdf="${RDF}">\n`;
const SVG = `<svg xmlns="http://www.w3.org/2000/svg"><metadata>${document(node('s'))}</metadata></svg>`;

describe('rdfxml format', () => {
  const folder = useFolder();
  const saved = (name) => readFileSync(folder.path(name), 'utf8');

  /** Also asserts that a second run would change nothing. */
  async function formatted(name, data) {
    folder.write({ [name]: data });
    assertDone(await folder.run(['format', name]), `Formatted ${name}.\n`);
    assertDone(await folder.run(['format', '--check', name]), '');
    return saved(name);
  }

  async function assertLeft(name, data, message) {
    folder.write({ [name]: data });
    const result = await folder.run(['format', '--quiet', name]);
    assertFailed(result, 1, message);
    assert.deepEqual(readFileSync(folder.path(name)), Buffer.from(data));
    assert.deepEqual(readdirSync(folder.path()), [name]);
  }

  describe('keeps the comments', () => {
    it('of Turtle, above the subject that each stands in, before or at the end of', async () => {
      const text = await formatted(
        'a.ttl',
        `# Licence\n\n# More\n@prefix ex: <${EX}>. # ours
# before z
ex:z ex:p [ # in a nested node
  ex:q "# no comment" ]; ex:r <${EX}x>. # after z
# before a
ex:a ex:p 1 .
# the end`,
      );
      assert.equal(
        text,
        `# Licence\n\n# More\n# ours\n${PREFIX}
# before a
ex:a ex:p 1.

# before z
# in a nested node
# after z
ex:z ex:p [ ex:q "# no comment" ];
    ex:r ex:x.

# the end
`,
      );
    });

    it('of a labelled node that is now nested, above the subject that holds it', async () => {
      const text = await formatted(
        'a.ttl',
        `${PREFIX}ex:z ex:p _:n. ex:a ex:p 1.\n# n\n_:n ex:q 2.`,
      );
      assert.match(text, /\n# n\nex:z ex:p \[ ex:q 2 \]/);
    });

    it('of TriG, in their graphs', async () => {
      const text = await formatted(
        'a.trig',
        `${PREFIX}ex:g {\n# in g\nex:a ex:p 1 }\n# out\nex:a ex:p 2.`,
      );
      assert.equal(
        text,
        `${PREFIX}\n# out\nex:a ex:p 2.\n\nex:g {\n    # in g\n    ex:a ex:p 1.\n}\n`,
      );
    });

    it('at the end of a graph in that graph, and with their control characters', async () => {
      const text = await formatted(
        'a.trig',
        `${PREFIX}ex:z { ex:s ex:p "\x85".\n# z\x85\n}\nex:a { ex:s ex:p 1 }`,
      );
      assert.match(text, /ex:z {\n {4}# z\x85\n {4}ex:s ex:p "\\u0085"/);
    });

    it('of RDF/XML, with its instructions and all that stands before the root', async () => {
      const prolog =
        '<!-- Licence -->\n<?xml-stylesheet href="a.xsl"?>\n<!DOCTYPE r [<!-- e --><!ENTITY e "v">]>\n';
      const body = `<!-- before z --><ex:T rdf:about="${EX}z"><?tool x?>
<ex:p><ex:T rdf:about="${EX}b"><!-- in b --></ex:T></ex:p><ex:q>&e;<!-- in z --></ex:q></ex:T> <!-- after z -->
<!-- before nothing --><rdf:Description rdf:about="${EX}empty"/><ex:T rdf:about="${EX}a"/>
<!-- last -->`;
      assert.equal(
        await formatted('a.rdf', `<?xml version="1.0"?>\n${prolog}${document(body)}<!-- after -->`),
        `${DECLARATION}${prolog}${ROOT}  <!-- before nothing -->
  <ex:T rdf:about="${EX}a"/>
  <!-- in b -->
  <ex:T rdf:about="${EX}b"/>
  <!-- before z -->
  <?tool x?>
  <!-- in z -->
  <!-- after z -->
  <ex:T rdf:about="${EX}z">
    <ex:p rdf:resource="${EX}b"/>
    <ex:q>v</ex:q>
  </ex:T>
</rdf:RDF>

<!-- last -->
<!-- after -->
`,
      );
    });

    it('of an XML literal in that literal alone', async () => {
      const body = '<ex:T><ex:p rdf:parseType="Literal">a<!--note--></ex:p></ex:T>';
      assert.equal((await formatted('a.rdf', document(body))).match(/--note--/g).length, 1);
    });

    it('of a file that has nothing else', async () => {
      folder.write({ 'a.ttl': '# to do\n', 'b.ttl': '' });
      assertDone(await folder.run(['format', 'a.ttl', 'b.ttl']), '');
    });
  });

  describe('keeps', () => {
    it('prefixes that are unused, or that name one namespace', async () => {
      const text = await formatted(
        'a.ttl',
        `PREFIX z: <${EX}> PREFIX un: <urn:x:> PREFIX : <${EX}> ${PREFIX} z:a z:p 1.`,
      );
      assert.equal(
        text,
        `@prefix : <${EX}>.\n${PREFIX}@prefix un: <urn:x:>.\n@prefix z: <${EX}>.\n\nz:a z:p 1.\n`,
      );
    });

    for (const reference of [
      '',
      '#a',
      '?q',
      'b/c',
      './d:e',
      '../f',
      '../../../../g',
      '/h',
      '//host/i',
    ]) {
      it(`the relative IRI "${reference}", with a base and without`, async () => {
        for (const base of ['', '@base <http://example.org/a/b>.\n', '@base <sub/>.\n']) {
          const expected = `${base}${PREFIX}\nex:s ex:p <${reference}>.\n`;
          assert.equal(
            await formatted('a.ttl', `${base}${PREFIX}ex:s ex:p <${reference}> .`),
            expected,
          );
        }
        const attributes = ['about', 'resource', 'datatype'].map(
          (name) => `rdf:${name}="${reference}"`,
        );
        const body = `<rdf:Description ${attributes[0]}><rdf:type ${attributes[1]}/><ex:p ${attributes[2]}>v</ex:p></rdf:Description>`;
        const text = await formatted('a.rdf', document(body));
        for (const attribute of attributes) assert.ok(text.includes(attribute), text);
      });
    }

    it('prefixed names and typed elements, where an IRI is also written as a reference', async () => {
      const text = await formatted('a.ttl', `@base <${EX}>. ${PREFIX}<#a> ex:p ex:a, <#b>.`);
      assert.match(text, /ex:a ex:p ex:a,\s+<#b>/);
      const xml = await formatted(
        'a.rdf',
        document('<ex:T rdf:ID="C"/><ex:C rdf:ID="i"/>', `xml:base="${EX}"`),
      );
      assert.match(xml, /<ex:C rdf:ID="i"\/>/);
    });

    it('a name that needs escapes under a namespace in another folder', async () => {
      assert.match(
        await formatted('a.ttl', '@prefix up: <../v#>. <a> up:p up:c\\/d.'),
        /up:p <\.\.\/v#c\/d>/,
      );
    });

    it('the letter case of a language tag in a triple term', async () => {
      const text = await formatted('a.ttl', `${PREFIX}ex:a ex:p "a"@en-GB {| ex:q 1 |}.`);
      assert.equal(text.match(/en-GB/g).length, 2);
    });

    it('a relative namespace', async () => {
      const text = await formatted('a.ttl', '@prefix : <#>. :me :knows :a\\/b.');
      assert.equal(text, '@prefix : <#>.\n\n:me :knows <#a/b>.\n');
    });

    it('xml:base and rdf:ID, and IRIs under the base that are written in full', async () => {
      const body = `<ex:T rdf:ID="a"><ex:p rdf:resource="${EX}b"/></ex:T>`;
      const text = await formatted('a.rdf', document(body, `xml:base="${EX}"`));
      assert.match(
        text,
        /xml:base="http:\/\/example.org\/ns#">\n {2}<ex:T rdf:ID="a">\n.*resource="http:/,
      );
    });

    it('the letter case of language tags', async () => {
      assert.match(
        await formatted('a.ttl', `${PREFIX}ex:a ex:p "a"@en-GB, "b"@en-us.`),
        /en-GB[^]*en-us/,
      );
      assert.match(
        await formatted('a.rdf', document('<ex:T ex:p="a"/>', 'xml:lang="en-GB"')),
        /"en-GB"/,
      );
    });

    it('a byte order mark and line ends, also those in values', async () => {
      const text = await formatted(
        'a.ttl',
        `\uFEFF# c\r\n${PREFIX.trim()}\r\nex:a ex:p """x\r\ny""".`,
      );
      assert.equal(text, `\uFEFF# c\r\n${PREFIX.trim()}\r\n\r\nex:a ex:p "x\\r\\ny".\r\n`);
      const xml = await formatted(
        'a.rdf',
        document(`<!--a\nb-->${node('s', 'x\ny&#13;')}`).replaceAll('\n', '\r\n'),
      );
      assert.doesNotMatch(xml, /[^\r]\n/);
      assert.match(xml, /x\r\ny&#13;/);
    });

    it('the text of a legacy encoding, which becomes UTF-8', async () => {
      const text = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- é -->\n${document(node('s', 'ü'))}`;
      assert.match(
        await formatted('a.rdf', Buffer.from(text, 'latin1')),
        /UTF-8"\?>\n<!-- é -->[^]*>ü</,
      );
    });

    it("the file's permissions, and a link to it", async () => {
      folder.write({ 'a.ttl': UNSORTED });
      chmodSync(folder.path('a.ttl'), 0o640);
      symlinkSync('a.ttl', folder.path('link.ttl'));
      assertDone(await folder.run(['format', '-q', 'link.ttl']), '');
      assert.equal(saved('a.ttl'), SORTED);
      assert.equal(statSync(folder.path('a.ttl')).mode & 0o777, 0o640);
      assert.ok(lstatSync(folder.path('link.ttl')).isSymbolicLink());
    });
  });

  describe('leaves as it is', () => {
    const changedGraph = `<!DOCTYPE r [<!ATTLIST ex:T ex:p CDATA "default">]>${document(`<rdf:Description><rdf:type rdf:resource="${EX}T"/></rdf:Description>`)}`;
    for (const [what, name, data, message] of [
      ['broken Turtle', 'a.ttl', `${UNSORTED} ex:b`, /a\.ttl:2:\d+: error malformed-turtle/],
      ['broken RDF/XML', 'a.rdf', document('<ex:T>'), /a\.rdf:3:\d+: error mismatched-tag/],
      ['a feed', 'a.rdf', feed(), /unformattable .* RSS 1\.0 feed/],
      ['a host', 'a.svg', SVG, /unformattable .* SVG/],
      ['an XMP sidecar', 'a.xmp', document(node('s')), /XMP/],
      ['N-Triples', 'a.nt', line('z') + line('a'), /no layout/],
      ['a gzipped file', 'a.ttl.gz', gzipSync(UNSORTED), /compressed/],
      ['an archive', 'a.zip', zip([['a.ttl', UNSORTED]]), /zip/],
      [
        'Turtle with two bases',
        'a.ttl',
        '@base <http://a/>. <s> <p> 1.\n@base <http://b/>.',
        /:2:7: .* base changes/,
      ],
      [
        'a relative IRI before the base',
        'a.ttl',
        '<s> <p> 1. @base <http://b/>.',
        /:1:18: .* base changes/,
      ],
      [
        'a bad IRI',
        'a.rdf',
        document('<ex:T rdf:about="a b"/>'),
        /"a b" holds .*\(rdfxml convert --lenient\)/,
      ],
      [
        'an inner xml:base',
        'a.rdf',
        document('<ex:T xml:base="http://b/" rdf:ID="a"/>'),
        /:2:1: .* base changes/,
      ],
      ['markup that is ignored', 'a.rdf', document(node('s'), 'ex:note="x"'), /would be lost/],
      ['a file whose new text would be another graph', 'a.rdf', changedGraph, /another graph/],
    ]) {
      it(what, () => assertLeft(name, data, message));
    }

    it('every file under --check, and names those that would change', async () => {
      folder.write({ 'a.ttl': UNSORTED, 'b.ttl': SORTED });
      const result = await folder.run(['format', '--check', 'a.ttl', 'b.ttl']);
      assert.deepEqual(result, { status: 1, stdout: 'a.ttl is not formatted.\n', stderr: '' });
      assert.equal(saved('a.ttl'), UNSORTED);
    });
  });

  describe('in a folder', () => {
    it('formats the RDF files, and names the others that hold RDF', async () => {
      const others = {
        'd/a.ttl~': UNSORTED,
        'd/f.rdf': feed(),
        'd/i.svg': SVG,
        'd/README.md': '# Hi',
      };
      folder.write({ 'd/a.ttl': UNSORTED, 'd/e/b.xml': document(node('s')), ...others });
      const { status, stdout, stderr } = await folder.run(['format', 'd']);
      assert.deepEqual([status, stdout], [0, 'Formatted d/a.ttl.\nFormatted d/e/b.xml.\n']);
      assert.match(
        stderr,
        /a\.ttl~: passed over.*\n.*f\.rdf: passed over.*\n.*i\.svg: passed over/,
      );
      for (const [name, data] of Object.entries(others)) assert.equal(saved(name), data);
    });

    it('does not look into what belongs to tools and packages, or follow links', async () => {
      folder.write({
        'd/.git/a.ttl': UNSORTED,
        'd/node_modules/p/a.ttl': UNSORTED,
        'out.ttl': UNSORTED,
        'd/a.ttl': UNSORTED,
      });
      symlinkSync('../out.ttl', folder.path('d/link.ttl'));
      assertDone(await folder.run(['format', 'd']), 'Formatted d/a.ttl.\n');
    });

    it('goes on after a broken file, and exits with 1', async () => {
      folder.write({ 'd/a.ttl': 'ex:a', 'd/b.ttl': UNSORTED });
      assertFailed(await folder.run(['format', 'd']), 1, /a\.ttl:1/);
      assert.equal(saved('d/b.ttl'), SORTED);
    });
  });

  it('takes neither standard input nor a way to skip or repair', async () => {
    assertFailed(await folder.run(['format', '-']), 2, /in place/);
    for (const flag of ['--lenient', '--keep-going']) {
      assertFailed(await folder.run(['format', 'a.ttl', flag]), 2, /does not take/);
    }
  });
});
