// What game time does to a scene: lights burn down, potions wear off, and darkstones crumble.

import { cellOf } from '../geometry/index.ts';
import {
  counted,
  batch,
  carriersIn,
  type Edit,
  InputError,
  isFloor,
  type Light,
  positionOf,
  type Scene,
} from '../scene/index.ts';
import { lightSubject } from './actions.ts';
import { rulesetsOf, rulesOf } from './rules-of.ts';
import type { Ruleset } from './ruleset.ts';
import { isAtLeast } from './scale.ts';
import { isKindled } from './sources.ts';
import { formatDuration, HOUR, mentionOf, toMilliseconds } from './wording.ts';

/** Something that ran out while the clock advanced. */
export interface ClockEvent {
  /** The light or the creature. */
  readonly id: string;
  /** In a campaign, the id of its map. */
  readonly map?: string;
  /** Seconds into the advance. */
  readonly after: number;
  readonly message: string;
}

export interface Advance {
  readonly edit: Edit;
  /** In the order in which they happened. */
  readonly events: readonly ClockEvent[];
}

/** The fields in which time is counted, and which way. */
export const TIMERS: Readonly<Record<string, 'up' | 'down'>> = {
  clock: 'up',
  burnt: 'up',
  exposed: 'up',
  potionLeft: 'down',
};

/** A copy of the scene that can be edited and lit. */
interface LitCopy {
  apply(edit: Edit): unknown;
  light(): { readonly width: number; readonly data: Uint8Array };
}

interface Stone {
  readonly light: Light;
  exposed: number;
  crumbledAfter?: number;
}

/** A darkstone crumbles once it has been in bright light for longer than this. */
const BRIGHT_LIGHT_LIMIT = HOUR;

const plus = (seconds: number | undefined, more: number): number => toMilliseconds((seconds ?? 0) + more);

/** Follows the darkstones through the time. The light on them changes as others run out, so a copy plays it through. */
function weatherStones(scene: Scene, ends: readonly ClockEvent[], seconds: number, makeCopy: () => LitCopy): Stone[] {
  const rules = rulesOf(scene.settings);
  const stones = scene.lights
    .filter(({ source, broken }) => rules.sources.get(source).behaviour === 'darkstone' && !broken)
    // One that is carried and put away is safe.
    .filter(({ carriedBy, lit }) => carriedBy === undefined || lit !== false)
    .map((light): Stone => ({ light, exposed: light.exposed ?? 0 }));
  if (stones.length === 0) return stones;
  const [copy, carrierOf] = [makeCopy(), carriersIn(scene)];
  const putOut = (id: string): unknown => copy.apply({ type: 'update', id, set: { lit: false } });
  const liesInBrightLight = ({ light }: Stone): boolean => {
    const [x, y] = cellOf(positionOf(light, carrierOf(light)));
    const { width, data } = copy.light();
    return isFloor(scene, x, y) && isAtLeast(rules.light, data[y * width + x], rules.ambient('bright'));
  };
  const pending = ends.toSorted((a, b) => b.after - a.after);
  for (let now = 0; now < seconds; ) {
    const whole = stones.filter((stone) => stone.crumbledAfter === undefined);
    const bright = new Set(whole.filter(liesInBrightLight));
    const doomed = [...bright].filter(({ exposed }) => exposed >= BRIGHT_LIGHT_LIMIT);
    for (const stone of doomed) {
      stone.crumbledAfter = now;
      putOut(stone.light.id);
    }
    if (doomed.length > 0) continue;
    let next = pending.at(-1)?.after ?? seconds;
    for (const { exposed } of bright) next = Math.min(next, plus(now, Math.max(BRIGHT_LIGHT_LIMIT - exposed, 0.001)));
    for (const stone of whole) stone.exposed = bright.has(stone) ? plus(stone.exposed, next - now) : 0;
    while (pending.at(-1)?.after === next) putOut(pending.pop()!.id);
    now = next;
  }
  return stones;
}

export function passTime(scene: Scene, duration: number, makeCopy: () => LitCopy): Advance {
  const seconds = toMilliseconds(duration);
  if (!(seconds >= 0 && Number.isFinite(seconds)))
    throw new InputError('The clock only goes forward, by a finite time.');
  if (seconds === 0) return { edit: batch([]), events: [] };
  const [rules, carrierOf] = [rulesOf(scene.settings), carriersIn(scene)];
  const eventOf = (light: Light, after: number, predicate: string): ClockEvent => ({
    id: light.id,
    after,
    message: `${lightSubject(light, rules, carrierOf(light))} ${predicate}.`,
  });
  const ends = scene.lights.flatMap((light) => {
    const left = toMilliseconds(rules.sources.timeLeft(light) ?? Infinity);
    return left <= seconds && rules.sources.isBurning(light) ? eventOf(light, left, 'runs out') : [];
  });
  const edits: Edit[] = [{ type: 'configure', set: { clock: plus(scene.settings.clock, seconds) } }];
  const events: ClockEvent[] = [];

  const crumbled = new Map<string, number>();
  for (const { light, exposed, crumbledAfter: after } of weatherStones(scene, ends, seconds, makeCopy)) {
    const set = after === undefined ? { exposed: exposed || null } : { exposed: null, broken: true };
    edits.push({ type: 'update', id: light.id, set });
    if (after === undefined) continue;
    crumbled.set(light.id, after);
    events.push(eventOf(light, after, 'crumbles to dust in the bright light'));
  }
  for (const end of ends) if (end.after <= (crumbled.get(end.id) ?? seconds)) events.push(end);

  // Time counts against a light that any ruleset lets run out, so that a later switch finds it right.
  const rulesets = rulesetsOf(scene.settings);
  for (const light of scene.lights) {
    if (!isKindled(light) || rulesets.every(({ sources }) => sources.fullTime(light) === null)) continue;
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

/** Burn times differ between games. Says which lights have run out under one ruleset, and still burn under a rival. */
export function spentUnder(rules: Ruleset, rivals: readonly Ruleset[], { lights, creatures }: Scene): string | null {
  const spent = lights.filter(
    (light) => !rules.sources.isBurning(light) && rivals.some(({ sources }) => sources.isBurning(light)),
  );
  if (spent.length === 0) return null;
  const [light] = spent;
  const subject = lightSubject(
    light,
    rules,
    creatures.find(({ id }) => id === light.carriedBy),
  );
  const [burnt, lasts] = [light.burnt, rules.sources.fullTime(light)].map((seconds) => formatDuration(seconds ?? 0));
  const more =
    spent.length > 1 ? ` ${counted(spent.length - 1, 'other light has', 'other lights have')} run out too.` : '';
  return `${subject} is out: it has burnt for ${burnt}, and lasts ${lasts} in ${rules.name}.${more}`;
}
