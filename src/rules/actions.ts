// What can be done with a light or with gear. A source whose row names a behaviour has that one's actions instead.

import { cellOf, feetBetween, isWithin } from '../geometry/index.ts';
import {
  batch,
  type Creature,
  type Edit,
  HOODS,
  InputError,
  isA,
  isFloor,
  type Item,
  type Light,
  type Patch,
  type Point,
  positionOf,
  type Scene,
} from '../scene/index.ts';
import { rulesOf } from './rules-of.ts';
import type { Ruleset } from './ruleset.ts';
import type { Behaviour } from './schema.ts';
import type { Gear } from './senses.ts';
import type { Source } from './sources.ts';
import {
  capitalized,
  filled,
  formatDuration,
  HOUR,
  mentionOf,
  parseDuration,
  rounded,
  subjectOf,
  withArticle,
} from './wording.ts';

/** What an action asks for. A die that the user does not give is rolled; `second` is one that only some results need. */
export type ActionInput =
  | { readonly kind: 'die'; readonly sides: number; readonly second?: number }
  | { readonly kind: 'point'; readonly from: Point; readonly feet: number };

export interface ActionAnswer {
  readonly die?: number;
  readonly secondDie?: number;
  readonly at?: Point;
}

export interface Outcome {
  readonly edit: Edit;
  /** What happened, in a sentence or two. */
  readonly message: string;
}

/** Running an action changes nothing: apply its edit. */
export interface Action {
  readonly id: string;
  readonly label: string;
  readonly input?: ActionInput;
  /** Its carrier's player may do it. Fuel from nowhere and all that takes a die stay with the GM. */
  readonly forPlayers?: boolean;
  /** Why it cannot be done now. Running it then throws this as an InputError. */
  readonly disabled?: string;
  run(answer?: ActionAnswer): Outcome;
}

function action(fields: Omit<Action, 'run'>, run: (answer: ActionAnswer) => Outcome): Action {
  return {
    ...fields,
    run(answer = {}) {
      if (fields.disabled) throw new InputError(fields.disabled);
      return run(answer);
    },
  };
}

/** The die that the player rolled, or else a fresh roll. */
function rollOf(sides: number, given: number | undefined): number {
  if (given === undefined) return 1 + Math.floor(Math.random() * sides);
  if (Number.isInteger(given) && given >= 1 && given <= sides) return given;
  throw new InputError(`A d${sides} shows a whole number from 1 to ${sides}, not ${given}.`);
}

/** A light at the start of a sentence: "The torch", "Brenna's torch". */
export function lightSubject(light: Light, rules: Ruleset, carrier: Creature | undefined): string {
  const { label } = rules.sources.kindOf(light);
  if (light.name) return capitalized(withArticle(label));
  return capitalized(`${carrier ? `${mentionOf(carrier)}'s` : 'the'} ${label}`);
}

type LightPatch = Patch<Omit<Light, 'id'>>;

/** A light with all that its actions need to know of it. */
interface HeldLight {
  readonly light: Light;
  readonly scene: Scene;
  readonly rules: Ruleset;
  readonly source: Source;
  readonly carrier: Creature | undefined;
  readonly burning: boolean;
  readonly left: number | null;
  /** The fields that leave it lying where it is. */
  readonly released: { readonly at: Point; readonly carriedBy: null };
  /** Gives the outcome of setting these fields; the sentence starts with the light, and `predicate` goes on. */
  readonly change: (set: LightPatch, predicate: string, preamble?: string) => Outcome;
}

const LIGHT = { id: 'light', forPlayers: true };
const PUT_OUT = { id: 'put-out', forPlayers: true };
const FRESH = { lit: null, burnt: null, broken: null } as const;

/** Puts a light out at a cost in seconds, and says what is left. */
function extinguish({ light, left, released, change }: HeldLight, cost: number, dropped?: string): Outcome {
  const set = { ...(dropped ? released : {}), lit: false };
  if (left === null || cost === 0) return change(set, 'goes out', dropped);
  const lost = Math.min(cost, left);
  const predicate = `goes out and loses ${formatDuration(lost)}, with ${formatDuration(left - lost)} left`;
  return change({ ...set, burnt: (light.burnt ?? 0) + cost }, predicate, dropped);
}

const putOutCost = ({ light, rules }: HeldLight): number => parseDuration(rules.handlingOf(light)?.putOutCost ?? '0s');

function lightOrPutOut(held: HeldLight): Action {
  const { light, source, burning, left, change } = held;
  if (burning) return action({ ...PUT_OUT, label: 'Put out' }, () => extinguish(held, putOutCost(held)));
  if (source.group === 'Spells') {
    return action({ ...LIGHT, label: 'Cast again' }, () => change(FRESH, 'shines anew'));
  }
  const spent = left === 0 ? 'It has burnt out.' : undefined;
  const disabled = light.broken ? 'It is ruined, and cannot be lit again.' : spent;
  return action({ ...LIGHT, label: 'Light', disabled }, () =>
    change({ lit: null }, left === null ? 'is lit' : `is lit, with ${formatDuration(left)} left`),
  );
}

/** Fresh oil, more fuel or a new one. What had gone out stays out until it is lit. */
function renewal({ light, rules, source, burning, left, change }: HeldLight): Action[] {
  const full = rules.sources.fullTime(light);
  if (source.group === 'Spells' || (full === null && !light.broken)) return [];
  const lit = burning ? null : false;
  if (source.fuel === 'units' && full !== null && !light.broken) {
    const units = light.fuel ?? 1;
    const set = { lit, fuel: units + 1, burnt: Math.min(light.burnt ?? 0, full) || null };
    const predicate = `has fuel for ${formatDuration((left ?? 0) + full / units)}`;
    return [action({ id: 'refuel', label: 'Add a unit of fuel' }, () => change(set, predicate))];
  }
  const refills = source.fuel === 'oil' && !light.broken;
  const label = refills ? 'Refill with oil' : 'Replace with a fresh one';
  const disabled = light.burnt || light.broken ? undefined : 'Nothing of it has burnt yet.';
  const predicate = `is ${refills ? 'refilled' : 'replaced'}${full === null ? '' : `, with ${formatDuration(full)} left`}`;
  return [action({ id: 'refuel', label, disabled }, () => change({ lit, burnt: null, broken: null }, predicate))];
}

const countOf = ({ gear = [] }: Creature, id: string): number => gear.filter((each) => each === id).length;

/** The edit that leaves a creature with one fewer of a piece of its gear. */
function usingUp({ id, gear = [] }: Creature, used: string, set: Patch<Creature> = {}): Edit {
  return { type: 'update', id, set: { gear: gear.length > 1 ? gear.toSpliced(gear.indexOf(used), 1) : null, ...set } };
}

/** Renews a light from its carrier's own gear. Not before it burns low, so that no slip wastes a spare. */
function fromSpares({ light, rules, source, carrier, left, change }: HeldLight): Action[] {
  if (!carrier || left === null) return [];
  const spare = [...rules.senses.gear.values()].find(
    ({ id, replaces, refills }) =>
      countOf(carrier, id) > 0 && (replaces === light.source || (refills && source.fuel === 'oil' && !light.broken)),
  );
  if (!spare) return [];
  const count = countOf(carrier, spare.id);
  const [label, predicate] =
    spare.replaces === light.source ? ['Light the next one', 'is replaced'] : ['Refill', 'is refilled'];
  const isDue = left === 0 || rules.sources.isLow({ ...light, lit: true });
  const disabled = isDue ? undefined : `It still has ${formatDuration(left)} left.`;
  return [
    action({ id: 'use-spare', forPlayers: true, label: `${label} (${count} left)`, disabled }, () => {
      const { edit, message } = change(FRESH, `${predicate} and burns, with ${count - 1} more to spare`);
      return { edit: batch([usingUp(carrier, spare.id), edit]), message };
    }),
  ];
}

const HOOD_WORDS = {
  up: ['Raise the hood', 'has its hood up'],
  down: ['Lower the hood', 'has its hood down'],
  shut: ['Shut the hood', 'burns on behind its shut hood'],
} as const;

function hoodActions({ light, rules, source, change }: HeldLight): Action[] {
  return (source.hooded ? HOODS : []).map((hood) => {
    const [label, predicate] = HOOD_WORDS[hood];
    const disabled = hood === rules.sources.hoodOf(light) ? `It ${predicate}.` : undefined;
    return action({ id: `hood-${hood}`, forPlayers: true, label, disabled }, () =>
      change({ hood: hood === 'up' ? null : hood }, predicate),
    );
  });
}

function setDown({ light, released, change }: HeldLight): Action[] {
  if (light.carriedBy === undefined) return [];
  return [action({ id: 'set-down', label: 'Set down' }, () => change(released, 'is set down'))];
}

const SPILL_DIE = 3;

/** A careless fall, where the ruleset has a table for it. */
function drop(held: HeldLight): Action[] {
  const { light, rules, source, burning, released, change } = held;
  const table = rules.handlingOf(light)?.drop;
  if (!table) return [];
  const land = ({ die, secondDie }: ActionAnswer): Outcome => {
    const roll = rollOf(table.length, die);
    const rolled = `The d${table.length} shows ${roll}`;
    switch (table[roll - 1]) {
      case 'stays-lit':
        return change(released, 'falls and stays lit', `${rolled}. `);
      case 'goes-out':
        return extinguish(held, putOutCost(held), `${rolled}. `);
      case 'breaks':
        return change({ ...released, lit: false, broken: true }, 'breaks, and cannot be used again', `${rolled}. `);
      case 'spills': {
        const hours = rollOf(SPILL_DIE, secondDie);
        // The hours are those of the common kind. The same oil is worth less time to one that burns it faster.
        const cost = (hours * HOUR * source.duration) / rules.sources.get(source.kind).duration;
        return extinguish(
          held,
          Number.isFinite(cost) ? cost : hours * HOUR,
          `${rolled}, and the d${SPILL_DIE} ${hours}. `,
        );
      }
    }
  };
  const input = { kind: 'die', sides: table.length, second: table.includes('spills') ? SPILL_DIE : undefined } as const;
  const label = light.carriedBy === undefined ? 'Knock over' : 'Drop';
  return [action({ id: 'drop', label, input, disabled: burning ? undefined : 'It is not burning.' }, land)];
}

const LAUNCH_FEET = 120;

/** It can be launched while it is fresh, and only water puts it out. */
function flare(held: HeldLight): Action[] {
  const { light, scene, source, burning, released, change } = held;
  const input = { kind: 'point', from: released.at, feet: LAUNCH_FEET } as const;
  const disabled = light.broken || light.burnt ? `Only a fresh ${source.name} can be launched.` : undefined;
  const launch = action({ id: 'launch', label: 'Launch', input, disabled }, ({ at }) => {
    if (!at) throw new InputError(`Choose where the ${source.name} should land.`);
    if (!isFloor(scene, ...cellOf(at))) throw new InputError(`A ${source.name} must land on the floor of the map.`);
    const feet = feetBetween(scene.settings.grid, released.at, at);
    if (!isWithin(feet, LAUNCH_FEET)) {
      throw new InputError(`A ${source.name} flies up to ${LAUNCH_FEET} ft, and that is ${rounded(feet)} ft away.`);
    }
    return change({ at, carriedBy: null, lit: null }, `lands burning, ${rounded(feet)} ft away`);
  });
  const douse = action({ id: 'douse', label: 'Douse in water' }, () =>
    change({ lit: false, broken: true }, 'is doused, and ruined'),
  );
  return [burning ? douse : lightOrPutOut(held), launch, ...renewal(held), ...setDown(held)];
}

export const MOST_CHARGES = 6;
const STRIKE_DIE = { kind: 'die', sides: 4 } as const;
const DAWN_DIE = { kind: 'die', sides: 3 } as const;

/** Its glow and its strike each take a charge, and dawn gives some back. */
function sunblade({ light, burning, released, change }: HeldLight): Action[] {
  const charges = light.charges ?? MOST_CHARGES;
  const drained = charges === 0 ? 'It has no charges left.' : undefined;
  const disabled = light.broken ? 'It is ruined.' : drained;
  const remaining = (count: number): string => `${count} of ${MOST_CHARGES} charges`;
  const spent = `with ${remaining(charges - 1)} left`;

  const dismiss = action({ ...PUT_OUT, label: 'Dismiss the glow' }, () => change({ lit: false }, 'stops glowing'));
  const glow = action({ ...LIGHT, label: `Glow (${remaining(charges)})`, disabled }, () =>
    change({ lit: null, burnt: null, charges: charges - 1 }, `glows, ${spent}`),
  );
  const strike = action({ id: 'strike', label: 'Radiant strike', input: STRIKE_DIE, disabled }, ({ die }) =>
    change({ charges: charges - 1 }, `deals ${rollOf(STRIKE_DIE.sides, die)} more radiant damage, ${spent}`),
  );
  const full = charges === MOST_CHARGES ? 'It has all its charges.' : undefined;
  const dawn = action({ id: 'dawn', label: 'Recharge at dawn', input: DAWN_DIE, disabled: full }, ({ die }) => {
    const recharged = Math.min(charges + rollOf(DAWN_DIE.sides, die), MOST_CHARGES);
    return change({ charges: recharged }, `now has ${remaining(recharged)}`);
  });
  const letGo = action({ id: 'set-down', label: 'Let go' }, () => change({ ...released, lit: false }, 'lies dark'));
  return [burning ? dismiss : glow, strike, dawn, ...(light.carriedBy === undefined ? [] : [letGo])];
}

/** Its one use between long rests is its burn time: waking it needs none spent, and only a rest gives it back. */
function darkstone(held: HeldLight): Action[] {
  const { light, rules, burning, change } = held;
  const dust = light.broken ? 'It has crumbled to dust.' : undefined;
  const used = light.burnt ? 'It works once between long rests.' : undefined;
  const wake = action({ ...LIGHT, label: 'Wake with a drop of blood', disabled: dust ?? used }, () =>
    change({ lit: null }, 'starts to swallow light'),
  );
  const putAway = action({ ...PUT_OUT, label: 'Put away' }, () => {
    const burnt = Math.max(light.burnt ?? 0, rules.sources.fullTime(light) ?? 0);
    return change({ lit: false, burnt, exposed: null }, 'is put away until after a long rest');
  });
  const rest = action(
    { id: 'long-rest', label: 'Finish a long rest', disabled: dust ?? (used ? undefined : 'It is ready.') },
    () => change({ lit: false, burnt: null }, 'can be woken again'),
  );
  return [light.lit === false || light.broken ? wake : putAway, ...(burning ? [] : [rest]), ...setDown(held)];
}

const BEHAVIOURS: Readonly<Record<Behaviour, (held: HeldLight) => Action[]>> = { flare, sunblade, darkstone };

function lightActions(light: Light, scene: Scene, rules: Ruleset): Action[] {
  const source = rules.sources.get(light.source);
  const carrier = scene.creatures.find(({ id }) => id === light.carriedBy);
  const held: HeldLight = {
    light,
    scene,
    rules,
    source,
    carrier,
    burning: rules.sources.isBurning(light),
    left: rules.sources.timeLeft(light),
    released: { at: positionOf(light, carrier), carriedBy: null },
    change: (set, predicate, preamble = '') => ({
      edit: { type: 'update', id: light.id, set },
      message: `${preamble}${lightSubject(light, rules, carrier)} ${predicate}.`,
    }),
  };
  const actions = source.behaviour
    ? BEHAVIOURS[source.behaviour](held)
    : [
        lightOrPutOut(held),
        ...fromSpares(held),
        ...renewal(held),
        ...hoodActions(held),
        ...setDown(held),
        ...drop(held),
      ];
  // A light that outlines its carrier is somebody else's spell.
  return source.outlinesCarrier ? actions.map((each) => ({ ...each, forPlayers: false })) : actions;
}

/** It takes the place of a dead one of its kind, if the creature still carries that. */
function lightSpare(
  creature: Creature,
  { id, name }: Gear,
  source: string,
  scene: Scene,
  { sources }: Ruleset,
): Action {
  const label = `Light a ${name.toLowerCase()} (${countOf(creature, id)} left)`;
  return action({ id: `light-${id}`, forPlayers: true, label }, () => {
    const dead = scene.lights.find(
      (light) => light.carriedBy === creature.id && light.source === source && sources.timeLeft(light) === 0,
    );
    // Every copy of the scene must give it the same id, and it may travel to any map.
    const item = { id: `${source}-${Math.random().toString(36).slice(2, 10)}`, source, carriedBy: creature.id };
    const lighting: Edit = dead ? { type: 'update', id: dead.id, set: FRESH } : { type: 'add', part: 'lights', item };
    const message = `${subjectOf(creature)} lights a ${name.toLowerCase()}.`;
    return { edit: batch([usingUp(creature, id), lighting]), message };
  });
}

/** Lights a spare, drinks a potion, or cracks something fragile. Either way the creature has one fewer. */
function gearActions(creature: Creature, scene: Scene, rules: Ruleset): Action[] {
  const { senses } = rules;
  return [...senses.gear.values()].flatMap((gear) => {
    const { id, name, lasts, saysCracked, replaces } = gear;
    if (countOf(creature, id) === 0) return [];
    if (replaces) return lightSpare(creature, gear, replaces, scene, rules);
    const useUp = (verb: string, set: Patch<Creature>, message: string): Action =>
      action({ id: `${verb}-${id}`, label: `${capitalized(verb)} the ${name.toLowerCase()}` }, () => ({
        edit: usingUp(creature, id, set),
        message,
      }));
    if (lasts === undefined)
      return saysCracked ? useUp('crack', {}, filled(saysCracked, { creature: mentionOf(creature) })) : [];
    const potionLeft = Math.max(lasts, creature.potionLeft ?? 0);
    const gained = Array.from(senses.potion.keys(), (sense) => senses.senses.get(sense)?.name).join(' and ');
    return useUp(
      'drink',
      { potionLeft },
      `${subjectOf(creature)} has ${gained || 'its effect'} for ${formatDuration(potionLeft)}.`,
    );
  });
}

/** All that can be done with a light, or with a creature's gear, under the scene's ruleset. Other items have none. */
export function actionsFor(item: Item, scene: Scene): Action[] {
  const rules = rulesOf(scene.settings);
  if (isA(item, 'light')) return lightActions(item, scene, rules);
  return isA(item, 'creature') ? gearActions(item, scene, rules) : [];
}
