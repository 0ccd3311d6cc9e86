import { extname } from 'node:path';
import { WriteStream } from 'node:tty';
import {
  heatColorOf,
  joinRow,
  type MapKind,
  type Rgb,
  ROCK_COLOR,
  writeMapCsv,
  writeMapImage,
} from '../formats/index.ts';
import { type Scale, stepsOf, valueAtStep } from '../rules/index.ts';
import { inFull, InputError, isOnMap, type Point, type Scene } from '../scene/index.ts';
import type { CellMap, Simulation } from '../simulation/index.ts';
import { checkOutput, writeOutput } from './files.ts';
import type { MapOptions } from './options.ts';
import { withProgress } from './progress.ts';
import { harmless, note, print, printDrawing, toJson } from './terminal.ts';

export interface MapResult {
  readonly kind: MapKind;
  readonly map: CellMap;
  readonly title: string;
  readonly markers: readonly Marker[];
  /** Lines for people, below the legend. */
  readonly remarks?: readonly string[];
  /** Further fields of the JSON. */
  readonly fields?: object;
}

const extensionOf = (path: string): string => extname(path).toLowerCase();

export async function checkMapOutput(file: string, { output, picture }: MapOptions): Promise<void> {
  if (output === undefined) return;
  if (!['.png', '.csv'].includes(extensionOf(output))) {
    throw new InputError(`cannot write ${output}: the name of a map must end in .png or .csv`);
  }
  await checkOutput(output, [file, picture]);
}

/** A JSON object of the fields and of `cells`, the map's rows, a row at a time. */
export function* writeMapJson(scene: Scene, map: CellMap, fields: object): Generator<string> {
  const head = toJson(fields);
  yield `${head.slice(0, -1)},"cells":[\n`;
  for (let y = 0; y < map.height; y++) {
    yield `[${joinRow(scene, map, y, 'null')}]${y + 1 < map.height ? ',' : ']}'}\n`;
  }
}

/** Gives a map in the ways that the options ask for: as a file, as JSON, or else drawn for people. */
export async function outputMap({ scene, rules }: Simulation, result: MapResult, options: MapOptions): Promise<void> {
  const { kind, map, title, markers, remarks = [] } = result;
  const { output, json } = options;
  if (output !== undefined) {
    const isImage = extensionOf(output) === '.png';
    const content = isImage ? writeMapImage(scene, map, kind) : await withProgress(writeMapCsv(scene, map), map);
    await writeOutput(output, content);
    note(`Wrote ${output}`);
  }
  if (json) {
    const text = writeMapJson(scene, map, { rules: rules.id, width: map.width, height: map.height, ...result.fields });
    await print(process.stdout.isTTY ? text : await withProgress(text, map));
  } else if (output === undefined) {
    const heading = harmless(`${title} (${rules.name}, ${inFull(map.width)} × ${inFull(map.height)} cells)`);
    const lines = [heading, '', ...drawMap(scene, map, rules[kind], markers), ...remarks.map(harmless)];
    await printDrawing(lines);
  }
}

/** One kind of thing that is marked on the map. Where two share a character, the later kind shows. */
export interface Marker {
  readonly symbol: string;
  readonly label: string;
  readonly points: readonly Point[];
}

/** How many cells one tile of the drawing stands for, and how many characters wide it is. */
interface Tiling {
  readonly across: number;
  readonly down: number;
  readonly characters: number;
}

/** How many steps a value lies above the worst of its scale, or `ROCK`, which is less than any. */
type Steps = number;
const ROCK = -1;

const SHADES = '.:░▒▓█';
const COLUMNS_OF_A_PIPE = 160;
const FEW_MARKS = 20;
const RESET = '\x1b[0m';

// A character is about twice as tall as it is wide.
function tilingFor(width: number): Tiling {
  const columns = process.stdout.columns || Math.max(Number(process.env.COLUMNS) || COLUMNS_OF_A_PIPE, 1);
  if (width <= columns) return { across: 1, down: 1, characters: width * 2 <= columns ? 2 : 1 };
  const across = Math.ceil(width / columns);
  return { across, down: across * 2, characters: 1 };
}

/** Sixteen colours cannot show the scale, so such terminals get shades, as pipes and `NO_COLOR` do. */
const colorBits = process.stdout.isTTY || process.env.FORCE_COLOR ? WriteStream.prototype.getColorDepth() : 1;
const isColored = colorBits >= 8;

function colorCode(color: Readonly<Rgb>): string {
  if (colorBits === 24) return `2;${color.join(';')}`;
  // The six levels of the 256-colour cube are 0, 95, 135, 175, 215 and 255.
  const [red, green, blue] = color.map((level) => (level < 48 ? 0 : Math.max(Math.round((level - 55) / 40), 1)));
  return `5;${16 + 36 * red + 6 * green + blue}`;
}

function styleOf(scale: Scale, steps: Steps): string {
  const color = steps === ROCK ? ROCK_COLOR : heatColorOf(scale, valueAtStep(scale, steps));
  const isPale = 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2] > 128;
  return `\x1b[48;${colorCode(color)};38;${colorCode(isPale ? [0, 0, 0] : [255, 255, 255])}m`;
}

function drawTiles(scale: Scale, row: readonly Steps[], characters: number, symbols: readonly string[] = []): string {
  const tiles = row.map((steps, x) => {
    const shade = steps === ROCK ? '#' : SHADES[Math.ceil((steps / stepsOf(scale, scale.best)) * (SHADES.length - 1))];
    const tile = (symbols[x] ?? '').padEnd(characters, isColored ? ' ' : shade);
    return isColored && steps !== row[x - 1] ? styleOf(scale, steps) + tile : tile;
  });
  return tiles.join('') + (isColored ? RESET : '');
}

function drawLegend(scale: Scale, counts: readonly number[], cells: number): string[] {
  const entries = counts
    .map((count, value) => ({ count, value, steps: stepsOf(scale, value) }))
    .filter(({ count, value }) => count > 0 || scale.legend.includes(value))
    .sort((a, b) => b.steps - a.steps)
    .map(({ count, value, steps }) => ({ count, steps, label: harmless(scale.label(value)) }));
  const rock = counts.reduce((left, count) => left - count, cells);
  if (rock > 0) entries.push({ count: rock, steps: ROCK, label: 'Rock' });
  const labelWidth = Math.max(...entries.map(({ label }) => label.length));
  return entries.map(({ count, steps, label }) => {
    const amount = `${inFull(count).padStart(inFull(cells).length)} ${count === 1 ? 'cell' : 'cells'}`;
    return `${drawTiles(scale, [steps], 2)} ${label.padEnd(labelWidth)}  ${amount}`;
  });
}

/** The lines of a map for people: as large as fits the terminal, with a legend in the ruleset's words. */
export function drawMap(scene: Scene, map: CellMap, scale: Scale, markers: readonly Marker[]): string[] {
  const { across, down, characters } = tilingFor(map.width);
  const row = (): Steps[] => Array.from({ length: Math.ceil(map.width / across) }, () => ROCK);
  const best = Array.from({ length: Math.ceil(map.height / down) }, row);
  const steps = Array.from({ length: 256 }, (_, value) => stepsOf(scale, value));
  const counts = steps.map(() => 0);
  for (let y = 0; y < map.height; y++) {
    const tiles = best[Math.floor(y / down)];
    for (let x = 0; x < map.width; x++) {
      if (scene.terrain[y * map.width + x]) continue;
      const value = map.data[y * map.width + x];
      const tile = Math.floor(x / across);
      counts[value]++;
      tiles[tile] = Math.max(tiles[tile], steps[value]);
    }
  }

  // On a shrunken map, a crowd of marks would hide the light.
  const shown = markers.filter(({ points }) => points.length > 0 && (across === 1 || points.length <= FEW_MARKS));
  const symbols = best.map((): string[] => []);
  for (const { symbol, points } of shown) {
    for (const [x, y] of points) {
      if (isOnMap(scene, x, y)) symbols[Math.floor(y / down)][Math.floor(x / across)] = symbol;
    }
  }

  return [
    ...best.map((tiles, y) => drawTiles(scale, tiles, characters, symbols[y])),
    '',
    ...drawLegend(scale, counts, map.width * map.height),
    ...shown.map(({ symbol, label }) => `${symbol}  ${harmless(label)}`),
    ...(across > 1
      ? ['', `A character shows the best of ${across} × ${down} cells. For every cell, use -o map.png.`]
      : []),
  ];
}
