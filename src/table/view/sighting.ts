import type { Vision } from '../../rules/index.ts';
import { boundsOf, type Box, boxOfRuns, type Change, type Creature, spaceOf } from '../../scene/index.ts';
import type { LightChanges, Looks, Simulation } from '../../simulation/index.ts';
import type { PresentView } from '../player-view.ts';
import { banksBeside } from './banks.ts';
import { fieldsOf, Outlines, type Plan, planOf, type Seen } from './field.ts';
import { type Figures, figuresOf } from './figures.ts';
import { type Falls, lightsOn, outlinesForLight, type WholeLight } from './lights.ts';
import { compareNumbers, isSameList } from './order.ts';
import { bestRows, holdsRun, type Rows, rowsOf, rowsWithin, runsIn, withBanks, withLooks, withPart } from './rows.ts';
import type { FieldOfView } from './field-of-view.ts';

/** All that one creature perceives, as plain data. A part that has not changed stays the same object. */
export interface Sighting {
  readonly rules: string;
  readonly scales: PresentView['scales'];
  readonly grid: PresentView['grid'];
  readonly rock: PresentView['rock'];
  readonly rows: Rows;
  readonly lights: readonly WholeLight[];
  /** See `outlinesForLight`. */
  readonly eyeOutlines: Plan['outlines'] | null;
  readonly plan: Plan;
  readonly figures: Figures;
}

/** One creature in one place, among walls and zones that stay as they are. Only the light on what it sees changes. */
class SightingCache {
  readonly #simulation: Simulation;
  readonly #creature: Creature;
  readonly #vision: Vision;
  readonly #outlines: Outlines;
  /** What the eyes see, with and without its looks, and what the senses that need no sight find. */
  #bare: Rows = [];
  #byEyes: Rows = [];
  #sensed: Rows = [];
  #rows: Rows = [];
  #banks: Rows = [];
  #eyeOutlines: Sighting['eyeOutlines'] = null;
  /** The ids of the lights that were not shown as shapes. */
  #unshaped: ReadonlySet<string> = new Set();
  #falls: Falls = new WeakMap();
  #seen: Seen = { byEyes: [], bySenses: [] };
  #fields: readonly FieldOfView[] = [];
  #plan: Plan = { outlines: [], walls: [] };
  #lightMark: number | undefined;
  /** The light on its own cells, which may dazzle it. */
  #ownLight = '';

  constructor(simulation: Simulation, creature: Creature) {
    this.#simulation = simulation;
    this.#creature = creature;
    this.#vision = simulation.rules.visionOf(creature);
    this.#outlines = new Outlines(simulation.obstacles);
  }

  look(): Sighting {
    const [simulation, self] = [this.#simulation, this.#creature];
    const { scene, rules } = simulation;
    const [bare, sensed] = [this.#bare, this.#sensed];
    const stale = this.#staleBoxes();
    for (const box of stale.sight) this.#lookInto(box);
    if (this.#bare !== bare || this.#sensed !== sensed) this.#replan();
    const isSeen = (x: number, y: number): boolean => holdsRun(this.#bare, x, y) || holdsRun(this.#sensed, x, y);
    const figures = figuresOf(simulation, self, isSeen, this.#fields);
    const inSight = new Set(figures.creatures.map(({ id }) => id));
    const { shaped, unshaped } = lightsOn(
      simulation,
      self,
      this.#bare,
      boxOfRuns(this.#seen.byEyes),
      (id) => inSight.has(id),
      this.#falls,
    );
    this.#addLooks(stale.boxes, unshaped, this.#sensed !== sensed);
    const { feetPerCell, distance } = scene.settings.grid;
    return {
      rules: rules.id,
      scales: rules.scales,
      grid: { feetPerCell, distance },
      rock: scene.settings.rock ?? 'masonry',
      rows: this.#rows,
      lights: shaped,
      eyeOutlines: this.#eyeOutlines,
      plan: this.#plan,
      figures,
    };
  }

  #replan(): void {
    const { scene, rules, obstacles } = this.#simulation;
    const [byEyes, hasSenses] = [runsIn(this.#bare), this.#vision.withoutSight > 0];
    const seen = { byEyes, bySenses: hasSenses ? runsIn(bestRows(rules, this.#bare, this.#sensed)) : byEyes };
    if (
      isSameList(byEyes, this.#seen.byEyes, compareNumbers) &&
      isSameList(seen.bySenses, this.#seen.bySenses, compareNumbers)
    )
      return;
    [this.#seen, this.#falls] = [seen, new WeakMap()];
    this.#fields = fieldsOf(scene, this.#outlines, this.#creature, this.#vision, seen);
    this.#plan = planOf(obstacles, this.#fields);
    this.#banks = banksBeside(this.#simulation, this.#fields, this.#bare, boxOfRuns(byEyes));
    this.#eyeOutlines = outlinesForLight(this.#simulation, this.#fields, this.#bare, boxOfRuns(byEyes));
  }

  #addLooks(boxes: readonly Box[], unshaped: ReadonlySet<string>, sensesOther: boolean): void {
    const [simulation, before] = [this.#simulation, this.#byEyes];
    const looksIn = (box: Box): Looks | number => simulation.looksIn(box, this.#creature.id, unshaped);

    if (unshaped.size === this.#unshaped.size && [...unshaped].every((id) => this.#unshaped.has(id))) {
      for (const box of boxes)
        this.#byEyes = withPart(this.#byEyes, box, withLooks(rowsWithin(this.#bare, box), looksIn));
    } else this.#byEyes = withLooks(this.#bare, looksIn);
    this.#unshaped = unshaped;
    if (this.#byEyes === before && !sensesOther) return;
    const byEyes = withBanks(this.#byEyes, this.#banks);
    this.#rows = this.#sensed.length > 0 ? bestRows(simulation.rules, byEyes, this.#sensed) : byEyes;
  }

  #staleBoxes(): Omit<LightChanges, 'mark'> {
    const simulation = this.#simulation;
    const { data, width } = simulation.lightFor(this.#creature.id);
    const { minX, minY, maxX, maxY } = spaceOf(this.#creature);
    const { boxes, sight, mark } = simulation.lightChangesSince(this.#lightMark);
    const ownLight = Array.from({ length: maxY - minY }, (_, i) =>
      data.subarray((minY + i) * width + minX, (minY + i) * width + maxX),
    ).join();
    const isLocal = ownLight === this.#ownLight;
    const everywhere = [boundsOf(simulation.scene)];
    [this.#lightMark, this.#ownLight] = [mark, ownLight];
    return isLocal ? { boxes, sight } : { boxes: everywhere, sight: everywhere };
  }

  #lookInto(within: Box): void {
    const [simulation, { id }] = [this.#simulation, this.#creature];
    const { data } = simulation.lightFor(id);
    const byEyes = rowsOf(simulation, simulation.sightWithin(id, within, true), data);
    this.#bare = withPart(this.#bare, within, byEyes);
    if (this.#vision.withoutSight > 0) {
      this.#sensed = withPart(
        this.#sensed,
        within,
        rowsOf(simulation, simulation.sightWithin(id, within, false), null),
      );
    }
  }
}

/** A running clock changes the settings every few seconds. */
function bearsOnLines(change: Change): boolean {
  if (change.part !== 'settings') return !['lights', 'pins', 'picture'].includes(change.part);
  const [before, after] = [change.before, change.after].map((settings) =>
    JSON.stringify({ ...settings, clock: undefined, name: undefined }),
  );
  return before !== after;
}

const caches = new WeakMap<Simulation, Map<string, SightingCache>>();

function cachesOf(simulation: Simulation): Map<string, SightingCache> {
  const known = caches.get(simulation);
  if (known) return known;
  const kept = new Map<string, SightingCache>();
  simulation.obstacles.rememberLight();
  simulation.subscribe((change) => {
    if (change.part === 'creatures') kept.delete(change.before?.id ?? '');
    else if (bearsOnLines(change)) kept.clear();
  });
  caches.set(simulation, kept);
  return kept;
}

/** Only what has changed since the creature last looked is worked out. */
export function sightingOf(simulation: Simulation, id: string): Sighting {
  const kept = cachesOf(simulation);
  const cache = kept.get(id) ?? new SightingCache(simulation, simulation.creature(id));
  kept.set(id, cache);
  return cache.look();
}
