import type * as RDF from '@rdfjs/types';
import { quote } from '../common/problems';
import { RecordBlankNode } from '../grammar/blank-nodes';
import { DotPrinter } from './dot';
import { LinePrinter } from './lines';
import type { PrefixOptions } from './prefixes';
import { type PrettyOptions, prettyTrees } from './pretty';
import { type Printer, unwritable } from './printer';
import { RdfXmlPrinter } from './rdfxml';
import type { Syntax } from './syntaxes';
import { TextQueue } from './text-queue';
import {
  Descriptions,
  DescriptionTrees,
  type NestingRules,
  NO_NESTING,
  type SubjectDescription,
} from './trees';
import { TurtlePrinter, withoutControls } from './turtle';

/** A record with more quads, or more characters in its terms, is written in parts, with labels. */
const MOST_HELD_QUADS = 20_000;
const MOST_HELD_CHARACTERS = 2 ** 23;
/** The rest of such a record is written in small parts, whose garbage V8 collects much faster. */
const QUADS_PER_PART = 200;

export function printerFor(syntax: Syntax, out: TextQueue, options: PrefixOptions): Printer {
  if (syntax === 'ntriples' || syntax === 'nquads') return new LinePrinter(out);
  if (syntax === 'dot') return new DotPrinter(out, options);
  return syntax === 'rdfxml' ? new RdfXmlPrinter(out, options) : new TurtlePrinter(out, options);
}

/**
 * Quads in, text out. It holds one record at a time or, if it is `pretty`, the whole graph.
 * Each term must be valid, as the grammar's terms are. `CheckedWriter` takes quads from elsewhere.
 */
export class QuadWriter {
  readonly text: TextQueue;
  hasQuads = false;
  private readonly printer: Printer;
  private readonly isPretty: boolean;
  /** Set if each quad is a line that can be written at once. */
  readonly lines: LinePrinter | undefined;
  private readonly hasGraphs: boolean;
  private held = new Descriptions();
  private heldQuads = 0;
  private heldCharacters = 0;
  /** Whether a part of the current record has been written already. */
  private isRecordSplit = false;
  /** For a record that is held whole: only nodes that no other record can mention are nested. */
  private readonly recordNesting: NestingRules;
  private readonly leading: RDF.Term[] = [];

  constructor(
    /** A syntax, or the printer of a further one, which must have named graphs. */
    private readonly syntax: Syntax | Printer,
    options: PrefixOptions,
  ) {
    this.text = new TextQueue(
      syntax === 'turtle' || syntax === 'trig' ? withoutControls : undefined,
    );
    const printer = typeof syntax === 'string' ? printerFor(syntax, this.text, options) : syntax;
    this.printer = printer;
    this.isPretty = options.pretty ?? false;
    this.lines = printer instanceof LinePrinter && !this.isPretty ? printer : undefined;
    this.hasGraphs = syntax === 'nquads' || syntax === 'trig' || syntax === printer;
    this.recordNesting = {
      ...printer.nesting,
      canNest: (node) => node instanceof RecordBlankNode,
    };
  }

  prefix(name: string, namespace: string): void {
    this.printer.prefixes?.declare(name, namespace);
  }

  quad(quad: RDF.Quad): void {
    this.hasQuads = true;
    if (this.lines && quad.graph.termType === 'DefaultGraph') return this.lines.quad(quad);
    this.check(quad);
    if (this.lines) return this.lines.quad(quad);
    this.held.add(quad);
    if (this.isPretty) return;
    const { subject, predicate, object } = quad;
    this.heldCharacters += subject.value.length + predicate.value.length + object.value.length;
    const mostQuads = this.isRecordSplit ? QUADS_PER_PART : MOST_HELD_QUADS;
    if (++this.heldQuads > mostQuads || this.heldCharacters > MOST_HELD_CHARACTERS) {
      this.isRecordSplit = true;
      this.printHeld();
    }
  }

  endOfRecord(): void {
    if (this.heldQuads > 0) this.printHeld();
    if (this.isRecordSplit) this.held = new Descriptions();
    this.isRecordSplit = false;
  }

  /** Ends the last line, so that an error message can follow it. Another input may follow too. */
  endOfInput(): void {
    this.endOfRecord();
    this.printer.pause?.();
  }

  /** Takes a graph that is in memory anyway, as a feed is, and writes it in the pretty layout. */
  graph(quads: RDF.Quad[], prefixes: [string, string][], options: PrettyOptions): void {
    for (const [name, namespace] of prefixes) this.printer.prefixes?.offer(name, namespace);
    this.hasQuads ||= quads.length > 0;
    try {
      for (const quad of quads) {
        this.check(quad);
        this.held.add(quad);
      }
    } finally {
      // If a quad is refused, those before it are still written.
      if (this.isPretty) for (const subject of options.leading) this.leading.push(subject);
      else this.printPretty(options);
    }
  }

  end(): void {
    if (this.isPretty) this.printPretty({ labelPrefix: 'b', leading: this.leading });
    else this.endOfRecord();
    this.printer.end?.();
  }

  private check(quad: RDF.Quad): void {
    const { termType, value } = quad.graph;
    if (termType !== 'DefaultGraph' && !this.hasGraphs) {
      const graph = quote(termType === 'BlankNode' ? `_:${value}` : value);
      throw unwritable(
        `A statement is in the graph ${graph}, and ${this.syntax as Syntax} has no named graphs. ` +
          'Write TriG or N-Quads, or use the mergeGraphs option.',
      );
    }
    this.printer.check?.(quad);
  }

  private takeHeld(): SubjectDescription[] {
    const { all } = this.held;
    this.held = new Descriptions(this.isRecordSplit);
    this.heldQuads = this.heldCharacters = 0;
    return all;
  }

  private printHeld(): void {
    const nesting = this.isRecordSplit ? NO_NESTING : this.recordNesting;
    this.printer.print(new DescriptionTrees(this.takeHeld(), nesting));
  }

  private printPretty(options: PrettyOptions): void {
    const descriptions = this.takeHeld();
    if (descriptions.length === 0) return;
    this.printer.print(prettyTrees(descriptions, this.printer.nesting, options));
  }
}
