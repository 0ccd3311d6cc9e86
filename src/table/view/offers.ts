// What a character can do with its hands, beyond working the lights that it holds.
import { blockerOf, grown, holdsCell, type Obstacles, overlaps, samePoint } from '../../geometry/index.ts';
import { actionsFor, mentionOf, rulesOf, unnamedLight, unnamedSources } from '../../rules/index.ts';
import { type Creature, type Edit, flattened, type Light, middleOf, type Point, spaceOf } from '../../scene/index.ts';
import { isInParty, type PresentView } from '../player-view.ts';
import { compareTexts, distinct } from './order.ts';

export interface Offer {
  /** A player asks for it by these words. */
  readonly label: string;
  readonly edit: () => Edit;
}

/** Of a place in its space: where a light that it put down would lie, or a cell's centre. No wall parts those from it. */
function isUnderfoot(creature: Creature, at: Point): boolean {
  return samePoint(at, middleOf(creature)) || (at[0] % 1 === 0.5 && at[1] % 1 === 0.5);
}

/** The players' characters whom a creature sees, and can touch. */
function friendsInReach(obstacles: Obstacles, self: Creature, seen: PresentView['creatures']): Creature[] {
  const reach = grown(spaceOf(self), 1);
  return obstacles.scene.creatures.filter(
    (other) =>
      isInParty(other) &&
      other.id !== self.id &&
      overlaps(reach, spaceOf(other)) &&
      seen.some(({ own, cell, name }) => !own && samePoint(cell, other.cell) && name === (other.name || null)) &&
      !blockerOf(obstacles, middleOf(self), middleOf(other), 'effect'),
  );
}

/**
 * In the order of their labels, which tell only what `seen` does. A light is set down and picked up only while it
 * burns, as a dark one on the floor is in no view.
 */
export function offersTo(
  obstacles: Obstacles,
  self: Creature,
  seen: Pick<PresentView, 'creatures' | 'flames'>,
): Offer[] {
  const { scene } = obstacles;
  const { sources } = rulesOf(scene.settings);
  const nameOfLight = (light: Light): string =>
    `the ${rulesOf(unnamedSources(scene.settings)).sources.kindOf(unnamedLight(light)).label}`;
  const giving =
    ({ id }: Light, { id: carriedBy }: Creature) =>
    (): Edit => ({ type: 'update', id, set: { at: null, carriedBy } });
  const offers: Offer[] = actionsFor(self, scene)
    .filter(({ forPlayers, disabled }) => forPlayers && !disabled)
    .map((action) => ({ label: action.label, edit: () => action.run().edit }));

  const space = spaceOf(self);
  const within = scene.lights
    .filter(({ at, carriedBy }) =>
      at ? holdsCell(space, at[0], at[1]) && isUnderfoot(self, at) : carriedBy === self.id,
    )
    .filter((light) => sources.isPortable(light))
    // Of two alike, the words mean the one that burns.
    .sort((a, b) => Number(sources.isBurning(b)) - Number(sources.isBurning(a)));
  const friends = within.length > 0 ? friendsInReach(obstacles, self, seen.creatures) : [];
  for (const light of within) {
    const { at } = light;
    if (at) {
      const isSeen = sources.isBurning(light) && seen.flames.some((flame) => samePoint(flame.at, at));
      if (isSeen) offers.push({ label: `Pick up ${nameOfLight(light)}`, edit: giving(light, self) });
      continue;
    }
    const setDown =
      sources.isBurning(light) && light.hood !== 'shut' && actionsFor(light, scene).find(({ id }) => id === 'set-down');
    const drop = setDown && setDown.run().edit;
    // One that would be dark on the floor could never be picked up again.
    const goesOut = (edit: Edit): boolean => edit.type === 'update' && (edit.set as Partial<Light>).lit === false;
    if (drop && !flattened(drop).some(goesOut)) offers.push({ label: `Drop ${nameOfLight(light)}`, edit: () => drop });
    for (const friend of sources.isUsedUp(light) ? [] : friends) {
      const who = friend.name ? mentionOf(friend) : 'your companion';
      offers.push({ label: `Hand ${nameOfLight(light)} to ${who}`, edit: giving(light, friend) });
    }
  }
  return distinct(offers, (a, b) => compareTexts(a.label, b.label));
}
