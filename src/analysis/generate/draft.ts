import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import { centreOf, STRAIGHT_WAYS, WAY_X, WAY_Y } from '../../geometry/index.ts';
import { PARTY, USUAL_SOURCES } from '../../rules/index.ts';
import type { Box, Point, Scene, Wall, Zone } from '../../scene/index.ts';
import { pointOf, walkableNumbers } from '../floor/regions.ts';
import { Steps } from '../floor/steps.ts';
import type { OnProgress } from '../progress.ts';
import { seededRandom } from '../random.ts';

/** A square map in the making, and the chance that shapes it. */
export class Draft {
  readonly scene: Scene;
  readonly size: number;
  /** From 0 up to 1. */
  readonly random: () => number;
  /** From -1 to 1, and smooth over about one unit. */
  readonly noise: NoiseFunction2D;
  readonly onProgress: OnProgress;

  constructor(scene: Scene, seed: number, onProgress: OnProgress) {
    this.scene = scene;
    this.size = scene.settings.grid.width;
    this.random = seededRandom(seed);
    this.noise = createNoise2D(this.random);
    this.onProgress = onProgress;
  }

  /** Both ends included. */
  between(min: number, max: number): number {
    return min + Math.floor(this.random() * (max - min + 1));
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  isFloor(x: number, y: number): boolean {
    return this.scene.terrain[y * this.size + x] === 0;
  }

  fill({ minX, minY, maxX, maxY }: Box, solid: 0 | 1): void {
    for (let y = minY; y < maxY; y++) this.scene.terrain.fill(solid, y * this.size + minX, y * this.size + maxX);
  }

  /** Clears a rough disc around a cell. It leaves the map's outermost cells alone. */
  hollow([middleX, middleY]: Point, radius: number): void {
    const reach = Math.ceil(1.3 * radius);
    const { terrain } = this.scene;
    for (let y = Math.max(1, middleY - reach); y <= Math.min(this.size - 2, middleY + reach); y++) {
      for (let x = Math.max(1, middleX - reach); x <= Math.min(this.size - 2, middleX + reach); x++) {
        const share = Math.sqrt((x - middleX) ** 2 + (y - middleY) ** 2) / radius;
        if (!terrain[y * this.size + x] || share > 1.3) continue;
        if (share <= 0.7 || share <= 1 + 0.3 * this.noise(x / 4, y / 4)) terrain[y * this.size + x] = 0;
      }
    }
  }

  /** Clears a winding way between two cells. No step of it is slanting, so it can be walked whatever its width. */
  wind(from: Point, to: Point, radius: number): void {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.ceil(Math.hypot(dx, dy));
    const inside = (value: number): number => Math.max(1, Math.min(this.size - 2, Math.round(value)));
    let [x, y] = from;
    for (let step = 1; step <= length; step++) {
      const [alongX, alongY] = [from[0] + (dx * step) / length, from[1] + (dy * step) / length];
      const sway = 0.25 * Math.sin((Math.PI * step) / length) * this.noise(alongX / 9, alongY / 9);
      const [nextX, nextY] = [inside(alongX - dy * sway), inside(alongY + dx * sway)];
      while (x !== nextX || y !== nextY) {
        if (x !== nextX) x += Math.sign(nextX - x);
        else y += Math.sign(nextY - y);
        this.scene.terrain[y * this.size + x] = 0;
      }
      this.hollow([x, y], radius);
    }
  }

  addWall(wall: Omit<Wall, 'id'>): void {
    this.scene.walls.push({ id: `${wall.kind}-${this.scene.walls.length + 1}`, ...wall });
  }

  addLight(source: string, at: Point): void {
    this.scene.lights.push({ id: `${source}-${this.scene.lights.length + 1}`, source, at });
  }

  addLightIn(source: string, cell: Point): void {
    this.addLight(source, centreOf(...cell));
  }

  addZone(zone: Omit<Zone, 'id'>): void {
    this.scene.zones.push({ id: `${zone.kind}-${this.scene.zones.length + 1}`, ...zone });
  }

  /** Turns to rock whatever floor cannot be reached from a cell. */
  fillPockets([x, y]: Point): void {
    const numbers = walkableNumbers(this.scene);
    const main = numbers[y * this.size + x];
    for (let cell = 0; cell < numbers.length; cell++) if (numbers[cell] !== main) this.scene.terrain[cell] = 1;
  }

  /** Puts the party on the cells nearest to one, with a torch for the one who is farthest in. */
  addParty([x, y]: Point): void {
    const steps = new Steps(this.scene);
    const cells = new Set([y * this.size + x]);
    for (const cell of cells) {
      for (let way = 0; way < STRAIGHT_WAYS && cells.size < PARTY.length; way++) {
        if (steps.allows(...pointOf(cell, this.size), way)) cells.add(cell + WAY_Y[way] * this.size + WAY_X[way]);
      }
    }
    this.scene.creatures = [...cells]
      .reverse()
      .map((cell, index) => ({ ...PARTY[index], cell: pointOf(cell, this.size), player: true }));
    const source = USUAL_SOURCES.plain;
    this.scene.lights.push({ id: `party-${source}`, source, carriedBy: PARTY[0].id });
  }
}

/** With more plots than this along a side, the largest map would pass the limit on lights. */
const MOST_A_SIDE = 280;
/** Of the links that are not needed to connect the map. Loops give players a choice of ways. */
const LOOP_SHARE = 0.3;

export interface PlotPair {
  /** The second plot lies to the right of the first (axis 0) or below it (axis 1). */
  readonly first: number;
  readonly second: number;
  readonly axis: 0 | 1;
  /** The map would hang together without it. */
  readonly isLoop: boolean;
}

/** The map cut into rough squares, each for one room or clearing, and the links that join them all. */
export interface Plots {
  /** One line of cells lies between two neighbours, and belongs to neither. */
  readonly boxes: readonly Box[];
  readonly links: readonly PlotPair[];
  /** A plot on the map's left edge. */
  readonly entrance: number;
}

function linesAcross(draft: Draft, count: number): number[] {
  const pitch = (draft.size - 1) / count;
  const play = Math.max(0, Math.min(Math.floor((pitch - 6) / 2), Math.floor(pitch / 5)));
  return Array.from(
    { length: count + 1 },
    (_, i) => Math.round(i * pitch) + (i % count ? draft.between(-play, play) : 0),
  );
}

/** Kruskal's spanning tree over the neighbours in a random order, and some of the links that it leaves out. */
function linksOf(draft: Draft, count: number): PlotPair[] {
  const pairs: (Omit<PlotPair, 'isLoop'> & { order: number })[] = [];
  for (let first = 0; first < count * count; first++) {
    if ((first + 1) % count > 0) pairs.push({ first, second: first + 1, axis: 0, order: draft.random() });
    if (first + count < count * count) pairs.push({ first, second: first + count, axis: 1, order: draft.random() });
  }
  const parents = Int32Array.from({ length: count * count }, (_, plot) => plot);
  const rootOf = (plot: number): number => {
    let root = plot;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  return pairs
    .sort((a, b) => a.order - b.order)
    .flatMap(({ first, second, axis }) => {
      const isLoop = rootOf(first) === rootOf(second);
      parents[rootOf(first)] = rootOf(second);
      return !isLoop || draft.chance(LOOP_SHARE) ? { first, second, axis, isLoop } : [];
    });
}

/** `pitch` is about how many cells a plot takes along a side, at least 10. */
export function plotsOf(draft: Draft, pitch: number): Plots {
  const count = Math.max(1, Math.min(Math.round(draft.size / pitch), MOST_A_SIDE));
  const [columns, rows] = [linesAcross(draft, count), linesAcross(draft, count)];
  const boxes = Array.from({ length: count * count }, (_, plot) => {
    const [column, row] = [plot % count, Math.floor(plot / count)];
    return { minX: columns[column] + 1, minY: rows[row] + 1, maxX: columns[column + 1], maxY: rows[row + 1] };
  });
  return { boxes, links: linksOf(draft, count), entrance: count * draft.between(0, count - 1) };
}

/** A cell of the middle third of a plot. */
export function heartOf(draft: Draft, { minX, minY, maxX, maxY }: Box): Point {
  const within = (min: number, max: number): number => Math.floor(min + ((max - min) * (1 + draft.random())) / 3);
  return [within(minX, maxX), within(minY, maxY)];
}

export const narrowSideOf = ({ minX, minY, maxX, maxY }: Box): number => Math.min(maxX - minX, maxY - minY);
