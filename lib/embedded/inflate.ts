import { Inflate, Z_SYNC_FLUSH } from 'pako';
import { concatenate } from '../bytes';
import { START } from '../problems';
import { type Limits, limitError } from '../xml/limits';

export interface Inflated {
  bytes: Uint8Array;
  end: 'complete' | 'cut off' | 'damaged';
}

/** zlib or gzip data, given up as soon as it passes the limit. `spent` of that is already gone. */
export function inflate(data: Uint8Array, limits: Limits, spent = 0): Inflated {
  const parts: Uint8Array[] = [];
  const inflater = new Inflate();
  let total = spent;
  inflater.onData = (part) => {
    total += part.length;
    if (total > limits.inflatedBytes) throw limitError(limits, 'inflatedBytes', START);
    parts.push(part);
  };
  inflater.push(data, Z_SYNC_FLUSH);
  const end = inflater.err ? 'damaged' : inflater.ended ? 'complete' : 'cut off';
  return { bytes: concatenate(parts), end };
}
