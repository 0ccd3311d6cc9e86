// Judges what one creature makes of a line of sight. Each sense lifts its own obstacles, and the worst one left holds.
import { isWithin } from '../geometry/index.ts';
import type { Creature } from '../scene/index.ts';
import { isHidingFrom, notices } from './hiding.ts';
import { isLocating, Locating } from './locating.ts';
import { behindCover, type SightRules } from './obscurity.ts';
import { isAtLeast, isBetter, type Scales, sentencesOf, worseOf } from './scale.ts';
import { OBSTACLES } from './schema.ts';
import type { Condition, Gear, HeldSense } from './senses.ts';
import { aboutCondition, isFoiled, type Say, type SightLine, titleOf, whyFoiled, working } from './sight-line.ts';
import { asLight, capitalized, filled, mentionOf, subjectOf } from './wording.ts';

export interface SenseRange {
  /** As it starts a sentence. */
  readonly name: string;
  readonly feet: number;
}

const liftsDarkness = ({ lifts }: HeldSense): boolean => lifts.includes('darkness');
const farthest = (senses: readonly HeldSense[]): number => Math.max(0, ...senses.map(({ feet }) => feet));

/** The best light among a creature's own cells, and whether that dazzles. */
interface Standing {
  readonly light: number;
  readonly isInGlare: boolean;
}

/** One creature's senses under one ruleset. Ranges are in feet. */
export class Vision {
  /** Those of its senses that show cells and have a range. */
  readonly senses: readonly SenseRange[];
  /** Between two of these distances, `judge` gives the same for lines that differ only in `feet`. */
  readonly ranges: readonly number[];
  /** How far it may see a cell although the line is `blocked`, whatever the wall. */
  readonly throughWalls: number;
  /** How far it may perceive a cell although the line is `blocked`, unless by `totalCover`. */
  readonly withoutSight: number;
  readonly locating: Locating;

  readonly #rules: SightRules;
  readonly #scales: Scales;
  readonly #creature: Creature;
  readonly #held: readonly HeldSense[];
  readonly #standing: Standing;
  /** Those that the light around it puts out. */
  readonly #failed: readonly HeldSense[];
  readonly #bySight: readonly HeldSense[];
  readonly #withoutSight: readonly HeldSense[];
  readonly #lifting: Readonly<Record<(typeof OBSTACLES)[number], readonly HeldSense[]>>;
  /** Those that make more of poor light, in the order in which they are tried. */
  readonly #inPoorLight: readonly HeldSense[];
  readonly #blinding: readonly Condition[];
  readonly #worn: readonly Gear[];
  /** The best that it sees while the light around it dazzles it. */
  readonly #dazzled: number | undefined;

  constructor(rules: SightRules, creature: Creature, all: readonly HeldSense[], standing: Standing) {
    this.#rules = rules;
    this.#scales = rules.figures.scales;
    this.#creature = creature;
    this.#standing = standing;
    this.#failed = all.filter(
      ({ failsInLight }) => failsInLight !== undefined && isAtLeast(this.#scales.light, standing.light, failsInLight),
    );
    const held = (this.#held = all.filter((sense) => !this.#failed.includes(sense)));
    this.locating = new Locating(rules.senses, creature, held);
    // Where several senses would do, an explanation names the surest, and of those the one that does most.
    this.#bySight = held
      .filter(({ works }) => works === 'by-sight')
      .sort((a, b) => a.foiledBy.length - b.foiledBy.length || b.lifts.length - a.lifts.length);
    this.#withoutSight = held.filter(({ works }) => works === 'without-sight');
    const [darkness, fog, walls, cover, glare] = OBSTACLES.map((obstacle) => this.#lifters(obstacle));
    this.#lifting = { darkness, fog, walls, cover, glare };
    const tables = this.#bySight.filter((sense) => sense.sees && !darkness.includes(sense));
    this.#inPoorLight = [
      ...tables.filter(({ ranged }) => !ranged),
      ...darkness,
      ...tables.filter(({ ranged }) => ranged),
    ];
    this.#blinding = rules.senses.conditionsOf(creature).filter(({ effect }) => effect === 'blinds');
    this.#worn = rules.senses.wornBy(creature).filter(({ atBest, says }) => atBest !== undefined || says);

    const isDazzled = standing.isInGlare && !rules.senses.wornBy(creature).some(({ stopsGlare }) => stopsGlare);
    const limits = isDazzled ? held.flatMap(({ dazzled }) => dazzled ?? []) : [];
    this.#dazzled = limits.length > 0 ? limits.reduce((a, b) => worseOf(this.#scales.sight, a, b)) : undefined;

    this.senses = this.#ending().map((sense) => ({ name: titleOf(sense), feet: sense.feet }));
    this.ranges = [...new Set(this.senses.map(({ feet }) => feet))].sort((a, b) => a - b);
    this.throughWalls = farthest(walls);
    this.withoutSight = farthest(this.#withoutSight);
  }

  /** The name of the sense that `withoutSight` is the range of. */
  get senseWithoutSight(): string | undefined {
    return this.#withoutSight.find(({ feet }) => feet === this.withoutSight)?.name;
  }

  get failsInAntimagic(): boolean {
    return this.#held.some(({ foiledBy }) => foiledBy.includes('antimagic'));
  }

  /** A value on the sight scale. With `say`, also tells which senses help and what the result means in play. */
  judge(line: SightLine, say?: Say): number {
    const { best, worst } = this.#scales.sight;
    const apart = line.totalCover ? undefined : working(this.#withoutSight, line);
    const seen = apart ? best : this.#see(line, say);
    if (apart && say) {
      const reach = apart.feet < Infinity ? ` reaches ${apart.feet} ft, and` : '';
      say(`${titleOf(apart)}${reach} needs neither light nor eyes.`);
    }
    const value = !line.target || seen === worst || this.#notices(line.target.creature, line, seen, say) ? seen : worst;
    if (!say) return value;
    for (const { name } of value === best ? [] : this.#failed)
      say(`${subjectOf(this.#creature)} stands in too much light for ${name}.`);
    for (const sense of this.#ending()) {
      if (isWithin(line.feet, sense.feet) || !this.#wouldHelp(sense, line, value)) continue;
      say(`${titleOf(sense)} ends at ${sense.feet} ft.`);
    }
    if (value === seen) this.#meaningOf(value, line).forEach((sentence) => say(sentence));
    return value;
  }

  /** How it would see the line's target if that were not hiding. */
  unhidden(line: SightLine): number {
    return !line.totalCover && working(this.#withoutSight, line) ? this.#scales.sight.best : this.#see(line);
  }

  /** The sentence that decides whether a hider is noticed. Nothing where it does not hide, or could not be seen anyway. */
  contestOn(line: SightLine): string | undefined {
    const [seen, said] = [this.unhidden(line), [] as string[]];
    if (line.target && seen !== this.#scales.sight.worst)
      this.#notices(line.target.creature, line, seen, (sentence) => said.push(sentence));
    return said.at(-1);
  }

  /** Says what the game makes of a creature that is not seen, if it has a word for that. */
  sayOf(other: Creature, state: 'saysUnnoticed' | 'saysSensed' | 'saysUnperceived', say: Say): void {
    const sentence = this.#rules.figures.pack.hiding[state];
    if (sentence) say(filled(sentence, { viewer: mentionOf(this.#creature), creature: mentionOf(other) }));
  }

  /** Whether what it sees along this line has no colour. */
  seesGrey(line: SightLine): boolean {
    const { plainSight, sight } = this.#scales;
    if (plainSight(line.light) !== sight.worst || (!line.totalCover && working(this.#withoutSight, line))) return false;
    return this.#inLight(line, undefined, true) === sight.worst && this.#see(line) !== sight.worst;
  }

  /** Whether the line's target is in disguise, and is seen through it. */
  unmasks(line: SightLine): boolean {
    const conditions = line.target ? this.#rules.senses.conditionsOf(line.target.creature) : [];
    const disguises = conditions.filter(({ effect }) => effect === 'disguises');
    if (disguises.length === 0 || this.#see(line) === this.#scales.sight.worst) return false;
    return disguises.every(({ id }) => working(this.#lifters(id), line));
  }

  #notices(other: Creature, line: SightLine, value: number, say?: Say): boolean {
    if (!isHidingFrom(other, this.#creature)) return true;
    const { figures, inFog } = this.#rules;
    const { light, sight, plainSight } = this.#scales;
    const pastCover = line.cover && working(this.#lifting.cover, line);
    if (pastCover) say?.(`Cover is no help against ${pastCover.name}.`);
    const hasCover = line.cover !== null && !pastCover;
    const screen = (): string => {
      const level = light.label(line.light);
      const byEyes = value !== sight.best;
      const undulled = this.#inLight({ ...line, darkness: 'ordinary', murky: false }, undefined, false);
      const isDulled =
        this.#inLight(line, undefined, false) !== undulled ||
        (line.blockingExit !== null && this.#pastDarkness(line, line.blockingExit, false) !== sight.best);
      const screens = [
        byEyes &&
          undulled !== sight.best &&
          (plainSight(line.light) === sight.worst ? level.toLowerCase() : asLight(level)),
        byEyes && isDulled && 'magical darkness',
        byEyes &&
          line.fog &&
          inFog[line.fog][sight.best] !== sight.best &&
          !working(this.#lifting.fog, line) &&
          `${line.fog} fog`,
        (hasCover || (byEyes && behindCover(figures, this.#lifting.cover, line) !== sight.best)) && 'cover',
      ];
      return capitalized(screens.filter(Boolean).join(' and ') || sight.label(value));
    };
    return notices(figures, this.#creature, other, { value, hasCover, screen }, say);
  }

  #lifters(obstacle: string): HeldSense[] {
    return this.#bySight.filter(({ lifts }) => lifts.includes(obstacle));
  }

  /** The senses that show cells and end somewhere, with those last that pay least heed to walls and eyes. */
  #ending(): HeldSense[] {
    const rank = ({ works, lifts }: HeldSense): number => (works === 'by-sight' ? Number(lifts.includes('walls')) : 2);
    return this.#held.filter((sense) => !isLocating(sense) && sense.feet < Infinity).sort((a, b) => rank(a) - rank(b));
  }

  /** Whether a sense would make more of a line if it had no end. */
  #wouldHelp(sense: HeldSense, line: SightLine, value: number): boolean {
    const held = this.#held.map((each) => (each === sense ? { ...each, feet: Infinity } : each));
    const keener = new Vision(this.#rules, this.#creature, held, this.#standing);
    return isBetter(this.#scales.sight, keener.judge({ ...line, totalCover: line.blocked }), value);
  }

  #meaningOf(value: number, line: SightLine): string[] {
    const { light, sight } = this.#scales;
    const level = this.#rules.levels[value];
    let { says, saysInTheDark } = level;
    if (value !== sight.worst) says ??= [`{viewer} sees {thing}: {level}.`, '{effects}'];
    else if (!says) {
      says = ['{viewer} cannot see {thing}.'];
      saysInTheDark ??= ['{viewer} cannot see {thing} in the dark.'];
    }
    const isTooDark =
      value === sight.worst && this.#see({ ...line, light: light.best, darkness: 'ordinary' }) !== value;
    const isOwnCell = line.feet === 0 && !line.target;
    const target = line.target && mentionOf(line.target.creature);
    return sentencesOf((isOwnCell && level.saysOfOwnCell) || (isTooDark && saysInTheDark) || says, level.effects, {
      value,
      level: sight.label(value).toLowerCase(),
      viewer: mentionOf(this.#creature),
      thing: target ?? 'this cell',
      ...(target && { creature: target }),
    });
  }

  /** The value by the eyes, and the senses that help them. */
  #see(line: SightLine, say?: Say): number {
    const scale = this.#scales.sight;
    const lifting = this.#lifting;
    if (say) {
      const foiled = this.#bySight.filter((sense) => isWithin(line.feet, sense.feet) && isFoiled(sense, line));
      for (const sense of foiled) say(whyFoiled(this.#rules.senses, sense, line));
    }
    if (this.#blinding.length > 0 && !this.#overcomes(this.#blinding, this.#creature, line, say)) return scale.worst;
    if (line.blocked) {
      const sense = working(lifting.walls, line);
      if (!sense) return scale.worst;
      say?.(`${titleOf(sense)} sees through what is in the way.`);
    }
    const pastDarkness =
      line.blockingExit === null ? scale.best : this.#pastDarkness(line, line.blockingExit, false, say);
    if (pastDarkness === scale.worst) return scale.worst;
    if (line.sparingExit !== null && this.#pastDarkness(line, line.sparingExit, true, say) === scale.worst)
      return scale.worst;
    if (line.target?.creature.conditions) {
      const hiding = this.#rules.senses.conditionsOf(line.target.creature).filter(({ effect }) => effect === 'hides');
      if (!this.#overcomes(hiding, line.target.creature, line, say)) return scale.worst;
    }

    let value = worseOf(scale, this.#inLight(line, say, false), pastDarkness);
    if (value === scale.worst) return value;
    if (line.fog) {
      const sense = working(lifting.fog, line);
      if (sense) say?.(`${titleOf(sense)} sees through the fog.`);
      else value = this.#rules.inFog[line.fog][value];
    }
    if (line.cover || line.target?.behind)
      value = worseOf(scale, value, behindCover(this.#rules.figures, lifting.cover, line, say));
    for (let i = 0; i < this.#worn.length; i++) {
      const { says, atBest = value } = this.#worn[i];
      if (says) say?.(says);
      value = worseOf(scale, value, atBest);
    }
    if (this.#dazzled === undefined || working(lifting.glare, line)) return value;
    say?.(`${subjectOf(this.#creature)} stands in the brightest light, and is dazzled.`);
    return worseOf(scale, value, this.#dazzled);
  }

  /** Whether each of a creature's conditions, the viewer's own or its target's, is lifted on this line. */
  #overcomes(conditions: readonly Condition[], creature: Creature, line: SightLine, say?: Say): boolean {
    return conditions.every((condition) => {
      if (condition.endsInOutline && line.target?.creature === creature && line.target.outlined) {
        say?.(aboutCondition('{creature} would be {condition}, but is outlined in light.', creature, condition));
        return true;
      }
      const sense = working(this.#lifters(condition.id), line);
      const { says = '{creature} is {condition}.', saysLifted = '{creature} is {condition}, but not to {sense}.' } =
        condition;
      say?.(aboutCondition(sense ? saysLifted : says, creature, condition, sense));
      return sense !== undefined;
    });
  }

  /** The best sight that some opaque darkness leaves: none, unless a sense that sees in it reaches its far side. */
  #pastDarkness(line: SightLine, exit: number, isSparing: boolean, say?: Say): number {
    const { light, sight } = this.#scales;
    const tried = this.#inPoorLight.filter((each) => isWithin(exit, each.feet) && !isFoiled(each, line));
    let [sense, value]: [HeldSense | undefined, number] = [undefined, sight.worst];
    for (const each of [...tried.filter(liftsDarkness), ...tried]) {
      const isBlind = each.sees?.[light.worst] === sight.worst;
      const left = liftsDarkness(each)
        ? sight.best
        : isBlind
          ? sight.worst
          : isSparing
            ? sight.best
            : (each.inBlockingDarkness ?? sight.worst);
      if (isBetter(sight, left, value)) [sense, value] = [each, left];
    }
    if (sense)
      say?.(`${titleOf(sense)} ${value === sight.best ? '' : 'barely '}pierces the magical darkness on the way.`);
    else for (const each of tried) if (each.ranged) say?.(`${titleOf(each)} is no help in this magical darkness.`);
    return value;
  }

  /** The value by the cell's light alone. */
  #inLight(line: SightLine, say: Say | undefined, inColourOnly: boolean): number {
    const { plainSight, sight } = this.#scales;
    let value = plainSight(line.light);
    for (let i = 0; i < this.#inPoorLight.length && value !== sight.best; i++) {
      const sense = this.#inPoorLight[i];
      if (!isWithin(line.feet, sense.feet) || isFoiled(sense, line) || (inColourOnly && sense.grey)) continue;
      if (!sense.sees || liftsDarkness(sense)) {
        say?.(sense.says ?? `${titleOf(sense)} sees normally, however poor the light.`);
        return sight.best;
      }
      const limit = line.darkness === 'blocking' || line.murky ? sense.inBlockingDarkness : undefined;
      const aided = worseOf(sight, sense.sees[line.light], limit ?? sight.best);
      if (line.darkness === 'blocking' && limit === undefined) {
        if (sense.ranged) say?.(`${titleOf(sense)} is no help in this magical darkness.`);
      } else if (isBetter(sight, aided, value)) {
        if (sense.grey && value === sight.worst) say?.(`${titleOf(sense)} shows it, in shades of grey.`);
        else say?.(sense.says ?? `${titleOf(sense)} makes more of the poor light.`);
        value = aided;
      } else if (sense.ranged && value === sight.worst) {
        say?.(`${titleOf(sense)} needs some light to work with.`);
      }
    }
    return value;
  }
}
