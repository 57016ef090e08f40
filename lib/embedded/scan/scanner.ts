// Finds XMP packets by their bytes alone: XMP Specification Part 1, section 7.3.2. Phones and
// others leave out the xpacket instructions, so x:xmpmeta is looked for as well.
import { concatenate, PIECE_LENGTH } from '../../common/bytes';
import { byteString } from '../../common/strings';

export interface FoundPacket {
  readonly offset: number;
  /** Whether the bytes before it are those that the format puts before the file's own packet. */
  readonly isMarked: boolean;
  /** Absent if the packet has no end, or is longer than allowed. */
  readonly bytes: Uint8Array | undefined;
  readonly isTooLong: boolean;
}

interface OpenPacket {
  readonly offset: number;
  readonly isMarked: boolean;
  /** A header is `<?xpacket begin`, and a wrapper is the start tag of `x:xmpmeta`. */
  readonly startsWith: 'header' | 'wrapper';
  /** The zero bytes that complete the last ">". Only little-endian UTF-16 and UTF-32 have any. */
  readonly trailingZeros: number;
  readonly parts: Uint8Array[];
  /** The offset up to which `parts` reach. */
  end: number;
  hasRdf: boolean;
  /** Set once a wrapper has ended: how many of `parts` reach to its end, and the offset there. */
  whole?: { readonly parts: number; readonly end: number };
  /** Whether only padding has come since, so that a further root may follow. */
  isBetweenRoots?: boolean;
}

const TAG =
  /^<(?:(?<header>\?xpacket\s+begin\s*=)|(?<trailer>\?xpacket\s+end[^>]*>)|(?<wrapper>x:x[am]pmeta[\s>])|(?<wrapperEnd>\/x:x[am]pmeta\s*>)|rdf:RDF)/;
/** What follows the "<" in a match of `TAG`. Testing it first skips most of a picture's bytes. */
const SECOND_CHARACTERS = Array.from('?x/r', (char) => char.charCodeAt(0));
const LONGEST_TAG = 48;
const LESS_THAN = 0x3c;
/** How many bytes the window keeps before and after the part that is being searched. */
const BEHIND = 64;
const AHEAD = 4 * LONGEST_TAG;
/** A header and a wrapper that start within this many bytes belong to one packet. */
const LONGEST_PROLOGUE = 1024;
/** The index of U+FEFF in a header. */
const BYTE_ORDER_MARK = '<?xpacket begin="'.length;

/** Takes a file in chunks, and holds no more of it than the packet that is open. */
export class PacketScanner {
  private readonly window = new Uint8Array(BEHIND + PIECE_LENGTH + AHEAD);
  private filled = BEHIND;
  /** The offset in the file of the window's first byte. The search goes on at index `BEHIND`. */
  private start = -BEHIND;
  private open: OpenPacket | undefined;

  constructor(
    private readonly longest: number,
    private readonly mark: RegExp | undefined,
    private readonly onPacket: (packet: FoundPacket) => void,
  ) {}

  write(chunk: Uint8Array): void {
    for (let taken = 0; taken < chunk.length; ) {
      const piece = chunk.subarray(taken, taken + this.window.length - this.filled);
      this.window.set(piece, this.filled);
      this.filled += piece.length;
      taken += piece.length;
      if (this.filled === this.window.length) this.searchUpTo(this.filled - AHEAD);
    }
  }

  end(): void {
    this.searchUpTo(this.filled);
    this.giveUp(false);
  }

  private searchUpTo(end: number): void {
    const { window } = this;
    const part = window.subarray(0, end);
    for (let index = BEHIND - 1; (index = part.indexOf(LESS_THAN, index + 1)) >= 0; ) {
      const width = window[index + 1] ? 1 : window[index + 2] ? 2 : 4;
      if (SECOND_CHARACTERS.includes(window[index + width]!)) this.tagAt(index, width);
    }
    this.checkPadding(end);
    if (this.open) this.take(this.open, end);
    window.copyWithin(0, end - BEHIND, this.filled);
    this.start += end - BEHIND;
    this.filled -= end - BEHIND;
  }

  /** `width` is the number of bytes in each ASCII character. */
  private tagAt(index: number, width: number): void {
    const last = Math.min(index + LONGEST_TAG * width, this.filled);
    let text = '';
    for (let at = index; at < last; at += width) text += String.fromCharCode(this.window[at]!);
    const tag = TAG.exec(text);
    if (tag === null) return;
    const { header, wrapper, trailer, wrapperEnd } = tag.groups!;
    this.checkPadding(index);
    const { open } = this;
    if (open?.isBetweenRoots && !header) {
      if (trailer || wrapperEnd) this.giveUp(false);
      else open.isBetweenRoots = false;
      return;
    }
    if (header || wrapper) return this.opening(header ? 'header' : 'wrapper', index, width);
    if (open === undefined) return;
    const end = index + (tag[0].length - 1) * width + 1 + open.trailingZeros;
    // With neither a header nor a mark, the next wrapper may be another item, as in HEIF.
    if (wrapperEnd && (open.startsWith === 'header' || open.isMarked)) {
      this.take(open, end);
      open.whole = { parts: open.parts.length, end: open.end };
      open.isBetweenRoots = true;
    } else if (wrapperEnd || (trailer && open.startsWith === 'header')) {
      this.close(open, end);
    } else {
      open.hasRdf = true;
    }
  }

  /** Ends a packet that is between roots, if anything but padding comes before `index`. */
  private checkPadding(index: number): void {
    if (!this.open?.isBetweenRoots) return;
    const since = this.window.subarray(this.open.end - this.start, index);
    if (since.some((byte) => byte > 0x20)) this.giveUp(false);
  }

  private opening(startsWith: OpenPacket['startsWith'], index: number, width: number): void {
    const { open, window } = this;
    const isInPrologue =
      open && !open.hasRdf && !open.whole && this.start + index < open.offset + LONGEST_PROLOGUE;
    if (isInPrologue && open.startsWith !== startsWith) return;
    this.giveUp(false);
    // From the "<" on, ASCII has the same bytes in both byte orders. A zero before the "<" suggests
    // big-endian, unless the header's U+FEFF shows otherwise.
    const isBigEndian =
      window[index - 1] === 0 && window[index + BYTE_ORDER_MARK * width + 1] !== 0xfe;
    const trailingZeros = isBigEndian ? 0 : width - 1;
    const first = index - (width - 1 - trailingZeros);
    const before = byteString(window.subarray(Math.max(first - BEHIND, 0), first));
    const offset = this.start + first;
    this.open = {
      offset,
      isMarked: this.mark?.test(before) ?? false,
      startsWith,
      trailingZeros,
      parts: [],
      end: offset,
      hasRdf: false,
    };
  }

  /** Adds the window's bytes up to `index` to the packet, unless that makes it too long. */
  private take(open: OpenPacket, index: number): void {
    if (this.start + index - open.offset > this.longest) return this.giveUp(true);
    if (this.start + index <= open.end) return;
    open.parts.push(this.window.slice(open.end - this.start, index));
    open.end = this.start + index;
  }

  private close(open: OpenPacket, index: number): void {
    this.take(open, index);
    if (this.open === undefined) return;
    this.open = undefined;
    const { offset, isMarked, parts } = open;
    this.onPacket({ offset, isMarked, bytes: concatenate(parts), isTooLong: false });
  }

  /** Passes on the whole roots of the open packet. A rest that has no end, or is too long, has no bytes. */
  private giveUp(isTooLong: boolean): void {
    const { open } = this;
    this.open = undefined;
    if (open === undefined) return;
    const { offset, isMarked, parts, whole } = open;
    if (whole) {
      const bytes = concatenate(parts.slice(0, whole.parts));
      this.onPacket({ offset, isMarked, bytes, isTooLong: false });
    }
    // A header with no rdf:RDF after it is no packet, but a string, as in a program that writes XMP.
    if (open.isBetweenRoots || !open.hasRdf) return;
    this.onPacket({ offset: whole?.end ?? offset, isMarked, bytes: undefined, isTooLong });
  }
}
