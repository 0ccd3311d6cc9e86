import { InputError, LIMITS, type Scene } from '../../scene/index.ts';
import { type OnProgress, stretchOf } from '../progress.ts';
import { checkSeed } from '../random.ts';
import { type Instruments, measureScene } from './measure.ts';
import { type LabReport, type LabRun, type Machine, REPORT_FORMAT, type SweepKind } from './report.ts';
import { checkRecipe, RECIPE_RANGES, type Recipe, testMap } from './test-map.ts';

export interface LabSweep {
  readonly over: SweepKind;
  /** By default, five steps that double up to the recipe's own value. */
  readonly values?: readonly number[];
}

/** What to time: a user's own scene, or maps made to a recipe. The seed makes the maps and places the edits. */
export type Experiment = { readonly seed: number } & (
  | { readonly scene: Scene; readonly name: string }
  | { readonly recipe: Recipe; readonly sweep?: LabSweep }
);

const MOST_STEPS = 20;

function recipesOf(recipe: Recipe, sweep: LabSweep | undefined): Recipe[] {
  if (!sweep) return [recipe];
  const { over } = sweep;
  const least = Math.max(1, RECIPE_RANGES[over].min);
  const halvings = [16, 8, 4, 2, 1].map((part) => Math.round(recipe[over] / part)).filter((value) => value >= least);
  const values = [...new Set(sweep.values ?? halvings)].sort((a, b) => a - b);
  if (values.length < 2 || values.length > MOST_STEPS || values[0] < least) {
    throw new InputError(`A sweep over ${over} needs 2 to ${MOST_STEPS} different values, each ${least} or more.`);
  }
  return values.map((value) => {
    // As the map grows, its lights stay as close together.
    const lights = over === 'lights' ? value : Math.round(recipe.lights * (value / recipe.size) ** 2);
    if (over === 'size' && value <= LIMITS.side && lights > LIMITS.lights) {
      throw new InputError(`At size ${value} the map would have ${lights} lights; the limit is ${LIMITS.lights}.`);
    }
    return checkRecipe({ ...recipe, lights, [over]: value });
  });
}

export async function runLab(
  experiment: Experiment,
  host: Instruments & { readonly machine: Machine },
  onProgress?: OnProgress,
): Promise<LabReport> {
  const seed = checkSeed(experiment.seed);
  const head = {
    format: REPORT_FORMAT,
    version: 1,
    date: new Date().toISOString(),
    machine: host.machine,
    seed,
  } as const;
  if ('scene' in experiment) {
    const run = await measureScene(experiment.scene, seed, host, onProgress);
    return { ...head, name: experiment.name, recipe: null, sweep: null, runs: [run] };
  }
  const recipe = checkRecipe(experiment.recipe);
  const recipes = recipesOf(recipe, experiment.sweep);
  const runs: LabRun[] = [];
  for (const [index, step] of recipes.entries()) {
    const progress = stretchOf(onProgress, index / recipes.length, (index + 1) / recipes.length);
    runs.push(await measureScene(testMap(step, seed), seed, host, progress));
  }
  const name = `Generated map, ${recipe.wallPercent}% walls`;
  return { ...head, name, recipe, sweep: experiment.sweep?.over ?? null, runs };
}
