import { Bird, Footprints, Ghost, VenetianMask } from 'lucide-preact';
import type { VNode } from 'preact';
import { capitalized, isIn, rulesOf, type State, STATES, switching } from '../../rules/index.ts';
import type { Creature } from '../../scene/index.ts';
import { Button, IconButton, NumberField } from '../../ui/index.ts';
import { type Form, formOf, type FormProps } from '../core/forms/form.ts';
import { type Command, type Editor, mayDescribe } from '../core/index.ts';

export interface CreatureFormProps extends FormProps<Creature> {
  /** Shows where the selected hider stays unnoticed. */
  readonly sneak: Command;
}

const ICONS = { flying: Bird, invisible: Ghost, hiding: VenetianMask };

const KEYWORDS = { flying: 'creature air', invisible: 'creature invisibility', hiding: 'creature hide stealth' };

const allAre = ({ items }: Form<Creature>, state: State): boolean =>
  items.length > 0 && items.every((creature) => isIn(creature, state));

const toggle = (form: Form<Creature>, state: State): void =>
  form.set((creature) => switching(creature, state, !allAre(form, state)));

/** The same switches for the selected creatures, in the palette and the menu of actions. */
export function stateCommands(editor: Editor): Command[] {
  const selected = (): Form<Creature> => formOf(editor, editor.selected('creatures'));
  return STATES.map((state) => ({
    id: `state-${state}`,
    label: capitalized(state),
    keywords: KEYWORDS[state],
    icon: ICONS[state],
    enabled: () => selected().items.length > 0 && selected().items.every((one) => mayDescribe(editor, one)),
    checked: () => allAre(selected(), state),
    run: () => toggle(selected(), state),
  }));
}

/** Flying, invisible and hiding, a click each, and the total with which it hides. */
export function States({ editor, form, sneak }: CreatureFormProps): VNode {
  return (
    <>
      <div class="creature-states" role="group" aria-label="States">
        {STATES.map((state) => (
          <Button
            key={state}
            icon={ICONS[state]}
            aria-pressed={allAre(form, state)}
            onClick={() => toggle(form, state)}
          >
            {capitalized(state)}
          </Button>
        ))}
      </div>
      {form.items.some((creature) => isIn(creature, 'hiding')) && (
        <div class="with-extra">
          <NumberField
            label={`${capitalized(rulesOf(editor.scene.settings).hidingWords.stealth)} rolled`}
            integer
            min={-100}
            max={1000}
            {...form.field('stealth')}
          />
          <div class="extra">
            {form.only && (
              <IconButton icon={Footprints} label="Show where it stays unnoticed" onClick={() => editor.run(sneak)} />
            )}
          </div>
        </div>
      )}
    </>
  );
}
