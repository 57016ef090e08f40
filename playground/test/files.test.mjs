import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import {
  button,
  chooseExample,
  downloaded,
  editor,
  notice,
  openFile,
  paste,
  problems,
  rdfXml,
  sees,
  showTab,
  status,
  triples,
} from './actions.mjs';
import { address, openPage, served } from './browser.mjs';

const CAFE = rdfXml('<ex:A rdf:about="urn:a" ex:p="café"/>');
const CAFE_TRIPLES = ['<urn:a> rdf:type ex:A', '<urn:a> ex:p "café"'];

describe('a file', () => {
  for (const [kind, name, content] of [
    ['with a byte order mark and CRLF', 'a.rdf', `\uFEFF${CAFE.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', 'a.rdf', Buffer.from(`\uFEFF${CAFE}`, 'utf16le')],
    [
      'in Latin-1',
      'a.rdf',
      Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${CAFE}`, 'latin1'),
    ],
    ['that is gzipped', 'a.rdf.gz', gzipSync(CAFE)],
    ['of SVG', 'a.svg', `<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)">${CAFE}</svg>`],
    ['of HTML', 'a.html', `<!doctype html><p><!-- ${CAFE} -->`],
    [
      'of Turtle that opens like JSON',
      'A.TTL',
      '{ <urn:a> a <http://example.org/A>; <http://example.org/p> "café" } PREFIX ex: <http://example.org/>',
    ],
  ]) {
    it(`${String(kind)} opens in the editor`, async () => {
      const page = await openPage();
      await openFile(page, name, content);
      await sees(() => triples(page), CAFE_TRIPLES);
      assert.match(await editor(page).textContent(), /^[<{].*café/);
      assert.match(await status(page), /^No problems/);
    });
  }

  it('in an encoding that it does not declare asks for one', async () => {
    const page = await openPage();
    await openFile(page, 'a.rdf', Buffer.from(CAFE, 'latin1'));
    await sees(() => problems(page), ['error 2:34']);
    await page.getByLabel('Encoding').selectOption('windows-1252');
    await sees(() => triples(page), CAFE_TRIPLES);
    assert.ok(await editor(page).isVisible());
  });

  it('that is an image shows its XMP, and leaves the editor as it was', async () => {
    const page = await openPage();
    await openFile(page, 'test/fixtures/embedded/png-itxt-compressed.png');
    await showTab(page, 'XMP');
    await sees(() => page.locator('#xmp dt').allTextContents(), ['ex:label']);
    await button(page, 'Back to the editor').click();
    await sees(() => status(page), /Read 10 triples as RDF\/XML/);
  });

  it('that is a locked PDF asks for its password', async () => {
    const page = await openPage();
    await openFile(page, 'docs/samples/locked.pdf');
    await page.getByLabel('Password').fill('example');
    await page.keyboard.press('Enter');
    await sees(() => triples(page), ['<https://example.org/doc> dc:source "Tide tables"']);
  });

  it('can be dropped on the editor', async () => {
    const page = await openPage();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'a.rdf'));
      return transfer;
    }, CAFE);
    await editor(page).dispatchEvent('drop', { dataTransfer });
    await sees(() => triples(page), CAFE_TRIPLES);
  });

  it('that is cut off inside its gzip is refused', async () => {
    const page = await openPage();
    await openFile(page, 'a.gz', gzipSync(CAFE).subarray(0, -9));
    assert.match(await notice(page), /^a\.gz cannot be unpacked/);
  });
});

describe('size', () => {
  const record = (n) =>
    `<ex:A rdf:about="urn:a:${n}"><ex:p>${'word '.repeat(30)}${n}</ex:p></ex:A>`;
  const large = () => rdfXml(Array.from({ length: 100_000 }, (_, n) => record(n)).join('\n'));

  it('of 20 MB can be read, filtered, traced and written', async () => {
    const page = await openPage();
    await openFile(page, 'large.rdf', large());
    await sees(() => status(page), 'No problems. Read 200,000 triples as RDF/XML.');
    await page.getByLabel('Filter triples').fill('99999 type');
    await sees(() => triples(page), ['<urn:a:99999> rdf:type ex:A']);
    await page.getByLabel('Show the source').click();
    await sees(
      async () => (await page.locator('.picked').allTextContents()).join(''),
      record(99_999),
    );
    await showTab(page, 'Output');
    await page.getByLabel('Syntax').selectOption('N-Triples');
    assert.equal((await downloaded(page, 'Download')).text.split('\n').length, 200_001);
  });

  it('does not hold up a newer text, since its reading is cancelled', async () => {
    const page = await openPage();
    const [reader] = page.workers();
    const ended = reader.waitForEvent('close');
    // This keeps the worker busy for ever, so only ending it can bring an answer.
    await reader.evaluate(() =>
      setTimeout(() => {
        for (;;);
      }),
    );
    await editor(page).press('Space');
    await page.locator('#problems[aria-busy="true"]').waitFor();
    await paste(page, CAFE);
    await sees(() => triples(page), CAFE_TRIPLES);
    await ended;
  });

  it('past the limit is refused with the name of the command', async () => {
    const content = Buffer.alloc(32_000_001, ' ');
    const page = await openPage();
    for (const bring of [
      () => openFile(page, 'a.rdf', content),
      () => openFile(page, 'a.rdf.gz', gzipSync(content)),
      () => paste(page, content.toString()),
    ]) {
      await bring();
      assert.match(await notice(page), /larger than the 32 MB .*rdfxml convert FILE/);
      assert.match(await status(page), /Read 10 triples/);
      await button(page, 'Dismiss').click();
    }
  });

  it('of the first view is at most 400 kB gzipped, without Graphviz and the PDF reader', async () => {
    const page = await openPage();
    await sees(async () => (await triples(page)).length, 10);
    const loaded = () => [...served.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    assert.ok(loaded() <= 400_000, `${loaded()} bytes`);
    await chooseExample(page, 'XMP');
    assert.ok(loaded() <= 400_000, `${loaded()} bytes with XMP`);
  });
});

describe('a link', () => {
  // Users keep links, so this one has to open in every later version.
  const KEPT = '#as=turtle&mode=lenient&base=urn%3Ax%3A%2F&text=eJyzSbRTsEmyU1A6vFJJQQ8AHTgD9g';

  it('holds the document and its settings, until the next edit', async () => {
    const page = await openPage();
    await paste(page, rdfXml('<ex:A rdf:about="a" ex:p="🌱 & co"/>'));
    await page.getByLabel('Mode').selectOption('Lenient');
    await page.getByLabel('Base IRI').fill('urn:b:/?c&d#e');
    await button(page, 'Share').click();
    await page.getByText('A link to this document is copied.').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const other = await openPage({ fragment: link.slice(address().length) });
    await sees(() => triples(other), ['<urn:b:/a> rdf:type ex:A', '<urn:b:/a> ex:p "🌱 & co"']);
    assert.equal(other.url(), link);
    await editor(other).press('Space');
    assert.equal(other.url(), address());
  });

  it('opens in a page that is already open', async () => {
    const page = await openPage();
    await page.goto(address() + KEPT);
    await sees(() => triples(page), ['<urn:x:/a> <urn:x:/b> "é"']);
  });

  it('is refused if its end is cut off', async () => {
    for (const fragment of [KEPT.slice(0, -2), KEPT.slice(0, 25)]) {
      const page = await openPage({ fragment });
      assert.match(await notice(page), /This link is damaged/);
      assert.deepEqual(await triples(page), []);
    }
  });

  it('is not made for a large document', async () => {
    const page = await openPage();
    await paste(page, `# ${createHash('shake256', { outputLength: 9000 }).digest('hex')}`);
    await button(page, 'Share').click();
    assert.match(await notice(page), /too large for a link/);
    assert.equal(page.url(), address());
  });
});
