// Builders of small PDF files, by ISO 32000-1, section 7.5. Object 1 is the catalog.
import { deflateSync } from 'node:zlib';
import { bytes, unsigned } from './images.mjs';

const HEADER = '%PDF-1.7\n';
export const CATALOG = '<< /Type /Catalog /Pages 2 0 R /Metadata 3 0 R >>';
export const PAGES = '<< /Type /Pages /Kids [] /Count 0 >>';

export const stream = (data, entries = '') =>
  bytes(`<< /Length ${bytes(data).length} ${entries} >>\nstream\n`, data, '\nendstream');

export const metadata = (data, entries = '') =>
  stream(data, `/Type /Metadata /Subtype /XML ${entries}`);

const object = (number, body) => bytes(`${number} 0 obj\n`, body, '\nendobj\n');

/** Adds objects, by their numbers, and a cross-reference table. After a whole file, they are an update. */
export function withObjects(before, objects) {
  let file = bytes(before);
  const previous = /startxref\n(\d+)\n%%EOF\n$/.exec(file.toString('latin1'))?.[1];
  let table = 'xref\n0 1\n0000000000 65535 f \n';
  for (const [number, body] of Object.entries(objects)) {
    table += `${number} 1\n${String(file.length).padStart(10, '0')} 00000 n \n`;
    file = bytes(file, object(number, body));
  }
  const trailer = `trailer\n<< /Size 10 /Root 1 0 R ${previous ? `/Prev ${previous}` : ''} >>\n`;
  return bytes(file, table, trailer, `startxref\n${file.length}\n%%EOF\n`);
}

export const pdf = (objects) => withObjects(HEADER, { 1: CATALOG, 2: PAGES, ...objects });

/** The catalog is in an object stream, which `deflate` compresses. `xref` replaces entries. */
export function compactPdf(
  xmp,
  { catalog = CATALOG, deflate = deflateSync, filter = '/FlateDecode', xref } = {},
) {
  const objects = stream(
    deflate(bytes('1 0 ', catalog)),
    `/Type /ObjStm /N 1 /First 4 /Filter ${filter}`,
  );
  let file = bytes(HEADER);
  const entries = [bytes([0, 0, 0, 0, 0, 255]), bytes([2], unsigned(4, 4), [0])];
  for (const body of [PAGES, metadata(xmp), objects]) {
    const number = entries.push(bytes([1], unsigned(file.length, 4), [0])) - 1;
    file = bytes(file, object(number, body));
  }
  const { data = bytes(...entries), layout = '/Size 5 /W [1 4 1]' } = xref ?? {};
  const table = stream(data, `/Type /XRef /Root 1 0 R ${layout}`);
  return bytes(file, object(5, table), `startxref\n${file.length}\n%%EOF\n`);
}
