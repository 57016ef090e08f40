// Resolves the prefixes of elements and attributes, as Namespaces in XML 1.0 and 1.1 prescribe.
import { usualNamespaceOf, XML, XMLNS } from '../common/namespaces';
import { type Position, quote, type Reporter } from '../common/problems';
import { detach } from '../common/strings';
import type { Attribute, Declaration, Tag, XmlDialect, XmlName } from './events';
import type { Spelling } from './scan/spellings';
import type { RawAttributes } from './scan/tokens';

/**
 * What a prefix means at the current place. A resolved name is cached with its binding, and is still
 * valid if the two have the same namespace. Checking that is quicker than looking up the prefix.
 */
interface Binding {
  namespace: string | undefined;
  /** The serial number of the `Names` that it belongs to. */
  readonly owner: number;
}

interface BoundName extends XmlName {
  binding: Binding;
}

/** The cache of resolved names outlives the document, so names with longer namespaces stay out. */
const LONGEST_KEPT_NAMESPACE = 512;
const MOST_ENDED_BINDINGS = 1024;
const NONE: readonly never[] = [];
const EMPTY = 'cannot be empty in XML 1.0';
let serials = 0;

/** Resolves the names of one document. */
export class Names {
  private readonly serial = serials++;
  private readonly bindings = new Map<string, Binding>();
  private readonly noNamespace: Binding = { namespace: '', owner: this.serial };
  /** For each declaration in force, what to restore when its element ends. */
  private readonly undo: { depth: number; prefix: string; namespace: string | undefined }[] = [];
  /** The depth of the innermost element that has a declaration. */
  private declaredAt = 0;
  private endedBindings = 0;

  constructor(
    private readonly reporter: Reporter,
    private readonly outerNamespace?: (prefix: string) => string | undefined,
    private readonly dialect?: XmlDialect,
  ) {
    this.bind('xml', XML);
    this.bind('', outerNamespace?.('') ?? '');
  }

  /** Puts the declarations of a start tag in force, and resolves its names. */
  tag(
    element: Spelling,
    raw: RawAttributes,
    selfClosing: boolean,
    depth: number,
    isXml11: boolean,
  ): Tag {
    const { count, names, values } = raw;
    let declared: Declaration[] | undefined;
    for (let each = 0; each < count; each++) {
      const name = names[each]!;
      if (name.isDeclaration)
        (declared ??= []).push(this.declare(name, values[each]!, depth, isXml11));
    }
    const name = this.element(element);
    const attributes = count === (declared?.length ?? 0) ? NONE : this.attributes(raw);
    return { name, attributes, declarations: declared ?? NONE, selfClosing };
  }

  /** Ends the declarations of the elements at this depth or deeper. */
  leave(depth: number): void {
    const { undo } = this;
    while (this.declaredAt >= depth) {
      const { prefix, namespace } = undo.pop()!;
      this.bind(prefix, namespace);
      this.declaredAt = undo.at(-1)?.depth ?? 0;
    }
  }

  inScope(): Declaration[] {
    return [...this.bindings].flatMap(([prefix, { namespace }]) =>
      namespace === undefined ? [] : { prefix, namespace },
    );
  }

  element(spelling: Spelling): XmlName {
    const name = spelling.element as BoundName | undefined;
    return this.isFresh(name) ? name : this.resolve(spelling, 'element');
  }

  private attribute(spelling: Spelling): XmlName {
    const name = spelling.attribute as BoundName | undefined;
    return this.isFresh(name) ? name : this.resolve(spelling, 'attribute');
  }

  private attributes({ count, names, values }: RawAttributes): Attribute[] {
    // Pushing onto an empty array makes V8 reserve seventeen slots, and most tags need one.
    if (count === 1) return [{ name: this.attribute(names[0]!), value: values[0]! }];
    const attributes: Attribute[] = [];
    for (let each = 0; each < count; each++) {
      const name = names[each]!;
      if (!name.isDeclaration)
        attributes.push({ name: this.attribute(name), value: values[each]! });
    }
    return attributes.length > 1 ? this.unique(attributes) : attributes;
  }

  /** The scanner has compared the names as written, but two prefixes may have one namespace. */
  private unique(attributes: Attribute[]): Attribute[] {
    if (attributes.length === 2 && attributes[0]!.name.local !== attributes[1]!.name.local)
      return attributes;
    const prefixes = new Map<string | undefined, string>();
    const hasAliases = attributes.some(({ name: { namespace, prefix } }) => {
      const earlier = prefixes.get(namespace);
      if (earlier === undefined) prefixes.set(namespace, prefix);
      return earlier !== undefined && earlier !== prefix;
    });
    if (!hasAliases) return attributes;
    const seen = new Map<string, Map<string, string>>();
    return attributes.filter(({ name, value }) => {
      if (name.namespace === undefined) return true;
      const values = seen.get(name.namespace) ?? new Map<string, string>();
      const earlier = values.get(name.local);
      seen.set(name.namespace, values.set(name.local, value));
      if (earlier === undefined) return true;
      const message = `The attribute ${quote(name.qname)} is here twice, under two prefixes.`;
      if (earlier !== value || !this.dialect?.ignoresRedundant)
        this.reporter.fail('bad-namespace', message);
      this.reporter.repair('bad-namespace', message, 'it counts once');
      return false;
    });
  }

  private declare(
    attribute: Spelling,
    written: string,
    depth: number,
    isXml11: boolean,
  ): Declaration {
    const { qname } = this.checked(attribute);
    const prefix = qname === 'xmlns' ? '' : attribute.local;
    const undeclares = written === '' && isXml11;
    const value =
      (undeclares ? undefined : this.dialect?.meantNamespace?.(prefix, written)) ?? written;
    if (value !== written) {
      const message = `${quote(qname)} is ${quote(written)}, but should be ${quote(value)}.`;
      this.reporter.repair(
        written ? 'misspelt-namespace' : 'bad-namespace',
        message,
        'it is read as meant',
      );
    }
    const fault = declarationFault(prefix, value, isXml11);
    if (fault === EMPTY && this.dialect?.ignoresRedundant) {
      this.reporter.repair('bad-namespace', `${quote(qname)} ${fault}.`, 'it is ignored');
      return { prefix, namespace: this.bindings.get(prefix)?.namespace ?? '' };
    }
    if (fault) this.reporter.fail('bad-namespace', `${quote(qname)} ${fault}.`);
    const namespace = detach(value);
    this.undo.push({ depth, prefix, namespace: this.bindings.get(prefix)?.namespace });
    this.declaredAt = depth;
    this.bind(prefix, namespace === '' && prefix !== '' ? undefined : namespace);
    return { prefix, namespace };
  }

  private bind(prefix: string, namespace: string | undefined): Binding {
    let binding = this.bindings.get(prefix);
    if (binding === undefined)
      this.bindings.set(prefix, (binding = { namespace, owner: this.serial }));
    binding.namespace = namespace;
    if (namespace === undefined) this.deleteEndedBindings();
    return binding;
  }

  /** Deletes ended bindings in batches: in V8, adding and deleting one key of a large Map is slow. */
  private deleteEndedBindings(): void {
    if (++this.endedBindings < MOST_ENDED_BINDINGS + this.bindings.size / 2) return;
    this.endedBindings = 0;
    for (const [prefix, { namespace }] of this.bindings) {
      if (namespace === undefined) this.bindings.delete(prefix);
    }
  }

  private isFresh(name: BoundName | undefined): name is BoundName {
    return (
      name !== undefined &&
      name.binding.owner === this.serial &&
      name.binding.namespace === name.namespace
    );
  }

  private resolve(spelling: Spelling, use: 'element' | 'attribute'): XmlName {
    const { qname, prefix, local } = this.checked(spelling);
    const binding =
      prefix === '' && use === 'attribute' ? this.noNamespace : this.bindingOf(prefix);
    const { namespace } = binding;
    const stale = spelling[use];
    // The memo stays valid if the prefix is bound to the same namespace, even in another document.
    const memo = stale?.namespace === namespace ? stale?.memo : undefined;
    const name: BoundName = { qname, prefix, local, namespace, memo, binding };
    if (namespace !== undefined && namespace.length <= LONGEST_KEPT_NAMESPACE) spelling[use] = name;
    return name;
  }

  private bindingOf(prefix: string): Binding {
    if (prefix === 'xmlns') {
      this.reporter.fail('bad-namespace', 'An element cannot have the prefix "xmlns".');
    }
    const binding = this.bindings.get(prefix);
    if (binding?.namespace !== undefined) return binding;
    return this.bind(prefix, this.outerNamespace?.(prefix) || this.usualNamespace(prefix));
  }

  private usualNamespace(prefix: string): string | undefined {
    const namespace = usualNamespaceOf(prefix) ?? this.dialect?.meantNamespace?.(prefix, undefined);
    if (namespace === undefined) return undefined;
    const message = `The prefix ${quote(prefix)} is not declared. Add xmlns:${prefix}="${namespace}".`;
    this.reporter.report('undeclared-prefix', message);
    return namespace;
  }

  private checked(spelling: Spelling): Spelling {
    if (spelling.isQualified) return spelling;
    return this.reporter.fail(
      'bad-namespace',
      `${quote(spelling.qname)} is not of the form prefix:name.`,
    );
  }
}

/** Section 7: the names of entities, notations and processing instructions cannot have a colon. */
export function checkNoColon(reporter: Reporter, name: string, at?: () => Position): void {
  if (!name.includes(':')) return;
  const message = `${quote(name)} cannot have a colon: it names no element or attribute.`;
  reporter.fail('bad-namespace', message, at?.());
}

function declarationFault(prefix: string, namespace: string, isXml11: boolean): string | undefined {
  if (prefix === 'xmlns' || namespace === XMLNS) return 'declares what XML reserves for xmlns';
  if ((prefix === 'xml') !== (namespace === XML)) return 'parts the prefix xml from its namespace';
  if (prefix !== '' && namespace === '' && !isXml11) return EMPTY;
  return undefined;
}

export function unboundPrefixMessage({ prefix, qname }: XmlName): string {
  return `The prefix of ${quote(qname)} is not declared. Add the attribute ${quote(`xmlns:${prefix}`)}.`;
}
