import { asInput, type TextOrBytes } from '../common/bytes';
import { RDF, RSS_10 } from '../common/namespaces';
import { byteString } from '../common/strings';

const RESOURCE_HEADER_LENGTH = 1445;
/** A comment, any other `<!…>`, or a processing instruction, with the white space before it. */
const SKIPPED = /[\t\n\f\r ]*<(?:!--[^]*?-->|!(?!--)[^>]*>|\?[^]*?\?>)/y;
const FIRST_TAG = /[\t\n\f\r ]*<(rss|feed|rdf:RDF)/y;

/**
 * The steps for "sniffing a mislabeled feed" that the MIME Sniffing standard had until July 2024,
 * for a resource that was supplied as `text/html`. They are easily fooled: prefer `detect`.
 */
export function sniffFeedOrHtml(
  given: TextOrBytes,
): 'application/rss+xml' | 'application/atom+xml' | 'text/html' {
  const head = asInput(given);
  const bytes =
    typeof head === 'string'
      ? new TextEncoder().encode(head.slice(0, RESOURCE_HEADER_LENGTH))
      : head;
  const header = byteString(bytes.subarray(0, RESOURCE_HEADER_LENGTH));
  let index = header.startsWith('\xEF\xBB\xBF') ? 3 : 0;
  for (SKIPPED.lastIndex = index; SKIPPED.test(header); ) index = SKIPPED.lastIndex;
  FIRST_TAG.lastIndex = index;
  const name = FIRST_TAG.exec(header)?.[1];
  if (name === 'feed') return 'application/atom+xml';
  const rest = header.slice(FIRST_TAG.lastIndex);
  const isRss = name === 'rdf:RDF' ? rest.includes(RSS_10) && rest.includes(RDF) : name === 'rss';
  return isRss ? 'application/rss+xml' : 'text/html';
}
