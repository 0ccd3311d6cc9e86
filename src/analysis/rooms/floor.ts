import { blockerOf, centreOf, opacityOf, sideOfWall } from '../../geometry/index.ts';
import type { Wall } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { freeFloorOf } from './free-floor.ts';

/**
 * The free floor as a graph. A link joins two cells that share an edge and are not parted by a wall.
 * Link `2 × cell` leads to the right, and link `2 × cell + 1` down.
 */
export class Floor {
  readonly width: number;
  readonly height: number;
  readonly free: Uint8Array;
  /** Those that bound rooms. */
  readonly walls: readonly Wall[];
  readonly linked: Uint8Array;

  constructor(simulation: Simulation) {
    const { scene, obstacles } = simulation;
    const { width, height } = scene.settings.grid;
    const free = freeFloorOf(simulation);
    const linked = new Uint8Array(2 * free.length);
    for (let cell = 0; cell < free.length; cell++) {
      if ((cell + 1) % width > 0) linked[2 * cell] = free[cell] & free[cell + 1];
      if (cell + width < free.length) linked[2 * cell + 1] = free[cell] & free[cell + width];
    }
    this.width = width;
    this.height = height;
    this.free = free;
    this.linked = linked;
    this.walls = scene.walls.filter((wall) => opacityOf(wall, 'room') !== 'none');

    const centre = (cell: number): readonly [number, number] => centreOf(cell % width, Math.floor(cell / width));
    for (const wall of this.walls) {
      this.forEachLinkMet(wall, (link, isCut) => {
        if (isCut || blockerOf(obstacles, centre(link >> 1), centre(this.farEnd(link)), 'room')) linked[link] = 0;
      });
    }
  }

  farEnd(link: number): number {
    return (link >> 1) + (link & 1 ? this.width : 1);
  }

  /** The links that a wall touches. It cuts those that it crosses; the others are cut only if a second wall joins in. */
  forEachLinkMet(wall: Wall, visit: (link: number, isCut: boolean) => void): void {
    const { from, to } = wall;
    const sides = [this.width, this.height];
    const sideOf = (x: number, y: number): number => sideOfWall(wall, { x: x + 0.5, y: y + 0.5, nudgeX: 1, nudgeY: 1 });
    for (let along = 0; along < 2; along++) {
      const across = 1 - along;
      const [low, high] = [Math.min(from[across], to[across]) - 0.5, Math.max(from[across], to[across]) - 0.5];
      if (low === high) continue;
      const slope = (to[along] - from[along]) / (to[across] - from[across]);
      for (let line = Math.max(0, Math.ceil(low)); line <= Math.min(high, sides[across] - 1); line++) {
        const nearest = Math.round(from[along] + slope * (line + 0.5 - from[across]) - 0.5);
        for (let step = Math.max(0, nearest - 1); step <= Math.min(nearest, sides[along] - 1); step++) {
          const x = along === 0 ? step : line;
          const y = along === 0 ? line : step;
          const link = 2 * (y * this.width + x) + along;
          if (this.linked[link] && sideOf(x, y) !== sideOf(x + across, y + along)) {
            visit(link, line > low && line < high);
          }
        }
      }
    }
  }
}
