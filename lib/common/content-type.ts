import type { ContentType } from 'content-type';

/** A Content-Type header taken apart. The type and the names of parameters are in lower case. */
export function contentTypeOf(
  header: string | null | undefined,
): Pick<ContentType, 'type' | 'parameters'> {
  if (!header) return { type: '', parameters: {} };
  // The package is loaded on first use, since only downloads have a header.
  const { parse } = require('content-type') as typeof import('content-type');
  return parse(header);
}
