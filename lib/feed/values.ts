// The readers from which the table of modules is built. Each turns a property into the value of a
// typed field, or gives undefined if the property has no value of that type.

import { RDF_TYPE, WELL_KNOWN } from '../common/namespaces';
import { quote, type Reporter } from '../common/problems';
import { VERSIONS } from '../common/rss-vocabulary';
import { isAbsolute, resolve } from '../grammar/iri';
import { isLanguageTag } from '../grammar/language';
import { type FeedDate, parseDate, W3CDTF } from './dates';
import { type FeedNode, type FeedProperty, RDF_VALUE } from './descriptions';
import type { FeedGraph } from './graph';
import type { RepetitionLimit } from './repetition-limit';

/** What a reader needs besides the property. There is one for each feed. */
export interface FeedContext {
  readonly graph: FeedGraph;
  readonly reporter: Reporter;
  readonly repetitions: RepetitionLimit;
  /** Whether a node is the channel or an item, and so has a place of its own in the `Feed`. */
  readonly isChannelOrItem: (node: FeedNode) => boolean;
  /** Whether to report values that break a rule of RSS but can still be read. */
  readonly validating: boolean;
}

export function withoutValidation(context: FeedContext): FeedContext {
  return context.validating ? { ...context, validating: false } : context;
}

export type ValueReader<Value> = (
  property: FeedProperty,
  context: FeedContext,
) => Value | undefined;

function invalid(property: FeedProperty, context: FeedContext, expected: string): undefined {
  const { predicate, object } = property;
  const found = object.termType === 'BlankNode' ? 'a node' : quote(object.value);
  const message = `${quote(predicate)} should be ${expected}, not ${found}.`;
  context.reporter.report('invalid-value', message, property);
  return undefined;
}

export const text: ValueReader<string> = ({ object }, { graph }) => graph.text(object);

/** For a value that identifies something: a node's IRI says more than its label. */
export const identifier: ValueReader<string> = (property, context) =>
  property.object.termType === 'NamedNode' ? property.object.value : text(property, context);

/** True for a URL such as "http:///example.org", which is a valid IRI but cannot be fetched. */
export function lacksHost(iri: string): boolean {
  return /^(?:https?|ftp):(?!\/\/[^/?#])/i.test(iri);
}

export function isAbsoluteUrl(written: string): boolean {
  return isAbsolute(written) && !lacksHost(written) && !/\s/.test(written);
}

/**
 * Each resolution counts against the document's limit on expansion. So a relative URL is resolved
 * only once, however many items share the node that has it.
 */
const RESOLVED_LINKS = new WeakMap<FeedProperty, string>();

/** A URL that is written as text. RDF/XML does not resolve text against the base, so this does. */
export const link: ValueReader<string> = (property, context) => {
  const written = identifier(property, context);
  if (written === undefined) return undefined;
  if (context.validating && !isAbsoluteUrl(written)) invalid(property, context, 'an absolute URL');
  if (written === '' || isAbsolute(written)) return written;
  const url = RESOLVED_LINKS.get(property) ?? resolve(written, property.base) ?? written;
  RESOLVED_LINKS.set(property, url);
  return url;
};

/** A URL that belongs in `rdf:resource`. Text is accepted too, and only the validator objects. */
export const resource: ValueReader<string> = (property, context) => {
  if (context.validating && property.object.termType === 'Literal') {
    invalid(property, context, 'given in rdf:resource');
  }
  return link(property, withoutValidation(context));
};

export const language: ValueReader<string> = (property, context) => {
  const tag = text(property, context);
  if (context.validating && !isLanguageTag(tag ?? '')) invalid(property, context, 'a language tag');
  return tag;
};

export const date: ValueReader<FeedDate> = (property, context) => {
  const written = text(property, context);
  if (written === undefined) return invalid(property, context, 'a date');
  const parsed = parseDate(written);
  const { reporter, validating } = context;
  if (parsed === undefined || (validating && !W3CDTF.test(written))) {
    const fault = parsed ? 'is not in the W3CDTF format' : 'cannot be read';
    const message = `The date ${quote(written)} ${fault}. Write it like "2024-03-05T10:20:30+01:00".`;
    reporter.report('invalid-date', message, property);
  } else if (parsed.lacksZone) {
    const message = `The date ${quote(written)} has no time zone, and is taken as UTC.`;
    reporter.report('missing-time-zone', message, property);
  }
  return parsed
    ? { text: written, date: parsed.date, precision: parsed.precision }
    : { text: written };
};

function checkedText<Value>(
  expected: string,
  accepts: (written: string) => boolean,
  convert: (written: string) => Value,
): ValueReader<Value> {
  return (property, context) => {
    const written = text(property, context) ?? '';
    return accepts(written) ? convert(written) : invalid(property, context, expected);
  };
}

const isInteger = (written: string): boolean => /^\s*\+?\d{1,15}\s*$/.test(written);

export const integer = checkedText('a whole number', isInteger, Number);

export const positiveInteger = checkedText(
  'a whole number above 0',
  (written) => isInteger(written) && Number(written) > 0,
  Number,
);

export const decimal = checkedText(
  'a number',
  (written) => /^\d{1,15}(?:\.\d+)?$/.test(written),
  Number,
);

export const integers = checkedText(
  'whole numbers with commas between',
  (written) => written.split(',').every(isInteger),
  (written) => written.split(',').map(Number),
);

export function oneOf<const Value extends string>(...values: Value[]): ValueReader<Value> {
  return checkedText(
    `one of ${values.join(', ')}`,
    (written) => values.includes(written.toLowerCase() as Value),
    (written) => written.toLowerCase() as Value,
  );
}

/** A copy without the keys whose value is undefined, which `in` and deep comparisons would see. */
export function present<Shape extends object>(fields: Shape): Shape {
  const kept: Partial<Shape> = {};
  for (const name in fields) if (fields[name] !== undefined) kept[name] = fields[name];
  return kept as Shape;
}

/** A file attached to an item. */
export interface Enclosure {
  url: string;
  type?: string;
  length?: number;
}

/** One version of an item's content, from `content:items`. */
export interface ContentItem {
  about?: string;
  format?: string;
  encoding?: string;
  value?: string;
}

/** How a field is read: `text` gives one value, and `[text]` an array of all the values. */
export type FieldReader = ValueReader<unknown> | readonly [ValueReader<unknown>];

type FieldValue<Reader> = Reader extends readonly [ValueReader<infer Value>]
  ? Value[]
  : Reader extends ValueReader<infer Value>
    ? Value
    : never;
export type FieldValues<Shape> = { -readonly [Name in keyof Shape]?: FieldValue<Shape[Name]> };

/** Typed fields, where their names and types are not known at compile time. */
export type ValuesByName = Record<string, unknown>;

/** A reader of a value that has fields of its own. `writeFeed` uses `fields` to write it back. */
export type CompoundReader<Shape> = ValueReader<FieldValues<Shape>> & { readonly fields: Shape };

/** The value of a node with more children than this is cached, since every item may refer to it. */
const MANY_CHILDREN = 64;

/** The same reader for several names. */
export function each<const Name extends string, const Value extends FieldReader>(
  names: Name[],
  field: Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, field])) as Record<Name, Value>;
}

/**
 * The attributes and child elements of a property element. RDF/XML reads a lone child as a node
 * whose type is the child's name, so each type counts as a child too.
 */
export function childrenOf(property: FeedProperty, graph: FeedGraph): FeedProperty[] {
  return graph
    .propertiesOf(property)
    .map((child) => (child.predicate === RDF_TYPE ? property.with(child.object.value) : child));
}

/**
 * Makes a reader for a value whose `fields` are given as attributes or child elements. The reader
 * gives undefined if the value has none of them.
 */
export function compound<const Shape extends Record<string, FieldReader>>(
  namespaces: readonly string[],
  fields: Shape,
  findChildren = childrenOf,
): CompoundReader<Shape> {
  const names = new Map(
    namespaces.flatMap((namespace) => Object.keys(fields).map((name) => [namespace + name, name])),
  );
  const ofLargeNodes = new WeakMap<FeedNode, FieldValues<Shape> | undefined>();
  const read: ValueReader<FieldValues<Shape>> = (property, context) => {
    const node = context.graph.node(property.object);
    if (node && ofLargeNodes.has(node)) return ofLargeNodes.get(node);
    const children = findChildren(property, context.graph);
    // RSS requires absolute URLs, but Atom, Media RSS and the like do not, so nothing is validated.
    const lax = withoutValidation(context);
    const values: ValuesByName = {};
    for (const child of children) {
      const name = names.get(child.predicate);
      if (name !== undefined) readChild(values, name, fields[name]!, child, lax);
    }
    const result = Object.keys(values).length > 0 ? (values as FieldValues<Shape>) : undefined;
    if (node && children.length > MANY_CHILDREN) ofLargeNodes.set(node, result);
    return result;
  };
  return Object.assign(read, { fields });
}

function readChild(
  values: ValuesByName,
  name: string,
  field: FieldReader,
  child: FeedProperty,
  context: FeedContext,
): void {
  // Templates write an empty attribute for what they do not know, such as the size of a file.
  const isEmpty = child.object.termType === 'Literal' && child.object.value === '';
  if (isEmpty && !child.attributes && field !== text) return;
  if (typeof field === 'function') {
    const value = values[name] ?? field(child, context);
    if (value !== undefined) values[name] = value;
    return;
  }
  for (const member of context.repetitions.members(child) ?? []) {
    const value = field[0](member, context);
    if (value !== undefined) ((values[name] ??= []) as unknown[]).push(value);
  }
}

/** Reads one property of the node that is the value of `property`. */
function readPropertyOf<Value>(
  { object }: FeedProperty,
  context: FeedContext,
  predicate: string,
  read: ValueReader<Value>,
): Value | undefined {
  const property = context.graph.value(object, predicate);
  return property && read(property, context);
}

/** Recovers the media type from the `rdf:type` IRI that an unprefixed `type="image/jpeg"` gives. */
const mediaTypeInIri: ValueReader<string> = ({ object }) =>
  /(?:^|\/)((?:application|audio|image|text|video)\/[^/]+)$/.exec(object.value)?.[1];

const enclosureFields = compound([WELL_KNOWN.enc, ...(VERSIONS.keys() as Iterable<string>)], {
  url: link,
  type: text,
  length: integer,
});

/** Reads `enc:enclosure` and the `enclosure` of RSS 2.0. */
export const enclosure: ValueReader<Enclosure> = (property, context) => {
  const fields = enclosureFields(property, context);
  const url = fields?.url ?? resource(property, context);
  if (!url) return invalid(property, context, 'an address in rdf:resource');
  const type = fields?.type ?? readPropertyOf(property, context, RDF_TYPE, mediaTypeInIri);
  return present({ url, type, length: fields?.length });
};

export const contentItem: ValueReader<ContentItem> = (property, context) => {
  const { object } = property;
  if (object.termType === 'Literal') return invalid(property, context, 'a content:item');
  return present({
    about: object.termType === 'NamedNode' ? object.value : undefined,
    format: readPropertyOf(property, context, `${WELL_KNOWN.content}format`, resource),
    encoding: readPropertyOf(property, context, `${WELL_KNOWN.content}encoding`, resource),
    value: readPropertyOf(property, context, RDF_VALUE, text),
  });
};
