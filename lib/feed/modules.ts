// The RSS modules that get typed fields. A new one needs only a row in `MODULES`, types included.
import { ATOM, RSS_10, WELL_KNOWN } from '../common/namespaces';
import { MEDIA_RSS } from '../common/rss-vocabulary';
import { CB_FIELDS, CB_NAMESPACES } from './central-banks';
import {
  compound,
  contentItem,
  date,
  decimal,
  each,
  enclosure,
  type FieldReader,
  type FieldValues,
  identifier,
  integer,
  integers,
  language,
  link,
  oneOf,
  positiveInteger,
  resource,
  text,
} from './values';

export interface Module {
  readonly namespaces: readonly string[];
  readonly fields: Record<string, FieldReader>;
  /** Fields of one value whose element may repeat. The later values go to `properties`. */
  readonly mayRepeat?: readonly string[];
  /** Whether the module's values are in `properties` as well as in its typed fields. */
  readonly mirrored?: boolean;
  /** An element, such as media:group, whose children are read as if they were the item's own. */
  readonly group?: string;
}

const DUBLIN_CORE = {
  ...each(['title', 'description', 'creator', 'contributor', 'publisher', 'subject'], [text]),
  ...each(['coverage', 'format', 'rights', 'type'], [text]),
  ...each(['identifier', 'relation', 'source'], [identifier]),
  date: [date],
  language: [language],
} as const;

const PRISM = 'http://prismstandard.org/namespaces/';

const MEDIA = [MEDIA_RSS, MEDIA_RSS.slice(0, -1)];
const PICTURE = { url: link, ...each(['width', 'height'], integer) } as const;
const thumbnail = compound(MEDIA, { ...PICTURE, time: text });
const mediaContent = compound(MEDIA, {
  ...PICTURE,
  ...each(['type', 'medium', 'expression', 'lang', 'title', 'description'], text),
  fileSize: integer,
  ...each(['duration', 'bitrate', 'framerate', 'samplingrate'], decimal),
  channels: integer,
  isDefault: oneOf('true', 'false'),
  credit: [text],
  thumbnail: [thumbnail],
});
const atomLink = compound([ATOM], {
  href: link,
  ...each(['rel', 'type', 'hreflang', 'title'], text),
  length: integer,
});

export const MODULES = {
  dc: { namespaces: [WELL_KNOWN.dc], fields: DUBLIN_CORE },
  dcterms: {
    namespaces: [WELL_KNOWN.dcterms],
    fields: {
      ...DUBLIN_CORE,
      ...each(['abstract', 'alternative', 'bibliographicCitation', 'spatial', 'temporal'], [text]),
      ...each(['accessRights', 'audience', 'extent', 'medium', 'rightsHolder'], [text]),
      // Not dates but periods, such as "start=2024-03-05; end=2024-04-01".
      ...each(['available', 'valid'], [text]),
      ...each(['created', 'issued', 'modified'], [date]),
      ...each(['dateAccepted', 'dateCopyrighted', 'dateSubmitted'], [date]),
      ...each(['isPartOf', 'hasPart', 'isVersionOf', 'hasVersion', 'isFormatOf'], [identifier]),
      ...each(
        ['hasFormat', 'references', 'isReferencedBy', 'replaces', 'isReplacedBy'],
        [identifier],
      ),
      ...each(['requires', 'isRequiredBy', 'conformsTo', 'license'], [identifier]),
    },
  },
  sy: {
    namespaces: [WELL_KNOWN.sy, 'http://purl.org/rss/modules/syndication/'],
    fields: {
      updatePeriod: oneOf('hourly', 'daily', 'weekly', 'monthly', 'yearly'),
      updateFrequency: positiveInteger,
      updateBase: date,
    },
  },
  contentModule: {
    namespaces: [WELL_KNOWN.content],
    fields: { encoded: text, items: [contentItem] },
  },
  admin: {
    namespaces: [WELL_KNOWN.admin],
    fields: { generatorAgent: resource, errorReportsTo: resource },
  },
  slash: {
    namespaces: [WELL_KNOWN.slash],
    fields: { section: text, department: text, comments: integer, hit_parade: integers },
  },
  taxo: { namespaces: [WELL_KNOWN.taxo], fields: { topics: [resource] } },
  prism: {
    namespaces: [
      `${RSS_10}modules/prism/`,
      ...['1.0', '1.1', '1.2', '2.0'].map((version) => `${PRISM}${version}/basic/`),
      ...['1.2', '2.0', '2.1', '2.2', '3.0'].map((version) => `${PRISM}basic/${version}/`),
    ],
    fields: {
      ...each(['doi', 'issn', 'eIssn', 'isbn', 'publicationName', 'volume', 'number'], text),
      ...each(['section', 'startingPage', 'endingPage', 'coverDisplayDate', 'copyright'], text),
      ...each(['publicationDate', 'coverDate'], date),
      url: link,
      keyword: [text],
    },
    mayRepeat: ['isbn', 'url', 'publicationDate'],
  },
  enc: { namespaces: [WELL_KNOWN.enc], fields: { enclosure: [enclosure] } },
  cc: {
    namespaces: [WELL_KNOWN.cc, 'http://web.resource.org/cc/'],
    fields: { license: [resource] },
  },
  trackback: { namespaces: [WELL_KNOWN.trackback], fields: { ping: resource, about: [resource] } },
  hatena: {
    namespaces: [WELL_KNOWN.hatena],
    fields: {
      ...each(['imageurl', 'imageurlsmall'], link),
      ...each(['bookmarkCommentListPageUrl', 'bookmarkSiteEntriesListUrl'], link),
      bookmarkcount: integer,
    },
  },
  cb: { namespaces: CB_NAMESPACES, fields: CB_FIELDS, mirrored: true },
  media: {
    namespaces: MEDIA,
    fields: { content: [mediaContent], thumbnail: [thumbnail] },
    mirrored: true,
    group: 'group',
  },
  atom: { namespaces: [ATOM], fields: { link: [atomLink] }, mirrored: true },
} as const satisfies Record<string, Module>;

/** Each module that a channel or item uses, with its fields under their element names. */
export type Modules = {
  -readonly [Name in keyof typeof MODULES]?: FieldValues<(typeof MODULES)[Name]['fields']>;
};
