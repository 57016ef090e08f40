import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { FEED, findChromium, ONTOLOGY, PDF, SHIFT_JIS_FEED } from './inputs.mjs';

const ENTRIES = [
  'rdfxml-kit',
  'rdfxml-kit/parse',
  'rdfxml-kit/turtle',
  'rdfxml-kit/embedded',
  'rdfxml-kit/write',
  'rdfxml-kit/diff',
];

async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export * as default from '${entry}'`, resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'browser',
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const sources = Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
  return { code: outputFiles[0].contents, sources };
}

describe('in a browser, bundled with no shims', () => {
  const bundles = new Map();
  const files = new Map([['/', '<!doctype html><title>rdfxml-kit</title>']]);
  let server;
  let browser;
  let page;

  before(async () => {
    for (const entry of ENTRIES) {
      bundles.set(entry, await bundle(entry));
      const { code } = bundles.get(entry);
      files.set(`/${entry}.js`, code);
      console.log(`    ${entry}: ${Math.round(gzipSync(code).length / 1000)} kB gzipped`);
    }
    for (const [name, path] of Object.entries({ ONTOLOGY, FEED, SHIFT_JIS_FEED, PDF })) {
      files.set(`/${name}`, readFileSync(path));
    }
    server = createServer(({ url }, response) => {
      response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
      response.end(files.get(url));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    browser = await chromium.launch({ executablePath: findChromium() });
    page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
  });

  after(async () => {
    await browser?.close();
    server?.close();
  });

  /** Runs `work(library, response)` in the page. */
  const run = (entry, input, work) =>
    page.evaluate(
      `import('/${entry}.js').then(async (module) => (${work})(module.default, await fetch('/${input}')))`,
    );
  const OBJECTS = ['#Plant', 'Quince', 'マルメロ', '4.5', '#orchard'].map((value) =>
    value.replace(/^#/, 'http://example.org/garden#'),
  );

  for (const entry of ['rdfxml-kit', 'rdfxml-kit/parse']) {
    it(`runs parse from ${entry}`, async () => {
      const work = async ({ parse }, response) =>
        parse(await response.text()).map(({ object }) => object.value);
      assert.deepEqual(await run(entry, 'ONTOLOGY', work), OBJECTS);
    });

    it(`runs parseStream from ${entry} over a fetch body`, async () => {
      const work = async ({ parseStream }, { body }) =>
        Array.fromAsync(parseStream(body), ({ object }) => object.value);
      assert.deepEqual(await run(entry, 'ONTOLOGY', work), OBJECTS);
    });
  }

  it('runs RdfXmlParser', async () => {
    const work = async ({ RdfXmlParser }, response) =>
      Array.fromAsync(new RdfXmlParser().end(await response.bytes()), ({ object }) => object.value);
    assert.deepEqual(await run('rdfxml-kit', 'ONTOLOGY', work), OBJECTS);
  });

  it('runs RdfXmlParser.import over a fetch body', async () => {
    const work = async ({ RdfXmlParser }, { body }) =>
      Array.fromAsync(new RdfXmlParser().import(body), ({ object }) => object.value);
    assert.deepEqual(await run('rdfxml-kit', 'ONTOLOGY', work), OBJECTS);
  });

  it('takes base64 without a global Buffer', async () => {
    const work = async ({ RdfXmlParser }, response) => {
      const base64 = btoa(String.fromCharCode(...(await response.bytes())));
      return Array.fromAsync(
        new RdfXmlParser().end(base64, 'base64'),
        ({ object }) => object.value,
      );
    };
    assert.deepEqual(await run('rdfxml-kit', 'ONTOLOGY', work), OBJECTS);
  });

  it('runs validate', async () => {
    const work = async ({ validate }, response) =>
      validate((await response.text()).replace('4.5', '4,5')).map(({ code }) => code);
    assert.deepEqual(await run('rdfxml-kit', 'ONTOLOGY', work), ['ill-typed-literal']);
  });

  it('runs write and RdfXmlSerializer', async () => {
    const work = async ({ write, RdfXmlSerializer }, response) => {
      const { parse } = (await import(`${location.origin}/rdfxml-kit/parse.js`)).default;
      const quads = parse(await response.text());
      const serializer = new RdfXmlSerializer();
      for (const quad of quads) serializer.write(quad);
      const streamed = await new Blob(await Array.fromAsync(serializer.end())).text();
      return [write(quads, { format: 'rdfxml' }), streamed].map((text) =>
        parse(text).map(({ object }) => object.value),
      );
    };
    for (const objects of await run('rdfxml-kit/write', 'ONTOLOGY', work)) {
      assert.deepEqual(new Set(objects), new Set(OBJECTS));
    }
  });

  it('runs parseFeed on a feed in Shift_JIS', async () => {
    const { title } = JSON.parse(readFileSync(`${SHIFT_JIS_FEED}.json`, 'utf8'));
    const work = async ({ parseFeed }, response) => parseFeed(await response.bytes()).title;
    assert.match(title, /[^\0-\x7F]/);
    assert.equal(await run('rdfxml-kit', 'SHIFT_JIS_FEED', work), title);
  });

  it('runs feedToTurtle', async () => {
    const work = async ({ feedToTurtle }, response) => feedToTurtle(await response.bytes());
    assert.match(await run('rdfxml-kit/turtle', 'FEED', work), /rss:title "Garden Notes"/);
  });

  it('runs diff, on graphs that only rdf-canonize can tell apart', async () => {
    const work = ({ diff }) => {
      const node = (n) => ({ termType: 'BlankNode', value: `${n % 5}` });
      const predicate = { termType: 'NamedNode', value: 'urn:p' };
      const graph = { termType: 'DefaultGraph', value: '' };
      const ring = (step) =>
        [0, 1, 2, 3, 4].map((n) => ({
          subject: node(n),
          predicate,
          object: node(n + step),
          graph,
        }));
      return diff([...ring(1), ...ring(2)], [...ring(1), ...ring(4)]).added.length;
    };
    assert.equal(await run('rdfxml-kit/diff', 'FEED', work), 10);
  });

  it('runs extract on a PDF', async () => {
    const work = async ({ extract }, response) =>
      (await extract(await response.bytes(), { baseIRI: response.url }))[0].quads.length;
    const triples = readFileSync(`${PDF}.nt`, 'utf8').trim().split('\n').length;
    assert.equal(await run('rdfxml-kit/embedded', 'PDF', work), triples);
  });

  it('leaves the tables of @exodus/bytes out of every bundle, since browsers decode right', () => {
    const sources = ENTRIES.flatMap((entry) => bundles.get(entry).sources);
    // These two only hand on the browser's own TextDecoder.
    const ALIASES = /(?:encoding-browser\.browser|fallback\/encoding\.api)\.js$/;
    assert.deepEqual(
      sources.filter((path) => path.includes('@exodus/bytes') && !ALIASES.test(path)),
      [],
    );
  });

  for (const [entry, unwanted] of [
    ['rdfxml-kit/write', /libpdf|htmlparser2|pako/],
    ['rdfxml-kit/parse', /readable-stream|\/n3\/|esm\/feed|libpdf|htmlparser2|pako/],
    ['rdfxml-kit', /\/n3\/|libpdf|htmlparser2|pako|embedded\/(?:html|images|pdf|scan)/],
  ]) {
    it(`leaves out of ${entry} what it does not need`, () => {
      const { sources } = bundles.get(entry);
      assert.ok(sources.some((path) => path.includes('rdfxml-kit/dist/')));
      assert.deepEqual(
        sources.filter((path) => unwanted.test(path)),
        [],
      );
    });
  }
});
