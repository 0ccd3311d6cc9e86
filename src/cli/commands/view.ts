import { rulesetOf } from '../../rules/index.ts';
import { createScene, type Point } from '../../scene/index.ts';
import { type PlayerView, playerView } from '../../table/index.ts';
import { drawMap } from '../map-drawing.ts';
import type { SimulationOptions } from '../options.ts';
import { simulate } from '../simulate.ts';
import { harmless, printDrawing, printJson } from '../terminal.ts';

function withRows(view: PlayerView): object {
  const { minX, minY, maxX, maxY } = view.area;
  const width = maxX - minX;
  const rowsOf = (bytes: Uint8Array): number[][] =>
    Array.from({ length: maxY - minY }, (_, y) => [...bytes.subarray(y * width, (y + 1) * width)]);
  const [manner, sight, light, tint] = [view.manner, view.sight, view.light, view.tint].map(rowsOf);
  return { ...view, manner, sight, light, tint };
}

/** The seen cells as a map of their own, with no rock: a view does not tell rock from the dark. */
function drawView(view: PlayerView): string[] {
  const { area, creatures, markers } = view;
  const [width, height] = [area.maxX - area.minX, area.maxY - area.minY];
  if (view.sight.length === 0) return ['Nothing is seen.'];
  const inArea = ([x, y]: Point): Point => [Math.floor(x) - area.minX, Math.floor(y) - area.minY];
  const tokens = (own: boolean): Point[] => creatures.filter((one) => one.own === own).map(({ cell }) => inArea(cell));
  return [
    `Cells ${area.minX},${area.minY} to ${area.maxX - 1},${area.maxY - 1}`,
    '',
    ...drawMap(
      createScene({ grid: { width, height } }),
      { width, height, data: view.sight },
      rulesetOf(view.rules).sight,
      [
        { symbol: '?', label: 'Sensed, not seen', points: markers.map(inArea) },
        { symbol: '&', label: 'Seen creature', points: tokens(false) },
        { symbol: '@', label: 'Own character', points: tokens(true) },
      ],
    ),
  ];
}

export async function view(file: string, options: SimulationOptions & { as: string[] }): Promise<void> {
  const shown = playerView(await simulate(file, options), options.as);
  if (options.json) return printJson(withRows(shown));
  const figures = shown.creatures.map(({ name, size, cell }) =>
    harmless(`${name ?? `A ${size} creature`} at ${cell.join()}`),
  );
  const sensed = shown.markers.map((at) => `Something sensed at ${at.map(Math.floor).join()}`);
  return printDrawing([...drawView(shown), '', ...figures, ...sensed]);
}
