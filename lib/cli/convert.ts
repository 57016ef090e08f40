// The command `rdfxml convert`: reads each input with the reader for its format, into one writer.
import type * as RDF from '@rdfjs/types';
import { type Position, type Problem, RdfXmlError, START } from '../common/problems';
import { RecordDataFactory } from '../grammar/blank-nodes';
import { isRfc3987 } from '../grammar/iri-syntax';
import type { QuadSink } from '../grammar/output';
import { quadTape } from '../lane/tape';
import type { Setup } from '../read/engine';
import { readInput } from '../read/read-input';
import { routeOf, type TurtleSyntax } from '../read/router';
import { readTurtleInput } from '../read/turtle/parse';
import { inDefaultGraph } from '../write/checks';
import { arrangeFeed } from '../write/feed/arrangement';
import { References } from '../write/references';
import { QuadWriter } from '../write/writer';
import type { OpenInput } from './inputs/input';
import { JsonLdPrinter } from './json-ld';
import { LabelPrefixes } from './label-prefixes';
import { LineTape } from './line-tape';
import { LocalPathWatch } from './local-paths';
import { misleadingOutput } from './options/arguments';
import type { Run } from './run';

class Conversion {
  /** Makes the readers mark the blank nodes that the writer may nest. */
  private readonly dataFactory = new RecordDataFactory();
  private readonly labelPrefixes = new LabelPrefixes();
  private readonly localPaths: LocalPathWatch;
  private readonly writer: QuadWriter;
  private readonly sink: QuadSink;
  /** The writer's warnings, until the place in the input is known. */
  private readonly warnings: Problem[] = [];
  private readonly jsonLd: JsonLdPrinter | undefined;
  private tape: LineTape | undefined;

  constructor(private readonly run: Run) {
    const { syntax, prefixes, pretty, reading, writtenBase } = run.request;
    this.localPaths = new LocalPathWatch(
      reading.cim ?? false,
      syntax === 'jsonld' ? ['"'] : ['<', '="'],
    );
    const target = syntax === 'jsonld' ? (this.jsonLd = new JsonLdPrinter(prefixes)) : syntax;
    const writer = new QuadWriter(target, {
      prefixes,
      pretty: pretty || syntax === 'jsonld',
      references: References.to(writtenBase),
      onWarning: (each) => this.warnings.push(each),
    });
    this.writer = writer;
    this.sink = {
      quad: (quad) => this.write(quad),
      prefix: (name, { value }) => {
        if (this.mayDeclare(value)) writer.prefix(name, value);
      },
      endOfRecord: () => writer.endOfRecord(),
    };
  }

  async read(input: OpenInput): Promise<void> {
    const { turtleSyntax, detection } = input;
    const options = { dataFactory: this.dataFactory, ...input.options };
    const labelPrefix = await this.labelPrefixes.of(input);
    const setup = { labelPrefix, ...this.outputFor(input), ...input.setup };
    if (this.run.request.base === undefined) this.localPaths.addBase(options.baseIRI);
    try {
      if (turtleSyntax) await this.turtle(input, turtleSyntax, labelPrefix);
      else if (routeOf(detection.format, options) === 'feed') await this.feed(input, labelPrefix);
      else await readInput(input, options, setup, () => this.drain());
    } finally {
      // After an error, the triples that were read before it are written ahead of its message.
      this.warn(input, START);
      this.writer.endOfInput();
      this.run.account.hasResult ||= this.writer.hasQuads;
      await this.drain();
    }
  }

  async end(): Promise<void> {
    this.writer.end();
    await this.drain();
    for await (const piece of this.jsonLd?.text() ?? []) {
      this.localPaths.search(piece);
      await this.run.write(piece);
    }
    const { advice } = this.localPaths;
    const { request, account, messages } = this.run;
    if (advice !== undefined && !account.hasFailed && !request.quiet) messages.note(advice);
  }

  /**
   * A listener is told the line and column of each quad, which take time to work out. So one is used
   * only where the writer may refuse a quad. The lane's quads have no place, so it is not used
   * for RDF/XML. Otherwise only named graphs and triple terms are refused, which the lane declines.
   */
  private outputFor(input: OpenInput): Pick<Setup, 'output' | 'tape'> {
    const { options } = input;
    const { sink, writer } = this;
    const { syntax } = this.run.request;
    const quad = (each: RDF.Quad, at: Position): void => {
      this.writeFrom(at, each);
      this.warn(input, at);
    };
    const isPlaced = syntax === 'rdfxml' || syntax === 'jsonld' || options.cim;
    const output = isPlaced ? { sink: { ...sink, quad: undefined }, listener: { quad } } : { sink };
    if (syntax === 'rdfxml') return { output };
    if (!writer.lines) return { output, tape: quadTape };
    return {
      output,
      tape: () => (this.tape ??= new LineTape(writer)).inGraph(options.defaultGraph),
    };
  }

  /** A store refuses a bad IRI in a declaration too, even if no statement uses it. */
  private mayDeclare(namespace: string): boolean {
    return !this.run.request['strict-iris'] || isRfc3987(namespace);
  }

  private write(quad: RDF.Quad): void {
    this.writer.quad(this.run.request['merge-graphs'] ? inDefaultGraph(quad) : quad);
  }

  /** Writes a quad. If the writer refuses it, the error gets the quad's place in the input. */
  private writeFrom({ line, column }: Position, quad: RDF.Quad): void {
    try {
      this.write(quad);
    } catch (error) {
      throw error instanceof RdfXmlError
        ? new RdfXmlError({ ...error.problem, line, column })
        : error;
    }
  }

  private warn({ options }: OpenInput, { line, column }: Position): void {
    for (let warning; (warning = this.warnings.shift()); )
      options.onWarning!({ ...warning, line, column });
  }

  private turtle(input: OpenInput, syntax: TurtleSyntax, labelPrefix: string): Promise<void> {
    const onQuad = (_: RDF.Quad, at: Position): void => this.warn(input, at);
    const options = { dataFactory: this.dataFactory, onQuad, ...input.options };
    return readTurtleInput(input, syntax, options, { sink: this.sink, labelPrefix }, () =>
      this.drain(),
    );
  }

  private async feed(input: OpenInput, labelPrefix: string): Promise<void> {
    // N-Triples cannot hold a relative IRI.
    const feed = arrangeFeed(await input.whole(), input.options, {
      ...input.setup,
      labelPrefix,
      needsAbsolute: true,
    });
    // Feed readers know the elements of RSS only without a prefix.
    const rss = this.run.request.syntax === 'rdfxml' ? '' : 'rss';
    const prefixes = feed.prefixes.filter(
      ([, namespace]) => namespace !== feed.rss && this.mayDeclare(namespace),
    );
    this.writer.graph(feed.quads, [[rss, feed.rss], ...prefixes], { ...feed, labelPrefix });
  }

  private async drain(): Promise<void> {
    const { tape, localPaths, run } = this;
    if (tape !== undefined) {
      const lines = tape.take();
      if (tape.mentionsFile) localPaths.search(lines);
      await run.write(lines);
    }
    for (let piece; (piece = this.writer.text.take()) !== ''; ) {
      localPaths.search(piece);
      await run.write(piece);
    }
  }
}

export async function convert(run: Run): Promise<void> {
  const warning = misleadingOutput(run.request);
  if (warning !== undefined && !run.request.quiet) run.messages.note(warning);
  const conversion = new Conversion(run);
  await run.eachInput((input) => conversion.read(input));
  await conversion.end();
}
