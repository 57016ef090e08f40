// Reads the new text of a file back, and compares its graph with the one that was printed.
import type * as RDF from '@rdfjs/types';
import { RdfXmlError, START } from '../common/problems';
import { diff } from '../diff/diff';
import { Engine } from '../read/engine';
import type { ReadOptions } from '../read/options';
import { readTurtle } from '../read/turtle/parse';
import { mayHoldBlank } from '../write/labels';
import { unformattable } from './source';

/** Throws unless `file` holds the graph of `printed`. It is fastest if those are in the file's order. */
export function verify(
  file: Uint8Array,
  isXml: boolean,
  options: ReadOptions,
  printed: RDF.Quad[],
): void {
  const ground = printed.filter((quad) => !mayHoldBlank(quad)).values();
  const before = printed.filter(mayHoldBlank);
  const after: RDF.Quad[] = [];
  // Most quads come back as they went out. Only the others need the time and memory of `diff`.
  const quad = (read: RDF.Quad): void => {
    const expected = mayHoldBlank(read) ? undefined : ground.next().value;
    if (expected?.equals(read)) return;
    if (expected) before.push(expected);
    after.push(read);
  };
  try {
    if (isXml) {
      const engine = new Engine(options, { output: { sink: { quad } } });
      engine.write(file);
      engine.end();
    } else {
      readTurtle(file, 'trig', options, { sink: { quad } });
    }
  } catch (error) {
    if (!(error instanceof RdfXmlError)) throw error;
    throw unformattable(START, `the new text could not be read back (${error.code})`);
  }
  const { removed, added } = diff([...before, ...ground], after);
  if (removed.length + added.length === 0) return;
  throw unformattable(START, 'the new text would hold another graph');
}
