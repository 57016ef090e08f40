// oxigraph.cjs FILE: counts the quads that the oxigraph package reads.
const { createReadStream } = require('node:fs');
const oxigraph = require('oxigraph');

const options = { format: 'application/rdf+xml', base_iri: 'http://example.org/' };

// This is its fastest way. Its synchronous iterator takes several times as long on a large file.
async function main(file) {
  let count = 0;
  // oxlint-disable-next-line typescript/await-thenable -- the linter takes the synchronous overload
  for await (const quad of oxigraph.parse(createReadStream(file), options)) {
    quad.free();
    count++;
  }
  console.log(count);
}

void main(process.argv[2]);
