// Sorts the properties of one node into core fields, typed modules and the rest.
import { quote } from '../problems';
import type { Property } from './descriptions';
import { type FeedGraph, type FeedNode, RDF_TYPE } from './graph';
import { type Field, MODULES, type Modules } from './modules';
import type { PropertyValue } from './types';
import { type FeedContext, link, text } from './values';
import { CORE, type CoreText, isClass, isText } from './vocabulary';

export interface Fields {
  core: Partial<Record<CoreText, string>>;
  modules: Modules;
  properties: Record<string, PropertyValue[]>;
}

const FIELDS = new Map<string, { module: string; name: string; field: Field }>(
  Object.entries(MODULES).flatMap(([module, { namespaces, fields }]) =>
    namespaces.flatMap((namespace) =>
      Object.entries<Field>(fields).map(
        ([name, field]) => [namespace + name, { module, name, field }] as const,
      ),
    ),
  ),
);

/** Reads a field into `target`. False if the value found no place there. */
function fill(
  target: Record<string, unknown>,
  name: string,
  field: Field,
  property: Property,
  context: FeedContext,
): boolean {
  if (typeof field !== 'function') {
    const values = (target[name] ??= []) as unknown[];
    const read = context.graph.members(property).map((member) => field[0](member, context));
    for (const value of read) if (value !== undefined) values.push(value);
    return !read.includes(undefined);
  }
  if (target[name] !== undefined && context.validating) {
    const message = `${quote(property.predicate)} may be given only once.`;
    context.reporter.report('repeated-element', message, property.position);
  }
  if (target[name] !== undefined && target[name] !== '') return false;
  const value = field(property, context);
  if (value !== undefined) target[name] = value;
  return value !== undefined;
}

/** With attributes, an element gives a node as well as its text, and the text is what is meant. */
function textFirst(properties: Property[]): Property[] {
  const isOdd = ({ predicate, object }: Property): boolean =>
    object.termType !== 'Literal' && isText(CORE.get(predicate)?.name);
  if (!properties.some(isOdd)) return properties;
  return [...properties.filter((property) => !isOdd(property)), ...properties.filter(isOdd)];
}

export function fieldsOf(node: FeedNode, texts: CoreText[], context: FeedContext): Fields {
  const core: Fields['core'] = {};
  const modules: Record<string, Record<string, unknown>> = {};
  const rest: Property[] = [];
  for (const property of textFirst(node.properties)) {
    const { predicate, object } = property;
    const name = CORE.get(predicate)?.name;
    const typed = name ? undefined : FIELDS.get(predicate);
    let placed;
    if (isText(name) && texts.includes(name)) {
      placed = fill(core, name, name === 'link' || name === 'url' ? link : text, property, context);
    } else if (typed) {
      placed = fill((modules[typed.module] ??= {}), typed.name, typed.field, property, context);
    } else if (predicate === RDF_TYPE) {
      placed = CORE.has(object.value);
    } else {
      const isStructure = name === 'items' || isClass(name);
      placed = isStructure && node.classes.includes('channel') && object.termType !== 'Literal';
    }
    if (!placed) rest.push(property);
  }
  const { graph } = context;
  const properties = byIri(rest, graph, (each) => graph.text(each.object) ?? nested(each, graph));
  return { core, modules, properties };
}

function nested({ object }: Property, graph: FeedGraph): Record<string, string[]> {
  return byIri(graph.node(object)?.properties ?? [], graph, (each) => graph.text(each.object));
}

function byIri<Value>(
  properties: Property[],
  graph: FeedGraph,
  read: (member: Property) => Value | undefined,
): Record<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const property of properties) {
    const values = groups.get(property.predicate) ?? [];
    groups.set(property.predicate, values);
    for (const value of graph.members(property).map(read)) {
      if (value !== undefined) values.push(value);
    }
  }
  return Object.fromEntries(groups);
}
