// The ways by which text leaves the page.
import { element } from './dom';

let latestUrl = '';

export function download(content: Blob, name: string): void {
  // The browser needs a URL until it has started the download, so only the one before is freed.
  URL.revokeObjectURL(latestUrl);
  latestUrl = URL.createObjectURL(content);
  element('a', { href: latestUrl, download: name }).click();
}

/** False if the browser refuses, as it does for any page that came by plain http from another host. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
