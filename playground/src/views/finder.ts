// The search for a resource to draw.
import { element, find } from '../page/dom';
import { complain } from '../page/notices';
import type { Session } from '../page/session';
import type { Resource } from '../worker/graph';

export class Finder {
  private readonly input = find<HTMLInputElement>('#search');
  private readonly list = find('#found');

  constructor(
    private readonly session: Session,
    private readonly onPick: (name: string) => void,
  ) {
    this.input.oninput = () => this.search().catch(complain);
    const finder = find('#finder');
    finder.onkeydown = (event) => this.pressed(event);
    // Safari gives a clicked button no focus, so the list would close before the click.
    this.list.onmousedown = (event) => event.preventDefault();
    document.addEventListener('click', ({ target }) => {
      if (!finder.contains(target as Node)) this.close();
    });
    finder.addEventListener('focusout', ({ relatedTarget }) => {
      if (!finder.contains(relatedTarget as Node | null)) this.close();
    });
  }

  clear(): void {
    this.input.value = '';
    this.close();
  }

  close(): void {
    this.list.hidden = true;
  }

  private async search(): Promise<Resource[]> {
    const words = this.input.value;
    const found = await this.session.ask((reader) => reader.search(words));
    const rows = found.map(({ name, text, foundBy }) => {
      const parts = [element('bdi', {}, text), element('bdi', { className: 'suffix' }, foundBy)];
      return element('li', {}, element('button', { onclick: () => this.pick(name) }, ...parts));
    });
    if (rows.length === 0) rows.push(element('li', { className: 'foot' }, 'Nothing was found.'));
    this.list.replaceChildren(...rows);
    this.list.hidden = this.input.value.trim() === '';
    return this.list.hidden ? [] : found;
  }

  private pick(name: string): void {
    this.clear();
    this.input.focus();
    this.onPick(name);
  }

  private pressed(event: KeyboardEvent): void {
    const stops = [this.input, ...this.list.querySelectorAll('button')];
    const at = stops.indexOf(event.target as HTMLInputElement);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Escape') {
      this.clear();
      this.input.focus();
    } else if (event.key === 'Enter' && at === 0) {
      // The list may still be that of an earlier key, so the search is made again.
      this.search().then(([best]) => best && this.pick(best.name), complain);
    } else return;
    event.preventDefault();
  }
}
