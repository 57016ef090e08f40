import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { block } from '../support/embedded.mjs';
import { jpeg, xmpSegment } from '../support/images.mjs';
import { BASE, fixture } from '../support/rdf.mjs';

const HEAVY = /htmlparser2|pako|@libpdf|[\\/]n3[\\/]|legacy-decoders/;

/** The JSON that a CommonJS script prints in a new process. */
function outputOf(script) {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ['-e', script], { cwd, encoding: 'utf8' }));
}

describe('what is loaded', () => {
  it('is no package for PDF, HTML, Turtle or legacy encodings with the main entry point', () => {
    const loaded = outputOf(`
      const svg = ${JSON.stringify(`<svg>${block('a')}</svg>`)};
      require('rdfxml-kit').parse(Buffer.from(svg), { embedded: true, baseIRI: '${BASE}' });
      console.log(JSON.stringify(Object.keys(require.cache).join()));`);
    assert.doesNotMatch(loaded, HEAVY);
    assert.match(loaded, /rdf-data-factory/);
  });

  it('is what an export needs, once that is used', () => {
    const loaded = outputOf(`
      const hasStreams = () => Object.keys(require.cache).join().includes('readable-stream');
      const library = require('rdfxml-kit');
      const before = hasStreams();
      new library.RdfXmlParser();
      console.log(JSON.stringify([before, hasStreams()]));`);
    assert.deepEqual(loaded, [false, true]);
  });

  it('is no stream package with rdfxml-kit/parse', () => {
    const loaded = outputOf(`
      require('rdfxml-kit/parse');
      console.log(JSON.stringify(Object.keys(require.cache).join()));`);
    assert.doesNotMatch(loaded, /readable-stream/);
  });

  it('is no package for HTML, PDF or compression with a photo, and the tokenizer with a page', () => {
    const [photo, page] = outputOf(`
      const { readXmp } = require('rdfxml-kit/embedded');
      const loadedBy = (input) => readXmp(input).then(() => Object.keys(require.cache).join());
      const photo = Buffer.from('${jpeg(xmpSegment(block('a'))).toString('hex')}', 'hex');
      (async () => console.log(JSON.stringify([await loadedBy(photo), await loadedBy('<html>')])))();`);
    assert.doesNotMatch(photo, /htmlparser2|pako|@libpdf/);
    assert.match(page, /htmlparser2/);
  });

  it('is the PDF library only for a PDF, with a message if it is not installed', () => {
    const hook = `export function resolve(name, context, next) {
      return next(name === '@libpdf/core' ? './not-installed.js' : name, context);
    }`;
    const files = ['png-itxt-compressed.png', 'pdf-plain.pdf'].map((name) =>
      fixture(`embedded/${name}`),
    );
    const [image, pdf] = outputOf(`
      require('node:module').register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
      const { extract } = require('rdfxml-kit/embedded');
      const outcome = (path) => extract(require('node:fs').readFileSync(path), { baseIRI: '${BASE}' })
        .then((blocks) => blocks.length, (error) => error.problem);
      Promise.all(${JSON.stringify(files)}.map(outcome)).then((all) => console.log(JSON.stringify(all)));`);
    assert.equal(image, 1);
    assert.equal(pdf.code, 'missing-dependency');
    assert.match(pdf.message, /npm install @libpdf\/core/);
  });
});
