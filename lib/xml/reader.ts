import { type Input, piecesOf } from '../common/bytes';
import { type LimitOptions, limitsFrom } from '../common/limits';
import { type ReporterOptions, START } from '../common/problems';
import { type DocumentContext, STOP, XmlDocument, type XmlSetup } from './document';
import type { XmlContext, XmlHandler } from './events';
import { DocumentSequence, type SequenceOptions } from './join/documents';
import type { Point } from './scan/window';
import { TextSource } from './text/source';

export interface XmlOptions extends SequenceOptions, ReporterOptions {
  limits?: LimitOptions | undefined;
}

/** Strings or bytes in, namespace-resolved events out. Each document gets a handler of its own. */
export class XmlReader {
  private readonly input: DocumentSequence | OneDocument;

  constructor(
    options: XmlOptions,
    setup: XmlSetup,
    createHandler: (context: XmlContext) => XmlHandler,
  ) {
    // Joined documents share one allowance. Their offsets count from the start of the whole input,
    // so `earlierInput` need not grow from one to the next.
    const { expansion = { added: 0, earlierInput: 0 } } = setup;
    const limits = limitsFrom(options.limits);
    const context = { options, limits, setup: { ...setup, expansion }, createHandler };
    const { line, column } = setup.origin ?? START;
    const goesBack = options.keepGoing || setup.validating || setup.joins;
    const Reader = goesBack ? DocumentSequence : OneDocument;
    this.input = new Reader(options, context, { line, column, offset: 0 });
  }

  write(input: Input): void {
    for (const piece of piecesOf(input)) this.input.write(piece);
  }

  end(): void {
    this.input.end();
  }
}

/** Reads one document and stops at its first error. It keeps no text to go back to. */
class OneDocument {
  private readonly source: TextSource;
  private readonly document: XmlDocument;
  private stopped = false;

  constructor(
    options: XmlOptions,
    { limits, setup, createHandler }: Omit<DocumentContext, 'invalidBytesMessage'>,
    origin: Point,
  ) {
    this.source = new TextSource(options, (text, utf8) => this.document.tokenizer.feed(text, utf8));
    const invalidBytesMessage = (): string | undefined => this.source.invalidBytesMessage();
    this.document = new XmlDocument(
      { options, limits, setup, createHandler, invalidBytesMessage },
      origin,
    );
  }

  write(piece: Input): void {
    this.untilStopped(() => this.source.write(piece));
  }

  end(): void {
    this.untilStopped(() => {
      this.source.end();
      this.document.tokenizer.finish();
    });
  }

  private untilStopped(work: () => void): void {
    try {
      if (!this.stopped) work();
    } catch (thrown) {
      this.stopped = true;
      if (thrown === STOP) return;
      this.document.handler.interrupted?.();
      throw thrown;
    }
  }
}
