import type * as RDF from '@rdfjs/types';
import { LANGUAGE_DATATYPES, RDF as RDF_NS, RDF_TYPE } from '../common/namespaces';
import { errorAt, quote, type Reporter } from '../common/problems';
import { trimSpace } from '../common/strings';
import type { XmlContext, XmlName } from '../xml/events';
import { isNcName } from '../xml/syntax';
import { BlankNodes } from './blank-nodes';
import type { Dialect } from './dialect';
import { Ids } from './ids';
import { type Base, hasForbiddenCharacter, isAbsolute, isFinal, resolve } from './iri';
import { isRfc3987, toRfc3987 } from './iri-syntax';
import { type GrammarOptions, type IriStrategy, iriStrategyFrom } from './options';
import type { Meaning } from './roles';
import { invalidIriMessage, type Scope } from './scope';

export const NO_BASE = 'There is no base to resolve it against: give an absolute baseIRI.';

interface Mark {
  readonly blankNodes: number;
  readonly idGroup: Ids['last'];
}

let serials = 0;

/** Makes and checks the terms of one document. */
export class Terms {
  readonly blankNodes: BlankNodes;
  readonly type: RDF.NamedNode;
  private readonly reporter: Reporter;
  private readonly vocabulary: Record<string, RDF.NamedNode> = {};
  /** Tells the terms that this document has cached on a name from those of other documents. */
  private readonly serial = serials++;
  private readonly strategy: IriStrategy;
  private readonly isCim: boolean;
  private ids: Ids | undefined;
  /** The IDs that the current record has used. They are free again if the record is dropped. */
  private recordIds: number[] | undefined;
  private knowsDirection: boolean | undefined;
  /** The latest namespace that was valid, which need not be checked again. */
  private goodNamespace: string | undefined;

  constructor(
    readonly factory: RDF.DataFactory,
    private readonly options: GrammarOptions,
    private readonly dialect: Dialect,
    private readonly xml: XmlContext,
    labelPrefix: string,
  ) {
    this.reporter = xml.reporter;
    this.blankNodes = new BlankNodes(factory, labelPrefix);
    this.type = factory.namedNode(RDF_TYPE);
    this.strategy = iriStrategyFrom(options);
    this.isCim = options.cim ?? false;
  }

  startRecord(): void {
    this.recordIds = [];
  }

  dropRecord(): void {
    for (const entry of this.recordIds?.splice(0) ?? []) this.ids!.forget(entry);
  }

  endRecord(): void {
    this.recordIds = undefined;
  }

  /** Starts a record that `rewind` can take back without a trace, blank node labels included. */
  mark(): Mark {
    this.startRecord();
    return { blankNodes: this.blankNodes.count, idGroup: this.ids?.last };
  }

  rewind({ blankNodes, idGroup }: Mark): void {
    this.dropRecord();
    this.blankNodes.count = blankNodes;
    if (this.ids) this.ids.last = idGroup;
  }

  rdf(local: string): RDF.NamedNode {
    return (this.vocabulary[local] ??= this.factory.namedNode(RDF_NS + local));
  }

  /** What `rdf:li` stands for. */
  member(index: number): RDF.NamedNode {
    return this.factory.namedNode(`${RDF_NS}_${index}`);
  }

  /** The IRI of an element or attribute name. */
  name(name: XmlName, meaning: Meaning, scope: Scope): RDF.NamedNode {
    if (meaning.maker === this.serial) return meaning.term!;
    const namespace = name.namespace!;
    const iri = namespace + name.local;
    // A local name holds no character that an IRI cannot, so the namespace alone is checked.
    if (namespace !== this.goodNamespace) {
      if (this.strategy !== 'none' && !isAbsolute(trimSpace(namespace)))
        return this.relativeName(name, scope);
      if (this.strategy !== 'none' && hasForbiddenCharacter(namespace))
        return this.factory.namedNode(this.repaired(iri, trimSpace(namespace) + name.local));
      const checked = this.checked(iri);
      if (checked !== iri) return this.factory.namedNode(checked);
      if (this.strategy !== 'strict') this.goodNamespace = namespace;
    }
    if (meaning.role === 'unknownRdfName') {
      this.reporter.report('unknown-rdf-name', `RDF defines no name ${quote(name.qname)}.`);
      return this.factory.namedNode(iri);
    }
    meaning.maker = this.serial;
    return (meaning.term = this.factory.namedNode(iri));
  }

  iri(reference: string, scope: Scope): RDF.NamedNode {
    const uuid = this.isCim ? uuidIri(reference) : undefined;
    return this.factory.namedNode(uuid ?? this.resolved(reference, scope));
  }

  /**
   * What `iri` turns the start of a reference into, whatever follows it, provided that the rest has
   * no "." and no forbidden character. Undefined if the result may depend on the rest.
   */
  prefixOf(start: string, { base }: Scope): string | undefined {
    if (this.isCim || this.strategy === 'strict') return undefined;
    if (start.startsWith('#')) return base?.resolveSimple(start);
    return isFinal(start) ? start : undefined;
  }

  /** Production idAttr. Reports an ID that has been used before with the same base and `graph`. */
  id(written: string, scope: Scope, graph: string): RDF.NamedNode {
    const uuid = this.isCim ? uuidIri(`#${written}`) : undefined;
    if (uuid !== undefined) {
      this.claim(uuid, undefined, graph);
      return this.factory.namedNode(uuid);
    }
    const id = this.checkId('rdf:ID', written) ? written : this.repairedId(written);
    const term = this.iri(`#${id}`, scope);
    this.claim(id, scope.base, graph);
    return term;
  }

  /** Production nodeIdAttr. */
  nodeId(id: string): RDF.BlankNode {
    this.checkId('rdf:nodeID', id);
    return this.blankNodes.named(id);
  }

  literal(text: string, { language, direction }: Scope, datatype?: RDF.NamedNode): RDF.Literal {
    if (datatype !== undefined) return this.factory.literal(text, datatype);
    if (language === '') return this.factory.literal(text);
    // Not every factory lower-cases tags.
    const tag = language.toLowerCase();
    if (direction === '') return this.factory.literal(text, tag);
    if ((this.knowsDirection ??= knowsDirection(this.factory))) {
      return this.factory.literal(text, { language: tag, direction });
    }
    const message =
      'The dataFactory cannot make a literal with a direction, so its:dir is left out.';
    this.reporter.report('unsupported-direction', message);
    return this.factory.literal(text, tag);
  }

  /** Production datatypeAttr. Undefined if the literal is to take its type from the scope. */
  datatype(reference: string, scope: Scope): RDF.NamedNode | undefined {
    const iri = this.resolved(reference, scope);
    if (!LANGUAGE_DATATYPES.includes(iri)) return this.factory.namedNode(iri);
    const subject = `The datatype rdf:${iri.slice(RDF_NS.length)}`;
    if (scope.language === '') {
      this.reporter.report('missing-language', `${subject} needs an xml:lang.`);
    } else {
      this.reporter.report('redundant-datatype', `${subject} is never written out.`);
    }
    return undefined;
  }

  private relativeName({ qname, namespace, local }: XmlName, scope: Scope): RDF.NamedNode {
    const { reporter } = this;
    const message = `The namespace of ${quote(qname)} is not an absolute IRI.`;
    const hasRepair = scope.base !== undefined || this.dialect.keepsRelative;
    if (!hasRepair && !reporter.repairs)
      throw errorAt(reporter.position(), 'relative-namespace', message);
    reporter.report('relative-namespace', message);
    return this.factory.namedNode(toRfc3987(this.resolved(namespace + local, scope)));
  }

  private claim(id: string, base: Base | undefined, graph: string): void {
    if (this.options.allowDuplicateRdfIds) return;
    const entry = (this.ids ??= new Ids(this.xml.limiter)).claim(id, base, graph);
    if (entry !== undefined) {
      this.recordIds?.push(entry);
    } else {
      const message = `The rdf:ID ${quote(id)} is used twice. Write rdf:about="#…" to say more about a resource.`;
      this.reporter.report('duplicate-id', message);
    }
  }

  private checkId(attribute: string, id: string): boolean {
    if (isNcName(id)) return true;
    const message = `The ${attribute} ${quote(id)} is not an XML name without a colon (NCName).`;
    this.reporter.report('invalid-id', message);
    return false;
  }

  private repairedId(written: string): string {
    const reference = written.startsWith('#') ? written : `#${written}`;
    // A forbidden character, such as a space, is left for `iri` to repair. The ID then gets the same
    // IRI as an rdf:resource that refers to it.
    const isLeft = this.strategy === 'none' || hasForbiddenCharacter(reference);
    return (isLeft ? reference : toRfc3987(reference)).slice(1);
  }

  private resolved(reference: string, { base }: Scope): string {
    const { strategy } = this;
    if (strategy !== 'strict') {
      if (reference.charCodeAt(0) !== 0x23 && isFinal(reference)) return reference;
      const iri = base?.resolveSimple(reference);
      if (iri !== undefined) return iri;
    }
    const trimmed = strategy === 'none' ? reference : trimSpace(reference);
    const iri = resolve(trimmed, base, this.xml.limiter) ?? this.withoutBase(trimmed);
    if (trimmed !== reference) return this.repaired(reference, iri);
    return this.checked(iri);
  }

  private withoutBase(reference: string): string {
    if (this.strategy === 'none') return reference;
    const message = `The IRI ${quote(reference)} is relative. ${NO_BASE}`;
    if (!this.dialect.keepsRelative) this.reporter.fail('no-base', message);
    this.reporter.report('relative-iri', message);
    return reference;
  }

  /** The IRI, or else its repair. */
  private checked(iri: string): string {
    if (this.strategy === 'none') return iri;
    if (hasForbiddenCharacter(iri)) return this.repaired(iri, iri);
    return this.strategy === 'strict' && isAbsolute(iri) ? heldToRfc3987(iri, this.reporter) : iri;
  }

  private repaired(written: string, iri: string): string {
    this.reporter.report('invalid-iri', invalidIriMessage(written));
    return toRfc3987(iri);
  }
}

/** For the strict `iriValidationStrategy`: the absolute IRI, or else its repair. */
export function heldToRfc3987(iri: string, reporter: Reporter): string {
  if (isRfc3987(iri)) return iri;
  reporter.report('not-rfc-3987', `The IRI ${quote(iri)} is invalid by RFC 3987.`);
  return toRfc3987(iri);
}

/** Exporters of CIM differ in the "#", the underscore, the hyphens and the letter case. */
const UUID_NAME =
  /^(?:#|urn:uuid:)?_?([\da-f]{8})(-?)([\da-f]{4})\2([\da-f]{4})\2([\da-f]{4})\2([\da-f]{12})$/i;

/**
 * The `urn:uuid:` IRI of a reference such as `#_UUID`, or undefined for any other reference. A CIM
 * grid model (IEC 61970-552) names an object by a UUID that is the same in all its files.
 */
function uuidIri(reference: string): string | undefined {
  const parts = UUID_NAME.exec(reference);
  if (parts === null) return undefined;
  return `urn:uuid:${parts[1]}-${parts[3]}-${parts[4]}-${parts[5]}-${parts[6]}`.toLowerCase();
}

/** A factory from before RDF 1.2 mistakes `{ language, direction }` for a datatype, or throws. */
function knowsDirection(factory: RDF.DataFactory): boolean {
  try {
    return factory.literal('', { language: 'en', direction: 'ltr' }).direction === 'ltr';
  } catch {
    return false;
  }
}
