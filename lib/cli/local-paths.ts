// Relative IRIs are resolved against the URL of their file, so its path gets into the output. That is
// right by the specification, but rarely what someone who publishes the output wants.
import type * as RDF from '@rdfjs/types';

/** A file URL up to the end of its first folder, which `../` seldom leads out of. */
const TOP_FOLDER = /^file:\/\/[^/]*\/[^/]*/;
const GRID_NAMESPACE = /^https?:\/\/(?:iec\.ch\/TC57|cim\.ucaiug\.io)\//;

/** Looks at the quads of a run until one has an IRI with a local path. */
export class LocalPathWatch {
  /** What to tell the user, once such an IRI has been seen. */
  advice: string | undefined;
  /** Undefined while there is nothing to look for. */
  private folder: string | undefined;

  constructor(private readonly isCim: boolean) {}

  /** `base` is undefined if the user has chosen it. */
  startInput(base: string | undefined): void {
    this.folder = this.advice ? undefined : TOP_FOLDER.exec(base ?? '')?.[0];
  }

  quad(quad: RDF.BaseQuad): void {
    if (this.folder === undefined || !this.hasLocalPath(quad)) return;
    this.folder = undefined;
    const isGridModel = [quad.predicate, quad.object].some(({ value }) =>
      GRID_NAMESPACE.test(value),
    );
    const remedy =
      isGridModel && !this.isCim
        ? 'For a grid model, give --cim, which turns its identifiers into urn:uuid: IRIs.'
        : 'To resolve them against another IRI, give --base.';
    this.advice = `The output has IRIs with a local path, as the input has relative IRIs. ${remedy}`;
  }

  private hasLocalPath({ subject, predicate, object }: RDF.BaseQuad): boolean {
    return this.isLocal(subject) || this.isLocal(predicate) || this.isLocal(object);
  }

  private isLocal(term: RDF.Term): boolean {
    if (term.termType === 'NamedNode') return term.value.startsWith(this.folder!);
    if (term.termType === 'Literal') return this.isLocal(term.datatype);
    return term.termType === 'Quad' && this.hasLocalPath(term);
  }
}
