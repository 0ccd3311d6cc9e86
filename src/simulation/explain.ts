// Explanations run the same code as the maps, on one cell, and collect sentences as they go.

import { type Blocker, cellBox, cellOf, centreOf, feetBetween, holdsCell } from '../geometry/index.ts';
import { capitalized, isHidingFrom, mentionOf, subjectOf, withArticle } from '../rules/index.ts';
import {
  carriersIn,
  type Creature,
  DEFAULT_DENSITY,
  isDoor,
  isSolid,
  type Light,
  type Point,
  positionOf,
  spaceOf,
  type Wall,
  WALL_NAMES,
  type Zone,
} from '../scene/index.ts';
import type { Emitter } from './light/emitters.ts';
import type { Explanation, Mark, Regard } from './results.ts';
import { densityOver } from './sight/hindrances.ts';
import type { JudgedLine, Observer } from './sight/observer.ts';
import type { World } from './world.ts';

/** To a tenth, and without a needless ".0". */
const rounded = (value: number): number => Math.round(value * 10) / 10;

const inFeet = (feet: number): string => `${rounded(feet)} ft`;

/** Where a light is, from the cell that is explained. */
export const howFar = (feet: number): string => (rounded(feet) === 0 ? 'in this cell' : `${inFeet(feet)} away`);

const MOST_TRIED = 8;
const CELLS_TO_LOOK = 64;

/** The sentences of an explanation. Whatever is named through it is also marked for the map. */
export class Reasons {
  readonly sentences: string[] = [];
  readonly #marks = new Map<string, Mark>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  get marks(): Mark[] {
    return [...this.#marks.values()];
  }

  readonly say = (sentence: string): void => {
    if (!this.sentences.includes(capitalized(sentence))) this.sentences.push(capitalized(sentence));
  };

  mark(mark: Mark): void {
    this.#marks.set(JSON.stringify(mark), mark);
  }

  /** "torch", or "torch carried by Mira". */
  light({ light, carrier }: Pick<Emitter, 'light' | 'carrier'>): string {
    this.mark({ part: 'lights', id: light.id });
    return `${this.#world.rules.sources.kindOf(light).label}${carrier ? ` carried by ${mentionOf(carrier)}` : ''}`;
  }

  /** "the torch", but "Mira's torch" for one that the GM has named so. */
  theLight(emitter: Pick<Emitter, 'light' | 'carrier'>): string {
    return emitter.light.name ? withArticle(this.light(emitter)) : `the ${this.light(emitter)}`;
  }

  quenched({ at }: Emitter): string {
    const { zones } = this.#world;
    return `gives no light, as it stands in ${this.zone(zones.magicOver(zones.cellUnder(at)) as Zone)}`;
  }

  /** "the closed door at 2,1.5", or "the rock at 3,4". */
  blocker(blocker: Blocker): string {
    if ('wall' in blocker) return this.wall(blocker.wall);
    this.mark({ part: 'terrain', cell: blocker.cell });
    return `the rock at ${blocker.cell.join(',')}`;
  }

  wall(wall: Wall): string {
    this.mark({ part: 'walls', id: wall.id });
    const place = [0, 1].map((axis) => rounded((wall.from[axis] + wall.to[axis]) / 2)).join(',');
    return `the ${isDoor(wall) ? 'closed ' : ''}${WALL_NAMES[wall.kind].toLowerCase()} at ${place}`;
  }

  /** "magical darkness of level 2", with the GM's name for it if it has one. */
  zone(zone: Zone): string {
    this.mark({ part: 'zones', id: zone.id });
    if (zone.kind === 'area') return zone.name || 'this area';
    const kind = {
      fog: `${zone.density ?? DEFAULT_DENSITY} fog`,
      darkness: `magical darkness of level ${this.#world.rules.darknessOf(zone).strength}`,
      antimagic: 'anti-magic',
    }[zone.kind];
    return zone.name ? `${kind} (${zone.name})` : kind;
  }

  /** Names the nearest light that is out or covered and would help a cell if it burnt, and says whether there is one. */
  sayWhichIsOut(cell: Point, wouldHelp: (fresh: Light) => boolean): boolean {
    const { scene, rules } = this.#world;
    const { grid } = scene.settings;
    const carrierOf = carriersIn(scene);
    const nearest = scene.lights
      .filter(({ lit, broken, burnt, hood }) => lit === false || broken || burnt || hood === 'shut')
      .map((light) => ({ light, feet: feetBetween(grid, positionOf(light, carrierOf(light)), centreOf(...cell)) }))
      .filter(({ feet }) => feet <= CELLS_TO_LOOK * grid.feetPerCell)
      .sort((a, b) => a.feet - b.feet)
      .slice(0, MOST_TRIED);
    const stateOf = (light: Light): string | null => {
      if (rules.sources.isBurning(light)) return light.hood === 'shut' ? 'has its hood shut' : null;
      if (light.broken) return 'is ruined';
      return rules.sources.timeLeft(light) === 0 ? 'has run out' : 'is not lit';
    };
    for (const { light, feet } of nearest) {
      const state = stateOf(light);
      if (!state || !wouldHelp({ ...light, lit: true, broken: false, burnt: 0, hood: 'up' })) continue;
      this.say(`${this.theLight({ light, carrier: carrierOf(light) })}, ${howFar(feet)}, ${state}.`);
      return true;
    }
    return false;
  }
}

/** Says what lies on a line, then lets the rules say what that means for the observer. */
function explainLine({ world, creature, vision }: Observer, judged: JudgedLine, reasons: Reasons): void {
  const { line, blocker, totalCover, met, eye, cell } = judged;
  if (blocker) reasons.say(`${reasons.blocker(blocker)} blocks the line of sight from ${mentionOf(creature)}.`);
  else if (totalCover) reasons.say(`${reasons.blocker(totalCover)} stops ${vision.senseWithoutSight}.`);

  // Behind a wall, nothing else on the line matters unless a sense gets through.
  if (!blocker || vision.throughWalls >= line.feet) {
    for (const { hindrance, feetInFog: feet } of met) {
      if (hindrance.kind === 'cover') {
        reasons.say(`${reasons.wall(hindrance.wall)} gives cover.`);
      } else if (hindrance.kind === 'murk') {
        reasons.say(`The line of sight meets ${reasons.zone(hindrance.zone)}.`);
      } else if (hindrance.kind === 'darkness') {
        reasons.say(`The line of sight meets ${reasons.zone(hindrance.zone)}, which is opaque.`);
      } else {
        const { zone } = hindrance;
        const counts = densityOver(zone, feet);
        const easing = `; within its visibility of ${inFeet(zone.visibility ?? 0)} it counts as ${counts ? `${counts} fog` : 'clear air'}`;
        const way = feet === 0 ? `${mentionOf(creature)} stands in` : `The line of sight runs ${inFeet(feet)} through`;
        reasons.say(`${way} ${reasons.zone(zone)}${counts === densityOver(zone, Infinity) ? '' : easing}.`);
      }
    }
    const behind = line.target?.behind;
    if (behind) {
      reasons.mark({ part: 'creatures', id: behind.id });
      reasons.say(`${mentionOf(behind)} stands in between.`);
    }
  }
  if (line.antimagic && vision.failsInAntimagic) {
    const zone = [cellOf(eye), cell]
      .map((end) => world.zones.magicOver(end))
      .find((over) => over?.kind === 'antimagic');
    if (zone) reasons.mark({ part: 'zones', id: zone.id });
  }
  vision.judge(line, reasons.say);
}

/** Where keen eyes make more of a cell than ordinary ones, says so and explains the light as they have it. */
function explainKeenLight({ world, creature, map }: Observer, cell: Point, reasons: Reasons): boolean {
  const index = cell[1] * world.width + cell[0];
  if (map.data[index] === world.light(cellBox(...cell)).data[index]) return false;
  reasons.say(world.rules.keenEyesOf(creature) as string);
  map.explain(cell, reasons);
  return true;
}

const hidersIn = ({ world, creature }: Observer, cell: Point): Creature[] =>
  world.scene.creatures.filter(
    (other) =>
      isHidingFrom(other, creature) && !other.hidden && other.id !== creature.id && holdsCell(spaceOf(other), ...cell),
  );

export function explainCell(world: World, cell: Point, observer: Observer | null): Explanation {
  const reasons = new Reasons(world);
  const { sentences } = reasons;
  const light = isSolid(world.scene, ...cell) ? null : world.light(cellBox(...cell)).explain(cell, reasons);
  if (light === null) reasons.say('Solid rock: it has no light or sight value.');
  if (!observer) {
    for (const sentence of light === null ? [] : world.rules.meaningOf(light)) reasons.say(sentence);
    return { light, sight: null, reasons: sentences, sightReasons: [], marks: reasons.marks };
  }
  if (light !== null) explainKeenLight(observer, cell, reasons);
  const aboutLight = sentences.length;
  const best = observer.bestOf(observer.eyes.map((eye) => observer.judge(eye, cell, null))) as JudgedLine;
  explainLine(observer, best, reasons);
  for (const hider of hidersIn(observer, cell)) {
    const { contest = `${mentionOf(observer.creature)} could not see it even if it were not.` } = explainRegard(
      observer,
      hider,
    );
    reasons.say(`${mentionOf(hider)} is hiding here. ${capitalized(contest)}`);
    if (!observer.sees(hider) && observer.feels(hider)) observer.feels(hider, reasons.say);
  }
  const sightReasons = sentences.splice(aboutLight);
  if (light === null) return { light, sight: null, reasons: sentences, sightReasons, marks: [] };
  return { light, sight: best.value, reasons: [...sentences, ...sightReasons], sightReasons, marks: reasons.marks };
}

export function explainRegard(observer: Observer, other: Creature): Regard {
  const reasons = new Reasons(observer.world);
  const { sentences } = reasons;
  if (other.hidden) return { perceived: null, reasons: [`${subjectOf(other)} is for the GM's eyes only.`] };
  const best = observer.bestOf(observer.linesTo(other));
  const contest = best && observer.vision.contestOn(best.line);
  const said = { reasons: sentences, ...(contest && { contest }) };
  if (!best) {
    reasons.say(`${mentionOf(other)} is inside solid rock.`);
  } else {
    const isSeen = best.value !== observer.world.rules.sight.worst;
    if ((isSeen || !best.blocker) && !explainKeenLight(observer, best.cell, reasons))
      observer.map.explain(best.cell, reasons);
    explainLine(observer, best, reasons);
    if (isSeen) return { perceived: best.value, ...said };
  }
  const isSensed = observer.feels(other, reasons.say);
  if (contest && !isSensed) observer.vision.sayOf(other, 'saysUnnoticed', reasons.say);
  observer.vision.sayOf(other, isSensed ? 'saysSensed' : 'saysUnperceived', reasons.say);
  return { perceived: isSensed ? 'sensed' : null, ...said };
}
