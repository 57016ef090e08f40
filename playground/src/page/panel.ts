// What the views have in common: content or a message in its place, and pages.
import { element, figure, find } from './dom';
import { messageOf } from './notices';

export interface View {
  /** Draws the view from the current reading. */
  show(): void;
  /** Forgets what the user chose in the last document, such as a page or a filter. */
  reset(): void;
  /** Stops offering to save what belongs to an earlier text. */
  outdate?(): void;
}

export const NO_TRIPLES = 'There are no triples to show.';

interface Part {
  start: number;
  size: number;
  total: number;
}

export class Panel {
  readonly content: HTMLElement;
  private readonly message: HTMLElement;

  constructor(id: string) {
    this.content = find(`#${id} .content`);
    this.message = find(`#${id} .message`);
  }

  /** `work` fills the content, or returns the reason why there is none. */
  fill(work: () => Promise<string | undefined>): void {
    work().then(
      (reason) => this.say(reason),
      (cause) => this.say(messageOf(cause), true),
    );
  }

  /** Shows a message in place of the content, or the content if there is no message. */
  say(text: string | undefined, isError = false): void {
    this.message.textContent = text ?? '';
    this.message.classList.toggle('error', isError);
    this.message.hidden = text === undefined;
    this.content.hidden = text !== undefined;
  }
}

export class Pager {
  private readonly range = element('span');
  private readonly previous = element('button', { ariaLabel: 'Previous page' }, '‹');
  private readonly next = element('button', { ariaLabel: 'Next page' }, '›');

  constructor(
    id: string,
    private readonly turnTo: (row: number) => void,
  ) {
    find(`#${id} .pager`).append(this.range, this.previous, this.next);
    this.show();
  }

  show({ start, size, total }: Part = { start: 0, size: 0, total: 0 }): void {
    const end = Math.min(start + size, total);
    const hasPages = total > size;
    this.range.textContent = hasPages
      ? `${figure(start + 1)}–${figure(end)} of ${figure(total)}`
      : '';
    const offer = (button: HTMLElement, row: number): void => {
      const exists = row >= 0 && row < total;
      button.hidden = !hasPages;
      // A button that became `disabled` would lose the keyboard's focus.
      button.ariaDisabled = String(!exists);
      button.onclick = exists ? () => this.turnTo(row) : null;
    };
    offer(this.previous, start - size);
    offer(this.next, end);
  }
}
