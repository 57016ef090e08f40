import type { Input } from '../bytes';
import { RdfXmlError, Reporter, START } from '../problems';
import { REPLACEMENT } from '../xml/decoder';
import { invalidBytesMessage } from '../xml/encoding';
import type { XmlHandler } from '../xml/events';
import { limitError, limitsFrom } from '../xml/limits';
import { Locator } from '../xml/locator';
import { XmlReader } from '../xml/reader';
import type { FragmentOptions, FragmentReader } from './fragments';
import { FragmentSearch } from './html-fragments';
import { INVALID_BYTES, pageOf } from './html-text';
import { outermostScope } from './xml-host';

const ignore = (): void => {};
const NO_HANDLER: XmlHandler = {
  startElement: ignore,
  endElement: ignore,
  text: ignore,
  comment: ignore,
  instruction: ignore,
};

/** Most pages that declare the namespace of XHTML are not. */
function isWellFormed(input: Input, { encoding, contentType, limits }: FragmentOptions): boolean {
  try {
    const reader = new XmlReader({ encoding, contentType, limits }, () => NO_HANDLER);
    reader.write(input);
    reader.end();
    return true;
  } catch (error) {
    if (!(error instanceof RdfXmlError) || error.code === 'limit-exceeded') throw error;
    return false;
  }
}

export function readPage(
  input: Input,
  format: 'html' | 'xhtml',
  options: FragmentOptions,
  reader: FragmentReader,
): void {
  const isXml = format === 'xhtml' && isWellFormed(input, options);
  if (isXml) reader.read(input, {});
  const { text, misfitEncoding } = pageOf(input, options);
  const limits = limitsFrom(options.limits);
  const locator = new Locator(START);
  locator.enter(text);
  const onDepth = (depth: number, offset: number): void => {
    if (depth > limits.depth) throw limitError(limits, 'depth', locator.at(offset));
  };
  const search = new FragmentSearch(text, { outermost: outermostScope(options), isXml, onDepth });
  for (const { start, end, around, outerNamespace } of search.run()) {
    const origin = locator.at(start);
    let xml = text.slice(start, end);
    if (misfitEncoding !== undefined) {
      xml = xml.replace(INVALID_BYTES, (_, index: number) => {
        const message = invalidBytesMessage(misfitEncoding);
        new Reporter(options).report('invalid-bytes', message, locator.at(start + index));
        return REPLACEMENT;
      });
    }
    reader.read(xml, { origin, around, outerNamespace });
  }
}
