import type * as RDF from '@rdfjs/types';
import { detach } from '../strings';
import { N3Writer } from './n3-writer';

export const SYNTAXES = ['turtle', 'ntriples', 'nquads', 'trig'] as const;
export type Syntax = (typeof SYNTAXES)[number];

/** n3 tries each prefix on each IRI, so more would make writing quadratic. */
const MOST_PREFIXES = 256;
/** Of the XML names, Turtle refuses those that start with "_" or end with ".". */
const PREFIX_NAME = /^(?!_)[^:]{0,256}(?<!\.)$/;
const NAMESPACE = /^[A-Za-z][A-Za-z0-9+.-]*:[^\0- "<>\\^`{|}\x7F]{0,1024}$/;
/** A reader resolves these away in the declaration. */
const DOT_SEGMENT = /[/:]\.\.?(?:[/?#]|$)/;

/** Quads in, text out. The grammar has made sure that each term can be written. */
export class QuadWriter {
  private readonly n3: N3Writer;
  private readonly names = new Set<string>();
  private readonly namespaces = new Set<string>();
  /** Declarations wait for the next quad, so that they form one block. */
  private pending: [name: string, namespace: string][] = [];

  constructor(syntax: Syntax) {
    this.n3 = new N3Writer(syntax);
  }

  /** A name keeps its first meaning: n3 would go on using it for both. */
  prefix(name: string, namespace: string): void {
    if (this.names.size === MOST_PREFIXES || this.names.has(name)) return;
    if (this.namespaces.has(namespace) || !PREFIX_NAME.test(name)) return;
    if (!NAMESPACE.test(namespace) || DOT_SEGMENT.test(namespace)) return;
    this.names.add(detach(name));
    // The default namespace gives way to a named prefix for the same IRI, which n3 meets later.
    if (name !== '') this.namespaces.add(detach(namespace));
    this.pending.push([name, namespace]);
  }

  quad(quad: RDF.Quad): void {
    if (this.pending.length > 0) this.declarePending();
    this.n3.quad(quad);
  }

  /** The length of what `take` would give. */
  get length(): number {
    return this.n3.text.length;
  }

  /** What has been written since the last call. */
  take(): string {
    const { text } = this.n3;
    this.n3.text = '';
    return text;
  }

  end(): string {
    this.n3.end();
    return this.take();
  }

  private declarePending(): void {
    const useful = this.pending.filter(([name, iri]) => name !== '' || !this.namespaces.has(iri));
    this.pending = [];
    this.n3.endStatement();
    this.n3.addPrefixes(Object.fromEntries(useful));
  }
}
