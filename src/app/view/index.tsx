import './view.css';
import { effect, untracked } from '@preact/signals';
import {
  BrickWall,
  Eye,
  Flame,
  Grid3x3,
  Maximize,
  NotebookText,
  PanelRight,
  Sparkles,
  Thermometer,
  TriangleAlert,
  X,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { cellBox } from '../../geometry/index.ts';
import { isDoor } from '../../scene/index.ts';
import { Button, IconButton, Menu, type MenuItem, motionWanted, Progress, toggleMotion } from '../../ui/index.ts';
import type { Display } from '../core/display/display.ts';
import { type Command, type Editor, type Feature, notesShown, type Page } from '../core/index.ts';
import { Corner, markShapes } from './corner.tsx';
import { followPointedCell } from './reading.ts';
import { holdView, notesCommand, toggleViewCommand, viewChoices, viewerName } from './viewers.ts';

/**
 * Data attributes for scripts that drive the page. `state` is the display's, `opened` counts the scenes opened, and
 * `camera` gives in pixels the map's corner within the element and a cell's side.
 */
function describeOnElement(editor: Editor, map: HTMLElement): void {
  const { camera, status } = editor.display;
  let opened = 0;
  editor.onOpen(() => (map.dataset.opened = String(++opened)));
  status.subscribe(({ state }) => (map.dataset.state = state));
  camera.moved.subscribe(() => {
    const [[x, y], { left, top }] = [camera.toClient([0, 0]), map.getBoundingClientRect()];
    map.dataset.camera = `${x - left} ${y - top} ${camera.pixelsPerCell}`;
  });
}

/** Shows that the map is taking a while to light, and lets the user stop that and take it up again. */
function LightingCard({ display }: { readonly display: Display }): VNode | null {
  const work = display.work.value;
  if (!work) return null;
  const isStopped = work.state === 'stopped';
  return (
    <section class="card lighting-card" aria-label="Lighting">
      <p role="status">
        {isStopped ? 'Lighting is stopped, so the map is not drawn. A closer view lights sooner.' : 'Lighting the map…'}
      </p>
      {!isStopped && <Progress label="Lighting" share={work.share} />}
      <Button onClick={() => (isStopped ? display.resume() : display.stop())}>{isStopped ? 'Resume' : 'Cancel'}</Button>
    </section>
  );
}

const STYLES = [
  { value: 'torchlight', label: 'Torchlight', icon: Flame, key: '1' },
  { value: 'heatmap', label: 'Heatmap', icon: Thermometer, key: '2' },
] as const;

const WALL_TOOLS = ['wall', 'trace', 'door', 'erase'];

const ZOOM_STEP = 1.4;

function ViewAs({ editor, notes }: { readonly editor: Editor; readonly notes: Command }): VNode {
  const name = viewerName(editor);
  const groups = (): MenuItem[][] =>
    [...viewChoices(editor), ...(name ? [[{ ...notes, name: notes.label }]] : [])].map((group) =>
      group.map((choice) => ({
        label: choice.name,
        icon: choice.icon,
        checked: choice.checked?.(),
        run: () => editor.run(choice),
      })),
    );
  return (
    <div class={name ? 'view-as viewing' : 'view-as'}>
      <Menu
        label={name ? `View as ${name}` : 'View as'}
        text={name ? `As ${name}` : undefined}
        icon={Eye}
        groups={groups}
      />
      {notesShown.value && (
        <IconButton icon={NotebookText} label={notes.label} pressed onClick={() => editor.run(notes)} />
      )}
      {name && (
        <IconButton icon={X} label="Back to the GM's view" onClick={() => (editor.display.viewer.value = null)} />
      )}
    </div>
  );
}

function Trouble({ editor }: { readonly editor: Editor }): VNode | null {
  const status = editor.display.status.value;
  if (status.state !== 'failed') return null;
  return (
    <div class="card trouble" role="alert">
      <TriangleAlert aria-hidden="true" />
      <p>{status.message}</p>
    </div>
  );
}

export function view(editor: Editor, { map }: Page): Feature {
  const { display, panel } = editor;
  const { camera, style, showGrid, showWalls } = display;
  const reading = followPointedCell(editor);
  holdView(editor);
  describeOnElement(editor, map);
  effect(() => {
    const read = editor.tool.value === 'select' ? reading.value : null;
    const shapes = read
      ? [{ type: 'rect', box: cellBox(...read.cell), tone: 'muted', width: 1 } as const, ...markShapes(editor, read)]
      : [];
    untracked(() => display.setOverlay('marks', shapes));
  });

  effect(() => {
    const hasWalls = editor.selection.value.length > 0 && editor.selected('walls').some((wall) => !isDoor(wall));
    display.editsWalls.value = hasWalls || WALL_TOOLS.includes(editor.tool.value) || display.isByDay.value;
  });

  const zoom = [
    {
      id: 'zoom-out',
      label: 'Zoom out',
      icon: ZoomOut,
      keys: ['-'],
      repeats: true,
      menu: ['View', 2],
      run: () => camera.zoomBy(1 / ZOOM_STEP),
    },
    {
      id: 'zoom-in',
      label: 'Zoom in',
      icon: ZoomIn,
      keys: ['+', '='],
      repeats: true,
      menu: ['View', 2],
      run: () => camera.zoomBy(ZOOM_STEP),
    },
    { id: 'zoom-fit', label: 'Fit the map', icon: Maximize, keys: ['0'], menu: ['View', 2], run: () => camera.fit() },
  ] as const satisfies Command[];
  const grid = {
    id: 'grid',
    label: 'Grid',
    icon: Grid3x3,
    keys: ['G'],
    menu: ['View', 0],
    checked: () => showGrid.value,
    run: () => (showGrid.value = !showGrid.value),
  } as const satisfies Command;
  const notes = notesCommand(editor);
  const fixed: Command[] = [
    ...STYLES.map(
      ({ value, label, icon, key }): Command => ({
        id: `style-${value}`,
        label,
        icon,
        keys: [key],
        menu: ['View', 0],
        checked: () => style.value === value,
        run: () => (style.value = value),
      }),
    ),
    grid,
    {
      id: 'wall-lines',
      label: 'Wall lines',
      icon: BrickWall,
      menu: ['View', 0],
      checked: () => showWalls.value,
      run: () => (showWalls.value = !showWalls.value),
    },
    {
      id: 'motion',
      label: 'Flicker and glide',
      icon: Sparkles,
      menu: ['View', 0],
      checked: () => motionWanted.value,
      run: toggleMotion,
    },
    toggleViewCommand(editor),
    notes,
    ...zoom,
    {
      id: 'side-panel',
      label: 'Side panel',
      icon: PanelRight,
      keys: ['\\'],
      menu: ['View', 3],
      checked: () => panel.isOpen.value,
      run: () => (panel.isOpen.value = !panel.isOpen.value),
    },
  ];

  return {
    commands: fixed,
    searchable: () => viewChoices(editor).flat(),
    TopBarEnd: () => (
      <>
        <ViewAs editor={editor} notes={notes} />
        <div class="segmented style-switch" role="group" aria-label="Style">
          {STYLES.map(({ value, label, icon }) => (
            <Button
              key={value}
              variant="quiet"
              icon={icon}
              title={label}
              aria-label={label}
              aria-pressed={style.value === value}
              onClick={() => (style.value = value)}
            >
              <span>{label}</span>
            </Button>
          ))}
        </div>
      </>
    ),
    Layer: () => (
      <>
        {display.status.value.state !== 'failed' && <Corner editor={editor} map={map} reading={reading} />}
        <div class="card map-buttons" role="group" aria-label="Map view">
          <IconButton icon={grid.icon} label={grid.label} pressed={grid.checked()} onClick={grid.run} />
          {zoom.map(({ id, icon, label, run }) => (
            <IconButton data-repeats key={id} icon={icon} label={label} onClick={run} />
          ))}
        </div>
        <LightingCard display={display} />
        <Trouble editor={editor} />
      </>
    ),
  };
}
