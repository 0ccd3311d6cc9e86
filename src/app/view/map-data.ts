import type { Editor } from '../editor/index.ts';

/**
 * Data attributes for scripts that drive the page. `state` is the display's, `opened` counts the scenes opened, and
 * `camera` gives in pixels the map's corner within the element and a cell's side.
 */
export function describeOnElement(editor: Editor, map: HTMLElement): void {
  const { camera, status } = editor.display;
  let opened = 0;
  editor.onOpen(() => (map.dataset.opened = String(++opened)));
  status.subscribe(({ state }) => (map.dataset.state = state));
  camera.moved.subscribe(() => {
    const [[x, y], { left, top }] = [camera.toClient([0, 0]), map.getBoundingClientRect()];
    map.dataset.camera = `${x - left} ${y - top} ${camera.pixelsPerCell}`;
  });
}
