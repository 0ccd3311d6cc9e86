import { inFull, type Point, type Scene } from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { groundsOf } from '../floor/grounds.ts';
import { middleOfTract } from '../floor/tracts.ts';
import { cellsInZones } from '../floor/zones.ts';
import { stretchOf, type Watched } from '../progress.ts';
import { buriedLights } from './buried-lights.ts';
import { darkRoomFinding, darkRooms } from './dark-rooms.ts';
import type { Finding } from './finding.ts';
import { gapFinding, gapPieces } from './gaps.ts';
import { redundantLights } from './redundant-lights.ts';
import { secretDoorTells } from './secret-doors.ts';
import { unreachableFinding, unreachableRegions } from './unreachable.ts';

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
  const grounds = groundsOf(scene);
  const unreachable = unreachableRegions(scene, grounds);
  onProgress?.(0.3);
  const rooms = simulation.roomNumbers();
  const shrouded = cellsInZones(simulation, 'darkness');
  const dark = darkRooms(simulation, rooms, shrouded, grounds);
  const redundant = redundantLights(simulation, stretchOf(onProgress, 0.5, 0.95));
  return [
    ...gaps.map(gapFinding),
    ...buriedLights(simulation),
    ...secretDoorTells(simulation, gaps),
    ...folded(
      unreachable,
      crowd,
      (region) => unreachableFinding(scene, grounds, region),
      (region) => middleOfTract(region, grounds.numbers, width),
    ),
    // On a map without lights every room is dark for the same reason.
    ...folded(
      dark,
      scene.lights.length > 0 ? crowd : crowd / 2,
      (room) => darkRoomFinding(simulation, rooms, shrouded, room),
      (room) => middleOfTract(room, rooms, width),
    ),
    ...folded(
      redundant,
      crowd,
      (finding) => finding,
      ({ at }) => at,
    ),
  ];
}
