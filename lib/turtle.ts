// The entry point `rdfxml-kit/turtle`: reading Turtle and its relatives, and a feed to Turtle.
export { RdfXmlError } from './common/problems';
export { type ParseTurtleOptions, parseTurtle } from './read/turtle/parse';
export { type ValidateTurtleOptions, validateTurtle } from './validate/turtle';
export { feedToTurtle, type TurtleOptions } from './write/feed/turtle';
