import type { Input } from '../common/bytes';
import { type Expansion, type Limits, limitsFrom } from '../common/limits';
import { type Position, type Problem, problemAt, RdfXmlError, Reporter } from '../common/problems';
import { uniqueLabelPrefix } from '../grammar/blank-nodes';
import type { GrammarOptions } from '../grammar/options';
import { withOnQuad } from '../grammar/output';
import type { XmlContext } from '../xml/events';
import { type XmlOptions, XmlReader } from '../xml/reader';
import type { Packet } from './binary/binary-file';
import { type BlockOutput, type HostScope, type HostSetup, skipBroken, XmlHost } from './xml-host';
import { HOST_DIALECT } from './xmp/dialect';

export type FragmentOptions = GrammarOptions & XmlOptions;

/** A piece of XML that was cut out of a file, with what it inherits from that file. */
export interface Fragment {
  xml: Input;
  isXmp?: boolean;
  /** Where in the file it starts. */
  origin?: Position;
  /** The path, base and language of the element around it. */
  scope?: HostScope;
  /** The namespace that the elements around it give to a prefix. */
  outerNamespace?: (prefix: string) => string | undefined;
  /** Called before each of its blocks goes to the output. */
  beforeBlock?: (place: Position) => void;
}

/** Reads the fragments of one file, each as an XML document of its own. */
export class FragmentReader {
  /** For problems of the file itself, outside any fragment. */
  readonly reporter: Reporter;
  readonly limits: Limits;
  /** Whether any fragment held a block, or was so broken that it may have held one. */
  private foundAny = false;
  private documents = 0;
  /** All fragments share one allowance for entities, or many small ones could add up to any amount. */
  private readonly expansion: Expansion;
  private readonly xmpBlocks = { count: 0 };
  private readonly labelPrefix: string;
  private readonly output: BlockOutput;

  constructor(
    readonly options: FragmentOptions,
    private readonly setup: HostSetup,
  ) {
    this.expansion = setup.expansion ?? { added: 0, earlierInput: 0 };
    this.labelPrefix = setup.labelPrefix ?? uniqueLabelPrefix();
    this.output = withOnQuad(setup.output, options);
    this.reporter = new Reporter(options, setup.validating);
    this.limits = limitsFrom(options.limits);
  }

  read(fragment: Fragment, options = this.options, xmpBlocks = this.xmpBlocks): void {
    const { xml, isXmp = this.setup.isXmp, origin, scope, outerNamespace, beforeBlock } = fragment;
    const { expansion } = this;
    const { validating } = this.setup;
    const block: BlockOutput['block'] = (place) => {
      beforeBlock?.(place);
      this.output.block?.(place);
    };
    let host: XmlHost | undefined;
    // A packet with several roots has a host for each.
    const nextHost = (context: XmlContext): XmlHost => {
      this.foundAny ||= Boolean(host?.blocks);
      const labelPrefix = `${this.labelPrefix}${this.documents++}_`;
      const hostSetup = { output: { ...this.output, block }, labelPrefix, isXmp };
      return (host = new XmlHost(options, context, hostSetup, scope, xmpBlocks));
    };
    try {
      const reader = new XmlReader(
        options,
        { validating, dialect: HOST_DIALECT, origin, outerNamespace, expansion },
        nextHost,
      );
      reader.write(xml);
      reader.end();
      this.foundAny ||= host!.blocks > 0;
    } catch (error) {
      // An empty fragment is no fault: some programs write one to reserve room for metadata.
      if (error instanceof RdfXmlError && error.code === 'empty-input') return;
      this.foundAny = true;
      skipBroken(error, new Reporter(options, validating));
    } finally {
      expansion.earlierInput += xml.length;
    }
  }

  /** A binary file has no lines, so each problem has its line in the packet, and names the packet. */
  packet({ bytes, place, encoding, isExtension }: Packet): void {
    if (bytes.every((byte) => byte === 0)) return;
    const placed = (problem: Problem): Problem => {
      const message = `In the XMP packet ${place}: ${problem.message}`;
      return problemAt(problem, problem.severity, problem.code, message);
    };
    const onWarning = (warning: Problem): void => this.options.onWarning?.(placed(warning));
    const options = { ...this.options, contentType: undefined, onWarning };
    options.encoding ||= encoding;
    try {
      // Extended XMP belongs to the main packet, so it is not counted as a second one.
      this.read({ xml: bytes, isXmp: true }, options, isExtension ? { count: 0 } : this.xmpBlocks);
    } catch (error) {
      throw error instanceof RdfXmlError ? new RdfXmlError(placed(error.problem)) : error;
    }
  }

  /** Warns with this message if the file had no block. */
  end(noBlockMessage: string): void {
    if (!this.foundAny) this.reporter.report('no-block', noBlockMessage);
  }
}
