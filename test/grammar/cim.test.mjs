import assert from 'node:assert/strict';
import { about, assertValid, outcome } from '../support/grammar.mjs';
import { document } from '../support/rdf.mjs';

const UUID = '3f2a9c10-5b7e-4d21-9a44-0c6e1b8d7f01';
const URN = `<urn:uuid:${UUID}>`;
const CIM = { cim: true, baseIRI: undefined };
const statements = (name, nodes) => `<ex:${name} rdf:parseType="Statements">${nodes}</ex:${name}>`;

describe('the cim option', () => {
  for (const name of [`_${UUID}`, `_${UUID.toUpperCase()}`, UUID, `_${UUID.replaceAll('-', '')}`]) {
    it(`reads ${name} as a urn:uuid: IRI, with no base`, () => {
      const input = document(`<ex:A rdf:ID="${name}"/>
        <ex:B rdf:about="#${name}"><ex:p rdf:resource="#${name}"/><ex:r rdf:resource="${name}"/><ex:q rdf:resource="urn:uuid:${name}"/></ex:B>`);
      assertValid(input, `${URN} a ex:A, ex:B; ex:p ${URN}; ex:q ${URN}; ex:r ${URN}.`, CIM);
    });
  }

  it('leaves other names, and texts, as they are', () => {
    const input = document(
      `<ex:A rdf:ID="_${UUID}_1" ex:p="#_${UUID}"><ex:q rdf:resource="b#_${UUID}"/></ex:A>`,
    );
    assertValid(input, `<#_${UUID}_1> a ex:A; ex:p "#_${UUID}"; ex:q <b#_${UUID}>.`, { cim: true });
  });

  it('refuses two rdf:IDs for one UUID', () => {
    const input = document(`<ex:A rdf:ID="_${UUID}"/><ex:A rdf:ID="_${UUID.toUpperCase()}"/>`);
    assert.equal(outcome(input, CIM).error.code, 'duplicate-id');
  });

  it('reads "Statements" as graphs, each of which may have the same rdf:ID', () => {
    const node = (value) => `<rdf:Description rdf:ID="_${UUID}" ex:p="${value}"/>`;
    const input = about(
      `${statements('new', node(1))}${statements('old', node(2))}${statements('none', '')}<ex:p/>`,
    );
    assertValid(
      input,
      `<#s> ex:new _:new; ex:old _:old; ex:none []; ex:p "". _:new { ${URN} ex:p "1" } _:old { ${URN} ex:p "2" }`,
      { cim: true },
    );
  });

  it('is named by the notice on "Statements"', () => {
    const { warnings } = outcome(about(statements('new', '')));
    assert.match(warnings[0].message, /the cim option\./);
  });
});
