import { Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Creature, RANGED_SENSES, TRAITS } from '../../../../scene/index.ts';
import {
  choicesOf,
  figure,
  IconButton,
  Menu,
  NumberField,
  OptionalSelect,
  Section,
  spoken,
  Toggle,
} from '../../../ui/index.ts';
import { type FormProps, withEntry } from '../../form/form.ts';

const USUAL_FEET = 60;
const LOW_LIGHT = 'Low-light vision';

/** Its senses in a line, or nothing for ordinary eyes. */
export function sensesOf({ trait, senses }: Creature): string {
  const ranged = RANGED_SENSES.map((sense) => senses?.[sense] && `${spoken(sense)} ${figure(senses[sense])} ft`);
  return [trait && spoken(trait), senses?.lowLight && LOW_LIGHT, ...ranged].filter(Boolean).join(', ');
}

export function Senses({ form }: FormProps<Creature>): VNode {
  const set = (sense: string, value?: number | boolean): void =>
    form.set(({ senses }) => ({ senses: withEntry(senses, sense, value) }));
  const present = RANGED_SENSES.filter((sense) => form.items.some(({ senses }) => senses?.[sense] !== undefined));
  const lowLight = form.get(({ senses }) => senses?.lowLight === true);
  const missing = [
    ...RANGED_SENSES.filter((sense) => !present.includes(sense)).map((sense) => ({
      label: spoken(sense),
      run: () => set(sense, USUAL_FEET),
    })),
    ...(lowLight ? [] : [{ label: LOW_LIGHT, run: () => set('lowLight', true) }]),
  ];
  return (
    <Section
      title="Senses"
      actions={missing.length > 0 && <Menu label="Add a sense" icon={Plus} groups={() => [missing]} />}
    >
      <OptionalSelect label="Born with" none="Ordinary eyes" options={choicesOf(TRAITS)} {...form.field('trait')} />
      {present.map((sense) => (
        <div key={sense} class="with-extra removable">
          <NumberField
            label={spoken(sense)}
            unit="ft"
            min={0}
            step={5}
            value={form.get(({ senses }) => senses?.[sense])}
            onChange={(feet) => set(sense, feet)}
            onClear={() => set(sense)}
          />
          <div class="extra">
            <IconButton icon={X} label={`Remove ${sense}`} onClick={() => set(sense)} />
          </div>
        </div>
      ))}
      {lowLight && <Toggle label={LOW_LIGHT} value={lowLight} onChange={(on) => set('lowLight', on || undefined)} />}
    </Section>
  );
}
