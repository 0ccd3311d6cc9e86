import { boxesAlong, centreOf, feetBetween, SpatialIndex } from '../../geometry/index.ts';
import { type Creature, type Point, SIZES, spaceOf } from '../../scene/index.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { LightMap } from '../light/light-map.ts';
import { quenches } from '../zones/magic.ts';
import type { Gaze } from './gaze.ts';
import { type Glance, glanceAt } from './glance.ts';
import { Passage } from './hindrance.ts';

/** Looks at other creatures on behalf of one. */
export class Perception {
  readonly #gaze: Gaze;
  readonly #lightMap: LightMap;
  readonly #crowd: SpatialIndex<Creature>;
  readonly #passage = new Passage();

  constructor(gaze: Gaze, lightMap: LightMap) {
    this.#gaze = gaze;
    this.#lightMap = lightMap;
    // One that the GM hides must not give itself away by the cover that it gives.
    this.#crowd = new SpatialIndex(() => gaze.world.scene.creatures.filter(({ hidden }) => !hidden), spaceOf);
  }

  /** From each eye to each of its floor cells that `isWorthALook`. */
  glancesAt(creature: Creature, isWorthALook: (index: number) => boolean): Glance[] {
    const { world, eyes } = this.#gaze;
    const cells: Point[] = [];
    forEachCell(spaceOf(creature), world.width, (index, x, y) => {
      if (world.scene.terrain[index] === 0 && isWorthALook(index)) cells.push([x, y]);
    });
    if (cells.length === 0) return [];
    const outlined = this.#isOutlined(creature);
    return cells.flatMap((cell) =>
      eyes.map((eye) => {
        const behind = world.rules.countsCover ? this.#largestBetween(eye, cell, creature) : null;
        return glanceAt(this.#gaze, eye, cell, { creature, outlined, behind });
      }),
    );
  }

  /** Between the nearest cells of the two. */
  feetTo(other: Creature): number {
    const [own, theirs] = [spaceOf(this.#gaze.creature), spaceOf(other)];
    const dx = Math.max(0, theirs.minX - own.maxX + 1, own.minX - theirs.maxX + 1);
    const dy = Math.max(0, theirs.minY - own.maxY + 1, own.minY - theirs.maxY + 1);
    return feetBetween(this.#gaze.world.scene.settings.grid, [0, 0], [dx, dy]);
  }

  #isOutlined(creature: Creature): boolean {
    const { zones } = this.#gaze.world;
    return this.#lightMap
      .flamesIn(spaceOf(creature))
      .some(
        ({ light, at, glow }) =>
          light.carriedBy === creature.id && glow.outlinesCarrier && !quenches(zones.magicUnder(at), glow),
      );
  }

  #largestBetween(eye: Point, cell: Point, target: Creature): Creature | null {
    const centre = centreOf(...cell);
    const standsBetween = (other: Creature): boolean =>
      other !== target &&
      other.id !== this.#gaze.creature.id &&
      this.#passage.through(spaceOf(other), eye, centre[0] - eye[0], centre[1] - eye[1]);
    const between = boxesAlong(eye, centre)
      .flatMap((box) => this.#crowd.search(box))
      .filter(standsBetween);
    return between.sort((a, b) => SIZES.indexOf(b.size) - SIZES.indexOf(a.size) || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}
