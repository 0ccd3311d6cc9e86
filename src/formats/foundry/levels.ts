import { inFull, InputError, unknownWord } from '../../scene/index.ts';
import { entriesOf } from '../json/document.ts';
import type { Level } from '../opened.ts';
import { type FoundryScene, levelSchema, type Storeyed } from './schema.ts';

export interface Storey extends Level {
  readonly picture?: string | null;
  holds(thing: Storeyed): boolean;
}

const MOST_LEVELS = 1000;

function ownStoreys({ levels }: FoundryScene): Storey[] {
  if (levels && levels.length > MOST_LEVELS) {
    throw new InputError(`The scene has ${inFull(levels.length)} levels; the limit is ${inFull(MOST_LEVELS)}.`);
  }
  return Array.from(entriesOf(levels, levelSchema, 'levels'), ([{ _id: id, name, background }]) => ({
    id,
    name: name || id,
    picture: background?.src,
    holds: (thing) => (thing.level ? thing.level === id : !thing.levels?.length || thing.levels.includes(id)),
  }));
}

/** Before version 14, floors came from the Levels module, as ranges of height. */
function moduleStoreys({ flags }: FoundryScene): Storey[] {
  return (flags?.levels?.sceneLevels ?? []).map(([bottom, top, name]) => ({
    id: `${bottom} to ${top}`,
    name: name || `${bottom} to ${top}`,
    holds(thing) {
      const wall = thing.flags?.['wall-height'];
      if (wall) return (wall.bottom ?? -Infinity) < top && (wall.top ?? Infinity) > bottom;
      const height = thing.flags?.levels?.rangeBottom ?? thing.elevation;
      return typeof height !== 'number' || (height >= bottom && height < top);
    },
  }));
}

/** The scene's floors, and the one to open. */
export function storeysOf(file: FoundryScene, wanted: string | undefined): { all: Storey[]; chosen?: Storey } {
  const own = ownStoreys(file);
  const fromModule = moduleStoreys(file);
  const all = own.length < 2 && fromModule.length > 1 ? fromModule : own;
  if (wanted === undefined) {
    const first = all.find(({ id }) => id === file.initialLevel);
    return { all, chosen: first ?? all.find((storey) => storey.holds({ elevation: 0, flags: undefined })) ?? all[0] };
  }
  const chosen =
    all.find(({ id }) => id === wanted) ?? all.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (chosen) return { all, chosen };
  throw new InputError(
    unknownWord(
      'level',
      wanted,
      all.map(({ name }) => name),
    ),
  );
}
