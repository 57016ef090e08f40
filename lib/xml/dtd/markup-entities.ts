import { piecesOf } from '../../common/bytes';
import { quote, START } from '../../common/problems';
import { spellingOf } from '../scan/spellings';
import { Tokenizer } from '../scan/tokenizer';
import type { TokenHandler } from '../scan/tokens';
import type { DtdContext } from './dtd';
import { type EntityParts, partsOf } from './entities';

/** An entity whose markup is being read. */
interface OpenMarkupEntity {
  readonly name: string;
  readonly parts: EntityParts;
  /** Open elements when the entity began. It must leave as many, and close none of them. */
  readonly depth: number;
}

/** Parses entities that hold markup as content (XML 1.0, section 4.3.2), in a second tokenizer. */
export class MarkupEntities {
  private readonly tokenizer: Tokenizer;
  private readonly stack: OpenMarkupEntity[] = [];
  private readonly isOpen = new Map<string, boolean>();

  constructor(
    handler: TokenHandler,
    private readonly context: DtdContext,
  ) {
    const { reporter, limiter } = context;
    const inEntity: TokenHandler = {
      limiter,
      events: handler.events,
      doctype: () => this.unbalanced(),
      startTag: (name, attributes, selfClosing) => handler.startTag(name, attributes, selfClosing),
      endTag: () => {
        if (this.depth === this.stack.at(-1)!.depth) this.unbalanced();
        handler.endTag();
      },
      text: (text) => handler.text(text),
      instruction: (target, body) => handler.instruction(target, body),
      reference: (name, inAttribute) => handler.reference(name, inAttribute, reporter.position),
      markupEntity: (name) => this.enter(name),
      forbiddenCharacter: (char) => char,
      fault: (code, message, _, repair) =>
        code === 'mismatched-tag'
          ? this.unbalanced()
          : handler.fault(code, message, reporter.position(), repair),
      outsideRoot: () => this.unbalanced(),
    };
    // Content is only allowed inside an element. This one has a name that no end tag can match.
    const open = [spellingOf('\0')];
    this.tokenizer = new Tokenizer(inEntity, { ...START, offset: 0 }, { open, isEntity: true });
  }

  private get depth(): number {
    return this.tokenizer.elements.length;
  }

  parse(name: string): void {
    this.enter(name);
    for (let entity; (entity = this.stack.at(-1)); ) {
      const part = entity.parts.next().value;
      if (part === undefined) this.leave(entity);
      // A reference is fed alone, so that no text waits in the tokenizer if it opens another entity.
      else if (typeof part === 'object') this.tokenizer.feed(`&${part.name};`);
      else for (const piece of piecesOf(part)) this.tokenizer.feed(piece as string);
    }
  }

  private enter(name: string): void {
    const { entities, limiter, reporter } = this.context;
    if (this.isOpen.get(name)) entities.recursive(name, reporter.position);
    const replacement = entities.replacementOf(name, reporter.position);
    limiter.expand(replacement.length);
    this.isOpen.set(name, true);
    this.stack.push({ name, parts: partsOf(replacement), depth: this.depth });
  }

  private leave(entity: OpenMarkupEntity): void {
    if (!this.tokenizer.flush() || this.depth !== entity.depth) this.unbalanced();
    this.isOpen.set(entity.name, false);
    this.stack.pop();
  }

  private unbalanced(): never {
    const message = `The entity ${quote(this.stack.at(-1)!.name)} must hold whole elements.`;
    return this.context.reporter.fail('malformed-xml', message);
  }
}
