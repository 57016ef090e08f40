import { quote } from '../problems';
import type { DtdContext } from './dtd';
import { type TokenHandler, Tokenizer } from './tokenizer';

interface Frame {
  readonly name: string;
  readonly parts: string[];
  /** Open elements when the entity began. It must leave as many, and close none of them. */
  readonly depth: number;
  index: number;
}

/** Parses entities that hold markup as content (XML 1.0, section 4.3.2), in a second tokenizer. */
export class MarkupEntities {
  private readonly tokenizer: Tokenizer;
  private readonly stack: Frame[] = [];
  private readonly open = new Set<string>();
  private readonly parts = new Map<string, { parts: string[]; cost: number }>();
  private depth = 0;

  constructor(
    private readonly handler: TokenHandler,
    private readonly context: DtdContext,
  ) {
    const { reporter, entities } = context;
    this.tokenizer = new Tokenizer({
      doctype: () => this.unbalanced(),
      startTag: (name, attributes, selfClosing) => {
        if (this.depth++ > 0) handler.startTag(name, attributes, selfClosing);
      },
      endTag: () => {
        if (this.depth-- === this.stack.at(-1)!.depth) this.unbalanced();
        handler.endTag();
      },
      text: (text) => handler.text(text),
      comment: (text) => handler.comment(text),
      instruction: (target, body) => handler.instruction(target, body),
      reference: (name, inAttribute) => entities.resolve(name, inAttribute, reporter.position),
      markupEntity: (name) => this.enter(name),
      fault: (fault) =>
        fault.kind === 'mismatch' ? this.unbalanced() : handler.fault(fault, reporter.position()),
      growing: (length, attributes) => handler.growing(length, attributes),
    });
    // Content is only allowed inside a root element. This one is not passed on.
    this.tokenizer.feed('<entities>');
  }

  parse(name: string): void {
    this.enter(name);
    for (let frame; (frame = this.stack.at(-1)); ) {
      const part = frame.parts[frame.index++];
      if (part === undefined) this.leave(frame);
      // A reference is fed alone, so that `enter` interrupts nothing.
      else if (frame.index % 2 === 0) this.tokenizer.feed(`&${part};`);
      else this.text(part);
    }
  }

  /** A carriage return here was written as a character reference, and so is no line end. */
  private text(part: string): void {
    for (const [index, line] of part.split('\r').entries()) {
      if (index > 0 && this.tokenizer.betweenTokens) {
        this.tokenizer.flushText();
        this.handler.text('\r');
      } else if (index > 0) {
        this.tokenizer.feed('\n');
      }
      this.tokenizer.feed(line);
    }
  }

  private enter(name: string): void {
    const { entities, guard, reporter } = this.context;
    if (this.open.has(name)) entities.recursive(name, reporter.position);
    if (!this.parts.has(name)) {
      const parts = entities.partsOf(name, reporter.position);
      this.parts.set(name, { parts, cost: parts.join('&').length });
    }
    const { parts, cost } = this.parts.get(name)!;
    guard.expand(cost);
    this.open.add(name);
    this.stack.push({ name, parts, depth: this.depth, index: 0 });
  }

  private leave(frame: Frame): void {
    if (!this.tokenizer.betweenTokens || this.depth !== frame.depth) this.unbalanced();
    this.tokenizer.flushText();
    this.open.delete(frame.name);
    this.stack.pop();
  }

  private unbalanced(): never {
    const message = `The entity ${quote(this.stack.at(-1)!.name)} must hold whole elements.`;
    return this.context.reporter.fail('malformed-xml', message);
  }
}
