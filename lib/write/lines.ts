import type * as RDF from '@rdfjs/types';
import type { Printer } from './printer';
import { spell } from './terms';
import type { TextQueue } from './text-queue';
import { type DescriptionTrees, NO_NESTING } from './trees';

/** What follows the object. */
export function lineEnd(graph: RDF.Term | undefined): string {
  return graph === undefined || graph.termType === 'DefaultGraph' ? ' .\n' : ` ${spell(graph)} .\n`;
}

/** N-Triples and N-Quads in their canonical forms, which have no VERSION directive. */
export class LinePrinter implements Printer {
  readonly nesting = NO_NESTING;

  constructor(private readonly out: TextQueue) {}

  quad({ subject, predicate, object, graph }: RDF.Quad): void {
    this.out.add(`${spell(subject)} <${predicate.value}> ${spell(object)}${lineEnd(graph)}`);
  }

  print({ roots }: DescriptionTrees): void {
    for (const { quads } of roots) for (const quad of quads) this.quad(quad);
  }
}
