// The tree of elements that `writeFeed` builds, whose names are IRIs, and its printer.
import { RDF, RSS_10, WELL_KNOWN_NAMESPACES } from '../../common/namespaces';
import { quote } from '../../common/problems';
import { MODULES } from '../../feed/modules';
import { hasForbiddenCharacter, isWritable } from '../../grammar/iri';
import { checkText } from '../checks';
import { unwritable } from '../printer';
import {
  attribute,
  checkCharacters,
  checkReference,
  type ElementName,
  escapeText,
  XmlNames,
} from '../xml';
import { inField } from './field-errors';

/** Goes before the IRI of an element that is not valid as it is. No rule of RSS applies to it then. */
export const NONSTANDARD = 'urn:rdfxml-kit:nonstandard:';

const INDENT = '  ';
/** The namespaces of modules that have no well-known prefix. The module's name is their prefix. */
const MODULE_PREFIXES = Object.entries(MODULES)
  .flatMap(([name, { namespaces }]) => namespaces.map((namespace) => ({ name, namespace })))
  .filter(({ namespace }) => !WELL_KNOWN_NAMESPACES.has(namespace));

export interface FeedElement {
  iri: string;
  /** The field that it is made from, such as "items[1].title". By default, that of its parent. */
  field?: string;
  /** True for the channel, the entries and the references to them, which keep their names. */
  readonly isStructure?: boolean;
  /** Attributes such as rdf:about and xml:lang, already printed, each with a space before it. */
  readonly syntax?: string;
  /** Properties that are written as attributes. */
  readonly attributes?: Record<string, string>;
  readonly content?: string | FeedElement[];
}

/** The elements that `make` gives, marked as made from `field`. */
export function fromField(field: string, make: () => FeedElement | FeedElement[]): FeedElement[] {
  const made = inField(field, make);
  const elements = Array.isArray(made) ? made : [made];
  for (const element of elements) element.field ??= field;
  return elements;
}

function checked(text: string): string {
  checkText(text);
  checkCharacters(text);
  return text;
}

/** An attribute that holds an IRI. It may be relative, as it is in a feed read without a base. */
export function iriAttribute(name: string, iri: string): string {
  if (hasForbiddenCharacter(checked(iri))) {
    throw unwritable(`The IRI ${quote(iri)} holds a space or another character that IRIs cannot.`);
  }
  checkReference(iri);
  return attribute(name, iri);
}

/** A property element that holds an rdf:Seq or an rdf:Bag, with one rdf:li for each member. */
export function container(
  iri: string,
  kind: 'Seq' | 'Bag',
  members: Omit<FeedElement, 'iri'>[],
): FeedElement {
  const content = members.map((member) => ({ ...member, iri: `${RDF}li` }));
  return { iri, content: [{ iri: RDF + kind, content }] };
}

export class FeedPrinter {
  /** The elements in the order of their start tags. */
  readonly printed: { element: FeedElement; field: string }[] = [];
  private readonly names = new XmlNames({ prefixes: { '': RSS_10 } });
  private readonly known = new Map<string, ElementName>(
    ['li', 'Description'].map((local) => [
      RDF + local,
      { qname: `rdf:${local}`, opening: `rdf:${local}` },
    ]),
  );

  document(elements: FeedElement[]): string {
    const body = elements.map((element) => this.element(element, INDENT, '')).join('');
    return `${this.names.root()}>\n${body}</rdf:RDF>\n`;
  }

  checkProperty(iri: string): void {
    if (!isWritable(checked(iri))) throw unwritable(`The property ${quote(iri)} is not an IRI.`);
    this.names.checkPredicate(iri);
  }

  private element(element: FeedElement, indent: string, outerField: string): string {
    const { field = outerField } = element;
    this.printed.push({ element, field });
    return inField(field, () => this.markup(element, indent, field));
  }

  private markup(
    { iri, syntax = '', attributes = {}, content = [] }: FeedElement,
    indent: string,
    field: string,
  ): string {
    const { qname, opening } = this.name(iri);
    const start = `${indent}<${opening}${syntax}${this.attributes(attributes)}`;
    if (typeof content === 'string') return `${start}>${escapeText(checked(content))}</${qname}>\n`;
    if (content.length === 0) return `${start}/>\n`;
    const children = content.map((child) => this.element(child, indent + INDENT, field)).join('');
    return `${start}>\n${children}${indent}</${qname}>\n`;
  }

  private attributes(attributes: Record<string, string>): string {
    let text = '';
    for (const [index, [iri, value]] of Object.entries(attributes).entries()) {
      let { qname, opening } = this.name(iri);
      // An attribute cannot use the default namespace, nor the prefix that its element declares.
      if (qname !== opening || !qname.includes(':')) {
        const local = qname.slice(qname.indexOf(':') + 1);
        text += attribute(`xmlns:_${index}`, iri.slice(0, -local.length));
        qname = `_${index}:${local}`;
      }
      text += attribute(qname, checked(value));
    }
    return text;
  }

  private name(iri: string): ElementName {
    const { names, known } = this;
    if (known.has(iri)) return known.get(iri)!;
    this.checkProperty(iri);
    const prefix = MODULE_PREFIXES.find(({ namespace }) => iri.startsWith(namespace));
    if (prefix) names.prefixes.offer(prefix.name, prefix.namespace);
    return known.set(iri, names.element(iri)).get(iri)!;
  }
}
