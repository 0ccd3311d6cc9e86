import {
  boxAround,
  cellsAround,
  cellsOfRange,
  cornersOf,
  intersection,
  outlineOf,
  pointAlong,
  samePoint,
} from '../../geometry/index.ts';
import { type Box, type Change, type Point, roundCoordinate, spaceOf } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { partsWhere } from '../zones/footprint.ts';
import { swallows } from '../zones/zone-map.ts';
import type { Emitter } from './emitters.ts';

/** A light as it is drawn. The light map decides what is lit, and this only where the edges of that run. */
export interface LightShape {
  readonly at: Point;
  readonly color: string;
  /** Flames do, and magic does not. */
  readonly flickers: boolean;
  /** From near to far, where each band ends and the value that it gives. One of the worst value only glows. */
  readonly rings: readonly (readonly [cells: number, value: number])[];
  /** Where it ends, clockwise: x and y of the start and of the end of each edge, counted from `at`. */
  readonly edges: readonly number[];
}

const TURN = 2 * Math.PI;

/** The edges of a polygon around 0,0, but for those that point at it. */
function farEdgesOf(points: readonly number[], [x, y]: Point): number[] {
  const edges: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const next = (i + 2) % points.length;
    const [ax, ay, bx, by] = [points[i] - x, points[i + 1] - y, points[next] - x, points[next + 1] - y];
    if (ax * by - ay * bx > 1e-9) edges.push(ax, ay, bx, by);
  }
  return edges;
}

/** The parts of some edges between two angles, in order. */
function edgesBetween(edges: readonly number[], start: number, sweep: number): number[] {
  const parts: { readonly from: number; readonly edge: number[] }[] = [];
  for (let i = 0; i < edges.length; i += 4) {
    const [ax, ay, bx, by] = edges.slice(i, i + 4);
    const area = ax * by - ay * bx;
    const first = (((Math.atan2(ay, ax) - start) % TURN) + TURN) % TURN;
    const width = Math.atan2(area, ax * bx + ay * by);
    const pointAt = (angle: number): number[] => {
      const [cos, sin] = [Math.cos(start + angle), Math.sin(start + angle)];
      const depth = area / (cos * (by - ay) - sin * (bx - ax));
      return [cos * depth, sin * depth];
    };
    for (const begins of [first, first - TURN]) {
      const [from, to] = [Math.max(begins, 0), Math.min(begins + width, sweep)];
      if (to - from > 1e-9) parts.push({ from, edge: [...pointAt(from), ...pointAt(to)] });
    }
  }
  return parts.sort((a, b) => a.from - b.from).flatMap(({ edge }) => edge);
}

/** The far sides of the darkness that stops a light. Within it, the cells' values are drawn. */
function darknessAround({ rules, zones }: World, { at, output }: Emitter, box: Box): number[] {
  if (!rules.darknessStopsLight) return [];
  const isDark = (x: number, y: number): boolean => swallows(zones.magicAt(x, y), output);
  return zones
    .within(box)
    .filter(({ zone }) => zone.kind === 'darkness')
    .flatMap((footprint) => partsWhere(intersection(footprint.box, box), isDark))
    .flatMap((part) => farEdgesOf(cornersOf(part).flat(), at));
}

/** Where a ray from 0,0 meets the line of an edge, in lengths of the way to `x`, `y`. */
const depthOf = ([ax, ay, bx, by]: readonly number[], x: number, y: number): number =>
  (ax * by - ay * bx) / (x * (by - ay) - y * (bx - ax));

/** The part of an edge that a screen leaves in the light, and the part of the screen that takes the place of the rest. */
function screened(edge: readonly number[], screen: readonly number[]): (readonly number[])[] {
  const [ax, ay, bx, by] = edge;
  // Each is at least 0 where the edge lies clockwise of the screen's start, short of its end, and beyond it.
  const tests = [
    (x: number, y: number): number => screen[0] * y - screen[1] * x,
    (x: number, y: number): number => screen[3] * x - screen[2] * y,
    (x: number, y: number): number => 1 / depthOf(screen, x, y) - 1,
  ];
  let [start, end] = [0, 1];
  for (const test of tests) {
    const [a, b] = [test(ax, ay), test(bx, by)];
    if (a < 0 && b < 0) return [edge];
    if (a < 0) start = Math.max(start, a / (a - b));
    else if (b < 0) end = Math.min(end, a / (a - b));
  }
  if (end - start < 1e-9) return [edge];
  const [from, to] = [start, end].map((share) => pointAlong([ax, ay], [bx, by], share));
  const onScreen = [from, to].flatMap(([x, y]) => [x * depthOf(screen, x, y), y * depthOf(screen, x, y)]);
  return [...(start > 1e-9 ? [[ax, ay, ...from]] : []), onScreen, ...(end < 1 - 1e-9 ? [[...to, bx, by]] : [])];
}

function edgesBefore(edges: number[], screens: readonly number[]): number[] {
  if (screens.length === 0) return edges;
  const listOf = (flat: readonly number[]): (readonly number[])[] =>
    Array.from({ length: flat.length / 4 }, (_, i) => flat.slice(4 * i, 4 * i + 4));
  return listOf(screens)
    .reduce((left, screen) => left.flatMap((edge) => screened(edge, screen)), listOf(edges))
    .flat();
}

function edgesOf(world: World, emitter: Emitter): number[] {
  const { at, output, falloff, direction, carrier } = emitter;
  if (output.ownSpaceOnly) return farEdgesOf(cornersOf(carrier ? spaceOf(carrier) : boxAround(at, 0.5)).flat(), at);
  const box = cellsAround(at, falloff.reach + 2);
  const outline = output.throughWalls ? cornersOf(box).flat() : outlineOf(world.obstacles, at, box, 'light').points;
  const edges = edgesBefore(farEdgesOf(outline, at), darknessAround(world, emitter, box));
  if (output.coneAngle === null) return edges;
  // The narrowest beam is a cell wide.
  const half = Math.max((output.coneAngle * Math.PI) / 360, Math.atan2(0.6, falloff.reach));
  return edgesBetween(edges, (direction * Math.PI) / 180 - half, 2 * half);
}

/** Keeps each light's shape until the light moves, or something changes that may stop it. */
export class LightShapes {
  readonly #world: World;
  /** Keen eyes have another output of the same light. */
  #kept = new WeakMap<Emitter['light'], Map<Emitter['output'], LightShape>>();

  constructor(world: World) {
    this.#world = world;
  }

  follow({ part }: Change): void {
    if (part === 'walls' || part === 'terrain' || (part === 'zones' && this.#world.rules.darknessStopsLight))
      this.#kept = new WeakMap();
  }

  of(emitter: Emitter): LightShape {
    const { light, at, output } = emitter;
    const known = [...(this.#kept.get(light) ?? [])].filter(([, shape]) => samePoint(shape.at, at)).slice(-2);
    const kept = new Map(known);
    const { grid } = this.#world.scene.settings;
    const ownSide = emitter.carrier ? spaceOf(emitter.carrier).maxX - emitter.carrier.cell[0] : 1;
    const shape = kept.get(output) ?? {
      at,
      color: output.color,
      flickers: !output.magical,
      rings: output.bands.map(({ feet, value }) => [
        roundCoordinate(output.ownSpaceOnly ? ownSide * Math.SQRT1_2 : cellsOfRange(grid, feet)),
        value,
      ]),
      edges: edgesOf(this.#world, emitter),
    };
    this.#kept.set(light, kept.set(output, shape));
    return shape;
  }
}
