// Decides how to read a property element whose nesting may be wrong.
//
// RDF/XML alternates node elements and property elements. An author who leaves out one level turns
// every property below it into a node, and every node into a property:
//
//   <ex:author><ex:name>A</ex:name></ex:author>
//
// By the grammar, `ex:name` is a node element with stray text. What was meant is a property of a
// node that is missing. The start tags cannot tell which, so the repair has three steps:
//
// 1. lookahead.ts holds back the events until `ex:author` ends.
// 2. This file counts the repairs that the children would need as nodes and as properties, and
//    chooses between those readings and a third: that they are markup in a text.
// 3. The events are replayed, and content.ts reports and applies the repair for that choice.
import { OWL, RDF, XHTML } from '../common/namespaces';
import { isSpace } from '../common/strings';
import type { Tag } from '../xml/events';
import { attributeValue, givesObject, hasAttribute } from './attributes';
import type { ChildKind, Dialect } from './dialect';
import { elementMeaning, isVocabulary, type NameRole, SYNTAX_ATTRIBUTES } from './roles';

const CONTAINERS = ['Bag', 'Seq', 'Alt'];
/** By convention the names of classes start with a capital, and those of properties do not. */
const CAPITALISED = /^\p{Lu}/u;
const NOT_ON_NODES: NameRole[] = ['resource', 'datatype', 'parseType'];
/**
 * The repairs that a node element with only text counts as. It is more than the one repair for a
 * missing node, so that an element such as `ex:name` above is read as a property.
 */
const TEXT_IN_NODE = 2;

/** Whether the start tag alone shows a node element, so that no events need be held back. */
export function isSurelyNode(tag: Tag): boolean {
  const { namespace, local } = tag.name;
  if (namespace !== RDF)
    return (namespace === OWL || hasAttribute(tag, ['about'])) && CAPITALISED.test(local);
  if (local === 'resource') return hasAttribute(tag, ['resource']);
  return local === 'Description' || CONTAINERS.includes(local);
}

/** A guess from the start tag, for when counting repairs does not decide. */
function likelyKindOf(tag: Tag): ChildKind {
  return CAPITALISED.test(tag.name.local) || hasAttribute(tag, ['about', 'nodeID'])
    ? 'node'
    : 'property';
}

/**
 * A summary of one element whose events are held back. Whether it is a node or a property is not
 * known yet, so its repairs are counted both ways. `Infinity` means that no repair would do.
 */
export class HeldElement {
  /** Whether it contains text other than white space, outside its children. */
  private hasText = false;
  /** Whether such text comes before the first child. */
  private startsWithText = false;
  private firstChild: Tag | undefined;
  private children = 0;
  /** The number of children for which `isSurelyNode` holds. */
  private sureNodes = 0;
  private hasHtmlChild = false;
  /** Whether any element inside it was plainly written as RDF, and so is not markup in a text. */
  private holdsRdf = false;
  /** The repairs that all the children need, with their own content, if they are node elements. */
  private childrenAsNodes = 0;
  /** The same, if they are property elements. */
  private childrenAsProperties = 0;
  private chosen: ChildKind | undefined;

  constructor(
    readonly tag: Tag,
    readonly parent: HeldElement | undefined,
    private readonly dialect: Dialect,
  ) {}

  get isTextOnly(): boolean {
    return this.hasText && this.children === 0;
  }

  text(text: string): void {
    this.hasText ||= !isSpace(text);
    this.startsWithText ||= this.isTextOnly;
  }

  /** Adds the counts of a child that has ended. */
  add(child: HeldElement): void {
    const { tag } = child;
    const { namespace } = tag.name;
    this.firstChild ??= tag;
    this.children++;
    if (isSurelyNode(tag)) this.sureNodes++;
    const isBare = namespace === '' && this.dialect.defaultNamespace === undefined;
    this.hasHtmlChild ||= namespace === XHTML || isBare;
    this.holdsRdf ||= child.holdsRdf || child.isPlainlyRdf();
    // A name without a namespace needs a repair in either reading.
    const ofNamespaces = Number(!namespace || hasAttribute(tag, ['unnamed']));
    this.childrenAsNodes += ofNamespaces + child.repairsAsNode();
    this.childrenAsProperties += ofNamespaces + child.repairsAsProperty();
  }

  /**
   * How to read the children, given that this is a property element. The answer depends on the
   * answer for the parent, so elements must be asked in document order.
   */
  kindOfChildren(): ChildKind {
    return (this.chosen ??= this.choose());
  }

  private choose(): ChildKind {
    const { firstChild, parent, dialect } = this;
    const { isResource, asNodes, asProperties } = this.repairsOfContent();
    if (firstChild === undefined || (isResource && asProperties === 0)) return 'property';
    if (this.sureNodes === this.children) return 'node';
    const hint = dialect.childOf?.(this.predicate(), firstChild);
    const guess = hint ?? likelyKindOf(firstChild);
    // Valid RDF/XML is read as it stands. But if the parent lacked its node too, the author is
    // writing plain XML, and this element is probably valid only by chance.
    const inPlainXml = parent?.chosen === 'property' && !hasAttribute(parent.tag, ['parseType']);
    if (asNodes === 0) return inPlainXml && guess === 'property' ? 'property' : 'node';
    if (!isResource && (hint === 'markup' || this.looksLikeMarkedUpText())) return 'markup';
    // Otherwise the dialect's hint or the fewer repairs decide, and the guess breaks a tie.
    if (asProperties === Infinity) return 'node';
    if (hint === 'property' || asProperties < asNodes) return 'property';
    return asProperties === asNodes && guess !== 'node' ? 'property' : 'node';
  }

  private repairsAsNode(): number {
    const { role } = elementMeaning(this.tag.name);
    const ofText = this.isTextOnly ? TEXT_IN_NODE : Number(this.hasText);
    const ofAttributes = Number(hasAttribute(this.tag, NOT_ON_NODES));
    return repairsOfName(role, 'Description') + ofAttributes + ofText + this.childrenAsProperties;
  }

  private repairsAsProperty(): number {
    const { tag } = this;
    const { role } = elementMeaning(tag.name);
    // An rdf:Description among properties is repaired by reading it as a node after all.
    if (role === 'Description') return 1 + this.repairsAsNode();
    return repairsOfName(role, 'li') + Number(hasAttribute(tag, ['about'])) + this.repairsOfValue();
  }

  /** The repairs that the content needs in its best reading, if this is a property element. */
  private repairsOfValue(): number {
    const { tag, hasText } = this;
    const parseType = attributeValue(tag, 'parseType');
    if (parseType === 'Collection') return Number(hasText) + this.childrenAsNodes;
    if (parseType !== undefined && parseType !== 'Resource') return 0;
    if (this.children === 0)
      return Number(hasText && (!!parseType || tag.attributes.some(givesObject)));
    const { isResource, asNodes, asProperties } = this.repairsOfContent();
    const isMarkup =
      this.startsWithText ||
      hasAttribute(tag, ['datatype']) ||
      (asNodes > 0 && this.looksLikeMarkedUpText());
    return isMarkup && !isResource ? 1 : Math.min(asNodes, asProperties);
  }

  /**
   * The repairs that this property element needs if its children are nodes, and if they are
   * properties. Nodes need it to have no `rdf:parseType="Resource"`, and only one object.
   * Properties need it to have that attribute, or else a node must be supplied.
   */
  private repairsOfContent(): { isResource: boolean; asNodes: number; asProperties: number } {
    const isResource = attributeValue(this.tag, 'parseType') === 'Resource';
    const hasExtraObjects = this.children > 1 || this.tag.attributes.some(givesObject);
    const ofText = Number(this.hasText);
    return {
      isResource,
      asNodes: ofText + Number(isResource) + Number(hasExtraObjects) + this.childrenAsNodes,
      asProperties: ofText + Number(!isResource) + this.childrenAsProperties,
    };
  }

  private looksLikeMarkedUpText(): boolean {
    if (this.holdsRdf || !(this.hasText || this.hasHtmlChild)) return false;
    return !this.dialect.neverHoldsMarkup?.(this.predicate());
  }

  private isPlainlyRdf(): boolean {
    const { namespace, local } = this.tag.name;
    if (namespace === RDF || hasAttribute(this.tag, SYNTAX_ATTRIBUTES)) return true;
    return !!namespace && !this.hasText && CAPITALISED.test(local);
  }

  private predicate(): string {
    const { namespace, local } = this.tag.name;
    return (namespace || (this.dialect.defaultNamespace ?? '')) + local;
  }
}

/** `syntaxName` is the one name of RDF's syntax that this kind of element may have. */
function repairsOfName(role: NameRole, syntaxName: 'Description' | 'li'): number {
  if (isVocabulary(role) || role === syntaxName || role === 'unnamed') return 0;
  return role === 'resource' ? 1 : Infinity;
}
