import { detach } from '../common/strings';

/** V8 maps fresh memory for each string over 128 kB, which is slow, so pieces stay below that. */
const FULL_PIECE = 2 ** 15;

/**
 * Output that waits to be taken. It is kept in pieces, because a small input can give more text than
 * one string can hold: each line of N-Triples repeats its IRIs.
 */
export class TextQueue {
  private readonly fullPieces: string[] = [];
  private last = '';

  /** `finish` is applied to each piece as it is taken. */
  constructor(private readonly finish = (piece: string): string => piece) {}

  get length(): number {
    return this.fullPieces.reduce((sum, piece) => sum + piece.length, this.last.length);
  }

  add(text: string): void {
    if (this.last.length > FULL_PIECE) this.endPiece();
    this.last += text;
  }

  /** Moves all the text of `other` to the end of this queue. */
  append(other: TextQueue): void {
    if (other.fullPieces.length > 0) {
      if (this.last !== '') this.endPiece();
      for (const piece of other.fullPieces.splice(0)) this.fullPieces.push(piece);
    }
    this.add(other.take());
  }

  /** The next piece, or '' when all has been taken. */
  take(): string {
    if (this.fullPieces.length > 0) return this.finish(this.fullPieces.shift()!);
    const { last } = this;
    this.last = '';
    return this.finish(last);
  }

  takeAll(): string {
    return this.finish(this.fullPieces.splice(0).join('')) + this.take();
  }

  private endPiece(): void {
    // Until it is flattened, a joined string takes several times the memory of its characters.
    this.fullPieces.push(detach(this.last));
    this.last = '';
  }
}
