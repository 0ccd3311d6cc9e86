import { areaOf, fillBox, intersection } from '../../geometry/index.ts';
import type { Box, Zone } from '../../scene/index.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { hasDarkness } from '../zones/zone-map.ts';

export const STRENGTHS = 128;
/** Ambient values go up to 100. */
const AMBIENTS = 101;

/** Turns the strongest light at each cell into the ruleset's value, by adding the ambient light there. */
export class AmbientLight {
  readonly #world: World;
  /** By ambient value, then by strength. An ambient value's row is filled when it first comes up. */
  readonly #values = new Uint8Array(AMBIENTS * STRENGTHS);
  readonly #known = new Set<number>();

  constructor(world: World) {
    this.#world = world;
  }

  /** `strongest` is the highest strength that the box may hold. */
  addTo(cells: Uint8Array, box: Box, strongest: number): void {
    const { width, zones } = this.#world;
    const footprints = zones.within(box).filter(({ zone }) => zone.kind === 'area' || zone.kind === 'darkness');
    if (footprints.length > 0) {
      this.#addByZone(cells, box, footprints);
      return;
    }
    const values = this.#valuesFor(this.#world.rules.ambientIn(null));
    if (strongest === 0) fillBox(cells, width, box, values[0]);
    // In a dark scene, strengths are often the values already.
    if (strongest === 0 || values.subarray(0, strongest + 1).every((value, strength) => value === strength)) return;
    for (let y = box.minY | 0; y < box.maxY; y++) {
      const end = (y * width + box.maxX) | 0;
      for (let i = (y * width + box.minX) | 0; i < end; i++) cells[i] = values[cells[i]];
    }
  }

  #valuesFor(ambient: number): Uint8Array {
    const values = this.#values.subarray(ambient * STRENGTHS, (ambient + 1) * STRENGTHS);
    if (!this.#known.has(ambient))
      values.set(values.map((_, strength) => this.#world.rules.combine(ambient, strength)));
    this.#known.add(ambient);
    return values;
  }

  #addByZone(cells: Uint8Array, box: Box, footprints: readonly Footprint[]): void {
    const { width, zones, rules } = this.#world;
    const ambient = this.over(box, footprints);
    const unlit = rules.light.worst;
    this.#valuesFor(unlit);
    const values = this.#values;
    const { magic } = zones;
    for (let y = box.minY | 0, next = 0; y < box.maxY; y++) {
      const end = (y * width + box.maxX) | 0;
      for (let i = (y * width + box.minX) | 0; i < end; i++, next++) {
        cells[i] = values[(magic !== null && hasDarkness(magic[i]) ? unlit : ambient[next]) * STRENGTHS + cells[i]];
      }
    }
  }

  /** The ambient value of each cell of a box, row by row. */
  over(box: Box, footprints: readonly Footprint[]): Uint8Array {
    const ambient = new Uint8Array(areaOf(box));
    const fill = (part: Box, area: Zone | null): void => {
      const { minX, minY, maxX, maxY } = intersection(part, box);
      const local = { minX: minX - box.minX, minY: minY - box.minY, maxX: maxX - box.minX, maxY: maxY - box.minY };
      const value = this.#world.rules.ambientIn(area);
      this.#valuesFor(value);
      fillBox(ambient, box.maxX - box.minX, local, value);
    };
    fill(box, null);
    for (const { zone, parts } of footprints) if (zone.kind === 'area') for (const part of parts) fill(part, zone);
    return ambient;
  }
}
