// Reads the DOCTYPE and its internal subset, as a processor that does not validate must
// (XML 1.0, section 5.1).

import type { Limiter } from '../../common/limits';
import { type Position, quote, type Reporter } from '../../common/problems';
import { detach } from '../../common/strings';
import { checkNoColon } from '../names';
import { BARE_AMPERSAND } from '../scan/values';
import { CHARACTER_REFERENCE, NAME, S } from '../syntax';
import { Locator } from '../text/locator';
import { AttributeLists } from './attribute-lists';
import { CharacterReferences } from './character-references';
import { isContentSpec, isEnumeration } from './content-specs';
import { Entities } from './entities';

const LITERAL = `(?:"[^"]*"|'[^']*')`;
const PUBLIC_ID = `(?:"[-\\w \\n\\r'()+,./:=?;!*#@$%]*"|'[-\\w \\n\\r()+,./:=?;!*#@$%]*')`;
const EXTERNAL_ID = `(?:SYSTEM|PUBLIC${S}+${PUBLIC_ID})${S}+${LITERAL}`;
const ATTRIBUTE_TYPE = `CDATA|ID(?:REFS?)?|ENTIT(?:Y|IES)|NMTOKENS?|(?:NOTATION${S}+)?(\\([^<>)]*\\))`;

const sticky = (source: string): RegExp => new RegExp(source, 'y');

// Each pattern is named after its production in XML 1.0.
const DOCTYPE_DECL = sticky(`${S}+${NAME}(?:${S}+(${EXTERNAL_ID}))?${S}*(\\[|$)`);
const END_OF_SUBSET = sticky(`\\]${S}*$`);
const SPACE = sticky(`${S}+`);
const COMMENT = sticky('<!--([^]*?)-->');
const PI = sticky(`<\\?(${NAME})(?:${S}[^]*?)?\\?>`);
const ELEMENT_DECL = sticky(`<!ELEMENT${S}+${NAME}${S}+([^<>\\s][^<>]*)>`);
const NOTATION_DECL = sticky(
  `<!NOTATION${S}+(${NAME})${S}+(?:${EXTERNAL_ID}|PUBLIC${S}+${PUBLIC_ID})${S}*>`,
);
const ENTITY_DECL = sticky(
  `<!ENTITY${S}+(%${S}+)?(${NAME})${S}+(?:(${LITERAL})|${EXTERNAL_ID}(${S}+NDATA${S}+${NAME})?)${S}*>`,
);
const ATTLIST_DECL = sticky(`<!ATTLIST${S}+(${NAME})`);
const ATT_DEF = sticky(
  `${S}+(${NAME})${S}+(${ATTRIBUTE_TYPE})${S}+(?:#REQUIRED|#IMPLIED|(?:#FIXED${S}+)?(${LITERAL}))`,
);
const END_OF_DECL = sticky(`${S}*>`);
const PE_REFERENCE = sticky(`%(${NAME});`);
const IN_ENTITY_VALUE = new RegExp(`&(${CHARACTER_REFERENCE});|&(?!${NAME};)|%`, 'g');

/** A place in the internal subset, or in the text of a parameter entity that it refers to. */
interface Cursor {
  readonly text: string;
  readonly entity: string | undefined;
  index: number;
}

export interface DtdContext {
  reporter: Reporter;
  limiter: Limiter;
  entities: Entities;
  attributeLists: AttributeLists;
}

/** The state of a document that has declared nothing yet. */
export function emptyDtd(reporter: Reporter, limiter: Limiter, isXml11: () => boolean): DtdContext {
  const entities = new Entities(new CharacterReferences(reporter, isXml11), reporter, limiter);
  const attributeLists = new AttributeLists(limiter);
  return { reporter, limiter, entities, attributeLists };
}

export class DtdReader {
  private readonly subset: Cursor;
  private cursor: Cursor;
  private readonly outerCursors: Cursor[] = [];
  /** The text of each parameter entity, or undefined for an external one. */
  private readonly parameterEntities = new Map<string, string | undefined>();
  /** Whether each parameter entity is being read, so that a reference to it would be recursive. */
  private readonly isOpen = new Map<string | undefined, boolean>();
  private readonly locator: Locator;
  /** The index in the subset of the declaration that is being read. */
  private declarationIndex = 0;
  /** Set after a parameter entity that is not read, which might declare the same names first (5.1). */
  private ignoresDeclarations = false;

  /** `text` is what stands between `<!DOCTYPE` and `>`. */
  constructor(
    text: string,
    { line, column }: Position,
    private readonly context: DtdContext,
    private readonly isStandalone = false,
  ) {
    this.cursor = this.subset = { text, entity: undefined, index: 0 };
    this.locator = new Locator({ line, column: column + '<!DOCTYPE'.length }, text);
  }

  doctypeDecl(): void {
    const [, externalId, bracket] = this.take(DOCTYPE_DECL) ?? this.unexpected();
    if (externalId !== undefined) this.context.entities.hasUnreadDeclarations = true;
    if (bracket === '') return;
    while (this.cursor !== this.subset || !this.take(END_OF_SUBSET)) {
      // Inside a parameter entity, a problem has the place of the reference that brought it.
      if (this.cursor === this.subset) this.declarationIndex = this.cursor.index;
      if (this.cursor.index < this.cursor.text.length) this.markupDecl();
      else this.endOfEntity();
    }
  }

  private markupDecl(): void {
    const { index } = this.cursor;
    let match;
    if (this.take(SPACE)) return;
    if ((match = this.take(ENTITY_DECL))) this.entityDecl(match);
    else if ((match = this.take(PE_REFERENCE))) this.peReference(match[1]!);
    else if ((match = this.take(ATTLIST_DECL))) this.attlistDecl(match[1]!);
    else if (!this.declWithoutEffect()) this.unexpected(index);
  }

  /** Skips a comment, instruction, ELEMENT or NOTATION. False if none stands here, or it is broken. */
  private declWithoutEffect(): boolean {
    let match;
    // The scanner has reported the "--" of comments in the subset itself.
    if ((match = this.take(COMMENT)))
      return this.cursor === this.subset || !/--|-$/.test(match[1]!);
    if ((match = this.take(ELEMENT_DECL))) return isContentSpec(match[1]!);
    if (!(match = this.take(PI) ?? this.take(NOTATION_DECL))) return false;
    checkNoColon(this.context.reporter, match[1]!, this.position);
    return !/^<\?xml[\s?]/i.test(match[0]);
  }

  private entityDecl({
    1: percent,
    2: name,
    3: literal,
    4: notation,
    index,
  }: RegExpExecArray): void {
    if (percent && notation) this.unexpected(index);
    checkNoColon(this.context.reporter, name!, this.position);
    const text = literal === undefined ? undefined : this.entityValue(literal.slice(1, -1));
    if (this.ignoresDeclarations) return;
    if (percent === undefined) this.context.entities.declare(name!, text);
    else if (!this.parameterEntities.has(name!)) this.parameterEntities.set(name!, text);
  }

  /** Section 4.5: character references are replaced now, entity references when they are used. */
  private entityValue(value: string): string {
    const { limiter } = this.context;
    let text = '';
    let start = 0;
    for (let match; ; start = match.index + match[0].length) {
      IN_ENTITY_VALUE.lastIndex = start;
      if (!(match = IN_ENTITY_VALUE.exec(value))) break;
      text = limiter.join(text, value.slice(start, match.index) + this.inEntityValue(match));
    }
    return start === 0 ? value : detach(text + value.slice(start));
  }

  private inEntityValue([found, name]: RegExpExecArray): string {
    const { reporter, entities } = this.context;
    if (name !== undefined) return entities.characters.resolve(name, this.position);
    if (found === '%') this.malformed('An entity value cannot hold "%" here. Write "&#37;".');
    reporter.report('bare-ampersand', BARE_AMPERSAND, this.position());
    return '&amp;';
  }

  private attlistDecl(element: string): void {
    const { entities, attributeLists } = this.context;
    for (let match; (match = this.take(ATT_DEF)); ) {
      const [, name, type, enumeration, literal] = match;
      if (enumeration && !isEnumeration(enumeration)) this.unexpected(match.index);
      if (this.ignoresDeclarations) continue;
      const value = literal && entities.attributeDefault(literal.slice(1, -1), this.position);
      attributeLists.declare(element, name!, type !== 'CDATA', value);
    }
    if (!this.take(END_OF_DECL)) this.unexpected();
  }

  private peReference(entity: string): void {
    const { reporter, limiter, entities } = this.context;
    const text = this.parameterEntities.get(entity);
    if (text === undefined) {
      const message = `The parameter entity ${quote(entity)} is external or not declared here, and external entities are never read.`;
      reporter.report('external-parameter-entity', message, this.position());
      entities.hasUnreadDeclarations = true;
      this.ignoresDeclarations = !this.isStandalone;
      return;
    }
    if (this.isOpen.get(entity)) {
      const message = `The parameter entity ${quote(entity)} is recursive: it refers to itself.`;
      reporter.fail('recursive-entity', message, this.position());
    }
    limiter.expand(text.length);
    this.isOpen.set(entity, true);
    this.outerCursors.push(this.cursor);
    this.cursor = { text, entity, index: 0 };
  }

  private endOfEntity(): void {
    this.isOpen.set(this.cursor.entity, false);
    this.cursor = this.outerCursors.pop() ?? this.unexpected();
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.cursor.index;
    const match = pattern.exec(this.cursor.text);
    if (match) this.cursor.index = pattern.lastIndex;
    return match;
  }

  private readonly position = (): Position => this.locator.at(this.declarationIndex);

  private unexpected(index = this.cursor.index): never {
    const { text } = this.cursor;
    this.malformed(`The DOCTYPE is not well-formed at ${quote(text.slice(index))}.`);
  }

  private malformed(message: string): never {
    return this.context.reporter.fail('malformed-dtd', message, this.position());
  }
}
