import { type Blocker, blockerOf, cellBox, centreOf, feetBetween, grown } from '../../geometry/index.ts';
import { type Band, isBetter } from '../../rules/index.ts';
import type { Point, Zone } from '../../scene/index.ts';
import type { Lamp } from '../light/lamp.ts';
import { LampMaker } from '../light/lamp-maker.ts';
import type { Hurdle } from '../light/lamp-reach.ts';
import type { RadiantMap } from '../light/radiant-map.ts';
import type { Flame } from '../results.ts';
import type { World } from '../world.ts';
import { type Account, howFar } from './account.ts';
import { magicOver } from './magic.ts';
import { sayWhichIsOut } from './out-lights.ts';

/** How one lamp fares at the cell. */
interface Ray {
  readonly lamp: Lamp;
  readonly feet: number;
  /** Undefined beyond its range. */
  readonly band: Band | undefined;
  /** Null when nothing keeps it from the cell. */
  readonly hurdle: Hurdle | null;
}

const MOST_LOST_RAYS = 3;
const CELLS_TO_LOOK_FOR_A_LIGHT = 6;

/** Says why a floor cell has its light, and gives the value that those reasons add up to. */
export function explainRadiantLight(world: World, map: RadiantMap, cell: Point, account: Account): number {
  const scale = world.rules.light;
  const rays = raysAt(world, map, cell);
  const best = rays.find(({ band, hurdle }) => band && !hurdle);
  const magic = magicOver(world, cell);
  const darkness = magic?.kind === 'darkness' ? magic : undefined;
  const area = world.areaOver(...cell);
  const ambient = darkness ? scale.worst : world.ambientIn(area);
  const valueWith = (ray: Ray | undefined): number => map.lighting.combine(ambient, ray?.band?.strength ?? 0);
  const value = valueWith(best);
  const label = scale.label(value);
  const ambientName = (): string => `the ambient light${area ? ` of ${account.zone(area)}` : ''}`;

  if (best?.band && value !== ambient) {
    const band = best.band.label.startsWith(label.toLowerCase()) ? '' : `, in its ${best.band.label}`;
    account.say(`${label}: ${account.light(flameOf(best))}, ${howFar(best.feet)}${band}.`);
    if (darkness) account.say(`It beats the ${account.zone(darkness)} here.`);
    const alone = map.lighting.combine(scale.worst, best.band.strength);
    if (alone !== value)
      account.say(`It gives ${scale.label(alone)}, and ${ambientName()} adds ${scale.label(ambient)}.`);
  } else if (darkness) {
    account.say(`${label}: ${account.zone(darkness)} lies over this cell.`);
  } else {
    account.say(value === scale.worst ? `${label}: nothing lights this cell.` : `${label}: ${ambientName()}.`);
  }

  const lost = rays.filter((ray) => ray.hurdle && isBetter(scale, valueWith(ray), value)).slice(0, MOST_LOST_RAYS);
  for (const ray of lost) {
    account.say(`${account.theLight(flameOf(ray))}, ${howFar(ray.feet)}, ${fateOf(world, ray, cell, account)}.`);
  }
  if (value !== scale.worst || darkness) return value;

  const maker = new LampMaker(world, map.lighting, false);
  const isOut = sayWhichIsOut(world, cell, account, (fresh, at, carrier) => {
    const lamp = maker.make(fresh, at, carrier);
    const ray = lamp && rayOf(world, lamp, cell);
    return !!ray?.band && !ray.hurdle;
  });
  const tooFar = rays.find(({ band }) => !band);
  if (tooFar && lost.length === 0 && !isOut) {
    account.say(`${account.theLight(flameOf(tooFar))}, ${howFar(tooFar.feet)}, does not reach this far.`);
  }
  return value;
}

function rayOf(world: World, lamp: Lamp, cell: Point): Ray {
  const { at, radiance, falloff } = lamp;
  const centre = centreOf(...cell);
  const feet = feetBetween(world.scene.settings.grid, at, centre);
  const band: Band | undefined = radiance.bands[falloff.bandAt(centre[0] - at[0], centre[1] - at[1])];
  if (!band || world.reach.within(lamp, cellBox(...cell)).end > 0) return { lamp, feet, band, hurdle: null };
  const isElsewhere = radiance.ownSpaceOnly && world.reach.hurdle === 'wall';
  return isElsewhere ? { lamp, feet, band: undefined, hurdle: null } : { lamp, feet, band, hurdle: world.reach.hurdle };
}

/** The strongest first, and of those the nearest. */
function raysAt(world: World, map: RadiantMap, cell: Point): Ray[] {
  const rays = map.lampsIn(grown(cellBox(...cell), CELLS_TO_LOOK_FOR_A_LIGHT)).map((lamp) => rayOf(world, lamp, cell));
  const strengthOf = ({ band }: Ray): number => band?.strength ?? 0;
  return rays.sort(
    (a, b) => strengthOf(b) - strengthOf(a) || a.feet - b.feet || (a.lamp.light.id < b.lamp.light.id ? -1 : 1),
  );
}

const flameOf = ({ lamp: { light, at, radiance } }: Ray): Flame => ({ light, at, glow: radiance });

function fateOf(world: World, { lamp, hurdle }: Ray, cell: Point, account: Account): string {
  switch (hurdle) {
    case 'quenched':
      return `gives no light, as it stands in ${account.zone(magicOver(world, world.zones.cellUnder(lamp.at)) as Zone)}`;
    case 'cone':
      return 'points another way';
    case 'darkness':
      return 'does not beat the darkness';
    default:
      return `is blocked by ${account.blocker(blockerOf(world.obstacles, lamp.at, centreOf(...cell), 'light') as Blocker)}`;
  }
}
