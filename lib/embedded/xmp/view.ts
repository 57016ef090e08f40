// Makes the view, which is the plain object that `readXmp` gives. It follows the data model of the
// XMP Specification Part 1, sections 6 and 7.4 to 7.9.
import { RDF } from '../../common/namespaces';
import { quote, type Reporter } from '../../common/problems';
import { LANGUAGE_ALTERNATIVES } from './dialect';
import { STANDARD_PREFIXES, USUAL_PREFIXES } from './namespaces';
import { sizeOf, type XmpNode, type XmpNodes, type XmpProperty } from './nodes';
import type { Xmp, XmpValue } from './types';

type KeyAndValue = [key: string, value: XmpValue];

const DEFAULT_LANGUAGE = 'x-default';
const ARRAY_TYPES = ['Bag', 'Seq', 'Alt'].map((local) => RDF + local);
/** `JSON.stringify` and most code that walks a view would overflow the stack on a deep one. */
const DEEPEST = 200;
/** How many times larger than its XMP a view may be. `rdf:nodeID` can repeat values in it. */
const GREATEST_GROWTH = 100;
const USUAL = new Map(Object.entries(USUAL_PREFIXES).map(([prefix, iri]) => [iri, prefix]));

/** Gives each namespace a prefix of its own. `written` has the first that the file gives it. */
function uniquePrefixes(written: ReadonlyMap<string, string>): Map<string, string> {
  const prefixes = new Map([...USUAL].filter(([namespace]) => written.has(namespace)));
  const taken = new Set([...Object.keys(STANDARD_PREFIXES), ...prefixes.values()]);
  const lastNumbers = new Map<string, number>();
  for (const [namespace, own] of written) {
    if (prefixes.has(namespace)) continue;
    const wanted = own || 'ns';
    let prefix = wanted;
    let number = lastNumbers.get(wanted) ?? 1;
    while (taken.has(prefix)) prefix = `${wanted}_${++number}`;
    lastNumbers.set(wanted, number);
    taken.add(prefix);
    prefixes.set(namespace, prefix);
  }
  return prefixes;
}

function isNumbered({ name }: XmpProperty): boolean {
  return name.namespace === RDF && /^_\d+$/.test(name.local);
}

/** Text that stands directly in an array is an item too. Lenient mode gives it as `rdf:value`. */
function isItem(property: XmpProperty): boolean {
  return isNumbered(property) || property.iri === `${RDF}value`;
}

function itemNumber({ name }: XmpProperty): number {
  return Number(name.local.slice(1)) || 0;
}

function isArrayType({ iri, value }: XmpProperty): boolean {
  return iri === `${RDF}type` && typeof value === 'string' && ARRAY_TYPES.includes(value);
}

function itemLanguage({ language, value }: XmpProperty): string {
  const inner =
    typeof value === 'object' && value.properties.find(({ iri }) => iri === `${RDF}value`);
  const tag = inner ? inner.language : language;
  return tag.toLowerCase() === DEFAULT_LANGUAGE ? DEFAULT_LANGUAGE : tag;
}

/** "x-default" names no language, so it is not shown as an `xml:lang` qualifier. */
function languageQualifier({ language, statesLanguage }: XmpProperty): KeyAndValue[] {
  const isNamed = statesLanguage && language && language.toLowerCase() !== DEFAULT_LANGUAGE;
  return isNamed ? [['xml:lang', language]] : [];
}

function qualified(value: XmpValue, qualifiers: KeyAndValue[]): XmpValue {
  return qualifiers.length === 0
    ? value
    : Object.fromEntries([['rdf:value', value], ...qualifiers]);
}

function groupedBy(
  properties: XmpProperty[],
  groupName: (each: XmpProperty) => string,
): [string, XmpProperty[]][] {
  const groups = new Map<string, XmpProperty[]>();
  for (const property of properties) {
    const key = groupName(property);
    if (!groups.get(key)?.push(property)) groups.set(key, [property]);
  }
  return [...groups];
}

export class XmpView {
  private readonly prefixes: Map<string, string>;
  private readonly shown = new Set<XmpNode>();
  private depth = 0;
  private size = 0;

  constructor(
    private readonly nodes: XmpNodes,
    private readonly reporter: Reporter,
  ) {
    this.prefixes = uniquePrefixes(nodes.prefixes);
  }

  file(): Xmp {
    const topLevel = [...this.nodes.topLevel];
    const roots = topLevel.filter(({ isValue }) => !isValue);
    const fields = this.fields(roots.flatMap(({ properties }) => properties));
    // A value that no root leads to lies in a cycle of rdf:nodeID. `fields` throws for it.
    for (const node of topLevel) {
      if (node.isValue && !this.shown.has(node)) this.fields(node.properties);
    }
    return Object.fromEntries(fields);
  }

  private fields(properties: XmpProperty[]): KeyAndValue[] {
    const prefixedName = ({ name }: XmpProperty): string =>
      `${this.prefixes.get(name.namespace!)}:${name.local}`;
    return groupedBy(properties, prefixedName).map(([key, group]) => [
      key,
      this.single(key, group, (each) => this.value(each, languageQualifier(each))),
    ]);
  }

  /** XMP allows one value for each name. Where a file has different ones, none is dropped. */
  private single(
    key: string,
    group: XmpProperty[],
    convert: (each: XmpProperty) => XmpValue,
  ): XmpValue {
    const values = group.map(convert);
    if (values.length === 1) return values[0]!;
    const different = [...new Map(values.map((each) => [JSON.stringify(each), each])).values()];
    if (different.length === 1) return different[0]!;
    const message = `${quote(key)} is given more than once, so its values are put in one array.`;
    this.reporter.report('repeated-element', message, group[1]);
    return different.flat();
  }

  private value(property: XmpProperty, qualifiers: KeyAndValue[]): XmpValue {
    const { value } = property;
    this.size += sizeOf(property);
    if (this.depth > DEEPEST || this.size > GREATEST_GROWTH * this.nodes.size) {
      const message = `The XMP nests more than ${DEEPEST} values, or rdf:nodeID makes it circular or over ${GREATEST_GROWTH} times as large. Read its triples instead.`;
      this.reporter.fail('limit-exceeded', message, property);
    }
    if (typeof value === 'string') return qualified(value, qualifiers);
    this.shown.add(value);
    this.depth++;
    const result = this.node(value, property.iri, qualifiers);
    this.depth--;
    return result;
  }

  private node({ subject, properties }: XmpNode, iri: string, qualifiers: KeyAndValue[]): XmpValue {
    const type = properties.find(isArrayType)?.value;
    const isArray = type !== undefined || properties.some(isNumbered);
    const items = isArray ? properties.filter(isItem) : [];
    const fields = this.fields(
      isArray ? properties.filter((each) => !isItem(each) && !isArrayType(each)) : properties,
    );
    if (subject.termType === 'NamedNode' && subject.value)
      fields.push(['rdf:about', subject.value]);
    const isByLanguage = LANGUAGE_ALTERNATIVES.has(iri) || items.some(itemLanguage);
    if (type === `${RDF}Alt` && isByLanguage) return qualified(this.byLanguage(items), fields);
    fields.push(...qualifiers);
    if (isArray) return qualified(this.array(items), fields);
    const isPlain = fields.length === 1 && fields[0]![0] === 'rdf:value';
    return isPlain ? fields[0]![1] : Object.fromEntries(fields);
  }

  private array(items: XmpProperty[]): XmpValue[] {
    return items
      .sort((a, b) => itemNumber(a) - itemNumber(b))
      .map((item) => this.value(item, languageQualifier(item)));
  }

  private byLanguage(items: XmpProperty[]): XmpValue {
    const groups = groupedBy(items, (item) => itemLanguage(item) || DEFAULT_LANGUAGE);
    return Object.fromEntries(
      groups.map(([tag, group]) => [tag, this.single(tag, group, (item) => this.value(item, []))]),
    );
  }
}
