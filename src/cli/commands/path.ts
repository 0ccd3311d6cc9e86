import { exposureOf, type PathOptions, routeThrough } from '../../analysis/index.ts';
import { valueAtStep } from '../../rules/index.ts';
import { counted, nameOf } from '../../scene/index.ts';
import { drawMap } from '../map-drawing.ts';
import type { SimulationOptions } from '../options.ts';
import { watching } from '../progress.ts';
import { simulate } from '../simulate.ts';
import { note, printDrawing, printJson, printLines } from '../terminal.ts';

export async function path(file: string, options: SimulationOptions & PathOptions): Promise<void> {
  const { from, to, guards = [], openDoors, json } = options;
  const simulation = await simulate(file, options);
  const { scene } = simulation;
  const exposure = await watching('Looking', (onProgress) => exposureOf(simulation, guards, onProgress));
  const route = await watching('Searching', (onProgress) => routeThrough(scene, exposure, { ...options, onProgress }));
  if (json) await printJson({ cells: route?.cells ?? [] });
  if (!route) {
    const hasDoorRoute = !openDoors && routeThrough(scene, exposure, { from, to, openDoors: true });
    const hint = hasDoorRoute ? ' Closed doors are in the way: --open-doors lets it pass them.' : '';
    note(`There is no route from ${from.join(',')} to ${to.join(',')}.${hint}`);
    process.exitCode = 1;
    return;
  }
  if (json) return;

  const { scale } = exposure;
  const values = exposure.data.map((steps) => valueAtStep(scale, steps));
  const watchers = scene.creatures.filter(({ id }) => guards.includes(id));
  const markers = [
    { symbol: 'o', label: 'Route', points: route.cells },
    { symbol: 'G', label: `Guard: ${watchers.map(nameOf).join(', ')}`, points: watchers.map(({ cell }) => cell) },
    { symbol: 'A', label: 'Start', points: [from] },
    { symbol: 'B', label: 'End', points: [to] },
  ];
  await printDrawing(drawMap(scene, { ...exposure, data: values }, scale, markers));
  await printLines([
    '',
    `${counted(route.cells.length - 1, 'step')}, ${Math.round(route.feet)} ft, exposure ${route.exposure}:`,
    route.cells.map((cell) => cell.join(',')).join(' '),
  ]);
}
