import { assertInput, type Input } from '../common/bytes';
import { contentTypeOf } from '../common/content-type';
import { RDF, RSS_10 } from '../common/namespaces';
import { type Mode, RdfXmlError } from '../common/problems';
import { CORE, isClass, meantNamespace } from '../common/rss-vocabulary';
import { startOf } from '../common/strings';
import { isRdfRoot } from '../grammar/roles';
import type { Tag, XmlContext, XmlDialect, XmlHandler } from '../xml/events';
import { XmlReader } from '../xml/reader';
import { type Format, XMP_META } from './formats';
import { preambleOf } from './preamble';
import { rootFaults } from './rss-root';
import {
  formatOfRoot,
  formatOfSignature,
  isPacketStart,
  looksLikeHtml,
  significantPart,
} from './signs';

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

/** Some XMP sidecars leave the prefix of their root, x:xmpmeta, empty or undeclared. */
const SIDECARS: XmlDialect = {
  meantNamespace: (prefix, written) => (prefix === 'x' && !written ? XMP_META : undefined),
};

/** The value of an RDF attribute, which may lack its prefix. */
function rdfAttribute({ attributes }: Tag, local: string): string {
  const found = attributes.find(
    ({ name }) => name.local === local && (name.namespace || RDF) === RDF,
  );
  return found?.value ?? '';
}

/** Reads XML as far as it takes to tell what it is. */
class Survey implements XmlHandler {
  root: Tag | undefined;
  isPacket = false;
  /** The format that an element of RSS gives away. */
  feed: Format | undefined;
  hasMisspeltNamespace = false;
  private hasChannel = false;
  private depth = 0;

  constructor(private readonly context: XmlContext) {}

  startElement(tag: Tag): void {
    this.root ??= tag;
    for (const { prefix, namespace } of tag.declarations) {
      this.hasMisspeltNamespace ||= meantNamespace(prefix, namespace) !== undefined;
    }
    const isInRdf = isRdfRoot(this.root.name);
    const level = this.depth++ - Number(isInRdf);
    if (tag === this.root && formatOfRoot(tag)) this.context.stop();
    const { namespace, local } = tag.name;
    if (namespace === RDF && local === 'type')
      return this.type(rdfAttribute(tag, 'resource'), level - 1);
    // Some feeds forget their default namespace.
    this.type((namespace === '' && isInRdf ? RSS_10 : namespace) + local, level);
    this.type(rdfAttribute(tag, 'type'), level);
  }

  private type(iri: string, level: number): void {
    const type = CORE.get(iri);
    if (!isClass(type?.name)) return;
    this.hasChannel ||= type.name === 'channel';
    // Only top-level nodes count: plain RDF often describes the feed of a person or a project.
    if (level === 0) this.feed = `rss-${type.version}`;
    if (this.feed && this.hasChannel) this.context.stop();
  }

  endElement(): void {
    // Items may come before the channel, but a document that ends without a channel is plain RDF.
    if (--this.depth === 0) this.feed = undefined;
  }

  instruction(target: string, body: string): void {
    this.isPacket ||= this.root === undefined && isPacketStart(target, body);
  }

  text(): void {}

  comment(): void {}
}

function survey(head: Input, { contentType, encoding }: DetectOptions, dialect = SIDECARS): Survey {
  let found: Survey;
  const options = { contentType, encoding, mode: 'lenient' } as const;
  const reader = new XmlReader(options, { dialect }, (context) => (found = new Survey(context)));
  try {
    reader.write(
      typeof head === 'string' ? head.slice(0, LONGEST_HEAD) : head.subarray(0, LONGEST_HEAD),
    );
    reader.end();
  } catch (error) {
    // A head usually ends in mid-document. What was seen before the error still counts.
    if (!(error instanceof RdfXmlError)) throw error;
  }
  return found!;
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
export function isRss10RdfElement(head: Input, options: DetectOptions = {}): boolean {
  assertInput(head);
  const { root } = survey(head, options);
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
  return survey(preamble?.rest ?? head, { ...options, encoding }, { meantNamespace }).feed;
}

/**
 * Says what a document is from its first bytes. A few kilobytes are nearly always enough.
 * Content outranks the content type.
 */
export function detect(head: Input, options: DetectOptions = {}): Detection {
  assertInput(head);
  const text = startOf(head, SIGNATURE_HEAD);
  const signed = formatOfSignature(text);
  if (signed) return { format: signed, rule: 'signature' };
  const found = survey(head, options);
  const damaged = damagedFeed(head, found, options);
  if (damaged) return { format: damaged, rule: 'rss-element' };
  // The html and body tags are optional, so a page's first element may be svg or rdf:RDF.
  const isPage = /^<!doctype\s+html[\s>]/i.test(significantPart(text)) && !found.feed;
  if (isPage && found.root?.name.local.toLowerCase() !== 'html') return BY_HTML_MARKUP;
  const detection = found.root && byRoot(found.root, found, options);
  if (detection) return detection;
  if (!found.root && text.includes('%PDF-')) return { format: 'pdf', rule: 'signature' };
  // With no root, a long comment or stray text may stand before the page's first tag.
  if (looksLikeHtml(found.root ? text : startOf(head, HTML_HEAD), found.root))
    return BY_HTML_MARKUP;
  const format = MEDIA_TYPES.get(contentTypeOf(options.contentType).type);
  return format ? { format, rule: 'content-type' } : { format: 'unknown', rule: 'none' };
}
