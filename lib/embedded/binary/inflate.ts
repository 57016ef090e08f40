import type { ZStream } from 'pako';
import { concatenate } from '../../common/bytes';
import { type Limits, limitError } from '../../common/limits';
import { START } from '../../common/problems';

export interface Inflated {
  bytes: Uint8Array;
  end: 'complete' | 'cut off' | 'damaged';
}

const GZIP_FIRST_BYTE = 0x1f;

/**
 * Inflates zlib or gzip data or, with `raw`, data that has neither header nor checksum. It gives up
 * as soon as the result and the bytes that are already `spent` pass the limit.
 */
export function inflate(data: Uint8Array, limits: Limits, spent = 0, raw = false): Inflated {
  // pako is loaded on first use, since most files have nothing to inflate.
  const { Inflate, Z_SYNC_FLUSH } = require('pako') as typeof import('pako');
  const parts: Uint8Array[] = [];
  const inflater = new Inflate({ raw });
  let total = spent;
  let stream: ZStream;
  inflater.onStart = (started) => (stream = started);
  inflater.onData = (part) => {
    total += part.length;
    if (total > limits.inflatedBytes) throw limitError(limits, 'inflatedBytes', START);
    parts.push(part);
  };
  inflater.push(data, Z_SYNC_FLUSH);
  // One stray byte after a gzip member is too little for pako to see that no header starts there.
  const isStray = data.length > 1 && stream!.total_in === 1 && data.at(-1) !== GZIP_FIRST_BYTE;
  const end = inflater.err || isStray ? 'damaged' : inflater.ended ? 'complete' : 'cut off';
  return { bytes: concatenate(parts), end };
}
