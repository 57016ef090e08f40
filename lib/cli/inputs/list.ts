// The list of inputs that --files-from names.
import { trimSpace } from '../../common/strings';
import { CommandError } from '../failures';
import { alsoAnInput, type Destination } from '../output';
import type { Stdio } from '../stdio';
import { localOrigin, unreadable } from './origin';

async function readList(list: string, stdio: Stdio): Promise<string> {
  const parts: Uint8Array[] = [];
  try {
    for await (const chunk of localOrigin(list, stdio.openInput).chunks) parts.push(chunk);
  } catch (error) {
    throw error instanceof CommandError ? error : unreadable(list, error);
  }
  const bytes = Buffer.concat(parts);
  // The ">" of Windows PowerShell writes UTF-16, with a byte order mark.
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
}

/** One name on each line, or names that end with NUL, as `find -print0` writes them. */
export async function listedInputs(
  list: string,
  stdio: Stdio,
  output: Destination,
): Promise<string[]> {
  const text = await readList(list, stdio);
  const names = (text.includes('\0') ? text.split('\0') : text.split(/[\r\n]/).map(trimSpace))
    .filter((name) => name !== '')
    .map((name) => (name === '-' ? './-' : name));
  const written = names.find((name) => output.writesTo(name));
  if (written !== undefined) throw alsoAnInput(written);
  return names;
}
