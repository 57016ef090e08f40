// What to tell someone who has brought the wrong kind of file. A syntax error from deep inside
// that file would not help them.
import type { Input } from '../common/bytes';
import { RDF } from '../common/namespaces';
import {
  EMBEDDED_HINT,
  errorAt,
  type Position,
  quote,
  type RdfXmlError,
  START,
} from '../common/problems';
import { startOf } from '../common/strings';
import { isRdfRoot } from '../grammar/roles';
import type { Tag } from '../xml/events';
import { type Format, rowOf } from './formats';
import {
  formatOfRoot,
  formatOfSignature,
  looksLikeHtml,
  SIGNATURE_LENGTH,
  significantPart,
} from './signs';

/** What the caller means to read, as a message names it. */
const WANTED = {
  rdfxml: 'RDF/XML',
  feed: 'an RSS 1.0 feed',
  blocks: 'a file that can hold rdf:RDF',
};

export type Wanted = keyof typeof WANTED;

export const SAVED_PAGE =
  'If you meant to download an RDF file, the server sent a page in its place: look for a link to the raw file.';

const EXTRACT_HINT = 'To read rdf:RDF inside it, use extract from rdfxml-kit/embedded.';

/** How far a signature or the first tag is looked for. */
const LONGEST_OPENING = 1024;
/** Most documents open with a root that has a prefix. That rules out every signature, and HTML. */
const USUAL_OPENING = /^(?:<\?xml [^<>]*>\s*)?<(?:!DOCTYPE )?\w+:\w+\s/;
const USUAL_LENGTH = 80;
/** A comment, or else the start of a tag or of a document type declaration, with its name. */
const COMMENT_OR_OPENING = /<!--[^]*?(?:-->|$)|(<(?:!doctype\s+)?[^\s<>/!?]+[\s>/])/gi;
/** The problems that other XML typically causes when it is read as RDF/XML. */
const SIGNS_OF_OTHER_XML = new Set([
  'no-namespace',
  'unqualified-attribute',
  'stray-text',
  'markup-in-text',
  'extra-object',
  'unsupported-version',
]);

/** Watches the start of one input, and its root element, for signs of another format. */
export class Diagnosis {
  /** The first pieces, held back until they show whether the input is XML at all. */
  private held: Input[] | undefined = [];
  private head = '';
  private root: Tag | undefined;

  constructor(
    private readonly wanted: Wanted,
    /** Takes the input, once it has passed for XML. */
    private readonly pass: (input: Input) => void,
  ) {}

  write(input: Input): void {
    if (this.held === undefined) return this.pass(input);
    const usual = this.head === '' ? USUAL_OPENING.exec(startOf(input, USUAL_LENGTH)) : null;
    if (usual) {
      [this.head] = usual;
      this.held = undefined;
      return this.pass(input);
    }
    const room = LONGEST_OPENING - this.head.length;
    this.head += startOf(input, room);
    if (input.length < room && !isLongEnough(this.head)) {
      this.held.push(typeof input === 'string' ? input : new Uint8Array(input));
    } else {
      this.release();
      this.pass(input);
    }
  }

  /** Judges the start of the input by what has come so far. */
  release(): void {
    const { held } = this;
    if (held === undefined) return;
    this.held = undefined;
    const format = formatOfSignature(this.head);
    if (format !== undefined) throw refusal(format, this.wanted);
    for (const input of held) this.pass(input);
  }

  checkRoot(root: Tag, at: Position): void {
    const format = this.wanted === 'blocks' ? undefined : formatOfRoot(root);
    if (format !== undefined) throw refusal(format, this.wanted, at);
    if (this.wanted === 'rdfxml') checkRdfNamespace(root, at);
    this.root = root;
  }

  /** Returns the error itself, or a new error that names a likelier cause. */
  explained(error: RdfXmlError): RdfXmlError {
    const { root } = this;
    const { code, problem } = error;
    if (code === 'not-rdfxml' || code === 'limit-exceeded' || code === 'malformed-dtd') {
      return error;
    }
    if (!root?.name.namespace && looksLikeHtml(openingOf(this.head), root)) {
      return refusal('html', this.wanted, error);
    }
    const mayBeHost = root !== undefined && this.wanted === 'rdfxml' && !isRdfRoot(root.name);
    if (!mayBeHost || !SIGNS_OF_OTHER_XML.has(code)) return error;
    return errorAt(error, code, `${problem.message} ${EMBEDDED_HINT}`);
  }
}

/** The error for an input in another format than the caller wants. */
export function refusal(format: Format, wanted: Wanted, at: Position = START): RdfXmlError {
  const message = `The input looks like ${rowOf(format).name}, not ${WANTED[wanted]}.`;
  return errorAt(at, 'not-rdfxml', `${message} ${adviceFor(format, wanted)}`);
}

/** With a slip in its namespace, rdf:RDF would be read as a node of an unknown class. */
function checkRdfNamespace({ name, attributes }: Tag, at: Position): void {
  if (name.local !== 'RDF' || name.namespace === RDF || name.namespace === undefined) return;
  if (attributes.some((attribute) => attribute.name.namespace === RDF)) return;
  const actual = name.namespace === '' ? 'no namespace' : `the namespace ${quote(name.namespace)}`;
  const message = `The root ${quote(name.qname)} is in ${actual}. RDF/XML needs exactly "${RDF}".`;
  throw errorAt(at, 'not-rdfxml', message);
}

/**
 * The start of the first tag or document type declaration, or an empty string. Later tags are left
 * out: RDF/XML can have a <title> too, and how many tags have arrived depends on the chunks.
 */
function openingOf(head: string): string {
  for (const [, opening] of head.matchAll(COMMENT_OR_OPENING)) if (opening) return opening;
  return '';
}

function isLongEnough(head: string): boolean {
  return significantPart(head).length === SIGNATURE_LENGTH && openingOf(head) !== '';
}

function adviceFor(format: Format, wanted: Wanted): string {
  const { advice, reader, root } = rowOf(format);
  if (reader === undefined) return advice ?? 'Use a parser for that format.';
  const howToRead = root !== undefined && wanted === 'rdfxml' ? EMBEDDED_HINT : EXTRACT_HINT;
  return reader === 'page' ? `${SAVED_PAGE} ${howToRead}` : howToRead;
}
