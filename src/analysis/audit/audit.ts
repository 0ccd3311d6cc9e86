import type { Scene } from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { groundsOf } from '../floor/grounds.ts';
import { stretchOf, type Watched } from '../progress.ts';
import { buriedLights } from './buried-lights.ts';
import { darkRoomFinding, darkRooms } from './dark-rooms.ts';
import type { Finding } from './finding.ts';
import { gapFinding, gapPieces } from './gaps.ts';
import { redundantLights } from './redundant-lights.ts';
import { secretDoorTells } from './secret-doors.ts';
import { unreachableFinding, unreachableRegions } from './unreachable.ts';

export interface AuditOptions extends Watched {
  /** Lists every dark room, unreachable part and redundant light, however many there are. */
  readonly all?: boolean;
}

/** More of one kind than this are the map's style, and would bury its faults. */
const MOST_OF_A_KIND = 8;

/** The findings for the first few items. The last one tells how many were left out. */
function firstFew<T>(items: readonly T[], most: number, findingOf: (item: T) => Finding): Finding[] {
  const rest = items.length - most;
  return items.slice(0, most).map((item, index) => {
    const finding = findingOf(item);
    if (rest <= 0 || index < most - 1) return finding;
    return { ...finding, message: `${finding.message} The map has ${rest.toLocaleString('en-US')} more like it.` };
  });
}

/** What is probably wrong with a map, the surest faults first. */
export function auditScene(scene: Scene, { all, onProgress }: AuditOptions = {}): Finding[] {
  const most = all ? Infinity : MOST_OF_A_KIND;
  const simulation = new Simulation(scene);
  const gaps = gapPieces(scene);
  onProgress?.(0.1);
  const grounds = groundsOf(scene);
  const unreachable = unreachableRegions(scene, grounds);
  onProgress?.(0.3);
  const rooms = simulation.roomNumbers();
  const dark = darkRooms(simulation, rooms, grounds);
  const redundant = redundantLights(simulation, stretchOf(onProgress, 0.5, 0.95));
  return [
    ...gaps.map(gapFinding),
    ...buriedLights(simulation),
    ...secretDoorTells(simulation, gaps),
    ...firstFew(unreachable, most, (region) => unreachableFinding(scene, grounds, region)),
    // On a map without lights every room is dark for the same reason.
    ...firstFew(dark, all || scene.lights.length > 0 ? most : 2, (room) => darkRoomFinding(simulation, rooms, room)),
    ...firstFew(redundant, most, (finding) => finding),
  ];
}
