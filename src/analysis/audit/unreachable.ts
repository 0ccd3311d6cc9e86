import { type Box, type Run, type Scene, spaceOf } from '../../scene/index.ts';
import { overlaps } from '../../geometry/index.ts';
import { type Grounds, numberAt } from '../floor/grounds.ts';
import { cellsOf, middleOfCells, type Patch, pointOf } from '../floor/patches.ts';
import { counted } from '../words.ts';
import type { Finding } from './finding.ts';

export const boxOfPatch = ({ minX, minY, maxX, maxY }: Patch): Box => ({ minX, minY, maxX, maxY });

/** Where play starts: wherever the players' characters stand, or else the largest region, one with a creature first. */
function startsOf(scene: Scene, bySize: readonly Patch[], numbers: Int32Array): Set<number> {
  const regionsOf = (creatures: Scene['creatures']): Set<number> =>
    new Set(creatures.map(({ cell }) => numberAt(scene, numbers, cell)).filter((number) => number > 0));
  const players = regionsOf(scene.creatures.filter(({ player }) => player));
  if (players.size > 0) return players;
  const inhabited = regionsOf(scene.creatures);
  return new Set([(bySize.find(({ number }) => inhabited.has(number)) ?? bySize[0])?.number]);
}

/** The regions that nobody can walk to, largest first. A sliver that walls cut off is no place to go. */
export function unreachableRegions(scene: Scene, { numbers, regions, voids }: Grounds): Patch[] {
  const bySize = [...regions.values()].filter(({ number }) => !voids.has(number)).sort((a, b) => b.cells - a.cells);
  const starts = startsOf(scene, bySize, numbers);
  const hasRock = scene.terrain.includes(1);
  return bySize.filter(({ number, isRoomy }) => !starts.has(number) && (isRoomy || hasRock));
}

export function unreachableFinding(scene: Scene, { numbers }: Grounds, region: Patch): Finding {
  const { width } = scene.settings.grid;
  const cells = cellsOf(region, numbers, width);
  const runs: [...Run][] = [];
  for (const cell of cells) {
    const [x, y] = pointOf(cell, width);
    const last = runs.at(-1);
    if (last?.[0] === y && last[2] === x) last[2]++;
    else runs.push([y, x, x + 1]);
  }
  // Whatever stands there was put there on purpose, and wants a way in, which is the designer's to draw.
  const isFurnished =
    scene.creatures.some((creature) => overlaps(spaceOf(creature), region)) ||
    scene.lights.some(({ at }) => at && numberAt(scene, numbers, at) === region.number);
  return {
    kind: 'unreachable',
    at: pointOf(middleOfCells(cells, width), width),
    box: boxOfPatch(region),
    message: `${counted(region.cells, 'cell')} of floor cannot be reached on foot, even with every door open.`,
    fix: isFurnished ? null : { label: 'Fill with rock', edit: { type: 'paint', runs, solid: true } },
  };
}
