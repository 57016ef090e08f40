import type { Input } from '../../common/bytes';
import { Limiter } from '../../common/limits';
import { byPosition, type Position, RdfXmlError, START } from '../../common/problems';
import type { XmlHandler } from '../../xml/events';
import { XmlReader } from '../../xml/reader';
import { REPLACEMENT } from '../../xml/text/decoder';
import { invalidBytesMessage } from '../../xml/text/encoding';
import { Locator } from '../../xml/text/locator';
import type { FragmentOptions, FragmentReader } from '../fragments';
import { outermostScope } from '../xml-host';
import { PageSearch, type XmlSpan } from './search';
import { pageOf } from './text';

const LONE_SURROGATES = /\p{Cs}/gu;
const ignore = (): void => {};
const NO_HANDLER: XmlHandler = {
  startElement: ignore,
  endElement: ignore,
  text: ignore,
  comment: ignore,
  instruction: ignore,
};

/** Most pages that declare the namespace of XHTML are not well-formed XML. */
function isWellFormedXml(
  input: Input,
  { encoding, contentType, limits }: FragmentOptions,
): boolean {
  try {
    const reader = new XmlReader({ encoding, contentType, limits }, {}, () => NO_HANDLER);
    reader.write(input);
    reader.end();
    return true;
  } catch (error) {
    if (!(error instanceof RdfXmlError) || error.code === 'limit-exceeded') throw error;
    return false;
  }
}

/** Reads each block of an HTML or XHTML page, in the order of the page. */
export function readPage(input: Input, format: 'html' | 'xhtml', reader: FragmentReader): void {
  const { options, limits, reporter } = reader;
  const isXml = format === 'xhtml' && isWellFormedXml(input, options);
  const { text, encoding } = pageOf(input, options, isXml);
  const locator = new Locator(START, text);
  const expansion = { added: 0, earlierInput: 0 };
  const limiterAt = (offset: number): Limiter =>
    new Limiter(
      limits,
      () => locator.at(offset),
      () => offset,
      expansion,
    );
  const search = new PageSearch(text, outermostScope(options), limiterAt);
  const readSpan = ({ start, end, scope }: XmlSpan): void => {
    const origin = locator.at(start);
    let xml = text.slice(start, end);
    // Invalid bytes matter only inside a block, so they are reported here and not while decoding.
    if (encoding !== undefined) {
      xml = xml.replace(LONE_SURROGATES, (_, index: number) => {
        reporter.report('invalid-bytes', invalidBytesMessage(encoding), locator.at(start + index));
        return REPLACEMENT;
      });
    }
    reader.read({ xml, origin, scope, outerNamespace: (name) => search.namespaceAt(name, start) });
  };
  // Well-formed XHTML goes to the XML reader as a whole, which finds the blocks that are elements.
  // Each block in a comment or a script waits until that reader has passed its place.
  const waiting = search
    .run()
    .filter(({ isMarkup }) => !(isXml && isMarkup))
    .reverse();
  const beforeBlock = (block: Position): void => {
    while (waiting.length > 0 && byPosition(locator.at(waiting.at(-1)!.start), block) < 0) {
      readSpan(waiting.pop()!);
    }
  };
  if (isXml) reader.read({ xml: input, beforeBlock });
  waiting.reverse().forEach(readSpan);
}
