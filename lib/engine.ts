import { assertInput, type Input } from './bytes';
import { type BlockSink, NO_BLOCK, XmlHost } from './embedded/xml-host';
import {
  EMBEDDED_HINT,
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
import { isRdfRoot } from './grammar/roles';
import { RDF } from './namespaces';
import type { ParseOptions } from './options';
import { errorAt, type Position, quote, RdfXmlError, START } from './problems';
import { byteString } from './strings';
import type { Tag } from './xml/events';
import { type XmlOptions, XmlReader } from './xml/reader';

export interface EngineOptions extends ParseOptions, GrammarSetup, XmlOptions {
  /** What the caller wanted, for the message when the input is something else. */
  expected?: string | undefined;
}

/** How far a signature or the first tag is looked for. */
const LONGEST_OPENING = 1024;
/** A comment, or else the start of a tag or of a document type declaration, with its name. */
const COMMENT_OR_OPENING = /<!--[^]*?(?:-->|$)|(<(?:!doctype\s+)?[^\s<>/!?]+[\s>/])/gi;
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
    const room = LONGEST_OPENING - this.head.length;
    const isText = typeof input === 'string';
    this.head += isText ? input.slice(0, room) : byteString(input.subarray(0, room));
    if (input.length < room && !showsFormat(this.head)) {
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

  private get readsPlainRdf(): boolean {
    return !this.host && !this.options.profile;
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
    if (this.readsPlainRdf) this.checkRdfNamespace(root);
    this.root = root;
    this.options.onRoot?.(root);
  }

  /** With a slip in its namespace, rdf:RDF would be read as a node of an unknown class. */
  private checkRdfNamespace({ name, attributes }: Tag): void {
    if (name.local !== 'RDF' || name.namespace === RDF || name.namespace === undefined) return;
    if (attributes.some((attribute) => attribute.name.namespace === RDF)) return;
    const actual =
      name.namespace === '' ? 'no namespace' : `the namespace ${quote(name.namespace)}`;
    const message = `The root ${quote(name.qname)} is in ${actual}. RDF/XML needs exactly "${RDF}".`;
    this.reader.reporter.fail('not-rdfxml', message);
  }

  /** An error deep in the syntax is no help to someone who has the wrong kind of file. */
  private explaining(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw error instanceof RdfXmlError ? this.explained(error) : error;
    }
  }

  private explained(error: RdfXmlError): RdfXmlError {
    const { root } = this;
    const { code, problem } = error;
    if (code === 'not-rdfxml' || code === 'limit-exceeded' || code === 'malformed-dtd')
      return error;
    if (!root?.name.namespace && looksLikeHtml(openingOf(this.head), root)) {
      return this.refusal('html', error);
    }
    const mayBeHost = root !== undefined && this.readsPlainRdf && !isRdfRoot(root.name);
    if (!mayBeHost || !SIGNS_OF_OTHER_XML.has(code)) return error;
    return errorAt(error, code, `${problem.message} ${EMBEDDED_HINT}`);
  }

  private refusal(format: Format, at: Position): RdfXmlError {
    const { expected = FORMAT_NAMES.rdfxml } = this.options;
    const message = `The input looks like ${FORMAT_NAMES[format]}, not ${expected}.`;
    return errorAt(at, 'not-rdfxml', `${message} ${adviceFor(format, this.readsPlainRdf)}`);
  }
}

/**
 * The start of the first tag or document type declaration, or nothing. What follows proves nothing,
 * since RDF/XML can have a <title> too, and how much of it is known depends on the chunks.
 */
function openingOf(head: string): string {
  for (const [, opening] of head.matchAll(COMMENT_OR_OPENING)) if (opening) return opening;
  return '';
}

function showsFormat(head: string): boolean {
  return significantPart(head).length === SIGNATURE_LENGTH && openingOf(head) !== '';
}

function adviceFor(format: Format, hasEmbeddedOption: boolean): string {
  if (isXmlHost(format) && hasEmbeddedOption) return EMBEDDED_HINT;
  if (format === 'gzip') return 'Decompress it first.';
  if (format === 'owl-xml') return 'Save the ontology as RDF/XML.';
  if (isContainer(format) || isXmlHost(format)) {
    return 'To read rdf:RDF inside it, use extract from rdfxml-kit/embedded (rdfxml convert).';
  }
  return 'Use a parser for that format.';
}
