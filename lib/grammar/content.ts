// The productions that depend on an element's content, and the repairs for content that RDF/XML
// does not allow there: text among elements, tags in a text, or properties directly in a property.
import type * as RDF from '@rdfjs/types';
import { WELL_KNOWN } from '../common/namespaces';
import { errorAt, type Position, quote, type Reporter } from '../common/problems';
import { firstNonSpace, isSpace, trimSpace } from '../common/strings';
import type { Attribute, Tag } from '../xml/events';
import { positionAfter } from '../xml/text/locator';
import { attributeValue, givesObject, hasAttribute } from './attributes';
import type { ChildKind } from './dialect';
import type { Frame, LooseTextFrame, MarkupFrame, PropertyFrame, SkippedFrame } from './frames';
import { staysOpen, TextMarkup } from './markup';
import { type HeldElement, isSurelyNode } from './nesting';
import type { GrammarContext, Productions } from './productions';
import { attributeMeaning, elementMeaning, SYNTAX_ATTRIBUTES } from './roles';

/** Tools for XML Schema put `xsi:type` on elements with text. RDF/XML takes it for a property. */
function isXsiAttribute({ name }: Attribute): boolean {
  return name.namespace === WELL_KNOWN.xsi;
}

/**
 * Whether a property element has an attribute that its content may prove wrong:
 * `rdf:parseType="Resource"` around a node element, or `xsi:type` on a text.
 */
export function mayBeRefuted(tag: Tag): boolean {
  return attributeValue(tag, 'parseType') === 'Resource' || tag.attributes.some(isXsiAttribute);
}

export class ContentReader {
  private readonly reporter: Reporter;

  constructor(
    private readonly context: GrammarContext,
    private readonly productions: Productions,
  ) {
    this.reporter = context.xml.reporter;
  }

  /** Reports and removes the attributes that the content has proved wrong. See `mayBeRefuted`. */
  withoutRefutedAttributes(tag: Tag, held: HeldElement): Tag {
    const without = (isWrong: (attribute: Attribute) => boolean): Tag => ({
      ...tag,
      attributes: tag.attributes.filter((attribute) => !isWrong(attribute)),
    });
    const parseType = attributeValue(tag, 'parseType');
    if (parseType === 'Resource' && held.kindOfChildren() === 'node') {
      const message = `${quote(tag.name.qname)} holds a node element, so it cannot have rdf:parseType="Resource".`;
      this.reporter.report('misplaced-attribute', message);
      return without(({ name }) => attributeMeaning(name).role === 'parseType');
    }
    const xsiAttribute =
      held.isTextOnly && !parseType ? tag.attributes.find(isXsiAttribute) : undefined;
    if (xsiAttribute === undefined) return tag;
    this.reporter.repair('extra-object', mustBeEmpty(tag, xsiAttribute), IGNORES_ATTRIBUTE);
    return without(isXsiAttribute);
  }

  /**
   * How to read the first child of a property element, if that is plain without looking ahead.
   * Undefined if the rest of the property element must be seen first.
   */
  evidentKind(frame: PropertyFrame, child: Tag): ChildKind | undefined {
    const { dialect } = this.context;
    if (frame.datatype !== undefined || !isSpace(frame.text)) return 'markup';
    if (dialect.holdsText?.(frame.tag.name)) return 'markup';
    // An element in no namespace, such as HTML's <p>, has no IRI and cannot be a node element.
    const hasNoIri = child.name.namespace === '' && dialect.defaultNamespace === undefined;
    if (hasNoIri && !hasAttribute(child, SYNTAX_ATTRIBUTES)) return 'markup';
    if (!this.context.looksAhead)
      return elementMeaning(child.name).role === 'li' ? 'property' : 'node';
    return isSurelyNode(child) ? 'node' : undefined;
  }

  /** The frame in which to read a property element's children, once their kind is known. */
  withChild(frame: PropertyFrame, child: Tag, kind: ChildKind): Frame {
    if (kind === 'node') return frame;
    if (kind === 'property') return this.productions.suppliedNode(frame, child);
    const message = `The text of ${quote(frame.arc.predicate.value)} holds the element ${quote(child.name.qname)}. Escape it, or use rdf:parseType="Literal".`;
    const { reporter } = this;
    // This error does not suggest lenient mode, which would fail too: a tag such as <br> never ends.
    if (
      !reporter.repairs &&
      staysOpen(child) &&
      !this.context.dialect.holdsText?.(frame.tag.name)
    ) {
      throw errorAt(reporter.position(), 'markup-in-text', message);
    }
    reporter.report('markup-in-text', message);
    return this.asMarkup(frame);
  }

  /** The repair for tags in a text: the property's whole content becomes one literal. */
  asMarkup({ tag, scope, arc, datatype, text, filledBy }: PropertyFrame): MarkupFrame {
    const markup = new TextMarkup(this.context.xml);
    markup.text(text);
    if (filledBy === 'nothing') return { kind: 'markup', scope, arc, datatype, markup };
    this.reporter.report('extra-object', mustBeEmpty(tag));
    // The attributes have given one object already, and only that statement is reified.
    const secondArc = { ...arc, statement: undefined, reifier: undefined };
    return { kind: 'markup', scope, arc: secondArc, datatype, markup };
  }

  /** Production literalPropertyElt, and the end of emptyPropertyElt. */
  endOfProperty(frame: PropertyFrame): void {
    const { tag, arc, text, filledBy } = frame;
    const { statements } = this.context;
    if (filledBy === 'nothing') return statements.complete(arc, this.literal(text, frame));
    if (text === '') return;
    if (isSpace(text)) return this.reporter.report('space-in-empty-property', mustBeEmpty(tag));
    const xsiAttribute = tag.attributes.find(isXsiAttribute);
    // Without a lookahead nothing is repaired, so this throws an error that blames the attribute.
    if (xsiAttribute && !this.context.looksAhead) {
      this.reporter.repair('extra-object', mustBeEmpty(tag, xsiAttribute), IGNORES_ATTRIBUTE);
    }
    this.reporter.report('extra-object', mustBeEmpty(tag));
    statements.add(arc.subject, arc.predicate, this.literal(text, frame));
  }

  endOfMarkup(frame: MarkupFrame | SkippedFrame): void {
    const { statements } = this.context;
    const text = frame.markup.value;
    if (frame.arc !== undefined) statements.complete(frame.arc, this.literal(text, frame));
    else statements.leaveOut({ kind: 'element', tag: frame.tag, text }, frame.at);
  }

  private literal(text: string, { datatype, scope }: PropertyFrame | MarkupFrame): RDF.Literal {
    return this.context.terms.literal(text, scope, datatype);
  }

  /**
   * Handles text where only elements can stand, and returns the frame to go on with. Text before
   * the first child may be all that the element contains, so it waits in a `LooseTextFrame`.
   */
  strayText(frame: Frame, text: string, hasHadChild: boolean): Frame {
    const at = positionAfter(this.reporter.position(), text.slice(0, firstNonSpace(text)));
    const canKeepText = !hasHadChild && (frame.kind === 'node' || frame.kind === 'collection');
    if (canKeepText && this.reporter.repairs) return { kind: 'looseText', around: frame, text, at };
    this.leaveOutText(text, at, canKeepText ? 'it is kept, unless elements follow' : IGNORES_TEXT);
    return frame;
  }

  /** Leaves the waiting text out, because an element follows it. */
  withoutText({ around, text, at }: LooseTextFrame): Frame {
    this.leaveOutText(text, at, IGNORES_TEXT);
    return around;
  }

  private leaveOutText(text: string, at: Position, repair: string): void {
    this.reporter.repair('stray-text', strayTextMessage(text), repair, at);
    this.context.statements.leaveOut({ kind: 'text', text }, at);
  }

  /** Keeps the waiting text as a value, because its element has ended without a child. */
  endOfLooseText({ around, text, at }: LooseTextFrame): void {
    const { statements, terms } = this.context;
    const repair = `it is kept as ${around.kind === 'node' ? 'rdf:value' : 'the value'}`;
    this.reporter.repair('stray-text', strayTextMessage(text), repair, at);
    const value = terms.literal(trimSpace(text), around.scope);
    if (around.kind === 'collection') return statements.complete(around.arc, value);
    statements.add(around.subject, terms.rdf('value'), value);
    statements.endNode();
  }
}

const IGNORES_ATTRIBUTE = 'the attribute is ignored';
const IGNORES_TEXT = 'it is left out of the graph';

function strayTextMessage(text: string): string {
  return `The text ${quote(trimSpace(text))} stands where only elements can.`;
}

function mustBeEmpty(tag: Tag, attribute = tag.attributes.find(givesObject)!): string {
  return `The attribute ${quote(attribute.name.qname)} makes the value of ${quote(tag.name.qname)} a resource, so the element must be empty.`;
}
