// Generates the properties of an item, and other nodes of a feed, as RDF/XML.
import fc from 'fast-check';

export const NAMES = fc.constantFrom(
  ...`ex:a ex:b title link description rdf:value foaf:name dc:creator dc:source dc:date
    slash:comments taxo:topics admin:generatorAgent enc:enclosure enc:url content:items
    content:format enclosure pubDate`.split(/\s+/),
);
/** These hold text whatever is in them, so the graph has no node under them. */
const TEXT_NAMES = ['title', 'link', 'description'];
const SHARED = fc.constantFrom(
  ...['0', '1', '2'].flatMap((n) => [`rdf:nodeID="n${n}"`, `rdf:about="x:n${n}"`]),
);
/** Each "@" becomes a value of its own. */
const IDENTITIES = fc.oneof(fc.constantFrom('', 'rdf:about="x:@"'), SHARED);

export const { properties: PROPERTIES, node: NODES } = fc.letrec((tie) => ({
  properties: fc.array(tie('property'), { maxLength: 3 }).map((all) => all.join('')),
  node: fc
    .tuple(fc.constantFrom('rdf:Description', 'ex:Thing'), IDENTITIES, tie('properties'))
    .map(([name, identity, content]) => `<${name} ${identity}>${content}</${name}>`),
  container: fc
    .tuple(
      IDENTITIES,
      fc.array(fc.oneof(fc.constant('@'), tie('node')), { maxLength: 2 }),
      fc.constantFrom('', 'ex:a="@"'),
    )
    .map(
      ([identity, members, more]) =>
        `<rdf:Bag ${identity} ${more}>${members.map((member) => `<rdf:li>${member}</rdf:li>`).join('')}</rdf:Bag>`,
    ),
  property: fc
    .tuple(
      NAMES,
      fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(['', '@'], ['rdf:resource="x:@"', ''], ['ex:a="@" foaf:name="@"', '']),
        SHARED.map((identity) => [identity.replace('about', 'resource'), '']),
        tie('properties').map((content) => ['rdf:parseType="Resource"', content]),
        tie('node').map((content) => ['rdf:parseType="Collection"', content]),
        fc.oneof(tie('node'), tie('container')).map((content) => ['', content]),
      ),
    )
    .map(([name, [attributes, content]]) => {
      const element = TEXT_NAMES.includes(name) && content.startsWith('<') ? 'ex:c' : name;
      return `<${element} ${attributes}>${content}</${element}>`;
    }),
}));

/** Replaces each "@" by a value that no other place has. */
export function numbered(text) {
  let count = 0;
  return text.replaceAll('@', () => `v${count++}v`);
}
