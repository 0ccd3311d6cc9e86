import { intersection, isEmptyBox, pointAlong } from '../../geometry/index.ts';
import { type Box, blankSheet, boxesOfGround, boxOfSheet, keyOfSheet, type Sheet } from '../../scene/index.ts';
import type { SeenWall } from '../player-view.ts';
import { piecesByCell } from '../view/segments.ts';
import { sheetsOf } from './sheets.ts';
import { wallsOfSheets } from './walls.ts';

function wallWithin(wall: SeenWall, box: Box): SeenWall[] {
  const shares = piecesByCell(wall.from, wall.to, box).flat();
  if (shares.length === 0) return [];
  const [from, to] = [Math.min(...shares), Math.max(...shares)].map((share) => pointAlong(wall.from, wall.to, share));
  return [{ ...wall, from, to }];
}

function sheetWithin(sheet: Sheet, box: Box): Sheet {
  const ground = boxesOfGround(sheet)
    .map((part) => intersection(part, box))
    .filter((part) => !isEmptyBox(part));
  const walls = wallsOfSheets([sheet]).flatMap((wall) => wallWithin(wall, box));
  return sheetsOf(ground, walls, sheet.at).find((one) => keyOfSheet(one) === keyOfSheet(sheet)) ?? blankSheet(sheet.at);
}

const latest = new WeakMap<Sheet, { readonly map: Box; readonly part: Sheet }>();

/** What a resize has cut off is still remembered, but is no longer on the map. The same sheet gives the same object. */
export function cropped(sheet: Sheet, map: Box): Sheet {
  const { minX, minY, maxX, maxY } = boxOfSheet(sheet);
  if (minX >= 0 && minY >= 0 && maxX <= map.maxX && maxY <= map.maxY) return sheet;
  const known = latest.get(sheet);
  if (known?.map.maxX === map.maxX && known.map.maxY === map.maxY) return known.part;
  const part = sheetWithin(sheet, map);
  latest.set(sheet, { map, part });
  return part;
}
