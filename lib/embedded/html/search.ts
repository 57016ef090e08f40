// Finds the XML in a page: in its markup, its comments and its scripts. An HTML parser loses the
// case and the namespaces of names, so only offsets are taken from it, and the XML is cut from the
// page's own text.
import type { Limiter } from '../../common/limits';
import { RDF } from '../../common/namespaces';
import { isRdfName, RDF_NAME } from '../../common/rdf-tag';
import { XMP_META } from '../../detect/formats';
import { type HostScope, innerScope } from '../xml-host';
import { attributeValue, type ElementHandler, readElements, type StartTag } from './elements';

/** A part of a text, from its first character to just after its last. */
interface Span {
  readonly start: number;
  end: number;
}

/** A part of a page that is to be read as XML. */
export interface XmlSpan extends Span {
  readonly scope: HostScope;
  /** Whether it is outside comments and CDATA sections, so that XHTML has it as elements. */
  readonly isMarkup: boolean;
}

interface PageElement {
  readonly scope: HostScope;
  /** Each prefix that it declares, with the namespace that the prefix had before. */
  readonly shadowed: [prefix: string, namespace: string | undefined][] | undefined;
  /** Its index among the spans, if it is a block. */
  readonly block: number | undefined;
  /** Where its content starts, if it is a script that holds XML. */
  readonly script: number | undefined;
}

/**
 * Old pages leave thousands of tags unclosed. Browsers read them, and stop nesting at this depth.
 * A deeper element is left out of the paths of blocks, which keeps those paths short.
 */
const DEEPEST_PATH = 512;
const XML_TYPE = /^\s*[\w.-]+\/(?:[\w.-]+\+)?xml\s*(?:;|$)/i;
const RDF_TAG = new RegExp(`<(/?)${RDF_NAME}(?=[\\s/>])[^<>]*>?`, 'g');
const SCRIPT_WRAPPERS = [
  ['<![CDATA[', ']]>'],
  ['<!--', '-->'],
] as const;

function isXmlScript(tag: StartTag): boolean {
  if (tag.name !== 'script') return false;
  return (
    XML_TYPE.test(attributeValue(tag, 'type')) || /^xml$/i.test(attributeValue(tag, 'language'))
  );
}

/** Each outermost block. A block without an end tag stops where the next starts, so as not to hide it. */
function blocksInComment(comment: string): Span[] {
  const spans: (Span & { isBlock: boolean })[] = [];
  const open: number[] = [];
  for (const { index, 0: tag, 1: isEndTag } of comment.matchAll(RDF_TAG)) {
    if (!isEndTag) {
      const previous = spans.at(-1);
      if (previous) previous.end = Math.min(previous.end, index);
      open.push(spans.length);
      // Prose may mention the tag, but then it has neither declarations nor an end tag.
      spans.push({ start: index, end: comment.length, isBlock: tag.includes('xmlns') });
    }
    const closed = isEndTag || tag.endsWith('/>') ? open.pop() : undefined;
    if (closed === undefined) continue;
    spans.length = closed + 1;
    const span = spans[closed]!;
    span.end = index + tag.length;
    span.isBlock ||= Boolean(isEndTag);
  }
  return spans.filter(({ isBlock }) => isBlock);
}

/** Searches one page. Blocks are read after the search, so it also remembers all declarations. */
export class PageSearch implements ElementHandler {
  private readonly spans: XmlSpan[] = [];
  private readonly elements: PageElement[] = [];
  /** For each prefix, each change of its namespace, in the order of the text. */
  private readonly bindings = new Map<
    string,
    { offset: number; namespace?: string | undefined }[]
  >();
  private inPacket = false;

  constructor(
    private readonly text: string,
    private readonly outermost: HostScope,
    private readonly limiterAt: (offset: number) => Limiter,
  ) {}

  /** The spans come in the order of the text. */
  run(): XmlSpan[] {
    readElements(this.text, this);
    return this.spans;
  }

  /** What a prefix means at an offset in the page. The default namespace has the prefix `''`. */
  namespaceAt(prefix: string, offset: number): string | undefined {
    const changes = this.bindings.get(prefix) ?? [];
    let low = 0;
    for (let high = changes.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (changes[middle]!.offset <= offset) low = middle + 1;
      else high = middle;
    }
    return changes[low - 1]?.namespace;
  }

  attribute({ attributes, start }: StartTag): void {
    this.limiterAt(start).check('attributes', attributes.size);
  }

  open(tag: StartTag): void {
    const { name, attributes, start } = tag;
    let shadowed: PageElement['shadowed'];
    for (const [key, value] of attributes) {
      const declared = key === 'xmlns' ? '' : /^xmlns:(.+)/.exec(key)?.[1];
      if (declared === undefined) continue;
      (shadowed ??= []).push([declared, this.namespaceAt(declared, start)]);
      this.bind(declared, value, start);
    }
    const qname = this.text.slice(start + 1, start + 1 + name.length);
    const prefix = qname.slice(0, Math.max(qname.indexOf(':'), 0));
    const namespace = this.namespaceAt(prefix, start);
    const startsXmp = !this.scope.isXmp && (this.inPacket || namespace === XMP_META);
    const outer = startsXmp ? { ...this.scope, isXmp: true } : this.scope;
    // Without a declaration rdf:RDF is still meant as a block, and the XML reader reports the lack.
    const isBlock = isRdfName(qname) && (namespace ? namespace === RDF : prefix === 'rdf');
    const block = isBlock ? this.spans.length : undefined;
    if (isBlock) this.spans.push({ start, end: tag.end, scope: outer, isMarkup: true });
    const script = isXmlScript(tag) ? tag.end : undefined;
    this.elements.push({ scope: this.scopeIn(outer, tag), shadowed, block, script });
  }

  close(contentEnd: number, end: number | undefined): void {
    const { block, script, shadowed = [] } = this.elements.at(-1)!;
    if (script !== undefined) this.script(script, contentEnd);
    if (block !== undefined) {
      // An rdf:RDF inside the block is part of the block, unless the block has no end tag.
      if (end !== undefined) this.spans.length = block + 1;
      this.spans[block]!.end = end ?? this.spans[block + 1]?.start ?? contentEnd;
    }
    for (const [prefix, namespace] of shadowed) this.bind(prefix, namespace, end ?? contentEnd);
    this.elements.pop();
  }

  /** A comment is text, so its blocks inherit neither base nor language from the page. */
  comment(offset: number, comment: string): void {
    const isXmp = comment.includes(XMP_META) || comment.includes('<?xpacket');
    const scope = { ...this.outermost, path: `${this.scope.path}/comment()`, isXmp };
    for (const { start, end } of blocksInComment(comment)) {
      this.spans.push({ start: offset + start, end: offset + end, scope, isMarkup: false });
    }
  }

  instruction(text: string): void {
    if (/^xpacket\s/.test(text)) this.inPacket = /^xpacket\s+begin/.test(text);
  }

  private get scope(): HostScope {
    return this.elements.at(-1)?.scope ?? this.outermost;
  }

  private bind(prefix: string, namespace: string | undefined, offset: number): void {
    const changes = this.bindings.get(prefix) ?? [];
    this.bindings.set(prefix, changes);
    changes.push({ offset, namespace });
  }

  private scopeIn(outer: HostScope, { name, attributes, start }: StartTag): HostScope {
    const own = { name, base: attributes.get('xml:base'), language: attributes.get('xml:lang') };
    const isTooDeep = this.elements.length >= DEEPEST_PATH;
    if (isTooDeep && (own.base ?? own.language) === undefined) return outer;
    const scope = innerScope(outer, own, this.limiterAt(start));
    return isTooDeep ? { ...scope, path: outer.path } : scope;
  }

  /** A script is one XML document, less the white space and any comment or CDATA around all of it. */
  private script(contentStart: number, contentEnd: number): void {
    const content = this.text.slice(contentStart, contentEnd);
    if (content.search(RDF_TAG) < 0) return;
    const trimmed = content.trim();
    const wraps = ([open, close]: readonly [string, string]): boolean =>
      trimmed.startsWith(open) && trimmed.indexOf(close) === trimmed.length - close.length;
    const [open = '', close = ''] = SCRIPT_WRAPPERS.find(wraps) ?? [];
    const end = contentStart + content.trimEnd().length - close.length;
    const xml = trimmed.slice(open.length, trimmed.length - close.length).trimStart();
    const scope = { ...this.outermost, path: this.scope.path };
    this.spans.push({ start: end - xml.length, end, scope, isMarkup: open === '' });
  }
}
