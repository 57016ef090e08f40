// stream.cjs MODULE FILE [slow]: pipes the file into that module's RdfXmlParser, and counts quads.
const { createReadStream } = require('node:fs');

const [module_, file, slow] = process.argv.slice(2);
const { RdfXmlParser } = require(module_);
const parser = new RdfXmlParser({ baseIRI: 'http://example.org/' });
let count = 0;
const take = () => count++;
const takeSlowly = () => {
  if (++count % 200 > 0) return;
  parser.pause();
  setTimeout(() => parser.resume(), 1);
};
createReadStream(file)
  .pipe(parser)
  .on('data', slow ? takeSlowly : take)
  .on('end', () => console.log(count));
