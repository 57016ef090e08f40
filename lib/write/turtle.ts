import type * as RDF from '@rdfjs/types';
import { RDF_NIL, RDF_TYPE, WELL_KNOWN } from '../common/namespaces';
import { hex } from '../common/problems';
import { detach, intern } from '../common/strings';
import { isNcName, REST, START } from '../xml/syntax';
import { Prefixes, type PrefixOptions, type PrefixRules } from './prefixes';
import type { Printer } from './printer';
import type { References } from './references';
import { escapeString, spell, tripleTerm, XSD_STRING } from './terms';
import { TextQueue } from './text-queue';
import { type DescriptionTrees, FULL_NESTING, type SubjectDescription } from './trees';

const INDENT = '    ';
const MOST_CACHED_VERBS = 1024;
/** A longer list has each member on a line of its own, as any list has in the pretty layout. */
const LONGEST_INLINE_LIST = 4;
/**
 * Of the XML names, Turtle refuses those that start with "_" or end with ".". n3's parser also
 * trips on "..", on "true." or "false." at the start, and on what JavaScript takes for a space.
 */
const UNUSABLE_PREFIX = /^_|\.$|\.\.|^(?:true|false)\.|\s/;
/** Outside ASCII, the names of Turtle are those of XML. n3 trips on spaces there too. */
const wide = (characters: string): string => `(?![\\0-\\x7F\\s])[${characters}]`;
const PERCENT = '%[\\dA-Fa-f]{2}';
export const TURTLE_PREFIXES: PrefixRules = {
  allows: ({ name }) => name === '' || (isNcName(name) && !UNUSABLE_PREFIX.test(name)),
  // Production PN_LOCAL without its backslashes, or nothing.
  localName: `(?:(?:[\\w:]|${PERCENT}|${wide(START)})(?:[-.\\w:]|${PERCENT}|${wide(REST)}){0,1024}(?<!\\.))?`,
};
/** For each datatype, the lexical forms that Turtle can write without quotes. */
const BARE_FORMS = new Map([
  [`${WELL_KNOWN.xsd}integer`, /^[+-]?\d+$/],
  [`${WELL_KNOWN.xsd}decimal`, /^[+-]?\d*\.\d+$/],
  [`${WELL_KNOWN.xsd}double`, /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)[eE][+-]?\d+$/],
  [`${WELL_KNOWN.xsd}boolean`, /^(?:true|false)$/],
]);

/** Terminals obey these. In Turtle they can stand only in strings and IRIs, which both have escapes. */
export function withoutControls(turtle: string): string {
  return turtle.replace(/[\x7F-\x9F]/g, (char) => `\\u${hex(char.charCodeAt(0))}`);
}

/** A term as Turtle writes it. `name` gives the spelling of each IRI. */
export function shortened(term: RDF.Term, name: (iri: string) => string): string {
  if (term.termType === 'NamedNode') return name(term.value);
  if (term.termType === 'Quad') return tripleTerm(term, (part) => shortened(part, name));
  if (term.termType !== 'Literal' || term.language) return spell(term);
  const { value, datatype } = term;
  if (datatype.value === XSD_STRING) return `"${escapeString(value)}"`;
  if (BARE_FORMS.get(datatype.value)?.test(value)) return value;
  return `"${escapeString(value)}"^^${name(datatype.value)}`;
}

/** The last statement written. Its full stop waits, in case more about its subject follows. */
interface OpenStatement {
  readonly graph: RDF.Term;
  readonly subject: RDF.Term;
  readonly predicate: string;
}

const same = (a: RDF.Term, b: RDF.Term): boolean =>
  a === b || (a.value === b.value && a.termType === b.termType);

/** Turtle, which becomes TriG where a description is in a named graph. */
export class TurtlePrinter implements Printer {
  readonly nesting = FULL_NESTING;
  readonly prefixes: Prefixes;
  private readonly references: References | undefined;
  private readonly isPretty: boolean;
  /** The text of one call to `print`. It waits here until the prefixes that it uses are declared. */
  private readonly body = new TextQueue();
  private trees!: DescriptionTrees;
  private open: OpenStatement | undefined;
  private hasVersion = false;
  private isEmpty = true;
  /** By predicate. This cache saves a tenth of the time, and is emptied when a prefix is added. */
  private readonly verbs = new Map<string, string>();
  private prefixCount = 0;

  constructor(
    private readonly out: TextQueue,
    options: PrefixOptions,
  ) {
    this.prefixes = new Prefixes(TURTLE_PREFIXES, options);
    this.references = options.references;
    this.isPretty = options.pretty ?? false;
  }

  print(trees: DescriptionTrees): void {
    const { body, open } = this;
    this.trees = trees;
    if (this.prefixCount !== this.prefixes.count) {
      this.prefixCount = this.prefixes.count;
      this.verbs.clear();
    }
    this.statements();
    const needsVersion = trees.isRdf12 && !this.hasVersion;
    const needsBase = this.isEmpty && this.references?.declared !== undefined;
    if (needsVersion || needsBase || this.prefixes.hasPending) {
      if (open) {
        // The text continues the open statement, but a directive cannot stand inside a statement.
        // So the statement is closed, and the text is made again.
        while (body.take() !== '');
        this.open = open;
        this.pause();
        this.statements();
      }
      this.directives(needsVersion);
    } else if (!open && !this.isEmpty) {
      this.out.add('\n');
    }
    this.isEmpty = false;
    this.out.append(body);
  }

  pause(): void {
    if (this.open) this.out.add(this.open.graph.termType === 'DefaultGraph' ? '.\n' : '.\n}\n');
    this.open = undefined;
  }

  end(): void {
    this.pause();
  }

  private directives(needsVersion: boolean): void {
    let text = this.isEmpty ? '' : '\n';
    if (needsVersion) text += '@version "1.2".\n';
    const { declared, written } = this.references ?? {};
    if (this.isEmpty && declared !== undefined) text += `@base <${declared}>.\n`;
    for (const { name, namespace } of this.prefixes.takePending()) {
      text += `@prefix ${name}: <${written?.references.get(namespace) ?? namespace}>.\n`;
    }
    this.hasVersion ||= needsVersion;
    this.out.add(`${text}\n`);
  }

  private statements(): void {
    for (const root of this.trees.roots) this.statement(root);
  }

  private statement({ graph, subject, quads, comments }: SubjectDescription): void {
    const { body, open } = this;
    const margin = graph.termType === 'DefaultGraph' ? '' : INDENT;
    const isSameGraph = open !== undefined && same(open.graph, graph);
    const continues = isSameGraph && same(open.subject, subject);
    if (!continues) {
      if (open)
        body.add(isSameGraph || open.graph.termType === 'DefaultGraph' ? '.\n\n' : '.\n}\n\n');
      if (margin && !isSameGraph) body.add(`${this.term(graph)} {\n`);
      if (comments) for (const comment of comments) body.add(`${margin}${comment}\n`);
      body.add(`${margin}${this.trees.isAnonymous(subject) ? '[]' : this.term(subject)} `);
    }
    this.predicateObjectList(quads, margin + INDENT, continues ? open.predicate : undefined);
    this.open = { graph, subject, predicate: quads.at(-1)!.predicate.value };
  }

  private predicateObjectList(quads: RDF.Quad[], indent: string, previous?: string): void {
    const { body } = this;
    for (let index = 0; index < quads.length; index++) {
      const { predicate, object } = quads[index]!;
      const { value } = predicate;
      const isFirst = value !== previous;
      // Nested values of one property are all indented alike, so that a new first one moves no other.
      const startsLine =
        this.isPretty &&
        (!isFirst ||
          (this.trees.isAnonymous(object) && quads[index + 1]?.predicate.value === value));
      let lead = isFirst ? (this.verbs.get(value) ?? this.newVerb(predicate)) : ', ';
      if (startsLine) lead = `${lead.trimEnd()}\n${indent}${INDENT}`;
      body.add(isFirst && previous !== undefined ? `;\n${indent}${lead}` : lead);
      previous = value;
      this.object(object, startsLine ? indent + INDENT : indent);
    }
  }

  /** The recursion is bounded by `maxDepth` of the nesting rules. */
  private object(term: RDF.Term, indent: string): void {
    const { body, trees } = this;
    const content = trees.nestedQuads(term);
    if (content === undefined) {
      const isNil = term.value === RDF_NIL && term.termType === 'NamedNode';
      return body.add(isNil ? '()' : this.term(term));
    }
    const members = trees.membersOf(term);
    if (members) this.collection(members, indent);
    else this.blankNodePropertyList(content, indent);
  }

  private blankNodePropertyList(quads: RDF.Quad[], indent: string): void {
    const { body } = this;
    if (quads.length === 0) return body.add('[]');
    const isInline = quads.length === 1 && !this.trees.isAnonymous(quads[0]!.object);
    body.add(isInline ? '[ ' : `[\n${indent}${INDENT}`);
    this.predicateObjectList(quads, indent + INDENT);
    body.add(isInline ? ' ]' : `\n${indent}]`);
  }

  private collection(members: RDF.Term[], indent: string): void {
    const { body } = this;
    const isInline = !this.isPretty && members.length <= LONGEST_INLINE_LIST;
    const inner = isInline ? indent : indent + INDENT;
    body.add('(');
    for (const member of members) {
      body.add(isInline ? ' ' : `\n${inner}`);
      this.object(member, inner);
    }
    body.add(isInline ? ' )' : `\n${indent})`);
  }

  private term(term: RDF.Term): string {
    return shortened(term, this.iri);
  }

  private readonly iri = (iri: string): string => {
    const { references } = this;
    const name = references?.allowsName(iri) === false ? undefined : this.prefixes.abbreviate(iri);
    return name ?? `<${references?.of(iri) ?? iri}>`;
  };

  private newVerb(predicate: RDF.Term): string {
    const name = predicate.value === RDF_TYPE ? 'a' : this.term(predicate);
    const verb = detach(`${name} `);
    if (this.verbs.size < MOST_CACHED_VERBS) this.verbs.set(intern(predicate.value), verb);
    return verb;
  }
}
