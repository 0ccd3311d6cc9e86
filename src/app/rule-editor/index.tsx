import './rule-editor.css';
import { signal } from '@preact/signals';
import { BookOpen, Copy, Download, FilePlus2, Trash2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { writeReadably } from '../../formats/index.ts';
import {
  blankRules,
  copyOfRules,
  freshId,
  ownPackOf,
  rulesOf,
  withHouseRules,
  withoutOwnPack,
} from '../../rules/index.ts';
import type { Pack, SettingsPatch } from '../../scene/index.ts';
import { Button, IconButton, Section, TextField } from '../../ui/index.ts';
import { type Command, Editor, type Feature, type PanelTab } from '../core/index.ts';
import { download } from '../files/save/deliver.ts';
import { draftingOf, Place } from './drafting.tsx';
import { Levels } from './levels.tsx';
import { Senses } from './senses.tsx';
import { Sources } from './sources.tsx';
import { AmbientLight, FogAndDarkness, Hiding } from './surroundings.tsx';

const TAB = 'rules';

function save(pack: Pack): void {
  download(
    `${freshId(typeof pack.name === 'string' ? pack.name : pack.id, [])}.json`,
    new TextEncoder().encode(`${writeReadably(pack)}\n`),
  );
}

interface RulesTabProps {
  readonly editor: Editor;
  /** By the pack's id. */
  readonly places: Map<string, Place>;
  readonly close: () => void;
}

function RulesTab({ editor, places, close }: RulesTabProps): VNode {
  const { settings } = editor.scene;
  const [pack, { name }] = [ownPackOf(settings), rulesOf(settings)];
  const place = places.get(settings.rules) ?? new Place();
  places.set(settings.rules, place);
  const forms = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (forms.current ? place.restore(forms.current) : undefined), [place, !pack]);
  const configure = (set: SettingsPatch): boolean => editor.edit({ type: 'configure', set });
  const closer = <IconButton icon={X} label="Close the rules" onClick={close} />;
  if (!pack) {
    return (
      <Section title="Your own rules" actions={closer}>
        <p class="muted">
          {name} is built in. Change a copy of it, start a game from nothing, or drop a rule pack on the page.
        </p>
        <Button variant="primary" icon={Copy} onClick={() => configure(copyOfRules(settings))}>
          Copy {name}
        </Button>
        <Button icon={FilePlus2} onClick={() => configure(blankRules(settings))}>
          Start from nothing
        </Button>
      </Section>
    );
  }
  const drafting = draftingOf(editor, place);
  return (
    <div key={pack.id} ref={forms}>
      <Section title="Your own rules" actions={closer}>
        <TextField
          label="Name"
          maxLength={60}
          value={name}
          onChange={(text) => text && drafting.change((whole) => (whole.name = text))}
        />
        <div class="row">
          <Button
            icon={Download}
            onClick={() => save(withHouseRules(ownPackOf(editor.scene.settings) ?? pack, editor.scene.settings))}
          >
            Save as a file
          </Button>
          <IconButton
            icon={Copy}
            label="Copy these rules"
            onClick={() => configure(copyOfRules(editor.scene.settings))}
          />
          <IconButton
            icon={Trash2}
            label="Delete these rules"
            onClick={() => configure(withoutOwnPack(editor.scene.settings))}
          />
        </div>
      </Section>
      <Levels {...drafting} name="light" />
      <Levels {...drafting} name="sight" />
      <Sources {...drafting} />
      <Senses {...drafting} />
      <FogAndDarkness {...drafting} />
      <AmbientLight {...drafting} />
      <Hiding {...drafting} />
    </div>
  );
}

/** Forms for the scene's own ruleset, in a tab that is there only while they are wanted. */
export function ruleEditor(editor: Editor): Feature {
  const isOpen = signal(false);
  const places = new Map<string, Place>();
  const tab: PanelTab = {
    id: TAB,
    label: 'Rules',
    icon: BookOpen,
    secret: true,
    occasional: true,
    View: () => <RulesTab editor={editor} places={places} close={() => (isOpen.value = false)} />,
  };
  const edit: Command = {
    id: 'edit-rules',
    label: 'Write your own rules…',
    icon: BookOpen,
    menu: ['Scene', 7],
    run: () => {
      isOpen.value = true;
      editor.panel.show(TAB);
    },
  };
  return {
    commands: [edit],
    get tabs() {
      return isOpen.value ? [tab] : [];
    },
  };
}
