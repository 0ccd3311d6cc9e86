import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { freshId, PackDraft, Ruleset, rulesOf, type Scale, valuesOf, type WholePack } from '../../rules/index.ts';
import { type Choice, type FieldProps, Select, TextField } from '../../ui/index.ts';
import { Editor } from '../core/index.ts';

/** Where the designer is in one pack's forms. It lasts while other tabs are in front. */
export class Place {
  readonly source = signal<string | undefined>(undefined);
  readonly sense = signal<string | undefined>(undefined);
  #unfolded: boolean[] = [];
  #scrolled = 0;

  /** Unfolds and scrolls the forms as they were left. Gives what to call on leaving them again. */
  restore(forms: HTMLElement): () => void {
    const body = forms.parentElement as HTMLElement;
    const sections = [...forms.querySelectorAll('details')];
    sections.forEach((section, index) => (section.open = this.#unfolded[index] === true));
    body.scrollTop = this.#scrolled;
    return () => {
      this.#unfolded = sections.map(({ open }) => open);
      this.#scrolled = body.scrollTop;
    };
  }
}

/** What each part of the rule editor works with. */
export interface Drafting {
  readonly editor: Editor;
  readonly rules: Ruleset;
  readonly draft: PackDraft;
  readonly place: Place;
  /** Makes one undo step of what is done to a copy of the pack, and says whether the rules took it. */
  readonly change: (work: (pack: WholePack) => void) => boolean;
}

export function draftingOf(editor: Editor, place: Place): Drafting {
  const { settings } = editor.scene;
  return {
    editor,
    place,
    rules: rulesOf(settings),
    draft: new PackDraft(settings),
    // Leaving a field by a click makes two changes before the form is drawn again.
    change: (work) => editor.edit({ type: 'configure', set: new PackDraft(editor.scene.settings).changed(work) }),
  };
}

export const levelChoices = (scale: Scale): Choice<string>[] =>
  valuesOf(scale).map((value) => ({ value: String(value), label: scale.label(value) }));

interface LevelSelectProps extends FieldProps {
  readonly scale: Scale;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

export function LevelSelect({ scale, value, onChange, ...field }: LevelSelectProps): VNode {
  return (
    <Select
      {...field}
      options={levelChoices(scale)}
      value={String(value)}
      onChange={(chosen) => onChange(Number(chosen))}
    />
  );
}

interface NewRowProps {
  readonly label: string;
  readonly rows: readonly Choice<string>[];
  readonly taken: Iterable<string>;
  readonly choose: (id: string) => void;
  readonly add: (id: string, name: string) => void;
}

/** A name that is typed here becomes a new row of a table, or goes to the row that has it already. */
export function NewRow({ label, rows, taken, choose, add }: NewRowProps): VNode {
  const enter = (name: string): void => {
    const namesake = rows.find((row) => row.label.toLowerCase() === name.toLowerCase());
    if (namesake) choose(namesake.value);
    else if (name) add(freshId(name, taken), name);
  };
  return <TextField label={label} placeholder="Type its name" maxLength={60} value="" onChange={enter} />;
}
