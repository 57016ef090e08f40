// Keeps the general entities of a document, and expands references to them: XML 1.0, section 4.4.

import type { Limiter } from '../../common/limits';
import { type Position, quote, type Reporter } from '../../common/problems';
import { PREDEFINED, REFERENCE } from '../syntax';
import type { CharacterReferences } from './character-references';

const ANY_REFERENCE = new RegExp(`&(${REFERENCE});`, 'g');

/** A part of a text from the DTD: plain characters, or the name in a reference. */
type TextOrReference = string | { name: string };
export type EntityParts = Generator<TextOrReference, undefined>;

/** Yields the parts one at a time, since a list of them all would take ten times the memory of the text. */
export function* partsOf(text: string): EntityParts {
  for (let start = 0; start < text.length; ) {
    ANY_REFERENCE.lastIndex = start;
    const match = ANY_REFERENCE.exec(text);
    const end = match?.index ?? text.length;
    if (end > start) yield text.slice(start, end);
    if (match === null) return;
    yield { name: match[1]! };
    start = match.index + match[0].length;
  }
}

/** An entity with every reference inside it replaced. */
interface ExpandedEntity {
  text: string;
  /** The length of all replacement texts that went into it, which is what the limit counts. */
  cost: number;
}

/** An entity in the middle of being expanded. */
interface OpenEntity extends ExpandedEntity {
  readonly name: string;
  readonly parts: EntityParts;
}

type Locate = () => Position;

export class Entities {
  /** Whether an external DTD or entity might have declared more. */
  hasUnreadDeclarations = false;
  /** The replacement text of each entity, or undefined for an external one. */
  private readonly replacements = new Map<string, string | undefined>();
  /** The entities expanded so far. Attributes have their own, since they normalise white space. */
  private readonly inAttributes = new Map<string, ExpandedEntity | 'markup'>();
  private readonly inContent = new Map<string, ExpandedEntity | 'markup'>();

  constructor(
    readonly characters: CharacterReferences,
    private readonly reporter: Reporter,
    private readonly limiter: Limiter,
  ) {}

  declare(name: string, replacement: string | undefined): void {
    if (!this.replacements.has(name) && !PREDEFINED.has(name)) {
      this.replacements.set(name, replacement);
    }
  }

  /** The text that a reference stands for, or undefined for an entity that holds markup. */
  resolve(name: string, inAttribute: boolean, at: Locate): string | undefined {
    let expansion = (inAttribute ? this.inAttributes : this.inContent).get(name);
    if (expansion === undefined && !this.replacements.has(name)) return this.undeclared(name, at);
    expansion ??= this.expand(name, inAttribute, at);
    if (expansion !== 'markup') {
      this.limiter.expand(expansion.cost);
      return expansion.text;
    }
    if (!inAttribute) return undefined;
    const message = `The entity ${quote(name)} holds "<", which an attribute value cannot.`;
    return this.reporter.fail('malformed-xml', message, at());
  }

  /** A default in an ATTLIST declaration, normalised as section 3.3.3 asks. */
  attributeDefault(literal: string, at: Locate): string {
    if (literal.includes('<')) {
      this.reporter.fail('malformed-dtd', 'An attribute default cannot hold "<".', at());
    }
    let value = '';
    for (const part of partsOf(literal)) {
      const text =
        typeof part === 'string'
          ? this.plainText(part, true, at)
          : this.resolve(part.name, true, at)!;
      value = this.limiter.join(value, text);
    }
    return value;
  }

  replacementOf(name: string, at: Locate): string {
    const replacement = this.replacements.get(name);
    if (replacement !== undefined) return replacement;
    const message = `The entity ${quote(name)} is external, and external entities are never read.`;
    return this.reporter.fail('external-entity', message, at());
  }

  recursive(name: string, at: Locate): never {
    const message = `The entity ${quote(name)} is recursive: it refers to itself.`;
    return this.reporter.fail('recursive-entity', message, at());
  }

  /**
   * Expands an entity and those that it refers to, depth first. Each is expanded only once, so a
   * "billion laughs" exceeds the limit after a few steps.
   */
  private expand(root: string, inAttribute: boolean, at: Locate): ExpandedEntity | 'markup' {
    const known = inAttribute ? this.inAttributes : this.inContent;
    const stack: OpenEntity[] = [];
    // A finished entity is taken from `known`, so one that is entered twice refers to itself.
    const entered = new Set<string>();
    for (let next: string | undefined = root; next !== undefined; ) {
      if (entered.has(next)) this.recursive(next, at);
      const replacement = this.replacementOf(next, at);
      if (known.get(next) === 'markup' || replacement.includes('<')) {
        for (const name of [next, ...stack.map((entity) => entity.name)]) known.set(name, 'markup');
        break;
      }
      entered.add(next);
      stack.push({ name: next, parts: partsOf(replacement), text: '', cost: replacement.length });
      while (stack.length > 0 && !(next = this.advance(stack.at(-1)!, inAttribute, at))) {
        const { name, text, cost } = stack.pop()!;
        known.set(name, { text, cost });
        if (stack.length > 0) this.append(stack.at(-1)!, text, cost);
      }
    }
    return known.get(root)!;
  }

  /** Expands `entity` up to a reference to an entity that is not expanded yet, and returns its name. */
  private advance(entity: OpenEntity, inAttribute: boolean, at: Locate): string | undefined {
    const known = inAttribute ? this.inAttributes : this.inContent;
    for (let part; (part = entity.parts.next().value) !== undefined; ) {
      if (typeof part === 'string') {
        this.append(entity, this.plainText(part, inAttribute, at), 0);
      } else if (this.replacements.has(part.name)) {
        const inner = known.get(part.name);
        if (typeof inner !== 'object') return part.name;
        this.append(entity, inner.text, inner.cost);
      } else {
        this.append(entity, this.undeclared(part.name, at), 0);
      }
    }
    return undefined;
  }

  private append(entity: OpenEntity, text: string, cost: number): void {
    this.limiter.checkExpansion((entity.cost += cost));
    entity.text = this.limiter.join(entity.text, text);
  }

  private plainText(text: string, inAttribute: boolean, at: Locate): string {
    if (text.includes('&')) {
      const message = `The "&" in ${quote(text)}, from the DTD, starts no reference.`;
      this.reporter.report('bare-ampersand', message, at());
    }
    if (!inAttribute && text.includes(']]>')) {
      this.reporter.report(
        'loose-xml',
        'An entity puts "]]>" in text, where XML forbids it.',
        at(),
      );
    }
    return inAttribute ? text.replace(/[\t\n\r]/g, ' ') : text;
  }

  /** A reference that the DTD does not declare: predefined, a character, HTML's, or an error. */
  private undeclared(name: string, at: Locate): string {
    const predefined = PREDEFINED.get(name);
    if (predefined !== undefined) return predefined;
    if (name.startsWith('#')) return this.characters.resolve(name, at);
    const written = `&${name};`;
    // Loaded on first use: the table of HTML's entities would take a tenth of the start-up time.
    const { decodeEntity } = require('html-entities') as typeof import('html-entities');
    const html = decodeEntity(written);
    const cause = this.hasUnreadDeclarations ? ' here, and external DTDs are never read' : '';
    const message = `The entity ${quote(written)} is not declared${cause}.`;
    this.reporter.report(html === written ? 'undeclared-entity' : 'html-entity', message, at());
    return html;
  }
}
