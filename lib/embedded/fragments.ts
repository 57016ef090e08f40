import type { Input } from '../bytes';
import { uniqueLabelPrefix } from '../grammar/blank-nodes';
import { type Problem, problemAt, RdfXmlError, Reporter } from '../problems';
import type { Expansion } from '../xml/limits';
import { type XmlOptions, XmlReader } from '../xml/reader';
import type { Packet } from './binary-file';
import { type BlockSink, type HostOptions, skipBroken, XmlHost } from './xml-host';

export type FragmentOptions = HostOptions & XmlOptions;

/** Reads the pieces of XML that were cut out of one file, each as a document of its own. */
export class FragmentReader {
  /** Whether a block was met, or something too broken to tell. */
  foundAny = false;
  private fragments = 0;
  /** One allowance for all, or many small fragments could add up to any amount. */
  private readonly expansion: Expansion = { added: 0, earlierInput: 0 };
  private readonly labelPrefix: string;

  constructor(
    private readonly options: FragmentOptions,
    private readonly sink: BlockSink,
  ) {
    this.labelPrefix = options.labelPrefix ?? uniqueLabelPrefix();
  }

  read(input: Input, setting: FragmentOptions): void {
    const labelPrefix = `${this.labelPrefix}${this.fragments++}_`;
    const options = { ...this.options, ...setting, labelPrefix, expansion: this.expansion };
    let host: XmlHost;
    try {
      const reader = new XmlReader(options, (xml) => (host = new XmlHost(options, xml, this.sink)));
      reader.write(input);
      reader.end();
      this.foundAny ||= host!.blocks > 0;
    } catch (error) {
      // Writers reserve room for metadata with an empty packet.
      if (error instanceof RdfXmlError && error.code === 'empty-input') return;
      this.foundAny = true;
      skipBroken(error, new Reporter(options));
    } finally {
      this.expansion.earlierInput += input.length;
    }
  }

  /** A container has no lines, so a problem keeps its place in the packet and names the packet. */
  packet({ bytes, place }: Packet): void {
    if (bytes.every((byte) => byte === 0)) return;
    const placed = (problem: Problem): Problem => {
      const message = `In the XMP packet ${place}: ${problem.message}`;
      return problemAt(problem, problem.severity, problem.code, message);
    };
    const onWarning = (warning: Problem): void => this.options.onWarning?.(placed(warning));
    try {
      this.read(bytes, { isXmp: true, contentType: undefined, onWarning });
    } catch (error) {
      throw error instanceof RdfXmlError ? new RdfXmlError(placed(error.problem)) : error;
    }
  }
}
