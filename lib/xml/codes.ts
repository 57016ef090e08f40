/** Stands for each code unit beyond ASCII. */
export const NOT_ASCII = 0x80;
/** Follows the last code. Legal XML never holds it, so every scan stops there. */
export const END = 0;
/** How far beyond the end reading is possible. */
export const PADDING = 320;

const TAB = 0x09;
const LINE_FEED = 0x0a;
const HIGH_BITS = 0x80808080;
const FOUR_SPACES = 0x20202020;
const encoder = new TextEncoder();

/**
 * The current chunk as one byte for each code unit. Scanning these takes a quarter of the time of
 * `charCodeAt`, and has none of the fixed cost of a regular expression.
 */
export class Codes {
  text = '';
  bytes = new Uint8Array(PADDING);
  view = new DataView(this.bytes.buffer);
  lineFeeds = 0;
  /** False if the text is sure to hold only characters that XML allows. */
  isSuspect = false;

  load(text: string): void {
    if (text === this.text) return;
    const { length } = text;
    if (this.bytes.length < 3 * length + PADDING) {
      this.bytes = new Uint8Array(3 * length + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    this.text = text;
    this.isSuspect = false;
    const { written } = encoder.encodeInto(text, this.bytes);
    if (written > length) this.narrow(written);
    this.survey(length);
    this.bytes.fill(END, length, length + PADDING);
  }

  /** From UTF-8 to one byte for each code unit. ASCII moves four bytes at a time. */
  private narrow(length: number): void {
    const { bytes, view } = this;
    for (let from = 0, to = 0; from < length; ) {
      const word = view.getInt32(from, true);
      if ((word & HIGH_BITS) === 0) {
        view.setInt32(to, word, true);
        from += 4;
        to += 4;
        continue;
      }
      // U+FFC0 and up: U+FFFE, U+FFFF, and the U+FFFD that the encoder puts for a lone surrogate.
      if ((word & 0xffff) === 0xbfef) this.isSuspect = true;
      const lead = word & 0xff;
      from += lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
      bytes[to++] = Math.min(lead, NOT_ASCII);
      if (lead >= 0xf0) bytes[to++] = NOT_ASCII;
    }
  }

  private survey(length: number): void {
    const { bytes, view } = this;
    view.setInt32(length, FOUR_SPACES);
    let lineFeeds = 0;
    for (let start = 0; start < length; start += 4) {
      const word = view.getInt32(start, true);
      // Subtracting a space sets the high bit of a byte that is a control.
      if (((word - FOUR_SPACES) & ~word & HIGH_BITS) === 0) continue;
      for (let index = start; index < start + 4; index++) {
        const code = bytes[index]!;
        if (code === LINE_FEED) lineFeeds++;
        else if (code < 0x20 && code !== TAB) this.isSuspect = true;
      }
    }
    this.lineFeeds = lineFeeds;
  }
}
