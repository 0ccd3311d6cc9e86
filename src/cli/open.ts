import { basename } from 'node:path';
import { hasShapeOf, type Level, type Opened, openFile, openPack, picked, readPicture } from '../formats/index.ts';
import { formatDuration, parseDuration } from '../rules/index.ts';
import { inFull, InputError, type Pack, quote } from '../scene/index.ts';
import { advanceClock, Simulation } from '../simulation/index.ts';
import { concerning, readInput } from './files.ts';
import type { ImportOptions, SimulationOptions } from './options.ts';
import { note } from './terminal.ts';

export interface Input extends Opened {
  readonly bytes: Uint8Array;
  readonly levelOption: string;
}

/** The input with the picture of `--picture`. */
async function withPicture(input: Input, path: string): Promise<Input> {
  const { scene, wantedPicture } = input;
  const bytes = await readInput(path);
  const facts = await concerning(path, () => readPicture(bytes));
  const { grid } = scene.settings;
  const rect = (scene.picture ?? wantedPicture)?.rect ?? [0, 0, grid.width, grid.height];
  const [across, down] = [rect[2], rect[3]].map((cells) => Number(cells.toFixed(2)));
  const stretched =
    `The picture is ${inFull(facts.width)} × ${inFull(facts.height)} pixels, and was stretched out of shape over ` +
    `${across} × ${down} cells, so it may not match the walls. Drop it on the page to align it.`;
  const notes = hasShapeOf(rect, facts) ? input.notes : [...input.notes, stretched];
  return { ...input, notes, scene: { ...scene, picture: { type: facts.type, bytes, rect } }, wantedPicture: null };
}

export async function openInput(path: string, options: ImportOptions): Promise<Input> {
  const { level, levelOption = '--level', picture } = options;
  const bytes = await readInput(path);
  const opened = await concerning(path, () =>
    openFile(bytes, { name: basename(path), level, creature: [options.as ?? []].flat().at(0) }),
  );
  if (level !== undefined && opened.format !== 'foundry' && !picked(opened.maps, level))
    throw new InputError(`${levelOption}: ${path} has only one level`);
  const input = { ...opened, bytes, levelOption };
  return picture === undefined ? input : withPicture(input, picture);
}

const listed = (choices: readonly Level[]): string => choices.map(({ name }) => quote(name)).join(', ');

/** Tells what an import guessed or left out, and how to get at its other scenes and levels. */
export function noteImport({ notes, maps, levels, levelOption }: Input): void {
  for (const sentence of notes) note(`note: ${sentence}`);
  if (maps.length > 1) note(`note: ${levelOption} picks from ${listed(maps)}.`);
  if (levels.length > 0)
    note(`note: ${levelOption}${maps.length > 1 ? ' SCENE/LEVEL' : ''} picks from ${listed(levels)}.`);
}

const EVENTS_TOLD = 5;

function letTimePass(simulation: Simulation, seconds: number): void {
  const { edit, events } = advanceClock(simulation, seconds);
  simulation.apply(edit);
  for (const { id, after, message } of events.slice(0, EVENTS_TOLD)) {
    const at = simulation.scene.lights.find((light) => light.id === id)?.at;
    note(`After ${formatDuration(after)}: ${message} (${id}${at ? ` in cell ${at.map(Math.floor).join()}` : ''})`);
  }
  if (events.length > EVENTS_TOLD) note(`And ${inFull(events.length - EVENTS_TOLD)} more.`);
}

/** The settings that `--rules` asks for: a ruleset's id, or a pack's file, which then joins the scene's packs. */
export async function rulesNamed(
  text: string | undefined,
  packs?: Pack[],
): Promise<{ rules?: string; packs?: Pack[] }> {
  if (text === undefined) return {};
  if (!/\.(json|txt)$|[/\\]/i.test(text)) return { rules: text };
  const bytes = await readInput(text);
  return concerning(text, () => openPack(bytes, packs));
}

/** The scene in a file, under the ruleset and at the game time that the options ask for. */
export async function simulate(file: string, options: SimulationOptions, opened?: Input): Promise<Simulation> {
  const { rules, after = '0s' } = options;
  const seconds = await concerning('--after', () => parseDuration(after));
  const input = opened ?? (await openInput(file, options));
  const simulation = new Simulation(input.scene);
  const set = await rulesNamed(rules, input.scene.settings.packs);
  await concerning('--rules', () => simulation.apply({ type: 'configure', set }));
  noteImport(input);
  // After the ruleset, which decides how long each light burns.
  letTimePass(simulation, seconds);
  return simulation;
}
