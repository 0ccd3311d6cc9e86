import { Bird, Footprints, Ghost, VenetianMask } from 'lucide-preact';
import type { VNode } from 'preact';
import { capitalized, isIn, rulesOf, type State, STATE_SIGNS, STATES, switching } from '../../rules/index.ts';
import { type Creature, nameOf } from '../../scene/index.ts';
import { isInParty } from '../../table/index.ts';
import { Button, IconButton, NumberField } from '../../ui/index.ts';
import { type Form, formOf, type FormProps } from '../core/forms/form.ts';
import { useAnswer } from '../core/forms/use-answer.ts';
import { type Command, type Editor, keepsSecrets, mayDescribe } from '../core/index.ts';

export interface CreatureFormProps extends FormProps<Creature> {
  /** Shows where the selected hider stays unnoticed. */
  readonly sneak: Command;
}

const ICONS = { bird: Bird, ghost: Ghost, mask: VenetianMask };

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
    keywords: `creature ${STATE_SIGNS[state].keywords}`,
    icon: ICONS[STATE_SIGNS[state].picture],
    enabled: () => selected().items.length > 0 && selected().items.every((one) => mayDescribe(editor, one)),
    checked: () => allAre(selected(), state),
    run: () => toggle(selected(), state),
  }));
}

const MOST_NAMED = 4;

/** Hiding is no cloak in plain view, and a GM who takes it for one shows the players the ambush. */
function Noticers({ editor, hider }: { readonly editor: Editor; readonly hider: Creature }): VNode | null {
  const foes = editor.scene.creatures.filter((one) => (hider.player ? !one.player : isInParty(one)));
  const ids = foes.map(({ id }) => id);
  const { value } = useAnswer(editor, JSON.stringify([hider.id, ids]), () =>
    editor.display.ask.regards(ids, [hider.id]),
  );
  if (!value || foes.length === 0) return null;
  const names = foes.filter((_, row) => (value[row][0]?.perceived ?? null) !== null).map(nameOf);
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.length === 0 ? (
    <p class="field-note">{hider.player ? 'No foe notices it.' : 'None of the party notices it.'}</p>
  ) : (
    <p class="field-note problem">{`Noticed by ${names.slice(0, MOST_NAMED).join(', ')}${more}.`}</p>
  );
}

/** The states, a click each, and the total with which it hides. */
export function States({ editor, form, sneak }: CreatureFormProps): VNode {
  return (
    <>
      <div class="creature-states" role="group" aria-label="States">
        {STATES.map((state) => (
          <Button
            key={state}
            icon={ICONS[STATE_SIGNS[state].picture]}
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
      {form.only && isIn(form.only, 'hiding') && !keepsSecrets(editor) && (
        <Noticers editor={editor} hider={form.only} />
      )}
    </>
  );
}
