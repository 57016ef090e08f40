// What the first elements of an XML document show: its root, and whether it is a feed.
import type { Input } from '../common/bytes';
import { RDF, RSS_10 } from '../common/namespaces';
import { type Position, RdfXmlError } from '../common/problems';
import { CORE, isClass, meantNamespace } from '../common/rss-vocabulary';
import { isRdfRoot } from '../grammar/roles';
import type { Tag, XmlDialect } from '../xml/events';
import { type TagVisitor, visitFirstTags } from '../xml/first-tags';
import type { EncodingOptions } from '../xml/text/encoding';
import { TextSource } from '../xml/text/source';
import { type Format, XMP_META } from './formats';
import { formatOfRoot, isPacketStart } from './signs';

/** Some XMP sidecars leave the prefix of their root, x:xmpmeta, empty or undeclared. */
const SIDECARS: XmlDialect = {
  meantNamespace: (prefix, written) => (prefix === 'x' && !written ? XMP_META : undefined),
};
/** A part of the namespace of any version of RSS, or an element of a feed that forgot to declare it. */
const SIGN_OF_RSS = /rss\/?1\.[01]|rdf\/simple|<(?:channel|item|image|textinput)\b/i;

/** The value of an RDF attribute, which may lack its prefix. */
function rdfAttribute({ attributes }: Tag, local: string): string {
  const found = attributes.find(
    ({ name }) => name.local === local && (name.namespace || RDF) === RDF,
  );
  return found?.value ?? '';
}

/** An input in an unknown encoding gives no text. */
function decodeHead(head: Input, options: EncodingOptions): string {
  let text = '';
  try {
    const source = new TextSource(options, (more) => (text += more));
    source.write(head);
    source.end();
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
  }
  return text;
}

/** Reads the first bytes of an input as XML, as far as it takes to tell what they are. */
export class Survey implements TagVisitor {
  readonly text: string;
  /** The name of the root as it is written. It is known even if the start tag is broken. */
  rootName: string | undefined;
  root: Tag | undefined;
  /** Where the start tag of the root ends. */
  rootEnd: Position | undefined;
  isPacket = false;
  /** The format that an element of RSS gives away. */
  feed: Format | undefined;
  hasMisspeltNamespace = false;
  hasRdfAttribute = false;
  private hasChannel = false;
  private depth = 0;

  constructor(head: Input, options: EncodingOptions, dialect = SIDECARS) {
    this.text = decodeHead(head, options);
    visitFirstTags(this.text, dialect, this);
  }

  name(qname: string): void {
    this.rootName ??= qname;
  }

  startElement(tag: Tag, end: Position): boolean {
    this.root ??= tag;
    this.rootEnd ??= end;
    for (const { prefix, namespace } of tag.declarations) {
      this.hasMisspeltNamespace ||= meantNamespace(prefix, namespace) !== undefined;
    }
    this.hasRdfAttribute ||= tag.attributes.some(({ name }) => name.namespace === RDF);
    if (tag === this.root && !this.needsMoreThan(tag)) return false;
    const isInRdf = isRdfRoot(this.root.name);
    const level = this.depth++ - Number(isInRdf);
    const { namespace, local } = tag.name;
    if (namespace === RDF && local === 'type') {
      this.noteType(rdfAttribute(tag, 'resource'), level - 1);
    } else {
      // Some feeds forget their default namespace.
      this.noteType((namespace === '' && isInRdf ? RSS_10 : namespace) + local, level);
      this.noteType(rdfAttribute(tag, 'type'), level);
    }
    return !(this.feed && this.hasChannel);
  }

  endElement(): void {
    // Items may come before the channel, but a document that ends without a channel is plain RDF.
    if (--this.depth === 0) this.feed = undefined;
  }

  instruction(target: string, body: string): void {
    this.isPacket ||= this.root === undefined && isPacketStart(target, body);
  }

  /** Whether the elements in the root may yet show a feed, or RDF/XML without rdf:RDF. */
  private needsMoreThan(root: Tag): boolean {
    if (formatOfRoot(root)) return false;
    return SIGN_OF_RSS.test(this.text) || (!isRdfRoot(root.name) && this.text.includes(RDF));
  }

  private noteType(iri: string, level: number): void {
    const type = CORE.get(iri);
    if (!isClass(type?.name)) return;
    this.hasChannel ||= type.name === 'channel';
    // Only top-level nodes count: plain RDF often describes the feed of a person or a project.
    if (level === 0) this.feed = `rss-${type.version}`;
  }
}
