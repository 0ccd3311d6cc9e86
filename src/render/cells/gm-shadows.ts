import {
  areaOf,
  cellsOfRange,
  coneOf,
  grown,
  intersection,
  isEmptyBox,
  opacityOf,
  outlineOf,
  Sweep,
} from '../../geometry/index.ts';
import { type Box, boundsOf, type Point, type Wall } from '../../scene/index.ts';
import type { Lamp, Simulation, ZoneCells } from '../../simulation/index.ts';
import { anyAround, differsAround } from './around.ts';
import { beamOf, forEachLit } from './beams.ts';
import type { Shadows } from './frame.ts';
import { DETAIL, keyOfBox } from './framing.ts';
import { shapeOfRuns } from './runs.ts';
import { type CellTest, ShadowMesh } from './shadow-mesh.ts';

/** When the lamps on screen cover more cells than this together, their edges are left to follow the cells. */
const MOST_CREASED_CELLS = 60_000;

/** With more walls than this on screen, cells are drawn flat, as they are far out. */
const MOST_WALLS = 8000;

/** The lines along which a lamp's light ends in the open: its bands, the sides of its cone and its shadows. */
function addCreases(mesh: ShadowMesh, simulation: Simulation, sweep: Sweep, lamp: Lamp, box: Box): void {
  const { scene, obstacles } = simulation;
  const { grid } = scene.settings;
  const { at, light, radiance } = lamp;
  if (radiance.ownSpaceOnly || isEmptyBox(box)) return;
  const ranges = radiance.bands.map(({ feet }) => cellsOfRange(grid, feet));

  // A crease counts only next to this lamp's own light, or it would mar the edges of other lamps.
  const lit = new Uint8Array(areaOf(box));
  forEachLit(beamOf(lamp, grid), sweep, box, (index) => {
    lit[index] = 1;
  });
  const [{ data }, bounds] = [simulation.light(grown(box, 2)), boundsOf(scene)];
  const matters: CellTest = (x, y) => anyAround(lit, box, x, y) && differsAround(data, bounds, x, y);

  if (grid.distance === 'euclidean') for (const range of ranges) mesh.addRing(at, range, matters);
  if (radiance.coneAngle !== null && radiance.coneAngle < 360) {
    const [direction, half, reach] = [light.cone?.direction ?? 0, radiance.coneAngle / 2, Math.max(...ranges)];
    const endAt = (degrees: number): Point => {
      const { axisX, axisY } = coneOf(degrees, 0);
      return [at[0] + axisX * reach, at[1] + axisY * reach];
    };
    // The cell that holds the lamp is lit, and would spill behind it.
    mesh.addRing(at, 0.3, matters);
    mesh.addCrease(at, endAt(direction - half), matters);
    mesh.addCrease(endAt(direction + half), at, matters);
  }
  if (radiance.throughWalls) return;
  const { points, surfaces } = outlineOf(obstacles, at, box, 'light');
  const corner = (index: number): Point => [points[2 * index], points[2 * index + 1]];
  surfaces.forEach((surface, index) => {
    if (surface === 'shadow') mesh.addCrease(corner(index), corner((index + 1) % surfaces.length), matters);
  });
}

function creasesIn(simulation: Simulation, region: Box, scale: number, zones: readonly ZoneCells[]): Float32Array {
  const bounds = boundsOf(simulation.scene);
  const shown = intersection(region, bounds);
  const mesh = new ShadowMesh(shown);
  if (scale < DETAIL.crispShadows) return mesh.vertices();
  const { data } = simulation.light(grown(shown, 2));
  const differs: CellTest = (x, y) => differsAround(data, bounds, x, y);
  for (const { runs } of zones.filter(({ zone }) => zone.kind !== 'fog')) {
    for (const { from, to } of shapeOfRuns(runs, region).border) mesh.addCrease(from, to, differs);
  }
  const lamps = simulation.lampsIn(shown);
  const boxes = lamps.map(({ box }) => intersection(box, shown));
  if (boxes.reduce((cells, box) => cells + areaOf(box), 0) <= MOST_CREASED_CELLS) {
    const sweep = new Sweep(simulation.obstacles);
    for (const [index, lamp] of lamps.entries()) addCreases(mesh, simulation, sweep, lamp, boxes[index]);
  }
  return mesh.vertices();
}

/** Makes the shadows for one frame of the GM's map after another. */
export class GmShadows {
  #sent: { readonly cells: string; readonly walls: ReadonlySet<Wall> } | undefined;

  next(simulation: Simulation, region: Box, scale: number, zones: readonly ZoneCells[]): Shadows | null {
    const { obstacles, scene, rules } = simulation;
    const shown = intersection(region, boundsOf(scene));
    if (scale < DETAIL.softLight || isEmptyBox(shown)) return null;
    // Where light fills rooms, it also stops at their windows and open doors.
    const channel = rules.lighting.model === 'rooms' ? 'room' : 'light';
    const walls = obstacles.wallsIn(grown(shown, 1)).filter((wall) => opacityOf(wall, channel) !== 'none');
    if (walls.length > MOST_WALLS) return null;

    const creases = creasesIn(simulation, region, scale, zones);
    const [sent, cells] = [this.#sent, keyOfBox(shown)];
    if (sent?.cells === cells && sent.walls.size === walls.length && walls.every((wall) => sent.walls.has(wall))) {
      return { walls: null, creases };
    }
    this.#sent = { cells, walls: new Set(walls) };
    const mesh = new ShadowMesh(shown);
    for (const { from, to } of walls) mesh.addWall(from, to);
    return { walls: mesh.vertices(), creases };
  }
}
