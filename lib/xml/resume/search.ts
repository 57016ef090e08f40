// The search for the record after a broken one: how much input it waits for, and what it reports.
import {
  byPosition,
  type Position,
  type Problem,
  printable,
  type RdfXmlError,
} from '../../common/problems';
import { linesLeftOut, skipWarning } from '../document-reader';
import type { KeptText } from '../kept-text';
import { type Point, positionAfter } from '../text/locator';
import { type PairingResult, type Resumption, TagPairing } from './pairing';
import { noEndTag, type OpenRecord, type RecordDocument } from './record-document';

/** How far beyond an element its end tag is looked for, before it is taken for unclosed. */
const LOOKAHEAD = 2 ** 20;
/** Up to this length, the search goes on with each piece of the input. */
const SHORT = 1024;
/**
 * A token that never ends shows only at the end of the input, and all after it is then read again.
 * After this many such tokens the rest is left out, or the time would be quadratic.
 */
const MOST_ENDLESS_TOKENS = 16;
const LONGEST_IDENTIFIER = 160;
const IDENTIFIER = /^<[^<>]*?[\s:](about|ID)\s*=\s*["']([^"'<>\s\0]*)/;

/**
 * The elements further on in the input that a search has found to lack their end tags, by their
 * offsets. Looking ahead anew for each of them would take quadratic time.
 */
export class UnclosedElements {
  endlessTokens = 0;
  /** Where to resume after each. The index counts from the start of the element. */
  private readonly resumptions = new Map<number, Resumption>();
  private lastOffset = 0;

  get(offset: number): Resumption | undefined {
    return this.resumptions.get(offset);
  }

  /** The indexes of `unclosed` count from the offset `start`. */
  add(start: number, unclosed: PairingResult['unclosed']): void {
    if (start > this.lastOffset) this.clear();
    for (const [index, next] of unclosed) {
      this.resumptions.set(start + index, { kind: next.kind, index: next.index - index });
      this.lastOffset = Math.max(this.lastOffset, start + index);
    }
  }

  clear(): void {
    if (this.resumptions.size > 0) this.resumptions.clear();
  }
}

export class RecordSearch {
  readonly start: Point;
  /** The name of an element with `rdf:parseType` that was taken for cut off because of its length. */
  presumedCutOff: string | undefined;
  private readonly record: OpenRecord | undefined;
  /** Where the possible properties start that are dropped with the broken record. */
  private readonly heldFrom: Point | undefined;
  /** False if nothing but a limit speaks against the record. */
  private readonly isBroken: boolean;
  private readonly pairing: TagPairing;
  /** How many characters the pairing is shown at most, and how many it was shown last. */
  private horizon: number;
  private shown = 0;

  constructor(
    private readonly document: RecordDocument,
    readonly error: RdfXmlError,
    private readonly kept: KeptText,
    private readonly unclosed: UnclosedElements,
  ) {
    const start = (this.start = document.resumableStart);
    this.record = document.record;
    this.heldFrom = document.held?.start;
    this.isBroken = error.code !== 'limit-exceeded';
    this.pairing = new TagPairing(document.earlier!, this.isBroken);
    this.horizon = Math.max(document.tokenizer.offset - start.offset, 0) + 2 * LOOKAHEAD;
    if (error.code === 'unexpected-end' && ++unclosed.endlessTokens > MOST_ENDLESS_TOKENS) {
      unclosed.add(start.offset, [[0, { kind: 'endOfDocument', index: kept.end - start.offset }]]);
    }
  }

  /** The name of the first end tag that the search has met outside all elements. */
  get strayEndTag(): string | undefined {
    return this.pairing.strayEndTag;
  }

  /** Undefined until enough input has come. `onlyLong` if the record shows no damage. */
  find(): Resumption | 'onlyLong' | undefined {
    const { start, kept } = this;
    const known = this.unclosed.get(start.offset);
    if (known) return known;
    const length = kept.end - start.offset;
    // Each round copies the text. Waiting until it has grown by a quarter keeps the time linear.
    const hasGrown = length <= SHORT || length >= Math.min(1.25 * this.shown, this.horizon);
    if (!hasGrown && !kept.hasEnded) return undefined;
    this.shown = length;
    return this.findIn(kept.from(start.offset));
  }

  private findIn(text: string): Resumption | 'onlyLong' | undefined {
    const { document, pairing } = this;
    for (; ; this.horizon *= 2) {
      const { horizon } = this;
      const isAll = this.kept.hasEnded && text.length <= horizon;
      let found = pairing.readOn(text.slice(0, horizon), isAll);
      if (!found && text.length < horizon) return undefined;
      found ??= pairing.takeForUnclosed(horizon - LOOKAHEAD);
      if (!this.isBroken && !(found && this.showsDamage(found))) return 'onlyLong';
      // A collection or literal that seems to hold records may yet be valid. Unless the indentation
      // shows them to be records, its end tag is awaited up to the limit, and only the text is kept.
      const mayBeValid = !this.isBroken && found?.holder?.parseType !== undefined;
      const waits = !found || (mayBeValid && !found.holder!.hasRecord);
      if (waits && horizon <= document.limiter.limits.recordLength) continue;
      if (found) {
        if (mayBeValid) this.presumedCutOff = found.holder!.name;
        this.unclosed.add(this.start.offset, found.unclosed);
        return found.next;
      }
      if (document.reporter.validating) return 'onlyLong';
      throw document.tooLong(this.start);
    }
  }

  /** Whether a record that has given no error seems to have taken in later records. */
  private showsDamage({ next, unclosed, isCertain, holder }: PairingResult): boolean {
    const { document } = this;
    if (unclosed.length === 0) return false;
    if (isCertain) return true;
    if (holder?.parseType) {
      // A validator reads a valid collection of any length, so it also needs the sign of the indentation.
      const readsOn = document.reporter.validating && !(document.isTooLong && holder.hasRecord);
      return next.kind === 'record' && !readsOn;
    }
    // Any other element takes in records without an error only if each of them is repaired.
    return document.isOverLimit || (holder !== undefined && this.record!.warnings.length > 0);
  }

  /** What to report, now that `skipped` is known to be left out. */
  problems(skipped: string): Problem[] {
    const { start, record, heldFrom } = this;
    const next = positionAfter(start, skipped);
    const cause = this.cause(skipped, next);
    if (this.document.reporter.validating) {
      const earlier = record?.warnings.filter((each) => byPosition(each, next) < 0) ?? [];
      return [...earlier, cause];
    }
    const content = skipped.trimEnd();
    if (content === '' && heldFrom === undefined) {
      return [skipWarning(cause, 'Any further records are lost')];
    }
    const first = heldFrom ?? positionAfter(start, content.slice(0, content.search(/\S/)));
    const iri = this.identifier(content)?.slice(0, LONGEST_IDENTIFIER);
    const what = iri === undefined ? '' : `, with the record "${printable(iri)}"`;
    return [skipWarning(cause, linesLeftOut(first, positionAfter(start, content)) + what)];
  }

  /** A fault at or beyond `next`, where reading goes on, only follows from a missing end tag. */
  private cause(skipped: string, next: Position): Problem {
    const { start, record, error } = this;
    const name = /^<([^\s<>/]+)/.exec(skipped)?.[1];
    const isBeyond =
      error.code === 'unexpected-end'
        ? this.unclosed.get(start.offset) !== undefined
        : !this.isBroken || byPosition(error, next) >= 0;
    return (isBeyond && record && name ? noEndTag(name, start) : error).problem;
  }

  private identifier(skipped: string): string | undefined {
    const attribute = this.record?.tag?.attributes.find(
      ({ name }) => name.local === 'about' || name.local === 'ID',
    );
    const [, local, value] = attribute
      ? ['', attribute.name.local, attribute.value]
      : (IDENTIFIER.exec(skipped.slice(0, SHORT)) ?? []);
    return local === 'ID' ? `#${value}` : value;
  }
}
