import { expect } from 'vitest';
import { distanceTo, pointAlong } from '../../src/geometry/index.ts';
import { boxesOfGround, KEPT_KINDS } from '../../src/scene/index.ts';
import { parseScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import {
  Host,
  Knowledge,
  PARTY,
  packetOf,
  playerView,
  stageOf,
  TileReceiver,
  updateIn,
  ViewReceiver,
  wallsOfSheets,
} from '../../src/table/index.ts';

export const ALL_ALLOWED = { move: true, doors: true, lights: true };

export const sceneOf = (fields) => parseScene({ format: 'torchlit', version: 1, ...fields });

function charted(request, chart) {
  if (request.type === 'walk') return { ...request, path: request.path.map(chart.fromMap) };
  if (request.type === 'door') return { ...request, from: chart.fromMap(request.from), to: chart.fromMap(request.to) };
  return request;
}

/** A host on a simulation, with a seat for each player's character, whose token is its id. */
export function tableOf(scene, stageFields = {}) {
  const simulation = new Simulation(scene.settings ? scene : sceneOf(scene));
  const stage = { ...stageOf(simulation), ...stageFields };
  const host = new Host(stage, (error) => {
    throw error;
  });
  const seats = simulation.scene.creatures
    .filter(({ player }) => player)
    .map(({ id }) => ({ token: id, name: id, creature: id, may: ALL_ALLOWED }));
  host.setSeats(seats);

  /** A screen, which gets every update by way of its packet and its schema. It is asked in the map's places. */
  async function sit(token = PARTY) {
    const [receiver, tiles] = [new ViewReceiver(), new TileReceiver()];
    const screen = {
      updates: [],
      view: null,
      connection: null,
      /** Gives the updates that the request brought to this screen. */
      async ask(request) {
        const before = screen.updates.length;
        screen.connection.request(charted(request, host.chartOf(token)));
        await host.settled();
        return screen.updates.slice(before);
      },
      /** Where on the map its creatures are. */
      cells: () => screen.view.creatures.map(({ cell }) => host.chartOf(token).toMap(cell)),
      remembered: () => rowsKnown(screen.view, simulation.scene, host.chartOf(token).fromMap),
      walk: (...path) => screen.ask({ type: 'walk', path }),
      step: (...by) => screen.ask({ type: 'step', by }),
    };
    screen.connection = host.connect(token, (sent) => {
      const update = updateIn(packetOf(sent));
      screen.updates.push(update);
      if (update.type === 'view') screen.view = receiver.next(update);
      if (update.type === 'picture') tiles.start(update.key);
      else if (update.type === 'tile') tiles.next(update);
      else return;
      if (token !== PARTY && tiles.receipt) queueMicrotask(() => screen.connection.request(tiles.receipt));
    });
    await host.settled();
    return screen;
  }

  return {
    simulation,
    stage,
    host,
    seats,
    sit,
    item: (id) =>
      ['creatures', 'walls', 'lights'].flatMap((part) => simulation.scene[part]).find((one) => one.id === id),
    viewOf: (...ids) => playerView(simulation, ids),
    /** An edit of the GM's that explores nothing. */
    edit: async (edit) => {
      const inverse = simulation.apply(edit);
      host.refresh();
      await host.settled();
      return inverse;
    },
  };
}

export const noticesIn = (updates) => updates.flatMap(({ type, text }) => (type === 'notice' ? [text] : []));

function rowsKnown(view, scene, placeOf) {
  const memory = new Knowledge({ ...view, outlines: [], walls: [], manner: view.manner.map(() => 0) });
  const { width, height } = scene.settings.grid;
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_unused, x) => (memory.knows(...placeOf([x, y])) ? 'o' : '.')).join(''),
  );
}

/** A row of text for each row of the map: `o` where the cell is remembered. */
export const remembered = (simulation, ids) => rowsKnown(playerView(simulation, ids), simulation.scene, (cell) => cell);

/** A view with its places moved, and its remembered ground as a sorted list of specks. */
function moved({ area, outlines, walls, creatures, markers, flames, memory, ...rest }, [dx, dy] = [0, 0]) {
  const at = ([x, y]) => [x + dx, y + dy];
  const wallAt = (wall) => ({ ...wall, from: at(wall.from), to: at(wall.to) });
  const specksOf = (groundOf) =>
    Int32Array.from(
      memory.flatMap((sheet) => boxesOfGround({ at: sheet.at, ground: groundOf(sheet) ?? [] })).flatMap(specksIn),
    )
      .sort()
      .join();
  const specksIn = ({ minX, minY, maxX, maxY }) => {
    const [across, first] = [(maxX - minX) * 8, 8000 * (minY + dy) + 8 * (minX + dx)];
    return Array.from(
      { length: across * (maxY - minY) * 8 },
      (_, i) => first + 1000 * Math.floor(i / across) + (i % across),
    );
  };
  return {
    ...rest,
    area: rest.manner.length > 0 && [at([area.minX, area.minY]), at([area.maxX, area.maxY])],
    outlines: outlines.map((ring) => ring.map((value, i) => value + (i % 2 ? dy : dx))),
    walls: walls.map(wallAt),
    creatures: creatures.map((one) => ({ ...one, cell: at(one.cell) })),
    markers: markers.map(at),
    lights: rest.lights.map((one) => ({ ...one, at: at(one.at) })),
    flames: flames.map((one) => ({ ...one, at: at(one.at) })),
    ways: rest.ways.map((one) => ({ ...one, cell: at(one.cell) })),
    specks: specksOf(({ ground }) => ground),
    kinds: KEPT_KINDS.map((kind) => specksOf(({ kinds }) => kinds?.[kind])),
    remembered: wallsOfSheets(memory).map(wallAt),
  };
}

const strays = (some, others) =>
  some.filter(({ from, to, kind, open }) =>
    [0.1, 0.5, 0.9].some(
      (share) =>
        !others.some(
          (wall) => wall.kind === kind && wall.open === open && distanceTo(wall, pointAlong(from, to, share)) < 1 / 16,
        ),
    ),
  );

/** All must be equal, but for where a remembered wall is cut into pieces. `origin` is where the first counts from. */
export function expectSameView(one, other, origin = [0, 0], message = '') {
  const [{ remembered: walls, ...view }, { remembered: otherWalls, ...otherView }] = [moved(one, origin), moved(other)];
  expect(view, message).toEqual(otherView);
  expect([strays(walls, otherWalls), strays(otherWalls, walls)], message).toEqual([[], []]);
}

/** A screen has the view that a simulation which has kept nothing gives. */
export function expectFresh({ simulation: { scene }, host }, screen, token, message) {
  const ids = token === PARTY ? scene.creatures.filter(({ player }) => player).map(({ id }) => id) : [token];
  expectSameView(screen.view, playerView(new Simulation(scene), ids), host.chartOf(token).origin, message);
}
