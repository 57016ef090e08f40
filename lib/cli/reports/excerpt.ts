// A line of the source with a caret under a place, fitted to a terminal.
import { printable } from '../../common/problems';
import { INVALID_BYTES, REPLACEMENT } from '../../xml/text/decoder';
import type { SourceLine } from './source-window';

/** One character as it is shown, and how many columns it takes. */
interface Glyph {
  readonly text: string;
  readonly width: number;
}

const TAB = '  ';
const CUT = '…';
const NARROWEST = 20;
const WIDEST = 200;
const NO_WIDTH = /(?!\xAD)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11FF]/u;
/** The wide and full-width blocks of Unicode's East Asian Width property, and emoji. */
const WIDE =
  /[\u1100-\u115F\u2E80-\u303E\u3041-\uA4CF\uA960-\uA97F\uAC00-\uD7A3\uF900-\uFAFF\uFE10-\uFE19\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6\u{16FE0}-\u{1B2FF}\u{20000}-\u{3FFFD}]|(?!\p{RI})\p{Emoji_Presentation}/u;

function glyphOf(char: string): Glyph {
  if (char === INVALID_BYTES) return glyphOf(REPLACEMENT);
  const text = char === '\t' ? TAB : printable(char);
  if (text !== char) return { text, width: text.length };
  return { text, width: NO_WIDTH.test(char) ? 0 : WIDE.test(char) ? 2 : 1 };
}

const widthOf = (glyphs: Glyph[]): number => glyphs.reduce((sum, { width }) => sum + width, 0);
const joined = (glyphs: Glyph[]): string => glyphs.map(({ text }) => text).join('');

/** The first glyphs, as many as fit, and a mark if others are left out. */
function fitted(glyphs: Glyph[], room: number): Glyph[] {
  if (widthOf(glyphs) <= room) return glyphs;
  let used = CUT.length;
  return [...glyphs.filter(({ width }) => (used += width) <= room), glyphOf(CUT)];
}

/** The text to show in `columns` columns, and how many columns stand before the caret. */
export function excerpt(line: SourceLine, columns: number): { text: string; indent: number } {
  const room = Math.min(Math.max(columns, NARROWEST), WIDEST);
  const after = Array.from(line.after, glyphOf);
  // What follows the place is the fault itself, so it gets the larger share of a long line.
  const roomBefore = room - Math.min(Math.max(widthOf(after), 1), Math.floor((2 * room) / 3));
  const before = fitted(Array.from(line.before, glyphOf).reverse(), roomBefore).reverse();
  const indent = widthOf(before);
  return { text: joined(before) + joined(fitted(after, room - indent)), indent };
}
