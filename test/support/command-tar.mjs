import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';

/** A tar file. Each value is the content of a file, or the header of another kind of entry. */
export function tar(entries) {
  const archive = pack();
  for (const [name, content] of Object.entries(entries)) {
    if (content.type) archive.entry({ name, ...content });
    else archive.entry({ name }, content);
  }
  archive.finalize();
  return buffer(archive);
}
