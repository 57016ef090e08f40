// Asks the general path what a learnt start tag means. Whatever that would report is thrown, and so
// declines the record. This file only lists the combinations of attributes that the lane takes.
import type * as RDF from '@rdfjs/types';
import { NamedNode } from 'rdf-data-factory';
import { AttributeReader, isType, type RdfAttributes } from '../grammar/attributes';
import type { GrammarContext } from '../grammar/productions';
import { attributeMeaning, elementMeaning, isElementRole, isVocabulary } from '../grammar/roles';
import type { Scope } from '../grammar/scope';
import type { XmlDocument } from '../xml/document';
import type { Declaration, Tag } from '../xml/events';
import { spellingOf } from '../xml/scan/spellings';
import { ValueExpander } from '../xml/scan/values';
import { AMPERSAND, RAW_SPACE } from '../xml/scan/window';
import { LONGEST_FIXED, type StartTag } from './start-tags';
import { decline, type Tape } from './tape';

export type Kind = 'node' | 'property';
export type LearntTag<Term> = StartTag<Meaning<Term>>;

/** The attribute that names the subject of a node element, or the object of a property element. */
export interface Identifier<Term> {
  readonly role: 'about' | 'resource' | 'ID' | 'nodeID';
  readonly slot: number;
  readonly head: string;
  /** Whether the IRI is the head's meaning and then the rest, provided that the rest is plain. */
  readonly isAppended: boolean;
  /** The head's meaning. Undefined if the head means itself. */
  readonly prefix: Term | undefined;
  /** What the head's entity counts towards the limit on expansion. */
  readonly expansion: number;
}

export interface Meaning<Term> {
  /** The meaning is valid only for an element of this kind, inside the scope `outer`. */
  readonly kind: Kind;
  readonly outer: Scope;
  readonly scope: Scope;
  /** The class or predicate. Undefined for rdf:Description and rdf:li. */
  readonly name: Term | undefined;
  readonly identifier: Identifier<Term> | undefined;
  readonly properties: { slot: number; predicate: Term }[];
  readonly parseType: string | undefined;
  readonly datatype: RDF.NamedNode | undefined;
  readonly emptyLiteral: Term;
  readonly declarations: readonly Declaration[];
  /** What the fixed values count towards the limit on expansion, each time that the tag is used. */
  readonly expansion: number;
}

const IDENTIFIERS = ['about', 'resource', 'ID', 'nodeID'] as const;
/** The attributes of RDF that the lane takes. An element may have one of them at most. */
const TAKEN: Record<Kind, string[]> = {
  node: ['about', 'ID', 'nodeID'],
  property: ['resource', 'nodeID', 'datatype', 'parseType'],
};
const TAKEN_PARSE_TYPES = [undefined, 'Resource', 'Collection'];
/** The grammar is shown this and the slot's number in place of a value. No real value holds it. */
const SLOT_MARK = '\0';

/** The meanings of start tags in one document. */
export class Meanings<Term> {
  /** Declines a value that has a fault, or an entity with markup. */
  readonly values: ValueExpander;
  private readonly attributes: AttributeReader;

  constructor(
    private readonly document: XmlDocument,
    private readonly context: GrammarContext,
    private readonly tape: Tape<Term>,
  ) {
    const { limiter, reporter } = document;
    const reference = document.reference.bind(document);
    const handler = { limiter, reference, fault: decline, text: decline, markupEntity: decline };
    this.values = new ValueExpander({ tokenIndex: 0, pointAt: decline }, handler, false);
    this.attributes = new AttributeReader(reporter, false);
  }

  of(learnt: LearntTag<Term>, kind: Kind, outer: Scope): Meaning<Term> {
    const { tape, context } = this;
    const { terms } = context;
    const { expansion } = this.document.limiter;
    const before = expansion.added;
    const tag = this.resolved(learnt);
    const attributes = this.attributes.read(tag.attributes);
    if (!isTaken(tag, attributes, kind)) decline();
    const scope = attributes.scope ? context.scopes.inner(outer, attributes.scope) : outer;
    const meaning = elementMeaning(tag.name);
    const name = isVocabulary(meaning.role) ? terms.name(tag.name, meaning, scope) : undefined;
    const datatype =
      attributes.datatype === undefined
        ? undefined
        : (terms.datatype(attributes.datatype, scope) ?? decline());
    const properties = (attributes.properties ?? []).map((each) => ({
      slot: slotOf(each.value),
      predicate: tape.constant(terms.name(each.name, attributeMeaning(each.name), scope)),
    }));
    if (properties.some(({ slot }) => learnt.slots[slot]!.head !== '')) decline();
    const added = expansion.added - before;
    const identifier = this.identifier(learnt, attributes, scope);
    // A value that nothing reads would go unchecked.
    if (properties.length + Number(identifier !== undefined) < learnt.slots.length) decline();
    expansion.added = before;
    return {
      kind,
      outer,
      scope,
      name: name && tape.constant(name),
      identifier,
      properties,
      parseType: attributes.parseType,
      datatype,
      emptyLiteral: tape.constant(terms.literal('', scope, datatype)),
      declarations: tag.declarations,
      expansion: added,
    };
  }

  private resolved({ qname, attributes, isEmpty }: LearntTag<Term>): Tag {
    const names = attributes.map((each) => spellingOf(each.qname));
    const values = attributes.map(({ value }) =>
      typeof value === 'number' ? SLOT_MARK + value : this.expanded(value),
    );
    const written = { count: names.length, names, values };
    return this.document.resolveOnly(spellingOf(qname), written, isEmpty) ?? decline();
  }

  private expanded(value: string): string {
    return this.values.expand('', value, 0, AMPERSAND | RAW_SPACE, true);
  }

  private identifier(
    { slots }: LearntTag<Term>,
    attributes: Readonly<RdfAttributes>,
    scope: Scope,
  ): Identifier<Term> | undefined {
    const role = IDENTIFIERS.find((each) => attributes[each] !== undefined);
    if (role === undefined) return undefined;
    const slot = slotOf(attributes[role]!);
    const { head } = slots[slot]!;
    const { expansion } = this.document.limiter;
    const before = expansion.added;
    const meant = this.expanded(head);
    const prefix =
      meant.length > LONGEST_FIXED ? undefined : this.context.terms.prefixOf(meant, scope);
    return {
      role,
      slot,
      head,
      isAppended: prefix !== undefined,
      prefix: prefix && prefix !== head ? this.tape.constant(new NamedNode(prefix)) : undefined,
      expansion: expansion.added - before,
    };
  }
}

function isTaken({ name }: Tag, attributes: Readonly<RdfAttributes>, kind: Kind): boolean {
  const { role } = elementMeaning(name);
  const { properties, scope, ...syntax } = attributes;
  const present = Object.entries(syntax).filter(([, value]) => value !== undefined);
  const describesContent = syntax.datatype !== undefined || syntax.parseType !== undefined;
  return (
    isElementRole(role, kind) &&
    present.length <= 1 &&
    present.every(([each]) => TAKEN[kind].includes(each)) &&
    TAKEN_PARSE_TYPES.includes(syntax.parseType) &&
    Object.keys(scope ?? {}).every((each) => each === 'language') &&
    !(properties && (describesContent || properties.some(isType)))
  );
}

function slotOf(value: string): number {
  return value.startsWith(SLOT_MARK) ? Number(value.slice(1)) : decline();
}
