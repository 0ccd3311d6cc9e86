// Lights that are buried or add nothing, and rooms that have none.
import { HAIRLINE } from '../../formats/index.ts';
import {
  blockerOf,
  boxAround,
  boxOfSegment,
  cellsAround,
  centreOf,
  distance,
  intersection,
  originInFloor,
  SpatialIndex,
} from '../../geometry/index.ts';
import { amountOf, rulesOf, USUAL_SOURCES, valueAtStep } from '../../rules/index.ts';
import {
  batch,
  boundsOf,
  counted,
  type Edit,
  isSolid,
  type Light,
  type Point,
  quote,
  type Scene,
  type Settings,
} from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { lightsToLift } from '../autolight/rooms.ts';
import type { Walkable } from '../floor/outside.ts';
import { boxOfRegion, cellsOf, middleOfRegion, pointOf, type Region, regionsOf, spreadOver } from '../floor/regions.ts';
import type { OnProgress } from '../progress.ts';
import type { Finding } from './audit.ts';

export const pinnedAt = (at: Point): Pick<Finding, 'at' | 'box'> => ({ at, box: boxOfSegment(at, at) });

export type FixedLight = Light & { readonly at: Point };

export const isFixed = (light: Light): light is FixedLight => light.at !== undefined;

const subjectOfLight = (light: Light, settings: Settings): string =>
  `The ${rulesOf(settings).sources.kindOf(light).label} ${quote(light.id)}`;

/** In cells. A light deeper in the rock than this was not meant for the floor nearest to it. */
const RESCUE_REACH = 3;

const isBuried = ({ scene, rules }: Simulation, light: FixedLight): boolean =>
  !originInFloor(scene, light.at) && !rules.outputOf(light)?.throughWalls;

function nearestFloor(scene: Scene, at: Point): Point | undefined {
  const { minX, minY, maxX, maxY } = intersection(cellsAround(at, RESCUE_REACH), boundsOf(scene));
  const centres: Point[] = [];
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) if (!isSolid(scene, x, y)) centres.push(centreOf(x, y));
  }
  return centres.sort((a, b) => distance(a, at) - distance(b, at))[0];
}

export function buriedLights(simulation: Simulation): Finding[] {
  const { scene } = simulation;
  const buried = scene.lights.filter(isFixed).filter((light) => isBuried(simulation, light));
  return buried.map((light) => {
    const { id } = light;
    const at = nearestFloor(scene, light.at);
    return {
      kind: 'buried-light',
      ...pinnedAt(light.at),
      message: `${subjectOfLight(light, scene.settings)} is inside rock, and gives no light.`,
      fix: at
        ? { label: 'Move it out', edit: { type: 'update', id, set: { at } } }
        : { label: 'Remove it', edit: { type: 'remove', id } },
    };
  });
}

/** The fixed lights whose removal would change no cell, also once the carried lights have moved on. */
export function redundantLights(simulation: Simulation, onProgress: OnProgress): Finding[] {
  const { scene, rules } = simulation;

  const fixed = scene.lights.filter(isFixed);
  if (fixed.length === 0) return [];
  const alone = fixed.length < scene.lights.length ? new Simulation({ ...scene, lights: fixed }) : simulation;
  const needed = new Set(alone.neededLights(onProgress));
  // One more band of light never makes another one matter, but more power in a room can.
  if (scene.lights.some((light) => !light.at && rules.outputOf(light)?.twentieths)) {
    for (const light of simulation.neededLights(() => {})) needed.add(light);
  }
  const burning = fixed.filter((light) => rules.sources.isBurning(light) && !isBuried(simulation, light));
  const index = new SpatialIndex(
    () => burning.filter((light) => needed.has(light)),
    ({ at }) => boxAround(at, 0),
  );
  // Two lights a hair apart with a wall between them are one light in that wall, which matters if either side does.
  const isBackOfNeeded = ({ at }: FixedLight): boolean =>
    index.search(boxAround(at, HAIRLINE / 2)).some((other) => blockerOf(simulation.obstacles, at, other.at, 'room'));
  return burning
    .filter((light) => !needed.has(light) && !isBackOfNeeded(light))
    .map((light) => ({
      kind: 'redundant-light',
      ...pinnedAt(light.at),
      message: `${subjectOfLight(light, scene.settings)} adds nothing: under ${rules.name}, no cell changes without it.`,
      fix: { label: 'Remove it', edit: { type: 'remove', id: light.id } },
    }));
}

const REMEDY = { id: 'remedy', source: USUAL_SOURCES.plain };

/** The rooms without a lit cell, largest first. Passages, voids and rooms under magical darkness are meant to be so. */
export function darkRooms(
  simulation: Simulation,
  numbers: Int32Array,
  shrouded: Uint8Array,
  walkable: Walkable,
): Region[] {
  const { data, width } = simulation.light();
  const { worst } = simulation.rules.light;
  const rooms = regionsOf(numbers, width);
  const isLit = new Uint8Array(rooms.size + 1);
  const isInPlay = new Uint8Array(rooms.size + 1);
  for (let cell = 0; cell < data.length; cell++) {
    const room = numbers[cell];
    if (data[cell] !== worst) isLit[room] = 1;
    else if (room > 0 && !isInPlay[room] && !shrouded[cell] && !walkable.voids.has(walkable.numbers[cell])) {
      isInPlay[room] = 1;
    }
  }
  const all = [...rooms.values()];
  const hasRoomy = all.some(({ isRoomy }) => isRoomy);
  return all
    .filter(({ number, isRoomy }) => isInPlay[number] && !isLit[number] && (isRoomy || !hasRoomy))
    .sort((a, b) => b.cells - a.cells);
}

/** Adds as many plain lights as the first level of light takes, on dark cells of one room. */
export function lightsOn(simulation: Simulation, cells: Int32Array): Finding['fix'] {
  const { width } = simulation.scene.settings.grid;
  const at = pointOf(cells[0], width);
  const room = simulation.roomAt(at);
  const count = room ? lightsToLift(simulation.rules, room, REMEDY, valueAtStep(simulation.rules.light, 1)) : 1;
  if (count === Infinity) return null;
  const addAt = (cell: number): Edit => ({
    type: 'add',
    part: 'lights',
    item: { source: REMEDY.source, at: centreOf(...pointOf(cell, width)) },
  });
  return {
    label: `Add ${amountOf(count, simulation.rules.sources.kindOf(REMEDY).label)}`,
    edit: batch(spreadOver(cells, count, width).map(addAt)),
  };
}

export function darkRoomFinding(
  simulation: Simulation,
  numbers: Int32Array,
  shrouded: Uint8Array,
  room: Region,
): Finding {
  const { width } = simulation.scene.settings.grid;
  return {
    kind: 'dark-room',
    at: middleOfRegion(room, numbers, width),
    box: boxOfRegion(room),
    message: `A room of ${counted(room.cells, 'cell')} is wholly dark.`,
    fix: lightsOn(
      simulation,
      cellsOf(room, numbers, width).filter((cell) => !shrouded[cell]),
    ),
  };
}
