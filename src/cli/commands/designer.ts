import {
  auditScene,
  type AutolightOptions,
  compareRulesets,
  type Comparison,
  disagreementOf,
  exposureFor,
  type GenerateOptions,
  generateScene,
  type PathOptions,
  autolight as planLights,
  routeThrough,
  verdictOn,
} from '../../analysis/index.ts';
import { describeScene } from '../../formats/index.ts';
import { gradeOf, type Ruleset, rulesOf, spentUnder, USUAL_RIVALS, valueAtStep } from '../../rules/index.ts';
import {
  coordinatesOf,
  counted,
  inFull,
  InputError,
  nameOf,
  type Point,
  quote,
  type Scene,
} from '../../scene/index.ts';
import { concerning } from '../files.ts';
import { drawMap, writeMapJson } from '../map-output.ts';
import { openInput, rulesNamed, simulate } from '../open.ts';
import type { SimulationOptions } from '../options.ts';
import { watching } from '../progress.ts';
import { checkSceneOutput, noteWritten, outputCampaign, outputScene } from '../scene-output.ts';
import { harmless, note, print, printDrawing, printJson, printLines, toJson } from '../terminal.ts';

function* writeJson(scene: Scene, { rulesets }: Comparison): Generator<string> {
  let before = '{"rulesets":{';
  for (const [id, { map, shares }] of Object.entries(rulesets)) {
    yield `${before}${toJson(id)}:`;
    yield* writeMapJson(scene, map, { shares });
    before = ',';
  }
  yield '}}\n';
}

function drawRuleset(scene: Scene, { kind, rulesets }: Comparison, rules: Ruleset): string[] {
  const { map, shares } = rulesets[rules.id];
  const scale = rules[kind];
  const parts = Object.keys(shares)
    .map(Number)
    .sort((a, b) => gradeOf(scale, b) - gradeOf(scale, a))
    .map((value) => `${shares[value] < 0.005 ? '<1' : Math.round(100 * shares[value])}% at ${scale.label(value)}`);
  return [`${rules.name}: ${parts.join(', ') || 'no floor'}`, '', ...drawMap(scene, map, scale, []), ''];
}

function listDisagreements({ terrain, settings }: Scene, { rulesets }: Comparison): string[] {
  const all = Object.keys(rulesets).map((id) => rulesOf(settings, id));
  const pairs = all.flatMap((first, index) =>
    all.slice(index + 1).map((second) => {
      const { count } = disagreementOf(terrain, rulesets[first.id], rulesets[second.id]);
      return `  ${`${first.name} and ${second.name}`.padEnd(32)}${inFull(count).padStart(12)}`;
    }),
  );
  return ['Cells on which two rulesets disagree about seen, hindered or unseen:', ...pairs];
}

type CompareWish = Omit<SimulationOptions, 'rules'> & { as?: string; rules?: string[] };

export async function compare(file: string, { rules: named, ...options }: CompareWish): Promise<void> {
  const simulation = await simulate(file, options);
  const { scene } = simulation;
  const own = (scene.settings.packs ?? []).map(({ id }) => id);
  const rulesets = named ? [] : [...USUAL_RIVALS, scene.settings.rules, ...own];
  const files = new Set<string>();
  for (const text of new Set(named)) {
    const set = await rulesNamed(text, simulation.scene.settings.packs);
    await concerning('--rules', () => simulation.apply({ type: 'configure', set }));
    const { id } = simulation.rules;
    if (set.packs) files.add(id);
    // A pack stands in for any other of its id, which would then not be compared at all.
    if (files.has(id) && rulesets.includes(id))
      throw new InputError(`--rules: two of these have the id ${quote(id)}. Give the pack an "id" of its own.`);
    rulesets.push(id);
  }
  if (new Set(rulesets).size < 2) throw new InputError('--rules: give two rulesets or more, as in 5e,pf2e.');
  const comparison = await watching('Comparing', (onProgress) =>
    compareRulesets(scene, { as: options.as, rulesets, onProgress }),
  );
  if (options.json) return print(writeJson(scene, comparison));
  const shown = Object.keys(comparison.rulesets).map((id) => rulesOf(scene.settings, id));
  const maps = shown.flatMap((rules) => drawRuleset(scene, comparison, rules));
  const spent = shown.flatMap((rules) => spentUnder(rules, shown, scene) ?? []);
  return printDrawing([...maps, ...listDisagreements(scene, comparison), ...spent.map(harmless)]);
}

export async function audit(file: string, options: SimulationOptions & { strict?: true; all?: true }): Promise<void> {
  const { scene } = await simulate(file, options);
  const findings = await watching('Auditing', (onProgress) => auditScene(scene, { all: options.all, onProgress }));
  if (options.strict && findings.length > 0) process.exitCode = 1;
  if (options.json)
    return printJson({ findings: findings.map(({ kind, at, message, alsoAt }) => ({ kind, at, message, alsoAt })) });
  if (findings.length === 0) return printLines(['No findings.']);
  const lines = findings.map(
    ({ kind, at, message }) => `${kind.padEnd(17)} ${coordinatesOf(at).padEnd(13)} ${message}`,
  );
  return printLines([...lines, '', `${counted(findings.length, 'finding')}.`]);
}

type Options = SimulationOptions & AutolightOptions & { output: string; mapLevel?: string };

export async function autolight(file: string, options: Options): Promise<void> {
  await checkSceneOutput(options.output, [file, options.picture, options.rules]);
  const input = await openInput(file, { ...options, level: options.mapLevel, levelOption: '--map-level' });
  const { scene } = await simulate(file, options, input);
  const plan = await watching('Placing lights', (onProgress) => planLights(scene, { ...options, onProgress }));
  const { lights, level, share, met, message } = plan;
  const lit = { ...scene, lights: [...scene.lights, ...lights] };
  const written = (await outputCampaign(input, lit, options.output)) ?? (await outputScene(lit, options.output));
  if (options.json) await printJson({ lights, level, share, met, message, ...written });
  else if (met) await printLines([message]);
  if (!met) {
    note(message);
    process.exitCode = 1;
  }
  if (!options.json) noteWritten(written);
}

export async function path(
  file: string,
  options: SimulationOptions & Omit<PathOptions, 'from'> & { from?: Point },
): Promise<void> {
  const { to, hider, guards = [], openDoors, json } = options;
  const simulation = await simulate(file, options);
  const { scene } = simulation;
  const from = options.from ?? (hider === undefined ? undefined : simulation.creature(hider).cell);
  if (!from) throw new InputError('Give the first cell with --from, or the creature that walks with --hider.');
  const exposure = await watching('Looking', (onProgress) => exposureFor(scene, options, onProgress));
  const route = await watching('Searching', (onProgress) =>
    routeThrough(scene, exposure, { ...options, from, onProgress }),
  );
  if (json)
    await printJson({ cells: route?.cells ?? [], ...(hider !== undefined && { noticed: route?.noticed ?? null }) });
  if (!route) {
    const hasDoorRoute = !openDoors && routeThrough(scene, exposure, { from, to, hider, openDoors: true });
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
    ...(route.noticed ? [{ symbol: '!', label: 'First noticed', points: [route.noticed.cell] }] : []),
    { symbol: 'A', label: 'Start', points: [from] },
    { symbol: 'B', label: 'End', points: [to] },
  ];
  await printDrawing(drawMap(scene, { ...exposure, data: values }, scale, markers));
  await printLines([
    '',
    `${counted(route.cells.length - 1, 'step')}, ${Math.round(route.feet)} ft, exposure ${route.exposure}:`,
    route.cells.map((cell) => cell.join(',')).join(' '),
    ...(hider === undefined || guards.length === 0 ? [] : ['', verdictOn(route, scene)]),
  ]);
}

export async function generate(
  kind: string,
  options: GenerateOptions & { output: string; json?: true },
): Promise<void> {
  await checkSceneOutput(options.output, [options.rules]);
  const game = await rulesNamed(options.rules);
  const scene = await watching('Generating', (onProgress) => generateScene(kind, { ...options, ...game, onProgress }));
  const written = await outputScene(scene, options.output);
  return options.json ? printJson({ ...describeScene(scene), ...written }) : noteWritten(written);
}
