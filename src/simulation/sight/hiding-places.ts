import { cellsOfRange, centreOf, forEachCell, grown, intersection, Passage, union } from '../../geometry/index.ts';
import { stepsOf } from '../../rules/index.ts';
import { type Box, type Creature, type Point, spaceOf } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { Observer } from './observer.ts';
import { cellsSeenBy, SightCanvas } from './sight-map.ts';

/** Up to this many, testing a line against each is quicker than judging it. */
const FEW_CREATURES = 200;

/**
 * Visits each place of a creature's top left cell at which the observer would perceive it, with how many steps of sight
 * above the worst; one that is only sensed counts 1. A place may be visited more than once, and then the most holds.
 * With `wanted`, only the places that it marks count.
 */
export function forEachExposedPlace(
  observer: Observer,
  hider: Creature,
  canvas: SightCanvas,
  visit: (index: number, steps: number) => void,
  wanted?: Uint8Array,
): void {
  const { rules, scene, bounds, width } = observer.world;
  const extra = spaceOf({ ...hider, cell: [0, 0] }).maxX - 1;
  const places = { ...bounds, maxX: bounds.maxX - extra, maxY: bounds.maxY - extra };
  const seen = cellsSeenBy(observer, bounds, canvas, hider);
  const others = rules.countsCover
    ? observer.world.crowd.index.search(union(seen.bounds, spaceOf(observer.creature)))
    : [];
  const inTheWay = others.filter(({ id }) => id !== hider.id && id !== observer.creature.id).map(spaceOf);
  const passage = new Passage();
  const mayBeBehind = (x: number, y: number): boolean =>
    inTheWay.length > FEW_CREATURES ||
    observer.eyes.some((eye) => inTheWay.some((box) => passage.through(box, eye, x + 0.5 - eye[0], y + 0.5 - eye[1])));
  const stepsAt = (cell: Point): number => {
    let [most, isBehind] = [0, false];
    for (let y = cell[1]; y <= cell[1] + extra; y++) {
      for (let x = cell[0]; x <= cell[0] + extra; x++) {
        const steps = stepsOf(rules.sight, seen.data[y * width + x]);
        most = Math.max(most, steps);
        isBehind ||= steps > 0 && inTheWay.length > 0 && mayBeBehind(x, y);
      }
    }
    if (!isBehind) return most;
    // Others may stand in between, which differs from line to line.
    const lines = observer.linesTo({ ...hider, cell }, (x, y) => seen.data[y * width + x] !== rules.sight.worst);
    return Math.max(0, ...lines.map(({ value }) => stepsOf(rules.sight, value)));
  };
  forEachCell(intersection(grown(seen.bounds, extra), places), width, (index, x, y) => {
    const steps = wanted?.[index] === 0 ? 0 : stepsAt([x, y]);
    if (steps > 0) visit(index, steps);
  });

  const { range } = observer.vision.locating;
  if (range === 0) return;
  const near = grown(spaceOf(observer.creature), Math.ceil(cellsOfRange(scene.settings.grid, range)) + extra);
  forEachCell(intersection(near, places), width, (index, x, y) => {
    if (scene.terrain[index] === 0 && wanted?.[index] !== 0 && observer.feels({ ...hider, cell: [x, y] }))
      visit(index, 1);
  });
}

/** The places of a creature's top left cell at which an observer might perceive it in some light, each once. */
export function placesInReach(
  { rules, scene, bounds, width, sweep }: World,
  observer: Creature,
  hider: Creature,
): number[] {
  const extra = spaceOf({ ...hider, cell: [0, 0] }).maxX - 1;
  const allowed = { ...bounds, maxX: bounds.maxX - extra, maxY: bounds.maxY - extra };
  const places = new Set<number>();
  const addTouching = (box: Box): void =>
    forEachCell(intersection({ ...box, minX: box.minX - extra, minY: box.minY - extra }, allowed), width, (index) => {
      if (scene.terrain[index] === 0) places.add(index);
    });
  forEachCell(spaceOf(observer), width, (_, x, y) =>
    sweep
      .reach(centreOf(x, y), bounds, 'sight')
      .forEach((row, minX, maxX) => addTouching({ minX, maxX, minY: row, maxY: row + 1 })),
  );
  // In the dark, none of its senses fails.
  const { throughWalls, withoutSight, locating } = rules.visionOf(observer);
  const feet = Math.max(throughWalls, withoutSight, locating.range);
  addTouching(grown(spaceOf(observer), Math.ceil(cellsOfRange(scene.settings.grid, feet))));
  return [...places];
}
