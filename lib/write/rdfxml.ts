import type * as RDF from '@rdfjs/types';
import { ITS, RDF_MEMBER, RDF as RDF_NS, RDF_TYPE } from '../common/namespaces';
import type { Prefixes, PrefixOptions } from './prefixes';
import type { Printer } from './printer';
import type { References } from './references';
import { termsOf, XSD_STRING } from './terms';
import { TextQueue } from './text-queue';
import { type DescriptionTrees, FULL_NESTING, type NestingRules } from './trees';
import {
  attribute,
  checkCharacters,
  checkReference,
  type ElementName,
  escapeText,
  XmlNames,
} from './xml';
import { readsBackAsMarkup } from './xml-literal';

const XML_LITERAL = `${RDF_NS}XMLLiteral`;
const INDENT = '  ';
const DESCRIPTION: ElementName = { qname: 'rdf:Description', opening: 'rdf:Description' };
const LIST_ITEM: ElementName = { qname: 'rdf:li', opening: 'rdf:li' };
const VERSION = ` rdf:version="1.2" xmlns:its="${ITS}" its:version="2.0"`;

/** Writes RDF/XML. Its methods are named after the productions of the RDF/XML grammar. */
export class RdfXmlPrinter implements Printer {
  /** A collection holds node elements, so it cannot hold a literal or a triple term. */
  readonly nesting: NestingRules = {
    ...FULL_NESTING,
    canBeMember: ({ termType }) => termType === 'NamedNode' || termType === 'BlankNode',
  };
  readonly prefixes: Prefixes;
  private readonly names: XmlNames;
  private readonly references: References | undefined;
  /** The first text waits in a queue of its own, since the root must declare the prefixes that it uses. */
  private body = new TextQueue();
  private trees!: DescriptionTrees;
  private root: { isRdf12: boolean } | undefined;

  constructor(
    private readonly out: TextQueue,
    options: PrefixOptions,
  ) {
    this.names = new XmlNames(options);
    this.prefixes = this.names.prefixes;
    this.references = options.references;
  }

  check(quad: RDF.Quad): void {
    for (let triple: RDF.Term = quad; triple.termType === 'Quad'; triple = triple.object) {
      const { subject, predicate, object }: RDF.BaseQuad = triple;
      if (subject.termType === 'NamedNode') checkReference(subject.value);
      this.names.checkPredicate(predicate.value);
      if (object.termType === 'NamedNode') checkReference(object.value);
      if (object.termType !== 'Literal') continue;
      checkCharacters(object.value);
      if (!object.language && object.datatype.value !== XSD_STRING) {
        checkReference(object.datatype.value);
      }
    }
  }

  print(trees: DescriptionTrees): void {
    this.trees = trees;
    // If the root has been written without a version, each node element that needs one states it.
    const version = trees.isRdf12 && this.root?.isRdf12 === false ? VERSION : '';
    for (const { subject, quads, comments } of trees.roots) {
      if (comments) for (const comment of comments) this.body.add(`${INDENT}${comment}\n`);
      this.nodeElement(subject, quads, INDENT, version);
    }
    if (this.root === undefined) this.startRoot(trees.isRdf12);
  }

  end(): void {
    if (this.root === undefined) this.startRoot(false);
    this.out.add('</rdf:RDF>\n');
  }

  private startRoot(isRdf12: boolean): void {
    this.root = { isRdf12 };
    const declared = this.references?.declared;
    const base = declared === undefined ? '' : `\n   ${attribute('xml:base', declared)}`;
    this.out.add(`${this.names.root()}${base}${isRdf12 ? `\n   ${VERSION}` : ''}>\n`);
    this.out.append(this.body);
    this.body = this.out;
  }

  /**
   * The element is named after its first type that has a good XML name. The recursion is bounded by
   * `maxDepth` of the nesting rules.
   */
  private nodeElement(subject: RDF.Term, quads: RDF.Quad[], indent: string, more = ''): void {
    const { names, body } = this;
    const type = quads.find(
      ({ predicate, object }) =>
        predicate.value === RDF_TYPE &&
        object.termType === 'NamedNode' &&
        names.namesClass(object.value) &&
        this.references?.allowsName(object.value) !== false,
    );
    const name = type ? names.element(type.object.value) : DESCRIPTION;
    let id = this.trees.isAnonymous(subject) ? '' : this.identifier('rdf:about', subject);
    // A node without quads is a mere mention, and an rdf:ID may be used only once.
    const ownId = quads.length > 0 && this.references?.written?.ids.get(subject.value);
    if (ownId) id = attribute('rdf:ID', ownId);
    const start = `${indent}<${name.opening}${id}${more}`;
    const properties = type ? quads.filter((quad) => quad !== type) : quads;
    if (properties.length === 0) return body.add(`${start}/>\n`);
    body.add(`${start}>\n`);
    this.propertyEltList(properties, indent + INDENT);
    body.add(`${indent}</${name.qname}>\n`);
  }

  private propertyEltList(quads: RDF.Quad[], indent: string): void {
    let members = 0;
    for (const { predicate, object } of quads) {
      const { value } = predicate;
      const isNext = value.startsWith(RDF_MEMBER) && value === RDF_MEMBER + (members + 1);
      if (isNext) members++;
      this.propertyElt(isNext ? LIST_ITEM : this.names.element(value), object, indent);
    }
  }

  private propertyElt(name: ElementName, object: RDF.Term, indent: string): void {
    const { body, trees } = this;
    if (object.termType === 'Quad') return body.add(`${indent}${this.tripleTerm(name, object)}\n`);
    if (!trees.isAnonymous(object))
      return body.add(`${indent}${this.simplePropertyElt(name, object)}\n`);
    const members = trees.membersOf(object);
    body.add(`${indent}<${name.opening}${members ? ' rdf:parseType="Collection"' : ''}>\n`);
    for (const node of members ?? [object]) {
      this.nodeElement(node, trees.nestedQuads(node) ?? [], indent + INDENT);
    }
    body.add(`${indent}</${name.qname}>\n`);
  }

  private simplePropertyElt({ opening, qname }: ElementName, object: RDF.Term): string {
    if (object.termType !== 'Literal')
      return `<${opening}${this.identifier('rdf:resource', object)}/>`;
    const { value, language, direction, datatype } = object;
    if (datatype.value === XML_LITERAL && readsBackAsMarkup(value, this.prefixes.has('')))
      return `<${opening} rdf:parseType="Literal">${value}</${qname}>`;
    let kind = '';
    if (language) kind = ` xml:lang="${language}"${direction ? ` its:dir="${direction}"` : ''}`;
    else if (datatype.value !== XSD_STRING) {
      // Some parsers do not resolve a datatype, so it is relative only if it was so in the input.
      const written = this.references?.written?.references.get(datatype.value);
      kind = attribute('rdf:datatype', written ?? datatype.value);
    }
    return `<${opening}${kind}>${escapeText(value)}</${qname}>`;
  }

  /** Writes a triple term on one line, since indenting triple terms that nest deeply would take quadratic space. */
  private tripleTerm(outermost: ElementName, triple: RDF.BaseQuad): string {
    const terms = termsOf(triple);
    let name = outermost;
    let start = '';
    let end = '';
    for (let index = 0; index < terms.length - 2; index += 2) {
      const node = `<rdf:Description${this.identifier('rdf:about', terms[index]!)}>`;
      start += `<${name.opening} rdf:parseType="Triple">${node}`;
      end = `</rdf:Description></${name.qname}>${end}`;
      name = this.names.element(terms[index + 1]!.value);
    }
    return start + this.simplePropertyElt(name, terms.at(-2)!) + end;
  }

  private identifier(forIri: string, { termType, value }: RDF.Term): string {
    if (termType === 'BlankNode') return attribute('rdf:nodeID', value);
    return attribute(forIri, this.references?.of(value) ?? value);
  }
}
