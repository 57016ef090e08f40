// The one look at the opening of an input, which says what the input is.
import { asInput, type Input, type TextOrBytes } from '../common/bytes';
import { contentTypeOf } from '../common/content-type';
import { RDF } from '../common/namespaces';
import type { Mode, Position } from '../common/problems';
import { isRdfName, RDF_NAME } from '../common/rdf-tag';
import { meantNamespace } from '../common/rss-vocabulary';
import { startOf } from '../common/strings';
import { isRdfRoot } from '../grammar/roles';
import type { Tag } from '../xml/events';
import type { Format } from './formats';
import { preambleOf } from './preamble';
import { rootFaults } from './rss-root';
import { formatOfRoot, formatOfSignature, looksLikeHtml, significantPart } from './signs';
import { Survey } from './survey';

/** What may be known of a document besides its first bytes. */
export interface DetectOptions {
  /** The Content-Type header that came with the document. */
  contentType?: string | null | undefined;
  /** The document's encoding, if it does not state the right one. */
  encoding?: string | undefined;
  /** How it will be read. A damaged feed counts as a feed only if it will be repaired as one. */
  mode?: Mode | undefined;
  embedded?: boolean | undefined;
}

/** A format, and the rule that decided on it. */
export interface Detection {
  format: Format;
  rule:
    | 'signature'
    | 'root-element'
    | 'xpacket'
    | 'rss-root-declarations'
    | 'rss-content-type'
    | 'rss-element'
    | 'rdf-root'
    | 'rdf-attribute'
    | 'html-markup'
    | 'content-type'
    | 'none';
}

/** How much of an input `detect` reads at most. */
export const LONGEST_HEAD = 2 ** 20;
const SIGNATURE_HEAD = 1024;
const HTML_HEAD = 65_536;
const BY_HTML_MARKUP: Detection = Object.freeze({ format: 'html', rule: 'html-markup' });
const MEDIA_TYPES = new Map<string, Format>([
  ['text/html', 'html'],
  ['application/rdf+xml', 'rdfxml'],
]);

const RDF_TAG = new RegExp(`<${RDF_NAME}[\\s>]`);
const IRI_START = /^\s*<(?![?!])[^\s<>]*>/;
const XML_START = /^\s*<(?:[?!]|[^\s<>/]+(?:[\s>]|\/>))/;
/**
 * The start of a directive or a triple. Any text that starts with "#" has the format `turtle`, so
 * only what follows the comments tells Turtle from a README.
 */
const TURTLE_STATEMENT =
  /^(?:@(?:prefix|base|version)\b|(?:prefix\s+\S*:|base)\s*<|(?:<[^\s>]*>|_:[^\s<]+)\s*(?:<[a-z][\w+.-]*:[^\s>]*>\s*(?:[<"'_[(\d+-]|true|false)|a\s+<))/i;

function headOf(given: TextOrBytes): Input {
  const input = asInput(given);
  return typeof input === 'string' ? input.slice(0, LONGEST_HEAD) : input.subarray(0, LONGEST_HEAD);
}

function rssRootRule(root: Tag, { contentType }: DetectOptions): Detection['rule'] | undefined {
  if (!isRdfRoot(root.name)) return undefined;
  if (rootFaults(root).length === 0) return 'rss-root-declarations';
  return contentTypeOf(contentType).type === 'application/rss+xml' ? 'rss-content-type' : undefined;
}

/**
 * The test for an "RSS 1.0 `rdf:RDF` element": the root is `rdf:RDF`, and either has the prefix
 * `rdf` and declares that and the RSS 1.0 default namespace, or came as `application/rss+xml`.
 */
export function isRss10RdfElement(head: TextOrBytes, options: DetectOptions = {}): boolean {
  const { root } = new Survey(headOf(head), options);
  return root !== undefined && rssRootRule(root, options) !== undefined;
}

function byRoot(root: Tag, found: Survey, options: DetectOptions): Detection | undefined {
  const format = formatOfRoot(root);
  if (format) return { format, rule: 'root-element' };
  if (found.isPacket) return { format: 'xmp', rule: 'xpacket' };
  const rule = rssRootRule(root, options);
  if (rule && (found.feed ?? 'rss-1.0') === 'rss-1.0') return { format: 'rss-1.0', rule };
  if (found.feed) return { format: found.feed, rule: 'rss-element' };
  if (isRdfRoot(root.name)) return { format: 'rdfxml', rule: 'rdf-root' };
  const names = [root.name, ...root.attributes.map(({ name }) => name)];
  if (!names.some(({ namespace }) => namespace === RDF)) return undefined;
  return { format: 'rdfxml', rule: 'rdf-attribute' };
}

/** The format of a feed that has text before it or a misspelt namespace, as `parseFeed` reads it. */
function damagedFeed(head: Input, asWritten: Survey, options: DetectOptions): Format | undefined {
  const { mode = 'lenient', embedded } = options;
  if (asWritten.feed || embedded || mode !== 'lenient') return undefined;
  // A server's message is plain text or HTML. A root in a namespace is a document of its own.
  const preamble = asWritten.root?.name.namespace ? undefined : preambleOf(head, options);
  if (!preamble && !asWritten.hasMisspeltNamespace) return undefined;
  const encoding = preamble?.encoding ?? options.encoding;
  return new Survey(preamble?.rest ?? head, { ...options, encoding }, { meantNamespace }).feed;
}

function bySurvey(head: Input, found: Survey, options: DetectOptions): Detection {
  const text = startOf(head, SIGNATURE_HEAD);
  const damaged = damagedFeed(head, found, options);
  if (damaged) return { format: damaged, rule: 'rss-element' };
  // The html and body tags are optional, so a page's first element may be svg or rdf:RDF.
  const isPage = /^<!doctype\s+html[\s>]/i.test(significantPart(text)) && !found.feed;
  if (isPage && found.root?.name.local.toLowerCase() !== 'html') return BY_HTML_MARKUP;
  const detection = found.root && byRoot(found.root, found, options);
  if (detection) return detection;
  if (!found.root && text.includes('%PDF-')) return { format: 'pdf', rule: 'signature' };
  // With no root, a long comment or stray text may stand before the page's first tag.
  if (looksLikeHtml(found.root ? text : startOf(head, HTML_HEAD), found.root)) {
    return BY_HTML_MARKUP;
  }
  const format = MEDIA_TYPES.get(contentTypeOf(options.contentType).type);
  return format ? { format, rule: 'content-type' } : { format: 'unknown', rule: 'none' };
}

/** What the first bytes of an input show. The members after `detection` are worked out on demand. */
export class Opening {
  readonly detection: Detection;
  private readonly head: Input;
  private surveyed: Survey | undefined;

  constructor(
    input: TextOrBytes,
    private readonly options: DetectOptions,
  ) {
    this.head = headOf(input);
    const format = formatOfSignature(startOf(this.head, SIGNATURE_HEAD));
    this.detection = format
      ? { format, rule: 'signature' }
      : bySurvey(this.head, this.survey, options);
  }

  /** Where the start tag of the root ends, if the input is XML. */
  get rootEnd(): Position | undefined {
    return this.survey.rootEnd;
  }

  get startsAsXml(): boolean {
    return XML_START.test(this.survey.text);
  }

  get startsAsIri(): boolean {
    return IRI_START.test(this.survey.text);
  }

  /** Whether an `rdf:RDF` stands anywhere, perhaps in other XML or in plain text. */
  get mentionsRdf(): boolean {
    const { text } = this.survey;
    return text.includes(RDF) && RDF_TAG.test(text);
  }

  /** Whether XML of no known format is a broken `rdf:RDF`, or a node element that stands alone. */
  get seemsRdfXml(): boolean {
    const { rootName = '', hasRdfAttribute } = this.survey;
    return isRdfName(rootName) || (hasRdfAttribute && !this.mentionsRdf);
  }

  get hasTurtleStatement(): boolean {
    if (this.detection.format !== 'turtle') return false;
    return TURTLE_STATEMENT.test(this.survey.text.replace(/^[ \t]*#.*/gm, '').trimStart());
  }

  private get survey(): Survey {
    return (this.surveyed ??= new Survey(this.head, this.options));
  }
}

/**
 * Says what a document is from its first bytes. A few kilobytes are nearly always enough.
 * Content outranks the content type.
 */
export function detect(head: TextOrBytes, options: DetectOptions = {}): Detection {
  return new Opening(head, options).detection;
}
