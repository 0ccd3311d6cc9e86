import { type Box, boxOfSheet, type Ground, groundWithin, type Sheet } from '../../scene/index.ts';
import { sheetsOf } from '../memory/sheets.ts';
import { MANNER, mannerAt, type PresentView } from '../player-view.ts';
import { NEIGHBOURS } from '../view/cell-set.ts';

/** A cell that is drawn although its centre is hidden goes by the seen cells beside it. */
function showsColour(view: PresentView, x: number, y: number): boolean {
  const manner = mannerAt(view, x, y);
  if (manner !== MANNER.unknown) return manner === MANNER.colour;
  const around = NEIGHBOURS.map(([dx, dy]) => mannerAt(view, x + dx, y + dy));
  return around.includes(MANNER.colour) && !around.includes(MANNER.grey);
}

/** The ground that is seen in colour, of a sheet of the view's glimpse. */
export function colourIn(view: PresentView, sheet: Sheet): Ground {
  const { minX, minY, maxX, maxY } = boxOfSheet(sheet);
  const runs: Box[] = [];
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) {
      const start = x;
      while (x < maxX && showsColour(view, x, y)) x++;
      if (x > start) runs.push({ minX: start, minY: y, maxX: x, maxY: y + 1 });
    }
  }
  return groundWithin(sheet.ground, sheetsOf(runs, [], sheet.at).at(0)?.ground ?? []);
}
