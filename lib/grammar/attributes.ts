// Sorts the attributes of an element by what they mean in RDF/XML, and reports those that are wrong.
import { quote, type Reporter } from '../common/problems';
import type { Attribute, Tag, XmlName } from '../xml/events';
import { unboundPrefixMessage } from '../xml/names';
import { attributeMeaning, type NameRole, roleInRdf, type SyntaxAttribute } from './roles';
import type { ScopeAttributes } from './scope';

export interface RdfAttributes {
  ID: string | undefined;
  about: string | undefined;
  nodeID: string | undefined;
  resource: string | undefined;
  datatype: string | undefined;
  parseType: string | undefined;
  annotation: string | undefined;
  annotationNodeID: string | undefined;
  /** Production propertyAttr. */
  properties: Attribute[] | undefined;
  scope: ScopeAttributes | undefined;
}

export type AttributeName = Exclude<SyntaxAttribute, 'version'>;

function noAttributes(): RdfAttributes {
  return {
    ID: undefined,
    about: undefined,
    nodeID: undefined,
    resource: undefined,
    datatype: undefined,
    parseType: undefined,
    annotation: undefined,
    annotationNodeID: undefined,
    properties: undefined,
    scope: undefined,
  };
}

const NO_ATTRIBUTES: Readonly<RdfAttributes> = noAttributes();

const BARE_VERSION = 'With no prefix, the attribute "version" is rdf:version, not a property.';

export class AttributeReader {
  constructor(
    private readonly reporter: Reporter,
    private readonly skipsUnnamed: boolean,
  ) {}

  read(attributes: readonly Attribute[]): Readonly<RdfAttributes> {
    if (attributes.length === 0) return NO_ATTRIBUTES;
    const sorted = noAttributes();
    for (const attribute of attributes) {
      this.sort(sorted, attribute, attributeMeaning(attribute.name).role);
    }
    return sorted;
  }

  /** Production RDF allows only the attributes that set the scope. */
  readOnRoot(attributes: readonly Attribute[]): Readonly<RdfAttributes> {
    const allowed = attributes.filter(({ name }) => {
      // An attribute with an undeclared prefix is passed on, so that `read` reports the prefix.
      if (name.namespace === undefined || isAllowedOnRoot(name)) return true;
      const message = `rdf:RDF cannot have the attribute ${quote(name.qname)}.`;
      this.reporter.report('attribute-on-root', message);
      return false;
    });
    return this.read(allowed);
  }

  /** Fails if more than one of `names` is present. */
  exclusive(attributes: Readonly<RdfAttributes>, names: readonly AttributeName[]): void {
    const present = names.filter((name) => attributes[name] !== undefined);
    if (present.length < 2) return;
    this.reporter.fail('conflicting-attributes', conflictMessage(present[0]!, present[1]!));
  }

  private sort(sorted: RdfAttributes, attribute: Attribute, role: NameRole): void {
    const { name, value } = attribute;
    // The common attributes have a case each, because `sorted[role]` is slower than a fixed field.
    switch (role) {
      case 'about':
        sorted.about = this.once(sorted.about, attribute);
        return;
      case 'resource':
        sorted.resource = this.once(sorted.resource, attribute);
        return;
      case 'datatype':
        sorted.datatype = this.once(sorted.datatype, attribute);
        return;
      case 'ID':
        sorted.ID = this.once(sorted.ID, attribute);
        return;
      case 'nodeID':
        sorted.nodeID = this.once(sorted.nodeID, attribute);
        return;
      case 'parseType':
      case 'annotation':
      case 'annotationNodeID':
        sorted[role] = this.once(sorted[role], attribute);
        return;
      case 'xml:lang':
        (sorted.scope ??= {}).language = value;
        return;
      case 'xml:base':
        (sorted.scope ??= {}).base = value;
        return;
      case 'its:dir':
        (sorted.scope ??= {}).direction = value;
        return;
      case 'version':
        if (name.namespace === '') this.reporter.report('bare-version', BARE_VERSION);
        (sorted.scope ??= {}).version = this.once(sorted.scope.version, attribute);
        return;
      case 'type':
      case 'ordinary':
      case 'unknownRdfName':
        if (role === 'type') this.once(sorted.properties?.find(isType)?.value, attribute);
        (sorted.properties ??= []).push(attribute);
        return;
      case 'ignored':
        return;
      case 'unnamed':
        return this.unnamed(sorted, attribute);
      case 'RDF':
      case 'Description':
      case 'li':
        return this.reporter.fail('forbidden-name', `${quote(name.qname)} cannot be an attribute.`);
      case 'oldTerm':
        return this.reporter.fail(
          'forbidden-name',
          `${quote(name.qname)} has been withdrawn from RDF. Remove it.`,
        );
    }
  }

  /** XML cannot tell that `about` and `rdf:about` are the same attribute, so that is checked here. */
  private once(earlier: string | undefined, { name, value }: Attribute): string {
    if (earlier === undefined) return value;
    const message = `rdf:${name.local} is given twice, with and without a prefix. Remove one.`;
    return this.reporter.fail('conflicting-attributes', message);
  }

  /** An attribute with no prefix, or with one that was never declared. */
  private unnamed(sorted: RdfAttributes, attribute: Attribute): void {
    const { name } = attribute;
    if (name.namespace === undefined) {
      if (!this.skipsUnnamed) this.reporter.fail('unbound-prefix', unboundPrefixMessage(name));
      return this.reporter.report('unusable-name', unboundPrefixMessage(name));
    }
    const message = `The attribute ${quote(name.qname)} needs a namespace prefix.`;
    this.reporter.report('unqualified-attribute', message);
    const role = roleInRdf(name.local);
    if (role === 'nodeID' || role === 'datatype') this.sort(sorted, attribute, role);
  }
}

const ROLES_ON_ROOT: NameRole[] = ['xml:lang', 'xml:base', 'its:dir', 'version', 'ignored'];

function isAllowedOnRoot(name: XmlName): boolean {
  const { role } = attributeMeaning(name);
  // On a root, "version" without a prefix means the version of the file, not of RDF.
  return ROLES_ON_ROOT.includes(role) && name.qname !== 'version';
}

export function conflictMessage(first: AttributeName, second: AttributeName): string {
  return `rdf:${first} and rdf:${second} cannot be used together. Remove one.`;
}

export function hasAttribute({ attributes }: Tag, roles: readonly NameRole[]): boolean {
  return attributes.some(({ name }) => roles.includes(attributeMeaning(name).role));
}

export function attributeValue({ attributes }: Tag, role: NameRole): string | undefined {
  for (const { name, value } of attributes) {
    if (attributeMeaning(name).role === role) return value;
  }
  return undefined;
}

const OBJECT_ROLES: NameRole[] = [
  'resource',
  'nodeID',
  'about',
  'type',
  'ordinary',
  'unknownRdfName',
];

/** Whether the attribute, on a property element, makes the object a resource. */
export function givesObject({ name }: Attribute): boolean {
  const { role } = attributeMeaning(name);
  return OBJECT_ROLES.includes(role) || (role === 'unnamed' && name.local === 'nodeID');
}

export function isType({ name }: Attribute): boolean {
  return attributeMeaning(name).role === 'type';
}
