// A drawing of the graph, in the language of Graphviz.
import type * as RDF from '@rdfjs/types';
import { Prefixes, type PrefixOptions } from './prefixes';
import type { Printer } from './printer';
import { spell } from './terms';
import type { TextQueue } from './text-queue';
import { type DescriptionTrees, NO_NESTING } from './trees';
import { shortened, TURTLE_PREFIXES, withoutControls } from './turtle';

const LONGEST_LABEL = 48;
const OPENING = `digraph {
  rankdir=LR;
  node [fontname="Helvetica", fontsize=11];
  edge [fontname="Helvetica", fontsize=10];
`;

/** Graphviz refuses a string with a line of over 16 kB. A backslash joins two lines. */
const quoted = (text: string): string => `"${text.replace(/.{2000}(?=.)/gu, '$&\\\n')}"`;

/** The middle of a long label is left out, since an IRI ends in its name and a literal in its type. */
function label(text: string): string {
  const characters = Array.from(withoutControls(text));
  const excess = characters.length - LONGEST_LABEL;
  if (excess > 0) characters.splice(LONGEST_LABEL / 2, excess + 1, '…');
  // In a label, Graphviz reads both escapes and the entities of HTML.
  const escaped = characters.join('').replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  return `label="${escaped}"`;
}

/** The name of a node is its IRI or its blank node label. Each use of a literal has a box of its own. */
export class DotPrinter implements Printer {
  readonly nesting = NO_NESTING;
  readonly prefixes: Prefixes;
  private readonly drawn = new Set<string>();
  private boxes = 0;

  constructor(
    private readonly out: TextQueue,
    options: PrefixOptions,
  ) {
    this.prefixes = new Prefixes(TURTLE_PREFIXES, { ...options, pretty: true });
  }

  print({ roots }: DescriptionTrees): void {
    for (const { subject, quads } of roots) {
      if (this.drawn.size === 0) this.out.add(OPENING);
      const from = this.node(subject);
      for (const { predicate, object } of quads) {
        const to = this.node(object);
        this.out.add(`  ${from} -> ${to} [${label(this.text(predicate))}];\n`);
      }
    }
  }

  end(): void {
    if (this.drawn.size === 0) this.out.add(OPENING);
    for (const { name, namespace } of this.prefixes.takePending()) {
      this.out.add(`  // ${name}: <${namespace}>\n`);
    }
    this.out.add('}\n');
  }

  /** Declares the node if it is new, and gives its name. */
  private node(term: RDF.Term): string {
    if (term.termType === 'Literal' || term.termType === 'Quad') {
      const name = `value${++this.boxes}`;
      this.out.add(`  ${name} [shape=box, ${label(this.text(term))}];\n`);
      return name;
    }
    const isBlank = term.termType === 'BlankNode';
    const name = quoted(isBlank ? spell(term) : term.value);
    if (this.drawn.has(name)) return name;
    this.drawn.add(name);
    const look = isBlank ? 'shape=circle, width=0.25, label=""' : label(this.text(term));
    this.out.add(`  ${name} [${look}];\n`);
    return name;
  }

  private text(term: RDF.Term): string {
    return shortened(term, (iri) => this.prefixes.abbreviate(iri) ?? `<${iri}>`);
  }
}
