import { signal } from '@preact/signals';
import { Brush, Eraser, PaintBucket, Slash } from 'lucide-preact';
import { cellOf, runsJoinedTo } from '../../geometry/index.ts';
import { type GroundKind, isSolid, type Point, type Run } from '../../scene/index.ts';
import { Segmented, Select } from '../../ui/index.ts';
import type { Editor } from '../core/index.ts';
import { GROUND_CHOICES, MATERIALS } from '../core/items/choices.tsx';
import { strokeRuns } from './shapes/cells.ts';
import type { Feedback, Gesture, Tool } from './tool.ts';

const MODES = [
  { value: 'brush', label: 'Brush', icon: Brush },
  { value: 'line', label: 'Line', icon: Slash },
  { value: 'fill', label: 'Fill', icon: PaintBucket },
  { value: 'eraser', label: 'Eraser', icon: Eraser },
] as const;
type Mode = (typeof MODES)[number]['value'];

const PAINTS = [...MATERIALS, { value: 'ground', label: 'Ground' }] as const;
type Paint = (typeof PAINTS)[number]['value'];

const SIZES = ['1', '2', '3', '5', '9'].map((value) => ({ value, label: value }));

const HINTS: Record<Mode, (material: Paint) => string> = {
  brush: (material) => `Drag to paint ${material}.`,
  line: (material) => `Drag a straight line of ${material}.`,
  fill: (material) =>
    material === 'ground'
      ? 'Click floor to lay this ground on it, up to the walls.'
      : material === 'floor'
        ? 'Click rock to turn all that is joined to it into floor.'
        : 'Click floor to fill it with rock, up to the walls.',
  eraser: (material) =>
    material === 'ground'
      ? "Drag to bring back the map's usual ground."
      : 'Drag to rub out the floor, or the rock, that you start on.',
};

export function paintTool(editor: Editor): Tool {
  const mode = signal<Mode>('brush');
  const material = signal<Paint>('floor');
  const ground = signal<GroundKind>('water');
  const size = signal('1');
  const stroke = (from: Point, to: Point): Run[] =>
    strokeRuns(from, to, mode.value === 'fill' ? 1 : Number(size.value));
  const preview = (from: Point, to: Point): Feedback => ({
    cursor: 'crosshair',
    shapes: [{ type: 'cells', runs: stroke(from, to), fill: true }],
  });

  const painting = (start: Point): Gesture => {
    const onRock = isSolid(editor.scene, ...cellOf(start));
    const solid = mode.value === 'eraser' ? !onRock : material.value === 'rock';
    const [isGround, kind] = [material.value === 'ground', mode.value === 'eraser' ? null : ground.value];
    const paint = (runs: Run[]): boolean =>
      editor.extend(isGround ? { type: 'ground', runs, kind } : { type: 'paint', runs, solid });
    if (mode.value === 'fill') {
      if (isGround ? !onRock : solid !== onRock) paint(runsJoinedTo(editor.index.obstacles, cellOf(start)));
      return {};
    }
    paint(stroke(start, start));
    if (mode.value === 'line')
      return { drag: ({ at }) => preview(start, at), drop: ({ at }) => paint(stroke(start, at)) };
    let last = start;
    return {
      drag: ({ at }) => {
        paint(stroke(last, at));
        last = at;
        return preview(at, at);
      },
    };
  };

  return {
    id: 'paint',
    label: 'Paint',
    icon: Brush,
    key: 'B',
    Options: () => (
      <>
        <Segmented
          label="Way of painting"
          options={MODES}
          value={mode.value}
          onChange={(value) => (mode.value = value)}
        />
        <Segmented
          label="Material"
          options={PAINTS}
          value={material.value}
          onChange={(value) => (material.value = value)}
        />
        {material.value === 'ground' && mode.value !== 'eraser' && (
          <Select
            label="Kind of ground"
            hideLabel
            options={GROUND_CHOICES}
            value={ground.value}
            onChange={(value) => (ground.value = value)}
          />
        )}
        {mode.value !== 'fill' && (
          <>
            <span class="muted" aria-hidden="true">
              Size
            </span>
            <Segmented
              label="Size in cells"
              options={SIZES}
              value={size.value}
              onChange={(value) => (size.value = value)}
            />
          </>
        )}
      </>
    ),
    variants: () =>
      GROUND_CHOICES.map(({ value, label }) => ({
        label: `Paint ground: ${label}`,
        choose: () => {
          [material.value, ground.value] = ['ground', value];
          if (mode.value === 'eraser') mode.value = 'brush';
        },
      })),
    hint: () => HINTS[mode.value](material.value),
    hover: ({ at }) => preview(at, at),
    press: ({ at }) => painting(at),
  };
}
