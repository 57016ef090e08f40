// Sorts a node's properties into the fields of RSS, the fields of modules, and `properties`.
import { RDF_TYPE, WELL_KNOWN } from '../common/namespaces';
import { quote } from '../common/problems';
import { CORE, type CoreText, isClass, isText, VERSIONS } from '../common/rss-vocabulary';
import type { FeedNode, FeedProperty } from './descriptions';
import type { FeedGraph } from './graph';
import { MODULES, type Module, type Modules } from './modules';
import { attributesAsNode, NestedValueBuilder } from './properties';
import type { FeedEntry } from './types';
import {
  childrenOf,
  type Enclosure,
  enclosure,
  type FeedContext,
  type FieldReader,
  link,
  text,
  type ValueReader,
  type ValuesByName,
} from './values';

interface SortedProperties extends Pick<FeedEntry, 'properties' | 'resources'> {
  core: Partial<Record<CoreText, string>>;
  modules: Modules;
}

/** The field of a module into which the values of one predicate go. */
interface ModuleField {
  readonly module: string;
  readonly name: string;
  readonly field: FieldReader;
  readonly mayRepeat: boolean;
  readonly mirrored: boolean;
}

const MODULE_FIELDS = new Map<string, ModuleField>();
/** The predicates, such as media:group, whose children are read as if they were the item's own. */
const GROUPS = new Set<string>();
for (const [module, definition] of Object.entries<Module>(MODULES)) {
  const { namespaces, fields, mayRepeat = [], mirrored = false, group } = definition;
  for (const [name, field] of Object.entries(fields)) {
    const target = { module, name, field, mayRepeat: mayRepeat.includes(name), mirrored };
    for (const namespace of namespaces) MODULE_FIELDS.set(namespace + name, target);
  }
  if (group) for (const namespace of namespaces) GROUPS.add(namespace + group);
}

const RSS_2_ENCLOSURES = new Set([...VERSIONS.keys()].map((namespace) => `${namespace}enclosure`));
const CONTENT_ITEM = `${WELL_KNOWN.content}item`;

const isNodeForText = ({ name, object }: FeedProperty): boolean =>
  object.termType !== 'Literal' && isText(name);

/**
 * Moves a title, link or the like to the end if its value is a node. An element with attributes and
 * text gives both a node and a literal, and the field must get the literal.
 */
function textFirst(properties: FeedProperty[]): FeedProperty[] {
  if (!properties.some(isNodeForText)) return properties;
  return [
    ...properties.filter((each) => !isNodeForText(each)),
    ...properties.filter(isNodeForText),
  ];
}

/** Whether a property of the channel points to its items, image or text input. */
function pointsToRssNode({ name, object }: FeedProperty, graph: FeedGraph): boolean {
  return name === 'items' ? object.termType !== 'Literal' : isClass(name) && !!graph.node(object);
}

/** Whether `held`, the strings of a typed value, include all the values that its node has. */
function covers(held: string[], property: FeedProperty, graph: FeedGraph): boolean {
  return graph.propertiesOf(property).every((each) => {
    const { object } = each;
    const isLeaf = graph.node(object) === undefined && attributesAsNode(each) === undefined;
    return object.value === CONTENT_ITEM || (isLeaf && held.includes(graph.text(object) ?? ''));
  });
}

/** Sorts the properties of one node. `texts` are the text elements of its class in RSS. */
export class PropertySorter {
  private readonly core: ValuesByName = {};
  private readonly modules: Record<string, ValuesByName> = {};
  /** What no typed field holds. */
  private readonly rest: FeedProperty[] = [];
  /** Nodes of which a typed field holds only a part, such as the name of a person. */
  private readonly partlyHeld: FeedProperty[] = [];
  private builder: NestedValueBuilder | undefined;

  constructor(
    private readonly node: FeedNode,
    private readonly texts: CoreText[],
    private readonly context: FeedContext,
  ) {}

  sort(): SortedProperties {
    const { node, core, modules, rest, partlyHeld } = this;
    for (const property of textFirst(node.properties)) {
      if (!this.place(property)) rest.push(property);
    }
    if (rest.length > 0 || partlyHeld.length > 0 || node.leftOut) {
      this.addRss2Enclosures();
      this.builder ??= new NestedValueBuilder(this.context);
    }
    const properties = this.builder?.properties(rest.concat(partlyHeld, node.leftOut ?? [])) ?? {};
    const resources = this.builder?.resources();
    return { core, modules, properties: properties as SortedProperties['properties'], resources };
  }

  /** Puts a property in its typed field. False if `properties` must get it, instead or as well. */
  private place(property: FeedProperty): boolean {
    const { predicate, name, object } = property;
    const { graph } = this.context;
    if (name !== undefined) {
      if (!this.texts.includes(name as CoreText)) {
        return this.node.classes.includes('channel') && pointsToRssNode(property, graph);
      }
      const read = name === 'link' || name === 'url' ? link : text;
      return this.fillSingle(this.core, name, read, property);
    }
    if (predicate === RDF_TYPE) return CORE.has(object.value);
    const target = MODULE_FIELDS.get(predicate);
    if (target) return this.fill(target, property) && !target.mirrored;
    for (const child of GROUPS.has(predicate) ? childrenOf(property, graph) : []) {
      const targetOfChild = MODULE_FIELDS.get(child.predicate);
      if (targetOfChild?.mirrored) this.fill(targetOfChild, child);
    }
    return false;
  }

  /** Reads a property into a module's field. False if the field does not hold all of its values. */
  private fill(target: ModuleField, property: FeedProperty): boolean {
    const { module, name, field } = target;
    const values = (this.modules[module] ??= {});
    if (typeof field === 'function') return this.fillSingle(values, name, field, property, target);
    const { graph, repetitions } = this.context;
    const members = repetitions.members(property);
    if (members === undefined) return true;
    const before = this.partlyHeld.length;
    let isPlaced = true;
    for (const member of members) {
      const value = field[0](member, this.context);
      if (value === undefined) isPlaced = false;
      else if (values[name]) (values[name] as unknown[]).push(value);
      else values[name] = [value];
      if (!target.mirrored) this.keepRemainder(value, member, property.predicate);
    }
    if (isPlaced && (members[0] === property || !graph.isMoreThanList(property))) return true;
    // The whole list goes to `properties`, so its members need not go there one by one.
    this.partlyHeld.splice(before);
    return false;
  }

  /** Fills a field that takes one value. False if it is full, or the value has another type. */
  private fillSingle(
    values: ValuesByName,
    name: string,
    read: ValueReader<unknown>,
    property: FeedProperty,
    target?: ModuleField,
  ): boolean {
    const { context } = this;
    const earlier = values[name];
    if (earlier !== undefined && context.validating && !target?.mirrored) {
      const message = `${quote(property.predicate)} may be given only once.`;
      if (target?.mayRepeat) read(property, context);
      else context.reporter.report('repeated-element', message, property);
    }
    if (earlier !== undefined && earlier !== '') return false;
    const value = read(property, context);
    if (value === undefined) return false;
    values[name] = value;
    if (!target?.mirrored) this.keepRemainder(value, property, property.predicate);
    return true;
  }

  /** If a node says more than its typed `value` holds, keeps it for `properties` or `resources`. */
  private keepRemainder(value: unknown, source: FeedProperty, predicate: string): void {
    const member = source.object.termType === 'Literal' ? attributesAsNode(source) : source;
    if (member === undefined) return;
    const { object } = member;
    const { graph } = this.context;
    const held = (typeof value === 'object' ? Object.values(value!) : [value]).map(String);
    const isNamed = object.termType === 'NamedNode';
    if (isNamed && held.includes(object.value)) {
      if (!covers(held, member, graph))
        (this.builder ??= new NestedValueBuilder(this.context)).refer(member);
    } else if (isNamed || !covers(held, member, graph)) {
      this.partlyHeld.push(member.with(predicate));
    }
  }

  /** Adds each RSS 2.0 `enclosure` to `enc.enclosure`, unless its URL is there already. */
  private addRss2Enclosures(): void {
    let known: Set<string> | undefined;
    for (const property of this.rest) {
      if (!RSS_2_ENCLOSURES.has(property.predicate)) continue;
      const value = enclosure(property, this.context);
      if (value === undefined) continue;
      const enclosures = ((this.modules.enc ??= {}).enclosure ??= []) as Enclosure[];
      known ??= new Set(enclosures.map(({ url }) => url));
      if (!known.has(value.url)) enclosures.push(value);
      known.add(value.url);
    }
  }
}
