// Reads one document, and resumes after each broken record.
//
//   <ex:T rdf:about="a"><ex:p>1</ex:p></ex:T>     passed on when it ends
//   <ex:T rdf:about="b"><ex:p>2</ex:q></ex:T>     an error: what it has given is dropped
//   <ex:T rdf:about="c"><ex:p>3</ex:p></ex:T>     reading resumes here
//
// `record-document.ts` holds each record back until it ends. After an error, `search.ts` goes back to
// the record's start, and has `pairing.ts` find the next record from the tags alone.
import { RdfXmlError } from '../../common/problems';
import { type DocumentContext, STOP } from '../document';
import { firstNeeded, isDamage, type ReadingResult, resultOfThrown } from '../document-reader';
import type { KeptText } from '../kept-text';
import { type Point, pointAfter } from '../text/locator';
import { RecordDocument } from './record-document';
import { RecordSearch, type UnclosedElements } from './search';

export class ResumingReader {
  readonly document: RecordDocument;
  /** Set while the next record is sought. */
  private search: RecordSearch | undefined;
  /** Whether the record has no error, but is so long that it may have lost its end and taken in later records. */
  private isChecking = false;
  /** The name of a collection or literal that was taken for cut off because it passed `recordLength`. */
  private presumedCutOff: string | undefined;

  constructor(
    private readonly context: DocumentContext,
    origin: Point,
    private readonly kept: KeptText,
    private readonly unclosed: UnclosedElements,
  ) {
    this.document = new RecordDocument(context, origin, unclosed);
  }

  /** Each step returns undefined if it has changed the state, and the next step is to follow. */
  read(): ReadingResult {
    for (;;) {
      const result = this.search ? this.searchOn(this.search) : this.readRecords();
      if (result !== undefined) return result;
    }
  }

  private readRecords(): ReadingResult | undefined {
    const { document, kept } = this;
    const { tokenizer } = document;
    try {
      for (let piece; (piece = kept.next()); ) {
        tokenizer.feed(piece.text, piece.utf8);
        if (document.needsCheck) return this.startSearch('checking', document.tooLong());
      }
      if (kept.hasEnded) tokenizer.finish();
    } catch (thrown) {
      const isOfRecord =
        isDamage(thrown) || (thrown instanceof RdfXmlError && document.isOverLimit);
      if (isOfRecord && document.canResume) return this.startSearch('skipping', thrown);
      return this.giveUp(thrown);
    }
    const needed = document.canResume ? document.resumableStart : firstNeeded(document);
    kept.forget(needed.offset);
    return { kind: 'caughtUp' };
  }

  private startSearch(kind: 'skipping' | 'checking', error: RdfXmlError): undefined {
    this.isChecking = kind === 'checking';
    this.search = new RecordSearch(this.document, error, this.kept, this.unclosed);
    return undefined;
  }

  private searchOn(search: RecordSearch): ReadingResult | undefined {
    const { document, kept } = this;
    const next = search.find();
    if (next === undefined) return { kind: 'caughtUp' };
    if (next === 'onlyLong') return this.readLongRecord(search.error);
    this.checkPresumption(search);
    const skipped = kept.from(search.start.offset).slice(0, next.index);
    const point = pointAfter(search.start, skipped);
    kept.forget((kept.cursor = point.offset));
    document.resume(point);
    for (const problem of search.problems(skipped)) this.context.options.onWarning?.(problem);
    this.search = undefined;
    if (next.kind === 'record') return undefined;
    document.close();
    return { kind: 'cutOff', at: point };
  }

  private readLongRecord(error: RdfXmlError): ReadingResult | undefined {
    const { document } = this;
    const mayGoOn = !document.isTooLong || document.reporter.validating;
    if (!this.isChecking || !mayGoOn) return this.giveUp(error);
    // A validator reads a record over the limit too, but cannot resume after an error in it.
    if (document.isTooLong) document.deliver();
    else document.record!.isChecked = true;
    this.search = undefined;
    return undefined;
  }

  /** If the end tag of `presumedCutOff` comes after all, its record was whole, but over the limit. */
  private checkPresumption({ start, strayEndTag, presumedCutOff }: RecordSearch): void {
    if (strayEndTag !== undefined && strayEndTag === this.presumedCutOff) {
      throw this.document.tooLong(start);
    }
    // Any other stray end tag shows that the document is not valid in either case.
    if (strayEndTag !== undefined || presumedCutOff) this.presumedCutOff = presumedCutOff;
  }

  /** Ends the document at something that no single record can be blamed for. */
  private giveUp(thrown: unknown): ReadingResult {
    const { document } = this;
    if (thrown === STOP) return resultOfThrown(thrown);
    if (document.isDelivering) throw thrown;
    if (document.record === undefined) document.events.interrupted?.();
    else if (document.reporter.validating) document.deliver();
    return resultOfThrown(thrown);
  }
}
