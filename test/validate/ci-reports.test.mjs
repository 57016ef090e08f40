import assert from 'node:assert/strict';
import { SMALL, useFolder } from '../support/command-setting.mjs';

const NAME = 'in dir/a,b:100%é.ttl';
/** A warning whose message quotes awkward characters, and then an error. */
const TEXT = `<urn:s> <urn:p> "{0}[a](1)%0A\\n"^^<http://www.w3.org/2001/XMLSchema#int> .\n<urn:s> .`;

describe('rdfxml validate --report', () => {
  const folder = useFolder();
  beforeEach(() => folder.write({ [NAME]: TEXT, 'clean.rdf': SMALL }));

  it('github writes a workflow command for each problem', async () => {
    const { status, stdout } = await folder.run(['validate', '.', '--report=github']);
    const [warning, error, ...rest] = stdout.split('\n');
    const file = 'file=in dir/a%2Cb%3A100%25é.ttl';
    assert.ok(
      warning.startsWith(`::warning ${file},line=1,col=17,title=ill-typed-literal::`),
      warning,
    );
    assert.ok(warning.includes('{0}[a](1)%250A'), warning);
    assert.ok(error.startsWith(`::error ${file},line=2,col=9,title=malformed-turtle::This`), error);
    assert.deepEqual([status, rest], [1, ['']]);
  });

  it('sarif writes one log', async () => {
    const { status, stdout } = await folder.run(['validate', `./${NAME}`, '--report=sarif']);
    const { version, runs } = JSON.parse(stdout);
    const [{ tool, results }] = runs;
    assert.deepEqual([status, version, tool.driver.name], [1, '2.1.0', 'rdfxml']);
    assert.deepEqual(tool.driver.rules, [{ id: 'ill-typed-literal' }, { id: 'malformed-turtle' }]);
    assert.deepEqual(
      results.map(({ level }) => level),
      ['warning', 'error'],
    );
    assert.ok(results[0].message.text.includes('{{0}}\\[a\\](1)%0A'), results[0].message.text);
    assert.deepEqual(results[1].locations, [
      {
        physicalLocation: {
          artifactLocation: { uri: 'in%20dir/a%2Cb%3A100%25%C3%A9.ttl' },
          region: { startLine: 2, startColumn: 9 },
        },
      },
    ]);
  });

  it('sarif has an empty list of results for a clean input', async () => {
    const { status, stdout } = await folder.run(['validate', 'clean.rdf', '--report=sarif']);
    assert.deepEqual([status, JSON.parse(stdout).runs[0].results], [0, []]);
  });

  it('sarif says so if an input could not be read', async () => {
    const { status, stdout } = await folder.run(['validate', 'none.rdf', NAME, '--report=sarif']);
    const [{ invocations }] = JSON.parse(stdout).runs;
    assert.deepEqual([status, invocations], [2, [{ executionSuccessful: false }]]);
  });

  for (const flags of [['--report=junit'], ['--report=sarif', '--json']]) {
    it(`refuses ${flags.join(' ')}`, async () => {
      assert.equal((await folder.run(['validate', 'clean.rdf', ...flags])).status, 2);
    });
  }
});
