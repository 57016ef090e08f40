// The tabs, of which only the chosen one is drawn.
import type { Summary } from '../worker/reader';
import { find } from './dom';
import type { View } from './panel';

type Name = 'triples' | 'graph' | 'output' | 'feed' | 'xmp';

const tabOf = (name: Name): HTMLElement => find(`[aria-controls="${name}"]`);

export class Results {
  private readonly names: Name[];
  private chosen: Name = 'triples';

  constructor(private readonly views: Record<Name, View>) {
    this.names = Object.keys(views) as Name[];
    for (const name of this.names) tabOf(name).onclick = () => this.choose(name);
    find('[role="tablist"]').onkeydown = (event) => this.pressed(event);
    this.choose(this.chosen);
  }

  reset(): void {
    for (const view of Object.values(this.views)) view.reset();
  }

  /** What is shown belongs to an earlier text, until the next call of `show`. */
  outdate(): void {
    find('#results').ariaBusy = 'true';
    for (const view of Object.values(this.views)) view.outdate?.();
  }

  /** The views still hold an earlier text, so they are put away. */
  showNothing(): void {
    find('#results').ariaBusy = 'false';
    find('#results').classList.add('unread');
  }

  show({ route, hasXmp, failure, triples }: Summary): void {
    find('#results').ariaBusy = 'false';
    find('#results').classList.remove('unread');
    const partial = find('#partial');
    partial.hidden = failure === undefined || triples === 0;
    partial.textContent = `Reading stopped at the error in line ${failure?.line}. Only the triples before it are here.`;
    tabOf('feed').hidden = route !== 'feed';
    tabOf('xmp').hidden = !hasXmp;
    this.choose(tabOf(this.chosen).hidden ? 'triples' : this.chosen);
  }

  private choose(chosen: Name): void {
    this.chosen = chosen;
    for (const name of this.names) {
      tabOf(name).ariaSelected = String(name === chosen);
      tabOf(name).tabIndex = name === chosen ? 0 : -1;
      find(`#${name}`).hidden = name !== chosen;
    }
    this.views[chosen].show();
  }

  private pressed(event: KeyboardEvent): void {
    const offered = this.names.filter((name) => !tabOf(name).hidden);
    const at = offered.indexOf(this.chosen);
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.choose(offered.at(index % offered.length)!);
    tabOf(this.chosen).focus();
  }
}
