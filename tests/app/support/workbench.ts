import { signal } from '@preact/signals';
import { QUERIES } from '../../../src/app/core/display/queries.ts';
import { Editor } from '../../../src/app/core/index.ts';
import { toolGroups } from '../../../src/app/tools/index.tsx';
import { ToolRunner } from '../../../src/app/tools/runner.ts';
import { parseScene } from '../../../src/formats/index.ts';
import { Simulation } from '../../../src/simulation/index.ts';
import { playerView } from '../../../src/table/index.ts';

export const sceneOf = (fields) => parseScene({ format: 'torchlit', version: 1, ...fields });

export const OPEN_FLOOR = { grid: { width: 12, height: 10 } };

/** A display without a screen. Like the worker, it keeps its own simulation from the edits that it is sent. */
function headlessDisplay() {
  const display = {
    viewer: signal(null),
    work: signal(null),
    simulation: null,
    setOverlay() {},
    camera: { pixelsPerCell: 40 },
    get view() {
      return { value: display.viewer.value && playerView(display.simulation, display.viewer.value) };
    },
    open: (editable) => (display.simulation = new Simulation(editable.scene)),
    send: (edit) => display.simulation.apply(structuredClone(edit)),
    ask: Object.fromEntries(
      Object.entries(QUERIES).map(([name, query]) => [name, async (...rest) => query(display.simulation, ...rest)]),
    ),
  };
  return display;
}

export const pointerAt = (at, more = {}) => ({ at, reach: 0.2, shift: false, free: false, ...more });

/** An editor with all its tools, driven by positions in cells. */
export function workbench(fields) {
  const display = headlessDisplay();
  const editor = new Editor(display);
  editor.open(sceneOf(fields));
  const runner = new ToolRunner(editor, toolGroups(editor).flat());
  const drag = (points, more) => {
    runner.press(pointerAt(points[0], more));
    for (const point of points.slice(1)) runner.move(pointerAt(point, more));
    runner.release(pointerAt(points.at(-1), more));
  };
  return {
    editor,
    display,
    runner,
    drag,
    click: (at, more) => drag([at], more),
    use: (tool) => {
      runner.finish();
      editor.tool.value = tool;
    },
    terrain: () => rowsOf(editor.scene),
    walls: () => editor.scene.walls.map(({ kind, from, to }) => `${kind} ${from.join()} ${to.join()}`).sort(),
  };
}

export function rowsOf({ terrain, settings: { grid } }) {
  const text = Array.from(terrain, (solid) => (solid ? '#' : '.')).join('');
  return Array.from({ length: grid.height }, (_, y) => text.slice(y * grid.width, (y + 1) * grid.width));
}
