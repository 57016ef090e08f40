export { type Detection, type DetectOptions, detect, isRss10RdfElement } from './detect';
export type { FeedDate } from './feed/dates';
export type { Modules } from './feed/modules';
export type {
  Feed,
  FeedEntry,
  FeedImage,
  FeedItem,
  FeedTextInput,
  PropertyValue,
} from './feed/types';
export type { ContentItem, Enclosure } from './feed/values';
export type { FeedVersion } from './feed/vocabulary';
export { feedFromQuads, parseFeed, validateFeed } from './feeds';
export type { Format } from './formats';
export { sniffFeedOrHtml } from './mime-sniffing';
export type { ParseOptions as IRdfXmlParserArgs, ReadOptions } from './options';
export {
  type ChunkSource,
  type Limits,
  type Mode,
  type ParseOptions,
  type Problem,
  type ProblemCode,
  parse,
  parseStream,
  RdfXmlError,
} from './parse';
export { RdfXmlParser } from './stream';
