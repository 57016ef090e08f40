export type { FeedVersion } from './common/rss-vocabulary';
export { type Detection, type DetectOptions, detect, isRss10RdfElement } from './detect/detect';
export type { Format } from './detect/formats';
export { sniffFeedOrHtml } from './detect/mime-sniffing';
export type { FeedDate } from './feed/dates';
export type { Modules } from './feed/modules';
export type {
  Feed,
  FeedEntry,
  FeedImage,
  FeedItem,
  FeedTextInput,
  NestedProperties,
  NestedValue,
  PropertyValue,
} from './feed/types';
export type { ContentItem, Enclosure } from './feed/values';
export {
  type ChunkSource,
  type Limits,
  type Mode,
  type ParseOptions,
  type Position,
  type Problem,
  type ProblemCode,
  parse,
  parseStream,
  RdfXmlError,
} from './parse';
export { ParseType } from './read/compatibility';
export { decode } from './read/decode';
export { feedFromQuads, parseFeed } from './read/feeds';
export type { ParseOptions as IRdfXmlParserArgs, ReadOptions } from './read/options';
export { RdfXmlParser } from './read/stream';
export { validateFeed } from './validate/feed';
export { type ValidateOptions, validate } from './validate/validate';
