import { EMPTY_BOX, intersection, Obstacles } from '../geometry/index.ts';
import { type Advance, checkNames, passTime, type Ruleset, stepsOf, type Vision } from '../rules/index.ts';
import {
  type Box,
  type Change,
  copyScene,
  type Creature,
  type Edit,
  EditableScene,
  InputError,
  isOnMap,
  type Light,
  type Point,
  type Scene,
  type Settings,
} from '../scene/index.ts';
import { explainCell, explainRegard } from './explain.ts';
import type { BoxedEmitter, Emitter } from './light/emitters.ts';
import { FloorPlan } from './light/floor-plan.ts';
import type { LightMap } from './light/light-map.ts';
import type { LightShape } from './light/shapes.ts';
import { type Looks, looksIn } from './looks.ts';
import type { CellMap, Explanation, Regard, Room, SeenCells, SeenCreatures, SightMap, ZoneCells } from './results.ts';
import { forEachExposedPlace, placesInReach } from './sight/hiding-places.ts';
import { Observer } from './sight/observer.ts';
import { cellsSeenBy, perceivedBy, SightCanvas } from './sight/sight-map.ts';
import { type LightChanges, World } from './world.ts';
import { runsOf } from './zones/footprint.ts';
import { hasDarkness } from './zones/zone-map.ts';

/** Settings that no map depends on. Any other one starts all maps afresh. */
const LABELS: readonly string[] = [
  'name',
  'clock',
  'wantedPicture',
  'importReport',
  'usualGround',
  'rock',
] satisfies (keyof Settings)[];

const bearingOnMaps = (settings: Settings): string =>
  JSON.stringify(Object.entries(settings).filter(([field]) => !LABELS.includes(field)));

/** Light and sight for one scene. Maps are computed when asked for, and after an edit only where it touched them. */
export class Simulation {
  readonly obstacles: Obstacles;
  /** Who-sees-whom asks about one viewer many times in a row. */
  #lastObserver: Observer | undefined;
  readonly #editable: EditableScene;
  readonly #apply: (edit: Edit) => Edit;
  #world: World;
  #sightCanvas: SightCanvas | undefined;

  /** Works on a copy, so the scene that is passed in never changes. */
  constructor(scene: Scene);
  /** @internal Follows a map of a campaign, which makes the edits. */
  constructor(scene: Scene, map: EditableScene, apply: (edit: Edit) => Edit);
  constructor(scene: Scene, map?: EditableScene, apply?: (edit: Edit) => Edit) {
    this.#editable = map ?? new EditableScene(copyScene(scene), checkNames);
    this.#apply = apply ?? ((edit) => this.#editable.apply(edit));
    this.obstacles = new Obstacles(this.scene);
    this.#world = new World(this.obstacles);
    this.#editable.subscribe((change) => this.#follow(change));
  }

  /** The scene with all edits so far. Change it through `apply` alone. */
  get scene(): Scene {
    return this.#editable.scene;
  }

  /** @internal */
  creature(id: string): Creature {
    return this.#editable.creature(id);
  }

  /** @internal Calls the listener after each change, until the returned function is called. */
  subscribe(listener: (change: Change) => void): () => void {
    return this.#editable.subscribe(listener);
  }

  get rules(): Ruleset {
    return this.#world.rules;
  }

  /** Gives the edit that undoes this one. A refused edit throws an InputError and changes nothing. */
  apply(edit: Edit): Edit {
    return this.#apply(edit);
  }

  /** With `part`, only those cells are promised, and on a large map the rest may wait until it is asked for. */
  light(part?: Box): CellMap {
    return this.#cellMap(this.#world.light(part));
  }

  /** @internal Whether `light(part)` has nothing left to compute. */
  isLit(part: Box): boolean {
    return this.#light.isLit(part);
  }

  /**
   * Takes whole rows of light from another copy of this scene. Bands of TILE rows then need not be computed here.
   * @internal
   */
  adoptLight(firstRow: number, values: Uint8Array): void {
    const { bounds, width, changed } = this.#world;
    const rows = { ...bounds, minY: firstRow, maxY: firstRow + values.length / width };
    this.#light.adopt(rows, values);
    changed.add(rows);
  }

  /** The light as one creature has it, which differs where a ruleset lets lights reach farther for some eyes. */
  lightFor(id: string): CellMap {
    return this.#cellMap(this.#world.light(undefined, this.#editable.creature(id)));
  }

  /** The parts of the light map that may have changed since the last call, once `part` of it is up to date. */
  takeChangedBoxes(part?: Box): Box[] {
    this.#world.light(part);
    return this.#world.changed.take();
  }

  /** @internal Where any creature's light may have changed since a call gave `mark`, and the mark for the next call. */
  lightChangesSince(mark: number | undefined): LightChanges {
    return this.#world.lightChangesSince(mark);
  }

  /** `eyesOnly` leaves out the senses that need no sight, which find shapes but neither light nor colour. */
  sight(id: string, { eyesOnly = false } = {}): SightMap {
    const observer = this.#observer(id, eyesOnly);
    const cells = cellsSeenBy(observer, this.#world.bounds, (this.#sightCanvas ??= new SightCanvas(this.#world)));
    const { worst } = this.rules.sight;
    return { ...cells, ...perceivedBy(observer, (x, y) => cells.data[y * cells.width + x] !== worst) };
  }

  /** @internal Only the cells of a box are looked at, and any other counts as not seen. */
  sightWithin(id: string, within: Box, eyesOnly: boolean): SeenCells {
    return cellsSeenBy(this.#observer(id, eyesOnly), within, (this.#sightCanvas ??= new SightCanvas(this.#world)));
  }

  /** @internal Whom a creature perceives, given the cells that it sees. */
  perceived(id: string, isSeen: (x: number, y: number) => boolean): SeenCreatures {
    return perceivedBy(this.#observer(id), isSeen);
  }

  /** @internal Where one creature would perceive another, were that to stand there and the light to stay as it is. */
  forEachExposedPlace(viewerId: string, hider: Creature, visit: (index: number, steps: number) => void): void {
    forEachExposedPlace(this.#observer(viewerId), hider, (this.#sightCanvas ??= new SightCanvas(this.#world)), visit);
  }

  /** @internal See `placesInReach`. */
  placesInReach(viewerId: string, hider: Creature): number[] {
    return placesInReach(this.#world, this.creature(viewerId), hider);
  }

  /** @internal How many steps of sight above the worst one creature has of another. One that is only sensed counts 1. */
  exposureTo(viewerId: string, targetId: string): number {
    const [observer, target] = [this.#observer(viewerId), this.creature(targetId)];
    if (target.hidden) return 0;
    const steps = observer.linesTo(target).map(({ value }) => stepsOf(this.rules.sight, value));
    return Math.max(0, ...steps) || Number(observer.feels(target));
  }

  /** @internal A creature's senses where it stands. */
  visionOf(id: string): Vision {
    return this.#observer(id).vision;
  }

  /** Why a cell has its light and, for a viewer, why it is seen as it is. */
  explain(cell: Point, viewerId?: string): Explanation {
    this.#checkCell(cell);
    return explainCell(this.#world, cell, viewerId === undefined ? null : this.#observer(viewerId));
  }

  /** How one creature perceives another, and why. */
  regard(viewerId: string, targetId: string): Regard {
    return explainRegard(this.#observer(viewerId), this.#editable.creature(targetId));
  }

  /** @internal The lights that stand in a box and give light. */
  emittersIn(box: Box): Emitter[] {
    return this.#light.emitters.within(box).filter((emitter) => !this.#world.zones.quenches(emitter));
  }

  /** @internal The lights whose bands may fall in a box, as a creature or ordinary eyes have them. */
  emittersReaching(box: Box, viewerId?: string): BoxedEmitter[] {
    const { emitters } = this.#world.light(EMPTY_BOX, this.#viewer(viewerId));
    return emitters.reaching(box).filter((emitter) => !this.#world.zones.quenches(emitter));
  }

  /** @internal What a light that is not in the scene would be there, if it gives anything. */
  emitterOf(light: Light): Emitter | undefined {
    return this.#light.emitters.make(light);
  }

  /** @internal Visits the cells of a box on which an emitter's bands fall, each with the index of its band. */
  forEachCellLitBy(emitter: Emitter, box: Box, visit: (x: number, y: number, band: number) => void): void {
    const { reach, bounds } = this.#world;
    emitter.falloff.forEachStretch(reach.within(emitter, intersection(box, bounds)), emitter.at, (y, x0, x1, band) => {
      for (let x = x0; x < x1; x++) visit(x, y, band);
    });
  }

  /** @internal The lights to draw in a box, as a creature or ordinary eyes have them. */
  shiningOn(box: Box, viewerId?: string): BoxedEmitter[] {
    const map = this.#world.light(EMPTY_BOX, this.#viewer(viewerId));
    return map.shiningOn(box).filter((emitter) => !this.#world.zones.quenches(emitter));
  }

  /** @internal Whether an emitter's bands fall on a cell of a box that passes a test, which is asked of whole runs. */
  fallsOn(emitter: Emitter, box: Box, someIn: (y: number, x0: number, x1: number) => boolean): boolean {
    const { reach, bounds } = this.#world;
    const { falloff, at } = emitter;
    const { data, end } = reach.within(emitter, intersection(box, bounds));
    for (let i = 0; i < end; i += 3) {
      const y = data[i];
      let [from, to] = [data[i + 1], data[i + 2]];
      if (!someIn(y, from, to)) continue;
      while (from < to && falloff.bandAt(from + 0.5 - at[0], y + 0.5 - at[1]) < 0) from++;
      while (from < to && falloff.bandAt(to - 0.5 - at[0], y + 0.5 - at[1]) < 0) to--;
      if (from < to && someIn(y, from, to)) return true;
    }
    return false;
  }

  /** @internal */
  shapeOf(emitter: Emitter): LightShape {
    return this.#world.shapes.of(emitter);
  }

  /** @internal See `looksIn`. */
  looksIn(box: Box, viewerId?: string, unshaped?: ReadonlySet<string>): Looks | number {
    return looksIn(this.#world, box, this.#viewer(viewerId), unshaped);
  }

  /** @internal The lights without any one of which some cell would change. */
  neededLights(onProgress: (share: number) => void): Light[] {
    return this.#world.light().neededLights(onProgress);
  }

  /** None unless the ruleset lights whole rooms. */
  rooms(): Room[] {
    return this.#light.rooms();
  }

  roomAt(cell: Point): Room | null {
    this.#checkCell(cell);
    return this.#light.roomAt(cell);
  }

  /**
   * Under any ruleset, a number from 1 up for each cell that only the cells of its room share, and 0 for rock.
   * @internal
   */
  roomNumbers(): Int32Array {
    this.#world.light(EMPTY_BOX);
    const plan = new FloorPlan(this.#world);
    plan.redraw([this.#world.bounds], true);
    return plan.labels;
  }

  /** @internal Whether magical darkness lies on a cell, and no anti-magic suppresses it. */
  isDarkened(x: number, y: number): boolean {
    this.#world.light(EMPTY_BOX);
    return hasDarkness(this.#world.zones.magicAt(x, y));
  }

  /** @internal The zones that hold cells in a box, by default the whole map, in the scene's order. */
  zoneCells(box: Box = this.#world.bounds): ZoneCells[] {
    this.#world.light(EMPTY_BOX);
    return this.#world.zones.within(box).map((footprint) => ({ zone: footprint.zone, runs: runsOf(footprint) }));
  }

  #follow(change: Change): void {
    if (change.part === 'pins') return;
    this.#lastObserver = undefined;
    this.obstacles.follow(change);
    const isRuleChange = change.part === 'settings' && bearingOnMaps(change.before) !== bearingOnMaps(change.after);
    if (change.part !== 'everything' && !isRuleChange) {
      this.#world.follow(change);
      return;
    }
    this.#world = new World(this.obstacles);
    this.#sightCanvas = undefined;
  }

  /** The ordinary light, caught up with the edits but lit no further than it has been. */
  get #light(): LightMap {
    return this.#world.light(EMPTY_BOX);
  }

  #viewer(id: string | undefined): Creature | undefined {
    return id === undefined ? undefined : this.#editable.creature(id);
  }

  #cellMap({ data }: LightMap): CellMap {
    const { width, height } = this.scene.settings.grid;
    return { width, height, data };
  }

  #observer(id: string, eyesOnly = false): Observer {
    if (this.#lastObserver?.creature.id !== id)
      this.#lastObserver = new Observer(this.#world, this.#editable.creature(id));
    const { creature, vision } = this.#lastObserver;
    return eyesOnly && vision.withoutSight > 0 ? new Observer(this.#world, creature, true) : this.#lastObserver;
  }

  #checkCell([x, y]: Point): void {
    if (Number.isInteger(x) && Number.isInteger(y) && isOnMap(this.scene, x, y)) return;
    const { width, height } = this.scene.settings.grid;
    throw new InputError(`There is no cell ${x},${y}: this map's cells run from 0,0 to ${width - 1},${height - 1}.`);
  }
}

/** What this many seconds of game time do to a scene. It changes nothing: apply the edit. */
export const advanceClock = ({ scene }: Pick<Simulation, 'scene'>, seconds: number): Advance =>
  passTime(scene, seconds, () => new Simulation(scene));
