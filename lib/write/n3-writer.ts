// The only file that touches n3, whose version is pinned because private members are overridden.
import type * as RDF from '@rdfjs/types';

declare class WriterInternals {
  constructor(options: { format: string });
  _escape: RegExp;
  _escapeAll: RegExp;
  _characterReplacer: (character: string) => string;
  protected _lineMode: boolean;
  protected _hasPrefixes: boolean;
  protected _subject: RDF.Term | null;
  protected readonly _inDefaultGraph: boolean;
  protected _write(text: string): void;
  protected _endStatement(): void;
  protected _writeQuad(s: RDF.Term, p: RDF.Term, o: RDF.Term, g: RDF.Term, done: Done): void;
  protected _encodeIriOrBlank(term: RDF.Term): string;
  protected _encodePredicate(term: RDF.Term): string;
  protected _encodeObject(term: RDF.Term): string;
  protected _encodeQuad(term: RDF.BaseQuad): string;
  addPrefixes(prefixes: Record<string, string>): void;
}
type Done = (error: unknown) => void;

// The whole of n3 takes four times as long to load, and this file has no types.
const Writer: typeof WriterInternals = require('n3/lib/N3Writer').default;

/** n3 matches prefixes by a pattern that needs stack for each character. */
const LONGEST_ABBREVIATED_IRI = 2048;

/** n3 swallows the exceptions of a call that has no callback, and drops the quad. */
const rethrow: Done = (error) => {
  throw error;
};

/** n3's writer with its faults in terms mended, writing to `text`. */
export class N3Writer extends Writer {
  text = '';

  constructor(format: string) {
    super({ format });
    // For Turtle n3 would leave some controls as they are, and escape emoji and rare ideographs.
    const { _escape, _escapeAll, _characterReplacer } = new Writer({ format: 'ntriples' });
    Object.assign(this, { _escape, _escapeAll, _characterReplacer });
  }

  quad({ subject, predicate, object, graph }: RDF.Quad): void {
    if (this._subject !== null && this._inDefaultGraph && !subject.equals(this._subject)) {
      this.endStatement();
    }
    this._writeQuad(subject, predicate, object, graph, rethrow);
  }

  /** Leaves a blank line after it. */
  endStatement(): void {
    if (this._subject === null) return;
    this._endStatement();
    this._write('\n');
  }

  end(): void {
    this._endStatement();
  }

  protected override _write(text: string): void {
    this.text += text;
  }

  protected override _encodeIriOrBlank(term: RDF.Term): string {
    if (term.termType !== 'NamedNode' || !this._hasPrefixes) return super._encodeIriOrBlank(term);
    const { value } = term;
    const encoded = value.length > LONGEST_ABBREVIATED_IRI ? value : super._encodeIriOrBlank(term);
    // With a prefix named "urn", n3 takes the IRI urn:isbn:1 for a prefixed name.
    return encoded === value ? `<${value}>` : encoded;
  }

  /** n3 recurses for each nested triple term, and writes `a` inside one even in N-Triples. */
  protected override _encodeQuad(triple: RDF.BaseQuad): string {
    let text = '';
    let depth = 0;
    let term: RDF.Term = triple;
    for (; term.termType === 'Quad'; term = term.object, depth++) {
      const verb = this._lineMode
        ? this._encodeIriOrBlank(term.predicate)
        : this._encodePredicate(term.predicate);
      text += `<<( ${this._encodeIriOrBlank(term.subject)} ${verb} `;
    }
    return text + this._encodeObject(term) + ' )>>'.repeat(depth);
  }
}
