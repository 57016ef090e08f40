export const SYNTAXES = ['turtle', 'ntriples', 'nquads', 'trig', 'rdfxml', 'dot'] as const;

/** A syntax that can be written. `dot` is a drawing, for Graphviz. */
export type Syntax = (typeof SYNTAXES)[number];
