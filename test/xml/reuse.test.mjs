// The reader remembers names, terms and entities, so that it need not work them out again.
import assert from 'node:assert/strict';
import { DataFactory } from 'rdf-data-factory';
import { parse } from 'rdfxml-kit/parse';
import { document, EX } from '../support/rdf.mjs';
import { doctype, node, values } from '../support/xml.mjs';

/** Each IRI that it makes goes into `made`. */
function recordingFactory(made) {
  const factory = new DataFactory();
  const namedNode = factory.namedNode.bind(factory);
  factory.namedNode = (iri) => made[made.push(namedNode(iri)) - 1];
  return factory;
}

// Other tests may have filled the table of names. A name then gets in only after some dozen uses.
const USES = 1000;

describe('a name that is used again and again', () => {
  const input = document('<ex:Often ex:attribute="a"><ex:element/></ex:Often>'.repeat(USES));

  it('does not ask the factory for a term each time', () => {
    const made = [];
    assert.equal(parse(input, { dataFactory: recordingFactory(made) }).length, 3 * USES);
    assert.ok(made.length < USES / 2, `The factory made ${made.length} IRIs.`);
  });

  it('gets its term from the factory of its own document', () => {
    parse(input);
    const made = [];
    const quads = parse(input, { dataFactory: recordingFactory(made) });
    const own = new Set(made);
    assert.ok(quads.every(({ predicate }) => own.has(predicate)));
  });
});

describe('names that are alike', () => {
  it('are told apart, even if there are too many to remember', () => {
    // These 32,768 names are made of the same four parts, so many differ in one place only.
    const longer = (names) =>
      names.flatMap((name) => ['Aa', 'BB', 'a', 'é'].map((end) => name + end));
    const names = Array.from({ length: 7 }).reduce(longer, ['n', 'm']);
    const quads = parse(node(names.map((name) => `<ex:${name}></ex:${name}>`).join('')));
    const wrong = names.filter((name, index) => quads[index].predicate.value !== EX + name);
    assert.deepEqual(wrong, []);
  });
});

describe('an entity that is used in both an attribute and a text', () => {
  it('has its white space normalised only in the attribute, whichever comes first', () => {
    const prolog = doctype('<!ENTITY e "a\tb\nc">');
    const [attribute, text] = ['<ex:p ex:q="&e;"/>', '<ex:p>&e;</ex:p>'];
    const literals = (properties) =>
      values(node(properties, prolog)).filter((value) => /^a\s/.test(value));
    assert.deepEqual(literals(attribute + text), ['a b c', 'a\tb\nc']);
    assert.deepEqual(literals(text + attribute), ['a\tb\nc', 'a b c']);
  });
});
