// Lights one map with several workers, in bands of rows.
//
//     owner    ▼  band 0     The owner works down from the top and its helpers up from the bottom, until they meet.
//              ▼  band 1     So a helper that is slow to start, or never does, holds nobody up.
//                 band 2
//     helper 1 ▲  band 3     The owner goes by the helpers' reports, and where they meet one band may be
//     helper 2 ▲  band 4     lit twice.
import { areaOf, cellsOfRange, EMPTY_BOX, intersection } from '../geometry/index.ts';
import { boundsOf, type Box, PARTS, type Scene } from '../scene/index.ts';
import { Simulation, TILE } from '../simulation/index.ts';

interface Helper {
  postMessage(order: HelperOrder): void;
  terminate(): unknown;
}

/** What a page or Node provides. */
export interface Threads {
  /** Starts a worker that runs `lightHelper`. */
  start(onReport: (report: HelperReport) => void, onFailure: () => void): Helper;
  /** Resolves once the messages that have come in meanwhile are handled. */
  pause(): Promise<unknown>;
}

export class LightCrew {
  readonly #threads: Threads;
  #helpers: Helper[] = [];
  #onReport: (report: HelperReport) => void = () => {};
  #wake: () => void = () => {};
  /** How many `ready` reports are still to come. */
  #unready = 0;
  #interrupted = false;

  constructor(threads: Threads, helpers: number) {
    this.#threads = threads;
    const hear = (report: HelperReport): void => {
      if (report.type === 'ready') this.#unready--;
      else if (this.#helpers.length > 0) this.#onReport(report);
      this.#wake();
    };
    try {
      while (this.#helpers.length < helpers) this.#helpers.push(threads.start(hear, () => this.dismiss()));
    } catch {
      // The system has no thread to spare. The work is done all the same.
    }
    this.#unready += this.#helpers.length;
  }

  /** Sends each helper a copy of the scene, and makes ready to light it while they read that. */
  hold(simulation: Simulation): void {
    if (this.#helpers.length > 0) {
      const scene = { ...simulation.scene, picture: null };
      this.#unready += this.#helpers.length;
      for (const helper of this.#helpers) helper.postMessage({ type: 'hold', scene });
    }
    makeReady(simulation);
  }

  /** Resolves when the helpers have started, and hold any scene that was sent. `light` need not wait for that. */
  ready(): Promise<void> {
    return this.#until(() => this.#unready === 0);
  }

  /** Lights the bands of a simulation whose scene the helpers hold. With helpers, each band must span the map. */
  async light(simulation: Simulation, bands: readonly Box[], onProgress?: (share: number) => void): Promise<void> {
    const begun = new Set<number>();
    const left = new Set(bands.keys());
    const finish = (index: number): void => {
      left.delete(index);
      onProgress?.(1 - left.size / bands.length);
    };
    this.#onReport = (report) => {
      if (report.type === 'begun') begun.add(report.index);
      if (report.type !== 'lit' || !left.has(report.index)) return;
      simulation.adoptLight(bands[report.index].minY, report.rows);
      finish(report.index);
    };
    this.#helpers.forEach((helper, place, { length }) => {
      const turns = [...left].reverse().filter((_, turn) => turn % length === place);
      helper.postMessage({ type: 'light', bands, turns });
    });

    const lightOwn = async (mayTake: (index: number) => boolean): Promise<void> => {
      for (const index of left) {
        if (this.#interrupted || !mayTake(index)) continue;
        simulation.light(bands[index]);
        finish(index);
        if (left.size > 0) await this.#threads.pause();
      }
    };
    await lightOwn((index) => !begun.has(index));
    await this.#until(() => left.size === 0);
    // What helpers had begun when they failed or were dismissed.
    await lightOwn(() => true);
  }

  /** Ends the helpers, and takes nothing more from them. Call it before an edit: the owner then goes on alone. */
  dismiss(): void {
    for (const helper of this.#helpers.splice(0)) helper.terminate();
    this.#wake();
  }

  /** Ends the owner's work too, after the band in hand. What is lit stays lit. */
  interrupt(): void {
    this.#interrupted = true;
    this.dismiss();
  }

  async #until(isDone: () => boolean): Promise<void> {
    while (this.#helpers.length > 0 && !isDone()) await new Promise<void>((resolve) => (this.#wake = resolve));
  }
}

export type HelperOrder =
  | { readonly type: 'hold'; readonly scene: Scene }
  | {
      readonly type: 'light';
      readonly bands: readonly Box[];
      /** The indexes of this helper's bands, in the order in which to try them. */
      readonly turns: readonly number[];
    };

/** A helper is `ready` once it has started, and again for each scene that it has read. */
export type HelperReport =
  | { readonly type: 'ready' }
  | { readonly type: 'begun'; readonly index: number }
  | { readonly type: 'lit'; readonly index: number; readonly rows: Uint8Array };

/** The work that cannot be shared: each worker sorts all the lights, and indexes all the rock and walls. */
function makeReady(simulation: Simulation): void {
  simulation.light(EMPTY_BOX);
  indexObstacles(simulation);
}

/** A helper's side of the work: gives the function that takes its orders. */
export function lightHelper(
  post: (report: HelperReport, transfer: ArrayBuffer[]) => void,
): (order: HelperOrder) => void {
  let simulation: Simulation;
  post({ type: 'ready' }, []);
  return (order) => {
    if (order.type === 'hold') {
      simulation = new Simulation(order.scene);
      makeReady(simulation);
      post({ type: 'ready' }, []);
      return;
    }
    for (const index of order.turns) {
      post({ type: 'begun', index }, []);
      const band = order.bands[index];
      const { data, width } = simulation.light(band);
      const rows = data.slice(band.minY * width, band.maxY * width);
      post({ type: 'lit', index, rows }, [rows.buffer]);
    }
  };
}

/** Builds now the indexes of rock and walls that the first light to be traced would ask for. */
export function indexObstacles({ scene, obstacles }: Simulation): void {
  if (scene.lights.length === 0) return;
  obstacles.rock.window(0);
  obstacles.wallsIn(EMPTY_BOX);
}

/** In milliseconds. */
const COST = {
  cellInReach: 1.5e-6,
  wallInReach: 1e-4,
  startHelper: 100,
  sendItem: 1.2e-3,
  /** To read it from the message, and index it. */
  receiveItem: 2e-3,
  copyCell: 1e-6,
};

const SAMPLED_LIGHTS = 64;

/** Each helper holds a copy of the scene, so their number is bounded for memory's sake. */
const MOST_HELPERS = 7;

/** One more helper must bring the time down to this share, as the estimate could be wrong by as much. */
const WORTHWHILE = 0.85;

export interface CrewPlan {
  /** How many workers to start, beside the one that asks. */
  readonly helpers: number;
  /** What is still to be lit, from the top down. With helpers, each band spans the map. */
  readonly bands: readonly Box[];
}

/** In cells, for an even sample of the lights. */
function sampleReaches({ scene: { lights, settings }, rules }: Simulation): number[] {
  const count = Math.min(lights.length, SAMPLED_LIGHTS);
  return Array.from({ length: count }, (_, index) => {
    const light = lights[Math.floor((index * lights.length) / count)];
    return cellsOfRange(settings.grid, rules.outputOf(light)?.bands.at(-1)?.feet ?? 0);
  });
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length || 0;

function millisecondsPerCell({ lights, walls, terrain, settings: { grid } }: Scene, reaches: number[]): number {
  const covered = reaches.map((reach) => Math.min(2 * reach + 1, grid.width) * Math.min(2 * reach + 1, grid.height));
  const lightsOverCell = (lights.length * meanOf(covered)) / terrain.length;
  return lightsOverCell * (COST.cellInReach + (COST.wallInReach * walls.length) / terrain.length);
}

/** The one that asks works on while its helpers start and read the scene, except while it sends that. */
function millisecondsWith(helpers: number, work: number, bands: number, scene: Scene): number {
  const items = PARTS.reduce((sum, part) => sum + scene[part].length, 0);
  const copying = scene.terrain.length * COST.copyCell;
  const sending = helpers * items * COST.sendItem + copying;
  const alone = Math.min(work, COST.startHelper + items * COST.receiveItem + copying);
  return sending + alone + Math.max((work - alone) / (helpers + 1), work / bands);
}

/** The rows of a box, cut where the map's rows are a multiple of `rows`. */
function bandsOf(box: Box, rows: number): Box[] {
  const bands: Box[] = [];
  for (let minY = Math.floor(box.minY / rows) * rows; minY < box.maxY; minY += rows) {
    bands.push({ ...box, minY, maxY: Math.min(minY + rows, Math.ceil(box.maxY / TILE) * TILE) });
  }
  return bands;
}

/** How best to light a part of the map with so many cores. */
export function planLight(simulation: Simulation, part: Box, cores: number): CrewPlan {
  if (simulation.isLit(part)) return { helpers: 0, bands: [] };
  const { scene } = simulation;
  const bounds = boundsOf(scene);
  const wanted = intersection(part, bounds);
  const reaches = sampleReaches(simulation);
  // A light is traced anew for each band that it reaches, so far-reaching lights get tall bands.
  const tall = Math.min(4 * meanOf(reaches), (wanted.maxY - wanted.minY) / (2 * cores));
  const unlitIn = (box: Box): Box[] =>
    bandsOf(box, Math.max(1, Math.ceil(tall / TILE)) * TILE)
      .map((band) => intersection(band, bounds))
      .filter((band) => !simulation.isLit(band));
  const perCell = millisecondsPerCell(scene, reaches);
  const workIn = (bands: readonly Box[]): number => bands.reduce((sum, band) => sum + areaOf(band) * perCell, 0);

  let plan: CrewPlan = { helpers: 0, bands: unlitIn(wanted) };
  let best = workIn(plan.bands);
  const bands = unlitIn({ ...wanted, minX: 0, maxX: bounds.maxX });
  for (let helpers = 1; helpers < Math.min(cores, bands.length, MOST_HELPERS + 1); helpers++) {
    const time = millisecondsWith(helpers, workIn(bands), bands.length, scene);
    if (time < best * WORTHWHILE) [plan, best] = [{ helpers, bands }, time];
  }
  return plan;
}
