// oxigraph.cjs FILE: counts the quads that the oxigraph package reads.
const { readFileSync } = require('node:fs');
const oxigraph = require('oxigraph');

const options = { format: 'application/rdf+xml', base_iri: 'http://example.org/' };
const bytes = readFileSync(process.argv[2]);
function* chunks() {
  for (let start = 0; start < bytes.length; start += 65_536)
    yield bytes.subarray(start, start + 65_536);
}
let count = 0;
for (const quad of oxigraph.parse(chunks(), options)) {
  quad.free();
  count++;
}
console.log(count);
