export * from './parse';
export { RdfXmlParser } from './stream';
