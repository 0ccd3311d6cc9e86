import { mentionOf } from '../../rules/index.ts';
import { isSolid, type Creature, type Point } from '../../scene/index.ts';
import type { LightMap } from '../light/light-map.ts';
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

/** A creature's gaze, and the light as it has it. */
export interface Outlook {
  readonly gaze: Gaze;
  readonly map: RadiantMap | RoomMap;
}

/** Where keen eyes make more of a cell than the ordinary `light`, says so and gives the light as they have it. */
function explainKeenLight({ gaze, map }: Outlook, light: number, [x, y]: Point, account: Account): boolean {
  const { world, creature } = gaze;
  const { lighting } = world.rules;
  if (lighting.model !== 'radiant' || map.data[y * world.width + x] === light) return false;
  account.say(`For ${mentionOf(creature)}, ${lighting.keenEyesEffect ?? 'lights reach farther'}.`);
  explainLight(world, map, [x, y], account);
  return true;
}

/** `map` is the ordinary light, whoever looks. */
export function explainCell(
  world: World,
  map: RadiantMap | RoomMap,
  cell: Point,
  outlook: Outlook | null,
): Explanation {
  const account = new Account(world.scene);
  const { reasons } = account;
  const light = isSolid(world.scene, ...cell) ? null : explainLight(world, map, cell, account);
  if (light === null) account.say('Solid rock: it has no light or sight value.');
  if (!outlook) {
    for (const sentence of light === null ? [] : world.rules.meaningOf(light)) account.say(sentence);
    return { light, sight: null, reasons, sightReasons: [], marks: account.marks };
  }
  const { gaze } = outlook;
  if (light !== null) explainKeenLight(outlook, light, cell, account);
  const lightReasons = reasons.length;
  const glances = gaze.eyes.map((eye) => glanceAt(gaze, eye, cell, null));
  const glance = bestOf(gaze, glances) as Glance;
  explainGlance(gaze, glance, account);
  const sightReasons = reasons.splice(lightReasons);
  if (light === null) return { light, sight: null, reasons, sightReasons, marks: [] };
  return { light, sight: glance.value, reasons: [...reasons, ...sightReasons], sightReasons, marks: account.marks };
}

/** `ordinary` gives the ordinary light, right at least in one cell. */
export function explainRegard(outlook: Outlook, other: Creature, ordinary: (cell: Point) => LightMap): Regard {
  const { gaze, map } = outlook;
  const { world, viewer } = gaze;
  const account = new Account(world.scene);
  const { reasons } = account;
  if (other.hidden) {
    account.say(`The GM hides ${mentionOf(other)} from everyone.`);
    return { perceived: null, reasons };
  }
  const perception = new Perception(gaze, map);
  const glances = perception.glancesAt(other);
  const glance = bestOf(gaze, glances);
  if (!glance) {
    account.say(`${mentionOf(other)} is inside solid rock.`);
  } else {
    const isSeen = glance.value !== world.rules.sight.worst;
    const { cell } = glance;
    if (isSeen || !glance.blocker) {
      const light = ordinary(cell).data[cell[1] * world.width + cell[0]];
      if (!explainKeenLight(outlook, light, cell, account)) explainLight(world, map, cell, account);
    }
    explainGlance(gaze, glance, account);
    if (isSeen) return { perceived: glance.value, reasons };
  }
  return { perceived: viewer.feels(other, perception.feetTo(other), account.say) ? 'sensed' : null, reasons };
}
