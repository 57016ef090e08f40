// The lane's tape for N-Triples and N-Quads. A plain IRI or literal is spelt there as it is in the
// input, so its bytes are copied, and no string or term is made for it.
import type * as RDF from '@rdfjs/types';
import { LONGEST_FIXED } from '../lane/start-tags';
import { decline, type Span, type Tape } from '../lane/tape';
import { lineEnd } from '../write/lines';
import { escapeString, spell } from '../write/terms';
import type { QuadWriter } from '../write/writer';
import type { Window } from '../xml/scan/window';

/** A term as N-Triples spells it. */
interface Spelt {
  readonly view: DataView;
  readonly from: number;
  readonly to: number;
}

/** A record is declined if its lines do not fit in this, after those that wait to be written. */
const CAPACITY = 2 ** 22;
const SPACE = 0x20;
const QUOTE = 0x22;
const LESS = 0x3c;
const GREATER = 0x3e;

/** Bytes that are added to at the end. */
class Bytes {
  length = 0;
  readonly buffer: Buffer;
  readonly view: DataView;

  constructor(capacity: number) {
    this.buffer = Buffer.allocUnsafe(capacity);
    this.view = new DataView(this.buffer.buffer, this.buffer.byteOffset, this.buffer.length);
  }

  reserve(count: number): void {
    if (this.length + count > this.buffer.length) decline();
  }

  byte(byte: number): void {
    this.buffer[this.length++] = byte;
  }

  text(text: string): void {
    this.length += this.buffer.write(text, this.length);
  }

  /**
   * For pieces as short as terms, this is faster than a call of `Buffer.copy`. Eight bytes of UTF-8
   * are never NaN, so they pass through a double unchanged.
   */
  copy(source: DataView, from: number, to: number): void {
    const { view } = this;
    const shift = this.length - from;
    this.length = to + shift;
    if (to - from < 8) {
      for (let at = from; at < to; at++) view.setUint8(at + shift, source.getUint8(at));
      return;
    }
    const last = to - 8;
    for (let at = from; at < last; at += 8)
      view.setFloat64(at + shift, source.getFloat64(at, true), true);
    view.setFloat64(last + shift, source.getFloat64(last, true), true);
  }

  since(from: number): Spelt {
    return { view: this.view, from, to: this.length };
  }
}

export class LineTape implements Tape<Spelt> {
  /** False if the lines surely hold no file IRI. One that is copied whole starts with "http". */
  mentionsFile = false;
  private window!: Window;
  /** The terms of the current record. */
  private readonly terms = new Bytes(CAPACITY);
  private readonly lines = new Bytes(CAPACITY);
  /** Where the current record starts in `lines`. */
  private committed = 0;
  private lineEnd!: Spelt;

  constructor(private readonly writer: QuadWriter) {}

  inGraph(graph: RDF.Term | undefined): this {
    this.lineEnd = this.constantOf(lineEnd(graph));
    return this;
  }

  /** The lines so far, valid until the next record. They come before any text that the writer has. */
  take(): Buffer {
    const lines = this.lines.buffer.subarray(0, this.committed);
    this.committed = 0;
    return lines;
  }

  begin(window: Window): void {
    const { lines } = this;
    const { text } = this.writer;
    this.window = window;
    this.terms.length = 0;
    lines.length = this.committed;
    // What the general path has written since the last record comes first.
    lines.reserve(3 * text.length);
    for (let piece; (piece = text.take()) !== ''; ) {
      this.mentionsFile ||= piece.includes('file:');
      lines.text(piece);
    }
    this.committed = lines.length;
  }

  constant(term: RDF.Term): Spelt {
    const text = spell(term);
    // Each name has a copy of its namespace here, so a huge one would be kept thousands of times.
    return text.length > LONGEST_FIXED ? decline() : this.constantOf(text);
  }

  term(term: RDF.Term): Spelt {
    const { terms } = this;
    const start = terms.length;
    const text = spell(term);
    this.mentionsFile ||= term.value.startsWith('file:');
    terms.reserve(3 * text.length);
    terms.text(text);
    return terms.since(start);
  }

  iri(prefix: Spelt | undefined, { from, to }: Span): Spelt {
    const { terms } = this;
    const start = terms.length;
    terms.reserve((prefix?.to ?? 2) + to - from);
    if (prefix === undefined) terms.byte(LESS);
    else terms.copy(prefix.view, 0, prefix.to - 1);
    terms.copy(this.window.view, from, to);
    terms.byte(GREATER);
    return terms.since(start);
  }

  escapes(char: string): boolean {
    return escapeString(char) !== char;
  }

  literal(empty: Spelt, { from, to }: Span): Spelt {
    const { terms } = this;
    const start = terms.length;
    terms.reserve(empty.to + to - from);
    terms.byte(QUOTE);
    terms.copy(this.window.view, from, to);
    terms.copy(empty.view, 1, empty.to);
    return terms.since(start);
  }

  add(subject: Spelt, predicate: Spelt, object: Spelt): void {
    const { lines, lineEnd: end } = this;
    lines.reserve(sizeOf(subject) + 1 + sizeOf(predicate) + 1 + sizeOf(object) + sizeOf(end));
    lines.copy(subject.view, subject.from, subject.to);
    lines.byte(SPACE);
    lines.copy(predicate.view, predicate.from, predicate.to);
    lines.byte(SPACE);
    lines.copy(object.view, object.from, object.to);
    lines.copy(end.view, end.from, end.to);
  }

  commit(): void {
    this.writer.hasQuads ||= this.lines.length > this.committed;
    this.committed = this.lines.length;
  }

  private constantOf(text: string): Spelt {
    const bytes = new Bytes(Buffer.byteLength(text));
    bytes.text(text);
    this.mentionsFile ||= text.includes('file:');
    return bytes.since(0);
  }
}

function sizeOf({ from, to }: Spelt): number {
  return to - from;
}
