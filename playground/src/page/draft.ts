import { find } from './dom';
import type { Shared } from './links';

/** Guards the text that the user has typed or pasted, of which there may be no other copy. */
export class Draft {
  /** Whether the editor holds such a text. */
  isEdited = false;
  private readonly button = find('#restore');

  constructor(private readonly restore: (draft: Shared) => void) {
    window.onbeforeunload = (event) => {
      if (this.isEdited || !this.button.hidden) event.preventDefault();
    };
  }

  /** Offers to bring back a text that an example, a file or a link is about to replace. */
  keep(draft: Shared): void {
    this.button.hidden = false;
    this.button.onclick = () => {
      this.button.hidden = true;
      this.restore(draft);
      this.isEdited = true;
    };
  }
}
