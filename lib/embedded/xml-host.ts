import type * as RDF from '@rdfjs/types';
import { uniqueLabelPrefix } from '../grammar/blank-nodes';
import { Grammar, type GrammarSetup } from '../grammar/grammar';
import { Base } from '../grammar/iri';
import type { QuadSink } from '../grammar/options';
import { isRdfRoot } from '../grammar/roles';
import { baseFrom } from '../grammar/scope';
import { XML } from '../namespaces';
import { type Position, RdfXmlError, type Reporter } from '../problems';
import type { Tag, XmlContext, XmlHandler } from '../xml/events';
import { type Declaration, unboundPrefixMessage } from '../xml/names';

/** Where a block is. */
export interface BlockPlace extends Position {
  /** The names of the elements from the root to the block, such as `/svg/metadata/rdf:RDF`. */
  path: string;
}

export interface BlockSink extends QuadSink {
  /** The quads up to the next call are those of this block. */
  block?(place: BlockPlace): void;
}

/** What an element of the host passes on to the blocks inside it. */
export interface HostScope {
  readonly path: string;
  readonly base: Base | undefined;
  readonly language: string;
  readonly isXmp: boolean;
}

export interface HostOptions extends GrammarSetup {
  /** For XML that is itself inside something else. */
  around?: HostScope | undefined;
}

interface HostElement extends HostScope {
  readonly declarations: readonly Declaration[];
}

interface OpenBlock {
  readonly place: BlockPlace;
  /** Absent once the block has turned out to be broken. */
  grammar: Grammar | undefined;
  /** Where a broken block is skipped, its quads wait for its end. */
  readonly held: RDF.Quad[] | undefined;
  depth: number;
}

export const XMP_META = 'adobe:ns:meta/';

export function isPacketStart(target: string, body: string): boolean {
  return target === 'xpacket' && body.startsWith('begin');
}

export function outermostScope(options: GrammarSetup): HostScope {
  return { path: '', base: baseFrom(options), language: '', isXmp: options.isXmp ?? false };
}

export function innerScope(
  outer: HostScope,
  element: { name: string; base: string | undefined; language: string | undefined },
): HostScope {
  return {
    path: `${outer.path}/${element.name}`,
    base: element.base === undefined ? outer.base : Base.of(element.base, outer.base),
    language: element.language ?? outer.language,
    isXmp: outer.isXmp,
  };
}

/** Throws the error again, unless the mode lets its block be skipped. */
export function skipBroken(error: unknown, reporter: Reporter): void {
  if (!(error instanceof RdfXmlError) || !reporter.repairs) throw error;
  if (error.code === 'limit-exceeded' || error.code === 'no-base') throw error;
  reporter.report('broken-block', error.problem.message, error);
}

export const NO_BLOCK = 'No rdf:RDF was found in the input, so it gives no triples.';

/** Passes each outermost `rdf:RDF` of any XML to a grammar of its own. */
export class XmlHost implements XmlHandler {
  blocks = 0;
  private readonly elements: HostElement[];
  private readonly labelPrefix: string;
  private block: OpenBlock | undefined;
  /** How many of the open elements have had their declarations announced by a block. */
  private announced = 0;
  private inPacket = false;
  private sawRoot = false;

  constructor(
    private readonly options: HostOptions,
    private readonly context: XmlContext,
    private readonly sink: BlockSink,
  ) {
    this.elements = [{ ...(options.around ?? outermostScope(options)), declarations: [] }];
    this.labelPrefix = options.labelPrefix ?? uniqueLabelPrefix();
  }

  startElement(tag: Tag): void {
    const outer = this.elements.at(-1)!;
    const isXmp = outer.isXmp || this.inPacket || tag.name.namespace === XMP_META;
    if (!this.sawRoot) this.context.padded = isXmp;
    this.sawRoot = true;
    if (this.block === undefined && !isRdfRoot(tag.name)) return this.hostElement(tag, isXmp);
    this.block ??= this.openBlock(tag, isXmp);
    this.block.depth++;
    this.forward((grammar) => grammar.startElement(tag));
  }

  endElement(): void {
    const { block } = this;
    if (block === undefined) {
      this.elements.pop();
      this.announced = Math.min(this.announced, this.elements.length);
      return;
    }
    this.forward((grammar) => grammar.endElement());
    if (--block.depth > 0) return;
    this.block = undefined;
    if (block.held === undefined || block.grammar === undefined) return;
    this.sink.block?.(block.place);
    for (const quad of block.held) this.sink.quad(quad);
  }

  text(text: string): void {
    this.forward((grammar) => grammar.text(text));
  }

  comment(text: string): void {
    this.forward((grammar) => grammar.comment(text));
  }

  instruction(target: string, body: string): void {
    if (this.block) return this.forward((grammar) => grammar.instruction(target, body));
    if (target !== 'xpacket') return;
    this.inPacket = isPacketStart(target, body);
    // Editors that shorten a packet in place leave the rest of the old one after the trailer.
    if (!this.inPacket && this.sawRoot && this.elements.length === 1) this.context.stop();
  }

  private hostElement({ name, attributes, declarations }: Tag, isXmp: boolean): void {
    for (const each of [name, ...attributes.map((attribute) => attribute.name)]) {
      if (each.namespace === undefined) {
        this.context.reporter.report('unusable-name', unboundPrefixMessage(each));
      }
    }
    const xml = (local: string): string | undefined =>
      attributes.find(({ name }) => name.local === local && name.namespace === XML)?.value;
    const element = { name: name.qname, base: xml('base'), language: xml('lang') };
    const scope = innerScope(this.elements.at(-1)!, element);
    this.context.guard.check('valueLength', scope.base?.totalLength ?? 0);
    this.elements.push({ ...scope, isXmp, declarations });
  }

  private openBlock(tag: Tag, isXmp: boolean): OpenBlock {
    const { context, sink } = this;
    const host = this.elements.at(-1)!;
    const place = { ...context.reporter.position(), path: `${host.path}/${tag.name.qname}` };
    const held: RDF.Quad[] | undefined = context.reporter.repairs ? [] : undefined;
    const labelPrefix = `${this.labelPrefix}${this.blocks++}_`;
    const grammar = new Grammar(
      { ...this.options, host, isXmp, labelPrefix },
      context,
      held ? { ...sink, quad: (quad) => held.push(quad) } : sink,
    );
    for (const { declarations } of this.elements.slice(this.announced)) {
      grammar.announce(declarations);
    }
    this.announced = this.elements.length;
    if (held === undefined) sink.block?.(place);
    return { place, grammar, held, depth: 0 };
  }

  private forward(event: (grammar: Grammar) => void): void {
    const { block } = this;
    if (block?.grammar === undefined) return;
    try {
      event(block.grammar);
    } catch (error) {
      block.grammar = undefined;
      skipBroken(error, this.context.reporter);
    }
  }
}
