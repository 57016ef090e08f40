// XML 1.0, productions 4 and 4a, without the colon. Surrogates are known to come in pairs, and
// matching them singly keeps the patterns free of backtracking.
const START =
  'A-Z_a-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C\\u200D' +
  '\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uDB7F\\uF900-\\uFDCF\\uFDF0-\\uFFFD';
const REST = `${START}\\-.0-9\\xB7\\u0300-\\u036F\\u203F\\u2040\\uDC00-\\uDFFF`;

/** Sources of regular expressions. */
export const S = '[ \\t\\n\\r]';
export const NAME_CHAR = `[:${REST}]`;
export const NAME = `[:${START}]${NAME_CHAR}*`;
/** What stands between `&` and `;` (productions 66 and 68). */
export const CHARACTER_REFERENCE = '#[0-9]+|#x[0-9A-Fa-f]+';
export const REFERENCE = `${CHARACTER_REFERENCE}|${NAME}`;

const NC_NAME = new RegExp(`^[${START}][${REST}]*$`);

export function isNcName(text: string): boolean {
  return NC_NAME.test(text);
}

export interface RawAttribute {
  name: string;
  value: string;
}
