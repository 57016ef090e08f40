// The public types of a parsed feed.
import type * as RDF from '@rdfjs/types';
import type { Problem } from '../common/problems';
import type { FeedVersion } from '../common/rss-vocabulary';
import type { Modules } from './modules';

/**
 * Text or an IRI; for a node without an IRI, its own properties. Those hold text or, where a feed nests
 * a node in a node, further objects. Assign the value to a `NestedValue` to have the compiler check.
 */
// oxlint-disable-next-line typescript/no-explicit-any -- programs that take them for `string[]` must compile
export type PropertyValue = string | Record<string, any[]>;

/** The exact type of a value in `properties` or `resources`, at any depth. */
export type NestedValue = string | NestedProperties;

/** Values by the IRI of their property. */
export interface NestedProperties {
  [property: string]: NestedValue[];
}

/** What the channel and its items have in common. */
export interface FeedEntry extends Modules {
  about?: string;
  title?: string;
  link?: string;
  /** The publisher's HTML. It is not sanitised. */
  description?: string;
  /** From `dc:language`, or else `xml:lang`. */
  language?: string;
  /** From `dc:date`, or else dcterms, PRISM or `pubDate`. Absent if it cannot be read. */
  date?: Date;
  /** The same date as it is written. */
  dateText?: string;
  creators: string[];
  subjects: string[];
  /** Every value that no typed field holds, and those of cb, media and atom, by property IRI. */
  properties: Record<string, PropertyValue[]>;
  /** What the feed says about the IRIs that the entry refers to, if it says anything. */
  resources?: Record<string, NestedProperties>;
  /** The entry's node in `Feed.quads`. Not enumerable, and so not in the JSON. */
  readonly node: RDF.Term;
}

/** One item of a feed. */
export interface FeedItem extends FeedEntry {
  /** From `content:encoded`, or else `content:items`. The publisher's HTML; not sanitised. */
  content?: string;
  /** Whether the channel's `items` lists it. */
  listed: boolean;
}

/** What the image and the text input have in common. */
interface ImageOrTextInput extends Modules {
  about?: string;
  title?: string;
  link?: string;
  /** As in `FeedEntry`, but absent if empty. */
  properties?: Record<string, PropertyValue[]>;
  resources?: Record<string, NestedProperties>;
}

/** The channel's logo. */
export interface FeedImage extends ImageOrTextInput {
  url?: string;
}

/** A form with one field. */
export interface FeedTextInput extends ImageOrTextInput {
  description?: string;
  name?: string;
}

/** An RSS 1.0, 0.90 or 1.1 feed. Its own fields are those of the channel. */
export interface Feed extends FeedEntry {
  version: FeedVersion;
  image?: FeedImage;
  textInput?: FeedTextInput;
  items: FeedItem[];
  warnings: Problem[];
  /** The graph of the same parse. Not enumerable, and so not in the JSON. */
  readonly quads: RDF.Quad[];
}
