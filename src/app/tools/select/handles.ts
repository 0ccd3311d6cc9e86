import {
  bearing,
  boxOfSegment,
  cellsOfRange,
  clamp,
  cornersOf,
  distance,
  nearest,
  polar,
  rectOfBox,
  roundPoint,
  roundTo,
  samePoint,
} from '../../../geometry/index.ts';
import type { OverlayShape } from '../../../render/index.ts';
import { rulesOf } from '../../../rules/index.ts';
import {
  batch,
  type Box,
  CONE_FOCUSES,
  type Edit,
  type Grid,
  isA,
  type Light,
  type Point,
  type Polygon,
  type Settings,
  type Zone,
} from '../../../scene/index.ts';
import type { Editor } from '../../core/index.ts';
import { sealedEnd, snapPoint, wallsEndingAt } from '../shapes/snap.ts';
import { feetText, type Gesture, type Pointer, sizeLabel } from '../tool.ts';

export interface ConeHandles {
  /** Both in degrees; the angle is the whole width. */
  readonly direction: number;
  readonly angle: number;
  /** In cells. */
  readonly range: number;
}

/** Null for a light that shines all round, or not at all. */
export function coneOf(light: Light, settings: Settings): ConeHandles | null {
  const output = rulesOf(settings).outputOf(light);
  if (!output || output.coneAngle === null) return null;
  const range = cellsOfRange(settings.grid, output.bands.at(-1)?.feet ?? 0);
  return { direction: light.cone?.direction ?? 0, angle: output.coneAngle, range };
}

/** Moves a joint, and every wall that ends there follows. */
export function movingJoint(editor: Editor, joint: Point): Gesture {
  const { obstacles } = editor.index;
  const arms = wallsEndingAt(obstacles, joint).map((wall) => {
    const held = samePoint(wall.from, joint) ? 'from' : 'to';
    return { id: wall.id, held, fixed: held === 'from' ? wall.to : wall.from };
  });
  const except = new Set(arms.map(({ id }) => id));
  let place = joint;
  return {
    drag: ({ at, reach, free }) => {
      const snapped = free ? at : snapPoint(obstacles, at, { reach, toGrid: true, except });
      const next = sealedEnd(obstacles, snapped, arms[0].fixed, except);
      const edits = arms.map(({ id, held }): Edit => ({ type: 'update', id, set: { [held]: next } }));
      if (!samePoint(next, place) && editor.extend(batch(edits))) place = next;
      return { cursor: 'grabbing', shapes: [{ type: 'handle', at: place }] };
    },
    drop: () => {
      const collapsed = arms.filter(({ fixed }) => samePoint(fixed, place));
      editor.extend(batch(collapsed.map(({ id }) => ({ type: 'remove', id }))));
    },
  };
}

/** A point of the selected item that can be dragged. */
export interface Handle {
  readonly at: Point;
  /** Shown while the pointer is on it. */
  readonly label: string;
  /** Lines that show what it belongs to. */
  readonly guides?: readonly OverlayShape[];
  grab(): Gesture;
}

const DEGREE_STEP = 5;
/** In cells: how far from a light its cone's handles stand. */
const AIM_ARM = 3;
const WIDTH_ARM = 2;

const degrees = (angle: number, { free }: Pointer): number => roundTo(angle, free ? 0.5 : DEGREE_STEP);

export function aiming(editor: Editor, light: Light): Gesture {
  const from = editor.index.placeOf(light);
  return {
    drag: (pointer) => {
      const direction = degrees(bearing(from, pointer.at), pointer) % 360;
      editor.extend({ type: 'update', id: light.id, set: { cone: { ...light.cone, direction } } });
      return { cursor: 'grabbing' };
    },
  };
}

function widening(editor: Editor, light: Light, direction: number): Gesture {
  const from = editor.index.placeOf(light);
  const { settings } = editor.scene;
  return {
    drag: (pointer) => {
      const offAxis = Math.abs(((bearing(from, pointer.at) - (direction % 360) + 540) % 360) - 180);
      const angle = clamp(degrees(2 * offAxis, pointer), DEGREE_STEP, 360);
      // A cone that is set by its focus keeps to the focuses, which also decide its range.
      const misfit = (focus: (typeof CONE_FOCUSES)[number]): number =>
        Math.abs((coneOf({ ...light, cone: { direction, focus } }, settings)?.angle ?? 0) - 2 * offAxis);
      const focus = light.cone?.focus && nearest(CONE_FOCUSES, misfit);
      editor.extend({
        type: 'update',
        id: light.id,
        set: { cone: focus ? { direction, focus } : { direction, angle } },
      });
      const at: Point = [pointer.at[0], pointer.at[1] - 3 * pointer.reach];
      return { cursor: 'grabbing', shapes: [{ type: 'label', at, text: focus ? `Focus ${focus}` : `${angle}°` }] };
    },
  };
}

function coneHandles(editor: Editor, light: Light): Handle[] {
  const cone = coneOf(light, editor.scene.settings);
  if (!cone) return [];
  const from = editor.index.placeOf(light);
  const handle = (at: Point, label: string, grab: () => Gesture): Handle => ({
    at,
    label,
    grab,
    guides: [{ type: 'line', from, to: at, width: 1, dashed: true }],
  });
  const edge = (side: number): Point => polar(from, cone.direction + (side * cone.angle) / 2, WIDTH_ARM);
  return [
    ...[-1, 1].map((side) => handle(edge(side), 'Widen', () => widening(editor, light, cone.direction))),
    handle(polar(from, cone.direction, AIM_ARM), 'Aim', () => aiming(editor, light)),
  ];
}

/** The rectangle of a zone from a fixed corner to the pointer; never thinner than a cell, or a quarter of one unsnapped. */
export function zoneBox(corner: Point, { at, free }: Pointer): Box {
  const least = free ? 0.25 : 1;
  const side = (axis: 0 | 1): number => {
    const length = (free ? at[axis] : Math.round(at[axis])) - corner[axis];
    return corner[axis] + (Math.sign(length) || 1) * Math.max(Math.abs(length), least);
  };
  return boxOfSegment(corner, roundPoint([side(0), side(1)]));
}

/** The radius in feet of a zone from its centre to the pointer. */
export function zoneRadius({ feetPerCell }: Grid, centre: Point, { at, free }: Pointer): number {
  const cells = distance(centre, at);
  const feet = (free ? Math.max(cells, 0.25) : Math.max(Math.round(cells), 1)) * feetPerCell;
  return Number(feet.toPrecision(4));
}

/** A polygon's corner under the pointer: on the nearest corner of a cell, unless snapping is off. */
export const zoneCorner = ({ at, free }: Pointer): Point =>
  free ? roundPoint(at) : [roundTo(at[0], 1), roundTo(at[1], 1)];

function cornerHandles(editor: Editor, id: string, polygons: readonly Polygon[]): Handle[] {
  return polygons.flatMap((polygon, which) =>
    polygon.points.map((at, corner, points): Handle => {
      const drag: Gesture['drag'] = (pointer) => {
        const moved = { ...polygon, points: points.with(corner, zoneCorner(pointer)) };
        editor.extend({ type: 'update', id, set: { polygons: polygons.with(which, moved) } });
        return { cursor: 'grabbing' };
      };
      // One polygon is its zone's outline already.
      const isGuided = polygons.length > 1 && corner === 0;
      const guides: OverlayShape[] = isGuided ? [{ type: 'polyline', points, closed: true, width: 1 }] : [];
      return { at, label: 'Move the corner', guides, grab: () => ({ drag }) };
    }),
  );
}

function zoneHandles(editor: Editor, zone: Zone): Handle[] {
  const { id, circle, polygons } = zone;
  if (polygons) return cornerHandles(editor, id, polygons);
  const { grid } = editor.scene.settings;
  const box = editor.index.boxOf(zone);
  const resize = (at: Point, drag: Gesture['drag']): Handle => ({ at, label: 'Resize', grab: () => ({ drag }) });
  if (circle) {
    return [
      resize([box.maxX, circle.at[1]], (pointer) => {
        const radius = zoneRadius(grid, circle.at, pointer);
        editor.extend({ type: 'update', id, set: { circle: { ...circle, radius } } });
        return { cursor: 'grabbing', shapes: [{ type: 'label', at: circle.at, text: feetText(radius) }] };
      }),
    ];
  }
  return cornersOf(box).map((corner, place, corners) =>
    resize(corner, (pointer) => {
      const resized = zoneBox(corners[(place + 2) % 4], pointer);
      editor.extend({ type: 'update', id, set: { rect: rectOfBox(resized) } });
      return { cursor: 'grabbing', shapes: [sizeLabel(grid, resized)] };
    }),
  );
}

/** The handles of the selected item, if there is just one. */
export function handlesOf(editor: Editor): Handle[] {
  const selection = editor.selection.value;
  const item = selection.length === 1 ? editor.item(selection[0]) : undefined;
  if (!item || isA(item, 'pin') || !editor.shows(item)) return [];
  if (isA(item, 'creature')) return editor.index.figures.lightsOf(item).flatMap((light) => coneHandles(editor, light));
  if (isA(item, 'light')) return coneHandles(editor, item);
  if (!isA(item, 'wall')) return zoneHandles(editor, item);
  // A joint's other walls may be out of sight.
  if (editor.display.viewer.value) return [];
  return [item.from, item.to].map((at) => ({ at, label: 'Move the joint', grab: () => movingJoint(editor, at) }));
}

export const handleAt = (editor: Editor, { at, reach }: Pointer): Handle | undefined =>
  nearest(handlesOf(editor), (handle) => distance(handle.at, at), Math.min(reach, 0.5));

export function handleFeedback({ at, label }: Handle, { reach }: Pointer): { cursor: string; shapes: OverlayShape[] } {
  return { cursor: 'grab', shapes: [{ type: 'label', at: [at[0], at[1] - 3 * reach], text: label }] };
}
