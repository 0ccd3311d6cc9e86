import { mentionOf } from '../../rules/index.ts';
import { isSolid, type Creature, type Point } from '../../scene/index.ts';
import type { RadiantMap } from '../light/radiant-map.ts';
import { RoomMap } from '../rooms/room-map.ts';
import type { Explanation, Regard } from '../results.ts';
import type { Gaze } from '../sight/gaze.ts';
import { bestOf, type Glance, glanceAt } from '../sight/glance.ts';
import { Perception } from '../sight/perception.ts';
import type { World } from '../world.ts';
import { Account } from './account.ts';
import { explainRadiantLight } from './radiant-light.ts';
import { explainRoomLight } from './room-light.ts';
import { explainGlance } from './sight.ts';

function explainLight(world: World, map: RadiantMap | RoomMap, cell: Point, account: Account): number {
  return map instanceof RoomMap
    ? explainRoomLight(world, map, cell, account)
    : explainRadiantLight(world, map, cell, account);
}

/** `map` is the light as the gazing creature has it. */
export function explainCell(world: World, map: RadiantMap | RoomMap, cell: Point, gaze: Gaze | null): Explanation {
  const account = new Account(world.scene);
  const { reasons } = account;
  const light = isSolid(world.scene, ...cell) ? null : explainLight(world, map, cell, account);
  if (light === null) account.say('Solid rock: it has no light or sight value.');
  if (!gaze) {
    for (const sentence of light === null ? [] : world.rules.meaningOf(light)) account.say(sentence);
    return { light, sight: null, reasons, sightReasons: [], marks: account.marks };
  }
  const lightReasons = reasons.length;
  const glances = gaze.eyes.map((eye) => glanceAt(gaze, eye, cell, null));
  const glance = bestOf(gaze, glances) as Glance;
  explainGlance(gaze, glance, account);
  const sightReasons = reasons.splice(lightReasons);
  if (light === null) return { light, sight: null, reasons, sightReasons, marks: [] };
  return { light, sight: glance.value, reasons: [...reasons, ...sightReasons], sightReasons, marks: account.marks };
}

export function explainRegard(gaze: Gaze, map: RadiantMap | RoomMap, other: Creature): Regard {
  const { world, viewer } = gaze;
  const account = new Account(world.scene);
  const { reasons } = account;
  if (other.hidden) {
    account.say(`The GM hides ${mentionOf(other)} from everyone.`);
    return { perceived: null, reasons };
  }
  const perception = new Perception(gaze, map);
  const glances = perception.glancesAt(other, () => true);
  const glance = bestOf(gaze, glances);
  if (!glance) {
    account.say(`${mentionOf(other)} is inside solid rock.`);
  } else {
    const isSeen = glance.value !== world.rules.sight.worst;
    if (isSeen || !glance.blocker) explainLight(world, map, glance.cell, account);
    explainGlance(gaze, glance, account);
    if (isSeen) return { perceived: glance.value, reasons };
  }
  return { perceived: viewer.feels(other, perception.feetTo(other), account.say) ? 'sensed' : null, reasons };
}
