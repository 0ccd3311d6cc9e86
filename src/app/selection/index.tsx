import { SlidersHorizontal } from 'lucide-preact';
import type { VNode } from 'preact';
import { isIn, rulesOf } from '../../rules/index.ts';
import { counted, type Creature, nameOf, type Part, PARTS } from '../../scene/index.ts';
import { Button, ListEntry, PagedList, Section } from '../../ui/index.ts';
import { formOf } from '../core/forms/form.ts';
import { type Command, type Editor, type Feature, mayDescribe, type Page } from '../core/index.ts';
import { goTo } from '../core/items/pointing.ts';
import { Covered } from '../core/shell/side-panel.tsx';
import { sensesOf } from '../creatures/kinds.ts';
import { colorOf, CreatureProperties } from './creature-properties.tsx';
import { LightProperties } from './light-properties.tsx';
import { PinProperties } from './pin-properties.tsx';
import { stateCommands } from './states.tsx';
import { WallProperties } from './wall-properties.tsx';
import { ZoneProperties } from './zone-properties.tsx';

function standingOf(creature: Creature): string | undefined {
  if (creature.hidden) return 'GM only';
  if (isIn(creature, 'hiding')) return 'Hiding';
  return creature.player ? 'Player' : undefined;
}

function NothingSelected({ editor }: { readonly editor: Editor }): VNode {
  const creatures = editor.scene.creatures.filter((creature) => mayDescribe(editor, creature));
  const partyFirst = [...creatures.filter(({ player }) => player), ...creatures.filter(({ player }) => !player)];
  return (
    <>
      <Section title="Nothing is selected">
        <p class="muted">
          Click a light, creature, wall or zone on the map to change it, or drag a box around several.
        </p>
      </Section>
      {creatures.length > 0 && (
        <Section title="Creatures">
          <PagedList items={partyFirst} noun="creatures">
            {(creature) => (
              <li key={creature.id}>
                <ListEntry
                  color={colorOf(creature)}
                  name={nameOf(creature)}
                  value={standingOf(creature)}
                  detail={sensesOf(creature, rulesOf(editor.scene.settings))}
                  onClick={() => goTo(editor, creature.id)}
                />
              </li>
            )}
          </PagedList>
        </Section>
      )}
    </>
  );
}

function showFromTop(form: HTMLElement | null): void {
  form?.parentElement?.scrollTo(0, 0);
}

function SelectionTab({ editor, page }: { readonly editor: Editor; readonly page: Page }): VNode {
  const sneak = page.commands().find(({ id }) => id === 'sneak') as Command;
  const ids = editor.selection.value;
  const floor = editor.selectedFloor.value.reduce((cells, [, x0, x1]) => cells + x1 - x0, 0);
  if (ids.length + floor === 0) return <NothingSelected editor={editor} />;
  if (!ids.every((id) => mayDescribe(editor, editor.item(id)))) return <Covered />;
  const selected = {
    creatures: editor.selected('creatures'),
    lights: editor.selected('lights'),
    zones: editor.selected('zones'),
    walls: editor.selected('walls'),
    pins: editor.selected('pins'),
  };
  const parts = PARTS.filter((part) => selected[part].length > 0);
  const keepOnly = (part: Part): void => editor.select(selected[part].map(({ id }) => id));
  return (
    // What was typed or refused for one selection must not carry over to the next.
    <div key={`${ids.length} ${ids[0]} ${ids.at(-1)}`} ref={showFromTop}>
      {floor > 0 && (
        <Section
          title={`${counted(floor, 'cell')} of floor`}
          actions={<Button onClick={() => editor.select(ids)}>Leave it out</Button>}
        >
          <p class="muted">It is moved, copied and deleted with the rest.</p>
        </Section>
      )}
      {parts.length > 1 && (
        <Section title={`${counted(ids.length, 'thing')} selected`}>
          <div class="row">
            <span class="muted">Keep only</span>
            {parts.map((part) => (
              <Button key={part} onClick={() => keepOnly(part)}>
                {counted(selected[part].length, part.slice(0, -1))}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {parts.includes('creatures') && (
        <CreatureProperties editor={editor} form={formOf(editor, selected.creatures)} sneak={sneak} />
      )}
      {parts.includes('lights') && <LightProperties editor={editor} form={formOf(editor, selected.lights)} />}
      {parts.includes('zones') && <ZoneProperties editor={editor} form={formOf(editor, selected.zones)} />}
      {parts.includes('pins') && <PinProperties editor={editor} form={formOf(editor, selected.pins)} />}
      {parts.includes('walls') && <WallProperties editor={editor} form={formOf(editor, selected.walls)} />}
    </div>
  );
}

export const selection = (editor: Editor, page: Page): Feature => ({
  commands: stateCommands(editor),
  tabs: [
    {
      id: 'selection',
      label: 'Selection',
      icon: SlidersHorizontal,
      View: () => <SelectionTab editor={editor} page={page} />,
    },
  ],
});
