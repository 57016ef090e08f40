// Loose markup is HTML that is not well-formed XML, and that a publisher has left unescaped in an
// element meant for text, such as the description of a feed's item.
import { NAME, S } from '../syntax';

/** A CDATA section, a comment, or the start of a tag, up to the next "<". */
const MARKUP = new RegExp(
  `<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)|<!--[^]*?(?:-->|$)|<(?:(/?)(${NAME})|[/!])[^<]*`,
  'g',
);
const ATTRIBUTE = new RegExp(`${S}+(${NAME})${S}*=${S}*(?:"[^"]*"|'[^']*')`, 'y');
const END_OF_TAG = new RegExp(`${S}*(/?)>`, 'y');

/**
 * Looks at the content of `element` from `start` on. If the content is not well-formed but has its
 * own end tag, `end` is the index of that tag. If it is well-formed, or beyond repair because
 * `parent` ends first, `end` is how far it was checked. Undefined if the text ends too soon.
 */
export function findLooseMarkup(
  text: string,
  start: number,
  element: string,
  parent: string | undefined,
): { isLoose: boolean; end: number } | undefined {
  const open: string[] = [];
  let isLoose = false;
  MARKUP.lastIndex = start;
  for (let match; (match = MARKUP.exec(text)); ) {
    const { 0: token, 1: slash, 2: name, index: end } = match;
    if (/^<!(?:--|\[CDATA\[)/.test(token)) continue;
    if (MARKUP.lastIndex === text.length && !token.includes('>')) break;
    const kind = name === undefined ? 'broken' : kindOfTag(token, slash!.length + name.length + 1);
    if (!slash) {
      if (kind === 'open') open.push(name!);
      isLoose ||= kind === 'broken';
    } else if (!isLoose && kind === 'open' && name === open.at(-1)) {
      open.pop();
    } else if (name === element) {
      return { isLoose: isLoose || open.length > 0, end };
    } else if (name === parent) {
      return { isLoose: false, end };
    } else {
      isLoose = true;
    }
  }
  return undefined;
}

function kindOfTag(token: string, afterName: number): 'open' | 'empty' | 'broken' {
  const names = new Set<string>();
  ATTRIBUTE.lastIndex = END_OF_TAG.lastIndex = afterName;
  for (let match; (match = ATTRIBUTE.exec(token)); END_OF_TAG.lastIndex = ATTRIBUTE.lastIndex) {
    if (names.size === names.add(match[1]!).size) return 'broken';
  }
  const end = END_OF_TAG.exec(token);
  return end === null ? 'broken' : end[1] ? 'empty' : 'open';
}

/** Replaces each CDATA section by its text, escaped, because HTML has no such sections. */
export function withoutCdataSections(markup: string): string {
  return markup.replace(MARKUP, (token) =>
    token.startsWith('<![CDATA[')
      ? token.slice(9, -3).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
      : token,
  );
}
