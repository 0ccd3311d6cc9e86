import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { RULESETS } from '../../../rules/index.ts';
import { createScene, LIMITS, type Scene } from '../../../scene/index.ts';
import { Button, Dialog, NumberField, Select, TextField } from '../../ui/index.ts';
import { refusedField } from '../parts.tsx';

/** What a new map can start as. `fill` is given bare floor. */
const GROUNDS = [
  { value: 'rock', label: 'Rock, to carve rooms from', fill: (scene: Scene) => void scene.terrain.fill(1) },
  { value: 'floor', label: 'Floor, to draw walls on', fill: () => {} },
];

interface NewProps {
  /** The ruleset to propose. */
  readonly rules: string;
  readonly create: (scene: Scene) => void;
  readonly close: () => void;
}

export function NewDialog({ rules, create, close }: NewProps): VNode {
  const plan = useSignal({ name: '', width: 40, height: 30, ground: GROUNDS[0].value, rules });
  const fields = useRef<HTMLDivElement>(null);
  const bound = <Key extends keyof typeof plan.value>(
    key: Key,
  ): { value: (typeof plan.value)[Key]; onChange: (value: (typeof plan.value)[Key]) => void } => ({
    value: plan.value[key],
    onChange: (value) => (plan.value = { ...plan.value, [key]: value }),
  });
  const submit = async (): Promise<void> => {
    if (await refusedField(fields.current)) return;
    const { name, width, height, ground, rules } = plan.value;
    const scene = createScene({ ...(name && { name }), rules, grid: { width, height } });
    GROUNDS.find(({ value }) => value === ground)?.fill(scene);
    create(scene);
  };
  const side = { min: 1, max: LIMITS.side, integer: true, unit: 'cells' };
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" onClick={submit}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog title="New scene" onClose={close} actions={actions}>
      <div
        ref={fields}
        class="stack"
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
          event.preventDefault();
          void submit();
        }}
      >
        <TextField label="Name" placeholder="Untitled scene" autofocus {...bound('name')} />
        <NumberField label="Width" {...side} {...bound('width')} />
        <NumberField label="Height" {...side} {...bound('height')} />
        <Select label="Start with" options={GROUNDS} {...bound('ground')} />
        <Select
          label="Ruleset"
          options={RULESETS.map(({ id, name }) => ({ value: id, label: name }))}
          {...bound('rules')}
        />
      </div>
    </Dialog>
  );
}
