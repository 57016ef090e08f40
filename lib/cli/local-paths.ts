// Relative IRIs are resolved against the URL of their file, so its path gets into the output. That is
// right by the specification, but rarely what someone who publishes the output wants.

/** A file URL up to the end of its first folder, which `../` seldom leads out of. */
const TOP_FOLDER = /^file:\/\/[^/]*\/[^/]*/;
const GRID_NAMESPACE = /\/\/(?:iec\.ch\/TC57|cim\.ucaiug\.io)\//;

/** Searches the text of the output, which takes far less time than a look at each term. */
export class LocalPathWatch {
  /** What to tell the user, once such an IRI has been seen. */
  advice: string | undefined;
  private readonly folders = new Set<string>();

  constructor(
    private readonly isCim: boolean,
    /** What stands before an IRI in the output. */
    private readonly openers: string[],
  ) {}

  /** Notes a base that the user has not chosen. */
  addBase(base: string | undefined): void {
    const folder = TOP_FOLDER.exec(base ?? '');
    if (folder) this.folders.add(folder[0]);
  }

  search(text: string | Buffer): void {
    const holds = (folder: string): boolean =>
      text.includes(folder) && this.openers.some((opener) => text.includes(opener + folder));
    if (this.advice !== undefined || ![...this.folders].some(holds)) return;
    const remedy =
      GRID_NAMESPACE.test(text.toString()) && !this.isCim
        ? 'For a grid model, give --cim, which turns its identifiers into urn:uuid: IRIs.'
        : 'To resolve relative IRIs against another IRI, give --base.';
    this.advice = `The output has IRIs that hold a local path. ${remedy}`;
  }
}
