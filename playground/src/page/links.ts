// A link that holds a document and its settings in its fragment, which a browser sends to no server.
// Links are kept, so every later version of the page has to open this form.
import { inflated, MODES, READ_AS, type Settings } from '../input';
import { figure } from './dom';

export interface Shared extends Settings {
  text: string;
}

/** Mail and chat programs cut longer links. */
const LONGEST_FRAGMENT = 8000;
const DAMAGED = 'This link is damaged, so its document cannot be opened. Was its end cut off?';

export async function fragmentOf({ text, readAs, mode, baseIRI }: Shared): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = String.fromCharCode(...packed.subarray(0, LONGEST_FRAGMENT));
  const encoded = btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  // The text comes last and has a checksum, so a link that is cut anywhere is noticed.
  const fragment = `#${new URLSearchParams({ as: readAs, mode, base: baseIRI, text: encoded })}`;
  if (fragment.length <= LONGEST_FRAGMENT) return fragment;
  throw new Error(
    `This document is too large for a link, which holds ${figure(LONGEST_FRAGMENT)} characters of compressed text. Send it as a file.`,
  );
}

async function unpacked(encoded: string): Promise<string | undefined> {
  const binary = atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return (await inflated(new Blob([packed]), 'deflate'))?.text();
}

/** Undefined if the fragment is not one of ours. */
export async function sharedIn(fragment: string): Promise<Shared | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has('as')) return undefined;
  const readAs = READ_AS.find((name) => name === fields.get('as'));
  const mode = MODES.find((name) => name === fields.get('mode'));
  const text = await unpacked(fields.get('text') ?? '').catch(() => undefined);
  if (!readAs || !mode || text === undefined) throw new Error(DAMAGED);
  return { text, readAs, mode, baseIRI: fields.get('base') ?? '' };
}
