import assert from 'node:assert/strict';
import axe from 'axe-core';
import {
  button,
  chooseExample,
  editor,
  openFile,
  sees,
  showTab,
  status,
  triples,
} from './actions.mjs';
import { openPage } from './browser.mjs';

/** Each step leads to another state of the page, which shows the element of the selector. */
const TOUR = [
  [(page) => page.getByRole('row', { name: 'Gelée' }).getByRole('button').click(), '.picked'],
  [(page) => showTab(page, 'Graph'), '#sheet svg'],
  [(page) => button(page, 'ex:ada').press('Enter'), '#walk'],
  [(page) => page.getByLabel('Find a resource').fill('e'), '#found button'],
  [(page) => showTab(page, 'Output'), 'pre'],
  [(page) => chooseExample(page, 'broken'), '#output .message'],
  [(page) => chooseExample(page, 'feed').then(() => showTab(page, 'Feed')), 'article'],
  [(page) => chooseExample(page, 'XMP').then(() => showTab(page, 'XMP')), '#xmp dl'],
  [(page) => openFile(page, 'docs/samples/locked.pdf'), '#password'],
  [(page) => button(page, 'Share').click(), '#notice'],
  [(page) => button(page, 'Examples').click(), '#examples'],
];

async function violations(page) {
  const { violations: found } = await page.evaluate(() => globalThis.axe.run());
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

describe('access', () => {
  for (const [name, options] of Object.entries({
    'in light colours': { colorScheme: 'light' },
    'in dark colours': { colorScheme: 'dark' },
    'on a phone': { viewport: { width: 360, height: 740 }, hasTouch: true },
  })) {
    it(`passes axe in every view ${name}, and fits the width`, async () => {
      const page = await openPage(options);
      await page.evaluate(axe.source);
      for (const [step, selector] of TOUR) {
        await step(page);
        await page.locator(selector).first().waitFor();
        assert.deepEqual(await violations(page), [], selector);
        const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
        assert.ok(excess <= 0, selector);
      }
    });
  }

  it('needs no pointer', async () => {
    const page = await openPage();
    for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Tab', 'Enter'])
      await page.keyboard.press(key);
    await sees(() => status(page), /Read 15 triples/);
    await editor(page).focus();
    for (const key of ['Tab', 'ArrowLeft']) await page.keyboard.press(key);
    assert.equal(await page.getByRole('tab', { selected: true }).textContent(), 'Output');
    assert.equal(await page.locator(':focus').textContent(), 'Output');
  });

  it('gives the table one stop for Tab, and arrow keys', async () => {
    const page = await openPage();
    await page.getByRole('group', { name: 'Table of triples' }).focus();
    for (const key of ['Tab', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await sees(() => triples(page, '.marked'), ['ex:jelly ex:name "Gelée de coings"@fr']);
    assert.equal(await page.locator('tbody button[tabindex="0"]').count(), 1);
  });

  it('keeps the focus in sight in the drawing', async () => {
    const page = await openPage();
    await showTab(page, 'Graph');
    const drawing = page.getByRole('group', { name: 'Drawing' });
    await button(page, 'ex:ada').press('Enter');
    await button(page, 'Whole graph').press('Enter');
    await button(page, 'ex:Recipe').waitFor();
    assert.equal(await page.locator('#viewport:focus').count(), 1);
    const { x: left } = await drawing.boundingBox();
    const isInFrame = async () => (await button(page, 'ex:jelly').boundingBox()).x > left;
    await page.keyboard.press('+');
    await sees(isInFrame, false);
    await page.keyboard.press('Tab');
    await sees(isInFrame, true);
  });
});
