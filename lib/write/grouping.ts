import type * as RDF from '@rdfjs/types';

function groupBy(quads: readonly RDF.Quad[], key: (quad: RDF.Quad) => string): RDF.Quad[][] {
  const groups = new Map<string, RDF.Quad[]>();
  for (const quad of quads) {
    const group = groups.get(key(quad));
    if (group) group.push(quad);
    else groups.set(key(quad), [quad]);
  }
  return [...groups.values()];
}

/** The same quads, with each subject's together and each property's values together. */
export function grouped(quads: readonly RDF.Quad[]): RDF.Quad[] {
  return groupBy(quads, ({ subject }) => subject.termType + subject.value).flatMap((description) =>
    groupBy(description, ({ predicate }) => predicate.value).flat(),
  );
}
