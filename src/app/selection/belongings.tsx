import { Flame, Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Gear as GearRow, rulesOf } from '../../rules/index.ts';
import { batch, type Creature, type Edit, type Settings } from '../../scene/index.ts';
import { IconButton, Menu, MIXED, PagedList, Section } from '../../ui/index.ts';
import { DurationField } from '../core/forms/fields.tsx';
import type { FormProps } from '../core/forms/form.ts';
import { LightEntry } from '../core/forms/light-entry.tsx';
import { ownFirst } from '../core/items/choices.tsx';
import { SourcePicker } from '../core/items/source-picker.tsx';
import { Actions } from './actions.tsx';

const gearOf = (settings: Settings): GearRow[] => [...rulesOf(settings).senses.gear.values()];

function Gear({ editor, form }: FormProps<Creature>): VNode {
  const removeOne = (id: string): void =>
    form.set(({ gear = [] }) => {
      const rest = gear.filter((_, index) => index !== gear.indexOf(id));
      return { gear: rest.length > 0 ? rest : null };
    });
  return (
    <ul class="entries">
      {gearOf(editor.scene.settings).map(({ id, name, summary }) => {
        const count = form.get(({ gear = [] }) => gear.filter((each) => each === id).length);
        if (count === 0) return null;
        return (
          <li key={id} class="gear">
            <div>
              {name}
              {count === MIXED ? ' (mixed)' : count > 1 && ` × ${count}`}
              <p class="field-note">{summary}</p>
            </div>
            <IconButton icon={X} label={`Remove: ${name}`} onClick={() => removeOne(id)} />
          </li>
        );
      })}
    </ul>
  );
}

/** The lights that the creatures carry, their gear, and what they have drunk. */
export function Belongings({ editor, form }: FormProps<Creature>): VNode {
  const { lights } = editor.scene;
  const ids = new Set<string | undefined>(form.items.map(({ id }) => id));
  const give = (source: string): boolean =>
    editor.edit(
      batch(form.items.map(({ id }): Edit => ({ type: 'add', part: 'lights', item: { source, carriedBy: id } }))),
    );
  const gearChoices = ownFirst(gearOf(editor.scene.settings), ({ id, name }) => ({
    label: name,
    run: () => form.set(({ gear = [] }) => ({ gear: [...gear, id] })),
  }));
  const timed = rulesOf(editor.scene.settings).timedGearField;
  return (
    <Section title="Carries">
      <PagedList items={lights.filter(({ carriedBy }) => ids.has(carriedBy))} noun="lights">
        {(light) => (
          <li key={light.id}>
            <LightEntry editor={editor} light={light} detailed={!form.only} />
          </li>
        )}
      </PagedList>
      <Gear editor={editor} form={form} />
      <Actions editor={editor} items={form.items} />
      {timed && form.field(timed.key).value !== undefined && (
        <DurationField label={timed.label} {...form.field(timed.key)} />
      )}
      <div class="row">
        <SourcePicker editor={editor} label="Give a light" icon={Flame} onPick={({ id }) => give(id)} />
        <div class="picker">
          <Menu label="Give gear" icon={Plus} groups={() => gearChoices} />
        </div>
      </div>
    </Section>
  );
}
