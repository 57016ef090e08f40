import type { Position } from '../common/problems';
import type { Declaration, Tag, XmlContext, XmlHandler } from '../xml/events';
import { attributeValue } from './attributes';
import type { Dialect } from './dialect';
import { HeldElement } from './nesting';
import type { GrammarContext } from './productions';

/** The grammar, which takes the held events when they are replayed. */
interface Replay extends Omit<XmlHandler, 'startElement'> {
  /** `inScope`: the namespaces that were in scope at the tag, if an XML literal will need them. */
  startElement(tag: Tag, held: HeldElement, inScope: Declaration[] | undefined): void;
  looseMarkup(text: string): void;
}

/** Roughly the bytes that may be held. Past that, the nesting is judged by what has been seen. */
const MOST_HELD = 2 ** 22;
/** Roughly the bytes that an event or an attribute takes in memory, besides its text. */
const EVENT_SIZE = 200;

/**
 * Holds back the events of a property element whose nesting may be wrong, and builds a
 * `HeldElement` for each element among them. When the property element ends, the events are
 * replayed to the grammar, which can then ask each `HeldElement` how to read its children.
 */
export class Lookahead {
  private readonly xml: XmlContext;
  private readonly dialect: Dialect;
  private readonly needsNamespaces: boolean;
  private readonly events: { at: Position; play: (target: Replay) => void }[] = [];
  private size = 0;
  /** The innermost element that has not ended. */
  private open: HeldElement | undefined;

  /** `started`: the property's start tag, if the grammar has read it. If not, it is the first event. */
  constructor({ xml, dialect, options }: GrammarContext, started: Tag | undefined) {
    this.xml = xml;
    this.dialect = dialect;
    this.needsNamespaces = options.includeXmlNamespacesInLiterals ?? false;
    this.open = started && new HeldElement(started, undefined, dialect);
  }

  /**
   * Whether to replay after an end tag: the property has ended, or too much is held. An end tag is
   * the best place to stop early, since every open element then has a whole child to be judged by.
   */
  get isReady(): boolean {
    return this.open === undefined || this.size > MOST_HELD;
  }

  /** Whether to replay after any other event. This bounds the memory if no end tag comes. */
  get isOverfull(): boolean {
    return this.size > 2 * MOST_HELD;
  }

  startElement(tag: Tag): void {
    const parent = this.open;
    const element = new HeldElement(tag, parent, this.dialect);
    const startsLiteral = this.needsNamespaces && parent && attributeValue(parent.tag, 'parseType');
    const inScope = startsLiteral ? this.xml.namespacesInScope() : undefined;
    let size = tag.name.qname.length + EVENT_SIZE * (inScope ?? tag.declarations).length;
    for (const { value } of tag.attributes) size += EVENT_SIZE + value.length;
    this.open = element;
    this.hold(size, (target) => target.startElement(tag, element, inScope));
  }

  endElement(): void {
    this.close();
    this.hold(0, (target) => target.endElement());
  }

  /** Any event but a tag. Only an instruction has a `body`. */
  content(
    event: 'text' | 'looseMarkup' | 'comment' | 'instruction',
    text: string,
    body = '',
  ): void {
    if (event === 'text' || event === 'looseMarkup') this.open!.text(text);
    this.hold(text.length + body.length, (target) => target[event](text, body));
  }

  /** Passes the events on. Each problem that they cause is reported at the event's own position. */
  replay(target: Replay): void {
    const { reporter } = this.xml;
    const { pinned } = reporter;
    while (this.open !== undefined) this.close();
    try {
      for (const { at, play } of this.events) {
        reporter.pinned = at;
        play(target);
      }
    } finally {
      reporter.pinned = pinned;
    }
  }

  private close(): void {
    const element = this.open!;
    element.parent?.add(element);
    this.open = element.parent;
  }

  private hold(size: number, play: (target: Replay) => void): void {
    this.size += EVENT_SIZE + size;
    this.events.push({ at: this.xml.reporter.position(), play });
  }
}
