import type { Creature, Item, Light, Scene } from '../../scene/index.ts';
import { formatDuration } from '../duration.ts';
import { subjectOf } from '../wording.ts';
import { type Action, action } from './action.ts';
import { drop, hoodActions, lightOrPutOut, renewal, setDown } from './flames.ts';
import { GEAR, type Gear } from './gear.ts';
import { hold } from './held-light.ts';
import { SPECIAL_LIGHTS } from './special-lights.ts';

function lightActions(light: Light, scene: Scene): Action[] {
  const held = hold(light, scene);
  const special = SPECIAL_LIGHTS.get(light.source);
  if (special) return special(held);
  return [lightOrPutOut(held), ...renewal(held), ...hoodActions(held), ...setDown(held), ...drop(held)];
}

/** Drinks a potion, or cracks something fragile. Either way the creature has one fewer. */
function useUp(creature: Creature, carried: readonly string[], { id, name, lasts }: Gear): Action {
  const first = carried.indexOf(id);
  const rest = carried.filter((_, index) => index !== first);
  const gear = rest.length > 0 ? rest : null;
  const thing = name.toLowerCase();
  if (lasts === undefined) {
    return action({ id: `crack-${id}`, label: `Crack the ${thing}` }, () => ({
      edit: { type: 'update', id: creature.id, set: { gear } },
      message: `${subjectOf(creature)}'s ${thing} crack, and are of no more use.`,
    }));
  }
  const potionLeft = Math.max(lasts, creature.potionLeft ?? 0);
  return action({ id: `drink-${id}`, label: `Drink the ${thing}` }, () => ({
    edit: { type: 'update', id: creature.id, set: { gear, potionLeft } },
    message: `${subjectOf(creature)} has darkvision for ${formatDuration(potionLeft)}.`,
  }));
}

/** All that can be done with a light, or with a creature's gear, under the scene's ruleset. Other items have none. */
export function actionsFor(item: Item, scene: Scene): Action[] {
  if ('source' in item) return lightActions(item, scene);
  if (!('cell' in item)) return [];
  const carried = item.gear ?? [];
  return GEAR.filter(({ id }) => carried.includes(id)).map((gear) => useUp(item, carried, gear));
}
