// Where a page holds XML. An HTML parser loses the case of names and their namespaces, so it only
// finds the places, and the XML is cut from the page's own text.
import { Parser } from 'htmlparser2';
import { RDF } from '../namespaces';
import { type HostScope, innerScope, XMP_META } from './xml-host';

export interface Fragment {
  readonly start: number;
  readonly end: number;
  readonly around: HostScope;
  readonly outerNamespace: (prefix: string) => string | undefined;
}

/** The attributes of the open elements that declare namespaces, innermost first. */
interface Declarations {
  readonly attributes: Record<string, string>;
  readonly outer: Declarations | undefined;
}

interface Element {
  readonly scope: HostScope;
  readonly declarations: Declarations | undefined;
  /** Where the content starts, if this is a script element of an XML type. */
  readonly xmlStart?: number | undefined;
}

const RDF_START_TAG = /<((?:[\w.-]+:)?RDF)(?=[\s/>])/g;
const XML_TYPE = /^\s*[\w.-]+\/(?:[\w.-]+\+)?xml\s*(?:;|$)/i;
const SCRIPT_WRAPPERS = [
  ['<![CDATA[', ']]>'],
  ['<!--', '-->'],
] as const;

function namespaceOf(prefix: string, declarations: Declarations | undefined): string | undefined {
  const name = prefix === '' ? 'xmlns' : `xmlns:${prefix}`;
  let each = declarations;
  while (each && each.attributes[name] === undefined) each = each.outer;
  return each?.attributes[name];
}

function prefixOf(qname: string): string {
  return qname.slice(0, Math.max(qname.indexOf(':'), 0));
}

/** Just after the block's end tag. Without one, where the next block or the text ends it. */
function endOfBlock(text: string, start: number, qname: string): number {
  const boundary = new RegExp(`</${qname}\\s*>|<${qname}[\\s/>]`.replaceAll('.', '\\.'), 'g');
  boundary.lastIndex = start + 1;
  const found = boundary.exec(text);
  return found?.[0].startsWith('</') ? boundary.lastIndex : (found?.index ?? text.length);
}

export interface SearchOptions {
  readonly outermost: HostScope;
  /** The page is XML, and its blocks that are elements have been read as such. */
  readonly isXml: boolean;
  readonly onDepth: (depth: number, offset: number) => void;
}

export class FragmentSearch {
  private readonly fragments: Fragment[] = [];
  private readonly elements: Element[];
  private readonly parser: Parser;

  constructor(
    private readonly text: string,
    private readonly options: SearchOptions,
  ) {
    const { isXml, outermost } = options;
    this.elements = [{ scope: outermost, declarations: undefined }];
    this.parser = new Parser(
      {
        onopentag: (name, attributes) => this.open(name, attributes),
        onclosetag: () => this.close(),
        oncomment: (comment) => this.comment(comment),
      },
      { lowerCaseAttributeNames: false, recognizeSelfClosing: isXml, recognizeCDATA: isXml },
    );
  }

  run(): Fragment[] {
    this.parser.end(this.text);
    return this.fragments;
  }

  private get isInBlock(): boolean {
    return this.parser.startIndex < (this.fragments.at(-1)?.end ?? 0);
  }

  private open(name: string, attributes: Record<string, string>): void {
    const { startIndex, endIndex } = this.parser;
    const outer = this.elements.at(-1)!;
    const entries = Object.entries(attributes);
    const declares = entries.some(([key]) => key.startsWith('xmlns'));
    const declarations = declares ? { attributes, outer: outer.declarations } : outer.declarations;
    if (!this.isInBlock && /(?:^|:)rdf$/.test(name)) this.inlineBlock(outer, declarations);
    const own = { name, base: attributes['xml:base'], language: attributes['xml:lang'] };
    const isXmp = /^\w+:x[am]pmeta$/.test(name) && entries.some(([, iri]) => iri === XMP_META);
    const scope = { ...innerScope(outer.scope, own), isXmp: isXmp || outer.scope.isXmp };
    const isXml = ([key, value]: [string, string]): boolean =>
      /^type$/i.test(key) ? XML_TYPE.test(value) : /^language=xml$/i.test(`${key}=${value}`);
    const holdsXml = name === 'script' && !this.isInBlock && entries.some(isXml);
    this.elements.push({ scope, declarations, xmlStart: holdsXml ? endIndex + 1 : undefined });
    this.options.onDepth(this.elements.length - 1, startIndex);
  }

  private close(): void {
    // A start tag that the end of the page cuts off is closed without having been opened.
    if (this.elements.length === 1) return;
    const element = this.elements.pop()!;
    if (element.xmlStart !== undefined) this.script(element, element.xmlStart);
  }

  private inlineBlock(parent: Element, declarations: Declarations | undefined): void {
    const { startIndex: start, endIndex } = this.parser;
    const tag = this.text.slice(start, endIndex + 1);
    const qname = /^<((?:[\w.-]+:)?RDF)[\s/>]/i.exec(tag)?.[1];
    if (qname === undefined) return;
    // Without a declaration it is still meant as a block, and the XML layer says what it lacks.
    const namespace = namespaceOf(prefixOf(qname), declarations) ?? (qname === 'rdf:RDF' && RDF);
    if (namespace !== RDF) return;
    if (this.options.isXml) return;
    const end = tag.endsWith('/>') ? endIndex + 1 : endOfBlock(this.text, start, qname);
    this.add(start, end, parent);
  }

  private script(element: Element, contentStart: number): void {
    const raw = this.text.slice(contentStart, this.parser.startIndex);
    const content = raw.trim();
    const start = contentStart + raw.length - raw.trimStart().length;
    if (content.search(RDF_START_TAG) < 0) return;
    const [open = '', close = ''] =
      SCRIPT_WRAPPERS.find(([a, b]) => content.startsWith(a) && content.endsWith(b)) ?? [];
    if (this.options.isXml && open === '') return;
    const inner = content.slice(open.length, content.length - close.length);
    const space = inner.length - inner.trimStart().length;
    this.add(start + open.length + space, start + content.length - close.length, element);
  }

  private comment(comment: string): void {
    const offset = this.parser.startIndex + '<!--'.length;
    if (this.isInBlock || !this.text.startsWith('<!--', this.parser.startIndex)) return;
    const parent = this.elements.at(-1)!;
    // A comment is no part of the element tree, so it inherits neither base nor language.
    const scope = {
      ...this.options.outermost,
      path: `${parent.scope.path}/comment()`,
      isXmp: comment.includes(XMP_META) || comment.includes('<?xpacket'),
    };
    let end = 0;
    for (const { index, 1: qname } of comment.matchAll(RDF_START_TAG)) {
      if (index < end) continue;
      end = endOfBlock(comment, index, qname!);
      const block = comment.slice(index, end);
      const tag = block.slice(0, block.indexOf('>') + 1 || undefined);
      if (tag.endsWith('/>')) end = index + tag.length;
      // Prose may mention the tag.
      if (tag.includes('xmlns') || block.includes(`</${qname}`)) {
        this.add(offset + index, offset + end, { ...parent, scope });
      }
    }
  }

  private add(start: number, end: number, { scope, declarations }: Element): void {
    const outerNamespace = (prefix: string): string | undefined =>
      namespaceOf(prefix, declarations);
    this.fragments.push({ start, end, around: scope, outerNamespace });
  }
}
