// General entities: XML 1.0, section 4.4.
import { type Position, quote, type Reporter } from '../problems';
import type { CharacterReferences } from './character-references';
import type { LimitGuard } from './limits';
import { REFERENCE } from './syntax';

const PREDEFINED = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['apos', "'"],
]);
const ANY_REFERENCE = new RegExp(`&(${REFERENCE});`);

/** An entity with every reference inside it replaced. */
interface Expansion {
  text: string;
  /** The replacement text read on the way, which is what the limit counts. */
  cost: number;
}

/** An entity in the middle of being expanded. */
interface Frame extends Expansion {
  readonly name: string;
  /** Text at even indexes, names of references at odd ones. */
  readonly parts: string[];
  index: number;
}

type Locate = () => Position;

export class Entities {
  /** Whether an external DTD or entity might have declared more. */
  hasUnreadDeclarations = false;
  /** An external entity has no replacement text. */
  private readonly replacements = new Map<string, string | undefined>();
  private readonly inAttributes = new Map<string, Expansion | 'markup'>();
  private readonly inContent = new Map<string, Expansion | 'markup'>();

  constructor(
    readonly characters: CharacterReferences,
    private readonly reporter: Reporter,
    private readonly guard: LimitGuard,
  ) {}

  declare(name: string, replacement: string | undefined): void {
    if (!this.replacements.has(name) && !PREDEFINED.has(name)) {
      this.replacements.set(name, replacement);
    }
  }

  /** The text that a reference stands for, or undefined for an entity that holds markup. */
  resolve(name: string, inAttribute: boolean, at: Locate): string | undefined {
    if (!this.replacements.has(name)) return this.undeclared(name, at);
    const known = inAttribute ? this.inAttributes : this.inContent;
    const expansion = known.get(name) ?? this.expand(name, inAttribute, at);
    if (expansion !== 'markup') {
      this.guard.expand(expansion.cost);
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
    for (const [index, part] of literal.split(ANY_REFERENCE).entries()) {
      const text = index % 2 ? this.resolve(part, true, at)! : this.plainText(part, true, at);
      value = this.guard.join(value, text);
    }
    return value;
  }

  /** Replacement text, cut so that the names of references stand at the odd indexes. */
  partsOf(name: string, at: Locate): string[] {
    const replacement = this.replacements.get(name);
    if (replacement !== undefined) return replacement.split(ANY_REFERENCE);
    const message = `The entity ${quote(name)} is external, and external entities are never read.`;
    return this.reporter.fail('external-entity', message, at());
  }

  recursive(name: string, at: Locate): never {
    const message = `The entity ${quote(name)} is recursive: it refers to itself.`;
    return this.reporter.fail('recursive-entity', message, at());
  }

  /**
   * Depth first, and each entity once, so that the cost of a "billion laughs" is known before it
   * is paid.
   */
  private expand(root: string, inAttribute: boolean, at: Locate): Expansion | 'markup' {
    const known = inAttribute ? this.inAttributes : this.inContent;
    const stack: Frame[] = [];
    const open = new Set<string>();
    const enter = (name: string): void => {
      if (open.has(name)) this.recursive(name, at);
      const cost = this.replacements.get(name)?.length ?? 0;
      if (this.replacements.get(name)?.includes('<')) return void known.set(name, 'markup');
      open.add(name);
      stack.push({ name, parts: this.partsOf(name, at), index: 0, text: '', cost });
    };
    enter(root);
    for (let frame; (frame = stack.at(-1)); ) {
      const step = this.nextPart(frame, inAttribute, at);
      if (typeof step === 'object') {
        enter(step.needs);
      } else if (step !== 'more') {
        known.set(frame.name, step === 'done' ? { text: frame.text, cost: frame.cost } : step);
        open.delete(stack.pop()!.name);
      }
    }
    return known.get(root)!;
  }

  private nextPart(
    frame: Frame,
    inAttribute: boolean,
    at: Locate,
  ): 'more' | 'done' | 'markup' | { needs: string } {
    const part = frame.parts[frame.index];
    if (part === undefined) return 'done';
    let text;
    if (frame.index % 2 === 0) {
      text = this.plainText(part, inAttribute, at);
    } else if (this.replacements.has(part)) {
      const inner = (inAttribute ? this.inAttributes : this.inContent).get(part);
      if (inner === undefined) return { needs: part };
      if (inner === 'markup') return inner;
      this.guard.checkExpansion((frame.cost += inner.cost));
      text = inner.text;
    } else {
      text = this.undeclared(part, at);
    }
    this.guard.check('valueLength', frame.text.length + text.length);
    frame.text += text;
    frame.index++;
    return 'more';
  }

  private plainText(text: string, inAttribute: boolean, at: Locate): string {
    if (text.includes('&')) {
      const message = `The "&" in ${quote(text)}, from the DTD, starts no reference.`;
      this.reporter.report('bare-ampersand', message, at());
    }
    return inAttribute ? text.replace(/[\t\n\r]/g, ' ') : text;
  }

  private undeclared(name: string, at: Locate): string {
    const predefined = PREDEFINED.get(name);
    if (predefined !== undefined) return predefined;
    if (name.startsWith('#')) return this.characters.resolve(name, at);
    const written = `&${name};`;
    // Loaded only now: its table takes a tenth of the start-up time, and few documents need it.
    const { decodeHTMLStrict } = require('entities/decode') as typeof import('entities/decode');
    const html = decodeHTMLStrict(written);
    const cause = this.hasUnreadDeclarations ? ' here, and external DTDs are never read' : '';
    const message = `The entity ${quote(written)} is not declared${cause}.`;
    this.reporter.report(html === written ? 'undeclared-entity' : 'html-entity', message, at());
    return html;
  }
}
