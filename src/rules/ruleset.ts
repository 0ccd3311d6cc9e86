import {
  type Ambient,
  type Creature,
  DEFAULT_DARKNESS_LEVEL,
  type Light,
  type Settings,
  type Zone,
} from '../scene/index.ts';
import type { CreatureKind } from './creature-kinds.ts';
import { lightingOf, type LightOutput, type LightRules, type LightValues } from './lighting.ts';
import { type SightRules, sightRulesOf } from './obscurity.ts';
import { entryOf, type HouseValue, PackFigures, type ResolvedPack } from './pack.ts';
import { levelsByValue, type Scale, type Scales, sentencesOf, stepsOf, valueAtStep } from './scale.ts';
import type { PackScales, WholePack } from './schema.ts';
import { Senses } from './senses.ts';
import { type Source, Sources } from './sources.ts';
import { Vision } from './vision.ts';
import { capitalized, filled, formatDuration, mentionOf, nameFrom } from './wording.ts';

/** What a zone of magical darkness does. */
export interface DarknessZone {
  /** From 0 to 9. A light beats it if it `pierces` more. */
  readonly strength: number;
  /** It also stops the senses that see in ordinary darkness. */
  readonly isBlocking: boolean;
  /** It hides what lies behind it. */
  readonly isOpaque: boolean;
}

export interface SourceEntry {
  readonly id: string;
  readonly name: string;
  readonly group: Source['group'];
  readonly color: string;
  readonly magical: boolean;
  /** It is a cone as it comes, and needs a direction. */
  readonly aimed: boolean;
  /** The ruleset's text names it. */
  readonly named: boolean;
  /** The light that it gives in this ruleset is our figure. */
  readonly ours: boolean;
  readonly durationIsOurs: boolean;
  /** The scene's `sources` define or change it. */
  readonly changed: boolean;
  /** "20 + 20 ft, 1 h". */
  readonly summary: string;
  /** The fields of a light that make a difference to it. */
  readonly options: Readonly<Record<'hood' | 'size' | 'cone' | 'faded', boolean>>;
}

/** A spell's zone: a circle of `radius` feet, wherever it is cast. */
export interface ZonePreset {
  readonly id: string;
  readonly name: string;
  readonly radius: number;
  readonly fields: Pick<Zone, 'kind' | 'density' | 'spellLevel'>;
}

/** The value that holds from the previous stretch's end up to `feet`. */
export interface FalloffStep {
  readonly feet: number;
  readonly value: number;
}

/** Besides the packs, all that a ruleset reads of a scene. */
export type RuleSettings = Pick<
  Settings,
  'sources' | 'houseRules' | 'ambient' | 'exactAmbient' | 'roomScale' | 'options'
> & { readonly grid: Pick<Settings['grid'], 'feetPerCell'> };

const ABOVE_EVERY_SPELL_LEVEL = 10;

/** A pack, compiled for the settings of one scene. Nothing past it knows which game is played. */
export class Ruleset implements Scales {
  readonly id: string;
  readonly name: string;
  /** Whose rules these are. */
  readonly credit: string | undefined;
  readonly light: Scale;
  readonly sight: Scale;
  readonly plainSight: Scales['plainSight'];
  readonly meaningOfSight: Scales['meaningOfSight'];
  /** @internal The four above as plain data, from which `scalesOf` makes them on another screen. */
  readonly scales: PackScales;
  readonly houseValues: readonly HouseValue[];
  /** @internal */
  readonly sources: Sources;
  /** @internal */
  readonly senses: Senses;
  /** @internal Whether low walls and other creatures hinder sight. */
  readonly countsCover: boolean;
  /** @internal Whether magical darkness casts a shadow from the lights that do not beat it. */
  readonly darknessStopsLight: boolean;
  /** @internal Whether a line must be followed through blocking darkness that is not opaque. */
  readonly darknessDullsSenses: boolean;
  /** @internal The level of a room from its lights. Only a ruleset that lights whole rooms has it. */
  readonly roomLevel: LightRules['roomLevel'];

  readonly #pack: ResolvedPack;
  readonly #settings: RuleSettings;
  readonly #figures: PackFigures;
  readonly #lighting: LightRules;
  readonly #sight: SightRules;

  /** @internal */
  constructor(pack: ResolvedPack, others: readonly ResolvedPack[], settings: RuleSettings) {
    const packs = [pack, ...others].map((each) => new PackFigures(each, settings));
    const [figures] = packs;
    this.#pack = pack;
    this.#settings = settings;
    this.#figures = figures;
    ({ id: this.id, name: this.name, credit: this.credit } = pack.whole);
    ({
      light: this.light,
      sight: this.sight,
      plainSight: this.plainSight,
      meaningOfSight: this.meaningOfSight,
    } = figures.scales);
    this.scales = pack.scales;
    this.houseValues = figures.houseValues;
    this.sources = new Sources(packs, settings.sources);
    this.senses = new Senses(packs);
    this.countsCover = pack.whole.cover !== undefined;
    this.darknessStopsLight = pack.whole.darkness.stopsLight === true;
    this.darknessDullsSenses = Object.values(pack.whole.senses).some((row) => row.inBlockingDarkness !== undefined);
    this.#lighting = lightingOf(figures, this.sources);
    this.roomLevel = this.#lighting.roomLevel;
    this.#sight = sightRulesOf(figures, this.senses);
  }

  /** @internal Whether a field of a light or of the scene makes a difference, so that a form need offer no other. */
  reads(field: 'cone' | 'throughWalls' | 'faded' | 'roomScale' | 'dazzling'): boolean {
    if (field !== 'dazzling') return this.#lighting.reads.includes(field);
    return [...this.senses.senses.values()].some(({ dazzled }) => dazzled !== undefined);
  }

  /** @internal The switch by which a zone of darkness stops the senses that see in the dark, unless its level decides. */
  get blockingField(): { readonly key: 'blocksDarkvision'; readonly label: string } | undefined {
    const stopped = [...this.senses.senses.values()].filter(
      ({ sees, lifts, inBlockingDarkness }) =>
        inBlockingDarkness === undefined &&
        sees &&
        sees[this.light.worst] !== this.sight.worst &&
        !lifts.includes('darkness'),
    );
    if (this.#pack.whole.darkness.blockingFrom !== undefined || stopped.length === 0) return undefined;
    const names = new Intl.ListFormat('en-GB').format(stopped.map(({ name }) => name));
    return { key: 'blocksDarkvision', label: `Blocks ${names}` };
  }

  /** @internal The seconds for which what a creature has drunk still works, in a game that has such gear. */
  get timedGearField(): { readonly key: 'potionLeft'; readonly label: string; readonly plural: string } | undefined {
    const isInGame = this.senses.potion.size > 0 || Object.values(this.#pack.whole.gear).some(({ lasts }) => lasts);
    return isInGame ? { key: 'potionLeft', label: 'Potion left', plural: 'potions' } : undefined;
  }

  /** An ambient word's value on the light scale. */
  ambient(word: Ambient): number {
    return this.#figures.of(this.#pack.whole.ambient[word], this.light);
  }

  /** @internal The ambient light in an `area` zone, or outside all of them. */
  ambientIn(area: Pick<Zone, 'ambient' | 'exactAmbient'> | null): number {
    const top = Math.max(this.light.worst, this.light.best);
    for (const place of [area, this.#settings]) {
      for (const id of this.#pack.lineage) {
        const exact = entryOf(place?.exactAmbient, id);
        if (exact !== undefined && exact <= top) return exact;
      }
      if (place?.ambient) return this.ambient(place.ambient);
    }
    return this.light.worst;
  }

  /**
   * Null for a light that is out or gives nothing. It does not depend on the light's id, position or direction.
   * @internal
   */
  outputOf(light: Light, keenEyes = false): LightOutput | null {
    const spread = this.sources.isBurning(light) ? this.#lighting.spreadOf(light, keenEyes) : null;
    if (!spread) return null;
    const { label, color, magical, spellLevel, outlinesCarrier } = this.sources.kindOf(light);
    const { bands, coneAngle, throughWalls, ownSpaceOnly, twentieths } = spread;
    const { beatenBy } = this.#pack.whole.darkness;
    const pierces =
      !magical || beatenBy === 'nothing' ? 0 : beatenBy === 'magic' ? ABOVE_EVERY_SPELL_LEVEL : spellLevel;
    // Spelt out, so that all outputs share one hidden class in the loops that paint them.
    return {
      label,
      color,
      magical,
      spellLevel,
      outlinesCarrier,
      pierces,
      bands,
      coneAngle,
      throughWalls,
      ownSpaceOnly,
      twentieths,
    };
  }

  /** @internal A cell's value, from its ambient value and the strength of the strongest band on it, 0 for none. */
  combine(ambient: number, strength: number): number {
    const { light } = this;
    const { lighting } = this.#pack.whole;
    const unlit = stepsOf(light, ambient);
    const steps = 'addsToAmbient' in lighting && lighting.addsToAmbient ? unlit + strength : Math.max(unlit, strength);
    return valueAtStep(light, Math.min(steps, stepsOf(light, light.best)));
  }

  /** @internal All that it makes of these lights and zones. Two rulesets with the same key give the same light map. */
  lightKeyOf(lights: readonly Light[], zones: readonly Zone[]): string {
    if (this.roomLevel) return this.id;
    const { worst, best } = this.light;
    const outputs = lights.map((light) => this.outputOf(light));
    const places = [null, ...zones].map((zone) =>
      zone?.kind === 'darkness' ? this.darknessStopsLight : this.ambientIn(zone),
    );
    const { addsToAmbient } = this.#pack.whole.lighting as { addsToAmbient?: boolean };
    return JSON.stringify([worst, best, addsToAmbient, outputs, places]);
  }

  /**
   * The fields of a light that set how much it gives in this ruleset, with the values that now hold for them.
   * @internal
   */
  valuesOf(light: Light): LightValues {
    return this.#lighting.valuesOf(light);
  }

  /** What a light gives, and for how long when fresh: "20 + 20 ft, 1 h". */
  summaryOf(light: Light): string {
    const [gives, duration] = [this.#lighting.summaryOf(light), this.sources.fullTime(light)];
    return duration === null ? gives : `${gives}, ${formatDuration(duration)}`;
  }

  /**
   * A light's values in the dark, from near to far. A room that it lights has the scene's scale, or is medium.
   * @internal
   */
  falloffOf(light: Light): FalloffStep[] {
    const { grid, roomScale: scale = 'medium' } = this.#settings;
    const { bands = [], ownSpaceOnly = false, twentieths = 0 } = this.outputOf(light) ?? {};
    const ambient = this.light.worst;
    return [
      ...bands.map(({ feet, value }) => ({ feet: ownSpaceOnly ? grid.feetPerCell / 2 : feet, value })),
      { feet: Infinity, value: this.roomLevel?.({ ambient, twentieths, scale, squareFeet: 0 }).level ?? ambient },
    ];
  }

  /** @internal */
  sourceEntry(id: string): SourceEntry {
    const { group, changes, coneAngle, focus, hooded, mediumRadius, durationIsOurs } = this.sources.get(id);
    const light = { id, source: id };
    const { label, color, magical } = this.sources.kindOf(light);
    const named = this.#pack.named.sources.has(id);
    const ours = !named && group !== 'Custom';
    const cone = this.reads('cone');
    return {
      id,
      name: capitalized(label),
      group,
      color,
      magical,
      aimed: cone && (changes.coneAngle ?? coneAngle ?? (focus ? 0 : 360)) < 360,
      named,
      ours,
      durationIsOurs: ours || durationIsOurs === true,
      changed: entryOf(this.#settings.sources, id) !== undefined,
      summary: this.summaryOf(light),
      options: { hood: hooded === true, size: mediumRadius !== undefined, cone, faded: this.reads('faded') },
    };
  }

  /** Every source that the scene can use. */
  sourceEntries(): SourceEntry[] {
    return this.sources.ids.map((id) => this.sourceEntry(id));
  }

  /** @internal Whether putting out or dropping any light has a cost. */
  get hasHandling(): boolean {
    return this.#pack.whole.handling !== undefined;
  }

  /** @internal What rough handling costs a light, if anything. */
  handlingOf(light: Light): Handling | undefined {
    return entryOf(this.#pack.whole.handling, this.sources.get(light.source).kind);
  }

  /** @internal */
  darknessOf({
    spellLevel: strength = DEFAULT_DARKNESS_LEVEL,
    blocksDarkvision = true,
    opaque,
  }: Partial<Zone>): DarknessZone {
    const { darkness } = this.#pack.whole;
    const isBlocking = darkness.blockingFrom === undefined ? blocksDarkvision : strength >= darkness.blockingFrom;
    return { strength, isBlocking, isOpaque: opaque ?? darkness.opaque };
  }

  /** @internal What the game calls the two scores of hiding, as they stand in a sentence. */
  get hidingWords(): { readonly perception: string; readonly stealth: string } {
    return this.#pack.whole.hiding;
  }

  /** @internal Whether its game burns lights by the clock on the wall. */
  get isRealTime(): boolean {
    return this.#pack.whole.realTime === true;
  }

  /** @internal What a player's character can be in this game. */
  get ancestries(): CreatureKind[] {
    return this.#pack.whole.ancestries.map(({ size = 'medium', ...kind }) => ({ ...kind, size }) as CreatureKind);
  }

  /** @internal */
  get zonePresets(): ZonePreset[] {
    return Object.entries(this.#pack.whole.zones).map(
      ([id, { name = capitalized(nameFrom(id)), radius, ...fields }]) => ({ id, name, radius, fields }),
    );
  }

  /** What a light value means in play for ordinary eyes, as plain sentences. */
  meaningOf(value: number): string[] {
    const { means } = levelsByValue(this.#pack.whole.light.levels)[value];
    return sentencesOf(means, this.#sight.levels[this.plainSight(value)].effects, { value });
  }

  /**
   * If lights reach farther for this creature, which then has a light map of its own: a sentence that says so.
   * @internal
   */
  keenEyesOf(creature: Creature): string | null {
    const { lighting } = this.#pack.whole;
    const keen = 'keenEyes' in lighting ? lighting.keenEyes : undefined;
    if (!keen || !this.senses.heldBy(creature).some(({ id }) => keen.senses.includes(id))) return null;
    return filled(keen.says ?? 'For {viewer}, lights reach farther.', { viewer: mentionOf(creature) });
  }

  /** @internal Whether the light that a creature stands in can change what it perceives. */
  heedsOwnLight(creature: Creature): boolean {
    const isDazzling = this.#settings.options?.dazzling === true;
    return this.senses
      .heldBy(creature)
      .some(({ failsInLight, dazzled }) => failsInLight !== undefined || (isDazzling && dazzled !== undefined));
  }

  /**
   * `standingIn` is the best light value among the creature's own cells. `eyesOnly` leaves out what needs no sight.
   * @internal
   */
  visionOf(creature: Creature, standingIn = this.light.worst, eyesOnly = false): Vision {
    const held = this.senses.heldBy(creature).filter(({ works }) => !eyesOnly || works !== 'without-sight');
    const isInGlare = this.#settings.options?.dazzling === true && standingIn === this.light.best;
    return new Vision(this.#sight, creature, held, { light: standingIn, isInGlare });
  }
}

export type Handling = NonNullable<NonNullable<WholePack['handling']>[string]>;
