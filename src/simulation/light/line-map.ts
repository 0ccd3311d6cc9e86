import {
  areaOf,
  type Blocker,
  blockerOf,
  boxOfWall,
  cellBox,
  centreOf,
  EMPTY_BOX,
  feetBetween,
  fillBox,
  grown,
} from '../../geometry/index.ts';
import { isBetter, type LightBand } from '../../rules/index.ts';
import type { Box, Change, Light, Point } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import { howFar, type Reasons } from '../explain.ts';
import type { Room } from '../results.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { hasDarkness, isMagic } from '../zones/zone-map.ts';
import { AmbientLight, STRENGTHS } from './ambient.ts';
import { type BoxedEmitter, boxOfEmitter, type Emitter, type Emitters } from './emitters.ts';
import { type StrengthMap, canvasOf } from './falloff.ts';
import type { LightChange, LightMap } from './light-map.ts';
import type { StoppedBy } from './reach.ts';
import { UnlitTiles } from './unlit-tiles.ts';

/** How one emitter fares at a cell. */
interface Ray {
  readonly emitter: Emitter;
  readonly feet: number;
  /** Undefined beyond its range. */
  readonly band: LightBand | undefined;
  /** Null when nothing keeps it from the cell. */
  readonly stoppedBy: StoppedBy | null;
}

const MOST_LOST_RAYS = 3;
const CELLS_TO_LOOK_FOR_A_LIGHT = 6;
const EMITTERS_BETWEEN_REPORTS = 1024;

/** Light that spreads along lines. A stale box is cleared, and each emitter that reaches it is painted into it again. */
export class LineMap implements LightMap {
  readonly data: Uint8Array;
  readonly emitters: Emitters;

  readonly #world: World;
  readonly #canvas: StrengthMap;
  readonly #ambient: AmbientLight;
  readonly #unlit: UnlitTiles;
  readonly #stale: BoxQueue;
  /** A new map needs no clearing. */
  #isBlank = true;
  #before = new Uint8Array(0);

  constructor(world: World, emitters: Emitters) {
    this.#world = world;
    this.emitters = emitters;
    this.data = new Uint8Array(world.scene.terrain.length);
    this.#canvas = canvasOf(this.data, world.width);
    this.#ambient = new AmbientLight(world);
    this.#unlit = new UnlitTiles(world.bounds);
    this.#stale = new BoxQueue(world.bounds);
  }

  follow(change: Change): void {
    if (change.part === 'terrain') {
      this.#followObstacle(change.box);
    } else if (change.part === 'walls') {
      for (const wall of [change.before, change.after]) if (wall) this.#followObstacle(boxOfWall(wall));
    } else {
      this.emitters.follow(change, (before, after) => {
        if (before) this.#stale.add(boxOfEmitter(before));
        if (after) this.#stale.add(boxOfEmitter(after));
      });
    }
  }

  followZone({ zone, box }: Footprint): void {
    if (zone.kind === 'fog' || this.#stale.isWholeMap) return;
    this.#stale.add(box);
    if (!isMagic(zone)) return;
    for (const emitter of this.emitters.within(box)) this.#stale.add(boxOfEmitter(emitter));
    if (this.#world.rules.darknessStopsLight) this.#followObstacle(box);
  }

  refresh(wanted: Box): LightChange[] {
    const isAllStale = this.#stale.isWholeMap;
    if (isAllStale) this.#unlit.reset();
    const changes = this.#stale.take().map((box) => ({ box, sight: isAllStale ? box : this.#relightAndCompare(box) }));
    for (const box of this.#unlit.take(wanted)) {
      this.#relight(box);
      changes.push({ box, sight: box });
    }
    return changes;
  }

  isLit(part: Box): boolean {
    return !this.#unlit.anyIn(part);
  }

  adopt(rows: Box, values: Uint8Array): void {
    this.data.set(values, rows.minY * this.#world.width);
    this.#isBlank = false;
    this.#unlit.strikeOff(rows);
  }

  ambientOver(box: Box): number | Uint8Array {
    const areas = this.#world.zones.within(box).filter(({ zone }) => zone.kind === 'area');
    return areas.length > 0 ? this.#ambient.over(box, areas) : this.#world.rules.ambientIn(null);
  }

  shiningOn(box: Box): BoxedEmitter[] {
    return this.emitters.reaching(box);
  }

  rooms(): Room[] {
    return [];
  }

  roomAt(): null {
    return null;
  }

  /** A light is needed when it alone lifts some cell to the value that the cell has. */
  neededLights(onProgress: (share: number) => void): Light[] {
    const { scene, bounds, width, reach, rules } = this.#world;
    const { data } = this;
    const least = new Uint8Array(data.length);
    this.#ambient.addTo(least, bounds, 0);
    // For each cell, the least strength that gives it its value: 0 where the ambient light is enough.
    const known = new Int8Array(256 * 256).fill(-1);
    for (let cell = 0; cell < data.length; cell++) {
      const pair = least[cell] * 256 + data[cell];
      if (known[pair] < 0) {
        let strength = 0;
        while (strength < STRENGTHS - 1 && rules.combine(least[cell], strength) !== data[cell]) strength++;
        known[pair] = strength;
      }
      least[cell] = known[pair];
    }
    // The number of the one emitter that gives that much, from 1 up; -1 where several do.
    const givers = new Int32Array(data.length);
    const emitters = this.emitters.reaching(bounds);
    emitters.forEach((emitter, index) => {
      if (index % EMITTERS_BETWEEN_REPORTS === 0) onProgress(index / emitters.length);
      const { bands } = emitter.output;
      emitter.falloff.forEachStretch(reach.within(emitter, bounds), emitter.at, (y, x0, x1, band) => {
        const { strength } = bands[band];
        for (let cell = y * width + x0, end = y * width + x1; cell < end; cell++) {
          if (strength >= least[cell]) givers[cell] = givers[cell] === 0 ? index + 1 : -1;
        }
      });
    });
    const isSole = new Uint8Array(emitters.length + 1);
    for (let cell = 0; cell < givers.length; cell++) {
      if (givers[cell] > 0 && least[cell] > 0 && !scene.terrain[cell]) isSole[givers[cell]] = 1;
    }
    return emitters.flatMap(({ light }, index) => (isSole[index + 1] ? light : []));
  }

  explain(cell: Point, reasons: Reasons): number {
    const { rules, zones } = this.#world;
    const scale = rules.light;
    const rays = this.#raysAt(cell);
    const best = rays.find(({ band, stoppedBy }) => band && !stoppedBy);
    const magic = zones.magicOver(cell);
    const darkness = magic?.kind === 'darkness' ? magic : undefined;
    const area = zones.over(...cell).findLast(({ kind }) => kind === 'area') ?? null;
    const ambient = darkness ? scale.worst : rules.ambientIn(area);
    const valueWith = (ray: Ray | undefined): number => rules.combine(ambient, ray?.band?.strength ?? 0);
    const value = valueWith(best);
    const label = scale.label(value);
    const ambientName = (): string => `the ambient light${area ? ` of ${reasons.zone(area)}` : ''}`;

    if (best?.band && value !== ambient) {
      const band = best.band.label.startsWith(label.toLowerCase()) ? '' : `, in its ${best.band.label}`;
      reasons.say(`${label}: ${reasons.light(best.emitter)}, ${howFar(best.feet)}${band}.`);
      if (darkness) reasons.say(`It beats the ${reasons.zone(darkness)} here.`);
      if (best.band.value !== value) {
        reasons.say(`It gives ${scale.label(best.band.value)}, and ${ambientName()} adds ${scale.label(ambient)}.`);
      }
    } else if (darkness) {
      reasons.say(`${label}: ${reasons.zone(darkness)} lies over this cell.`);
    } else {
      reasons.say(value === scale.worst ? `${label}: nothing lights this cell.` : `${label}: ${ambientName()}.`);
    }

    const sayOf = ({ emitter, feet }: Ray, fate: () => string): void =>
      reasons.say(`${reasons.theLight(emitter)}, ${howFar(feet)}, ${fate()}.`);
    const lost = rays.filter((ray) => ray.stoppedBy && isBetter(scale, valueWith(ray), value)).slice(0, MOST_LOST_RAYS);
    for (const ray of lost) sayOf(ray, () => this.#fateOf(ray, cell, reasons));
    if (value !== scale.worst || darkness) return value;

    const isOut = reasons.sayWhichIsOut(cell, (fresh) => {
      const emitter = this.#world.light(EMPTY_BOX).emitters.make(fresh);
      const ray = emitter && this.#rayOf(emitter, cell);
      return !!ray?.band && !ray.stoppedBy;
    });
    const tooFar = rays.find(({ band }) => !band);
    if (tooFar && lost.length === 0 && !isOut) sayOf(tooFar, () => 'does not reach this far');
    return value;
  }

  #rayOf(emitter: Emitter, cell: Point): Ray {
    const { scene, reach } = this.#world;
    const { at, output, falloff } = emitter;
    const centre = centreOf(...cell);
    const feet = feetBetween(scene.settings.grid, at, centre);
    const band: LightBand | undefined = output.bands[falloff.bandAt(centre[0] - at[0], centre[1] - at[1])];
    if (!band || reach.within(emitter, cellBox(...cell)).end > 0) return { emitter, feet, band, stoppedBy: null };
    const isElsewhere = output.ownSpaceOnly && reach.stoppedBy === 'wall';
    return { emitter, feet, band: isElsewhere ? undefined : band, stoppedBy: isElsewhere ? null : reach.stoppedBy };
  }

  /** The strongest first, and of those the nearest. */
  #raysAt(cell: Point): Ray[] {
    const strengthOf = ({ band }: Ray): number => band?.strength ?? 0;
    return this.emitters
      .reaching(grown(cellBox(...cell), CELLS_TO_LOOK_FOR_A_LIGHT))
      .map((emitter) => this.#rayOf(emitter, cell))
      .sort(
        (a, b) =>
          strengthOf(b) - strengthOf(a) || a.feet - b.feet || (a.emitter.light.id < b.emitter.light.id ? -1 : 1),
      );
  }

  #fateOf({ emitter, stoppedBy }: Ray, cell: Point, reasons: Reasons): string {
    if (stoppedBy === 'quenched') return reasons.quenched(emitter);
    if (stoppedBy === 'cone') return 'points another way';
    if (stoppedBy === 'darkness') return 'does not beat the darkness';
    if (stoppedBy === 'shadow') return 'is stopped by magical darkness on the way';
    const blocker = blockerOf(this.#world.obstacles, emitter.at, centreOf(...cell), 'light');
    return `is blocked by ${reasons.blocker(blocker as Blocker)}`;
  }

  #followObstacle(obstacle: Box): void {
    if (this.#stale.isWholeMap) return;
    this.emitters.forEachNear(obstacle, (emitter) => {
      const [{ at }, box] = [emitter, boxOfEmitter(emitter)];
      // An obstacle wholly to one side of an emitter cannot shade what is nearer to the emitter than itself.
      this.#stale.add({
        minX: obstacle.minX > at[0] ? Math.max(box.minX, Math.floor(obstacle.minX)) : box.minX,
        minY: obstacle.minY > at[1] ? Math.max(box.minY, Math.floor(obstacle.minY)) : box.minY,
        maxX: obstacle.maxX < at[0] ? Math.min(box.maxX, Math.ceil(obstacle.maxX)) : box.maxX,
        maxY: obstacle.maxY < at[1] ? Math.min(box.maxY, Math.ceil(obstacle.maxY)) : box.maxY,
      });
    });
  }

  /** Gives the `sight` of a `LightChange`. A torch that is carried through daylight changes no value at all. */
  #relightAndCompare(box: Box): Box {
    const { data } = this;
    const { width, zones, bounds } = this.#world;
    const [minX, maxX] = [box.minX | 0, box.maxX | 0];
    if (this.#before.length < areaOf(box)) this.#before = new Uint8Array(areaOf(box));
    const before = this.#before;
    for (let y = box.minY | 0, i = 0; y < box.maxY; y++)
      for (let x = minX; x < maxX; x++) before[i++] = data[y * width + x];
    this.#relight(box);
    const changed = { minX: maxX, minY: box.maxY, maxX: minX, maxY: box.minY };
    for (let y = box.minY | 0, i = 0; y < box.maxY; y++) {
      for (let x = minX; x < maxX; x++) {
        if (before[i++] === data[y * width + x]) continue;
        if (zones.magic && hasDarkness(zones.magic[y * width + x])) return bounds;
        changed.minX = Math.min(changed.minX, x);
        changed.minY = Math.min(changed.minY, y);
        changed.maxX = Math.max(changed.maxX, x + 1);
        changed.maxY = y + 1;
      }
    }
    return changed;
  }

  #relight(box: Box): void {
    const { reach, width } = this.#world;
    if (!this.#isBlank) fillBox(this.data, width, box, 0);
    this.#isBlank = false;
    let strongest = 0;
    this.emitters.forEachNear(box, (emitter) => {
      emitter.falloff.paint(reach.within(emitter, box), emitter.at, this.#canvas);
      strongest = Math.max(strongest, emitter.falloff.strongest);
    });
    this.#ambient.addTo(this.data, box, strongest);
  }
}
