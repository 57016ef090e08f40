import { assertInput, type Input } from './bytes';
import { type BlockSink, NO_BLOCK, XmlHost } from './embedded/xml-host';
import {
  FORMAT_NAMES,
  type Format,
  formatOfRoot,
  formatOfSignature,
  isContainer,
  isXmlHost,
  looksLikeHtml,
  SIGNATURE_LENGTH,
  significantPart,
} from './formats';
import { Grammar, type GrammarSetup } from './grammar/grammar';
import { EMBEDDED_HINT } from './grammar/productions';
import { isRdfRoot } from './grammar/roles';
import type { ParseOptions } from './options';
import { errorAt, type Position, RdfXmlError, START } from './problems';
import { byteString } from './strings';
import type { Tag } from './xml/events';
import { type XmlOptions, XmlReader } from './xml/reader';

export interface EngineOptions extends ParseOptions, GrammarSetup, XmlOptions {
  /** What the caller wanted, for the message when the input is something else. */
  expected?: string | undefined;
}

/** How much white space may come before a signature. */
const LONGEST_HEAD = 1024;
/** What other XML runs into when it is read as RDF/XML. */
const SIGNS_OF_OTHER_XML = new Set([
  'no-namespace',
  'unqualified-attribute',
  'stray-text',
  'markup-in-text',
  'extra-object',
  'unsupported-version',
]);

/** The synchronous core under every way in: pieces of one document in, quads out. */
export class Engine {
  private readonly reader: XmlReader;
  /** The first pieces, held back until they show whether this is XML at all. */
  private held: Input[] | undefined = [];
  private head = '';
  private host: XmlHost | undefined;
  private root: Tag | undefined;

  constructor(
    private readonly options: EngineOptions,
    sink: BlockSink,
  ) {
    const onRoot = (root: Tag): void => this.checkRoot(root);
    this.reader = new XmlReader({ ...options, onRoot }, (context) =>
      options.embedded
        ? (this.host = new XmlHost(options, context, sink))
        : new Grammar(options, context, sink),
    );
  }

  /** Where the token being handled starts. */
  position(): Position {
    return this.reader.reporter.position();
  }

  write(input: Input): void {
    if (this.held === undefined) return this.explaining(() => this.reader.write(input));
    assertInput(input);
    const room = LONGEST_HEAD - this.head.length;
    const isText = typeof input === 'string';
    this.head += isText ? input.slice(0, room) : byteString(input.subarray(0, room));
    if (input.length < room && significantPart(this.head).length < SIGNATURE_LENGTH) {
      this.held.push(isText ? input : new Uint8Array(input));
    } else {
      this.release();
      this.write(input);
    }
  }

  end(): void {
    this.release();
    this.explaining(() => this.reader.end());
    if (this.host?.blocks === 0) this.reader.reporter.report('no-block', NO_BLOCK, START);
  }

  private release(): void {
    const { held } = this;
    if (held === undefined) return;
    this.held = undefined;
    const format = formatOfSignature(this.head);
    if (format !== undefined) throw this.refusal(format, START);
    for (const input of held) this.write(input);
  }

  private checkRoot(root: Tag): void {
    const format = this.host ? undefined : formatOfRoot(root);
    if (format !== undefined) throw this.refusal(format, this.position());
    this.root = root;
    this.options.onRoot?.(root);
  }

  /** An error deep in the syntax is no help to someone who has the wrong kind of file. */
  private explaining(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof RdfXmlError) || error.code === 'not-rdfxml') throw error;
      const { root } = this;
      const isSyntax = error.code !== 'limit-exceeded' && error.code !== 'malformed-dtd';
      if (isSyntax && !root?.name.namespace && looksLikeHtml(this.head, root))
        throw this.refusal('html', error);
      if (!root || this.host || isRdfRoot(root.name) || !SIGNS_OF_OTHER_XML.has(error.code))
        throw error;
      throw errorAt(error, error.code, `${error.problem.message} ${EMBEDDED_HINT}`);
    }
  }

  private refusal(format: Format, at: Position): RdfXmlError {
    const { expected = FORMAT_NAMES.rdfxml } = this.options;
    const message = `The input looks like ${FORMAT_NAMES[format]}, not ${expected}.`;
    return errorAt(at, 'not-rdfxml', `${message} ${adviceFor(format)}`);
  }
}

function adviceFor(format: Format): string {
  if (isXmlHost(format)) return EMBEDDED_HINT;
  if (format === 'gzip') return 'Decompress it first.';
  if (format === 'owl-xml') return 'Save the ontology as RDF/XML.';
  if (isContainer(format)) {
    return 'To read rdf:RDF inside it, use extract from rdfxml-kit/embedded (rdfxml convert).';
  }
  return 'Use a parser for that format.';
}
