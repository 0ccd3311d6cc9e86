import { describeScene, FORMAT_NAMES, writeReadably } from '../../formats/index.ts';
import { BUILT_IN_PACKS, COMMON_ROWS, rulesetOf, RULESETS, rulesOf } from '../../rules/index.ts';
import { inFull, InputError, plainWord } from '../../scene/index.ts';
import { noteImport, openInput, rulesNamed } from '../open.ts';
import type { ReportOptions } from '../options.ts';
import { checkSceneOutput, noteWritten, outputCampaign, outputScene } from '../scene-output.ts';
import { note, print, printJson, printLines } from '../terminal.ts';

export async function info(file: string, options: ReportOptions): Promise<void> {
  const input = await openInput(file, options);
  const { scene, format, notes, maps } = input;
  const facts = describeScene(scene);
  if (options.json) return printJson({ ...facts, notes, maps });

  const ids = scene.creatures.map(({ id, name }) => (name ? `${id}: ${name}` : id)).join(', ');
  const table = {
    Format: FORMAT_NAMES[format],
    Rules: rulesOf(scene.settings).name,
    Size: `${inFull(facts.width)} × ${inFull(facts.height)} cells of ${facts.feetPerCell} ft`,
    Floor: `${inFull(facts.floorCells)} cells`,
    Walls: inFull(facts.walls),
    Doors: inFull(facts.doors) + (facts.openDoors > 0 ? ` (${inFull(facts.openDoors)} open)` : ''),
    Lights: inFull(facts.lights),
    Zones: inFull(scene.zones.length),
    Creatures: inFull(facts.creatures) + (ids && ` (${ids})`),
    Picture: facts.image ?? 'none',
  };
  await printLines(Object.entries(table).map(([heading, value]) => heading.padEnd(11) + value));
  return noteImport(input);
}

export async function convert(file: string, options: ReportOptions & { output: string }): Promise<void> {
  await checkSceneOutput(options.output, [file, options.picture]);
  const input = await openInput(file, options);
  const whole = options.level === undefined && (await outputCampaign(input, input.scene, options.output));
  if (whole) return options.json ? printJson(whole) : noteWritten(whole);
  const written = await outputScene(input.scene, options.output);
  if (options.json) return printJson({ ...written, notes: [...input.notes, ...written.notes] });
  noteImport(input);
  if (input.wantedPicture) note('note: --picture adds the picture, which this format keeps in a file of its own.');
  return noteWritten(written);
}

export async function rules(name: string | undefined, options: { common?: true; json?: true }): Promise<void> {
  if (options.common && name !== undefined) throw new InputError('Give a ruleset or --common, and not both.');
  if (options.common) return print([`${writeReadably(COMMON_ROWS)}\n`]);
  if (name === undefined) {
    const rulesets = RULESETS.map(({ id, name }) => ({ id, name }));
    return options.json ? printJson({ rulesets }) : printLines(rulesets.map(({ id, name }) => id.padEnd(18) + name));
  }
  const { packs } = await rulesNamed(name);
  const pack = packs?.[0] ?? BUILT_IN_PACKS[RULESETS.indexOf(rulesetOf(plainWord(name)))];
  return print([`${writeReadably(pack)}\n`]);
}
