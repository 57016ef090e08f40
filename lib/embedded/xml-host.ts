// Reads the blocks of an XML host, such as SVG or an XMP packet.
import type { Expansion, Limiter } from '../common/limits';
import { XML } from '../common/namespaces';
import { type Position, RdfXmlError, type Reporter } from '../common/problems';
import { XMP_META } from '../detect/formats';
import { isPacketStart } from '../detect/signs';
import { uniqueLabelPrefix } from '../grammar/blank-nodes';
import { Grammar } from '../grammar/grammar';
import { Base } from '../grammar/iri';
import type { GrammarOptions } from '../grammar/options';
import type { Output } from '../grammar/output';
import { isRdfRoot } from '../grammar/roles';
import { baseFrom } from '../grammar/scope';
import { Transaction } from '../grammar/transaction';
import type { Declaration, Tag, XmlContext, XmlHandler } from '../xml/events';
import { unboundPrefixMessage } from '../xml/names';
import { LENIENT_XMP_DIALECT, XMP_DIALECT } from './xmp/dialect';

/** Where a block is. */
export interface BlockPlace extends Position {
  /** The names of the elements from the root to the block, such as `/svg/metadata/rdf:RDF`. */
  path: string;
}

/** An output that is also told where each block starts. */
export interface BlockOutput extends Output {
  /** The quads up to the next call are those of this block. */
  block?: ((place: BlockPlace) => void) | undefined;
}

/** What an element of the host passes on to the blocks inside it. */
export interface HostScope {
  readonly path: string;
  readonly base: Base | undefined;
  readonly language: string;
  readonly isXmp: boolean;
}

/** What our own layers tell the readers of a host, apart from the user's options. */
export interface HostSetup {
  output: BlockOutput;
  /** Starts every blank node label, for output that is the same from run to run. */
  labelPrefix?: string | undefined;
  /** Whether every block is XMP, even if nothing in the XML says so. */
  isXmp?: boolean | undefined;
  /** Errors that have a repair go to `onWarning`, and reading goes on. */
  validating?: boolean | undefined;
  /** Given for the entries of an archive, which share one allowance for entities. */
  expansion?: Expansion | undefined;
}

interface HostElement extends HostScope {
  readonly declarations: readonly Declaration[];
}

interface OpenBlock {
  readonly place: BlockPlace;
  /** Absent once the block has turned out to be broken. */
  grammar: Grammar | undefined;
  /** Holds back the block's quads until its end, in the modes that skip a broken block. */
  readonly transaction: Transaction | undefined;
  depth: number;
}

export function outermostScope(options: GrammarOptions): HostScope {
  return { path: '', base: baseFrom(options), language: '', isXmp: false };
}

export function innerScope(
  outer: HostScope,
  element: { name: string; base: string | undefined; language: string | undefined },
  limiter: Limiter,
): HostScope {
  const base = element.base === undefined ? outer.base : Base.of(element.base, outer.base, limiter);
  limiter.check('valueLength', base?.totalLength ?? 0);
  const language = element.language ?? outer.language;
  return { path: `${outer.path}/${element.name}`, base, language, isXmp: outer.isXmp };
}

/** Warns that the block with this error is skipped, or throws the error if the mode forbids that. */
export function skipBroken(error: unknown, reporter: Reporter): void {
  if (!(error instanceof RdfXmlError) || !reporter.repairs) throw error;
  if (error.code === 'limit-exceeded' || error.code === 'no-base') throw error;
  reporter.report('broken-block', error.problem.message, error);
}

export const NO_BLOCK = 'No rdf:RDF was found in the input, so it gives no triples.';
const SEVERAL =
  'The input has more than one XMP packet and does not say which is its own, so all are read.';

/** Passes each outermost `rdf:RDF` of any XML to a grammar of its own. */
export class XmlHost implements XmlHandler {
  blocks = 0;
  private readonly elements: HostElement[];
  private readonly labelPrefix: string;
  private readonly output: BlockOutput;
  private block: OpenBlock | undefined;
  /** How many of the open elements have had their prefixes passed on to the output. */
  private announced = 0;
  /** Whether the reader is between `<?xpacket begin?>` and `<?xpacket end?>`. */
  private inPacket = false;
  private sawRoot = false;

  /** `outer` and `xmpBlocks` are for XML that is one of several documents in a file. */
  constructor(
    private readonly options: GrammarOptions,
    private readonly context: XmlContext,
    { output, labelPrefix = uniqueLabelPrefix(), isXmp }: HostSetup,
    outer = outermostScope(options),
    private readonly xmpBlocks = { count: 0 },
  ) {
    this.elements = [
      { ...outer, isXmp: isXmp || outer.isXmp || context.isPacket, declarations: [] },
    ];
    this.labelPrefix = labelPrefix;
    this.output = output;
  }

  startElement(tag: Tag): void {
    const outer = this.elements.at(-1)!;
    const isXmp = outer.isXmp || this.inPacket || tag.name.namespace === XMP_META;
    if (!this.sawRoot) this.context.isPacket = isXmp;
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
    if (block.transaction === undefined || block.grammar === undefined) return;
    this.output.block?.(block.place);
    block.transaction.commit();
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
    // Editors that shorten a packet in place leave the rest of the old packet after the trailer.
    if (!this.inPacket && this.sawRoot && this.elements.length === 1) this.context.stop();
  }

  startRecord(): void {
    this.block?.grammar?.startRecord();
  }

  dropRecord(): void {
    const { block } = this;
    if (block === undefined) return;
    block.depth = 1;
    block.grammar?.dropRecord();
  }

  endRecord(): void {
    this.block?.grammar?.endRecord();
  }

  interrupted(): void {
    this.forward((grammar: XmlHandler) => grammar.interrupted?.());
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
    const scope = innerScope(this.elements.at(-1)!, element, this.context.limiter);
    this.elements.push({ ...scope, isXmp, declarations });
  }

  private openBlock(tag: Tag, isXmp: boolean): OpenBlock {
    const { context, output } = this;
    const host = this.elements.at(-1)!;
    const place = { ...context.reporter.position(), path: `${host.path}/${tag.name.qname}` };
    if (isXmp && ++this.xmpBlocks.count === 2) context.reporter.report('several-packets', SEVERAL);
    const transaction =
      context.reporter.repairs && !context.skipsRecords ? new Transaction(output) : undefined;
    transaction?.begin();
    const labelPrefix = `${this.labelPrefix}${this.blocks++}_`;
    const dialect = context.reporter.mode === 'lenient' ? LENIENT_XMP_DIALECT : XMP_DIALECT;
    const grammar = new Grammar(this.options, context, {
      output: transaction ?? output,
      dialect: isXmp ? dialect : undefined,
      labelPrefix,
      host,
    });
    for (const { declarations } of this.elements.slice(this.announced)) {
      grammar.announce(declarations);
    }
    this.announced = this.elements.length;
    if (transaction === undefined) output.block?.(place);
    return { place, grammar, transaction, depth: 0 };
  }

  /** Passes an event to the grammar of the open block. An error there makes the block broken. */
  private forward(event: (grammar: Grammar) => void): void {
    const { block } = this;
    if (block?.grammar === undefined) return;
    try {
      event(block.grammar);
    } catch (error) {
      // The XML reader catches the error and skips one record, which loses less than the block.
      if (this.context.skipsRecords && block.depth > 1) throw error;
      block.grammar = undefined;
      skipBroken(error, this.context.reporter);
    }
  }
}
