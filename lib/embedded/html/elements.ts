// Reads the elements of a page with the tokenizer of htmlparser2. That package's parser takes
// quadratic time on some tag soup, and gives wrong offsets after an end tag such as `</p >`.

export interface StartTag {
  /** In lower case. */
  readonly name: string;
  /** The names of attributes keep their case. */
  readonly attributes: Map<string, string>;
  readonly start: number;
  end: number;
}

export interface ElementHandler {
  /** Called after each attribute of a start tag that is still being read. */
  attribute?(tag: StartTag): void;
  open(tag: StartTag): void;
  /** `end` is just after the element's own end tag, and undefined if it has none. */
  close?(contentEnd: number, end: number | undefined): void;
  comment?(offset: number, text: string): void;
  instruction?(text: string): void;
}

const VOID = new Set(
  'area base basefont br col embed frame hr img input link meta param source track wbr'.split(' '),
);
/**
 * The end tags that HTML lets a page leave out. A start tag closes the innermost open element that
 * `ends` names, unless an element that `within` names has been opened since.
 */
const IMPLIED_ENDS = new Map([
  ['body', { ends: ['head'], within: [] }],
  ['p', { ends: ['p'], within: ['table', 'button', 'object'] }],
  ['li', { ends: ['li'], within: ['ul', 'ol', 'menu'] }],
  ['dt', { ends: ['dt', 'dd'], within: ['dl'] }],
  ['dd', { ends: ['dt', 'dd'], within: ['dl'] }],
  ['tr', { ends: ['tr'], within: ['table'] }],
  ['td', { ends: ['td', 'th'], within: ['table'] }],
  ['th', { ends: ['td', 'th'], within: ['table'] }],
  ['option', { ends: ['option'], within: ['select'] }],
]);
/** The elements that hold XML, inside which no end tag is implied. */
const XML_NAME = /^(?:svg|math|rdf)$|:/;

const ignore = (): void => {};

/** Pairs start tags with end tags, at a cost for each tag that does not grow with the depth. */
class OpenElements {
  private readonly stack: { name: string; isXml: boolean }[] = [];
  private readonly depthsByName = new Map<string, number[]>();

  constructor(private readonly handler: ElementHandler) {}

  startTag(tag: StartTag, isSelfClosing: boolean): void {
    const { name } = tag;
    const isInXml = this.stack.at(-1)?.isXml ?? false;
    const implied = isInXml ? undefined : IMPLIED_ENDS.get(name);
    if (implied && this.innermost(implied.ends) > this.innermost(implied.within)) {
      this.closeFrom(this.innermost(implied.ends), tag.start);
    }
    const depths = this.depthsByName.get(name) ?? [];
    this.depthsByName.set(name, depths);
    depths.push(this.stack.length);
    this.stack.push({ name, isXml: isInXml || XML_NAME.test(name) });
    this.handler.open(tag);
    if (isSelfClosing || VOID.has(name)) this.close(tag.end, tag.end);
  }

  endTag(name: string, start: number, end: number): void {
    const depth = this.innermost([name]);
    if (depth < 0) return;
    this.closeFrom(depth + 1, start);
    this.close(start, end);
  }

  closeFrom(depth: number, offset: number): void {
    while (this.stack.length > depth) this.close(offset, undefined);
  }

  private innermost(names: readonly string[]): number {
    return Math.max(-1, ...names.map((name) => this.depthsByName.get(name)?.at(-1) ?? -1));
  }

  private close(contentEnd: number, end: number | undefined): void {
    const { name } = this.stack.pop()!;
    const depths = this.depthsByName.get(name)!;
    depths.pop();
    if (depths.length === 0) this.depthsByName.delete(name);
    this.handler.close?.(contentEnd, end);
  }
}

/** The value of an HTML attribute, whose name may be in any case, or `''`. */
export function attributeValue({ attributes }: StartTag, name: string): string {
  return [...attributes].find(([key]) => key.toLowerCase() === name)?.[1] ?? '';
}

export function readElements(text: string, handler: ElementHandler): void {
  // htmlparser2 is loaded on first use, since loading it takes longer than reading a photo's XMP.
  const { Tokenizer } = require('htmlparser2') as typeof import('htmlparser2');
  const elements = new OpenElements(handler);
  const nameAt = (start: number, end: number): string => text.slice(start, end).toLowerCase();
  let tag: StartTag;
  let attribute = { name: '', value: '' };
  const endOfStartTag = (index: number, isSelfClosing: boolean): void => {
    tag.end = index + 1;
    elements.startTag(tag, isSelfClosing);
  };
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (start, end) => {
        tag = { name: nameAt(start, end), attributes: new Map(), start: start - 1, end };
      },
      onattribname: (start, end) => (attribute = { name: text.slice(start, end), value: '' }),
      onattribdata: (start, end) => (attribute.value += text.slice(start, end)),
      onattribentity: (code) => (attribute.value += String.fromCodePoint(code)),
      onattribend: () => {
        if (!tag.attributes.has(attribute.name))
          tag.attributes.set(attribute.name, attribute.value);
        handler.attribute?.(tag);
      },
      onopentagend: (index) => endOfStartTag(index, false),
      onselfclosingtag: (index) => endOfStartTag(index, true),
      onclosetag: (start, end) => {
        const after = text.indexOf('>', end) + 1 || text.length;
        elements.endTag(nameAt(start, end), text.lastIndexOf('<', start), after);
      },
      oncomment: (start, end, dashes) => {
        // The tokenizer also gives a malformed end tag, such as `</1>`, as a comment.
        if (text.endsWith('<!--', start)) handler.comment?.(start, text.slice(start, end - dashes));
      },
      onprocessinginstruction: (start, end) => handler.instruction?.(text.slice(start, end)),
      onend: () => elements.closeFrom(0, text.length),
      oncdata: ignore,
      ondeclaration: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(text);
  tokenizer.end();
}
