// The rules of RSS that only the validator checks, since a feed that breaks them can be read.

import { RDF, RDF_TYPE } from '../common/namespaces';
import { type Position, quote, type Reporter } from '../common/problems';
import {
  type CoreClass,
  type CoreName,
  type FeedVersion,
  VERSIONS,
} from '../common/rss-vocabulary';
import { rootFaults } from '../detect/rss-root';
import type { Tag } from '../xml/events';
import type { FeedNode, FeedProperty } from './descriptions';
import { coreProperties, type FeedGraph } from './graph';
import { type FeedStructure, TEXTS } from './structure';
import { lacksHost } from './values';

const RSS_10_CHILDREN: Record<CoreClass, CoreName[]> = {
  ...TEXTS,
  channel: [...TEXTS.channel, 'items'],
  item: ['title', 'link'],
};
const REQUIRED_CHILDREN: Record<FeedVersion, Record<CoreClass, CoreName[]>> = {
  '1.0': RSS_10_CHILDREN,
  '0.90': { ...RSS_10_CHILDREN, channel: TEXTS.channel },
  '1.1': { ...RSS_10_CHILDREN, image: ['title', 'url'] },
};

const ALLOWED_CHILDREN: Record<CoreClass, string[]> = {
  ...TEXTS,
  channel: [...TEXTS.channel, 'items', 'image', 'textinput'],
};
const DEFINED_NAMES = new Set([
  ...Object.keys(ALLOWED_CHILDREN),
  ...Object.values(ALLOWED_CHILDREN).flat(),
]);

/** Checks that a feed has the elements, attributes and references that its version requires. */
export class ContentModel {
  constructor(
    private readonly structure: FeedStructure,
    private readonly graph: FeedGraph,
    private readonly reporter: Reporter,
  ) {}

  check(root: Tag, rootPosition: Position): void {
    const { version, channel, image, textinput, items } = this.structure;
    if (image) this.element('image', image);
    if (textinput) this.element('textinput', textinput);
    for (const { node } of items) this.element('item', node);
    // The empty channel that replaces a broken record has no class, and cannot be checked.
    if (channel.classes.length === 0) return;
    this.element('channel', channel);
    if (items.length === 0) {
      this.reporter.report('no-items', 'The feed has no items.', channel.position);
    }
    if (version !== '1.0') return;
    for (const fault of rootFaults(root)) {
      this.reporter.report('unusual-root', `The root element should ${fault}.`, rootPosition);
    }
    this.reference('image', image);
    this.reference('textinput', textinput);
    this.itemList();
  }

  private element(name: CoreClass, node: FeedNode): void {
    const { version } = this.structure;
    const needsAbout = version === '1.0' || (version === '1.1' && name === 'channel');
    if (needsAbout && node.subject.termType !== 'NamedNode') {
      this.reporter.report('missing-about', `The ${name} needs an rdf:about.`, node.position);
    }
    if (node.subject.termType === 'NamedNode' && lacksHost(node.subject.value)) {
      const message = `The rdf:about ${quote(node.subject.value)} is a URL without a host.`;
      this.reporter.report('invalid-value', message, node.position);
    }
    for (const child of REQUIRED_CHILDREN[version][name]) {
      if (coreProperties(node, child).length === 0) {
        const message = `The ${name} needs the element ${quote(child)}.`;
        this.reporter.report('missing-element', message, node.position);
      }
    }
  }

  private reference(name: 'image' | 'textinput', target: FeedNode | undefined): void {
    const { channel } = this.structure;
    const references = coreProperties(channel, name);
    if (target && references.length === 0) {
      const message = `The channel must refer to its ${name}: add <${name} rdf:resource="…"/>.`;
      this.reporter.report('bad-reference', message, channel.position);
    }
    for (const reference of references) {
      if (!target?.subject.equals(reference.object)) {
        const message = `The channel's ${name} must repeat the rdf:about of the ${name} element.`;
        this.reporter.report('bad-reference', message, reference);
      }
    }
  }

  private itemList(): void {
    const { graph, reporter } = this;
    for (const [index, list] of coreProperties(this.structure.channel, 'items').entries()) {
      if (index > 0) {
        reporter.report('repeated-element', '"items" may be given only once.', list);
      }
      if (graph.value(list.object, RDF_TYPE)?.object.value !== `${RDF}Seq`) {
        reporter.report('missing-element', '"items" must hold an rdf:Seq.', list);
        continue;
      }
      for (const member of graph.members(list)) {
        // An item that stands inside its rdf:li is checked as an item.
        if (member.object.termType !== 'NamedNode' && !graph.node(member.object)?.classes.length) {
          const message = 'rdf:li must give the address of its item in rdf:resource.';
          reporter.report('invalid-value', message, member);
        }
      }
    }
  }
}

function rssName(iri: string): { version: FeedVersion; local: string } | undefined {
  for (const [namespace = '', version] of VERSIONS) {
    // The namespaces of most modules start with the RSS 1.0 namespace, and go on with "modules/".
    const isOwn = iri.startsWith(namespace) && !iri.includes('/', namespace.length);
    if (isOwn) return { version, local: iri.slice(namespace.length) };
  }
  return undefined;
}

function whyUndefined(
  { predicate, object }: FeedProperty,
  { classes }: FeedNode,
): string | undefined {
  const isType = predicate === RDF_TYPE;
  const name = rssName(isType ? object.value : predicate);
  if (name === undefined) return undefined;
  const { version, local } = name;
  if (!DEFINED_NAMES.has(local) && !(local === 'Channel' && version === '1.1')) {
    return `RSS ${version} defines no element ${quote(local)}. Other elements need the namespace of a module, such as Dublin Core.`;
  }
  const [parent] = classes;
  if (isType || !parent || classes.some((each) => ALLOWED_CHILDREN[each].includes(local)))
    return undefined;
  return `RSS ${version} defines no element ${quote(local)} inside ${quote(parent)}.`;
}

/**
 * Reports elements in an RSS namespace that RSS does not define, or not inside that parent. Most of
 * them come from RSS 2.0, such as pubDate.
 */
export function checkVocabulary(graph: FeedGraph, reporter: Reporter): void {
  for (const node of graph.nodes) {
    for (const property of node.properties) {
      const fault = whyUndefined(property, node);
      if (fault) reporter.report('undefined-element', fault, property);
    }
  }
}
