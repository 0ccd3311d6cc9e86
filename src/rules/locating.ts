// The senses that find where a creature is without showing it.

import { isWithin } from '../geometry/index.ts';
import type { Creature } from '../scene/index.ts';
import { type HeldSense, Senses } from './senses.ts';
import { blankLine, isFoiled, type Say, titleOf, whyFoiled } from './sight-line.ts';
import { mentionOf, subjectOf } from './wording.ts';

const DEFAULT_SURFACE = 'ground';

/** What lies between two creatures. */
export interface Separation {
  /** Between their nearest cells. */
  readonly feet: number;
  /** Either stands in anti-magic. */
  readonly antimagic: boolean;
  /** Whether some line of at most this length joins them without total cover. */
  isOpenWithin(feet: number): boolean;
}

/** Those of one creature's senses that work by touch, or imprecisely. */
export class Locating {
  /** In feet; 0 if it has none. */
  readonly range: number;
  readonly #known: Senses;
  readonly #creature: Creature;
  readonly #held: readonly HeldSense[];

  constructor(known: Senses, creature: Creature, held: readonly HeldSense[]) {
    this.#known = known;
    this.#creature = creature;
    this.#held = held.filter(isLocating);
    this.range = Math.max(0, ...this.#held.map(({ feet }) => feet));
  }

  finds(other: Creature, gap: Separation, say?: Say): boolean {
    const line = {
      ...blankLine(),
      antimagic: gap.antimagic,
      target: { creature: other, outlined: false, behind: null },
    };
    return this.#held.some((sense) => {
      if (!isWithin(gap.feet, sense.feet)) say?.(`${titleOf(sense)} ends at ${sense.feet} ft.`);
      else if (isFoiled(sense, line)) say?.(whyFoiled(this.#known, sense, line));
      else return sense.works === 'by-touch' ? this.#feels(sense, other, say) : this.#detects(sense, other, gap, say);
      return false;
    });
  }

  #feels(sense: HeldSense, other: Creature, say?: Say): boolean {
    const { touching = DEFAULT_SURFACE } = this.#creature;
    const isFelt = touching !== 'air' && touching === (other.touching ?? DEFAULT_SURFACE);
    say?.(
      isFelt
        ? `${subjectOf(this.#creature)} feels where ${mentionOf(other)} is through the ${touching}, by ${sense.name}.`
        : `${titleOf(sense)} needs both creatures to touch the same surface or liquid.`,
    );
    return isFelt;
  }

  #detects(sense: HeldSense, other: Creature, gap: Separation, say?: Say): boolean {
    const isOpen = gap.isOpenWithin(sense.feet);
    say?.(
      isOpen
        ? `${subjectOf(this.#creature)} can tell where ${mentionOf(other)} is, by ${sense.name}.`
        : `${titleOf(sense)} does not pass total cover.`,
    );
    return isOpen;
  }
}

export const isLocating = ({ works }: HeldSense): boolean => works === 'by-touch' || works === 'imprecisely';
