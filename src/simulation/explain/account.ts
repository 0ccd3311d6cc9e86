import type { Blocker } from '../../geometry/index.ts';
import { mentionOf, withArticle } from '../../rules/index.ts';
import { DEFAULT_DENSITY, isDoor, type Scene, type Wall, WALL_NAMES, type Zone } from '../../scene/index.ts';
import type { Flame, Mark } from '../results.ts';
import { spellLevelOf } from '../zones/magic.ts';

/** To a tenth, and without a needless ".0". */
export const rounded = (value: number): number => Math.round(value * 10) / 10;

export const inFeet = (feet: number): string => `${rounded(feet)} ft`;

/** Where a light is, from the cell that is explained. */
export const howFar = (feet: number): string => (rounded(feet) === 0 ? 'in this cell' : `${inFeet(feet)} away`);

/** The sentences of an explanation. Whatever is named through it is also marked for the map. */
export class Account {
  readonly reasons: string[] = [];
  readonly #marks = new Map<string, Mark>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get marks(): Mark[] {
    return [...this.#marks.values()];
  }

  readonly say = (sentence: string): void => {
    const capitalised = sentence.charAt(0).toUpperCase() + sentence.slice(1);
    if (!this.reasons.includes(capitalised)) this.reasons.push(capitalised);
  };

  mark(mark: Mark): void {
    this.#marks.set(JSON.stringify(mark), mark);
  }

  /** "torch", or "torch carried by Mira". */
  light({ light, glow }: Flame): string {
    this.mark({ part: 'lights', id: light.id });
    const carrier = this.#scene.creatures.find(({ id }) => id === light.carriedBy);
    return `${light.name || glow.label}${carrier ? ` carried by ${mentionOf(carrier)}` : ''}`;
  }

  /** "the torch", but "Mira's torch" for one that the GM has named so. */
  theLight(flame: Flame): string {
    return flame.light.name ? withArticle(this.light(flame)) : `the ${this.light(flame)}`;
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
      darkness: `magical darkness of level ${spellLevelOf(zone)}`,
      antimagic: 'anti-magic',
    }[zone.kind];
    return zone.name ? `${kind} (${zone.name})` : kind;
  }
}
