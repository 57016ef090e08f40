// The pages of the manual, and the examples in them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));

export const read = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');

/** Code, and the output that follows it, if any does. */
const EXAMPLE = /^```(js|sh)\n([^]*?)^```\n(?:\n```(?:text|turtle)\n([^]*?)^```)?/gm;

/** A short example gives its one line of output in a comment after `console.log`. */
const outputInComment = (code) => /^console\.log\(.*\); \/\/ (.*\n)/m.exec(code)?.[1];

/** `line` is that of the opening fence. */
export const EXAMPLES = PAGES.flatMap((page) => {
  const text = read(page);
  return [...text.matchAll(EXAMPLE)].map(({ 1: language, 2: code, 3: output, index }) => {
    const line = text.slice(0, index).split('\n').length;
    return { page, line, language, code, output: output ?? outputInComment(code) };
  });
});
