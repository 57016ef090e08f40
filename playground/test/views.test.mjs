import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'rdfxml-kit';
import { diff } from 'rdfxml-kit/diff';
import { parseTurtle } from 'rdfxml-kit/turtle';
import {
  button,
  chooseExample,
  downloaded,
  message,
  paste,
  rdfXml,
  sees,
  showTab,
} from './actions.mjs';
import { openPage, withheld } from './browser.mjs';

const nodes = (page) =>
  page
    .locator('#sheet [role="button"]:visible')
    .evaluateAll((all) => all.map((node) => node.ariaLabel).sort());
const fields = (page) =>
  page
    .locator('dt:visible')
    .evaluateAll((all) =>
      all.map((name) => `${name.textContent} = ${name.nextSibling.textContent}`),
    );

describe('the graph', () => {
  it('is drawn whole if it is small, and can be saved', async () => {
    const page = await openPage();
    await showTab(page, 'Graph');
    await sees(
      () => nodes(page),
      ['_:blank1', 'ex:Ingredient', 'ex:Recipe', 'ex:ada', 'ex:jelly', 'ex:quince'],
    );
    const { name, text } = await downloaded(page, 'Download SVG');
    assert.equal(name, 'graph.svg');
    assert.match(text, /<svg [^]*Gelée de coings/);
  });

  it('is moved and zoomed, by pointer and by keys', async () => {
    const page = await openPage();
    await showTab(page, 'Graph');
    const node = button(page, 'ex:ada');
    const start = await node.boundingBox();
    const shift = async () => Math.sign(Math.round((await node.boundingBox()).x - start.x));
    await node.hover();
    await page.mouse.down();
    await page.mouse.move(start.x + start.width / 2 + 30, start.y + start.height / 2, { steps: 3 });
    await page.mouse.up();
    await sees(shift, 1);
    await page.getByRole('group', { name: 'Drawing' }).press('ArrowRight');
    await sees(shift, -1);
    for (const zoom of [() => page.mouse.wheel(0, -100), () => button(page, 'Zoom in').click()]) {
      await zoom();
      await sees(async () => (await node.boundingBox()).width > start.width * 1.05, true);
      await button(page, 'Fit').click();
      await sees(() => node.boundingBox(), start);
    }
  });

  it('is searched and walked if it is large', async () => {
    const page = await openPage();
    const chain = Array.from(
      { length: 200 },
      (_, n) => `:n${n} :next :n${n + 1}; :name "node ${n}!"; a :T .`,
    );
    await paste(page, `PREFIX : <urn:x:>\n${chain.join('\n')}`);
    await showTab(page, 'Graph');
    await sees(() => nodes(page), [':T', ':n0', ':n1']);
    await page.getByLabel('Find a resource').fill('NODE 57!');
    await page.keyboard.press('Enter');
    await sees(() => nodes(page), [':T', ':n56', ':n57', ':n58']);
    await button(page, ':n58').press('Enter');
    await sees(() => nodes(page), [':T', ':n57', ':n58', ':n59']);
    await button(page, ':T').click();
    await sees(() => page.locator('#graph .pager').textContent(), /^1–40 of 200/);
    await page.locator('#graph').getByLabel('Next page').click();
    await sees(async () => (await nodes(page))[1], ':n40');
    await button(page, 'Back').click();
    await sees(() => nodes(page), [':T', ':n57', ':n58', ':n59']);
  });

  it('closes the list of a search when the user turns to something else', async () => {
    const page = await openPage();
    await showTab(page, 'Graph');
    await page.getByLabel('Find a resource').fill('e');
    await page.locator('#found').waitFor();
    await page.getByRole('group', { name: 'Drawing' }).click({ position: { x: 600, y: 5 } });
    assert.ok(await page.locator('#found').isHidden());
  });

  it('says so if Graphviz cannot be loaded, and tries again', async () => {
    const page = await openPage();
    withheld.add('assets/graphviz');
    await showTab(page, 'Graph');
    await sees(() => message(page), /could not be loaded/);
    withheld.clear();
    await showTab(page, 'Graph');
    await sees(async () => (await nodes(page)).length, 6);
  });
});

describe('the output', () => {
  it('is the same graph in each syntax, copied or downloaded', async () => {
    const source = parse(readFileSync(new URL('../examples/recipe.rdf', import.meta.url)));
    const page = await openPage();
    await showTab(page, 'Output');
    for (const [syntax, file, read] of [
      ['RDF/XML', 'graph.rdf', parse],
      ['N-Triples', 'graph.nt', (text) => parseTurtle(text, { format: 'ntriples' })],
      ['N-Quads', 'graph.nq', (text) => parseTurtle(text, { format: 'nquads' })],
      ['TriG', 'graph.trig', parseTurtle],
      ['Turtle', 'graph.ttl', parseTurtle],
    ]) {
      await page.getByLabel('Syntax').selectOption(syntax);
      const { name, text } = await downloaded(page, 'Download');
      assert.equal(name, file);
      assert.deepEqual(diff(source, read(text)), { removed: [], added: [] });
      assert.equal(await page.locator('pre').textContent(), text);
    }
    await page.getByLabel('Syntax').selectOption('DOT');
    await button(page, 'Copy').click();
    await sees(() => page.evaluate(() => navigator.clipboard.readText()), /^digraph \{/);
  });

  it('is refused after an error, which would leave it incomplete', async () => {
    const page = await openPage();
    await showTab(page, 'Output');
    await chooseExample(page, 'broken');
    await sees(() => message(page), /There is no output/);
    assert.ok(await button(page, 'Download').isDisabled());
  });

  it('drops the names of graphs only if asked to', async () => {
    const page = await openPage();
    await paste(page, '<urn:x:a> <urn:x:b> <urn:x:c> <urn:x:g> .');
    await showTab(page, 'Output');
    await sees(() => message(page), /TriG or N-Quads/);
    await page.getByLabel('Merge graphs').check();
    await sees(() => page.locator('pre').textContent(), '<urn:x:a> <urn:x:b> <urn:x:c>.\n');
  });
});

describe('a feed and XMP', () => {
  it('have tabs only where there is one', async () => {
    const page = await openPage();
    const tabs = () => page.getByRole('tab').allTextContents();
    await chooseExample(page, 'feed');
    await showTab(page, 'Feed');
    await sees(
      () => page.locator('article :is(h2, h3)').allTextContents(),
      ['Harbour notices', 'Spring tide on Friday', 'Dredging in the north channel'],
    );
    assert.ok((await fields(page)).includes('By = The harbour office'));
    await chooseExample(page, 'XMP');
    assert.deepEqual(await tabs(), ['Triples', 'Graph', 'Output', 'XMP']);
    await showTab(page, 'XMP');
    await sees(
      () => fields(page),
      [
        'xmp:Rating = 5',
        'xmp:CreateDate = 2026-10-04T07:12:00+02:00',
        'dc:title / x-default = Mist in the orchard',
        'dc:title / de = Nebel im Obstgarten',
        'dc:subject[1] = autumn',
        'dc:subject[2] = trees',
        'exif:Flash / exif:Fired = False',
      ],
    );
  });
});

describe("a user's text", () => {
  const MARKUP = '<img src=x onerror=alert(1)></svg>&lt;';
  const escaped = MARKUP.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const links = (page) =>
    page.locator('#results a').evaluateAll((all) => [...new Set(all.map((a) => a.href))]);

  it('stays text in the table, the drawing and the feed, and links only to http(s)', async () => {
    const page = await openPage();
    await paste(
      page,
      rdfXml(`<channel xmlns="http://purl.org/rss/1.0/" rdf:about="javascript:alert(2)">
        <title>${escaped}</title><link>javascript:alert(3)</link><description>${escaped}</description>
        <ex:p rdf:resource="data:text/html,x"/><ex:p rdf:resource="https://example.org/?a&amp;copy;--"/>
        </channel>`),
    );
    await page.getByRole('cell', { name: MARKUP }).first().waitFor();
    await showTab(page, 'Graph');
    await page.locator('#sheet text', { hasText: MARKUP }).first().waitFor();
    await page.getByRole('button', { name: 'copy;--' }).click();
    await sees(async () => (await nodes(page)).length, 2);
    await showTab(page, 'Feed');
    await page.getByRole('heading', { name: MARKUP }).waitFor();
    assert.ok((await fields(page)).includes('Link = javascript:alert(3)'));

    assert.equal(await page.locator('main :is(img[src], script, #sheet a)').count(), 0);
    const hrefs = await links(page);
    assert.ok(hrefs.includes('https://example.org/?a&copy;--'));
    assert.deepEqual(
      hrefs.filter((href) => !/^https?:/.test(href)),
      [],
    );
  });

  it('is drawn even with characters that XML forbids', async () => {
    const page = await openPage();
    await paste(page, String.raw`<urn:x:a> <urn:x:b> "\u0000\u001B\uFFFF\\N" .`);
    await showTab(page, 'Graph');
    await sees(() => page.locator('#sheet .node:visible').count(), 2);
  });
});
