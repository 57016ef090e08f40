import type { Reporter } from '../problems';
import type { LimitGuard } from './limits';
import type { Declaration, XmlName } from './names';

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
  /** `isSpace` is a hint: text without it may be white space too. */
  text(text: string, isSpace?: boolean): void;
  comment(text: string): void;
  instruction(target: string, body: string): void;
}

/** What the XML layer offers the next. */
export interface XmlContext {
  readonly reporter: Reporter;
  readonly guard: LimitGuard;
  /** Whether NUL characters after the root element are padding rather than junk. */
  padded: boolean;
  namespacesInScope(): Declaration[];
  /** Leaves the rest of the input unread. */
  stop(): never;
}
