import { signal } from '@preact/signals';
import { Hand, Ruler } from 'lucide-preact';
import { cellOf, centreOf, feetBetween, type Segment } from '../../geometry/index.ts';
import type { DistanceRule, Point } from '../../scene/index.ts';
import type { Editor } from '../core/index.ts';
import { type Feedback, feetText, lengthLabel, type Pointer, type Tool } from './tool.ts';

const RULES: Record<DistanceRule, string> = {
  euclidean: 'in a straight line',
  '5-5-5': 'a diagonal counting as one square',
  '5-10-5': 'every second diagonal counting double',
};

const endOf = ({ at, free }: Pointer): Point => (free ? at : centreOf(...cellOf(at)));

export function rulerTool(editor: Editor): Tool {
  /** The last measurement, which stays on the map. */
  const measured = signal<Segment | null>(null);
  const show = ({ from, to }: Segment): Feedback => ({
    cursor: 'crosshair',
    shapes: [
      { type: 'line', from, to },
      { type: 'handle', at: from },
      { type: 'handle', at: to },
      lengthLabel(editor.scene.settings.grid, from, to),
    ],
  });
  return {
    id: 'ruler',
    label: 'Ruler',
    keywords: 'measure distance',
    icon: Ruler,
    key: 'M',
    worksInView: true,
    hint: () => {
      const { grid } = editor.scene.settings;
      const line = measured.value;
      return `${line ? feetText(feetBetween(grid, line.from, line.to)) : 'Drag to measure'}, ${RULES[grid.distance]}.`;
    },
    hover: (pointer) =>
      measured.value ? show(measured.value) : { cursor: 'crosshair', shapes: [{ type: 'handle', at: endOf(pointer) }] },
    press: (start) => {
      measured.value = null;
      return {
        drag: (pointer) => show({ from: endOf(start), to: endOf(pointer) }),
        drop: (pointer) => (measured.value = { from: endOf(start), to: endOf(pointer) }),
      };
    },
    lasting: () => (measured.value ? show(measured.value).shapes : []),
    reset: () => {
      const wasShown = measured.peek() !== null;
      measured.value = null;
      return wasShown;
    },
  };
}

/** The display does the panning while this is in hand. */
export const PAN_TOOL: Tool = {
  id: 'pan',
  label: 'Pan',
  icon: Hand,
  key: 'H',
  worksInView: true,
  hint: () => 'Drag to pan. With any tool: the middle button, Space and drag, or two fingers.',
  hover: () => ({ cursor: 'grab' }),
  press: () => ({}),
};
