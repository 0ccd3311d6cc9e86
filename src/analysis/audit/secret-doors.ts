import type { Piece } from '../../formats/index.ts';
import { boxOfWall, grown, midpointOf, opacityOf, SpatialIndex } from '../../geometry/index.ts';
import { batch, type Edit, quote, STEPS_PER_CELL, type Wall } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { torchesOn } from './dark-rooms.ts';
import type { Finding } from './finding.ts';
import { addWall } from './gaps.ts';
import { type Glimmer, glimmersAt } from './hidden-lights.ts';
import { Trials } from './trial.ts';

const letsLightThrough = (door: Wall): boolean => opacityOf(door, 'light') !== 'solid' || door.oneWay !== undefined;

type Tell = Pick<Finding, 'message' | 'fix'>;

/** Tells whether a door leaves the floor lit differently than if it were as tight as the wall that it mimics. */
function leakTest(simulation: Simulation, gaps: readonly Piece[]): (door: Wall) => Tell | undefined {
  const gapIndex = new SpatialIndex(
    () => gaps,
    (piece) => boxOfWall({ id: '', ...piece }),
  );
  let trials: Trials | undefined;
  return (door) => {
    const edits: Edit[] = gapIndex.search(grown(boxOfWall(door), 1 / STEPS_PER_CELL)).map(addWall);
    const isPorous = letsLightThrough(door);
    if (isPorous) edits.push({ type: 'update', id: door.id, set: { open: null, light: null, oneWay: null } });
    if (edits.length === 0) return undefined;
    trials ??= new Trials(simulation);
    if (!trials.changesLight(batch(edits))) return undefined;
    const how = door.open ? 'through the open' : isPorous ? 'through the' : 'past the edge of the';
    return {
      message: `Light falls on the floor ${how} secret door ${quote(door.id)}, and gives it away.`,
      fix: { label: door.open ? 'Shut it' : 'Seal it', edit: batch(edits) },
    };
  };
}

function tellOfGlimmer(simulation: Simulation, door: Wall, { front, isSpilt }: Glimmer): Tell {
  const behind = `behind the secret door ${quote(door.id)}`;
  if (isSpilt) return { message: `Light from ${behind} falls on the floor in front, and gives it away.`, fix: null };
  const isDarkNow = simulation.light().data[front] === simulation.rules.light.worst;
  return {
    message: `A light burns ${behind}, and the floor in front is dark: a glow under the door would give it away.`,
    fix: isDarkNow ? torchesOn(simulation, Int32Array.of(front)) : null,
  };
}

export function secretDoorTells(simulation: Simulation, gaps: readonly Piece[]): Finding[] {
  const doors = simulation.scene.walls.filter(({ kind }) => kind === 'secret-door');
  const leakAt = leakTest(simulation, gaps);
  const glimmers = glimmersAt(simulation, doors);
  return doors.flatMap((door) => {
    const glimmer = glimmers.get(door);
    const tell = leakAt(door) ?? (glimmer && tellOfGlimmer(simulation, door, glimmer));
    return tell ? { kind: 'secret-door-tell', at: midpointOf(door), box: boxOfWall(door), ...tell } : [];
  });
}
