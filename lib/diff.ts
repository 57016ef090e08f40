// The entry point `rdfxml-kit/diff`: comparing two graphs.
export { RdfXmlError } from './common/problems';
export { type Difference, diff } from './diff/diff';
