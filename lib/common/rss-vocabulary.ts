// The names of RSS itself, which both the detection and the reading of feeds need.
import { RDF, RSS_10, RSS_11, RSS_090 } from './namespaces';
import { intern } from './strings';

/** The members of the RSS family that are RDF. */
export type FeedVersion = '1.0' | '0.90' | '1.1';

export const MEDIA_RSS = 'http://search.yahoo.com/mrss/';

const CLASSES = ['channel', 'item', 'image', 'textinput'] as const;
const TEXT_PROPERTIES = ['title', 'link', 'description', 'url', 'name'] as const;

export type CoreClass = (typeof CLASSES)[number];
export type CoreText = (typeof TEXT_PROPERTIES)[number];
export type CoreName = CoreClass | CoreText | 'items';

export const VERSIONS = new Map<string | undefined, FeedVersion>([
  [RSS_10, '1.0'],
  [RSS_090, '0.90'],
  [RSS_11, '1.1'],
]);

const SPELLINGS: (readonly [string, CoreName])[] = [
  ...[...CLASSES, ...TEXT_PROPERTIES, 'items' as const].map((name) => [name, name] as const),
  // RSS 1.1 has Channel, which leads publishers to write Item. RSS 2.0 has textInput.
  ['Channel', 'channel'],
  ['Item', 'item'],
  ['textInput', 'textinput'],
];

/** The elements of RSS by IRI. The three versions have the same names in different namespaces. */
export const CORE = new Map<string, { name: CoreName; version: FeedVersion }>(
  [...VERSIONS].flatMap(([namespace, version]) =>
    SPELLINGS.map(([local, name]) => [intern(namespace + local), { name, version }] as const),
  ),
);

export function isClass(name: CoreName | undefined): name is CoreClass {
  return name !== undefined && CLASSES.includes(name as CoreClass);
}

export function isText(name: string | undefined): name is CoreText {
  return name !== undefined && TEXT_PROPERTIES.includes(name as CoreText);
}

/** The namespaces of RDF and RSS, by how publishers misspell them: with https, or cut short. */
const MISSPELT_NAMESPACES = new Map(
  [RDF, RSS_10, RSS_090, RSS_11].flatMap((meant) => {
    const secure = meant.replace('http:', 'https:');
    return [secure, secure.slice(0, -1), meant.slice(0, -1)].map((slip) => [slip, meant] as const);
  }),
);

/** The namespace that a feed means by a misspelt declaration, or by the undeclared prefix `media`. */
export function meantNamespace(prefix: string, written: string | undefined): string | undefined {
  if (written !== undefined) return MISSPELT_NAMESPACES.get(written);
  return prefix === 'media' ? MEDIA_RSS : undefined;
}
