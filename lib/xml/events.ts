// The interface between the XML reader and the layers above it, such as the RDF/XML grammar.
import type { Limiter } from '../common/limits';
import type { Reporter } from '../common/problems';

/** A qualified name. It is shared by all its uses for as long as its prefix keeps its meaning. */
export interface XmlName {
  readonly qname: string;
  readonly prefix: string;
  readonly local: string;
  /** Empty for no namespace, undefined for a prefix that was never declared. */
  readonly namespace: string | undefined;
  /** A cache for the handler, which keeps here what it has worked out about the name. */
  memo: unknown;
}

export interface Declaration {
  readonly prefix: string;
  readonly namespace: string;
}

export interface Attribute {
  readonly name: XmlName;
  readonly value: string;
}

export interface Tag {
  readonly name: XmlName;
  /** Without the namespace declarations. */
  readonly attributes: readonly Attribute[];
  readonly declarations: readonly Declaration[];
  readonly selfClosing: boolean;
}

/** Receives the events of a document. Text may come in pieces, and only inside the root. */
export interface XmlHandler {
  startElement(tag: Tag): void;
  endElement(): void;
  /** False where text that is only white space has no meaning, so the reader may leave it out. */
  wantsSpace?(): boolean;
  text(text: string): void;
  comment(text: string): void;
  instruction(target: string, body: string): void;
  /** HTML that is not well-formed, as it is written, in an element for which `holdsText` is true. */
  looseMarkup?(text: string): void;
  /** An error ends the reading. A handler that holds events back passes them on now. */
  interrupted?(): void;
  /** A child of `rdf:RDF` starts with the next event. Called only if `skipsRecords` is set. */
  startRecord?(): void;
  /** The record is broken, and the events since `startRecord` are void. `endRecord` follows. */
  dropRecord?(): void;
  endRecord?(): void;
}

/** The questions that the XML reader asks a dialect. Each answer leads to a repair, which is reported. */
export interface XmlDialect {
  /** The namespace that a declaration means. `written` is undefined if the prefix is undeclared. */
  meantNamespace?(prefix: string, written: string | undefined): string | undefined;
  /** Whether an element of this name is meant for text, so that any tags in it are part of that text. */
  holdsText?(name: XmlName): boolean;
  /**
   * Whether markup that adds nothing can be ignored, though XML forbids it: an empty namespace
   * declaration, a misplaced XML declaration or byte order mark, or an exact repeat of an attribute.
   */
  readonly ignoresRedundant?: boolean;
}

/** What the XML reader offers to its handler. */
export interface XmlContext {
  readonly reporter: Reporter;
  readonly limiter: Limiter;
  /** Whether an error in a record is to be thrown to the XML reader, which then skips the record. */
  readonly skipsRecords: boolean;
  /** Whether the document is an XMP packet, whose root may be followed by NULs or further roots. */
  isPacket: boolean;
  namespacesInScope(): Declaration[];
  /** Leaves the rest of the input unread. */
  stop(): never;
}
