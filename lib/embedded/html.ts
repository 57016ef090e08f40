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
  // As XML, it gives the blocks that are elements. The search below adds the rest.
  if (isXml) reader.read(input, {});
  const { text, misfitEncoding } = pageOf(input, options, isXml);
  const limits = limitsFrom(options.limits);
  const locator = new Locator(START);
  locator.enter(text);
  const search = new FragmentSearch(text, {
    outermost: outermostScope(options),
    checkLimit: (name, amount, offset) => {
      if (amount > limits[name]) throw limitError(limits, name, locator.at(offset));
    },
  });
  for (const { start, end, around, isMarkup } of search.run()) {
    if (isXml && isMarkup) continue;
    const origin = locator.at(start);
    let xml = text.slice(start, end);
    if (misfitEncoding !== undefined) {
      xml = xml.replace(INVALID_BYTES, (_, index: number) => {
        const message = invalidBytesMessage(misfitEncoding);
        new Reporter(options).report('invalid-bytes', message, locator.at(start + index));
        return REPLACEMENT;
      });
    }
    const outerNamespace = (prefix: string): string | undefined =>
      search.namespaces.at(prefix, start);
    reader.read(xml, { origin, around, outerNamespace });
  }
}
