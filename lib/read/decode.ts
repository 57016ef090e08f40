import { asInput, type TextOrBytes } from '../common/bytes';
import { errorAt, START } from '../common/problems';
import { INVALID_BYTES } from '../xml/text/decoder';
import type { EncodingOptions } from '../xml/text/encoding';
import { positionAfter } from '../xml/text/locator';
import { TextSource } from '../xml/text/source';

/**
 * The text of a document as `parse` decodes it, without its byte order mark. Lines and columns of
 * problems count in this text.
 *
 * @throws {RdfXmlError} if the encoding is unknown, or the bytes are not valid in it.
 */
export function decode(input: TextOrBytes, options: EncodingOptions = {}): string {
  let text = '';
  const source = new TextSource(options, (piece) => (text += piece));
  source.write(asInput(input));
  source.end();
  const message = source.invalidBytesMessage();
  if (message === undefined) return text;
  // With the flag u, the second half of a whole surrogate pair does not match.
  const fault = text.search(new RegExp(INVALID_BYTES, 'u'));
  if (fault < 0) return text;
  throw errorAt(positionAfter(START, text.slice(0, fault)), 'invalid-bytes', message);
}
