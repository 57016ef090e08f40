import assert from 'node:assert/strict';
import fc from 'fast-check';
import { check } from '../support/property.mjs';
import { document, MODES } from '../support/rdf.mjs';
import { bytes, cut, outcome } from '../support/xml.mjs';
import { chunkLengths } from '../support/xml-arbitraries.mjs';

// An element is [name, attributes, content]. "#" stands for the number of its record.
const oneOf = fc.constantFrom;
const nested = oneOf(
  ['ex:Thing', ' rdf:about="urn:inner:#"', [['ex:name', '', 'inner #']]],
  ['rdf:Description', '', [['ex:on', ' rdf:resource="urn:on:#"', []]]],
);
const property = fc.oneof(
  oneOf(
    ['ex:name', ' xml:lang="en"', 'name #'],
    ['ex:Thing.name', '', 'name #'],
    ['ex:see', ' rdf:resource="urn:see:#"', []],
    ['ex:Empty', '', []],
    ['ex:sample', '', '<![CDATA[</ex:Thing>\n<ex:Thing rdf:about="urn:phantom"/>]]>'],
    ['ex:part', ' rdf:parseType="Resource"', [['ex:name', '', 'part #']]],
  ),
  nested.map((node) => ['ex:has', '', [node]]),
  fc.tuple(nested, nested).map((nodes) => ['ex:all', ' rdf:parseType="Collection"', nodes]),
);
const RECORD_TAGS = [
  ['ex:Thing', ' rdf:about="urn:thing:#"'],
  ['rdf:Description', " rdf:about='urn:description:#'"],
  ['ex:Terminal', ' rdf:ID="t#"'],
  ['ex:Axiom', ''],
];
const record = fc
  .tuple(oneOf(...RECORD_TAGS), fc.array(property, { minLength: 1, maxLength: 3 }))
  .map(([[name, attributes], properties]) => [
    name,
    attributes,
    [['ex:n', '', '#'], ...properties],
  ]);

const LAYOUTS = [
  () => '',
  () => '\n',
  (depth) => `\n${'  '.repeat(depth)}`,
  (depth) => `\n${'  '.repeat(depth - 1)}`,
  (depth) => (depth === 1 ? '\n' : ''),
  (depth) => `\r\n${'\t'.repeat(depth)}`,
];

function written([name, attributes, content], layout, depth) {
  if (content.length === 0) return `<${name}${attributes}/>`;
  const inside = Array.isArray(content)
    ? content.map((child) => layout(depth + 1) + written(child, layout, depth + 1)).join('') +
      layout(depth)
    : content;
  return `<${name}${attributes}>${inside}</${name}>`;
}

/** Replaces one match of the pattern that lies outside CDATA sections. */
const replacing = (pattern, replacement) => (text, choice) => {
  const masked = text.replace(/<!\[CDATA\[[^]*?\]\]>/g, (section) => ' '.repeat(section.length));
  const matches = [...masked.matchAll(pattern)];
  if (matches.length === 0) return undefined;
  const { index, 0: found } = matches[choice % matches.length];
  return text.slice(0, index) + replacement(found) + text.slice(index + found.length);
};

const DAMAGE = {
  'a lost quote': replacing(/["']/g, () => ''),
  'a missing end tag': replacing(/<\/[^>]*>/g, () => ''),
  'a misspelt end tag': replacing(/<\/[^>]*>/g, (tag) => tag.replace('>', 'x>')),
  'a misspelt start tag': replacing(
    /<[\w:.]+(?=[^>]*[^/]>|>)(?![\w:.]|[^>]*\/>)/g,
    (tag) => `${tag}x`,
  ),
  'a lost "<"': replacing(/<(?=[^/][^>]*[^/]>)/g, () => ''),
  'NULs in a tag': replacing(/(?<=<)[^>]{4}/g, () => '\0\0\0\0'),
  'NULs for a tag': replacing(/<[^>]*>/g, (tag) => '\0'.repeat(tag.length)),
  'a lost start tag of the record': (text) => text.replace(/<[^>]*>/, ''),
  'a lost end tag of the record': (text) => text.slice(0, text.lastIndexOf('<')),
  'bad bytes': replacing(/[=>]/g, (char) => `\xFF${char}`),
};

const file = fc.record({
  records: fc.array(record, { minLength: 1, maxLength: 5 }),
  layout: oneOf(...LAYOUTS),
  index: fc.nat(),
  choice: fc.noBias(fc.nat(999)),
  lengths: fc.oneof(chunkLengths, fc.constant([Infinity])),
  mode: oneOf(...MODES),
});

const textsOf = ({ records, layout }) =>
  records.map((each, n) => layout(1) + written(each, layout, 1).replaceAll('#', n));

describe('keepGoing gives every other record, and nothing else', () => {
  for (const [name, damage] of Object.entries(DAMAGE)) {
    it(`after ${name}`, () =>
      check(
        fc.asyncProperty(file, async (given) => {
          // Lenient mode repairs bad bytes, and so keeps the record.
          const mode = name === 'bad bytes' ? 'standard' : given.mode;
          const texts = textsOf(given);
          const index = given.index % texts.length;
          const damaged = damage(texts[index], given.choice);
          fc.pre(damaged !== undefined);
          const input = bytes(document(texts.with(index, damaged).join('')));
          const { quads, warnings, error } = await outcome(cut(input, given.lengths), {
            mode,
            keepGoing: true,
          });
          const others = await outcome([document(texts.toSpliced(index, 1).join(''))]);
          assert.deepEqual(
            { quads, error },
            { quads: others.quads, error: undefined },
            input.toString(),
          );
          assert.deepEqual(new Set(warnings.map(({ code }) => code)), new Set(['skipped-record']));
        }),
        60,
      ));
  }

  it('before a cut-off end', () =>
    check(
      fc.asyncProperty(file, async (given) => {
        const texts = textsOf(given);
        const index = given.index % texts.length;
        const whole = document(texts.slice(0, index).join(''));
        const rest = texts[index].slice(0, given.choice % texts[index].length);
        const input = whole.replace('\n</rdf:RDF>', () => rest);
        const { quads, warnings, error } = await outcome(cut(input, given.lengths), {
          mode: given.mode,
          keepGoing: true,
        });
        assert.deepEqual(
          { quads, error },
          { quads: (await outcome([whole])).quads, error: undefined },
          input,
        );
        assert.deepEqual(
          warnings.map(({ code }) => code),
          ['skipped-record'],
        );
      }),
      60,
    ));
});

/** After these, a part of the broken record may be read too. */
const PARTIAL_DAMAGE = {
  'a lost start tag': replacing(/<[^/][^>]*[^/]>/g, () => ''),
  'a doubled end tag': replacing(/<\/[^>]*>/g, (tag) => tag + tag),
  'a doubled end tag of the record': (text) => text + text.slice(text.lastIndexOf('<')),
  'a cut': (text, choice) => replacing(/<[^>]*>/g, () => '|')(text, choice).split('|')[0],
};
const ALL_DAMAGE = { ...DAMAGE, ...PARTIAL_DAMAGE };

/**
 * A broken record and the whole ones after it. With fewer of those, the tags alone cannot tell two
 * faults from one: a cut collection and a lost start tag look like a collection without its end tag.
 */
const stretch = fc.record({
  broken: record,
  damage: oneOf(...Object.keys(ALL_DAMAGE)),
  choice: fc.noBias(fc.nat(999)),
  whole: fc.array(record, { minLength: 8, maxLength: 10 }),
});

const fileOfManyFaults = fc.record({
  stretches: fc.array(stretch, { minLength: 2, maxLength: 8 }),
  layout: oneOf(...LAYOUTS),
  lengths: fc.oneof(chunkLengths, fc.constant([Infinity])),
  mode: oneOf('strict', 'standard'),
});

const withoutLabels = (quad) =>
  quad.map((term) => (typeof term === 'number' ? '_' : term)).join(' ');

/** The quads of `some` that `all` lacks, or has less often. All blank nodes count as the same. */
function beyond(some, all) {
  const left = all.map(withoutLabels);
  return some.map(withoutLabels).filter((quad) => {
    const index = left.indexOf(quad);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

describe('keepGoing with many faults in one file', () => {
  it('loses no whole record, and invents no triple', () =>
    check(
      fc.asyncProperty(fileOfManyFaults, async ({ stretches, layout, lengths, mode }) => {
        // The names of earlier records help to tell two faults from one, so each name comes first.
        const first = RECORD_TAGS.map((tag) => ({ record: [...tag, [['ex:n', '', '#']]] }));
        const parts = [
          ...first,
          ...stretches.flatMap(({ broken, whole, ...fault }) => [
            { record: broken, ...fault },
            ...whole.map((each) => ({ record: each })),
          ]),
        ];
        const texts = textsOf({ records: parts.map((part) => part.record), layout });
        const damaged = parts.map(
          ({ damage, choice }, n) => ALL_DAMAGE[damage]?.(texts[n], choice) ?? texts[n],
        );
        const input = document(damaged.join(''));
        const read = await outcome(cut(bytes(input), lengths), { mode, keepGoing: true });
        const all = await outcome([document(texts.join(''))]);
        const intact = texts.filter((text, n) => text === damaged[n]);
        const whole = await outcome([document(intact.join(''))]);
        assert.deepEqual(
          {
            lost: beyond(whole.quads, read.quads),
            invented: beyond(read.quads, all.quads),
            error: read.error,
          },
          { lost: [], invented: [], error: undefined },
          input,
        );
        assert.deepEqual(read, await outcome([bytes(input)], { mode, keepGoing: true }), input);
      }),
      100,
    ));
});
