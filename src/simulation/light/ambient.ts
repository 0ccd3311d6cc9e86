import { areaOf, intersection, isEmptyBox } from '../../geometry/index.ts';
import type { RadiantLighting } from '../../rules/index.ts';
import type { Box } from '../../scene/index.ts';
import { fillBox, forEachCell } from '../cell-bytes.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { hasDarkness } from '../zones/magic.ts';

const STRENGTHS = 128;

/** Turns the strongest light at each cell into the ruleset's value, by adding the ambient light there. */
export class Ambient {
  readonly #world: World;
  readonly #lighting: RadiantLighting;
  /** By ambient value: the value for each strength. */
  readonly #tables: Uint8Array[] = [];

  constructor(world: World, lighting: RadiantLighting) {
    this.#world = world;
    this.#lighting = lighting;
  }

  /** `strongest` is the highest strength that the box may hold. */
  addTo(cells: Uint8Array, box: Box, strongest: number): void {
    const { width, zones } = this.#world;
    const footprints = zones.within(box).filter(({ zone }) => zone.kind === 'area' || zone.kind === 'darkness');
    if (footprints.length > 0) {
      const ambient = this.#ambientOver(box, footprints);
      let next = 0;
      forEachCell(box, width, (index) => {
        cells[index] = this.#tableFor(ambient[next++])[cells[index]];
      });
      return;
    }
    const table = this.#tableFor(this.#world.ambientIn(null));
    // In a dark scene, strengths are often the values already.
    if (table.every((value, strength) => value === strength || strength > strongest)) return;
    for (let y = box.minY; y < box.maxY; y++) {
      for (let i = y * width + box.minX, end = y * width + box.maxX; i < end; i++) cells[i] = table[cells[i]];
    }
  }

  #tableFor(ambient: number): Uint8Array {
    this.#tables[ambient] ??= new Uint8Array(STRENGTHS).map((_, strength) => this.#lighting.combine(ambient, strength));
    return this.#tables[ambient];
  }

  /** The ambient value of each cell of a box, row by row. */
  #ambientOver(box: Box, footprints: readonly Footprint[]): Uint8Array {
    const { width, zones, rules } = this.#world;
    const ambient = new Uint8Array(areaOf(box)).fill(this.#world.ambientIn(null));
    for (const { zone, parts } of footprints) {
      if (zone.kind !== 'area') continue;
      for (const part of parts.map((whole) => intersection(whole, box)).filter((cut) => !isEmptyBox(cut))) {
        const local = {
          minX: part.minX - box.minX,
          minY: part.minY - box.minY,
          maxX: part.maxX - box.minX,
          maxY: part.maxY - box.minY,
        };
        fillBox(ambient, box.maxX - box.minX, local, this.#world.ambientIn(zone));
      }
    }
    const { magic } = zones;
    let next = 0;
    if (!magic) return ambient;
    forEachCell(box, width, (index) => {
      if (hasDarkness(magic[index])) ambient[next] = rules.light.worst;
      next++;
    });
    return ambient;
  }
}
