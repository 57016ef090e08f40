// The productions of RDF 1.2 XML Syntax, section "Grammar Productions". Each takes a start tag,
// adds the statements that are known by then, and gives the frame for the element's content.
import type * as RDF from '@rdfjs/types';
import { EMBEDDED_HINT, quote, type Reporter } from '../common/problems';
import type { Attribute, Tag, XmlContext, XmlName } from '../xml/events';
import { unboundPrefixMessage } from '../xml/names';
import {
  type AttributeName,
  AttributeReader,
  conflictMessage,
  isType,
  type RdfAttributes,
} from './attributes';
import type { Dialect } from './dialect';
import type {
  CollectionFrame,
  Frame,
  NodeFrame,
  ParentFrame,
  PropertyFrame,
  SkippedFrame,
  TripleFrame,
} from './frames';
import { CanonicalMarkup, TextMarkup } from './markup';
import type { GrammarOptions } from './options';
import type { Subject } from './output';
import { attributeMeaning, elementMeaning, isElementRole } from './roles';
import type { Scope, Scopes } from './scope';
import type { Arc, Statements } from './statements';
import type { Terms } from './terms';

const NODE_IDENTIFIERS: AttributeName[] = ['ID', 'about', 'nodeID'];
const OBJECT_ATTRIBUTES: AttributeName[] = ['resource', 'nodeID', 'datatype'];
const REIFIERS: AttributeName[] = ['annotation', 'annotationNodeID'];
const ONLY_ON_PROPERTIES: AttributeName[] = ['datatype', 'parseType', ...REIFIERS];

const CIM_HINT = 'To read a CIM difference model, use the cim option.';

/** What the classes that read one document share. */
export interface GrammarContext {
  readonly options: GrammarOptions;
  readonly xml: XmlContext;
  readonly scopes: Scopes;
  readonly terms: Terms;
  readonly statements: Statements;
  readonly dialect: Dialect;
  /** Whether a property element whose nesting may be wrong is held back until it ends: see nesting.ts. */
  readonly looksAhead: boolean;
}

export class Productions {
  private readonly reporter: Reporter;
  private readonly attributes: AttributeReader;
  private readonly terms: Terms;
  private readonly statements: Statements;

  constructor(private readonly context: GrammarContext) {
    const { xml, terms, statements, dialect } = context;
    this.reporter = xml.reporter;
    this.attributes = new AttributeReader(xml.reporter, dialect.skipsUnnamed ?? false);
    this.terms = terms;
    this.statements = statements;
  }

  RDF(outer: Scope, tag: Tag): Frame {
    const scope = this.scope(outer, this.attributes.readOnRoot(tag.attributes));
    return { kind: 'nodeList', scope };
  }

  nodeElement(parent: ParentFrame, tag: Tag): Frame {
    const name = this.usableName(tag.name, 'node');
    if (name === undefined) return this.skipped(tag);
    const attributes = this.attributes.read(tag.attributes);
    const scope = this.scope(parent.scope, attributes);
    const meaning = elementMeaning(name);
    const isTyped = meaning.role !== 'Description' && meaning.role !== 'resource';
    const type = isTyped ? this.terms.name(name, meaning, scope) : undefined;
    const subject = this.subject(attributes, scope) ?? this.unnamedSubject(parent, scope, isTyped);
    if (parent.kind === 'property') this.resourcePropertyElt(parent, subject);
    else if (parent.kind === 'collection') this.collectionMember(parent, subject);
    else if (parent.kind === 'triple') this.nodeOfTriple(parent);
    this.statements.enter(tag, scope);
    const frame = this.node(subject, scope);
    if (type !== undefined) this.statements.add(subject, this.terms.type, type);
    if (attributes.properties) this.propertyAttrs(subject, attributes.properties, scope);
    return frame;
  }

  propertyElt(parent: NodeFrame, tag: Tag): Frame {
    if (elementMeaning(tag.name).role === 'Description') return this.nestedDescription(parent, tag);
    const name = this.usableName(tag.name, 'property');
    if (name === undefined) return this.skipped(tag);
    const attributes = this.attributes.read(tag.attributes);
    const scope = this.scope(parent.scope, attributes);
    const meaning = elementMeaning(name);
    const predicate =
      meaning.role === 'li'
        ? this.terms.member(++parent.members)
        : this.terms.name(name, meaning, scope);
    this.statements.enter(tag, scope);
    const arc = this.arc(parent.subject, predicate, attributes, scope);
    if (attributes.parseType !== undefined) return this.parseTypeElt(tag, arc, attributes, scope);
    const object = this.emptyPropertyElt(arc, attributes, scope);
    const datatype =
      attributes.datatype === undefined || object !== undefined
        ? undefined
        : this.terms.datatype(attributes.datatype, scope);
    const filledBy = object === undefined ? 'nothing' : 'attributes';
    return { kind: 'property', tag, scope, arc, datatype, text: '', filledBy, object };
  }

  /**
   * The repair for a property element whose children are properties. It supplies the node that is
   * missing between them, as `rdf:parseType="Resource"` would.
   */
  suppliedNode({ arc, scope, object }: PropertyFrame, child: Tag): NodeFrame {
    const { dialect, looksAhead } = this.context;
    const { value: predicate } = arc.predicate;
    // Without a lookahead, only an rdf:li gets here, and only in a mode in which `repair` throws.
    if (!looksAhead) {
      const message = `${quote(child.name.qname)} cannot be a node element. Put rdf:Bag, rdf:Seq or rdf:Alt around it.`;
      this.reporter.repair('forbidden-name', message, 'the nesting is repaired');
    }
    const message = `The content of ${quote(predicate)} is properties, not a node element.`;
    this.reporter.report('missing-node', message);
    if (object !== undefined) return this.node(object, scope, arc.predicate);
    const subject = this.terms.blankNodes.generate();
    this.statements.complete(arc, subject);
    const frame = this.node(subject, scope, arc.predicate);
    const isItem = elementMeaning(child.name).role === 'li';
    const container = isItem ? dialect.containerOf?.(predicate, child) : undefined;
    if (container) this.statements.add(subject, this.terms.type, this.terms.rdf(container));
    return frame;
  }

  endOfCollection({ arc, lastCell }: CollectionFrame): void {
    if (lastCell === undefined) this.statements.complete(arc, this.terms.rdf('nil'));
    else this.statements.addFor(arc, lastCell, this.terms.rdf('rest'), this.terms.rdf('nil'));
  }

  /** Undefined if the element is to be skipped. */
  private usableName(name: XmlName, kind: 'node' | 'property'): XmlName | undefined {
    const { role } = elementMeaning(name);
    if (isElementRole(role, kind)) return name;
    if (role === 'unnamed') return this.inDefaultNamespace(name);
    const hint = role === 'RDF' ? ` ${EMBEDDED_HINT}` : '';
    const message = `${quote(name.qname)} cannot be a ${kind} element.${hint}`;
    if (role !== 'resource') return this.reporter.fail('forbidden-name', message);
    const meant = kind === 'node' ? 'rdf:Description' : 'a property of that name';
    this.reporter.repair('forbidden-name', message, `it is read as ${meant}`);
    return name;
  }

  private inDefaultNamespace(name: XmlName): XmlName | undefined {
    const { reporter } = this;
    const { skipsUnnamed, defaultNamespace } = this.context.dialect;
    if (name.namespace === undefined) {
      if (!skipsUnnamed) reporter.fail('unbound-prefix', unboundPrefixMessage(name));
      reporter.report('unusable-name', unboundPrefixMessage(name));
      return undefined;
    }
    const message = `The element ${quote(name.qname)} is in no namespace, so it has no IRI.`;
    if (!defaultNamespace) return reporter.fail('no-namespace', message);
    reporter.report('missing-namespace', message);
    return { ...name, namespace: defaultNamespace, memo: undefined };
  }

  private nestedDescription(parent: NodeFrame, tag: Tag): Frame {
    const message = `${quote(tag.name.qname)} cannot be a property element.`;
    this.reporter.repair('forbidden-name', message, 'it is read as a description of its own');
    return this.nodeElement(parent, tag);
  }

  private resourcePropertyElt(frame: PropertyFrame, object: Subject): void {
    if (frame.filledBy === 'nothing') {
      this.statements.complete(frame.arc, object);
    } else {
      const message = `${quote(frame.arc.predicate.value)} has its value already. Write one property element for each value.`;
      this.reporter.report('extra-object', message);
      this.statements.addFor(frame.arc, frame.arc.subject, frame.arc.predicate, object);
    }
    frame.filledBy = 'node';
    frame.text = '';
  }

  private collectionMember(frame: CollectionFrame, member: Subject): void {
    const cell = this.terms.blankNodes.generate();
    if (frame.lastCell === undefined) this.statements.complete(frame.arc, cell);
    else this.statements.addFor(frame.arc, frame.lastCell, this.terms.rdf('rest'), cell);
    this.statements.addFor(frame.arc, cell, this.terms.rdf('first'), member);
    frame.lastCell = cell;
  }

  private nodeOfTriple(frame: TripleFrame): void {
    if (frame.hasNode) {
      const message = 'rdf:parseType="Triple" must hold one node element, and this is a second.';
      this.reporter.fail('bad-triple-term', message);
    }
    frame.hasNode = true;
  }

  private parseTypeElt(
    tag: Tag,
    arc: Arc,
    attributes: Readonly<RdfAttributes>,
    scope: Scope,
  ): Frame {
    const { parseType, about, properties } = attributes;
    this.attributes.exclusive(attributes, ['parseType', ...OBJECT_ATTRIBUTES]);
    if (about !== undefined || properties !== undefined) this.besideParseType(attributes);
    if (parseType === 'Resource') return this.parseTypeResourcePropertyElt(arc, attributes, scope);
    if (parseType === 'Collection') return { kind: 'collection', scope, arc, lastCell: undefined };
    if (parseType === 'Triple') return this.parseTypeTriplePropertyElt(tag, arc, scope);
    const { xml, options } = this.context;
    if (parseType === 'Statements' && options.cim)
      return this.parseTypeStatementsPropertyElt(arc, scope);
    if (parseType !== 'Literal') {
      const hint = parseType === 'Statements' ? ` ${CIM_HINT}` : '';
      const message = `The rdf:parseType ${quote(parseType!)} is unknown, and is read as "Literal".${hint}`;
      this.reporter.report('unknown-parse-type', message);
    }
    const markup = new CanonicalMarkup(xml, options.includeXmlNamespacesInLiterals ?? false);
    return { kind: 'markup', scope, arc, datatype: this.terms.rdf('XMLLiteral'), markup };
  }

  /** Reports `rdf:about` and property attributes on an element that has `rdf:parseType`. */
  private besideParseType({ parseType, about, properties = [] }: Readonly<RdfAttributes>): void {
    const names = properties.map(({ name }) => quote(name.qname));
    const repair = parseType === 'Resource' ? 'it applies to the node' : 'it is ignored';
    for (const name of about === undefined ? names : ['rdf:about', ...names]) {
      const message = `${name} is not allowed beside rdf:parseType.`;
      this.reporter.repair('misplaced-attribute', message, repair);
    }
  }

  private parseTypeResourcePropertyElt(
    arc: Arc,
    { about, properties }: Readonly<RdfAttributes>,
    scope: Scope,
  ): NodeFrame {
    const object =
      about === undefined ? this.terms.blankNodes.generate() : this.terms.iri(about, scope);
    this.statements.complete(arc, object);
    const frame = this.node(object, scope);
    if (properties !== undefined) this.propertyAttrs(object, properties, scope);
    return frame;
  }

  /** CIM (IEC 61970-552) adds this production. Each set of statements becomes a graph of its own. */
  private parseTypeStatementsPropertyElt(arc: Arc, scope: Scope): Frame {
    const graph = this.terms.blankNodes.generateGraph();
    this.statements.complete(arc, graph);
    this.statements.startGraph(graph);
    return { kind: 'graph', scope };
  }

  private parseTypeTriplePropertyElt(tag: Tag, arc: Arc, scope: Scope): Frame {
    if (!scope.isRdf12) {
      const message = 'rdf:parseType="Triple" is ignored without rdf:version="1.2".';
      this.reporter.report('needs-version', message);
      return this.skipped(tag);
    }
    this.statements.startTripleTerm();
    return { kind: 'triple', scope, arc, hasNode: false };
  }

  /** The object that the element's attributes name or describe. Undefined if they do neither. */
  private emptyPropertyElt(
    arc: Arc,
    attributes: Readonly<RdfAttributes>,
    scope: Scope,
  ): Subject | undefined {
    const { about, nodeID, datatype, properties } = attributes;
    if (about !== undefined) {
      this.attributes.exclusive(attributes, ['about', ...OBJECT_ATTRIBUTES]);
      this.reporter.report('about-on-property', 'A property element cannot have rdf:about.');
    }
    const resource = attributes.resource ?? about;
    if (resource === undefined && nodeID === undefined && properties === undefined) return;
    if (nodeID !== undefined) this.attributes.exclusive(attributes, ['resource', 'nodeID']);
    if (datatype !== undefined) this.unusedDatatype(attributes);
    const object =
      resource === undefined ? this.blankNode(nodeID) : this.terms.iri(resource, scope);
    this.statements.complete(arc, object);
    if (properties !== undefined) {
      this.statements.startNode(object);
      this.propertyAttrs(object, properties, scope);
      this.statements.endNode();
    }
    return object;
  }

  private unusedDatatype({ resource, nodeID }: Readonly<RdfAttributes>): void {
    if (resource === undefined && nodeID === undefined) {
      const message = 'rdf:datatype has no effect beside property attributes.';
      return this.reporter.report('unused-datatype', message);
    }
    const message = conflictMessage(resource === undefined ? 'nodeID' : 'resource', 'datatype');
    this.reporter.repair('conflicting-attributes', message, 'rdf:datatype is ignored');
  }

  private propertyAttrs(subject: Subject, properties: Attribute[], scope: Scope): void {
    const { terms, statements } = this;
    for (const attribute of properties) {
      const { name, value } = attribute;
      if (isType(attribute)) {
        statements.add(subject, this.terms.type, terms.iri(value, scope));
      } else {
        const predicate = terms.name(name, attributeMeaning(name), scope);
        statements.add(subject, predicate, terms.literal(value, scope));
      }
    }
  }

  private node(subject: Subject, scope: Scope, suppliedFor?: RDF.NamedNode): NodeFrame {
    this.statements.startNode(subject, suppliedFor);
    return { kind: 'node', scope, subject, members: 0 };
  }

  private skipped(tag: Tag): SkippedFrame {
    const markup = new TextMarkup(this.context.xml);
    return { kind: 'markup', arc: undefined, tag, at: this.reporter.position(), markup };
  }

  /** The subject that the attributes of a node element name, if they name one. */
  private subject(attributes: Readonly<RdfAttributes>, scope: Scope): Subject | undefined {
    const { ID, about, nodeID, resource, datatype, parseType } = attributes;
    const misplaced = datatype ?? parseType ?? attributes.annotation ?? attributes.annotationNodeID;
    if (misplaced !== undefined) {
      for (const name of ONLY_ON_PROPERTIES.filter((each) => attributes[each] !== undefined)) {
        this.reporter.report(
          'misplaced-attribute',
          `rdf:${name} is not allowed on a node element.`,
        );
      }
    }
    const names =
      Number(ID !== undefined) + Number(about !== undefined) + Number(nodeID !== undefined);
    if (names > 1) this.attributes.exclusive(attributes, NODE_IDENTIFIERS);
    if (resource !== undefined) {
      const repair = names === 0 ? 'it is read as rdf:about' : 'it is ignored';
      const message = 'rdf:resource is not allowed on a node element.';
      this.reporter.repair('misplaced-attribute', message, repair);
      if (names === 0) return this.terms.iri(resource, scope);
    }
    if (about !== undefined) return this.terms.iri(about, scope);
    if (ID !== undefined) return this.terms.id(ID, scope, this.statements.graphName);
    return nodeID === undefined ? undefined : this.terms.nodeId(nodeID);
  }

  /**
   * A new blank node, except in XMP: there an `rdf:Description` without a name is about the file.
   * XMP has no such rule for a typed node, which may be a person or a licence.
   */
  private unnamedSubject(parent: ParentFrame, scope: Scope, isTyped: boolean): Subject {
    if (this.context.dialect.describesFile && !isTyped) {
      if (parent.kind === 'nodeList') return this.terms.iri('', scope);
      if (parent.kind === 'node') return parent.subject;
    }
    return this.terms.blankNodes.generate();
  }

  private arc(
    subject: Subject,
    predicate: RDF.NamedNode,
    attributes: Readonly<RdfAttributes>,
    scope: Scope,
  ): Arc {
    const { ID, annotation, annotationNodeID } = attributes;
    const statement =
      ID === undefined ? undefined : this.terms.id(ID, scope, this.statements.graphName);
    let reifier;
    if (annotationNodeID !== undefined) {
      this.attributes.exclusive(attributes, REIFIERS);
      reifier = this.terms.nodeId(annotationNodeID);
    } else if (annotation !== undefined) {
      reifier = this.terms.iri(annotation, scope);
    }
    return { subject, predicate, statement, reifier, place: this.statements.place };
  }

  private blankNode(nodeId: string | undefined): RDF.BlankNode {
    return nodeId === undefined ? this.terms.blankNodes.generate() : this.terms.nodeId(nodeId);
  }

  private scope(outer: Scope, { scope }: Readonly<RdfAttributes>): Scope {
    return scope === undefined ? outer : this.context.scopes.inner(outer, scope);
  }
}
