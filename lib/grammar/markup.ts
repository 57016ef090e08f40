// Content that stays markup: XML literals, and tags that an author left unescaped in text.
import type { Attribute, Declaration, Tag, XmlContext } from '../xml/events';
import { unboundPrefixMessage } from '../xml/names';

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#x9;',
  '\n': '&#xA;',
  '\r': '&#xD;',
};
const escape = (char: string): string => ESCAPES[char]!;

function attributeText(qname: string, value: string): string {
  return ` ${qname}="${value.replace(/[&<"\t\n\r]/g, escape)}"`;
}

/** Orders strings by code points. The operator `<` would order them by UTF-16 code units. */
function compare(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export interface MarkupContext extends Pick<XmlContext, 'namespacesInScope'> {
  readonly limiter: Pick<XmlContext['limiter'], 'join'>;
  readonly reporter: Pick<XmlContext['reporter'], 'fail'>;
}

/** Serialises the content of one element. */
export abstract class Markup {
  value = '';
  private readonly endTags: string[] = [];

  constructor(protected readonly xml: MarkupContext) {}

  get depth(): number {
    return this.endTags.length;
  }

  /** `inScope`: the namespaces in scope at the tag, if the XML reader has moved on since. */
  abstract startElement(tag: Tag, inScope?: Declaration[]): void;

  endElement(): void {
    this.append(this.endTags.pop()!);
  }

  text(text: string): void {
    this.append(text.replace(/[&<>\r]/g, escape));
  }

  comment(text: string): void {
    this.append(`<!--${text}-->`);
  }

  instruction(target: string, body: string): void {
    this.append(body === '' ? `<?${target}?>` : `<?${target} ${body}?>`);
  }

  protected startTag({ name, attributes, declarations, selfClosing }: Tag): void {
    this.append(`<${name.qname}`);
    for (const { prefix, namespace } of declarations) {
      this.append(attributeText(prefix === '' ? 'xmlns' : `xmlns:${prefix}`, namespace));
    }
    for (const { name, value } of attributes) this.append(attributeText(name.qname, value));
    this.append(selfClosing ? '/>' : '>');
    this.endTags.push(selfClosing ? '' : `</${name.qname}>`);
  }

  append(text: string): void {
    this.value = this.xml.limiter.join(this.value, text);
  }
}

const HTML_VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;

/** Whether this is a tag such as `<br>`, which has no end tag in HTML. */
export function staysOpen({ name, selfClosing }: Tag): boolean {
  return !selfClosing && HTML_VOID.test(name.local);
}

/**
 * Markup in a text, which programs will take for HTML. So `<br/>` stays as it is, since `<br></br>`
 * would be two breaks, and `<p/>` gets an end tag, since it would stay open.
 */
export class TextMarkup extends Markup {
  override startElement(tag: Tag): void {
    this.startTag({ ...tag, selfClosing: tag.selfClosing && HTML_VOID.test(tag.name.local) });
  }
}

/** Exclusive XML Canonicalization 1.0, with comments. */
export class CanonicalMarkup extends Markup {
  /** The namespaces that the output has declared around the current element. */
  private readonly rendered = new Map<string, string>();
  /** For each open element, the entries of `rendered` to restore when it ends. */
  private readonly undo: Declaration[][] = [];

  constructor(
    xml: MarkupContext,
    /** Whether to declare every namespace in scope, even those that the literal does not use. */
    private readonly inclusive: boolean,
  ) {
    super(xml);
  }

  override startElement(tag: Tag, inScope?: Declaration[]): void {
    const declarations: Declaration[] = [];
    const undo: Declaration[] = [];
    for (const { prefix, namespace } of this.needed(tag, inScope)) {
      const before = this.rendered.get(prefix) ?? '';
      if (prefix === 'xml' || before === namespace) continue;
      declarations.push({ prefix, namespace });
      undo.push({ prefix, namespace: before });
      this.rendered.set(prefix, namespace);
    }
    this.undo.push(undo);
    declarations.sort((a, b) => compare(a.prefix, b.prefix));
    const attributes = [...tag.attributes].sort(canonicalOrder);
    this.startTag({ name: tag.name, attributes, declarations, selfClosing: false });
  }

  override endElement(): void {
    for (const { prefix, namespace } of this.undo.pop()!) this.rendered.set(prefix, namespace);
    super.endElement();
  }

  private needed({ name, attributes, declarations }: Tag, inScope?: Declaration[]): Declaration[] {
    const names = [name, ...attributes.map((each) => each.name).filter(({ prefix }) => prefix)];
    const used = names.map((each) => ({
      prefix: each.prefix,
      namespace:
        each.namespace ?? this.xml.reporter.fail('unbound-prefix', unboundPrefixMessage(each)),
    }));
    if (!this.inclusive) return used;
    return used.concat(this.depth === 0 ? (inScope ?? this.xml.namespacesInScope()) : declarations);
  }
}

function canonicalOrder({ name: a }: Attribute, { name: b }: Attribute): number {
  return compare(a.namespace!, b.namespace!) || compare(a.local, b.local);
}
