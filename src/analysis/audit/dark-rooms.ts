import { centreOf } from '../../geometry/index.ts';
import { batch, type Edit } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { lightsToLift } from '../autolight/rooms.ts';
import type { Grounds } from '../floor/grounds.ts';
import { cellsOf, middleOfCells, type Patch, patchesOf, pointOf, spreadOver } from '../floor/patches.ts';
import { counted } from '../words.ts';
import type { Finding } from './finding.ts';
import { boxOfPatch } from './unreachable.ts';

const REMEDY = { id: 'torch', source: 'torch' };

/** The rooms without a lit cell, largest first. Passages, voids and rooms under magical darkness are meant to be so. */
export function darkRooms(simulation: Simulation, numbers: Int32Array, grounds: Grounds): Patch[] {
  const { data, width } = simulation.light();
  const { worst } = simulation.rules.light;
  const rooms = patchesOf(numbers, width);
  const shrouded = new Uint8Array(data.length);
  for (const { zone, runs } of simulation.zoneCells()) {
    if (zone.kind === 'darkness') for (const [y, x0, x1] of runs) shrouded.fill(1, y * width + x0, y * width + x1);
  }
  const isLit = new Uint8Array(rooms.size + 1);
  const isInPlay = new Uint8Array(rooms.size + 1);
  for (let cell = 0; cell < data.length; cell++) {
    const room = numbers[cell];
    if (data[cell] !== worst) isLit[room] = 1;
    else if (room > 0 && !isInPlay[room] && !shrouded[cell] && !grounds.voids.has(grounds.numbers[cell])) {
      isInPlay[room] = 1;
    }
  }
  const all = [...rooms.values()];
  const hasRoomy = all.some(({ isRoomy }) => isRoomy);
  return all
    .filter(({ number, isRoomy }) => isInPlay[number] && !isLit[number] && (isRoomy || !hasRoomy))
    .sort((a, b) => b.cells - a.cells);
}

export function darkRoomFinding(simulation: Simulation, numbers: Int32Array, room: Patch): Finding {
  const { width } = simulation.scene.settings.grid;
  const { worst, best } = simulation.rules.light;
  const cells = cellsOf(room, numbers, width);
  const at = pointOf(middleOfCells(cells, width), width);
  const count = simulation.roomAt(at) ? lightsToLift(simulation, at, REMEDY, worst + Math.sign(best - worst)) : 1;
  const addAt = (cell: number): Edit => ({
    type: 'add',
    part: 'lights',
    item: { source: REMEDY.source, at: centreOf(...pointOf(cell, width)) },
  });
  return {
    kind: 'dark-room',
    at,
    box: boxOfPatch(room),
    message: `A room of ${counted(room.cells, 'cell')} is wholly dark.`,
    fix:
      count === Infinity
        ? null
        : {
            label: count === 1 ? 'Add a torch' : `Add ${count} torches`,
            edit: batch(spreadOver(cells, count, width).map(addAt)),
          },
  };
}
