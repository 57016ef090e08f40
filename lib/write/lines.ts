import type * as RDF from '@rdfjs/types';
import type { Printer } from './printer';
import { spell } from './terms';
import type { TextQueue } from './text-queue';
import { type DescriptionTrees, NO_NESTING } from './trees';

/** N-Triples and N-Quads in their canonical forms, which have no VERSION directive. */
export class LinePrinter implements Printer {
  readonly nesting = NO_NESTING;

  constructor(private readonly out: TextQueue) {}

  quad({ subject, predicate, object, graph }: RDF.Quad): void {
    const end = graph.termType === 'DefaultGraph' ? ' .\n' : ` ${spell(graph)} .\n`;
    this.out.add(`${spell(subject)} <${predicate.value}> ${spell(object)}${end}`);
  }

  print({ roots }: DescriptionTrees): void {
    for (const { quads } of roots) for (const quad of quads) this.quad(quad);
  }
}
