// n3.cjs FILE: counts the quads of a Turtle file with n3's parser, which is its fastest way.
const { createReadStream } = require('node:fs');
const { Parser } = require('n3');

let count = 0;
new Parser({ format: 'Turtle' }).parse(createReadStream(process.argv[2]), (error, quad) => {
  if (error) throw error;
  if (quad) count++;
  else console.log(count);
});
