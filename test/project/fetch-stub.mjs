// Loaded before each example of the manual, so that no example reaches the network: `fetch` serves
// docs/samples as https://example.org/, and refuses every other URL.
import { readFile } from 'node:fs/promises';

const SITE = 'https://example.org/';
const SAMPLES = new URL('../../docs/samples/', import.meta.url);
const HEADERS = { 'content-type': 'application/xml' };

globalThis.fetch = async (resource) => {
  const { url } = new Request(resource);
  if (!url.startsWith(SITE)) throw new Error(`An example may only fetch from ${SITE}, not ${url}`);
  const body = await readFile(new URL(url.slice(SITE.length), SAMPLES));
  const response = new Response(body, { headers: HEADERS });
  return Object.defineProperty(response, 'url', { value: url });
};
