import {
  BRIGHT_LIGHT_LIMIT,
  gradeOf,
  isBurning,
  isExposed,
  lightSubject,
  mentionOf,
  timeLeft,
  usesTime,
} from '../rules/index.ts';
import {
  batch,
  type Creature,
  type Edit,
  InputError,
  isOnMap,
  isSolid,
  type Light,
  middleOf,
  quote,
  type Scene,
} from '../scene/index.ts';
import { Simulation } from './simulation.ts';

export { formatDuration } from '../rules/index.ts';

/** Something that ran out while the clock advanced. */
export interface ClockEvent {
  /** The light or the creature. */
  readonly id: string;
  /** Seconds into the advance. */
  readonly after: number;
  readonly message: string;
}

export interface Advance {
  readonly edit: Edit;
  /** In the order in which they happened. */
  readonly events: readonly ClockEvent[];
}

type Carriers = ReadonlyMap<string | undefined, Creature>;

interface Stone {
  readonly light: Light;
  exposed: number;
  crumbledAfter?: number;
}

const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };
const AMOUNT = /(\d+(?:\.\d+)?|\.\d+) ?(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) ?/gy;

/** Milliseconds are exact, so that many short advances add up to the same as one long one. */
const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;
const plus = (seconds: number | undefined, more: number): number => toMilliseconds((seconds ?? 0) + more);

/** The seconds in a time such as "45s", "90m", "1.5h" or "1 h 30 min". */
export function parseDuration(text: string): number {
  const typed = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const amounts = [...typed.matchAll(AMOUNT)];
  const seconds = toMilliseconds(
    amounts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_SECONDS[unit[0]], 0),
  );
  if (typed === '' || amounts.map(([whole]) => whole).join('') !== typed || !Number.isFinite(seconds)) {
    throw new InputError(`${quote(text)} is not a length of time. Give a number with s, m or h, as in 90m or 1h30m.`);
  }
  return seconds;
}

/** The lights that run out within this many seconds. */
function burnouts(scene: Scene, carriers: Carriers, seconds: number): ClockEvent[] {
  return scene.lights.flatMap((light) => {
    const left = timeLeft(light, scene.settings);
    if (left === null || !isBurning(light, scene.settings) || toMilliseconds(left) > seconds) return [];
    const message = `${lightSubject(light, scene, carriers.get(light.carriedBy))} runs out.`;
    return [{ id: light.id, after: toMilliseconds(left), message }];
  });
}

function liesInBrightLight(simulation: Simulation, light: Light, carriers: Carriers): boolean {
  const { scene, rules } = simulation;
  const [x, y] = (light.at ?? middleOf(carriers.get(light.carriedBy)!)).map(Math.floor);
  if (!isOnMap(scene, x, y) || isSolid(scene, x, y)) return false;
  const { width, data } = simulation.light();
  return gradeOf(rules.light, data[y * width + x]) >= gradeOf(rules.light, rules.ambient('bright', scene.settings));
}

/** Follows the darkstones through the time. The light on them changes as others run out, so a copy plays it through. */
function weatherStones(scene: Scene, carriers: Carriers, ends: readonly ClockEvent[], seconds: number): Stone[] {
  const stones = scene.lights.filter(isExposed).map((light): Stone => ({ light, exposed: light.exposed ?? 0 }));
  if (stones.length === 0) return stones;
  const copy = new Simulation(scene);
  const putOut = (id: string): Edit => copy.apply({ type: 'update', id, set: { lit: false } });
  const pending = ends.toSorted((a, b) => b.after - a.after);
  for (let now = 0; now < seconds; ) {
    const whole = stones.filter((stone) => stone.crumbledAfter === undefined);
    const bright = new Set(whole.filter(({ light }) => liesInBrightLight(copy, light, carriers)));
    const doomed = [...bright].filter(({ exposed }) => exposed >= BRIGHT_LIGHT_LIMIT);
    if (doomed.length > 0) {
      for (const stone of doomed) {
        stone.crumbledAfter = now;
        putOut(stone.light.id);
      }
      continue;
    }
    let next = pending.at(-1)?.after ?? seconds;
    for (const { exposed } of bright) next = Math.min(next, plus(now, Math.max(BRIGHT_LIGHT_LIMIT - exposed, 0.001)));
    for (const stone of whole) stone.exposed = bright.has(stone) ? plus(stone.exposed, next - now) : 0;
    while (pending.at(-1)?.after === next) putOut(pending.pop()!.id);
    now = next;
  }
  return stones;
}

/** What this many seconds of game time do to a scene. It changes nothing: apply the edit. */
export function advanceClock({ scene }: Pick<Simulation, 'scene'>, duration: number): Advance {
  const seconds = toMilliseconds(duration);
  if (!(seconds >= 0 && Number.isFinite(seconds)))
    throw new InputError('The clock only goes forward, by a finite time.');
  if (seconds === 0) return { edit: batch([]), events: [] };
  const carriers: Carriers = new Map(scene.creatures.map((creature) => [creature.id, creature]));
  const edits: Edit[] = [{ type: 'configure', set: { clock: plus(scene.settings.clock, seconds) } }];
  const ends = burnouts(scene, carriers, seconds);
  const events: ClockEvent[] = [];

  const crumbled = new Map<string, number>();
  for (const { light, exposed, crumbledAfter: after } of weatherStones(scene, carriers, ends, seconds)) {
    const { id } = light;
    edits.push({
      type: 'update',
      id,
      set: after === undefined ? { exposed: exposed || null } : { exposed: null, broken: true },
    });
    if (after === undefined) continue;
    crumbled.set(id, after);
    const subject = lightSubject(light, scene, carriers.get(light.carriedBy));
    events.push({ id, after, message: `${subject} crumbles to dust in the bright light.` });
  }
  for (const end of ends) if (end.after <= (crumbled.get(end.id) ?? seconds)) events.push(end);

  // Time also counts against a light that has run out, since another ruleset may give it longer.
  for (const light of scene.lights) {
    if (!usesTime(light, scene.settings)) continue;
    edits.push({ type: 'update', id: light.id, set: { burnt: plus(light.burnt, crumbled.get(light.id) ?? seconds) } });
  }

  for (const creature of scene.creatures) {
    const { id, potionLeft } = creature;
    if (!potionLeft) continue;
    const left = Math.max(0, plus(potionLeft, -seconds));
    edits.push({ type: 'update', id, set: { potionLeft: left || null } });
    if (left === 0) events.push({ id, after: potionLeft, message: `The potion wears off for ${mentionOf(creature)}.` });
  }
  return { edit: batch(edits), events: events.sort((a, b) => a.after - b.after) };
}
