import type { Input } from '../common/bytes';
import { type Position, RdfXmlError, Reporter } from '../common/problems';
import { Diagnosis, type Wanted } from '../detect/diagnosis';
import { type BlockOutput, type HostSetup, NO_BLOCK, XmlHost } from '../embedded/xml-host';
import { HOST_DIALECT, XMP_DIALECT } from '../embedded/xmp/dialect';
import type { Dialect } from '../grammar/dialect';
import { Grammar } from '../grammar/grammar';
import { withOnQuad } from '../grammar/output';
import { Lane } from '../lane/lane';
import { quadTape, type TapeMaker } from '../lane/tape';
import type { Tag, XmlContext, XmlHandler } from '../xml/events';
import { XmlReader } from '../xml/reader';
import type { ParseOptions } from './options';

/** What our own code tells the engine. It is kept apart from the options, which are the user's. */
export interface Setup extends HostSetup {
  /** What the input is to be read as. By default that is blocks if `embedded` is set, else RDF/XML. */
  wanted?: Wanted | undefined;
  dialect?: Dialect | undefined;
  /** Where in its file the input starts, if a caller has cut something off before it. */
  origin?: Position | undefined;
  /** Sees the root element before the grammar does. */
  onRoot?: ((root: Tag, at: Position) => void) | undefined;
  /** Takes the records that the lane reads. Given this, the lane runs even if there is a listener. */
  tape?: TapeMaker<unknown> | undefined;
}

/** The synchronous core under every way in: pieces of the input in, quads out. */
export class Engine {
  private readonly diagnosis: Diagnosis;
  private readonly reader: XmlReader;
  private readonly output: BlockOutput;
  private readonly wanted: Wanted;
  /** Text may stand before joined documents, so the first bytes then say nothing about the format. */
  private readonly isConcatenated: boolean;
  private documents = 0;
  private host: XmlHost | undefined;
  /** Whether a document before the current one had a block. */
  private hadBlock = false;
  private readonly xmpBlocks = { count: 0 };

  constructor(
    private readonly options: ParseOptions,
    private readonly setup: Setup,
  ) {
    const {
      wanted = options.embedded ? 'blocks' : 'rdfxml',
      validating,
      origin,
      expansion,
    } = setup;
    const dialect = wanted === 'blocks' ? HOST_DIALECT : setup.isXmp ? XMP_DIALECT : setup.dialect;
    const onRoot = (root: Tag, at: Position): void => {
      this.diagnosis.checkRoot(root, at);
      setup.onRoot?.(root, at);
    };
    this.wanted = wanted;
    this.output = withOnQuad(setup.output, options);
    this.isConcatenated = options.concatenated === true && wanted !== 'feed';
    // XMP has a stricter rule of its own, since the rest of an older packet may follow it.
    const mayBeJoined = options.mode === 'lenient' && wanted === 'rdfxml' && !setup.isXmp;
    const joins = this.isConcatenated ? 'anyRoot' : mayBeJoined ? 'rdfRoot' : undefined;
    // The lane knows neither dialects nor the places that a listener is told.
    const tape = setup.tape ?? (this.output.listener ? undefined : quadTape);
    const lane = tape && dialect === undefined ? new Lane(tape) : undefined;
    this.diagnosis = new Diagnosis(wanted, (input) => this.reader.write(input));
    this.reader = new XmlReader(
      options,
      { validating, dialect, origin, joins, onRoot, expansion, lane },
      (context) => this.handlerFor(context, dialect),
    );
  }

  write(input: Input): void {
    if (this.isConcatenated) this.reader.write(input);
    else this.explaining(() => this.diagnosis.write(input));
  }

  end(): void {
    if (this.isConcatenated) {
      this.reader.end();
    } else {
      this.explaining(() => {
        this.diagnosis.release();
        this.reader.end();
      });
    }
    if (this.host?.blocks === 0 && !this.hadBlock)
      new Reporter(this.options).report('no-block', NO_BLOCK);
  }

  /** Called for each document of the input. Its number goes into its blank node labels. */
  private handlerFor(context: XmlContext, dialect: Dialect | undefined): XmlHandler {
    const { options, output, setup } = this;
    const number = this.documents++;
    const labelPrefix =
      setup.labelPrefix && number > 0 ? `${setup.labelPrefix}${number}_` : setup.labelPrefix;
    if (this.wanted !== 'blocks') {
      context.isPacket ||= dialect === XMP_DIALECT;
      return new Grammar(options, context, { output, labelPrefix, dialect });
    }
    this.hadBlock ||= Boolean(this.host?.blocks);
    // Documents that the user has joined are separate files, and each may have its packet.
    if (this.isConcatenated) this.xmpBlocks.count = 0;
    const hostSetup = { output, labelPrefix, isXmp: setup.isXmp };
    return (this.host = new XmlHost(options, context, hostSetup, undefined, this.xmpBlocks));
  }

  /** Runs `work`, and replaces its error if the input looks like another format. */
  private explaining(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw error instanceof RdfXmlError ? this.diagnosis.explained(error) : error;
    }
  }
}
