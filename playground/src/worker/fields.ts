// A feed's entries and a file's XMP, as named texts.
import type { Feed, FeedItem } from 'rdfxml-kit';
import type { XmpValue } from 'rdfxml-kit/embedded';
import { clipped } from './terms';

export interface Field {
  name: string;
  text: string;
}

export interface Entry {
  title?: string;
  fields: Field[];
}

function field(name: string, value: string): Field {
  return { name, text: clipped(value) };
}

export function entryOf(entry: Partial<Feed & FeedItem>): Entry {
  const values = {
    Link: entry.link,
    Date: entry.dateText,
    By: entry.creators?.join(', '),
    Subjects: entry.subjects?.join(', '),
    Language: entry.language,
    Image: entry.image?.url,
    Description: entry.description,
    Content: entry.content,
  };
  const fields = Object.entries(values).flatMap(([name, value]) =>
    value ? [field(name, value)] : [],
  );
  return { title: entry.title && clipped(entry.title), fields };
}

/** Each text in a value, named by its path, such as `xmpMM:History[1] / stEvt:action`. */
export function* fieldsOf(value: XmpValue | undefined, path = ''): Generator<Field> {
  if (value === undefined) return;
  if (typeof value === 'string') return yield field(clipped(path), value);
  const parts = Object.entries(value);
  if (parts.length === 0 && path !== '') yield field(clipped(path), '');
  for (const [key, part] of parts) {
    const step = Array.isArray(value) ? `[${Number(key) + 1}]` : path === '' ? key : ` / ${key}`;
    yield* fieldsOf(part, path + step);
  }
}
