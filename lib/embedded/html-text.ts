import { Parser } from 'htmlparser2';
import { type Input, piecesOf } from '../bytes';
import { byteString } from '../strings';
import { Decoder } from '../xml/decoder';
import { type EncodingOptions, outerLabel, xmlLabel } from '../xml/encoding';

/** A page's characters, with each line end as one line feed. */
export interface Page {
  readonly text: string;
  /** Set if the page holds bytes that are invalid in it. Each is a lone surrogate in `text`. */
  readonly misfitEncoding: string | undefined;
}

const LONGEST_PRESCAN = 65_536;

export const INVALID_BYTES = /\p{Cs}/gu;

function metaLabel(bytes: Uint8Array): string | undefined {
  let label: string | undefined;
  const parser = new Parser({
    onopentag: (name, { charset, content = '', 'http-equiv': header = '' }) => {
      if (name !== 'meta') return;
      const isContentType = header.toLowerCase() === 'content-type';
      const inHeader = isContentType ? /charset\s*=\s*["']?([^\s;"']+)/i.exec(content) : undefined;
      label ||= charset ?? inHeader?.[1];
    },
  });
  parser.end(byteString(bytes.subarray(0, LONGEST_PRESCAN)));
  // HTML has it so: a label that could be read as ASCII is not in UTF-16.
  return label?.replace(/^utf-?16.*/i, 'utf-8') || undefined;
}

export function pageOf(input: Input, options: EncodingOptions): Page {
  let text = typeof input === 'string' ? input : '';
  let misfitEncoding: string | undefined;
  if (typeof input !== 'string') {
    const label = outerLabel(input, options) ?? metaLabel(input) ?? xmlLabel(input, options);
    const decoder = new Decoder(label, {
      text: (more) => (text += more),
      // Only those inside a block matter, and where the blocks are is not known yet.
      invalidBytes: (encoding) => {
        text += '\uDC00';
        misfitEncoding = encoding;
      },
    });
    for (const piece of piecesOf(input)) decoder.write(piece as Uint8Array);
    decoder.end();
  }
  return { text: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), misfitEncoding };
}
