// The one pattern for the name rdf:RDF. It serves the searches in text that is not XML, where no
// namespace can be resolved: for a block in a page or a binary file, and for the next document.

/** The source of a regular expression for `RDF` with any prefix, or with none. */
export const RDF_NAME = String.raw`(?:[^\s<>:/]+:)?RDF`;

const WHOLE_NAME = new RegExp(`^${RDF_NAME}$`);

export function isRdfName(qname: string): boolean {
  return WHOLE_NAME.test(qname);
}
