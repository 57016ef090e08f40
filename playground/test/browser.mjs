// Serves the built page from a folder of a local server, and opens it in Chromium.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';

const DIST = new URL('../dist/', import.meta.url);
const FOLDER = '/some/folder/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** The name and content of each file that has been served since the page was opened. */
export const served = new Map();
/** The server refuses the files whose names start with one of these. */
export const withheld = new Set();
let browser;
let opened = [];

const server = createServer(({ url }, response) => {
  const name = url.slice(FOLDER.length) || 'index.html';
  const file = new URL(name, DIST);
  const isWithheld = [...withheld].some((start) => name.startsWith(start));
  if (!url.startsWith(FOLDER) || !existsSync(file) || isWithheld)
    return response.writeHead(404).end();
  served.set(name, readFileSync(file));
  response.writeHead(200, { 'content-type': TYPES[extname(name)] }).end(served.get(name));
});

export const address = () => `http://127.0.0.1:${server.address().port}${FOLDER}`;

/** Opens the page, and waits until it shows its first document. */
export async function openPage({ fragment = '', ...options } = {}) {
  served.clear();
  const context = await browser.newContext({
    viewport: { width: 1280, height: 760 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  opened.push({ context, faults });
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`A script ran: ${dialog.message()}`));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  context.on('request', (request) => {
    const url = request.url();
    if (!url.startsWith(address()) && !/^(?:blob|data):/.test(url)) faults.push(`It loaded ${url}`);
  });
  await page.goto(address() + fragment);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator('#results[aria-busy="false"]').waitFor();

export const mochaHooks = {
  async beforeAll() {
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    // No name resolves, so not even a fault of the page can reach another host.
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    const found = execSync('command -v chromium || command -v google-chrome', { encoding: 'utf8' });
    browser = await chromium.launch({ executablePath: found.trim(), args });
  },

  /** Whatever a test does, the page must throw nothing, run no input and load nothing foreign. */
  async afterEach() {
    const pages = opened;
    opened = [];
    withheld.clear();
    for (const { context } of pages) await context.close();
    assert.deepEqual(
      pages.flatMap(({ faults }) => faults),
      [],
    );
  },

  async afterAll() {
    await browser?.close();
    server.close();
  },
};
