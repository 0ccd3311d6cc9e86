import { overlaps } from '../../geometry/index.ts';
import {
  type Box,
  counted,
  type Edit,
  inFull,
  isDoor,
  type Point,
  type Run,
  type Scene,
  spaceOf,
} from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { besideDoor, numberAt, regionsInPlay, startsOf, type Walkable, walkableOf } from '../floor/outside.ts';
import { boxOfRegion, cellsInZones, cellsOf, middleOfRegion, pointOf, type Region } from '../floor/regions.ts';
import { stretchOf, type Watched } from '../progress.ts';
import { gapFinding, gapPieces, secretDoorTells } from './leaks.ts';
import { buriedLights, darkRoomFinding, darkRooms, redundantLights } from './lights.ts';

export type FindingKind = 'gap' | 'buried-light' | 'secret-door-tell' | 'unreachable' | 'dark-room' | 'redundant-light';

export interface Finding {
  readonly kind: FindingKind;
  /** The position of the gap, light or door, or a cell in the middle of the room or floor. */
  readonly at: Point;
  readonly message: string;
  /** Where the others of its kind are, when there are too many to have a finding each. */
  readonly alsoAt?: readonly Point[];
  /** All that it concerns. */
  readonly box: Box;
  /** The obvious remedy, where there is one. After one is applied, other findings may no longer hold. */
  readonly fix: { readonly label: string; readonly edit: Edit } | null;
}

export interface AuditOptions extends Watched {
  /** Gives every dark room, unreachable part and redundant light a finding of its own, however many there are. */
  readonly all?: boolean;
}

/** More of one kind than this are the map's style, and would bury its faults. */
const CROWD = 16;

/** A finding for each item, unless they are a crowd. Then the first few get one, and the last has the others' places. */
function folded<T>(
  items: readonly T[],
  crowd: number,
  findingOf: (item: T) => Finding,
  placeOf: (item: T) => Point,
): Finding[] {
  if (items.length <= crowd) return items.map(findingOf);
  const findings = items.slice(0, crowd / 2).map(findingOf);
  const alsoAt = items.slice(findings.length).map(placeOf);
  const last = findings[findings.length - 1];
  return findings.with(-1, {
    ...last,
    alsoAt,
    message: `${last.message} The map has ${inFull(alsoAt.length)} more like it.`,
  });
}

/** What is probably wrong with a map, the surest faults first. */
export function auditScene(scene: Scene, { all, onProgress }: AuditOptions = {}): Finding[] {
  const crowd = all ? Infinity : CROWD;
  const { width } = scene.settings.grid;
  const simulation = new Simulation(scene);
  simulation.obstacles.rememberLight();

  const gaps = gapPieces(scene);
  onProgress?.(0.1);
  const rooms = simulation.roomNumbers();
  const walkable = walkableOf(scene, scene.zones.some(({ kind }) => kind === 'area') ? undefined : rooms);
  const unreachable = unreachableRegions(scene, walkable);
  onProgress?.(0.3);
  const shrouded = cellsInZones(simulation, 'darkness');
  const dark = darkRooms(simulation, rooms, shrouded, walkable);
  const redundant = redundantLights(simulation, stretchOf(onProgress, 0.5, 0.95));
  return [
    ...gaps.map(gapFinding),
    ...buriedLights(simulation),
    ...secretDoorTells(simulation, gaps),
    ...folded(
      unreachable,
      crowd,
      (region) => unreachableFinding(scene, walkable, region),
      (region) => middleOfRegion(region, walkable.numbers, width),
    ),
    // On a map without lights every room is dark for the same reason.
    ...folded(
      dark,
      scene.lights.length > 0 ? crowd : crowd / 2,
      (room) => darkRoomFinding(simulation, rooms, shrouded, room),
      (room) => middleOfRegion(room, rooms, width),
    ),
    ...folded(
      redundant,
      crowd,
      (finding) => finding,
      ({ at }) => at,
    ),
  ];
}

/** The regions that nobody can walk to, largest first. A sliver between outlines is no place to go. */
function unreachableRegions(scene: Scene, walkable: Walkable): Region[] {
  const starts = startsOf(scene, walkable);
  return regionsInPlay(walkable).filter(
    ({ number, isRoomy }) => !starts.has(number) && (isRoomy || !walkable.isOutlined),
  );
}

function unreachableFinding(scene: Scene, { numbers }: Walkable, region: Region): Finding {
  const { width } = scene.settings.grid;
  const runs: [...Run][] = [];
  for (const cell of cellsOf(region, numbers, width)) {
    const [x, y] = pointOf(cell, width);
    const last = runs.at(-1);
    if (last?.[0] === y && last[2] === x) last[2]++;
    else runs.push([y, x, x + 1]);
  }
  const isInside = (at: Point): boolean => numberAt(scene, numbers, at) === region.number;
  // Whatever stands there was put there on purpose, and wants a way in, which is the designer's to draw.
  const isFurnished =
    scene.creatures.some((creature) => overlaps(spaceOf(creature), region)) ||
    scene.lights.some(({ at }) => at && isInside(at)) ||
    scene.walls.some((wall) => (isDoor(wall) || wall.kind === 'window') && besideDoor(wall).some(isInside));
  return {
    kind: 'unreachable',
    at: middleOfRegion(region, numbers, width),
    box: boxOfRegion(region),
    message: `${counted(region.cells, 'cell')} of floor cannot be reached on foot, even with every door open.`,
    fix: isFurnished ? null : { label: 'Fill with rock', edit: { type: 'paint', runs, solid: true } },
  };
}
