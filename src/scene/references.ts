import { InputError } from './input-error.ts';
import { PARTS, type Part, type Scene } from './scene.ts';
import { type Creature, nameOf, spaceOf } from './schema/creature.ts';
import type { Grid } from './schema/settings.ts';
import { quote, unknownWord } from './words.ts';

/** The start of the ids that we make up: `wall-1`, `light-2`. */
export const idPrefix = (part: Part): string => `${part.slice(0, -1)}-`;

export function checkOnMap(creature: Creature, { width, height }: Grid): void {
  const { minX, minY, maxX, maxY } = spaceOf(creature);
  if (minX >= 0 && minY >= 0 && maxX <= width && maxY <= height) return;
  throw new InputError(
    `The creature ${quote(nameOf(creature))} at ${minX},${minY} does not fit on the ${width} × ${height} map.`,
  );
}

export function unknownCreature(id: string, scene: Scene): string {
  const named = scene.creatures.find(({ name }) => name?.toLowerCase() === String(id).toLowerCase());
  if (named) return `${quote(id)} is a creature's name; give its id, ${quote(named.id)}`;
  return unknownWord(
    'creature',
    id,
    scene.creatures.map((creature) => creature.id),
  );
}

/** Checks what no single item can show: that ids differ, carriers exist and creatures are on the map. */
export function checkReferences(scene: Scene): void {
  const ids = new Set<string>();
  for (const part of PARTS) {
    scene[part].forEach(({ id }, index) => {
      if (ids.has(id)) throw new InputError(`${part}[${index}].id: ${quote(id)} is used twice`);
      ids.add(id);
    });
  }
  const carriers = new Set(scene.creatures.map(({ id }) => id));
  scene.lights.forEach(({ carriedBy }, index) => {
    if (carriedBy === undefined || carriers.has(carriedBy)) return;
    throw new InputError(`lights[${index}].carriedBy: ${unknownCreature(carriedBy, scene)}`);
  });
  for (const creature of scene.creatures) checkOnMap(creature, scene.settings.grid);
}
