import { Map as MapIcon, Pencil, Plus, RotateCcw, Scaling } from 'lucide-preact';
import type { VNode } from 'preact';
import { rulesetsOf, rulesOf } from '../../rules/index.ts';
import { DISTANCE_RULES, type DistanceRule, type SettingsPatch } from '../../scene/index.ts';
import {
  Button,
  figure,
  IconButton,
  ListEntry,
  NumberField,
  PagedList,
  Section,
  Select,
  TextField,
  Toggle,
} from '../../ui/index.ts';
import { type Ambience, AmbientFields, Ours, ScaleField } from '../core/forms/fields.tsx';
import { Form, withEntry } from '../core/forms/form.ts';
import { type Command, type Editor, type Feature, keepsSecrets, type PanelTab, tabCommand } from '../core/index.ts';
import { GROUND_CHOICES, rulesetChoices } from '../core/items/choices.tsx';
import { SourcePicker } from '../core/items/source-picker.tsx';
import { Covered } from '../core/shell/side-panel.tsx';
import { UNTITLED } from '../files/file-names.ts';
import { resizeCommand } from './resize-dialog.tsx';
import { addSource, editSource } from './source-dialog.tsx';

function HouseRules({ editor }: { readonly editor: Editor }): VNode {
  const { settings } = editor.scene;
  const { id, name, houseValues } = rulesOf(settings);
  const own = settings.houseRules?.[id];
  const changed = Object.keys(own ?? {}).length;
  const store = (figures: typeof own | null): boolean =>
    editor.edit({ type: 'configure', set: { houseRules: withEntry(settings.houseRules, id, figures) } });
  return (
    <Section title={changed > 0 ? `House rules (${changed} changed)` : 'House rules'} folded>
      <p class="muted">
        The text of {name} leaves these open. A figure marked <Ours /> is our choice, and you can make your own.
      </p>
      {houseValues.map(({ key, label, unit, min, max, default: ours }) => {
        const set = (value?: number): boolean => store(withEntry(own, key, value === ours ? undefined : value));
        return (
          <div key={`${id} ${key}`} class="with-extra house-rule">
            <NumberField
              label={`${label} (${unit})`}
              unit={unit}
              hideUnit
              integer
              min={min}
              max={max}
              value={own?.[key] ?? ours}
              onChange={set}
              onClear={set}
            />
            <div class="extra">
              {own?.[key] === undefined ? (
                <Ours />
              ) : (
                <IconButton icon={RotateCcw} label={`Reset to ${figure(ours)}: ${label}`} onClick={() => set()} />
              )}
            </div>
          </div>
        );
      })}
      <div class="row">
        <Button disabled={changed === 0} onClick={() => store(null)}>
          Reset all
        </Button>
      </div>
    </Section>
  );
}

const playBy = (editor: Editor, rules: string): boolean => editor.edit({ type: 'configure', set: { rules } });

function RulesetControl({ editor }: { readonly editor: Editor }): VNode {
  return (
    <div class="ruleset-control">
      <Select
        label="Ruleset"
        options={rulesetChoices(editor.scene.settings)}
        value={editor.scene.settings.rules}
        onChange={(id) => playBy(editor, id)}
      />
    </div>
  );
}

function rulesetCommands(editor: Editor): Command[] {
  return rulesetsOf(editor.scene.settings).map(({ id, name }) => ({
    id: `ruleset-${id}`,
    label: `Ruleset: ${name}`,
    checked: () => editor.scene.settings.rules === id,
    run: () => playBy(editor, id),
  }));
}

function SourcesSection({ editor }: { readonly editor: Editor }): VNode {
  const { settings } = editor.scene;
  const ids = Object.keys(settings.sources ?? {});
  return (
    <Section title={ids.length > 0 ? `Custom sources (${ids.length})` : 'Custom sources'} folded>
      <p class="muted">
        Your own kinds of light, and your changes to the built-in ones. They are saved with the scene.
      </p>
      <PagedList items={ids} noun="sources">
        {(id) => {
          const { name, color, summary, group } = rulesOf(settings).sourceEntry(id);
          return (
            <li key={id}>
              <ListEntry
                color={color}
                name={name}
                value={group !== 'Custom' && 'Changed'}
                detail={summary}
                onClick={() => editSource(editor, id)}
              />
            </li>
          );
        }}
      </PagedList>
      <div class="row">
        <Button icon={Plus} onClick={() => addSource(editor, { name: 'New source', bright: 20, dim: 20 })}>
          New source
        </Button>
        <SourcePicker
          editor={editor}
          label="Change a source"
          icon={Pencil}
          onPick={({ id }) => editSource(editor, id)}
        />
      </div>
    </Section>
  );
}

const ROCK_CHOICES = [
  { value: 'masonry', label: 'Masonry' },
  { value: 'rough', label: 'Rough stone' },
  { value: 'trees', label: 'Trees' },
] as const;

const DISTANCES: Record<DistanceRule, { label: string; hint: string }> = {
  euclidean: { label: 'Straight line', hint: 'As a ruler measures it, so light falls in circles.' },
  '5-5-5': { label: '5-5-5', hint: 'A diagonal step counts as one cell, so light falls in squares.' },
  '5-10-5': { label: '5-10-5', hint: 'Every second diagonal step counts as two cells.' },
};

function SceneTab({ editor }: { readonly editor: Editor }): VNode {
  const { settings } = editor.scene;
  const { grid, options } = settings;
  const rules = rulesOf(settings);
  const configure = (set: SettingsPatch): boolean => editor.edit({ type: 'configure', set });
  const ambience = { ambient: settings.ambient, exactAmbient: settings.exactAmbient, scale: settings.roomScale };
  const form = new Form<Ambience>([ambience], (changesFor) => {
    const { scale, ...light } = changesFor(ambience);
    configure(scale === undefined ? light : { roomScale: scale });
  });
  return (
    <>
      <Section title="Scene">
        {!(keepsSecrets(editor) && editor.campaign.maps.length > 1) && (
          <TextField
            label="Name"
            placeholder={UNTITLED}
            value={settings.name}
            onChange={(name) => configure({ name: name || null })}
          />
        )}
        <AmbientFields settings={settings} form={form} />
        {rules.reads('roomScale') && <ScaleField settings={settings} form={form} />}
        {rules.reads('dazzling') && (
          <Toggle
            label="Dazzlingly bright"
            hint="The brightest light hurts eyes that see in the dark."
            value={options?.dazzling}
            onChange={(on) => configure({ options: withEntry(options, 'dazzling', on || undefined) })}
          />
        )}
      </Section>
      <Section title="Look">
        <Select
          label="Usual ground"
          hint="The Paint tool lays other ground. Neither changes any rule."
          options={GROUND_CHOICES}
          value={settings.usualGround ?? 'flagstone'}
          onChange={(usualGround) => configure({ usualGround })}
        />
        <Select
          label="Rock"
          options={ROCK_CHOICES}
          value={settings.rock ?? 'masonry'}
          onChange={(rock) => configure({ rock })}
        />
      </Section>
      <Section title="Grid">
        <div class="field">
          <span class="muted">
            {figure(grid.width)} × {figure(grid.height)} cells
          </span>
          <Button icon={Scaling} onClick={() => editor.run(resizeCommand(editor))}>
            Resize…
          </Button>
        </div>
        <NumberField
          label="Feet per cell"
          unit="ft"
          hideUnit
          min={0.01}
          max={1_000_000}
          value={grid.feetPerCell}
          onChange={(feetPerCell) => configure({ grid: { feetPerCell } })}
        />
        <Select
          label="Distance"
          hint={DISTANCES[grid.distance].hint}
          options={DISTANCE_RULES.map((value) => ({ value, label: DISTANCES[value].label }))}
          value={grid.distance}
          onChange={(distance) => configure({ grid: { distance } })}
        />
      </Section>
      <HouseRules editor={editor} />
      {keepsSecrets(editor) ? <Covered /> : <SourcesSection editor={editor} />}
      {rules.credit && (
        <Section title={rules.name}>
          <p class="field-note">Rules from {rules.credit}.</p>
        </Section>
      )}
    </>
  );
}

export function sceneSettings(editor: Editor): Feature {
  const tab: PanelTab = {
    id: 'scene',
    label: 'Scene',
    icon: MapIcon,
    givesWay: true,
    View: () => <SceneTab editor={editor} />,
  };
  const rename: Command = {
    id: 'rename-scene',
    label: 'Rename the scene',
    icon: Pencil,
    run: () => {
      editor.panel.show('scene');
      setTimeout(() => document.querySelector<HTMLInputElement>('[role=tabpanel] input')?.select());
    },
  };
  return {
    TopBarEnd: () => <RulesetControl editor={editor} />,
    tabs: [tab],
    commands: [
      tabCommand(
        editor,
        tab,
        'Scene settings',
        'ambient daylight night distance diagonals house rules custom sources ground rock',
      ),
      rename,
      resizeCommand(editor),
    ],
    searchable: () => rulesetCommands(editor),
  };
}
