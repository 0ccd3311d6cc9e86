import { type Advance, checkNames, TIMERS, toMilliseconds } from '../../rules/index.ts';
import {
  batch,
  type CampaignData,
  campaignOf,
  type Edit,
  EditableCampaign,
  flattened,
  onMap,
  type Point,
  type Scene,
} from '../../scene/index.ts';
import { advanceClock, Simulation } from '../simulation.ts';
import { type Joining, joining, linksIn, unusedName } from './joining.ts';
import { type End, otherEndOf, sending, travelling } from './travel.ts';

/** Maps with one party, one ruleset and one clock. Only `apply` changes it: the other methods give it its edits. */
export class Campaign extends EditableCampaign {
  readonly #simulations = new WeakMap<Scene, Simulation>();

  /** Takes the scenes over. */
  constructor(data: CampaignData) {
    super(data, checkNames);
  }

  /** It is made when it is first asked for, and follows the campaign from then on. Its own edits are the campaign's. */
  simulation(map: string): Simulation {
    const { scene } = this.map(map);
    const simulation =
      this.#simulations.get(scene) ?? new Simulation(scene, this.editable(map), (edit) => this.apply(onMap(map, edit)));
    this.#simulations.set(scene, simulation);
    return simulation;
  }

  /** Takes creatures from their map to the link's other end, with all that they carry. */
  travel(ids: readonly string[], link: string): Edit {
    return travelling(this, ids, link);
  }

  /** Takes creatures from wherever they are to free cells near one of a map. */
  send(ids: readonly string[], map: string, cell: Point): Edit {
    return sending(this, ids, this.map(map), cell);
  }

  /** Seconds of game time, on every map. */
  advance(seconds: number): Edit {
    return advanceCampaign(this, seconds).edit;
  }

  /** Adds a scene, or the maps of another campaign, after the last map and under this campaign's rules and clock. */
  join(incoming: Scene | CampaignData): Joining {
    return joining(this, campaignOf(incoming));
  }

  /** @internal Has two pins lead to each other. Those that they led to before wait again. */
  link(one: End, other: End): Edit {
    const link = unusedName(linksIn(this), 'link-');
    const set = ({ map, pin }: End, to: string | null): Edit => ({
      type: 'update',
      id: pin.id,
      set: { link: to },
      map: map.id,
    });
    const former = [one, other].flatMap(({ pin }) => otherEndOf(this, pin) ?? []);
    return batch([...former.map((end) => set(end, null)), set(one, link), set(other, link)]);
  }
}

/** What time does to all maps. Each event says where it happened. */
export function advanceCampaign({ maps }: CampaignData, seconds: number): Advance {
  const advances = maps.map((map) => ({ map: map.id, ...advanceClock(map, seconds) }));
  // One map's clock is that of all.
  const edits = advances.flatMap(({ map, edit }, index) =>
    flattened(onMap(map, edit)).filter(({ type }) => index === 0 || type !== 'configure'),
  );
  const events = advances.flatMap(({ map, events }) => events.map((event) => ({ ...event, map })));
  return { edit: batch(edits), events: events.sort((a, b) => a.after - b.after) };
}

/** The timers that an edit sets. Each is known by its item's id alone, as that may have left the map that the edit names. */
function timersIn(edit: Edit): { key: string; field: string; value: number }[] {
  if (edit.type !== 'update' && edit.type !== 'configure') return [];
  const owner = edit.type === 'configure' ? '' : edit.id;
  return Object.entries(edit.set)
    .filter(([field]) => Object.hasOwn(TIMERS, field))
    .map(([field, value]) => ({ key: `${field} ${owner}`, field, value: Number(value) }));
}

/** For `History.pass`: each timer in a kept edit gains what the timer itself did while `passed` was made. */
export function catchingUp(passed: Edit, inverse: Edit): (kept: Edit) => Edit {
  const valuesIn = (edit: Edit): Map<string, number> =>
    new Map(flattened(edit).flatMap((one) => timersIn(one).map(({ key, value }) => [key, value])));
  const [before, after] = [valuesIn(inverse), valuesIn(passed)];
  const gainOf = (key: string): number => (before.has(key) ? (after.get(key) ?? 0) - (before.get(key) ?? 0) : 0);
  const seconds = gainOf('clock ');
  const caughtUp = (kept: Edit): Edit => {
    if (kept.type === 'batch') return batch(kept.edits.map(caughtUp));
    const timers = timersIn(kept).map(({ key, field, value }) => {
      const now = Math.max(0, toMilliseconds(value + (TIMERS[field] === 'down' ? -seconds : gainOf(key))));
      return [field, now || (field === 'clock' ? 0 : null)];
    });
    return timers.length > 0 && 'set' in kept ? { ...kept, set: { ...kept.set, ...Object.fromEntries(timers) } } : kept;
  };
  return caughtUp;
}
