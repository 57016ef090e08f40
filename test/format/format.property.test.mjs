import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'rdfxml-kit';
import { parseTurtle } from 'rdfxml-kit/turtle';
import { write } from 'rdfxml-kit/write';
import { assertDone, useFolder } from '../support/command-setting.mjs';
import { graphs, triplesOf } from '../support/graphs.mjs';
import { check } from '../support/property.mjs';
import { BASE, EX } from '../support/rdf.mjs';
import { assertSameGraph } from '../support/writing.mjs';

/** `gap` matches the places where a comment changes no value. */
const SYNTAXES = {
  turtle: { name: 'a.ttl', read: parseTurtle, gap: /^|\n/g, comment: (text) => ` # ${text}\n` },
  rdfxml: {
    name: 'a.rdf',
    read: parse,
    gap: /(?<=>)\n(?= *<\/?[\w:]+[ />]|$)/g,
    comment: (text) => `<!--${text}-->`,
  },
};

describe('rdfxml format, on generated files', () => {
  const folder = useFolder();

  for (const [format, { name, read, gap, comment }] of Object.entries(SYNTAXES)) {
    it(`keeps the graph and every comment of ${format}, and changes nothing the second time`, () => {
      const choices = fc.array(fc.boolean(), { minLength: 1 });
      const property = fc.asyncProperty(
        graphs,
        fc.boolean(),
        choices,
        async (graph, pretty, chosen) => {
          const written = write(graph.flatMap(triplesOf), { format, pretty, baseIRI: EX });
          let gaps = 0;
          const old = written.replace(gap, (space) =>
            chosen[gaps++ % chosen.length] ? comment(`note ${gaps}!`) : space,
          );
          folder.write({ [name]: old });
          assertDone(await folder.run(['format', '--quiet', name]), '');
          const text = readFileSync(folder.path(name), 'utf8');
          assertSameGraph(read(text, { baseIRI: BASE }), read(old, { baseIRI: BASE }));
          const notes = (each) => (each.match(/note \d+!/g) ?? []).toSorted();
          assert.deepEqual(notes(text), notes(old));
          assertDone(await folder.run(['format', '--check', name]), '');
        },
      );
      return check(property, 100);
    });
  }
});
