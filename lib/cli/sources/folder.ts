import { readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf, NoRdf } from '../failures';
import type { Destination } from '../output';
import { passOver, urlUnder } from './entries';
import { fileOrigin, type Origin, type Source, unreadable } from './origin';

const SLASH = Buffer.from('/');

function openEntry(
  name: string,
  path: Buffer,
  url: string | undefined,
  output: Destination,
): Origin {
  let stats;
  try {
    stats = statSync(path);
  } catch (error) {
    if (!['ENOENT', 'ELOOP'].includes(codeOf(error))) throw unreadable(name, error);
    throw passOver(name, 'it is a link that leads nowhere');
  }
  // A link can lead back to its own folder, or out to the whole disk.
  if (stats.isDirectory()) throw new NoRdf('it is a link to a folder');
  // Nobody may ever write to a named pipe, and a device may never end.
  if (!stats.isFile()) throw passOver(name, 'it is not a regular file');
  if (output.writesTo(path)) throw passOver(name, 'it is the output');
  return fileOrigin(path, url, stats);
}

/** The files in a folder and below it. The names in each folder are sorted by their bytes. */
export function* folderEntries(
  folder: string,
  base: string | undefined,
  output: Destination,
): Generator<Source> {
  const root = Buffer.from(folder.endsWith('/') || folder.endsWith(sep) ? folder : folder + sep);
  const folderUrl = pathToFileURL(folder).href;
  const stack = [{ inner: Buffer.alloc(0), isFolder: true }];
  for (let next; (next = stack.pop()); ) {
    const { inner, isFolder } = next;
    const path = Buffer.concat([root, inner]);
    const name = path.toString();
    const url = urlUnder(folderUrl, inner);
    const entry = { base: urlUnder(base, inner) ?? url };
    if (!isFolder) {
      yield { name, entry, open: () => openEntry(name, path, url, output) };
      continue;
    }
    try {
      // The types of Node 20 do not know that names can be bytes.
      const children = readdirSync(path, { withFileTypes: true, encoding: 'buffer' as 'utf8' })
        .map((child) => ({ bytes: child.name as unknown as Buffer, isFolder: child.isDirectory() }))
        .sort((a, b) => b.bytes.compare(a.bytes));
      for (const { bytes, isFolder } of children) {
        stack.push({
          inner: Buffer.concat([inner, bytes, ...(isFolder ? [SLASH] : [])]),
          isFolder,
        });
      }
    } catch (error) {
      yield { name, entry, open: () => Promise.reject(unreadable(name, error)) };
    }
  }
}
