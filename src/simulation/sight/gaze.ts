import { cellsApart, centreOf } from '../../geometry/index.ts';
import { type Darkness, isBetter, type Look, type Viewer } from '../../rules/index.ts';
import { type Creature, type Point, spaceOf } from '../../scene/index.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { World } from '../world.ts';
import { blocksDarkvision, hasDarkness, isAntimagic } from '../zones/magic.ts';

/** One creature looking at the scene as it is now. */
export class Gaze {
  readonly world: World;
  readonly creature: Creature;
  /** The light map as this creature has it. */
  readonly light: Uint8Array;
  readonly eyes: Point[] = [];
  readonly viewer: Viewer;

  constructor(world: World, creature: Creature, light: Uint8Array) {
    const { rules, scene, width } = world;
    this.world = world;
    this.creature = creature;
    this.light = light;
    let standingIn = rules.light.worst;
    forEachCell(spaceOf(creature), width, (index, x, y) => {
      this.eyes.push(centreOf(x, y));
      if (scene.terrain[index] === 0 && isBetter(rules.light, light[index], standingIn)) standingIn = light[index];
    });
    this.viewer = rules.viewer(creature, scene.settings, standingIn);
  }

  /** Starts a look from an eye to a floor cell, with nothing yet on the line between them. */
  aim(look: Look, eye: Point, x: number, y: number): void {
    const { scene, zones, width } = this.world;
    const { grid } = scene.settings;
    const index = y * width + x;
    const magic = zones.magic?.[index] ?? 0;
    look.feet = cellsApart(grid.distance, x + 0.5 - eye[0], y + 0.5 - eye[1]) * grid.feetPerCell;
    look.light = this.light[index];
    look.darkness = this.#darknessOf(magic, look.light);
    look.antimagic =
      isAntimagic(magic) || isAntimagic(zones.magic?.[Math.floor(eye[1]) * width + Math.floor(eye[0])] ?? 0);
    look.fog = null;
    look.blockingVeil = null;
    look.sparingVeil = null;
    look.cover = null;
  }

  /** Darkness removes all other light, so a cell that has any was reached by a light that beats it. */
  #darknessOf(magic: number, light: number): Darkness {
    if (!hasDarkness(magic) || light !== this.world.rules.light.worst) return 'ordinary';
    return blocksDarkvision(magic) ? 'blocks-darkvision' : 'spares-darkvision';
  }
}
