// A long list stays in the worker, and the page gets one part of it at a time.

export interface Page<Row> {
  rows: Row[];
  /** The index of the first row in the whole list. */
  start: number;
  size: number;
  total: number;
}

const PAGE_SIZE = 100;

/** The page that holds the item at `index`, or the last page if the list is shorter. */
export function pageAround<Item, Row>(
  items: readonly Item[],
  index: number,
  rowOf: (item: Item) => Row,
): Page<Row> {
  const wanted = Math.max(0, Math.min(index, items.length - 1));
  const start = wanted - (wanted % PAGE_SIZE);
  const rows = items.slice(start, start + PAGE_SIZE).map(rowOf);
  return { rows, start, size: PAGE_SIZE, total: items.length };
}
