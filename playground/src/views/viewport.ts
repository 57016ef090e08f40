// The frame in which a drawing is moved and zoomed.
import Panzoom from '@panzoom/panzoom';
import { find } from '../page/dom';

const PAN_STEP = 48;
/** The room between the frame and a node that has the focus. */
const MARGIN = 8;
const PAN_KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** A pointer that has moved further than this many pixels has dragged, and not clicked. */
const CLICK_DISTANCE = 5;

export class Viewport {
  private readonly frame = find('#viewport');
  private readonly sheet = find('#sheet');
  private readonly panzoom = Panzoom(this.sheet, {
    canvas: true,
    duration: 0,
    // With `hidden`, the browser would scroll the frame to a node that gets the focus.
    overflow: 'clip',
    minScale: 0.5,
    maxScale: 40,
  });
  private pressed = { x: 0, y: 0 };

  /** `onPick` is given the element that was clicked, or on which Enter or Space was pressed. */
  constructor(private readonly onPick: (target: Element) => void) {
    const { frame, panzoom } = this;
    frame.addEventListener('wheel', panzoom.zoomWithWheel, { passive: false });
    frame.onkeydown = (event) => this.keyPressed(event);
    this.sheet.addEventListener('focusin', ({ target }) => this.bringIntoView(target as Element));
    frame.onpointerdown = ({ x, y }) => (this.pressed = { x, y });
    frame.onclick = ({ x, y, target, detail }) => {
      const distance = Math.hypot(x - this.pressed.x, y - this.pressed.y);
      // A click from a screen reader has no pointer, and the detail 0.
      if (detail === 0 || distance <= CLICK_DISTANCE) onPick(target as Element);
    };
    find('#zoom-in').onclick = () => panzoom.zoomIn();
    find('#zoom-out').onclick = () => panzoom.zoomOut();
    find('#fit').onclick = () => this.fit();
  }

  show(drawing: Element): void {
    const hadFocus = this.frame.contains(document.activeElement);
    this.sheet.replaceChildren(drawing);
    if (hadFocus) this.frame.focus();
  }

  /** At the scale 1, the style sheet shrinks the drawing to the frame. */
  fit(): void {
    this.panzoom.reset({ animate: false });
  }

  private bringIntoView(node: Element): void {
    if (!node.matches(':focus-visible')) return;
    const [inner, outer] = [node.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const shift = (start: 'left' | 'top', end: 'right' | 'bottom'): number =>
      Math.max(outer[start] + MARGIN - inner[start], Math.min(0, outer[end] - MARGIN - inner[end]));
    this.moveBy(shift('left', 'right'), shift('top', 'bottom'));
  }

  /** In pixels of the screen. */
  private moveBy(x: number, y: number): void {
    const scale = this.panzoom.getScale();
    this.panzoom.pan(x / scale, y / scale, { relative: true });
  }

  private keyPressed(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const direction = PAN_KEYS[key];
    if (direction) this.moveBy(direction[0] * PAN_STEP, direction[1] * PAN_STEP);
    else if (key === '+' || key === '=') this.panzoom.zoomIn();
    else if (key === '-') this.panzoom.zoomOut();
    else if (key === 'Enter' || key === ' ') this.onPick(target as Element);
    else return;
    event.preventDefault();
  }
}
