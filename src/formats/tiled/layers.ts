import type { z } from 'zod';
import { InputError } from '../../scene/index.ts';
import type { JsonList } from '../json/document.ts';
import { inFull } from '../text.ts';
import { type Block, blockSchema, layerSchema, type Properties } from './schema.ts';

/** Tiled has no walls. These are the signs by which authors mark them, as bits, the most telling first. */
export const SIGNS = { wallLayer: 1, collisionLayer: 2, collidingTile: 4 } as const;

const WALL_WORD = /(^|[^a-z])(walls?|murs?|w[aä]nde?|mauern?|pared(es)?|muros?|muri)([^a-z]|$)/;
const COLLISION_WORD = /colli[ds]|colis|kollis|obstacle|impassable|(^|[^a-z])(solids?|block(s|ed|ers?|ing))([^a-z]|$)/;
const NEGATION = /(^|[^a-z])(no|non|not)[^a-z]?(wall|colli|solid|block)/;

function signsOfName(name: string): number {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  if (NEGATION.test(words)) return 0;
  return (WALL_WORD.test(words) ? SIGNS.wallLayer : 0) | (COLLISION_WORD.test(words) ? SIGNS.collisionLayer : 0);
}

export function saysSolid(properties: Properties): boolean {
  const pairs = Array.isArray(properties)
    ? properties.map(({ name, value }) => [name, value] as const)
    : Object.entries(properties ?? {});
  return pairs.some(([name, value]) => signsOfName(name) !== 0 && (value === true || value === 'true' || value === 1));
}

export interface Layer extends z.output<typeof layerSchema> {
  readonly place: string;
  /** Its own, and those of the groups that it is in. */
  readonly signs: number;
  readonly blocks: readonly (Block & { readonly place: string })[];
}

const MOST_LAYERS = 10_000;

/** Every layer that is not a group, with its groups' signs and offsets. */
export function layersOf(list: JsonList, group = { signs: 0, offsetx: 0, offsety: 0 }, found: Layer[] = []): Layer[] {
  for (const json of list.objects()) {
    const { place } = json;
    const layer = json.read(layerSchema);
    const inherited = {
      signs:
        group.signs |
        signsOfName(`${layer.name} ${layer.class}`) |
        (saysSolid(layer.properties) ? SIGNS.collisionLayer : 0),
      offsetx: group.offsetx + layer.offsetx,
      offsety: group.offsety + layer.offsety,
    };
    if (layer.layers) {
      layersOf(layer.layers, inherited, found);
      continue;
    }
    const holders = layer.type === 'tilelayer' ? (layer.chunks?.objects() ?? [json]) : [];
    const blocks = Array.from(holders, (holder) => ({ ...holder.read(blockSchema), place: `${holder.place}.data` }));
    if (found.push({ ...layer, ...inherited, place, blocks }) > MOST_LAYERS) {
      throw new InputError(`The map has more layers than the limit of ${inFull(MOST_LAYERS)}.`);
    }
  }
  return found;
}
