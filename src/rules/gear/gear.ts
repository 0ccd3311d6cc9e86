import { HOUR } from '../duration.ts';

/** Something that a creature's `gear` can list. Worn things work while they are listed, and potions once drunk. */
export interface Gear {
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  /** For a potion, the seconds of darkvision that it gives. */
  readonly lasts?: number;
}

export const GOGGLES = 'darksight-goggles';
export const TINTED_GLASSES = 'tinted-glasses';

function potion(quality: string, hours: number, rarity: string, cost: string): Gear {
  return {
    id: `${quality.toLowerCase()}-cats-eye`,
    name: `${quality} potion of cat's eye`,
    summary: `Darkvision for ${hours} h once drunk; ${rarity}, ${cost} gp`,
    lasts: hours * HOUR,
  };
}

export const GEAR: readonly Gear[] = [
  { id: GOGGLES, name: 'Darksight goggles', summary: 'Darkvision while worn; rare, fragile' },
  { id: TINTED_GLASSES, name: 'Tinted glasses', summary: 'Never dazzled, never seeing clearly; uncommon, fragile' },
  potion('Lesser', 1, 'common', '50'),
  potion('Greater', 2, 'uncommon', '150'),
  potion('Superior', 4, 'rare', '450'),
  potion('Supreme', 8, 'very rare', '1,350'),
];
