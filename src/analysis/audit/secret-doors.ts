import { boxOfWall, grown, opacityOf, SpatialIndex } from '../../geometry/index.ts';
import { batch, type Edit, quote, type Wall } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import type { Finding } from './finding.ts';
import { addWall, middleOfWall, type Piece } from './gaps.ts';
import { Trials } from './trial.ts';

const letsLightThrough = (door: Wall): boolean => opacityOf(door, 'light') !== 'solid' || door.oneWay !== undefined;

/** The secret doors that would leave the floor lit differently if they were as tight as the wall that they mimic. */
export function secretDoorTells(simulation: Simulation, gaps: readonly Piece[]): Finding[] {
  const doors = simulation.scene.walls.filter(({ kind }) => kind === 'secret-door');
  const gapIndex = new SpatialIndex(
    () => gaps,
    (piece) => boxOfWall({ id: '', ...piece }),
  );
  let trials: Trials | undefined;
  return doors.flatMap((door) => {
    const edits: Edit[] = gapIndex.search(grown(boxOfWall(door), 1 / 256)).map(addWall);
    const isPorous = letsLightThrough(door);
    if (isPorous) edits.push({ type: 'update', id: door.id, set: { open: null, light: null, oneWay: null } });
    if (edits.length === 0) return [];
    trials ??= new Trials(simulation);
    if (!trials.changesLight(batch(edits))) return [];
    const how = door.open ? 'through the open' : isPorous ? 'through the' : 'past the edge of the';
    return {
      kind: 'secret-door-tell',
      at: middleOfWall(door),
      box: boxOfWall(door),
      message: `Light falls on the floor ${how} secret door ${quote(door.id)}, and gives it away.`,
      fix: { label: door.open ? 'Shut it' : 'Seal it', edit: batch(edits) },
    };
  });
}
