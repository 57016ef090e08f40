import { type Dirent, readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf, NotRead } from '../failures';
import type { Destination } from '../output';
import { fileChunks, type NamedInput, type Origin, unreadable, urlUnder } from './origin';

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
    throw new NotRead('it is a link that leads nowhere');
  }
  // A link can lead back to its own folder, or out to the whole disk.
  if (stats.isDirectory()) throw new NotRead('it is a link to a folder', 'notable');
  // Nobody may ever write to a named pipe, and a device may never end.
  if (!stats.isFile()) throw new NotRead('it is not a regular file');
  if (output.writesTo(path)) throw new NotRead('it is the output', 'harmless');
  return { chunks: fileChunks(path), path, url, size: stats.size };
}

/** Whether a child of a folder is not the folder's own: it belongs to a tool or a package, or is a link. */
function isForeign(child: Dirent): boolean {
  return child.isSymbolicLink() || /^(?:\.|node_modules$)/.test(child.name.toString());
}

/** The files in and below a folder. The names in each folder are sorted by their bytes. */
export function* folderEntries(
  folder: string,
  base: string | undefined,
  output: Destination,
  isForRewriting: boolean,
): Generator<NamedInput> {
  const root = Buffer.from(folder.endsWith('/') || folder.endsWith(sep) ? folder : folder + sep);
  const folderUrl = pathToFileURL(folder).href;
  const stack = [{ inner: Buffer.alloc(0), isFolder: true }];
  for (let next; (next = stack.pop()); ) {
    const { inner, isFolder } = next;
    const path = Buffer.concat([root, inner]);
    const name = path.toString();
    const url = urlUnder(folderUrl, inner);
    const entry = { name, isEntry: true, base: urlUnder(base, inner) };
    if (!isFolder) {
      yield { open: () => openEntry(name, path, url, output), ...entry };
      continue;
    }
    try {
      // The types of Node 20 do not know that names can be bytes.
      const children = readdirSync(path, { withFileTypes: true, encoding: 'buffer' as 'utf8' })
        .filter((child) => !isForRewriting || !isForeign(child))
        .map((child) => ({ bytes: child.name as unknown as Buffer, isFolder: child.isDirectory() }))
        .sort((a, b) => b.bytes.compare(a.bytes));
      for (const { bytes, isFolder } of children) {
        stack.push({
          inner: Buffer.concat([inner, bytes, ...(isFolder ? [SLASH] : [])]),
          isFolder,
        });
      }
    } catch (error) {
      yield { ...entry, open: () => Promise.reject(unreadable(name, error)) };
    }
  }
}
