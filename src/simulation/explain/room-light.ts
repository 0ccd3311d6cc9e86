import type { Point, Zone } from '../../scene/index.ts';
import type { Fire, RoomMap } from '../rooms/room-map.ts';
import type { World } from '../world.ts';
import { quenches } from '../zones/magic.ts';
import type { Account } from './account.ts';
import { magicOver } from './magic.ts';
import { sayWhichIsOut } from './out-lights.ts';

const MOST_NAMED_FIRES = 5;

const signed = (power: number): string => `${power < 0 ? '−' : '+'}${Math.round(Math.abs(power) * 100) / 100}`;

/** Says why a floor cell has its light, and gives the value that those reasons add up to. */
export function explainRoomLight(world: World, map: RoomMap, cell: Point, account: Account): number {
  const scale = world.rules.light;
  const magic = magicOver(world, cell);
  const found = map.roomAt(...cell);
  if (magic?.kind === 'darkness' || !found) {
    account.say(`${scale.label(scale.worst)}: ${account.zone(magic as Zone)} lies over this cell.`);
    return scale.worst;
  }

  const { room } = found;
  const name = room.zone ? account.zone(room.zone) : 'this room';
  const lights = room.power === 0 ? 'no light adds to that' : `its lights add ${signed(room.power)}`;
  account.say(
    `${scale.label(room.level)}: ${name} is ${scale.label(room.ambient).toLowerCase()} by itself, and ${lights}.`,
  );

  const fires = found.fires.sort(
    (a, b) => Math.abs(b.glow.twentieths) - Math.abs(a.glow.twentieths) || (a.light.id < b.light.id ? -1 : 1),
  );
  const isQuenched = ({ at, glow }: Fire): boolean => quenches(world.zones.magicUnder(at), glow);
  const counted = fires.filter((fire) => !isQuenched(fire));
  const named = counted
    .slice(0, MOST_NAMED_FIRES)
    .map((fire) => `${account.light(fire)} (${signed(fire.glow.twentieths / 20)})`);
  if (counted.length > named.length) named.push(`${counted.length - named.length} more`);
  if (named.length > 0) account.say(`Its lights: ${named.join(', ')}.`);
  for (const fire of fires.filter(isQuenched).slice(0, MOST_NAMED_FIRES)) {
    const zone = magicOver(world, world.zones.cellUnder(fire.at)) as Zone;
    account.say(`${account.theLight(fire)} gives no light, as it stands in ${account.zone(zone)}.`);
  }
  if (room.powerToNext !== null) {
    sayWhichIsOut(world, cell, account, (fresh, at) => map.wouldBrighten(cell, fresh, at));
  }

  const next =
    room.powerToNext === null
      ? ''
      : `; ${signed(room.powerToNext)} more would make it ${scale.label(room.level + 1).toLowerCase()}`;
  account.say(`A ${room.scale} room takes ${signed(room.powerPerLevel)} for each level${next}.`);
  return room.level;
}
