import { concatenate, type Input } from '../../common/bytes';
import { KeptText, REREAD_LENGTH } from '../kept-text';
import { Decoder } from '../text/decoder';
import { declaredLabel, type EncodingOptions, outerLabel } from '../text/encoding';
import { type TextHandler, TextSource } from '../text/source';
import type { DocumentStart, Joins } from './boundaries';

/** Decodes the input into the kept text, in an encoding that may change from one document to the next. */
export class Decoding {
  readonly kept = new KeptText();
  source: TextSource;
  /** The bytes of the kept text, each chunk with the offset at which its text ends. */
  private chunks: { end: number; bytes: Uint8Array }[] = [];
  /** Bytes to decode again in another encoding. The last entry comes first in the input. */
  private readonly backlog: Uint8Array[] = [];

  /** `onMore` is called whenever the kept text has grown, or the input has ended. */
  constructor(
    private readonly options: EncodingOptions,
    private readonly joins: Joins | undefined,
    private readonly onMore: () => void,
  ) {
    this.source = new TextSource(options, this.keep, joins === 'anyRoot');
  }

  write(piece: Input): void {
    this.source.write(piece);
    this.passOn();
  }

  end(): void {
    // A change of encoding sets `hasEnded` back, since the new decoder has to be ended too.
    while (!this.kept.hasEnded) {
      this.kept.hasEnded = true;
      this.source.end();
      this.passOn();
    }
  }

  /** Follows what the document at `offset` states. True if its bytes are to be decoded again. */
  chooseEncoding(offset: number, { opening, hasMark }: DocumentStart): boolean {
    const { encoding } = this.source;
    // The further roots of an XMP packet, for which `joins` is not set, share its encoding.
    const isFixed =
      this.joins === undefined || outerLabel(new Uint8Array(), this.options) !== undefined;
    if (isFixed || encoding === undefined || encoding.startsWith('utf-16')) return false;
    // The byte order mark of the first document is not in the kept text.
    const isMarked = hasMark || (offset === 0 && this.source.hasMark);
    const label = isMarked ? 'utf-8' : declaredLabel(opening);
    if (new Decoder(label).encoding === encoding) return false;
    this.source = new TextSource({ encoding: label }, this.keep);
    this.backlog.push(this.bytesFrom(offset));
    this.chunks = [];
    this.kept.restartAt(offset);
    return true;
  }

  /**
   * The bytes from the "<" at `offset` on. However wrong the encoding was, each "<" in the text was
   * that byte in the input, so counting them finds the place.
   */
  private bytesFrom(offset: number): Uint8Array {
    const bytes = concatenate(this.chunks.map((chunk) => chunk.bytes));
    const text = this.kept.from(offset);
    let start = bytes.length;
    for (let index = 0; (index = text.indexOf('<', index) + 1) > 0; ) {
      start = bytes.lastIndexOf(0x3c, start - 1);
    }
    return bytes.subarray(start);
  }

  private readonly keep: TextHandler = (text, utf8, raw) => {
    const { kept, chunks } = this;
    kept.add(text, utf8);
    // Only a further document can need the bytes again.
    if (raw === undefined || this.joins === undefined) return;
    // The bytes are copied, because the caller may fill its buffer again.
    chunks.push({ end: kept.end, bytes: new Uint8Array(raw) });
    if (chunks[0]!.end < kept.start) this.chunks = chunks.filter(({ end }) => end >= kept.start);
  };

  private passOn(): void {
    this.onMore();
    for (let bytes; (bytes = this.backlog.pop()); ) {
      if (bytes.length > REREAD_LENGTH) this.backlog.push(bytes.subarray(REREAD_LENGTH));
      this.source.write(bytes.subarray(0, REREAD_LENGTH));
      this.onMore();
    }
    this.kept.releaseBytes();
  }
}
