// Decodes a page, in the encoding that a browser would choose for it.
import { type Input, piecesOf } from '../../common/bytes';
import { byteString } from '../../common/strings';
import { Decoder } from '../../xml/text/decoder';
import {
  type EncodingOptions,
  isKnownEncoding,
  outerLabel,
  textDecoderFor,
  xmlLabel,
} from '../../xml/text/encoding';
import { attributeValue, readElements } from './elements';

export interface Page {
  /** Each line end is one line feed, and each invalid byte sequence is a lone surrogate. */
  readonly text: string;
  /** Undefined if the page was given as a string. */
  readonly encoding?: string;
}

const LONGEST_PRESCAN = 65_536;

/** The encoding, if known, that a `meta` element means: HTML Standard, "prescan a byte stream". */
function meantByMeta(label: string): string | undefined {
  const encoding = textDecoderFor(label)?.encoding;
  // A page whose meta element could be read as ASCII is not in UTF-16.
  if (encoding?.startsWith('utf-16')) return 'utf-8';
  return /^\s*x-user-defined\s*$/i.test(label) ? 'windows-1252' : encoding;
}

function metaLabel(bytes: Uint8Array): string | undefined {
  let label: string | undefined;
  readElements(byteString(bytes.subarray(0, LONGEST_PRESCAN)), {
    open: (tag) => {
      if (tag.name !== 'meta') return;
      const isContentType = attributeValue(tag, 'http-equiv').toLowerCase() === 'content-type';
      const contentType = isContentType ? attributeValue(tag, 'content') : '';
      const inContentType = /charset\s*=\s*["']?([^\s;"']+)/i.exec(contentType)?.[1] ?? '';
      label ??= meantByMeta(attributeValue(tag, 'charset') || inContentType);
    },
  });
  return label;
}

function htmlLabel(bytes: Uint8Array, options: EncodingOptions): string {
  const outer = outerLabel(bytes, options);
  if (outer !== undefined && isKnownEncoding(outer)) return outer;
  // An unknown charset in the content type is passed over. An unknown `encoding` option is an error.
  const { encoding } = options;
  return outerLabel(bytes, { encoding }) ?? metaLabel(bytes) ?? xmlLabel(bytes, {});
}

function normalized(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** `isXml`: the page is well-formed XHTML, in which a `meta` element does not set the encoding. */
export function pageOf(input: Input, options: EncodingOptions, isXml: boolean): Page {
  if (typeof input === 'string') return { text: normalized(input) };
  const decoder = new Decoder(isXml ? xmlLabel(input, options) : htmlLabel(input, options));
  let text = '';
  for (const piece of piecesOf(input)) text += decoder.write(piece as Uint8Array);
  return { text: normalized(text + decoder.end()), encoding: decoder.encoding };
}
