// Where light gets through unmeant: gaps between walls, and secret doors that it gives away.
import { HAIRLINE, hairlinePieces, type WallPiece } from '../../formats/index.ts';
import { boxOfWall, grown, midpointOf, opacityOf, originInFloor, SpatialIndex } from '../../geometry/index.ts';
import {
  batch,
  type Edit,
  isOnMap,
  isSolid,
  type Point,
  quote,
  type Scene,
  STEPS_PER_CELL,
  type Wall,
} from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { besideDoor, numberAt, startsOf, walkableOf } from '../floor/outside.ts';
import { cellsInZones, pointOf } from '../floor/regions.ts';
import type { Finding } from './audit.ts';
import { isFixed, pinnedAt, lightsOn } from './lights.ts';

export const addWall = (item: WallPiece): Edit => ({ type: 'add', part: 'walls', item });

/** A solid cell is four walls. Only those that a wall stops just short of can be one side of a gap. */
function rockFacesNearMissed(scene: Scene): Wall[] {
  if (!scene.terrain.includes(1)) return [];
  const { width } = scene.settings.grid;
  const cells = new Set<number>();
  const lookAround = ([endX, endY]: Point): void => {
    for (let y = Math.floor(endY - HAIRLINE); y <= endY + HAIRLINE; y++) {
      for (let x = Math.floor(endX - HAIRLINE); x <= endX + HAIRLINE; x++) {
        if (isSolid(scene, x, y) && originInFloor(scene, [endX, endY])?.nudgeX === 0) cells.add(y * width + x);
      }
    }
  };
  for (const { from, to } of scene.walls) {
    lookAround(from);
    lookAround(to);
  }
  return [...cells].flatMap((cell) => {
    const [x, y] = pointOf(cell, width);
    return [0, 1].flatMap((far): Wall[] => [
      { id: '', kind: 'wall', from: [x, y + far], to: [x + 1, y + far] },
      { id: '', kind: 'wall', from: [x + far, y], to: [x + far, y + 1] },
    ]);
  });
}

/** The short walls that would close the hairline gaps. One in rock, against it or off the map leaks nothing. */
export function gapPieces(scene: Scene): WallPiece[] {
  return [...hairlinePieces([...scene.walls, ...rockFacesNearMissed(scene)])].filter((piece) => {
    const middle = midpointOf(piece);
    return isOnMap(scene, ...middle) && originInFloor(scene, middle)?.nudgeX === 0;
  });
}

export const gapFinding = (piece: WallPiece): Finding => ({
  kind: 'gap',
  ...pinnedAt(midpointOf(piece)),
  message: 'Two walls miss each other by a hairline, and light or sight can slip through.',
  fix: { label: 'Close the gap', edit: addWall(piece) },
});

const letsLightThrough = (door: Wall): boolean => opacityOf(door, 'light') !== 'solid' || door.oneWay !== undefined;

type Tell = Pick<Finding, 'message' | 'fix'>;

/** Tells whether a door leaves the floor lit differently than if it were as tight as the wall that it mimics. */
function leakTest(simulation: Simulation, gaps: readonly WallPiece[]): (door: Wall) => Tell | undefined {
  const gapIndex = new SpatialIndex(
    () => gaps,
    (piece) => boxOfWall({ id: '', ...piece }),
  );
  let comparer: LightComparer | undefined;
  return (door) => {
    const edits: Edit[] = gapIndex.search(grown(boxOfWall(door), 1 / STEPS_PER_CELL)).map(addWall);
    const isPorous = letsLightThrough(door);
    if (isPorous) edits.push({ type: 'update', id: door.id, set: { open: null, light: null, oneWay: null } });
    if (edits.length === 0) return undefined;
    comparer ??= new LightComparer(simulation);
    if (!comparer.changesLight(batch(edits))) return undefined;
    const how = door.open ? 'through the open' : isPorous ? 'through the' : 'past the edge of the';
    return {
      message: `Light falls on the floor ${how} secret door ${quote(door.id)}, and gives it away.`,
      fix: { label: door.open ? 'Shut it' : 'Seal it', edit: batch(edits) },
    };
  };
}

function tellOfHiddenLight(simulation: Simulation, door: Wall, { front, isSpilt }: HiddenLight): Tell {
  const behind = `behind the secret door ${quote(door.id)}`;
  if (isSpilt) return { message: `Light from ${behind} falls on the floor in front, and gives it away.`, fix: null };
  const isDarkNow = simulation.light().data[front] === simulation.rules.light.worst;
  return {
    message: `A light burns ${behind}, and the floor in front is dark: a glow under the door would give it away.`,
    fix: isDarkNow ? lightsOn(simulation, Int32Array.of(front)) : null,
  };
}

export function secretDoorTells(simulation: Simulation, gaps: readonly WallPiece[]): Finding[] {
  const doors = simulation.scene.walls.filter(({ kind }) => kind === 'secret-door');
  const leakAt = leakTest(simulation, gaps);
  const hiddenLights = hiddenLightsAt(simulation, doors);
  return doors.flatMap((door) => {
    const hidden = hiddenLights.get(door);
    const tell = leakAt(door) ?? (hidden && tellOfHiddenLight(simulation, door, hidden));
    return tell ? { kind: 'secret-door-tell', at: midpointOf(door), box: boxOfWall(door), ...tell } : [];
  });
}

/** How the lights in the part of the map that a secret door hides show in front of it. */
export interface HiddenLight {
  /** The cell in front of the door. */
  readonly front: number;
  /** They light that cell, by some other way than the door. If not, it is dark and they light the door's back. */
  readonly isSpilt: boolean;
}

/** The secret doors, taken as shut, that are given away by a fixed light which only a secret door leads to. */
function hiddenLightsAt(simulation: Simulation, doors: readonly Wall[]): Map<Wall, HiddenLight> {
  const hiddenLights = new Map<Wall, HiddenLight>();
  const fixed = simulation.scene.lights.filter(isFixed);
  if (doors.length === 0 || fixed.length === 0) return hiddenLights;
  const walls = simulation.scene.walls.map(
    (wall): Wall => (wall.kind === 'secret-door' ? { ...wall, kind: 'wall' } : wall),
  );
  const scene = { ...simulation.scene, walls };
  const walkable = walkableOf(scene);
  const starts = startsOf(scene, walkable);
  const regionAt = (point: Point): number => numberAt(scene, walkable.numbers, point);
  // With nobody on the map, only its size tells the hidden part from the open one.
  const openCells = scene.creatures.length > 0 ? Infinity : (walkable.regions.get([...starts][0])?.cells ?? 0);
  const isHidden = (point: Point): boolean =>
    !starts.has(regionAt(point)) && (walkable.regions.get(regionAt(point))?.cells ?? Infinity) < openCells;
  const inTheOpen = fixed.filter(({ at }) => !isHidden(at));
  if (inTheOpen.length === fixed.length) return hiddenLights;

  const [lit, unlit] = [fixed, inTheOpen].map((lights) => new Simulation({ ...scene, lights }).light().data);
  const shrouded = cellsInZones(simulation, 'darkness');
  const cellAt = ([x, y]: Point): number => Math.floor(y) * scene.settings.grid.width + Math.floor(x);
  for (const door of doors) {
    const sides = besideDoor(door);
    const [before, behind] = [sides.find((side) => starts.has(regionAt(side))), sides.find(isHidden)];
    if (!before || !behind) continue;
    const [front, back] = [cellAt(before), cellAt(behind)];
    if (lit[back] === unlit[back]) continue;
    const isSpilt = lit[front] !== unlit[front];
    const isDark = lit[front] === simulation.rules.light.worst && !shrouded[front];
    if (isSpilt || isDark) hiddenLights.set(door, { front, isSpilt });
  }
  return hiddenLights;
}

/** Tries edits on a simulation and takes them back, to learn what each would do to the light. */
class LightComparer {
  readonly #simulation: Simulation;
  readonly #before: Uint8Array;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#before = simulation.light().data.slice();
  }

  changesLight(edit: Edit): boolean {
    const simulation = this.#simulation;
    const { terrain } = simulation.scene;
    simulation.takeChangedBoxes();
    const undo = simulation.apply(edit);
    const boxes = simulation.takeChangedBoxes();
    const { data, width } = simulation.light();
    const isChanged = boxes.some(({ minX, minY, maxX, maxY }) => {
      for (let y = minY; y < maxY; y++) {
        for (let cell = y * width + minX; cell < y * width + maxX; cell++) {
          if (data[cell] !== this.#before[cell] && !terrain[cell]) return true;
        }
      }
      return false;
    });
    simulation.apply(undo);
    return isChanged;
  }
}
