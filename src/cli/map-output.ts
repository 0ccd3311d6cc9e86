import { extname } from 'node:path';
import { joinRow, type MapKind, writeMapCsv, writeMapImage } from '../formats/index.ts';
import { inFull, InputError, type Scene } from '../scene/index.ts';
import type { CellMap, Simulation } from '../simulation/index.ts';
import { checkOutput, writeOutput } from './files.ts';
import { drawMap, type Marker } from './map-drawing.ts';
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
