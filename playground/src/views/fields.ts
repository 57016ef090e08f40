// The views that list named values: a feed's channel and items, and a file's XMP.
import { counted, element, linkTo } from '../page/dom';
import { Pager, Panel, type View } from '../page/panel';
import type { Session } from '../page/session';
import type { Entry, Field } from '../worker/fields';

function listOf(fields: Field[]): HTMLElement {
  const pairs = fields.flatMap(({ name, text }) => [
    element('dt', {}, name),
    element('dd', { dir: 'auto' }, linkTo(text, text) ?? text),
  ]);
  return element('dl', {}, ...pairs);
}

function articleOf({ title, fields }: Entry, heading: 'h2' | 'h3'): HTMLElement {
  const name = element(heading, { dir: 'auto' }, title?.trim() || 'Untitled');
  return element('article', {}, name, listOf(fields));
}

abstract class PagedView implements View {
  protected readonly panel: Panel;
  protected readonly pager: Pager;
  protected firstRow = 0;

  constructor(
    id: string,
    protected readonly session: Session,
  ) {
    this.panel = new Panel(id);
    this.pager = new Pager(id, (row) => {
      this.firstRow = row;
      this.panel.content.scrollTop = 0;
      this.show();
    });
  }

  reset(): void {
    this.firstRow = 0;
    this.panel.say('Reading…');
  }

  show(): void {
    this.panel.fill(async () => {
      if (!this.session.summary?.failure) return this.draw();
      this.pager.show();
      return 'There is nothing to show until the error is mended. Lenient mode may repair it.';
    });
  }

  /** As the work of `Panel.fill`. */
  protected abstract draw(): Promise<string | undefined>;
}

export class FeedView extends PagedView {
  constructor(session: Session) {
    super('feed', session);
  }

  protected async draw(): Promise<undefined> {
    const { channel, items } = await this.session.ask((reader) => reader.feed(this.firstRow));
    this.pager.show(items);
    this.panel.content.replaceChildren(
      articleOf(channel, 'h2'),
      element('p', { className: 'divider' }, counted(items.total, 'item')),
      ...items.rows.map((item) => articleOf(item, 'h3')),
    );
  }
}

export class XmpView extends PagedView {
  constructor(session: Session) {
    super('xmp', session);
  }

  protected async draw(): Promise<string | undefined> {
    const fields = await this.session.ask((reader) => reader.xmp(this.firstRow));
    this.pager.show(fields);
    this.panel.content.replaceChildren(listOf(fields.rows));
    return fields.total === 0 ? 'This file has no XMP fields.' : undefined;
  }
}
