// The forms of `validate --report`, which services of continuous integration show beside the source.
import { isAbsolute, normalize, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { printable } from '../../common/problems';
import { toRfc3987 } from '../../grammar/iri-syntax';
import { isUrl } from '../inputs/origin';
import { json } from '../output';
import { displayName } from './messages';
import type { Report } from './reports';

/** The services find a file by its path from the root of the repository, where they run us. */
function pathOf(name: string): string {
  const path = relative('', name);
  return path.split(sep)[0] === '..' || isAbsolute(path)
    ? normalize(name)
    : path.replaceAll(sep, '/');
}

/** GitHub Actions, "Workflow commands". The runner undoes exactly these escapes. */
export const GITHUB: Report = {
  problem(name, { severity, code, line, column, message }) {
    const path = name === '-' || isUrl(name) ? displayName(name) : pathOf(name);
    const file = printable(path.replace(/[%\r\n:,]/g, encodeURIComponent));
    const text = message.replace(/[%\r\n]/g, encodeURIComponent);
    return `::${severity} file=${file},line=${line},col=${column},title=${code}::${text}\n`;
  },
  end: () => '',
};

function uriOf(name: string): string {
  if (isUrl(name)) return toRfc3987(name).replace(/[^\0-~]+/g, encodeURIComponent);
  const path = name === '-' ? 'stdin' : pathOf(name);
  if (isAbsolute(path)) return toRfc3987(pathToFileURL(path).href);
  return path.split('/').map(encodeURIComponent).join('/');
}

const SARIF_START = `{
"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
"version": "2.1.0",
"runs": [{
"columnKind": "utf16CodeUnits",
"results": [
`;

/** SARIF 2.1.0. The results are written as they come, and the rules that they name after them. */
export function sarifReport(): Report {
  const codes = new Set<string>();
  return {
    problem(name, { severity, code, line, column, message }) {
      const before = codes.size === 0 ? SARIF_START : ',';
      codes.add(code);
      // Section 3.11: braces mark placeholders, and brackets mark links.
      const text = message.replace(/[{}]/g, '$&$&').replace(/[\\[\]]/g, '\\$&');
      const physicalLocation = {
        artifactLocation: { uri: uriOf(name) },
        region: { startLine: line, startColumn: column },
      };
      const locations = [{ physicalLocation }];
      return before + json({ ruleId: code, level: severity, message: { text }, locations }, 0);
    },
    end(_totals, _wasAllRead, wasAllOpened) {
      const { version } = require('../../../package.json');
      const driver = { name: 'rdfxml', version, rules: [...codes].map((id) => ({ id })) };
      // Without this, an input that could not be opened would look like a clean one.
      const invocations = [{ executionSuccessful: wasAllOpened }];
      const rest = json({ invocations, tool: { driver } }, 0).slice('{'.length);
      return `${codes.size === 0 ? SARIF_START : ''}],\n${rest}]}\n`;
    },
  };
}
