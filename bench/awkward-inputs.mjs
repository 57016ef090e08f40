// Inputs that are legal, and easy to read slowly.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';

const ROOT =
  '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:v="http://example.org/v#">\n';
const list = (length, make) => Array.from({ length }, (_, index) => make(index)).join('');
const item = (n, content) =>
  `<v:Item rdf:about="http://example.org/item/${n}">${content}</v:Item>\n`;
const kana = (text) =>
  text.replace(/[a-z]{1,2}/gi, (letters) => String.fromCharCode(0x3001 + letters.charCodeAt(0)));

/** How other writers spell a document. Each takes its text, and keeps its number of quads. */
export const SPELLINGS = {
  'one line': (text) => text.replace(/>\s+</g, '><'),
  CRLF: (text) => text.replace(/\r?\n/g, '\r\n'),
  'an attribute on each line': (text) => text.replace(/ (?=(?:rdf|xml):\w+=")/g, '\n        '),
  'property attributes': (text) =>
    text.replace(
      /(<[\w:.]+ rdf:(?:about|ID)="[^"]*")>((?:(?!rdf:(?:about|ID)=)[^])*)/g,
      (_, tag, content) => {
        const names = new Set();
        const [own, nested] = [
          content.split(/<(?:\w+:[A-Z]\w*[ >]|[^<]*parseType)/, 1)[0],
          content,
        ];
        const rest = own.replace(
          /\s*<(\w+:[\w.]+)(?: xml:lang="\w+")?>([^<"]*)<\/\1>/g,
          (element, name, value) => {
            if (names.size === names.add(name).size) return element;
            tag += ` ${name}="${value}"`;
            return '';
          },
        );
        return `${tag}>${rest}${nested.slice(own.length)}`;
      },
    ),
  'Japanese text': (text) => text.replace(/(?<=>)[^<>&]+(?=<\/)/g, kana),
};

export function writeSpelling(path, source, respell) {
  writeFileSync(path, respell(readFileSync(source, 'utf8')));
  return path;
}

/** For `writeDocument`. */
export const SHAPES = Object.fromEntries(
  Object.entries({
    '10,000 names': {
      record: (n) =>
        item(
          n,
          list(4, (k) => `<v:P${(4 * n + k) % 10_000} rdf:resource="http://example.org/${n}"/>\n`),
        ),
    },
    '40 attributes': {
      record: (n) => `<v:Item${list(40, (k) => `\n v:field${k}="${k * n}"`)}/>\n`,
    },
    'a prefix for each record': {
      record: (n) => item(n, `<p${n}:name xmlns:p${n}="http://example.org/${n}#">x</p${n}:name>`),
    },
    'numbered members': {
      head: '<rdf:Bag>',
      record: (n) => `<rdf:_${n + 1} rdf:resource="http://example.org/${n}"/>\n`,
      tail: '</rdf:Bag>',
    },
    'Japanese names': {
      record: (n) => item(n, `<v:題名 xml:lang="ja">本${n}</v:題名>\n<v:著者>山田${n}</v:著者>`),
    },
    'character references': {
      record: (n) => item(n, `<v:name>${list(30, (k) => `&#${1072 + k};`)}</v:name>`),
    },
    'escaped HTML': {
      record: (n) =>
        item(
          n,
          `<v:body>${'&lt;a href=&quot;/&quot;&gt;tea &amp; cake&lt;/a&gt;'.repeat(5)}</v:body>`,
        ),
    },
    'one long CDATA section': {
      head: '<v:Item><v:body><![CDATA[',
      record: (n) => `<li>entry ${n} of a long list</li>\n`,
      tail: ']]></v:body></v:Item>',
    },
  }).map(([name, shape]) => [name, { ...shape, head: ROOT + (shape.head ?? '') }]),
);

/** Documents of ten records, each after its URL. One record in a thousand has a wrong end tag. */
export function writeJoinedDump(path, { head, record }, megabytes) {
  writeFileSync(path, '');
  for (let n = 0, size = 0; size < megabytes * 1e6; ) {
    const next = () => (++n % 1000 === 500 ? record(n).replace('</', '</x') : record(n));
    const batch = list(
      100,
      () => `http://example.org/${n}\n<?xml version="1.0"?>${head}${list(10, next)}</rdf:RDF>\n`,
    );
    appendFileSync(path, batch);
    size += batch.length;
  }
  return path;
}
