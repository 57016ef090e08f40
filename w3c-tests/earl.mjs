// Runs the suites in standard mode and writes an EARL report, as Turtle, to standard output.
// The exit code is 1 if a test fails, and 2 without the data.
import { readFileSync } from 'node:fs';
import { findData, NO_DATA, PARTS } from './data.mjs';
import { readManifest, runTest } from './runner.mjs';

const project = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const date = `"${new Date().toISOString()}"^^xsd:dateTime`;

const HEADER = `@prefix dc: <http://purl.org/dc/terms/> .
@prefix doap: <http://usefulinc.com/ns/doap#> .
@prefix earl: <http://www.w3.org/ns/earl#> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

<> foaf:primaryTopic <#project> ; dc:issued ${date} .

<#project> a doap:Project, earl:TestSubject, earl:Software ;
  doap:name ${JSON.stringify(project.name)} ;
  doap:description ${JSON.stringify(project.description)}@en ;
  doap:programming-language "TypeScript" ;
  doap:release [ doap:revision ${JSON.stringify(project.version)} ] .

<#runner> a earl:Assertor, earl:Software ; doap:name "The test runner of ${project.name}" .
`;

function outcomeOf(test) {
  try {
    runTest(test, 'standard');
    return 'passed';
  } catch (error) {
    console.error(`${test.name} failed: ${error.message}`);
    process.exitCode = 1;
    return 'failed';
  }
}

const assertion = (test) => `
[] a earl:Assertion ;
  earl:assertedBy <#runner> ;
  earl:subject <#project> ;
  earl:test <${test.iri}> ;
  earl:mode earl:automatic ;
  earl:result [ a earl:TestResult ; earl:outcome earl:${outcomeOf(test)} ; dc:date ${date} ] .
`;

const data = findData();
if (data === undefined) {
  console.error(NO_DATA);
  process.exitCode = 2;
} else {
  const tests = PARTS.flatMap(({ path }) => readManifest(data, path));
  process.stdout.write(HEADER + tests.map(assertion).join(''));
}
