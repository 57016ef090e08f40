// The verdict on the input, and the list of its problems.
import type { Problem } from 'rdfxml-kit';
import type { Summary } from '../worker/reader';
import { counted, element, figure, find } from './dom';

const ROUTE_NAMES: Record<Summary['route'], string> = {
  rdfxml: 'RDF/XML',
  feed: 'an RSS feed',
  host: 'embedded RDF',
  turtle: 'Turtle',
};

function showStatus(text: string, verdict = ''): void {
  find('#problems').ariaBusy = 'false';
  const status = find('#status');
  status.textContent = text;
  status.className = verdict;
}

/** What is shown belongs to an earlier text, until the next message or list. */
export function outdateProblems(): void {
  find('#problems').ariaBusy = 'true';
}

/** Shows a message in place of the verdict and the problems. */
export function showMessage(text: string, verdict?: 'error'): void {
  showStatus(text, verdict);
  find('#problem-list').replaceChildren();
}

/** Without `goTo` the input is not in the editor, and a problem cannot be picked. */
export function showProblems(summary: Summary, goTo?: (problem: Problem) => void): void {
  const { errors, warnings, problems, triples, route, failure } = summary;
  const counts = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')];
  const verdict = counts.filter(Boolean).join(' and ') || 'No problems';
  showStatus(
    `${verdict}. Read ${counted(triples, 'triple')} as ${ROUTE_NAMES[route]}.`,
    errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'clean',
  );
  const rows = problems.map((problem) => {
    const { severity, line, column, message, code } = problem;
    const content = element(
      goTo ? 'button' : 'div',
      { className: 'problem', onclick: () => goTo?.(problem) },
      element('span', { className: `place ${severity}` }, `${severity} ${line}:${column}`),
      element('span', {}, message, ' ', element('code', {}, code)),
    );
    return element('li', {}, content);
  });
  const unlisted = errors + warnings - problems.length;
  const more = `${figure(unlisted)} more are not listed. “rdfxml validate FILE” reports them all.`;
  if (unlisted > 0) rows.push(element('li', { className: 'foot' }, more));
  const hint = `If this is not ${ROUTE_NAMES[route]}, choose what it is under “Read as”.`;
  if (goTo && failure?.line === 1) rows.push(element('li', { className: 'foot' }, hint));
  find('#problem-list').replaceChildren(...rows);
}
