import { isSecondPress } from '../../../ui/index.ts';
import type { Editor } from '../../core/index.ts';
import type { ToolRunner } from '../runner.ts';
import type { Pointer } from '../tool.ts';

/** In screen pixels. */
const MOUSE_REACH = 8;
const FINGER_REACH = 16;

/** Passes the mouse, pen or first finger on the map to the tools. The display keeps panning and zooming to itself. */
export function listenToPointer(editor: Editor, runner: ToolRunner, map: HTMLElement): void {
  const { camera } = editor.display;
  const pointerOf = (event: PointerEvent): Pointer => ({
    at: camera.toCell(event.clientX, event.clientY),
    reach: (event.pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH) / camera.pixelsPerCell,
    shift: event.shiftKey,
    free: event.altKey || event.ctrlKey || event.metaKey,
  });
  let held: number | null = null;

  let lastDown: PointerEvent | undefined;
  map.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    // First, so that a field which is being typed in makes its edit to what is selected now.
    map.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    getSelection()?.removeAllRanges();
    editor.keyboardCursor.value = false;
    held = event.pointerId;
    map.setPointerCapture(held);
    if (event.pointerType !== 'mouse') runner.press({ ...pointerOf(event), isSecond: isSecondPress(lastDown, event) });
    lastDown = event;
  });
  // Only this event has the system's own count of a mouse's clicks.
  map.addEventListener('mousedown', ({ button, detail }) => {
    if (button === 0 && held !== null && lastDown?.pointerType === 'mouse')
      runner.press({ ...pointerOf(lastDown), isSecond: detail > 1 });
  });
  map.addEventListener('pointermove', (event) => {
    if (held === null ? !event.isPrimary : event.pointerId !== held) return;
    editor.keyboardCursor.value = false;
    runner.move(pointerOf(event));
  });
  map.addEventListener('pointerup', (event) => {
    if (event.pointerId !== held) return;
    held = null;
    runner.release(pointerOf(event));
    // A lifted finger hovers nowhere, but its cell stays explained.
    if (event.pointerType === 'touch') runner.lift();
  });
  const abandon = (): void => {
    if (held === null) return;
    held = null;
    runner.cancel();
    runner.leave();
  };
  map.addEventListener('pointercancel', abandon);
  map.addEventListener('lostpointercapture', (event) => event.target === map && abandon());
  map.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && runner.leave());
  // Otherwise a quick stroke starts a fling in the browser, which swallows the next tap on a button.
  map.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  // Alt turns snapping off. Firefox would answer its release with the menu bar, which then takes the keys.
  addEventListener('keyup', (event) => event.key === 'Alt' && map.matches(':hover') && event.preventDefault());
}
