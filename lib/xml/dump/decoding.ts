import type { Input } from '../../common/bytes';
import { Decoder } from '../text/decoder';
import { declaredLabel, type EncodingOptions, outerLabel } from '../text/encoding';
import { type TextHandler, TextSource } from '../text/source';
import type { Sign, Start } from './joints';
import { Tape } from './tape';

/** What is read a second time goes in small pieces, since it may soon be given up again. */
const REPLAY_LENGTH = 2048;

/** `utf8` is the same text as bytes, if that is at hand. */
interface Piece {
  readonly text: string;
  readonly utf8?: Uint8Array | undefined;
}

/** Decodes the input onto a tape, in an encoding that may change from one document to the next. */
export class Decoding {
  readonly tape = new Tape();
  /** Whether all of the input is on the tape. A change of encoding sets it back. */
  hasEnded = false;
  private source: TextSource;
  /** The last piece of the tape. It is kept only until the caller may fill its buffer again. */
  private latest: Piece | undefined;
  /** Bytes to decode again in another encoding. The last entry comes first in the input. */
  private readonly backlog: Uint8Array[] = [];

  /** `onMore` is called whenever the tape has grown, or the input has ended. */
  constructor(
    private readonly options: EncodingOptions,
    private readonly sign: Sign,
    private readonly onMore: () => void,
  ) {
    this.source = new TextSource(options, this.record, sign === 'anyRoot');
  }

  write(piece: Input): void {
    this.source.write(piece);
    this.passOn();
  }

  end(): void {
    while (!this.hasEnded) {
      this.hasEnded = true;
      this.source.end();
      this.passOn();
    }
  }

  invalidBytesMessage(): string | undefined {
    return this.source.invalidBytesMessage();
  }

  /** Some of the text from `offset` on, in whole characters. */
  pieceAt(offset: number): Piece {
    const { tape, latest } = this;
    if (latest?.text.length === tape.end - offset) return latest;
    const text = tape.from(offset);
    const partsPair = (text.codePointAt(REPLAY_LENGTH - 1) ?? 0) > 0xffff;
    return { text: text.slice(0, partsPair ? REPLAY_LENGTH - 1 : REPLAY_LENGTH) };
  }

  /** Follows what the document at `offset` states. True if its bytes are to be decoded again. */
  chooseEncoding(offset: number, { opening, hasMark }: Start): boolean {
    const { encoding } = this.source;
    const isFixed = outerLabel(new Uint8Array(), this.options) !== undefined;
    if (isFixed || encoding === undefined || encoding.startsWith('utf-16')) return false;
    // The byte order mark of the first document is not on the tape.
    const isMarked = hasMark || (offset === 0 && this.source.hasMark);
    const label = isMarked ? 'utf-8' : declaredLabel(opening);
    if (new Decoder(label).encoding === encoding) return false;
    this.source = new TextSource({ encoding: label }, this.record);
    this.backlog.push(this.tape.takeBytes(offset));
    this.hasEnded = false;
    return true;
  }

  private readonly record: TextHandler = (text, utf8, raw) => {
    // Only a further document can need the bytes again.
    this.tape.add(text, this.sign === 'nothing' ? undefined : raw);
    this.latest = { text, utf8 };
  };

  private passOn(): void {
    this.onMore();
    for (let bytes; (bytes = this.backlog.pop()); ) {
      if (bytes.length > REPLAY_LENGTH) this.backlog.push(bytes.subarray(REPLAY_LENGTH));
      this.source.write(bytes.subarray(0, REPLAY_LENGTH));
      this.onMore();
    }
    this.latest = undefined;
  }
}
