/**
 * How each mode treats a problem.
 *
 * - `notice`: allowed by the specification, or outside it. A warning in every mode.
 * - `harmless`: wrong, with nothing to guess. An error in strict mode only.
 * - `repairable`: an error, except in lenient mode, which applies `repair` and warns.
 * - `fatal`: an error in every mode.
 * - `model`: breaks the RSS content model. A warning to a reader, an error to the validator.
 */
type Treatment =
  { kind: 'notice' | 'fatal' | 'model' } | { kind: 'harmless' | 'repairable'; repair: string };

const notice = { kind: 'notice' } as const;
const fatal = { kind: 'fatal' } as const;
const model = { kind: 'model' } as const;
const harmless = (repair: string) => ({ kind: 'harmless', repair }) as const;
const repairable = (repair: string) => ({ kind: 'repairable', repair }) as const;

export const PROBLEMS = {
  // Bytes and XML
  'unknown-encoding': fatal,
  'invalid-bytes': repairable('they become U+FFFD'),
  'control-character': repairable('it is removed'),
  'empty-input': fatal,
  'unexpected-end': fatal,
  'mismatched-tag': fatal,
  'malformed-xml': fatal,
  'malformed-dtd': fatal,
  'late-declaration': harmless('the white space is ignored'),
  'loose-xml': harmless('it is read as it stands'),
  'junk-after-root': repairable('the rest of the input is ignored'),
  'bare-ampersand': repairable('it is kept as text'),
  'bare-less-than': repairable('it is kept as text'),
  'bare-cdata-end': repairable('it is kept as text'),
  'html-entity': repairable('it is read as in HTML'),
  'undeclared-entity': repairable('it is kept as text'),
  'bad-character-reference': repairable('it is removed, unless it is half of a surrogate pair'),
  'recursive-entity': fatal,
  'external-entity': fatal,
  'external-parameter-entity': repairable('it counts as empty'),
  'bad-namespace': fatal,
  'undeclared-prefix': repairable('it gets its usual namespace'),
  'unbound-prefix': fatal,
  'misspelt-namespace': repairable('it is read as meant'),
  'limit-exceeded': fatal,
  'skipped-record': notice,

  // RDF/XML
  'not-rdfxml': fatal,
  'no-namespace': fatal,
  'forbidden-name': fatal,
  'conflicting-attributes': fatal,
  'bad-triple-term': fatal,
  'no-base': fatal,
  'not-rfc-3987': repairable('what it cannot hold is percent-encoded'),
  'attribute-on-root': harmless('it is ignored'),
  'redundant-datatype': harmless('the literal keeps its language'),
  'space-in-empty-property': harmless('the white space is ignored'),
  'ill-formed-language': harmless('it is used all the same'),
  'unknown-served-version': harmless('it is ignored'),
  'unsupported-version': repairable('it is read as RDF 1.2'),
  'duplicate-id': repairable('both name the same resource'),
  'invalid-id': repairable('it is used all the same, without a leading "#"'),
  'invalid-iri': repairable('it is trimmed and percent-encoded'),
  'relative-namespace': repairable('it is resolved against the base'),
  'invalid-language': repairable('"_" becomes "-", and a tag that is still invalid is dropped'),
  'invalid-direction': repairable('it is ignored'),
  'missing-language': harmless('the literal is a plain string'),
  'unqualified-attribute': repairable(
    'it is left out of the graph, unless it is nodeID or datatype',
  ),
  'misplaced-attribute': repairable('it is ignored'),
  'about-on-property': repairable('it is read as rdf:resource'),
  'stray-text': repairable('it is left out of the graph'),
  'markup-in-text': repairable('the markup is part of the text'),
  'missing-node': repairable('the element is read as a node too'),
  'extra-object': repairable('it is one more value of the property'),
  'unknown-rdf-name': notice,
  'unknown-parse-type': notice,
  'unused-datatype': notice,
  'needs-version': notice,
  'unsupported-direction': notice,
  'bare-version': notice,

  // Feeds
  'relative-iri': repairable('it stays relative'),
  'missing-namespace': repairable('it is read as RSS 1.0'),
  'unusable-name': repairable('what it names is left out of the graph'),
  'no-channel': fatal,
  'text-before-root': repairable('it is passed over'),
  'extra-element': model,
  'undefined-element': model,
  'missing-element': model,
  'repeated-element': model,
  'missing-about': model,
  'duplicate-about': model,
  'bad-reference': model,
  'invalid-value': model,
  'invalid-date': model,
  'missing-time-zone': notice,
  'missing-item': notice,
  'unlisted-item': notice,
  'no-items': notice,
  'unusual-root': notice,

  // Embedded blocks
  'corrupt-file': fatal,
  'password-required': fatal,
  'missing-dependency': fatal,
  'no-packet': fatal,
  'cut-off-file': repairable('what is left of it is read'),
  'broken-block': repairable('what is broken is skipped, a whole block at a time'),
  'damaged-pdf': harmless('it is read as far as it can be'),
  'no-block': notice,
  'several-packets': notice,
  'missing-extended-xmp': notice,

  // Lints
  'iri-syntax': notice,
  'name-as-iri': notice,
  'ill-typed-literal': notice,
  'near-namespace': notice,
  'undefined-term': notice,
  'literal-for-resource': notice,

  // Other syntaxes
  'malformed-turtle': fatal,
  'misleading-name': notice,
  'loose-lines': harmless('it is read as it stands'),
  'unportable-name': notice,
  'unwritable-term': fatal,
  unformattable: fatal,
} as const satisfies Record<string, Treatment>;

/** The stable name of a kind of problem. */
export type ProblemCode = keyof typeof PROBLEMS;

export type FatalCode = {
  [Code in ProblemCode]: (typeof PROBLEMS)[Code]['kind'] extends 'fatal' ? Code : never;
}[ProblemCode];
