// The drawing of the graph, and the walk from one resource to the next.
import { Background } from '../page/background';
import { find } from '../page/dom';
import { NO_TRIPLES, Pager, Panel, type View } from '../page/panel';
import { download } from '../page/saving';
import type { Session } from '../page/session';
import type { Excerpt } from '../worker/graph';
import type { Graphviz, Layout } from '../worker/graphviz';
import { Finder } from './finder';
import { Viewport } from './viewport';

/** The DOT gives Graphviz no link and no markup, so its SVG holds the input only as text. */
function drawingOf({ svg, names }: Layout, { resources, focus }: Excerpt): Element {
  const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml');
  if (parsed.querySelector('parsererror')) throw new Error('Graphviz could not draw this graph.');
  const texts = new Map(resources.map(({ name, text }) => [name, text]));
  for (const node of parsed.querySelectorAll<SVGElement>('.node')) {
    const name = names.get(node.id) ?? '';
    if (!texts.has(name)) continue;
    const title = parsed.createElementNS(node.namespaceURI, 'title');
    title.textContent = name;
    node.prepend(title);
    node.dataset.name = name;
    node.tabIndex = 0;
    node.role = 'button';
    node.ariaLabel = texts.get(name)!;
    node.classList.toggle('focus', name === focus?.name);
  }
  return parsed.documentElement;
}

export class GraphView implements View {
  private readonly panel = new Panel('graph');
  private readonly pager = new Pager('graph', (start) => this.walk(this.trail, start));
  private readonly viewport = new Viewport((target) => {
    const name = target.closest<SVGElement>('[data-name]')?.dataset.name;
    if (name !== undefined) this.visit(name);
  });
  private readonly graphviz = new Background<Graphviz>(
    () => new Worker(new URL('../worker/graphviz.ts', import.meta.url), { type: 'module' }),
  );
  private readonly finder: Finder;
  private readonly save = find<HTMLButtonElement>('#download-svg');
  /** The names of the resources that the user has walked to. The last one is drawn. */
  private trail: string[] = [];
  private start = 0;
  /** After an edit, the drawing stays where the user has moved it. */
  private needsFit = true;

  constructor(private readonly session: Session) {
    this.finder = new Finder(session, (name) => this.visit(name));
    find('#back').onclick = () => this.walk(this.trail.slice(0, -1));
    find('#whole').onclick = () => this.walk([]);
  }

  reset(): void {
    this.trail = [];
    this.start = 0;
    this.needsFit = true;
    this.finder.clear();
    this.panel.say('Drawing…');
  }

  outdate(): void {
    this.save.disabled = true;
    this.finder.close();
  }

  show(): void {
    this.outdate();
    this.panel.fill(async () => {
      const excerpt = await this.session.ask((reader) =>
        reader.excerpt(this.trail.at(-1), this.start),
      );
      this.graphviz.cancel();
      this.showWalk(excerpt);
      if (excerpt.total === 0) return NO_TRIPLES;
      const layout = await this.graphviz.run((graphviz) => graphviz.layOut(excerpt.dot));
      this.viewport.show(drawingOf(layout, excerpt));
      if (this.needsFit) this.viewport.fit();
      this.needsFit = false;
      this.save.disabled = false;
      this.save.onclick = () =>
        download(new Blob([layout.svg], { type: 'image/svg+xml' }), 'graph.svg');
      return undefined;
    });
  }

  private visit(name: string): void {
    this.walk(name === this.trail.at(-1) ? this.trail : [...this.trail, name]);
  }

  private walk(trail: string[], start = 0): void {
    this.trail = trail;
    this.start = start;
    this.needsFit = true;
    this.show();
  }

  private showWalk(excerpt: Excerpt): void {
    const bar = find('#walk');
    if (!excerpt.focus && bar.contains(document.activeElement)) this.panel.content.focus();
    bar.hidden = excerpt.focus === undefined;
    find('#focus').textContent = excerpt.focus?.text ?? '';
    find('#back').ariaDisabled = String(this.trail.length === 0);
    find('#whole').hidden = !excerpt.isSmall;
    this.pager.show(excerpt);
  }
}
