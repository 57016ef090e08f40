import type { Limiter } from '../common/limits';
import type { Reporter } from '../common/problems';

/** A qualified name. It is shared by all its uses for as long as its prefix keeps its meaning. */
export interface XmlName {
  readonly qname: string;
  readonly prefix: string;
  readonly local: string;
  /** Empty for no namespace, undefined for a prefix that was never declared. */
  readonly namespace: string | undefined;
  /** The next layer keeps here what it has worked out about the name. */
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

/** What the XML layer tells the next. Text may come in pieces, and only inside the root. */
export interface XmlHandler {
  startElement(tag: Tag): void;
  endElement(): void;
  /** False where text that is only white space has no meaning, and need not be made. */
  wantsSpace?(): boolean;
  text(text: string): void;
  comment(text: string): void;
  instruction(target: string, body: string): void;
  /** HTML that is not well-formed, as it is written, in an element that the dialect `holdsText`. */
  looseMarkup?(text: string): void;
  /** An error ends the reading. A handler that holds events back passes them on now. */
  interrupted?(): void;
  /** Where records are skipped: a child of `rdf:RDF` starts with the next event. */
  startRecord?(): void;
  /** The events since `startRecord` are taken back. `endRecord` follows. */
  dropRecord?(): void;
  endRecord?(): void;
}

/** What a dialect answers for the XML layer. Each answer is a repair, and is reported as one. */
export interface XmlDialect {
  /** The namespace that a declaration means. `written` is undefined if the prefix is undeclared. */
  meantNamespace?(prefix: string, written: string | undefined): string | undefined;
  /** Whether all that an element of this name holds is its text, whatever tags are in it. */
  holdsText?(name: XmlName): boolean;
}

/** What the XML layer offers the next. */
export interface XmlContext {
  readonly reporter: Reporter;
  readonly limiter: Limiter;
  /** Whether an error in a record is to be thrown to the XML layer, which then skips the record. */
  readonly skipsRecords: boolean;
  /** Whether NUL characters after the root element are padding rather than junk. */
  padded: boolean;
  namespacesInScope(): Declaration[];
  /** Leaves the rest of the input unread. */
  stop(): never;
}
