import { concatenate, type Input } from '../../common/bytes';
import { Decoder } from './decoder';
import {
  type EncodingOptions,
  holdsLabel,
  invalidBytesMessage,
  isHeaderLabel,
  xmlLabel,
} from './encoding';

/** `utf8` is the same text as bytes, if the input is valid UTF-8. `raw` is the chunk that gave it. */
export type TextHandler = (text: string, utf8?: Uint8Array, raw?: Uint8Array) => void;

/**
 * Turns the chunks of an input, strings or bytes, into text. It detects the encoding, drops the
 * byte order mark, and never passes on half of a character.
 */
export class TextSource {
  /** Whether the input has started with a byte order mark. */
  hasMark = false;
  /** The first bytes, which are held until there are enough to tell the encoding. */
  private head: Uint8Array | undefined;
  private decoder: Decoder | undefined;
  /** The first half of a surrogate pair that ended a string. */
  private held = '';
  private isAtStart = true;
  private isFromHeader = false;

  constructor(
    private readonly options: EncodingOptions,
    private readonly handler: TextHandler,
    /** For joined documents, whose reader looks at each XML declaration itself. */
    private readonly ignoresDeclaration = false,
  ) {}

  /** Undefined if the input is strings. */
  get encoding(): string | undefined {
    return this.decoder?.encoding;
  }

  /** The message for `INVALID_BYTES`. Undefined for strings, where that is just a lone surrogate. */
  invalidBytesMessage(): string | undefined {
    return this.decoder && invalidBytesMessage(this.decoder.encoding, this.isFromHeader);
  }

  write(piece: Input): void {
    if (typeof piece === 'string') {
      this.startDecoding();
      const text = this.held + piece;
      this.held = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : '';
      this.deliver(text.slice(0, text.length - this.held.length));
    } else if (this.decoder) {
      this.deliver(this.decoder.write(piece), this.decoder.utf8, piece);
    } else {
      this.head = this.head ? concatenate([this.head, piece]) : piece;
      if (holdsLabel(this.head)) this.startDecoding();
      // The bytes are copied, because the caller may fill its buffer again.
      else this.head = new Uint8Array(this.head);
    }
  }

  end(): void {
    this.startDecoding();
    const rest = this.held + (this.decoder?.end() ?? '');
    if (rest !== '') this.deliver(rest);
  }

  private startDecoding(): void {
    const { head, options } = this;
    if (head === undefined) return;
    this.head = undefined;
    const label = xmlLabel(head, options, this.ignoresDeclaration);
    this.decoder = new Decoder(label);
    this.isFromHeader = isHeaderLabel(head, options);
    this.write(head);
  }

  private deliver(text: string, utf8?: Uint8Array, raw?: Uint8Array): void {
    const hasMark = this.isAtStart && text.startsWith('\uFEFF');
    if (text !== '') this.isAtStart = false;
    this.hasMark ||= hasMark;
    if (hasMark) this.handler(text.slice(1), utf8?.subarray(3), raw);
    else this.handler(text, utf8, raw);
  }
}
