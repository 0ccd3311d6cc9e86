import { signal } from '@preact/signals';
import { ArrowLeft, ArrowRight, Ellipsis, Pencil, Plus, Trash2, Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type CampaignMap, counted, nameOf, nameOfMap } from '../../scene/index.ts';
import { Button, Menu, type MenuItem, TextField } from '../../ui/index.ts';
import { type Command, type Editor, keepsSecrets } from '../core/index.ts';
import { menuItem } from '../core/shell/top-bar.tsx';

function removeMap(editor: Editor, map: CampaignMap): void {
  const party = map.scene.creatures.filter(({ player }) => player).length;
  if (party > 0 && editor.campaign.creatures.filter(({ player }) => player).length === party) {
    return void editor.notices.show('The party is on this map. Send it to another first.');
  }
  if (!editor.edit({ type: 'remove-map', map: map.id })) return;
  editor.notices.show(
    `${nameOfMap(map)} was removed${party > 0 ? `, with ${counted(party, 'character')}` : ''}. Undo brings it back.`,
  );
}

/** The map whose name is being typed. */
const renamed = signal<string | null>(null);

/** What can be done with the map on screen, once there are several. */
export function mapCommands(editor: Editor): Command[] {
  const enabled = (): boolean => editor.campaign.maps.length > 1 && !keepsSecrets(editor);
  const place = (): number => editor.campaign.maps.findIndex(({ id }) => id === editor.map);
  const move = (side: string, icon: Command['icon'], by: number): Command => ({
    id: `move-map-${side}`,
    label: `Move the map ${side}`,
    icon,
    enabled: () => enabled() && place() + by in editor.campaign.maps,
    run: () => editor.edit({ type: 'move-map', map: editor.map, index: place() + by }),
  });
  return [
    { id: 'rename-map', label: 'Rename the map', icon: Pencil, enabled, run: () => (renamed.value = editor.map) },
    move('left', ArrowLeft, -1),
    move('right', ArrowRight, 1),
    {
      id: 'remove-map',
      label: 'Remove the map',
      icon: Trash2,
      enabled,
      run: () => removeMap(editor, editor.campaign.map(editor.map)),
    },
  ];
}

function NameField({ editor, done }: { readonly editor: Editor; readonly done: () => void }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { map } = editor;
  useLayoutEffect(() => box.current?.querySelector('input')?.select(), []);
  useLayoutEffect(() => box.current?.querySelector('input')?.focus(), []);
  return (
    <div ref={box} onFocusOut={done} onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && done()}>
      <TextField
        label="Name of the map"
        hideLabel
        value={editor.scene.settings.name}
        onChange={(name) => editor.edit({ type: 'configure', set: { name: name || null }, map })}
      />
    </div>
  );
}

interface MapStripProps {
  readonly editor: Editor;
  readonly commands: () => readonly Command[];
}

/** The campaign's maps. While players may be looking, only those that have some of the party, and without names. */
export function MapStrip({ editor, commands }: MapStripProps): VNode | null {
  const shown = useRef<HTMLLIElement>(null);
  const { maps } = editor.campaign;
  const current = editor.campaign.map(editor.map);
  useLayoutEffect(() => shown.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }), [current]);
  if (maps.length === 1) return null;

  const isSecret = keepsSecrets(editor);
  const itemsFor = (...ids: string[]): MenuItem[] =>
    commands()
      .filter(({ id }) => ids.includes(id))
      .map((command) => menuItem(editor, command));
  const actions = (): MenuItem[][] => [
    itemsFor('show-map-on-tv'),
    itemsFor('rename-map', 'move-map-left', 'move-map-right'),
    itemsFor('remove-map'),
  ];
  return (
    <nav class="map-strip" aria-label="Maps">
      <ul>
        {maps.map((map) => {
          const party = map.scene.creatures.filter(({ player }) => player);
          if (isSecret && party.length === 0) return null;
          return (
            <li key={map.id} ref={map === current ? shown : undefined}>
              {renamed.value === map.id && map === current ? (
                <NameField editor={editor} done={() => (renamed.value = null)} />
              ) : (
                <Button variant="quiet" aria-pressed={map === current} onClick={() => editor.showMap(map.id)}>
                  <span class="clipped">{isSecret ? party.map(nameOf).join(', ') : nameOfMap(map)}</span>
                  {party.length > 0 && !isSecret && (
                    <span class="party" title={party.map(nameOf).join(', ')}>
                      <Users aria-hidden="true" />
                      {party.length}
                    </span>
                  )}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      {!isSecret && <Menu label="This map" icon={Ellipsis} iconOnly groups={actions} />}
      {!isSecret && (
        <Menu label="Add a map" icon={Plus} iconOnly groups={() => [itemsFor('add-new-map', 'add-map-files')]} />
      )}
    </nav>
  );
}
