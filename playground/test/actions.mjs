// What a user does on the page, and what they then see.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { settled } from './browser.mjs';

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';

export const rdfXml = (body) =>
  `<rdf:RDF xmlns:rdf="${RDF}" xmlns:ex="http://example.org/">\n${body}\n</rdf:RDF>`;

export const editor = (page) => page.getByRole('textbox', { name: 'Document' });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const showTab = (page, name) => page.getByRole('tab', { name }).click();
export const status = (page) => page.locator('#status').textContent();
export const notice = (page) => page.getByRole('alert').textContent();
export const message = (page) =>
  page.getByRole('tabpanel').locator('.message:visible').textContent();
export const problems = (page) => page.locator('.problem .place').allTextContents();

/** Waits until `look` gives the value, or a text that matches the pattern. */
export async function sees(look, expected) {
  const isPattern = expected instanceof RegExp;
  let seen = await look();
  for (let tries = 0; tries < 400; tries++) {
    if (isPattern ? expected.test(seen) : isDeepStrictEqual(seen, expected)) return;
    await delay(50);
    seen = await look();
  }
  if (isPattern) assert.match(seen, expected);
  else assert.deepEqual(seen, expected);
}

/** Each row of the table as "subject predicate object". */
export function triples(page, rows = 'tr') {
  return page.locator(`tbody ${rows}:visible`).evaluateAll((all) =>
    all.map((row) =>
      Array.from(
        row.querySelectorAll('bdi'),
        (term) => term.textContent + term.nextSibling.textContent,
      )
        .join(' ')
        .trim(),
    ),
  );
}

export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await settled(page);
}

export async function chooseExample(page, name) {
  await button(page, 'Examples').click();
  await page.getByRole('button', { name }).click();
  await settled(page);
}

/** `name` is a path from the root of the repository, unless `content` is given. */
export async function openFile(
  page,
  name,
  content = readFileSync(new URL(`../../${name}`, import.meta.url)),
) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open a file').click();
  await (await chooser).setFiles({
    name: basename(name),
    mimeType: '',
    buffer: Buffer.from(content),
  });
}

export async function downloaded(page, name) {
  const started = page.waitForEvent('download');
  await button(page, name).click();
  const download = await started;
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
