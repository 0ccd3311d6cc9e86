import { Play } from 'lucide-preact';
import type { ComponentProps, VNode } from 'preact';
import { LARGEST_SEED, type Recipe, RECIPE_RANGES } from '../../analysis/index.ts';
import type { Settings } from '../../scene/index.ts';
import { Button, NumberField, Progress, Section, Segmented, Select } from '../../ui/index.ts';
import { rulesetChoices } from '../core/items/choices.tsx';
import type { Lab } from './lab.ts';

const SUBJECTS = [
  { value: 'own', label: 'This map' },
  { value: 'generated', label: 'Generated' },
] as const;

const SWEEPS = [
  { value: 'none', label: 'None' },
  { value: 'size', label: 'Over size' },
  { value: 'lights', label: 'Over lights' },
] as const;

interface SetUpProps {
  readonly lab: Lab;
  /** The open scene's, whose own rulesets can be timed too. */
  readonly settings: Settings;
}

function RecipeFields({ lab, settings }: SetUpProps): VNode {
  const recipe = lab.recipe.value;
  const set = (fields: Partial<Recipe>): void => {
    lab.recipe.value = { ...lab.recipe.peek(), ...fields };
  };
  const amount = (field: keyof typeof RECIPE_RANGES): Omit<ComponentProps<typeof NumberField>, 'label'> => ({
    ...RECIPE_RANGES[field],
    value: recipe[field],
    onChange: (value: number) => set({ [field]: value }),
  });
  return (
    <>
      <NumberField label="Size" unit="cells" integer {...amount('size')} />
      <NumberField label="Wall density" unit="%" {...amount('wallPercent')} />
      <NumberField label="Lights" integer {...amount('lights')} />
      <NumberField
        label="Seed"
        integer
        min={0}
        max={LARGEST_SEED}
        value={lab.seed.value}
        onChange={(seed) => (lab.seed.value = seed)}
      />
      <Select
        label="Rules"
        value={recipe.rules}
        options={rulesetChoices(settings)}
        onChange={(rules) => set({ rules })}
      />
      <Select
        hint={lab.sweep.value === 'none' ? undefined : 'In steps that double, up to the value above.'}
        label="Sweep"
        value={lab.sweep.value}
        options={SWEEPS}
        onChange={(over) => (lab.sweep.value = over)}
      />
    </>
  );
}

function Runner({ lab }: { readonly lab: Lab }): VNode {
  const progress = lab.progress.value;
  const isRunning = progress !== null;
  // One button for both, so that it keeps the focus.
  return (
    <div class="row">
      <Button
        variant={isRunning ? 'plain' : 'primary'}
        icon={isRunning ? undefined : Play}
        onClick={() => (isRunning ? lab.cancel() : lab.run())}
      >
        {isRunning ? 'Cancel' : 'Run benchmark'}
      </Button>
      {isRunning && <Progress label="Benchmark" share={progress} />}
    </div>
  );
}

export function SetUp({ lab, settings }: SetUpProps): VNode {
  const subject = lab.subject.value;
  return (
    <Section title="What to time">
      <Segmented
        label="Map to time"
        value={subject}
        options={SUBJECTS}
        onChange={(value) => (lab.subject.value = value)}
      />
      {subject === 'generated' ? (
        <RecipeFields lab={lab} settings={settings} />
      ) : (
        <p class="muted">Lights a copy of this map from cold, then edits the copy. Your scene is not changed.</p>
      )}
      <Runner lab={lab} />
    </Section>
  );
}
