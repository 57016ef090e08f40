// Messages about the page as a whole.
import { find } from './dom';

const TOAST_TIME = 4000;
let toastTimer: number | undefined;

/** Says that something went well, for a moment. */
export function announce(text: string): void {
  find('#toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => find('#toast').replaceChildren(), TOAST_TIME);
}

/** Says that something failed, until it is dismissed. */
export function complain(cause: unknown): void {
  find('#notice').hidden = false;
  find('#notice-text').textContent = messageOf(cause);
}

export function dismiss(): void {
  find('#notice').hidden = true;
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
