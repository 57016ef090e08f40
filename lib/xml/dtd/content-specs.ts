// Checks the content models of ELEMENT declarations and the enumerations of ATTLIST declarations.
// They have no effect without validation, but must be well-formed.
// No pattern here repeats a group, which would overflow the stack on a long list.
import { trimSpace } from '../../common/strings';
import { NAME, NAME_CHAR, S } from '../syntax';

const NOT_IN_LIST = new RegExp(`(?!${NAME_CHAR}|${S})[^|]`);
const GAP_IN_LIST = new RegExp(`[(|]${S}*[|)]|${NAME_CHAR}${S}+${NAME_CHAR}`);
const MIXED = new RegExp(`^\\(${S}*#PCDATA(?:${S}*\\)\\*?|${S}*(\\|[^*?+,(]*\\))\\*)$`);
const TOKEN = new RegExp(`${S}*(?:([(,|])|(\\)|${NAME})[?*+]?)`, 'y');

/** Production 59, for a text in brackets. */
export function isEnumeration(text: string): boolean {
  return !NOT_IN_LIST.test(text.slice(1, -1)) && !GAP_IN_LIST.test(text);
}

/** Production 46. */
export function isContentSpec(written: string): boolean {
  const text = trimSpace(written);
  if (text === 'EMPTY' || text === 'ANY') return true;
  const mixed = MIXED.exec(text);
  if (mixed) return mixed[1] === undefined || isChildren(`(PCDATA${mixed[1]}`);
  return text.startsWith('(') && isChildren(text);
}

/** Productions 47 to 50. */
function isChildren(text: string): boolean {
  /** For each open group, its separator once that is known. */
  const groups: string[] = [];
  let wantsParticle = true;
  TOKEN.lastIndex = 0;
  do {
    const match = TOKEN.exec(text);
    if (match === null) return false;
    const token = match[1] ?? match[2]!;
    const isSeparator = token === ',' || token === '|';
    if (wantsParticle === (isSeparator || token === ')')) return false;
    wantsParticle = isSeparator || token === '(';
    if (token === '(') groups.push('');
    else if (token === ')') groups.pop();
    else if (isSeparator && (groups[groups.length - 1] ||= token) !== token) return false;
  } while (groups.length > 0);
  return TOKEN.lastIndex === text.length;
}
