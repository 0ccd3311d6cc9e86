import { Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { capitalized, rulesOf, USUAL_SENSE_FEET } from '../../rules/index.ts';
import { type Creature, DEFAULT_PERCEPTION } from '../../scene/index.ts';
import { choicesOf, IconButton, Menu, NumberField, OptionalSelect, Section, Toggle } from '../../ui/index.ts';
import { type FormProps, withEntry } from '../core/forms/form.ts';
import { ownFirst } from '../core/items/choices.tsx';

export function Senses({ editor, form }: FormProps<Creature>): VNode {
  const rules = rulesOf(editor.scene.settings);
  const known = rules.senses;
  const set = (sense: string, value?: number | boolean): void =>
    form.set(({ senses }) => ({ senses: withEntry(senses, sense, value) }));
  const all = [...known.senses.values()];
  const present = all.filter(({ id }) => form.items.some(({ senses }) => (senses?.[id] ?? false) !== false));
  const missing = all.filter((sense) => !present.includes(sense));
  const choices = ownFirst(missing, ({ id, name, ranged }) => ({
    label: capitalized(name),
    run: () => set(id, ranged ? USUAL_SENSE_FEET : true),
  }));
  return (
    <Section
      title="Senses"
      actions={missing.length > 0 && <Menu label="Add a sense" icon={Plus} groups={() => choices} />}
    >
      <OptionalSelect
        label="Born with"
        none="Ordinary eyes"
        options={choicesOf([...known.traits.keys()])}
        {...form.field('trait')}
      />
      <NumberField
        label={capitalized(rules.hidingWords.perception)}
        integer
        min={-100}
        max={1000}
        placeholder={String(DEFAULT_PERCEPTION)}
        {...form.field('perception')}
      />
      {present.map(({ id, name, ranged }) =>
        ranged ? (
          <div key={id} class="with-extra removable">
            <NumberField
              label={capitalized(name)}
              unit="ft"
              min={0}
              step={5}
              value={form.get(({ senses }) => (typeof senses?.[id] === 'number' ? senses[id] : undefined))}
              onChange={(feet) => set(id, feet)}
              onClear={() => set(id)}
            />
            <div class="extra">
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => set(id)} />
            </div>
          </div>
        ) : (
          <Toggle
            key={id}
            label={capitalized(name)}
            value={form.get(({ senses }) => Boolean(senses?.[id]))}
            onChange={(on) => set(id, on || undefined)}
          />
        ),
      )}
    </Section>
  );
}
