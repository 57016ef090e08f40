// The table of triples.
import type { Span } from '../input';
import { counted, element, find, linkTo } from '../page/dom';
import { complain } from '../page/notices';
import { NO_TRIPLES, Pager, Panel, type View } from '../page/panel';
import type { Session } from '../page/session';
import type { TermView } from '../worker/terms';
import type { TripleRow, TriplesPage } from '../worker/triples';

const COLUMNS = ['Subject', 'Predicate', 'Object', 'Graph'];
const CONTROLS = 'button, a';
const HINT = 'Pick a triple to see its source, or move the cursor to see the triples there.';

function cellOf({ kind, text, iri, suffix }: TermView): HTMLElement {
  const link = linkTo(iri, '↗');
  if (link) link.ariaLabel = `Open ${text}`;
  return element(
    'td',
    {},
    element('bdi', { className: kind, title: iri ?? '' }, kind === 'Literal' ? `"${text}"` : text),
    element('span', { className: 'suffix' }, suffix),
    link,
  );
}

export class TriplesView implements View {
  private readonly panel = new Panel('triples');
  private readonly pager = new Pager('triples', (row) => this.draw(row, false));
  private readonly filter = find<HTMLInputElement>('#filter');
  private readonly body = find('#triples tbody');
  private cursor: number | undefined;
  private firstRow = 0;

  constructor(
    private readonly session: Session,
    private readonly showSource: (span: Span) => void,
  ) {
    this.filter.oninput = () => this.draw(0, false);
    this.body.onkeydown = (event) => this.pressed(event);
  }

  reset(): void {
    this.filter.value = '';
    this.cursor = undefined;
    this.firstRow = 0;
    this.panel.content.scrollTop = 0;
  }

  show(): void {
    this.draw(this.firstRow, true);
  }

  follow(cursor: number): void {
    this.cursor = cursor;
    if (!find('#triples').hidden) this.show();
  }

  private draw(row: number, followsCursor: boolean): void {
    const query = { filter: this.filter.value, cursor: this.cursor, row, followsCursor };
    this.panel.fill(async () => {
      const page = await this.session.ask((reader) => reader.triples(query));
      this.firstRow = page.start;
      this.drawTable(page);
      if (followsCursor) this.scrollToMarked();
      else this.panel.content.scrollTop = 0;
      if (page.total > 0) return undefined;
      return this.session.summary!.triples > 0 ? 'No triple matches this filter.' : NO_TRIPLES;
    });
  }

  private drawTable(page: TriplesPage): void {
    const columns = COLUMNS.slice(0, this.session.summary!.hasNamedGraphs ? 4 : 3);
    const hasSource = page.rows[0]?.line !== undefined;
    const heads = columns.map((name) => element('th', {}, name));
    const line = hasSource && element('th', { className: 'line' }, 'Line');
    find('#triples thead').replaceChildren(element('tr', {}, line, ...heads));
    this.body.replaceChildren(...page.rows.map((row) => this.rowOf(row, columns.length)));
    this.letTabReach(this.body.querySelector('.marked') ?? this.body.firstElementChild);
    this.pager.show(page);
    const note = page.atCursor > 0 ? `${counted(page.atCursor, 'triple')} at the cursor.` : HINT;
    find('#at-cursor').textContent = hasSource ? note : '';
  }

  private rowOf({ triple, terms, line, isAtCursor }: TripleRow, columns: number): HTMLElement {
    const row = element('tr', {}, ...terms.slice(0, columns).map(cellOf));
    row.classList.toggle('marked', isAtCursor);
    if (line === undefined) return row;
    const button = element('button', { ariaLabel: `Show the source in line ${line}` }, `${line}`);
    row.prepend(element('td', { className: 'line' }, button));
    row.onclick = ({ target }) => {
      if (!(target instanceof HTMLAnchorElement)) this.pick(triple, row).catch(complain);
    };
    return row;
  }

  private async pick(triple: number, picked: HTMLElement): Promise<void> {
    const span = await this.session.ask((reader) => reader.sourceOf(triple));
    this.cursor = undefined;
    this.letTabReach(picked);
    for (const row of this.body.children) row.classList.toggle('marked', row === picked);
    find('#at-cursor').textContent = HINT;
    this.showSource(span!);
  }

  /** Tab stops in one row alone, and the arrow keys go to the others. */
  private letTabReach(row: Element | null): void {
    for (const control of this.body.querySelectorAll<HTMLElement>(CONTROLS)) {
      control.tabIndex = row?.contains(control) ? 0 : -1;
    }
  }

  private pressed(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const rows = [...this.body.children].filter((row) => row.querySelector(CONTROLS));
    const next = rows[rows.findIndex((row) => row.contains(event.target as Node)) + step];
    if (next === undefined) return;
    this.letTabReach(next);
    next.querySelector<HTMLElement>(CONTROLS)!.focus();
  }

  /** Scrolls the table alone. `scrollIntoView` would also move a phone's page away from the editor. */
  private scrollToMarked(): void {
    const marked = [...this.body.querySelectorAll<HTMLElement>('.marked')];
    const [first, last] = [marked[0], marked.at(-1)];
    if (!first || !last) return;
    const { content } = this.panel;
    const highest = first.offsetTop - find('#triples thead').offsetHeight;
    const lowest = last.offsetTop + last.offsetHeight - content.clientHeight;
    content.scrollTop = Math.min(highest, Math.max(lowest, content.scrollTop));
  }
}
