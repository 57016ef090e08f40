// The interface between the scanner and the document that receives its tokens.
import type { Limiter } from '../../common/limits';
import type { ProblemCode } from '../../common/problem-table';
import type { Position } from '../../common/problems';
import type { XmlHandler } from '../events';
import type { Point } from '../text/locator';
import type { Spelling } from './spellings';
import type { Window } from './window';

/** The attributes of a start tag. The scanner fills the same arrays again for the next tag. */
export interface RawAttributes {
  count: number;
  readonly names: Spelling[];
  readonly values: string[];
}

/** The byte after a record that was taken. One that is "cut" may be taken once more of it has come. */
export type Offer = number | 'cut' | 'declined';

/** Receives the tokens of a document, and the faults in them, in the order of the input. */
export interface TokenHandler {
  readonly limiter: Limiter;
  /** Takes the events that need no work of the document's: comments, white space and loose markup. */
  readonly events: XmlHandler;
  doctype(text: string, isStandalone: boolean): void;
  /** Offers a child of the root to be read whole, without the scanner. */
  wholeRecord?(window: Window, at: number): Offer;
  startTag(name: Spelling, attributes: RawAttributes, selfClosing: boolean): void;
  endTag(): void;
  text(text: string): void;
  instruction(target: string, body: string): void;
  /** Whether an element is meant for text, so that HTML in it need not be well-formed. */
  readonly holdsText?: ((element: Spelling) => boolean) | undefined;
  /** As in `XmlDialect`. */
  readonly ignoresRedundant?: boolean | undefined;
  /** As in `XmlContext`. */
  readonly skipsRecords?: boolean;
  /** The text that `&name;` stands for, or undefined if the entity holds markup. */
  reference(name: string, inAttribute: boolean, at: () => Position): string | undefined;
  /** Reads such an entity as content, in place of its reference. */
  markupEntity(name: string): void;
  /** Reports a character that XML forbids. Returns its replacement, or '' to have it removed. */
  forbiddenCharacter(char: string, at: Point): string;
  /** Reports a fault. It throws unless the fault has a repair, which the scanner then applies. */
  fault(code: ProblemCode, message: string, at: Position, repair?: string): void;
  /** Text or a second element stands before or after the root. */
  outsideRoot(at: Position): never;
}
