// The characters, names and references of XML 1.0, as regular expressions and tests.

// Productions 4 and 4a, without the colon. The halves of a surrogate pair are matched one by one,
// which keeps the patterns free of backtracking. A lone half is caught as a forbidden character.
export const START =
  'A-Z_a-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C\\u200D' +
  '\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uDB7F\\uF900-\\uFDCF\\uFDF0-\\uFFFD';
export const REST = `${START}\\-.0-9\\xB7\\u0300-\\u036F\\u203F\\u2040\\uDC00-\\uDFFF`;

// These are strings, from which larger regular expressions are built.
export const S = '[ \\t\\n\\r]';
export const NAME_CHAR = `[:${REST}]`;
export const NAME = `[:${START}]${NAME_CHAR}*`;
/** What stands between `&` and `;` (productions 66 and 68). */
export const CHARACTER_REFERENCE = '#[0-9]+|#x[0-9A-Fa-f]+';
export const REFERENCE = `${CHARACTER_REFERENCE}|${NAME}`;

/** The entities that need no declaration: section 4.6. */
export const PREDEFINED = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['apos', "'"],
]);

const NC_NAME = new RegExp(`^[${START}][${REST}]*$`);

const WHOLE_NAME = new RegExp(`^${NAME}$`);

export function isNcName(text: string): boolean {
  return NC_NAME.test(text);
}

export function isName(text: string): boolean {
  return WHOLE_NAME.test(text);
}

// These match every surrogate, because leaving out the pairs with the `u` flag is much slower.
const FORBIDDEN_10 = /[\0-\x08\x0B\x0C\x0E-\x1F\uD800-\uDFFF\uFFFE\uFFFF]/g;
/** XML 1.1 allows U+007F to U+009F only as references. U+0085 is a line end there. */
const FORBIDDEN_11 = /[\0-\x08\x0B\x0C\x0E-\x1F\x7F-\x84\x86-\x9F\uD800-\uDFFF\uFFFE\uFFFF]/g;

/** The index of the first character from `start` on that production 2 forbids, or -1. */
export function indexOfForbidden(text: string, start: number, isXml11: boolean): number {
  const pattern = isXml11 ? FORBIDDEN_11 : FORBIDDEN_10;
  for (pattern.lastIndex = start; pattern.test(text); pattern.lastIndex++) {
    const index = pattern.lastIndex - 1;
    const isSurrogatePair = text.codePointAt(index)! > 0xffff;
    if (!isSurrogatePair) return index;
  }
  return -1;
}
