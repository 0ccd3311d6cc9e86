// Times single edits, each followed by the map that it changes, on a simulation that has been lit.
import { cellsNear, isFloor, lightFaults, sightFaults } from './check.mjs';
import { falloffOf } from './falloff.mjs';
import { bestTimes } from './timing.mjs';

/** Edits in a timed round. */
const BATCH = 100;
/** Enough for the compiler to settle. With fewer, the first workload looks slow and the second one flat beside it. */
const WARM_UPS = 40;
const SAMPLE = 400;
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const cellOf = ({ at }) => at.map(Math.floor);

function stepFrom(scene, [x, y], next) {
  const open = STEPS.map(([dx, dy]) => [x + dx, y + dy]).filter((cell) => isFloor(scene, cell));
  return open[Math.floor(next() * open.length)];
}

/** Each kind prepares a place by one light, and gives its edit for a turn: odd turns make a change, even ones undo it. */
const LIGHT_EDITS = {
  move: ({ scene }, light, next) => {
    const places = [light.at, stepFrom(scene, cellOf(light), next).map((value) => value + 0.5)];
    return (turn) => ({ type: 'update', id: light.id, set: { at: places[turn % 2] } });
  },
  door: (simulation, light) => {
    const [x, y] = cellOf(light);
    const id = `door-by-${light.id}`;
    simulation.apply({ type: 'add', part: 'walls', item: { id, kind: 'door', from: [x + 1, y], to: [x + 1, y + 1] } });
    return (turn) => ({ type: 'update', id, set: { open: turn % 2 === 1 } });
  },
  paint: ({ scene }, light, next) => {
    const [x, y] = stepFrom(scene, cellOf(light), next);
    return (turn) => ({ type: 'paint', runs: [[y, x, x + 1]], solid: turn % 2 === 1 });
  },
};

function timeLightEdit(simulation, prepare, next) {
  const { scene } = simulation;
  const lights = new Set();
  while (lights.size < BATCH) lights.add(scene.lights[Math.floor(next() * scene.lights.length)]);
  const editors = [...lights].map((light) => prepare(simulation, light, next));
  let turn = 0;
  const round = () => {
    turn++;
    for (const editAt of editors) {
      simulation.apply(editAt(turn));
      simulation.light();
    }
  };
  const [best] = bestTimes([round], WARM_UPS);

  // In both states, since a map that ignored the edits would be right in one.
  const points = [...lights].map(({ at }) => at);
  const faults = [0, 1].flatMap(() => {
    round();
    return lightFaults(scene, simulation.light(), cellsNear(scene, points, falloffOf(scene).reach / 2, SAMPLE, next));
  });
  return { time: best / BATCH, faults };
}

function timeStep(simulation, next) {
  const { scene } = simulation;
  const step = (index) => {
    const { id, cell } = scene.creatures[index];
    simulation.apply({ type: 'update', id, set: { cell: stepFrom(scene, cell, next) } });
    return simulation.sight(id);
  };
  const round = () => {
    for (let count = 0; count < BATCH; count++) step(count % scene.creatures.length);
  };
  const [best] = bestTimes([round], WARM_UPS);

  const faults = scene.creatures.flatMap((_, index) => {
    const map = step(index);
    const creature = scene.creatures[index];
    return sightFaults(scene, creature, map, cellsNear(scene, [creature.cell], 16, SAMPLE / 2, next));
  });
  return { time: best / BATCH, faults };
}

/** By kind of edit, the mean milliseconds in the best round, and the wrong answers. */
export function timeEdits(simulation, next) {
  // Doors come last, as they stay in the scene.
  return {
    move: timeLightEdit(simulation, LIGHT_EDITS.move, next),
    step: timeStep(simulation, next),
    paint: timeLightEdit(simulation, LIGHT_EDITS.paint, next),
    door: timeLightEdit(simulation, LIGHT_EDITS.door, next),
  };
}
